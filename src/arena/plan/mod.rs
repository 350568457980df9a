//! A scenario with every name, file and default resolved: all that is needed to play its games
//! again. Results folders store it, so its serialised form only ever grows.

mod contest;
mod lineup;
mod neighbours;
mod player;
mod schedule;
mod setting;

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::game::BySide;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
pub use contest::MAX_SERIES;
pub use lineup::{Lineup, StrategyCache};
pub use player::{Player, Strategy, number_twins, without_parameters};
pub use schedule::{Schedule, Shard};
pub use setting::{MainFigure, Part, Setting, not_a_fraction};

/// Sums of squares stay well inside 64 bits up to here.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// A round robin of 316 players.
pub const MAX_MATCHUPS: usize = 50_000;
/// With a few opponents each, there are few games to a matchup, and so its tally is small.
const MAX_SPARSE_MATCHUPS: usize = 4 * MAX_MATCHUPS;
/// With a few opponents each, a player gets this many games by default, which places it within
/// about 30 Elo.
const GAMES_FOR_A_RATING: u64 = 600;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan<S = Arc<dyn Setting>> {
    pub seed: Seed,
    /// For each matchup; with `precision`, the most.
    pub games: u64,
    pub precision: Option<f64>,
    pub per_game: bool,
    pub shard: Option<Shard>,
    /// The games through which a player may remember.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<u64>,
    /// Whether each pairing has seeds of its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fresh_seeds: bool,
    pub schedule: Schedule,
    pub players: Vec<Player>,
    pub setting: S,
}

impl<S> Plan<S> {
    pub fn with_setting<T>(self, setting: T) -> Plan<T> {
        Plan {
            seed: self.seed,
            games: self.games,
            precision: self.precision,
            per_game: self.per_game,
            shard: self.shard,
            series: self.series,
            fresh_seeds: self.fresh_seeds,
            schedule: self.schedule,
            players: self.players,
            setting,
        }
    }
}

impl Plan {
    /// The setting, for the game that knows its type.
    pub fn setting<T: Setting>(&self) -> &T {
        let setting = (&*self.setting as &dyn Any).downcast_ref();
        setting.expect("a game is given only its own plans")
    }

    pub fn is_solo(&self) -> bool {
        self.schedule == Schedule::Solo
    }

    pub fn main_figure(&self) -> MainFigure {
        self.setting.main_figure(self.schedule)
    }

