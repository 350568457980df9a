//! The rules of a run, in words.

use super::text::counted;
use crate::arena::plan::{Kind, MechSetting, NavalSetting, Plan, Setting};
use crate::mech::Victory;
use crate::naval::{Settings, Sunk};

/// The game and its rules, in one line.
pub fn setting_in_words(plan: &Plan) -> String {
    match &plan.setting {
        Setting::Naval(NavalSetting { rules, .. }) => {
            let mode = if plan.kind() == Kind::Solo {
                "solo"
            } else {
                "duels"
            };
            format!("Battleship {mode}, {}", naval_rules_in_words(rules))
        }
        Setting::Mech(MechSetting {
            rules,
            map_name,
            maps,
        }) => {
            let set = rules.set.label();
            let until = match rules.victory {
                Victory::Destroyed => "destroyed",
                Victory::Crippled => "crippled",
            };
            let size = maps
                .first()
                .map(|map| format!("{}x{}", map.width(), map.height()));
            let pool = if maps.len() > 1 {
                format!("{} of ", maps.len())
            } else {
                String::new()
            };
            format!(
                "BattleTech, {set} rules, map {map_name} ({pool}{}), until a side is {until} or {}",
                size.unwrap_or_default(),
                counted(rules.max_turns.into(), "turn")
            )
        }
    }
}

pub fn naval_rules_in_words(rules: &Settings) -> String {
    let name = rules.preset_name().unwrap_or("house");
    let fleet: Vec<String> = rules.fleet.iter().map(u8::to_string).collect();
    format!(
        "{name} rules ({}x{}, ships {}, {}, {}, {})",
        rules.width,
        rules.height,
        fleet.join(" "),
        if rules.touching {
            "may touch"
        } else {
            "no touching"
        },
        if rules.extra_shot {
            "a hit shoots again"
        } else {
            "one shot a turn"
        },
        if rules.sunk == Sunk::Cells {
            "wrecks shown"
        } else {
            "wrecks told by length"
        }
    )
}
