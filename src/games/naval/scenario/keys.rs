//! The keys of a Battleship scenario.

use super::draft::{NavalDraft, NavalPlayerDraft, RulesDraft};
use super::naval_values;
use crate::arena::plan::{Plan, Player, Strategy};
use crate::games::naval::setting::NavalSetting;
use crate::naval::{AIS, Settings};
use crate::scenario::{Given, Keys, Node, Vocabulary, toml_table, toml_value, values};

pub const NAVAL_KEYS: Vocabulary = &[
    ("", &["rules", "mode", "ais", "placements", "player"]),
    ("player", &["name", "ai", "placement"]),
    (
        "rules",
        &[
            "preset",
            "width",
            "height",
            "fleet",
            "touching",
            "extra_shot",
            "sunk",
            "salvo",
        ],
    ),
];

pub fn read_naval(keys: &Keys) -> NavalDraft {
    if let (Some(_), Some(list)) = (
        keys.get("player"),
        keys.get("ais").or(keys.get("placements")),
    ) {
        list.fault::<()>(format!(
            "give either `player` or `{}`, not both",
            list.key()
        ));
    }
    NavalDraft {
        mode: keys.read("mode", naval_values::mode),
        rules: keys.get("rules").and_then(read_rules).unwrap_or_default(),
        ais: keys.strategies("ais"),
        placements: keys.strategies("placements"),
        players: keys.each("player", read_player),
    }
}

fn read_player(node: Node) -> Option<NavalPlayerDraft> {
    let keys = node.keys()?;
    Some(NavalPlayerDraft {
        name: keys.name(),
        placement: keys.text("placement"),
        ai: keys.require("ai")?.text()?,
    })
}

fn read_rules(node: Node) -> Option<RulesDraft> {
    let place = node.place();
    if !node.is_table() {
        return Some(RulesDraft {
            place,
            preset: node.read(Settings::preset),
            ..RulesDraft::default()
        });
    }
    let keys = node.keys()?;
    let fleet = keys
        .each("fleet", |ships| ships.read(naval_values::fleet))
        .concat();
    Some(RulesDraft {
        place,
        preset: keys.read("preset", Settings::preset),
        width: keys.read("width", naval_values::board_length),
        height: keys.read("height", naval_values::board_length),
        fleet: (!fleet.is_empty()).then_some(fleet),
        touching: keys.read("touching", values::truth),
        extra_shot: keys.read("extra_shot", values::truth),
        sunk: keys.read("sunk", naval_values::sunk),
        salvo: keys.read("salvo", naval_values::salvo),
    })
}

/// The keys of a scenario that has the rules and the players of `plan`.
pub fn write_naval(draft: &NavalDraft, plan: &Plan) -> toml::Table {
    let Settings {
        width,
        height,
        fleet,
        touching,
        extra_shot,
        sunk,
        salvo,
    } = &plan.setting::<NavalSetting>().rules;
    let rules = toml_table([
        ("width", toml_value(width)),
        ("height", toml_value(height)),
        ("fleet", toml_value(fleet)),
        ("touching", toml_value(touching)),
        ("extra_shot", toml_value(extra_shot)),
        ("sunk", toml_value(sunk)),
        ("salvo", salvo.and_then(toml_value)),
    ]);
    let player = |player: &Player| {
        let is_named = !plan.is_solo() || plan.has_own_name(player);
        toml_table([
            ("name", is_named.then(|| player.name.as_str().into())),
            ("ai", Some(written_ai(draft, &player.strategy).into())),
            (
                "placement",
                player
                    .placement
                    .as_ref()
                    .map(|it| written_placement(draft, it).into()),
            ),
        ])
    };
    toml_table([
        (
            "mode",
            Some(if plan.is_solo() { "solo" } else { "duel" }.into()),
        ),
        ("rules", Some(rules.into())),
        (
            "player",
            Some(plan.players.iter().map(player).collect::<Vec<_>>().into()),
        ),
    ])
}

/// With the whole path of its `prior_file`.
fn written_ai(draft: &NavalDraft, ai: &Strategy) -> String {
    let label = ai.with_revision();
    let Some((key, path)) = ai.spec.as_ref().and_then(|it| AIS.parse(it).ok()?.path()) else {
        return label;
    };
    let mut mentions = draft.players.iter().map(|it| &it.ai).chain(&draft.ais);
    let mention = mentions.find(|it| it.value.contains(&path));
    let whole = mention
        .map_or(Given::typed(&path), |it| it.with(&path))
        .absolute();
    let written = AIS
        .parse(&label)
        .and_then(|mut spec| spec.set(key, &whole).map(|()| spec.to_string()));
    written.unwrap_or(label)
}

/// The label of a layouts file has lost its folder, so its path is found again from the draft.
fn written_placement(draft: &NavalDraft, placement: &Strategy) -> String {
    let Some(spec) = placement
        .spec
        .as_ref()
        .filter(|_| placement.built_in_name() == Some("file"))
    else {
        return placement.with_revision();
    };
    let (name, path) = spec.split_once("path=").unwrap_or((spec, ""));
    let mut mentions = (draft.players.iter().flat_map(|it| &it.placement)).chain(&draft.placements);
    let mention = mentions.find(|it| it.value.ends_with(path));
    format!(
        "{name}path={}",
        mention
            .map_or(Given::typed(path), |it| it.with(path))
            .absolute()
    )
}
