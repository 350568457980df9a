//! Resolves the rules and the players of a Battleship scenario.

use std::sync::Arc;

use super::draft::{Mode, NavalDraft, NavalPlayerDraft};
use super::keys::write_naval;
use crate::arena::ExternalPlayers;
use crate::arena::plan::{
    MAX_MATCHUPS, Part, Plan, Player, Schedule, Setting, Strategy, without_parameters,
};
use crate::base::problem::{Faults, Problem, ProblemKind};
use crate::games::naval::setting::{DEFAULT_PLACEMENT, LayoutsFile, NavalSetting};
use crate::naval::{AIS, Ai, CUSTOM_AI, PLACEMENTS, Placement, Rules};
use crate::scenario::{Draft, Entrants, GameDraft, Given, Remarks, Resolver, files, find_strategy};

/// Marks an external AI that places its own fleet in a duel, unless it is given a placement.
pub struct OwnFleet;

struct NavalResolver<'a> {
    is_duel: bool,
    setting: NavalSetting,
    rules: Rules,
    external: &'a ExternalPlayers,
    remarks: Remarks,
}

impl GameDraft for NavalDraft {
    fn resolve<'a>(
        &'a self,
        draft: &Draft,
        external: &'a ExternalPlayers,
    ) -> Result<Entrants<'a>, Problem> {
        let mut faults = Faults::default();
        let Some((setting, rules)) = faults.take(self.setting()) else {
            // Without rules only the names can be checked.
            for given in self.ais.iter().chain(self.players.iter().map(|it| &it.ai)) {
                faults.take(given.read(|text| find_ai(text, external)));
            }
            return faults.finish(None);
        };
        // Naming players or an opponent only makes sense in a duel.
        let implies_duel =
            draft.against.is_some() || draft.opponents.is_some() || !self.players.is_empty();
        let is_duel = self.mode.map_or(implies_duel, |mode| mode == Mode::Duel);
        let schedule = if is_duel {
            Schedule::RoundRobin
        } else {
            Schedule::Solo
        };
        let mut resolver = NavalResolver {
            is_duel,
            setting,
            rules,
            external,
            remarks: Remarks::default(),
        };
        let players: Vec<Player> = if self.players.is_empty() {
            resolver.every_combination(self, &mut faults)
        } else {
            self.players
                .iter()
                .filter_map(|it| resolver.named_player(it, &mut faults))
                .collect()
        };

        let is_adaptive = |it: &Strategy| it.built_in_name() == Some("adaptive");
        let adapts = |it: &Player| it.placement.iter().chain([&it.strategy]).any(is_adaptive);
        if draft.series.is_none() && players.iter().any(adapts) {
            let warning = "`adaptive` learns only through a series of games: `naval` and `run` take `--series`";
            resolver.remarks.warnings.push(warning.to_owned());
        }
        faults.finish(Some(Entrants {
            players,
            schedule,
            resolver: Box::new(resolver),
        }))
    }

    fn tuned_keys(&self, _: &Draft, plan: &Plan) -> Result<toml::Table, Problem> {
        Ok(write_naval(self, plan))
    }
}

impl NavalResolver<'_> {
    fn named_player(&mut self, draft: &NavalPlayerDraft, faults: &mut Faults) -> Option<Player> {
        let (ai, placement) = (
            faults.take(self.ai(&draft.ai)),
            faults.take(self.placement(draft.placement.as_ref())),
        );
        let mut player = self.player(ai?, placement?, draft.placement.is_some());
        player.name = draft.name.clone().unwrap_or(player.name);
        Some(player)
    }

    /// Each listed AI with each listed placement.
    fn every_combination(&mut self, draft: &NavalDraft, faults: &mut Faults) -> Vec<Player> {
        let default_ais = NavalDraft::DEFAULT_AIS.map(Given::typed);
        let ais = if draft.ais.is_empty() {
            &default_ais[..]
        } else {
            &draft.ais
        };
        let listed = (0..draft.placements.len().max(1)).map(|index| draft.placements.get(index));
        if ais.len() * listed.len() > MAX_MATCHUPS {
            let message = format!("these lists make more than {MAX_MATCHUPS} players");
            faults.add(ais[0].place.blame(Problem::new(message)));
            return Vec::new();
        }
        let ais: Vec<Strategy> = ais
            .iter()
            .filter_map(|it| faults.take(self.ai(it)))
            .collect();
        let placements: Vec<Strategy> = listed
            .filter_map(|it| faults.take(self.placement(it)))
            .collect();
        let pairs = ais
            .iter()
            .flat_map(|ai| placements.iter().map(move |it| (ai.clone(), it.clone())));
        pairs
            .map(|(ai, placement)| self.player(ai, placement, !draft.placements.is_empty()))
            .collect()
    }

    fn ai(&mut self, given: &Given) -> Result<Strategy, Problem> {
        resolve_ai(given, &mut self.setting, &self.rules, self.external)
    }

    fn placement(&mut self, given: Option<&Given>) -> Result<Strategy, Problem> {
        let default = Given::typed(DEFAULT_PLACEMENT);
        resolve_placement(
            given.unwrap_or(&default),
            &mut self.setting,
            &self.rules,
            self.external,
        )
    }

    fn player(&self, ai: Strategy, placement: Strategy, is_placement_given: bool) -> Player {
        let name = without_parameters(&ai.label);
        if self.is_duel && !is_placement_given && self.external.get::<OwnFleet>(name).is_some() {
            let (label, spec) = (name.to_owned(), None);
            return Player {
                placement: Some(Strategy { label, spec }),
                ..Player::new(ai.label.clone(), ai)
            };
        }
        let player = Player {
            placement: Some(placement),
            ..Player::new(String::new(), ai)
        };
        Player {
            name: self.setting.default_name(&player).unwrap_or_default(),
            ..player
        }
    }
}

