//! Resolves the rules and the players of a Battleship scenario.

use super::draft::{Given, Mode, NavalDraft};
use super::files;
use super::resolve::{Resolver, strategy};
use crate::arena::Guests;
use crate::arena::plan::{
    LayoutsFile, MOST_MATCHUPS, NavalSetting, Player, Schedule, Setting, Strategy,
};
use crate::base::problem::Problem;
use crate::naval::{AIS, Ai, PLACEMENTS, Placement, Rules, Settings};

impl NavalDraft {
    pub const DEFAULT_AIS: [&str; 3] = ["sailor", "captain", "admiral"];
    pub const DEFAULT_PLACEMENT: &str = "random";
    pub const DEFAULT_RULES: &str = "classic";

    /// The setting, with no layouts yet, and its checked rules.
    pub fn setting(&self) -> Result<(NavalSetting, Rules), Problem> {
        let default = || Settings::preset(NavalDraft::DEFAULT_RULES).map(Given::typed);
        let given = self.rules.clone().map_or_else(default, Ok)?;
        let rules = given.read(|settings: &Settings| Rules::new(settings.clone()))?;
        let setting = NavalSetting {
            rules: rules.settings().clone(),
            layouts: Vec::new(),
        };
        Ok((setting, rules))
    }
}

impl Resolver<'_> {
    pub(super) fn naval(
        &mut self,
        draft: &NavalDraft,
        has_opponent: bool,
    ) -> Result<(Setting, Vec<Player>, Schedule), Problem> {
        let (mut setting, rules) = draft.setting()?;
        let ai = |given: &Given| self.ai(given, &rules);
        let mut placement = |given: Option<&Given>| {
            let default = Given::typed(NavalDraft::DEFAULT_PLACEMENT);
            resolve_placement(given.unwrap_or(&default), &mut setting, &rules, self.guests)
        };
        let mut players = Vec::new();
        for draft in &draft.players {
            let mut player = player(ai(&draft.ai)?, placement(draft.placement.as_ref())?);
            player.name = draft.name.clone().unwrap_or(player.name);
            players.push(player);
        }
        if players.is_empty() {
            let default_ais = NavalDraft::DEFAULT_AIS.map(Given::typed);
            let ais = if draft.ais.is_empty() {
                &default_ais[..]
            } else {
                &draft.ais
            };
            let listed =
                (0..draft.placements.len().max(1)).map(|index| draft.placements.get(index));
            if ais.len() * listed.len() > MOST_MATCHUPS {
                let message = format!("these lists make more than {MOST_MATCHUPS} players");
                return Err(ais[0].place.blame(Problem::new(message)));
            }
            let placements: Vec<Strategy> = listed.map(placement).collect::<Result<_, _>>()?;
            for given in ais {
                let ai = ai(given)?;
                players.extend(placements.iter().map(|it| player(ai.clone(), it.clone())));
            }
        }
        // Naming players or an opponent only makes sense in a duel.
        let implies_duel = has_opponent || !draft.players.is_empty();
        let schedule = match draft.mode {
            Some(Mode::Duel) => Schedule::RoundRobin,
            None if implies_duel => Schedule::RoundRobin,
            Some(Mode::Solo) | None => Schedule::Solo,
        };
        Ok((Setting::Naval(setting), players, schedule))
    }

    pub(super) fn ai(&self, given: &Given, rules: &Rules) -> Result<Strategy, Problem> {
        given.read(|text| {
            let ai = strategy(text, &AIS, &self.guests.ais).map_err(|mut problem| {
                if problem.message.contains("; choose from") {
                    problem.message += ", or bring your own with `--bot`";
                }
                problem
            })?;
            if let Some(spec) = &ai.spec {
                Ai::new(&AIS.parse(spec)?, rules)?;
            }
            Ok(ai)
        })
    }

    /// A player written `AI` or `AI/PLACEMENT`.
    pub(super) fn naval_opponent(
        &self,
        setting: &mut Setting,
        given: &Given,
    ) -> Result<Player, Problem> {
        let Setting::Naval(setting) = setting else {
            unreachable!("a naval draft resolves to a naval setting");
        };
        let rules = Rules::new(setting.rules.clone())?;
        let (ai, placement) = given
            .value
            .split_once('/')
            .unwrap_or((&given.value, NavalDraft::DEFAULT_PLACEMENT));
        let placement = resolve_placement(&given.with(placement), setting, &rules, self.guests)?;
        Ok(player(self.ai(&given.with(ai), &rules)?, placement))
    }
}

/// A built-in placement or a layouts file, as typed on the command line, ready to draw fleets.
pub fn typed_placement(
    text: &str,
    setting: &mut NavalSetting,
    rules: &Rules,
) -> Result<Placement, Problem> {
    let strategy = resolve_placement(&Given::typed(text), setting, rules, &Guests::default())?;
    setting.placement(&strategy.spec.unwrap_or_default(), rules)
}

/// Checks a placement against the rules. A layouts file is read into the setting.
pub(super) fn resolve_placement(
    given: &Given,
    setting: &mut NavalSetting,
    rules: &Rules,
    guests: &Guests,
) -> Result<Strategy, Problem> {
    given.read(|text| {
        let mut placement = strategy(text, &PLACEMENTS, &guests.placements)?;
        let Some(spec) = &placement.spec else {
            return Ok(placement);
        };
        let spec = PLACEMENTS.parse(spec)?;
        if spec.name() != "file" {
            return Placement::new(&spec, rules).map(|_| placement);
        }
        let (written, path) = (spec.text("path"), given.place.locate(&spec.text("path")));
        let text = files::parse(&path, |text| {
            Placement::from_layouts(text, rules).map(|_| text.to_owned())
        })?;
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let file = LayoutsFile {
            path: written,
            name,
            text,
        };
        placement.label = format!("file:path={}", enter(file, &mut setting.layouts)?);
        Ok(placement)
    })
}

/// Keeps a layouts file and gives its name in the results. That has no folder in it, so that they
/// are the same bytes wherever the file lies; namesakes in other folders are numbered.
fn enter(file: LayoutsFile, kept: &mut Vec<LayoutsFile>) -> Result<String, Problem> {
    let name = file.name.clone();
    let earlier = kept.iter().take_while(|it| it.text != file.text);
    let namesakes = earlier.filter(|it| it.name == name).count();
    match kept.iter().find(|it| it.path == file.path) {
        Some(twin) if twin.text != file.text => {
            return Err(Problem::new(format!(
                "`{}` means one file in the scenario and another on the command line: write one of them differently",
                file.path
            )));
        }
        Some(_) => {}
        None => kept.push(file),
    }
    Ok(match namesakes {
        0 => name,
        _ => format!("{name} ({})", namesakes + 1),
    })
}

fn player(ai: Strategy, placement: Strategy) -> Player {
    let mut player = Player {
        name: String::new(),
        strategy: ai,
        placement: Some(placement),
        units: Vec::new(),
        swept: Vec::new(),
    };
    player.name = naval_name(&player);
    player
}

/// `admiral/edge`, or just `admiral` with the default placement.
pub(super) fn naval_name(player: &Player) -> String {
    match player.placement_label() {
        NavalDraft::DEFAULT_PLACEMENT => player.strategy.label.clone(),
        placement => format!("{}/{placement}", player.strategy.label),
    }
}
