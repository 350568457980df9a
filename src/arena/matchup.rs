//! Turns a plan into games that can be played, in batches or one at a time with their events.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::guests::Guests;
use super::outcome::{Field, Fields, Outcome, digest};
use super::plan::{Kind, MechSetting, NavalSetting, Plan, Player, Setting, Strategy};
use super::tally::Tally;
use crate::base::game::{BySide, Game, Side};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::{mech, naval};

/// Seeds go to a game in slices that stay in the fastest cache.
const SLICE: u64 = 2048;

/// Appends the row of one game, given its matchup's index, its number and its seed.
pub type RowWriter = fn(&mut Vec<u8>, usize, u64, Seed, &[Field]);

/// Every matchup of a plan, checked and ready to play.
pub struct Lineup(Vec<Matchup>);

enum Matchup {
    Solo(naval::Solo),
    Duel(naval::Duel),
    Mech(mech::Battle),
}

/// What a batch keeps of each game beyond the tally.
pub enum Extra<'a> {
    Nothing,
    Rows(RowWriter, &'a mut Vec<u8>),
    /// Twice its part in side `a`'s main figure.
    Figures(&'a mut Vec<u32>),
}

/// One game, told in full.
pub struct Replay {
    pub events: Events,
    pub columns: &'static [&'static str],
    pub fields: Fields,
}

pub enum Events {
    Naval(Vec<naval::Event>),
    Mech(Vec<mech::Event>),
}

impl Replay {
    pub fn digest(&self) -> u32 {
        digest(&self.fields)
    }
}

impl Kind {
    /// The columns that a game of this kind fills in `games.csv`.
    pub fn game_columns(self) -> &'static [&'static str] {
        match self {
            Kind::Solo => naval::SoloRecord::COLUMNS,
            Kind::Duel => naval::DuelRecord::COLUMNS,
            Kind::Mech => mech::Record::COLUMNS,
        }
    }
}

impl Lineup {
    pub fn new(plan: &Plan, guests: &Guests) -> Result<Lineup, Problem> {
        plan.check()?;
        Lineup::of(plan, &plan.pairings(), guests)
    }

    /// Only the given matchups, which need only their own guests.
    pub fn of(plan: &Plan, pairings: &[BySide<usize>], guests: &Guests) -> Result<Lineup, Problem> {
        match &plan.setting {
            Setting::Naval(setting) => naval_matchups(plan, setting, pairings, guests),
            Setting::Mech(setting) => mech_matchups(plan, setting, pairings, guests),
        }
        .map(Lineup)
    }

    /// One naval matchup whose guests repeat the moves of a forfeited game.
    pub fn of_forfeit(
        plan: &Plan,
        pairing: BySide<usize>,
        forfeit: &naval::Forfeit,
    ) -> Result<Lineup, Problem> {
        let Setting::Naval(setting) = &plan.setting else {
            return Err(Problem::new("only Battleship games can be forfeited"));
        };
        let rules = naval::Rules::new(setting.rules.clone())?;
        let player = |side: Side| -> Result<naval::Player, Problem> {
            let (player, (ai, placement)) = (
                &plan.players[pairing[side]],
                forfeit.scripted_strategies(side),
            );
            let built_in = player.placement.as_ref().and_then(|it| it.spec.as_deref());
            Ok(naval::Player {
                ai: (player.strategy.spec.as_deref())
                    .map_or(Ok(ai), |spec| naval_ai(spec, &rules))?,
                placement: built_in
                    .map_or(Ok(placement), |spec| setting.placement(spec, &rules))?,
            })
        };
        let (a, b) = (player(Side::A)?, player(Side::B)?);
        Ok(Lineup(vec![naval_matchup(plan, &rules, BySide { a, b })]))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Plays the games with these numbers of one matchup.
    pub(super) fn play(
        &self,
        matchup: usize,
        run_seed: Seed,
        games: Range<u64>,
        extra: Extra,
    ) -> Result<Tally, Problem> {
        match &self.0[matchup] {
            Matchup::Solo(game) => tally(game, matchup, run_seed, games, extra),
            Matchup::Duel(game) => tally(game, matchup, run_seed, games, extra),
            Matchup::Mech(game) => tally(game, matchup, run_seed, games, extra),
        }
    }

    pub fn replay(&self, matchup: usize, seed: Seed) -> Result<Replay, Problem> {
        match &self.0[matchup] {
            Matchup::Solo(game) => replay(game, seed, Events::Naval),
            Matchup::Duel(game) => replay(game, seed, Events::Naval),
            Matchup::Mech(game) => replay(game, seed, Events::Mech),
        }
    }
}

fn tally<G: Game<Record: Outcome>>(
    game: &G,
    matchup: usize,
    run_seed: Seed,
    games: Range<u64>,
    mut extra: Extra,
) -> Result<Tally, Problem> {
    let mut tally = Tally::default();
    let mut seeds = Vec::new();
    for start in games.clone().step_by(SLICE as usize) {
        let slice = start..games.end.min(start + SLICE);
        seeds.clear();
        seeds.extend(slice.map(|number| run_seed.of_game(number)));
        let mut number = start;
        game.play_each(&seeds, |record| {
            record.add_to(number, &mut tally);
            match &mut extra {
                Extra::Nothing => {}
                Extra::Rows(write, rows) => {
                    let seed = seeds[(number - start) as usize];
                    write(rows, matchup, number, seed, &record.fields());
                }
                Extra::Figures(figures) => figures.push(record.doubled_figure()),
            }
            number += 1;
        })?;
    }
    Ok(tally)
}

fn replay<G: Game<Record: Outcome>>(
    game: &G,
    seed: Seed,
    wrap: fn(Vec<G::Event>) -> Events,
) -> Result<Replay, Problem> {
    let mut events = Vec::new();
    let record = game.play(seed, &mut events)?;
    Ok(Replay {
        events: wrap(events),
        columns: G::Record::COLUMNS,
        fields: record.fields(),
    })
}

/// Builds each strategy of one sort once, however many matchups it plays in.
struct Roster<'a, T, F> {
    guests: &'a BTreeMap<String, T>,
    built: BTreeMap<&'a str, T>,
    build: F,
}

