//! Resolves the map and the sides of a BattleTech scenario.

use std::path::Path;
use std::sync::Arc;

use super::change::Newcomer;
use super::draft::{Filter, MechDraft, Roster, SideDraft, UnitDraft, Withdrawal};
use super::library::Library;
use super::maps;
use super::pool::{UnitPool, none_passes, playable_designs};
use super::write::write_mech;
use crate::arena::ExternalPlayers;
use crate::arena::plan::{Part, Plan, Player, Schedule, Setting, Strategy};
use crate::arena::tally::GameData;
use crate::base::problem::{Faults, Problem};
use crate::games::mech::setting::{MechSetting, force_name, units_of};
use crate::mech::{
    AgentFactory, BASIC_MAPS, Battle, Design, Mark, Posting, RuleSet, Rules, Skill, TACTICS, Unit,
    Victory, Zone, link_network,
};
use crate::scenario::{
    Draft, Entrants, GameDraft, Given, Panel, Remarks, Resolver, files, find_strategy,
};

pub const DEFAULT_TACTIC: &str = "veteran";
const DEFAULT_MAX_TURNS: u16 = 40;
/// The styles of sound play that `--robust` tries.
const PANEL: [&str; 5] = [
    "veteran",
    "brawler",
    "sniper",
    "veteran:aggression=0.6",
    "veteran:aggression=1.6",
];

/// The units of one side, and the tactics of those that have their own.
struct Force {
    name: String,
    units: Vec<Unit>,
    tactics: Vec<(u8, Strategy)>,
}

struct MechResolver<'a> {
    draft: &'a MechDraft,
    external: &'a ExternalPlayers,
    setting: Arc<MechSetting>,
    library: Library,
    remarks: Remarks,
}

impl GameDraft for MechDraft {
    fn resolve<'a>(
        &'a self,
        draft: &Draft,
        external: &'a ExternalPlayers,
    ) -> Result<Entrants<'a>, Problem> {
        let (mut faults, mut remarks) = (Faults::default(), Remarks::default());
        let maps = faults.take(maps::resolve(
            &self.map,
            (self.rules.unwrap_or_default(), self.approximate),
            &mut remarks.warnings,
        ));
        let (map_name, maps) = maps.unwrap_or_default();
        let Some(mut library) = faults.take(Library::new(&self.unit_paths)) else {
            return faults.finish(None);
        };
        (library.approximate, library.skips_unsupported) =
            (self.approximate, self.skip_unsupported);
        let rules = Rules {
            set: self.rules.unwrap_or(RuleSet::PRIMER),
            victory: self.victory.unwrap_or(Victory::Destroyed),
            max_turns: self.max_turns.unwrap_or(DEFAULT_MAX_TURNS),
        };
        if self.rules.is_none() && self.uses_megamek_files() {
            remarks.warnings.push(
                "these are MegaMek's files, but the default rules are `primer`, a short game: MegaMek players will want `--rules standard` or `--rules core`".to_owned(),
            );
        }
        let setting = Arc::new(MechSetting::new(rules, map_name, maps));
        let mut resolver = MechResolver {
            draft: self,
            external,
            setting,
            library,
            remarks,
        };
        // The default tactic is checked even if every side has its own.
        faults.take(resolver.tactic(None));
        let sides = self
            .sides
            .iter()
            .filter_map(|side| faults.take(resolver.side(side)));
        let players: Vec<Player> = sides.flatten().collect();
        let forces = players.iter().map(units_of).collect();
        let field = resolver.setting.field().ok();
        let warning = field.and_then(|field| Battle::start_warning(rules, field, forces));
        resolver.remarks.warnings.extend(warning);
        // A side with a fault is missing from the draft, so the whole is only judged without one.
        if let Some(fault) = self
            .fault_of_the_whole()
            .filter(|_| draft.faults.is_empty())
        {
            faults.add(draft.place.blame(Problem::new(fault)));
        }
        faults.finish(Some(Entrants {
            players,
            schedule: Schedule::RoundRobin,
            resolver: Box::new(resolver),
        }))
    }

    fn tuned_keys(&self, draft: &Draft, plan: &Plan) -> Result<toml::Table, Problem> {
        write_mech(self, draft, plan)
    }
}

