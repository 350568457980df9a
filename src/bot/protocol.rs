//! The greeting, and the lines of Battleship. Released bots rely on every word, so lines and settings may be
//! added, which bots are told to pass over, but none may change.

use sha2::{Digest, Sha256};

use crate::base::problem::{Problem, excerpt};
use crate::base::rng::Random;
use crate::mech::DecisionKind;
use crate::naval::{Cell, Debrief, Rules, Settings, Shot, Sunk};

pub(super) const GREETING: &str = "cannonade 1\n";
pub(super) const PLACE: &str = "place\n";
pub(super) const SHOOT: &str = "shoot\n";
pub(super) const END: &str = "end\n";

/// What a bot says that it can do, and what it asks to be told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roles {
    pub places: bool,
    pub shoots: bool,
    pub hears_enemy: bool,
    pub hears_result: bool,
    pub plays_salvos: bool,
    /// Whether it plays where sinkings are not announced.
    pub plays_unannounced: bool,
    /// The decisions of BattleTech that it makes, by kind.
    pub decisions: [bool; DecisionKind::ALL.len()],
}

impl Roles {
    pub fn sails(self) -> bool {
        self.places || self.shoots
    }

    /// Refuses to shoot under a rule that it has not said it plays.
    pub fn check_rules(self, rules: &Settings) -> Result<(), &'static str> {
        if rules.salvo.is_some() && !self.plays_salvos {
            Err("does not play `salvo`: one that does adds `salvo` to its `ready`")
        } else if rules.sunk == Sunk::None && !self.plays_unannounced {
            Err("does not play `sunk = \"none\"`: one that does adds `unannounced` to its `ready`")
        } else {
            Ok(())
        }
    }

    pub fn fights(self) -> bool {
        self.decisions.contains(&true)
    }

    pub(super) fn decides(self, kind: DecisionKind) -> bool {
        self.decisions[kind as usize]
    }

    pub(super) fn listens(self) -> bool {
        self.hears_enemy || self.hears_result
    }
}

pub fn read_roles(line: &str) -> Result<Roles, Problem> {
    let lower = line.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    let has = [
        "place",
        "shoot",
        "enemy",
        "result",
        "salvo",
        "unannounced",
        "mech",
    ]
    .map(|word| words.contains(&word));
    let [
        places,
        shoots,
        hears_enemy,
        hears_result,
        plays_salvos,
        plays_unannounced,
        fights,
    ] = has;
    let named = DecisionKind::ALL.map(|kind| fights && words.contains(&kind.name()));
    let known = has.iter().chain(&named).filter(|&&has| has).count();
    if words.first() != Some(&"ready") || words.len() != known + 1 || !(places || shoots || fights)
    {
        let expected = match fights {
            true => {
                let kinds = DecisionKind::ALL.map(DecisionKind::name).join(", ");
                format!("`ready mech` and then any of {kinds}")
            }
            false => "`ready shoot`, `ready place`, `ready place shoot` or `ready mech`".to_owned(),
        };
        let line = excerpt(line);
        return Err(Problem::new(format!(
            "answered the greeting with `{line}`, not {expected}"
        )));
    }
    Ok(Roles {
        places,
        shoots,
        hears_enemy,
        hears_result,
        plays_salvos,
        plays_unannounced,
        decisions: named.map(|is_named| is_named || fights && !named.contains(&true)),
    })
}

/// Comes before the first game that a process plays in a series.
pub(super) fn series(games: u64) -> String {
    format!("series games={games}\n")
}

pub(super) fn salvo(shots: usize) -> String {
    format!("salvo {shots}\n")
}

/// Follows a game, with what the bot has asked for.
pub(super) fn debrief(game: &Debrief<'_>, roles: Roles) -> String {
    let mut lines = String::new();
    if roles.hears_enemy {
        let shots = game.enemy_shots.iter();
        lines += &shots.fold("enemy".to_owned(), |line, cell| format!("{line} {cell}"));
        lines.push('\n');
    }
    if roles.hears_result {
        lines += &format!(
            "result {} shots={} enemy_shots={}\n",
            if game.won { "won" } else { "lost" },
            game.shots.len(),
            game.enemy_shots.len()
        );
    }
    lines
}

/// Opens a game. `random` is the stream of the bot's own role in it.
pub(super) fn game(rules: &Rules, random: &mut Random) -> String {
    format!(
        "game seed={} {}\n",
        seed_for_bot(random),
        rules.settings().words()
    )
}

/// A stream's words would give away the game's seed, and with it the enemy's fleet, so the bot gets
/// a hash of them. It has 53 bits, which every language holds exactly.
pub(super) fn seed_for_bot(random: &mut Random) -> u64 {
    let words = [(); 4].map(|()| random.word().to_be_bytes());
    let hash = Sha256::digest(words.as_flattened());
    u64::from_be_bytes(std::array::from_fn(|index| hash[index])) >> 11
}

pub(super) fn hit_or_miss(shot: Shot) -> String {
    Shot::plain(shot.cell, shot.result).line() + "\n"
}

pub(super) fn result(shot: Shot, rules: &Rules) -> String {
    let mut lines = shot.line() + "\n";
    if let Some(ship) = shot.sunk_ship.filter(|_| !rules.touching()) {
        let round = rules.cells().filter(|&cell| ship.steps_to(cell) == 1);
        lines += &round.fold("water".to_owned(), |line, cell: Cell| {
            format!("{line} {cell}")
        });
        lines.push('\n');
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::game::Side;
    use crate::base::rng::{Seed, Stream};

    #[test]
    fn a_game_opens_with_the_same_line_in_every_release() {
        let rules = Rules::new(Settings::preset("hasbro").unwrap()).unwrap();
        assert_eq!(
            game(&rules, &mut Seed(1).stream(Stream::Decisions(Side::A))),
            "game seed=8589513458823401 width=10 height=10 fleet=5,4,3,3,2 touching=true extra_shot=false sunk=length\n"
        );
    }
}
