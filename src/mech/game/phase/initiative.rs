//! Initiative, and the order in which sides of any size take their turns.

use crate::base::game::{Observer, Side};
use crate::mech::game::event::Event;
use crate::mech::game::referee::Referee;
use crate::mech::rules::{ExtraMoves, RuleSet};
use crate::mech::unit::{Mech, SecondPilot};

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn roll_initiative(&mut self, sides: &mut Vec<Side>) {
        let loser = loop {
            let (a, b) = (
                self.dice.two() + self.command_bonus(Side::A),
                self.dice.two() + self.command_bonus(Side::B),
            );
            self.emit(|| Event::Initiative { a, b });
            if a != b {
                break if a < b { Side::A } else { Side::B };
            }
        };
        let movers = self.mechs.iter().filter(|mech| self.gets_a_move(mech));
        let unmoved =
            [loser, loser.other()].map(|side| movers.clone().filter(|it| it.side == side).count());
        move_order(self.rules.set, loser, unmoved, sides);
    }

    /// What a manned command console in a heavy mech adds.
    fn command_bonus(&self, side: Side) -> u8 {
        let commands = |it: &Mech| {
            it.gear.second_pilot == SecondPilot::Awake
                && it.side == side
                && it.is_active()
                && it.tons() >= 60
        };
        self.rules.set.console_initiative * u8::from(self.mechs.iter().any(commands))
    }

    pub fn gets_a_move(&self, mech: &Mech) -> bool {
        mech.is_alive() && !(self.rules.set.skips_immobile_units && mech.is_sitting_target())
    }
}

/// `unmoved` is the loser's count, then the winner's.
fn move_order(set: RuleSet, loser: Side, mut unmoved: [usize; 2], sides: &mut Vec<Side>) {
    sides.clear();
    while unmoved != [0, 0] {
        let fewer = unmoved[0].min(unmoved[1]);
        let is_surplus =
            set.extra_moves == ExtraMoves::First && unmoved[0] != unmoved[1] || fewer == 0;
        for (side, left) in [loser, loser.other()].into_iter().zip(&mut unmoved) {
            let moves = match set.extra_moves {
                _ if is_surplus => *left - fewer,
                ExtraMoves::Early => left.div_ceil(fewer),
                _ => *left / fewer,
            };
            sides.extend(std::iter::repeat_n(side, moves));
            *left -= moves;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unequal_sides() {
        let order = |set, unmoved| {
            let mut sides = Vec::new();
            move_order(set, Side::A, unmoved, &mut sides);
            sides
                .iter()
                .map(|&side| if side == Side::A { 'L' } else { 'W' })
                .collect::<String>()
        };
        assert_eq!(order(RuleSet::STANDARD, [5, 3]), "LWLLWLLW");
        assert_eq!(order(RuleSet::PRIMER, [5, 3]), "LLLWLWLW");
        assert_eq!(order(RuleSet::CORE, [5, 3]), "LLWLLWLW");
        assert_eq!(order(RuleSet::STANDARD, [2, 4]), "LWWLWW");
        assert_eq!(order(RuleSet::PRIMER, [2, 4]), "WWLWLW");
    }
}