impl<'a, T: Clone, F: Fn(&str) -> Result<T, Problem>> Roster<'a, T, F> {
    fn new(guests: &'a BTreeMap<String, T>, build: F) -> Self {
        let built = BTreeMap::new();
        Roster {
            guests,
            built,
            build,
        }
    }

    fn get(&mut self, strategy: &'a Strategy) -> Result<T, Problem> {
        let Some(spec) = strategy.spec.as_deref() else {
            let name = &strategy.label;
            return self.guests.get(name).cloned().ok_or_else(|| {
                Problem::new(format!(
                    "`{name}` is not built in: give it again as when the run was made, a bot with `--bot`"
                ))
            });
        };
        if !self.built.contains_key(spec) {
            self.built.insert(spec, (self.build)(spec)?);
        }
        Ok(self.built[spec].clone())
    }
}

impl NavalSetting {
    /// The built-in placement, or the layouts file, that `spec` names.
    pub fn placement(&self, spec: &str, rules: &naval::Rules) -> Result<naval::Placement, Problem> {
        let spec = naval::PLACEMENTS.parse(spec)?;
        if spec.name() != "file" {
            return naval::Placement::new(&spec, rules);
        }
        let name = spec.text("path");
        let missing = || Problem::new(format!("the layouts of `{name}` were not stored"));
        let file = self.layouts.iter().find(|file| file.path == name);
        let text = &file.ok_or_else(missing)?.text;
        naval::Placement::from_layouts(text, rules).map_err(|problem| problem.in_file(name))
    }
}

fn naval_ai(spec: &str, rules: &naval::Rules) -> Result<naval::Ai, Problem> {
    naval::Ai::new(&naval::AIS.parse(spec)?, rules)
}

fn naval_matchups(
    plan: &Plan,
    setting: &NavalSetting,
    pairings: &[BySide<usize>],
    guests: &Guests,
) -> Result<Vec<Matchup>, Problem> {
    let rules = naval::Rules::new(setting.rules.clone())?;
    let mut ais = Roster::new(&guests.ais, |spec| naval_ai(spec, &rules));
    let mut placements = Roster::new(&guests.placements, |spec| setting.placement(spec, &rules));
    let mut player = |index: usize| -> Result<naval::Player, Problem> {
        let Player {
            strategy,
            placement,
            name,
            ..
        } = &plan.players[index];
        let missing = || Problem::new(format!("`{name}` has no placement"));
        Ok(naval::Player {
            ai: ais.get(strategy)?,
            placement: placements.get(placement.as_ref().ok_or_else(missing)?)?,
        })
    };
    let matchup = |pairing: &BySide<usize>| {
        let (a, b) = (player(pairing.a)?, player(pairing.b)?);
        Ok(naval_matchup(plan, &rules, BySide { a, b }))
    };
    pairings.iter().map(matchup).collect()
}

fn naval_matchup(plan: &Plan, rules: &naval::Rules, players: BySide<naval::Player>) -> Matchup {
    match plan.kind() {
        Kind::Solo => Matchup::Solo(naval::Solo::new(rules, players.a.ai, players.b.placement)),
        _ => Matchup::Duel(naval::Duel::new(rules, players)),
    }
}

fn mech_matchups(
    plan: &Plan,
    setting: &MechSetting,
    pairings: &[BySide<usize>],
    guests: &Guests,
) -> Result<Vec<Matchup>, Problem> {
    let field = Arc::new(mech::Battlefield::new(setting.maps.clone())?);
    let mut agents = Roster::new(&guests.tactics, |spec| {
        mech::AgentFactory::new(&mech::TACTICS.parse(spec)?)
    });
    let mut force = |index: usize| -> Result<mech::Force, Problem> {
        Ok(mech::Force {
            units: plan.players[index].units.clone(),
            agent: agents.get(&plan.players[index].strategy)?,
        })
    };
    let matchup = |&pairing: &BySide<usize>| {
        let (a, b) = (force(pairing.a)?, force(pairing.b)?);
        let battle = mech::Battle::new(setting.rules, field.clone(), BySide { a, b });
        battle.map(Matchup::Mech).map_err(|mut problem| {
            problem.message = format!("{}: {}", plan.title(pairing), problem.message);
            problem
        })
    };
    pairings.iter().map(matchup).collect()
}
