//! A scenario with every name, file and default resolved: all that is needed to play its games
//! again. Results folders store it, so its serialised form only ever grows.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::stats::Estimate;
use super::tally::Tally;
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::spec::Spec;
use crate::{mech, naval};

/// Sums of squares stay well inside 64 bits up to here.
pub const MOST_GAMES: u64 = 1_000_000_000_000;
/// A round robin of 316 players.
pub const MOST_MATCHUPS: usize = 50_000;
pub const MOST_TURNS: u16 = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub seed: Seed,
    /// For each matchup; with `precision`, the most.
    pub games: u64,
    pub precision: Option<f64>,
    pub per_game: bool,
    pub shard: Option<Shard>,
    pub schedule: Schedule,
    pub players: Vec<Player>,
    pub setting: Setting,
}

/// What all matchups share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Naval(NavalSetting),
    Mech(MechSetting),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NavalSetting {
    pub rules: naval::Settings,
    /// The files that placements name, in the order of their first mention.
    pub layouts: Vec<LayoutsFile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayoutsFile {
    /// As the placement's `path` gives it.
    pub path: String,
    /// As it was found on the disk, without its folder.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MechSetting {
    pub rules: mech::Rules,
    pub map_name: String,
    /// Each game's seed picks one.
    pub maps: Vec<mech::Map>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// The naval AI, or the mech tactic.
    pub strategy: Strategy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placement: Option<Strategy>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<mech::Unit>,
    /// The parameters and values that a sweep gave this player.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swept: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strategy {
    /// As results show it.
    pub label: String,
    /// With its revision and every parameter; `None` for a guest, which the label names.
    pub spec: Option<String>,
}

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Schedule {
    /// Each player's AI sinks fleets of that player's placement.
    Solo,
    RoundRobin,
    /// Each of this many leading players meets each of the rest.
    Challengers(usize),
    /// Everyone else meets this player.
    Against(usize),
}

/// Part `index` (from 1) of a run cut into `count` ranges of game numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Solo,
    Duel,
    Mech,
}

impl Plan {
    pub fn kind(&self) -> Kind {
        match (&self.setting, self.schedule) {
            (Setting::Mech(_), _) => Kind::Mech,
            (Setting::Naval(_), Schedule::Solo) => Kind::Solo,
            (Setting::Naval(_), _) => Kind::Duel,
        }
    }

    /// The players of each matchup, by index. A solo player is on both sides.
    pub fn pairings(&self) -> Vec<BySide<usize>> {
        self.schedule.pairings(self.players.len()).collect()
    }

    /// The numbers of the games that this run, or this shard of it, plays in each matchup.
    pub fn game_numbers(&self) -> Range<u64> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        let cut =
            |part: u64| (u128::from(self.games) * u128::from(part) / u128::from(count)) as u64;
        cut(index - 1)..cut(index)
    }

    /// "A against B", for messages.
    pub fn title(&self, pairing: BySide<usize>) -> String {
        let BySide { a, b } = self.names(pairing);
        format!("{a} against {b}")
    }

    /// The players or, in a solo game, the AI and the placement.
    pub fn names(&self, pairing: BySide<usize>) -> BySide<&str> {
        let BySide { a, b } = BySide::from_fn(|side| &self.players[pairing[side]]);
        match self.kind() {
            Kind::Solo => BySide {
                a: &a.strategy.label,
                b: b.placement_label(),
            },
            Kind::Duel | Kind::Mech => BySide {
                a: &a.name,
                b: &b.name,
            },
        }
    }

    /// The first thing in which another plan is not this one.
    pub fn difference(&self, other: &Plan) -> Option<&'static str> {
        let differences = [
            (
                self.setting != other.setting,
                "choice of game, rules or map",
            ),
            (self.players != other.players, "list of players"),
            (self.schedule != other.schedule, "list of matchups"),
            (self.seed != other.seed, "seed"),
            (self.games != other.games, "number of games"),
            (self.precision != other.precision, "`--precision`"),
            (self.per_game != other.per_game, "`--per-game`"),
            (self.shard != other.shard, "`--shard`"),
        ];
        differences
            .into_iter()
            .find_map(|(differs, what)| differs.then_some(what))
    }

    /// Refuses what no run can do, whether the plan came from a scenario or from a stored run.
    pub fn check(&self) -> Result<(), Problem> {
        let players = self.players.len();
        let pairings = || self.schedule.pairings(players).take(MOST_MATCHUPS + 1);
        let fault = if !(1..=MOST_GAMES).contains(&self.games) {
            format!("a matchup has from 1 to {MOST_GAMES} games")
        } else if pairings().count() > MOST_MATCHUPS {
            format!(
                "{players} players make more than {MOST_MATCHUPS} matchups, the most in one \
                 run; name fewer, or rank them all with `--against`"
            )
        } else if pairings().count() == 0 || pairings().any(|it| it.a.max(it.b) >= players) {
            "there is nobody to play against: name at least two players".to_owned()
        } else if self.shard.is_some() && self.precision.is_some() {
            "`--precision` needs the totals of all games, so it cannot go with `--shard`".to_owned()
        } else if (self.shard).is_some_and(|it| !(1..=it.count).contains(&it.index)) {
            "a shard is written I/N, with I from 1 to N".to_owned()
        } else {
            return Ok(());
        };
        Err(Problem::new(fault))
    }

    /// A rough price of one game of every matchup, in games of a simple naval AI. It sizes jobs
    /// without a clock, so that a default is the same on every machine.
    pub fn cost(&self) -> u64 {
        let costs: Vec<u64> = self
            .players
            .iter()
            .map(|it| it.cost(&self.setting))
            .collect();
        let pairings = self.schedule.pairings(costs.len()).take(MOST_MATCHUPS);
        let cost = |pairing: BySide<usize>| match self.schedule {
            Schedule::Solo => costs[pairing.a],
            _ => costs[pairing.a] + costs[pairing.b],
        };
        pairings.map(cost).sum::<u64>().max(1)
    }
}