impl Resolver for NavalResolver<'_> {
    fn setting(&self) -> Arc<dyn Setting> {
        Arc::new(self.setting.clone())
    }

    fn strategy(&mut self, part: Part, given: &Given) -> Result<Strategy, Problem> {
        match part {
            Part::Placement => self.placement(Some(given)),
            Part::Strategy | Part::Units => self.ai(given),
        }
    }

    /// Written `AI` or `AI/PLACEMENT`.
    fn newcomer(&mut self, given: &Given) -> Result<Player, Problem> {
        // A path in the AI's parameters may have slashes of its own.
        let text = &given.value;
        let is_divider = |&at: &usize| {
            let name = without_parameters(&text[at + 1..]);
            !text[..at].to_lowercase().contains("prior_file")
                || find_strategy(name, &PLACEMENTS, &self.external.names::<Placement>()).is_ok()
                || name.eq_ignore_ascii_case("file")
        };
        let divider = text.match_indices('/').map(|it| it.0).find(is_divider);
        let (ai, placement) = divider.map_or((&text[..], DEFAULT_PLACEMENT), |at| {
            (&text[..at], &text[at + 1..])
        });
        let placement = self.placement(Some(&given.with(placement)))?;
        let ai = self.ai(&given.with(ai))?;
        Ok(self.player(ai, placement, divider.is_some()))
    }

    fn remarks(&self) -> Remarks {
        self.remarks.clone()
    }

    fn parts(&self) -> &'static [Part] {
        &[Part::Strategy, Part::Placement]
    }
}

/// Checks an AI against the rules. Its `prior_file` is read into the setting.
pub fn resolve_ai(
    given: &Given,
    setting: &mut NavalSetting,
    rules: &Rules,
    external: &ExternalPlayers,
) -> Result<Strategy, Problem> {
    given.read(|text| {
        let mut ai = find_ai(text, external)?;
        if let Some(spec) = &ai.spec {
            if let Some((key, path)) = AIS.parse(spec)?.path() {
                let name = keep_layouts(read_layouts(path, given, rules)?, &mut setting.layouts)?;
                let mut label = AIS.parse(&ai.label)?;
                label.set(key, &name)?;
                ai.label = label.to_string();
            }
            setting.ai(spec, rules)?;
        }
        Ok(ai)
    })
}

fn find_ai(text: &str, external: &ExternalPlayers) -> Result<Strategy, Problem> {
    let names = external.names::<Ai>();
    if let Some((typed, settings)) = text.split_once(':')
        && let Some(name) = names
            .iter()
            .find(|it| it.eq_ignore_ascii_case(typed.trim()))
    {
        let spec = CUSTOM_AI
            .with_settings(settings)
            .map_err(|it| it.about(format!("`{name}`")))?;
        return Ok(Strategy::external(name, &spec));
    }
    find_strategy(text, &AIS, &names).map_err(|mut problem| {
        if problem.kind == ProblemKind::UnknownName {
            problem.message += ", or bring your own with `--bot`";
        }
        problem
    })
}

/// A built-in placement or a layouts file, as typed on the command line, ready to draw fleets.
pub fn typed_placement(
    text: &str,
    setting: &mut NavalSetting,
    rules: &Rules,
) -> Result<Placement, Problem> {
    let strategy = resolve_placement(
        &Given::typed(text),
        setting,
        rules,
        &ExternalPlayers::default(),
    )?;
    setting.placement(&strategy.spec.unwrap_or_default(), rules)
}

/// Checks a placement against the rules. A layouts file is read into the setting.
fn resolve_placement(
    given: &Given,
    setting: &mut NavalSetting,
    rules: &Rules,
    external: &ExternalPlayers,
) -> Result<Strategy, Problem> {
    given.read(|text| {
        let mut placement = find_strategy(text, &PLACEMENTS, &external.names::<Placement>())?;
        let Some(spec) = &placement.spec else {
            return Ok(placement);
        };
        let spec = PLACEMENTS.parse(spec)?;
        if spec.name() != "file" {
            return Placement::new(&spec, rules).map(|_| placement);
        }
        let file = read_layouts(spec.text("path"), given, rules)?;
        placement.label = format!("file:path={}", keep_layouts(file, &mut setting.layouts)?);
        Ok(placement)
    })
}

fn read_layouts(written: String, given: &Given, rules: &Rules) -> Result<LayoutsFile, Problem> {
    let path = given.place.locate(&written);
    let text = files::parse(&path, |text| {
        Placement::from_layouts(text, rules).map(|_| text.to_owned())
    })?;
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    Ok(LayoutsFile {
        path: written,
        name,
        text,
    })
}

/// Keeps a layouts file, and gives its name for the results. The name has no folder, so that the
/// results do not depend on where the file lies. Different files of one name are numbered.
fn keep_layouts(file: LayoutsFile, kept: &mut Vec<LayoutsFile>) -> Result<String, Problem> {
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
