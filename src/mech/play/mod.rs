//! One game: the turn and its phases. Batches and replays both run this loop.

mod damage;
mod displacement;
mod fire;
mod heat;
mod initiative;
mod movement;
mod physical;
mod piloting;
mod salvo;
#[cfg(test)]
mod tests;

use super::battlefield::Ground;
use super::design::{Bin, Mount, Part};
use super::event::{Check, Entrant, Event, Fitting, Phase, Status};
use super::hex::Hex;
use super::location::ByLocation;
use super::record::{Loss, Record, UnitRecord};
use super::roll::{Dice, TargetNumber};
use super::rules::{Rules, Victory};
use super::state::{Mech, ThisTurn};
use super::tactic::{Mind, Tables};
use super::view::View;
use crate::base::game::{BySide, Observer, Side};
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};

/// Lists that a turn fills and the next one reuses.
#[derive(Default)]
pub(super) struct Buffers {
    /// The side to act, for each mech in play.
    sides: Vec<Side>,
    /// The mechs in the order in which they moved.
    order: Vec<usize>,
    shots: Vec<fire::Declared>,
    blows: Vec<physical::Declared>,
}

pub(super) struct Play<'a, 'd, O> {
    rules: Rules,
    ground: &'a Ground,
    tables: &'a Tables,
    mechs: &'a mut [Mech<'d>],
    dice: Dice,
    record: &'a mut Record,
    observer: &'a mut O,
    turn: u16,
    /// The last turn in which an attack did damage.
    last_blood: u16,
    /// The mech in which something is exploding.
    exploding: Option<usize>,
}

type Minds = BySide<Mind>;