impl MechDraft {
    fn fault_of_the_whole(&self) -> Option<&'static str> {
        let has_collection = self
            .sides
            .iter()
            .any(|it| matches!(it.roster, Roster::Each(_)));
        if self.sides.is_empty() {
            Some("there are no sides: add two `[[side]]` tables")
        } else if self.filter != Filter::default() && !has_collection {
            Some("a filter narrows a folder of units, but no side is a folder")
        } else {
            None
        }
    }

    /// Whether its rules and all its tactics play vehicles.
    pub fn plays_vehicles(&self) -> bool {
        let of_units = self.sides.iter().flat_map(|side| match &side.roster {
            Roster::Units(units) => &units[..],
            _ => &[],
        });
        let tactics = (self.sides.iter().map(|it| &it.tactic))
            .chain(of_units.map(|it| &it.tactic))
            .chain([&self.tactic]);
        let built_in = |it: &Given| AgentFactory::new(&TACTICS.parse(&it.value).ok()?).ok();
        self.rules.unwrap_or_default().has_combined_arms
            && tactics
                .flatten()
                .filter_map(built_in)
                .all(|it| it.plays_vehicles)
    }

    fn uses_megamek_files(&self) -> bool {
        let is = |extension: &str, given: &Given| {
            files::has_extension(Path::new(&given.value), extension)
        };
        let from_files = |side: &SideDraft| match &side.roster {
            Roster::Units(units) => units
                .iter()
                .any(|it| is("mtf", &it.unit) || is("blk", &it.unit)),
            Roster::Force(_) => true,
            Roster::Each(source) => !source.value.eq_ignore_ascii_case(Roster::BUILT_IN),
        };
        !self.unit_paths.is_empty()
            || self.sides.iter().any(from_files)
            || self.map.iter().flatten().any(|it| is("board", it))
    }
}

impl Resolver for MechResolver<'_> {
    fn setting(&self) -> Arc<dyn Setting> {
        self.setting.clone()
    }

    fn strategy(&mut self, _: Part, given: &Given) -> Result<Strategy, Problem> {
        self.tactic(Some(given))
    }

    fn newcomer(&mut self, given: &Given) -> Result<Player, Problem> {
        let players = self.side(&SideDraft::of(Roster::from_word(given.clone())))?;
        let one = <[Player; 1]>::try_from(players).map(|[player]| player);
        one.map_err(|_| Problem::new("this must be one side, not a folder of them"))
    }

    fn parts(&self) -> &'static [Part] {
        &[Part::Strategy, Part::Units]
    }

    fn with_units(&mut self, first: &Player, given: &Given) -> Result<(String, Player), Problem> {
        let side = self.newcomer(given)?;
        let (mut units, mut tactics) = (units_of(&side).to_vec(), Vec::new());
        // One mech stands in for the first of the side, with its pilot and its place.
        if let [unit] = units_of(&side) {
            (units, tactics) = (units_of(first).to_vec(), first.unit_strategies.clone());
            (units[0].design, units[0].wear) = (unit.design.clone(), unit.wear.clone());
        }
        let force = Force {
            tactics,
            ..Force::new(force_name(&units), units)
        };
        Ok((side.name, force.led_by(&first.strategy)))
    }

    fn panel(&mut self) -> Result<Panel, Problem> {
        let tactic = |spec: &&str| Ok(Strategy::from(&TACTICS.parse(spec)?));
        let mut maps = Vec::new();
        if self.draft.map.is_empty() {
            for (name, _) in BASIC_MAPS {
                let (map_name, pool) = maps::resolve(
                    &[vec![Given::typed(*name)]],
                    (self.setting.rules.set, false),
                    &mut Vec::new(),
                )?;
                maps.push(MechSetting::new(self.setting.rules, map_name, pool));
            }
        } else {
            maps.push((*self.setting).clone());
        }
        let named = |it: MechSetting| (it.map_name.clone(), Arc::new(it) as Arc<dyn Setting>);
        Ok(Panel {
            strategies: PANEL.iter().map(tactic).collect::<Result<_, Problem>>()?,
            maps: maps.into_iter().map(named).collect(),
        })
    }

    fn remarks(&self) -> Remarks {
        self.remarks.clone()
    }
}