impl Schedule {
    fn pairings(self, players: usize) -> impl Iterator<Item = BySide<usize>> {
        let opponents = move |a: usize| match self {
            Schedule::Solo => a..a + 1,
            Schedule::RoundRobin => a + 1..players,
            Schedule::Challengers(challengers) if a < challengers => challengers..players,
            Schedule::Against(b) if a != b => b..b.saturating_add(1),
            Schedule::Challengers(_) | Schedule::Against(_) => 0..0,
        };
        (0..players).flat_map(move |a| opponents(a).map(move |b| BySide { a, b }))
    }
}

impl Kind {
    /// The column of `summary.csv` that a run of this kind is about.
    pub fn main_figure_name(self) -> &'static str {
        match self {
            Kind::Solo => "shots_mean",
            Kind::Duel => "win_rate",
            Kind::Mech => "score",
        }
    }

    /// Side `a`'s main figure.
    pub fn main_figure(self, tally: &Tally) -> Option<Estimate> {
        match self {
            Kind::Solo => tally.lengths.mean(),
            Kind::Duel => tally.win_rate(Side::A),
            Kind::Mech => tally.score(Side::A),
        }
    }
}

impl Player {
    pub fn placement_label(&self) -> &str {
        self.placement.as_ref().map_or("", |it| &it.label)
    }

    /// Of all its units, with their pilots.
    pub fn battle_value(&self) -> u32 {
        let value = |unit: &mech::Unit| unit.design.battle_value(unit.skill);
        self.units.iter().map(value).sum()
    }

    pub fn tons(&self) -> u32 {
        let tons = |design: &Arc<mech::Design>| u32::from(design.tons());
        self.units.iter().map(|unit| tons(&unit.design)).sum()
    }

    pub fn cost(&self, setting: &Setting) -> u64 {
        const GUEST: u64 = 2000;
        let spec = self.strategy.spec.as_deref();
        let name = spec.map(|spec| spec.split('@').next().unwrap_or(spec));
        match setting {
            Setting::Naval(NavalSetting { rules, .. }) => {
                let area = (u64::from(rules.width) * u64::from(rules.height)).div_ceil(100);
                let expects = spec.is_some_and(|spec| !spec.contains("prior=none"));
                let shooting = match name {
                    Some("density") if expects => 100,
                    Some("density") => 8,
                    Some("bayes") => 400,
                    Some("grand-admiral") => 1500,
                    Some(_) => 1,
                    None => GUEST,
                };
                let placement = self.placement.as_ref().and_then(|it| it.spec.as_deref());
                let placing = match placement.map(|spec| spec.split('@').next()) {
                    Some(Some("random")) => 0,
                    Some(Some("perelman")) => 60,
                    Some(_) => 8,
                    None => GUEST,
                };
                (shooting + placing) * area * area
            }
            Setting::Mech(_) => {
                let units = self.units.len() as u64;
                units * units.div_ceil(2) * if name == Some("ace") { 8_000 } else { 200 }
            }
        }
    }
}

impl From<&Spec> for Strategy {
    fn from(spec: &Spec) -> Strategy {
        Strategy {
            label: spec.to_string(),
            spec: Some(spec.pinned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matchups_follow_the_order_of_the_players() {
        let pairs = |schedule: Schedule| -> Vec<_> {
            schedule.pairings(3).map(|it| (it.a, it.b)).collect()
        };
        assert_eq!(pairs(Schedule::Solo), [(0, 0), (1, 1), (2, 2)]);
        assert_eq!(pairs(Schedule::RoundRobin), [(0, 1), (0, 2), (1, 2)]);
        assert_eq!(pairs(Schedule::Challengers(2)), [(0, 2), (1, 2)]);
        assert_eq!(pairs(Schedule::Against(1)), [(0, 1), (2, 1)]);
    }
}