impl<'a, 'd, O: Observer<Event>> Play<'a, 'd, O> {
    pub fn new(
        rules: Rules,
        ground: &'a Ground,
        tables: &'a Tables,
        mechs: &'a mut [Mech<'d>],
        seed: Seed,
        record: &'a mut Record,
        observer: &'a mut O,
    ) -> Self {
        let dice = Dice(seed.stream(Stream::Dice));
        Play {
            rules,
            ground,
            tables,
            mechs,
            dice,
            record,
            observer,
            turn: 0,
            last_blood: 0,
            exploding: None,
        }
    }

    pub fn run(mut self, mut minds: Minds, buffers: &mut Buffers) -> Result<(), Problem> {
        self.observer.observe(|| Event::Start {
            rules: self.rules,
            map: self.ground.map.clone(),
            units: self.mechs.iter().map(entrant).collect(),
        });
        let (winner, timeout) = loop {
            self.play_turn(&mut minds, buffers)?;
            match Side::BOTH.map(|side| self.strength(side) > 0) {
                [true, true] if self.turn < self.rules.max_turns => {}
                [true, true] => break (None, true),
                [true, false] => break (Some(Side::A), false),
                [false, true] => break (Some(Side::B), false),
                [false, false] => break (None, false),
            }
        };
        let turns = self.turn;
        (self.record.winner, self.record.timeout, self.record.turns) = (winner, timeout, turns);
        self.tell(|| Event::Outcome {
            winner,
            timeout,
            turns,
        });
        Ok(())
    }

    fn play_turn(&mut self, minds: &mut Minds, buffers: &mut Buffers) -> Result<(), Problem> {
        self.turn += 1;
        let turn = self.turn;
        self.tell(|| Event::Turn { turn });
        self.switch_stealth(minds);
        self.roll_initiative(&mut buffers.sides);
        self.movement_phase(minds, &buffers.sides, &mut buffers.order)?;
        self.fire_phase(minds, &buffers.order, &mut buffers.shots)?;
        self.physical_phase(minds, &buffers.order, &mut buffers.blows)?;
        self.heat_phase(&buffers.order);
        self.end_phase(&buffers.order);
        Ok(())
    }

    fn switch_stealth(&mut self, minds: &mut Minds) {
        for unit in 0..self.mechs.len() {
            let mech = &self.mechs[unit];
            if mech.design.stealth && mech.condition.ecm && mech.is_active() {
                let on = minds[mech.side].doctrine.stealth(&self.view(unit));
                if std::mem::replace(&mut self.mechs[unit].stealth_on, on) != on {
                    self.announce(
                        unit,
                        if on {
                            Status::StealthOn
                        } else {
                            Status::StealthOff
                        },
                    );
                }
            }
        }
    }

    fn end_phase(&mut self, order: &[usize]) {
        self.begin(Phase::End);
        for &unit in order {
            let mech = &self.mechs[unit];
            if mech.condition.life_support_hit && mech.figure().is_submerged(&self.ground.map) {
                self.wound(unit, "no life support under water");
            }
            self.try_to_wake(unit);
            let mech = &mut self.mechs[unit];
            let used_masc = mech.turn.masc.is_some();
            mech.masc_step = match used_masc {
                true => mech.masc_step.saturating_add(1),
                false => mech
                    .masc_step
                    .saturating_sub(2 - u8::from(mech.masc_rested)),
            };
            mech.masc_rested = !used_masc;
            mech.turn = ThisTurn::default();
            if self.rules.victory == Victory::Crippled && mech.is_crippled() {
                self.lose(unit, Loss::Crippled);
            }
        }
    }

    fn view(&self, unit: usize) -> View<'_> {
        View {
            ground: self.ground,
            tables: self.tables,
            set: self.rules.set,
            mechs: self.mechs,
            me: &self.mechs[unit],
            turn: self.turn,
            quiet_turns: (self.turn - self.last_blood).saturating_sub(1),
        }
    }

    fn strength(&self, side: Side) -> usize {
        self.mechs
            .iter()
            .filter(|mech| mech.side == side && mech.is_alive())
            .count()
    }

    /// The mech in a hex, other than `unit` itself.
    fn occupant(&self, hex: Hex, unit: usize) -> Option<usize> {
        let is_there =
            |mech: &Mech| mech.hex == hex && mech.is_alive() && usize::from(mech.id) != unit;
        self.mechs.iter().position(is_there)
    }

    fn tally(&mut self, unit: usize) -> &mut UnitRecord {
        let mech = &self.mechs[unit];
        &mut self.record.sides[mech.side].units[usize::from(mech.rank)]
    }

    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.observer.observe(event);
    }

    fn begin(&mut self, phase: Phase) {
        self.tell(|| Event::Phase { phase });
    }

    fn announce(&mut self, unit: usize, status: Status) {
        self.tell(|| Event::Status { unit, status });
    }

    /// Rolls two dice to meet a target number.
    fn check(
        &mut self,
        unit: usize,
        check: Check,
        cause: &'static str,
        number: TargetNumber,
    ) -> bool {
        let roll = self.dice.two();
        self.checked(
            unit,
            check,
            cause,
            number,
            Some(roll),
            roll as i8 >= number.total(),
        )
    }

    #[inline(always)]
    fn checked(
        &mut self,
        unit: usize,
        check: Check,
        cause: &'static str,
        number: TargetNumber,
        roll: Option<u8>,
        success: bool,
    ) -> bool {
        self.tell(|| Event::Check {
            unit,
            check,
            cause,
            roll: number.rolled(roll, success),
        });
        success
    }

    fn lose(&mut self, unit: usize, cause: Loss) {
        if self.mechs[unit].is_alive() {
            let cause = if self.exploding == Some(unit) {
                Loss::Ammunition
            } else {
                cause
            };
            self.mechs[unit].loss = Some(cause);
            self.tally(unit).loss = Some(cause);
            self.tell(|| Event::Lost { unit, cause });
        }
    }

    #[cold]
    fn illegal(&self, unit: usize, fault: &str) -> Problem {
        let mech = &self.mechs[unit];
        Problem::new(format!(
            "in turn {}, the tactic of side {} gave {} an illegal order: {fault}",
            self.turn,
            mech.side,
            mech.name()
        ))
    }
}

fn entrant(mech: &Mech) -> Entrant {
    let design = mech.design;
    let weapon = |&Mount {
                      weapon,
                      rear,
                      location,
                      ..
                  }: &Mount| Fitting {
        name: Part::Weapon { weapon, rear }.to_string(),
        location,
        shots: None,
    };
    let bin = |&Bin {
                   ammunition,
                   location,
               }: &Bin| Fitting {
        name: Part::Ammunition(ammunition).to_string(),
        location,
        shots: Some(ammunition.shots()),
    };
    Entrant {
        side: mech.side,
        name: design.name().to_owned(),
        tons: design.tons(),
        quad: design.is_quad(),
        skill: mech.skill,
        hex: mech.hex,
        facing: mech.facing,
        armour: ByLocation::from_fn(|at| mech.armour.at(at, false)),
        rear_armour: ByLocation::from_fn(|at| mech.armour.at(at, true) * u8::from(at.is_torso())),
        structure: mech.structure,
        cooling: mech.condition.cooling,
        weapons: design.weapons().iter().map(weapon).collect(),
        bins: design.bins.iter().map(bin).collect(),
    }
}