impl MechResolver<'_> {
    fn tactic(&self, given: Option<&Given>) -> Result<Strategy, Problem> {
        let default = Given::typed(DEFAULT_TACTIC);
        let given = given.or(self.draft.tactic.as_ref()).unwrap_or(&default);
        given.read(|text| find_strategy(text, &TACTICS, &self.external.names::<AgentFactory>()))
    }

    fn side(&mut self, side: &SideDraft) -> Result<Vec<Player>, Problem> {
        let mut faults = Faults::default();
        let tactic = faults.take(self.tactic(side.tactic.as_ref()));
        let forces = faults.take(self.forces(side, side.skill.or(self.draft.skill)));
        self.remarks.warnings.extend(self.library.take_warnings());
        let (tactic, mut forces) = faults.finish(tactic.zip(forces))?;
        for force in &mut forces {
            // A listed unit already has its own `withdraw`, or else its side's.
            let withdraw = side
                .withdraw
                .filter(|_| !matches!(side.roster, Roster::Units(_)));
            for unit in &mut force.units {
                post(&mut unit.posting, side.deploy.as_ref(), withdraw);
            }
            self.remarks
                .warnings
                .extend(idle_network(force, self.setting.rules.set));
        }
        let named = |force: Force| {
            let name = side.name.clone().unwrap_or(force.name);
            Force { name, ..force }.led_by(&tactic)
        };
        let mut players: Vec<Player> = forces.into_iter().map(named).collect();
        for given in &side.changes {
            given.read(|change| {
                let change = change.with_unit(|it| self.brought(it))?;
                players
                    .iter_mut()
                    .try_for_each(|player| change.clone().apply(player))
            })?;
        }
        Ok(players)
    }

    /// Each side that a roster stands for.
    fn forces(
        &mut self,
        side: &SideDraft,
        given_skill: Option<Skill>,
    ) -> Result<Vec<Force>, Problem> {
        let skill = given_skill.unwrap_or_default();
        Ok(match &side.roster {
            Roster::Units(drafts) => {
                let mut faults = Faults::default();
                let (mut units, mut tactics, mut networks) =
                    (Vec::new(), Vec::new(), Vec::<(&Given, Vec<usize>)>::new());
                for draft in drafts {
                    let first = units.len();
                    let found = self.units(draft, side, skill);
                    if !found.as_ref().is_err_and(|problem| {
                        drafts.len() > 1 && self.library.skips(&draft.unit.value, problem)
                    }) {
                        units.extend(faults.take(found).into_iter().flatten());
                    }
                    if let Some(name) = &draft.network {
                        match networks
                            .iter_mut()
                            .find(|it| it.0.value.eq_ignore_ascii_case(&name.value))
                        {
                            Some((_, members)) => members.extend(first..units.len()),
                            None => networks.push((name, (first..units.len()).collect())),
                        }
                    }
                    let own = draft
                        .tactic
                        .as_ref()
                        .and_then(|it| faults.take(self.tactic(Some(it))));
                    // A side too large for these places is refused when its battle is set up.
                    tactics.extend(
                        (first..units.len()).filter_map(|place| Some((place as u8, own.clone()?))),
                    );
                }
                faults.check()?;
                for (name, members) in networks {
                    name.read(|_| link_network(&mut units, &members))?;
                }
                vec![Force {
                    tactics,
                    ..Force::new(force_name(&units), units)
                }]
            }
            Roster::Force(file) => {
                let path = file.path();
                let read = |_: &String| {
                    self.library
                        .force(&path.to_string_lossy(), &files::read_text(&path)?)
                };
                let mut units = file.read(read)?;
                for unit in &mut units {
                    unit.skill = given_skill.unwrap_or(unit.skill);
                }
                vec![Force::new(files::stem(&file.path()), units)]
            }
            Roster::Each(source) => {
                let designs = source.read(|_| self.collection(source, &self.draft.filter))?;
                let alone = |design: Arc<Design>| {
                    Force::new(design.name().to_owned(), vec![Unit::new(design, skill)])
                };
                designs.into_iter().map(alone).collect()
            }
        })
    }

    /// One unit, or several whose names were written as one, with commas or `+` between them.
    fn units(
        &self,
        draft: &UnitDraft,
        side: &SideDraft,
        skill: Skill,
    ) -> Result<Vec<Unit>, Problem> {
        let designs = self.library.find(&draft.unit)?;
        let skill = Skill {
            gunnery: draft.gunnery.unwrap_or(skill.gunnery),
            piloting: draft.piloting.unwrap_or(skill.piloting),
        };
        let marks: Vec<Mark> = draft.marks.iter().map(|it| it.value).collect();
        let unit = |design| {
            let mut unit = Unit {
                at: draft.at,
                facing: draft.facing,
                ..Unit::new(design, skill)
            };
            unit.posting.arrives = draft.arrives.filter(|&turn| turn > 1).unwrap_or(0);
            post(
                &mut unit.posting,
                draft.deploy.as_ref(),
                draft.withdraw.or(side.withdraw),
            );
            let placed = |(mark, problem): (Option<usize>, Problem)| {
                mark.map_or(&draft.unit.place, |it| &draft.marks[it].place)
                    .blame(problem)
            };
            Problem::all(unit.mark(&marks).into_iter().map(placed)).map(|()| unit)
        };
        designs.into_iter().map(unit).collect()
    }

    /// The playable units of a folder or a zip that pass the filter.
    fn collection(&mut self, source: &Given, filter: &Filter) -> Result<Vec<Arc<Design>>, Problem> {
        let mut designs = playable_designs(
            source,
            &mut self.library,
            filter,
            self.draft.plays_vehicles(),
            &mut self.remarks,
        )?;
        designs.retain(|design| filter.admits(design));
        if designs.is_empty() {
            return Err(none_passes(source));
        }
        Ok(designs)
    }

    /// The unit that a change brings.
    fn brought(&self, Newcomer { unit, from }: &Newcomer) -> Result<Unit, Problem> {
        if let Some(source) = from {
            // What else the pool holds, playable or not, is no concern of this scenario.
            let pool = UnitPool::read(
                source,
                self.draft,
                &Filter {
                    kinds: Filter::KINDS.to_vec(),
                    ..Filter::default()
                },
                &mut Remarks::default(),
            )?;
            return pool.labelled(&unit.value).cloned();
        }
        match <[_; 1]>::try_from(self.library.find(unit)?) {
            Ok([design]) => Ok(Unit::new(design, Skill::default())),
            Err(_) => Err(Problem::new("a change brings one unit")),
        }
    }
}