    /// The columns that a game fills in `games.csv`.
    pub fn game_columns(&self) -> &'static [&'static str] {
        self.setting.game_columns(self.schedule)
    }

    /// The players or, in a solo game, the strategy and the placement.
    pub fn names(&self, pairing: BySide<usize>) -> BySide<&str> {
        let BySide { a, b } = BySide::from_fn(|side| &self.players[pairing[side]]);
        if !self.is_solo() {
            return BySide {
                a: &a.name,
                b: &b.name,
            };
        }
        BySide {
            a: if self.has_own_name(a) {
                &a.name
            } else {
                &a.strategy.label
            },
            b: b.placement_label(),
        }
    }

    /// Whether the player's name says something that its strategies do not.
    pub fn has_own_name(&self, player: &Player) -> bool {
        let made_up = self.setting.default_name(player);
        made_up.is_none_or(|name| name != player.name && name != player.unnumbered_name())
    }

    /// The players of each matchup, by index. A solo player is on both sides.
    pub fn pairings(&self) -> Vec<BySide<usize>> {
        self.schedule
            .pairings(self.players.len(), self.seed)
            .collect()
    }

    /// The numbers of the games that this run, or this shard of it, plays in each matchup.
    pub fn game_numbers(&self) -> Range<u64> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        let length = self.series_length();
        let series = u128::from(self.games / length);
        let cut = |part: u64| (series * u128::from(part) / u128::from(count)) as u64 * length;
        cut(index - 1)..cut(index)
    }

    /// "A against B", for messages.
    pub fn title(&self, pairing: BySide<usize>) -> String {
        let BySide { a, b } = self.names(pairing);
        format!("{a} against {b}")
    }

    /// The first thing in which another plan is not this one.
    pub fn difference(&self, other: &Plan) -> Option<&'static str> {
        let differences = [
            (
                *self.setting != *other.setting,
                "choice of game, rules or map",
            ),
            (self.players != other.players, "list of players"),
            (self.schedule != other.schedule, "list of matchups"),
            (self.seed != other.seed, "seed"),
            (self.games != other.games, "number of games"),
            (self.precision != other.precision, "`--precision`"),
            (self.per_game != other.per_game, "`--per-game`"),
            (self.shard != other.shard, "`--shard`"),
            (self.series != other.series, "`--series`"),
            (self.fresh_seeds != other.fresh_seeds, "`--fresh-seeds`"),
        ];
        differences
            .into_iter()
            .find_map(|(differs, what)| differs.then_some(what))
    }

    /// Refuses what no run can do, whether the plan came from a scenario or from a stored run.
    pub fn check(&self) -> Result<(), Problem> {
        let players = self.players.len();
        let (most, remedy) = match self.schedule {
            Schedule::Opponents(_) => (MAX_SPARSE_MATCHUPS, "give fewer `--opponents`"),
            _ => (
                MAX_MATCHUPS,
                "rank them all with `--opponents 20` or `--against`",
            ),
        };
        let pairings = || self.schedule.pairings(players, self.seed).take(most + 1);
        let fault = if !(1..=MAX_GAMES).contains(&self.games) {
            format!("a matchup has from 1 to {MAX_GAMES} games")
        } else if pairings().count() > most {
            format!(
                "{players} players make more than {most} matchups, the most in one \
                 run; name fewer, or {remedy}"
            )
        } else if pairings().count() == 0 || pairings().any(|it| it.a.max(it.b) >= players) {
            "there is nobody to play against: name at least two players".to_owned()
        } else if self.shard.is_some() && self.precision.is_some() {
            "`--precision` needs the totals of all games, so it cannot go with `--shard`".to_owned()
        } else if (self.shard).is_some_and(|it| !(1..=it.count).contains(&it.index)) {
            "a shard is written I/N, with I from 1 to N".to_owned()
        } else if let Some(fault) = self.series_fault() {
            fault
        } else {
            return Ok(());
        };
        Err(Problem::new(fault))
    }

    /// The largest round number of games, up to a million, that takes some seconds.
    pub fn default_games(&self) -> u64 {
        const DEFAULT_WORK: u64 = 24_000_000;
        let affordable = DEFAULT_WORK / self.cost();
        let round_numbers = (1..=6).flat_map(|power| [1, 2, 5].map(|it| it * 10_u64.pow(power)));
        let fitting = round_numbers.filter(|&games| games <= affordable.min(1_000_000));
        let least = match self.schedule {
            Schedule::Opponents(count) => (GAMES_FOR_A_RATING / count.max(1) as u64)
                .next_multiple_of(2)
                .max(10),
            _ => 20,
        };
        fitting.max().unwrap_or(0).max(least)
    }

    /// A rough price of one game of every matchup, in the unit of [`Setting::cost`]. It sizes jobs
    /// without a clock, so that a default is the same on every machine.
    fn cost(&self) -> u64 {
        let costs: Vec<u64> = self
            .players
            .iter()
            .map(|it| self.setting.cost(it))
            .collect();
        let pairings = self
            .schedule
            .pairings(costs.len(), self.seed)
            .take(MAX_MATCHUPS);
        let cost = |pairing: BySide<usize>| match self.schedule {
            Schedule::Solo => costs[pairing.a],
            _ => costs[pairing.a] + costs[pairing.b],
        };
        pairings.map(cost).sum::<u64>().max(1)
    }
}