impl Force {
    fn new(name: String, units: Vec<Unit>) -> Force {
        Force {
            name,
            units,
            tactics: Vec::new(),
        }
    }

    fn led_by(self, tactic: &Strategy) -> Player {
        Player {
            units: GameData::new(self.units),
            unit_strategies: self.tactics,
            ..Player::new(self.name, tactic.clone())
        }
    }
}

/// Gives a unit a zone unless it has one, and its orders for when it is crippled.
fn post(posting: &mut Posting, zone: Option<&Zone>, withdraw: Option<Withdrawal>) {
    posting.zone = posting.zone.take().or(zone.cloned());
    match withdraw {
        Some(Withdrawal::To(edge)) => (posting.withdraws, posting.home) = (true, Some(edge)),
        Some(other) => posting.withdraws = other == Withdrawal::ToOwnEdge,
        None => {}
    }
}

/// Why the C3 computers of a force will do nothing, if they will not.
fn idle_network(force: &Force, set: RuleSet) -> Option<String> {
    let name = &force.name;
    match force.units.iter().any(|it| it.posting.network.is_some()) {
        true if !set.shares_targets => {
            Some(format!("{name}: C3 networks are not played under {set}"))
        }
        false
            if set.shares_targets
                && force
                    .units
                    .iter()
                    .filter(|it| it.computer().is_some())
                    .count()
                    > 1 =>
        {
            Some(format!(
                "{name}: its C3 computers are not linked; a .mul file or a scenario's `network` links them"
            ))
        }
        _ => None,
    }
}
