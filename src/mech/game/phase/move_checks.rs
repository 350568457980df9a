//! Whether an order to move is legal, found by walking its path.

use crate::base::game::Observer;
use crate::mech::board::{Crossing, Facing, Footing, Gait, Place, Step, Ways};
use crate::mech::combat::MeleePair;
use crate::mech::game::event::Event;
use crate::mech::game::order::Move;
use crate::mech::game::referee::{Fault, Referee};

/// A unit on its way along a path.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub ways: &'a Ways,
    pub footing: Footing,
    pub place: Place,
    pub facing: Facing,
    /// A bit for each step to come that ends in an upper place.
    climbs: u64,
}

impl Walker<'_> {
    /// Takes one step. Gives its cost, whatever the gait, and what it crosses.
    #[inline]
    pub fn stride(&mut self, step: Step) -> Option<(u8, Option<Crossing>)> {
        let climbs = self.climbs & 1 == 1;
        self.climbs >>= 1;
        let Some(heading) = step.heading() else {
            self.facing = self.facing.turned(step.turn());
            return Some((1, None));
        };
        let crossing = self.ways.exit(
            self.ways.index(self.place),
            self.facing.turned(heading),
            climbs,
        )?;
        self.place = Place {
            hex: crossing.to,
            elevation: crossing.elevation,
        };
        Some((crossing.price(step, self.footing), Some(crossing)))
    }
}

impl<'a, O: Observer<Event>> Referee<'a, O> {
    #[inline]
    pub fn walker(&self, unit: usize, gait: Gait, climbs: u64) -> Walker<'a> {
        let mech = &self.mechs[unit];
        Walker {
            ways: &self.ground.of(mech.motive()).ways,
            footing: mech.footing(gait),
            place: mech.place(),
            facing: mech.facing,
            climbs,
        }
    }

    /// Checks a path, and gives the MP that it needs, with those of a charge at its end.
    pub fn check_path(
        &self,
        unit: usize,
        order: &Move,
        facing: Facing,
        path: &[Step],
    ) -> Result<u8, Fault> {
        let mech = &self.mechs[unit];
        if !matches!(order.gait, Gait::Walk | Gait::Run)
            || facing != mech.facing && !mech.turn.has_risen
        {
            return Err("it cannot set out that way");
        }
        if mech.condition.gyro_damage >= 2 && path.len() > 1 {
            return Err("with no gyro it turns one hexside at most");
        }
        let is_minimum = order.gait == Gait::Run
            && path == [Step::Forward]
            && order.ram.is_none()
            && mech.has_minimum_move();
        let mut walker = Walker {
            facing,
            ..self.walker(unit, order.gait, order.climbs)
        };
        let (footing, mut prone, mut total) = (walker.footing, mech.prone, 0_u8);
        let mut is_paved = mech.gains_on_pavement(&self.ground.map) && order.ram.is_none();
        if mech.design.is_vehicle()
            && (path.contains(&Step::DropProne)
                || order.gait == Gait::Run && mech.condition.balance.cannot_run)
        {
            return Err("a vehicle cannot lie down, nor flank while it is stunned or unsteady");
        }
        for &step in path {
            let (cost, crossing) = walker.stride(step).ok_or("the way is impassable")?;
            total = total.saturating_add(cost);
            if prone && step.turn() == 0 {
                return Err("a prone mech can only turn");
            }
            prone |= step == Step::DropProne;
            let Some(crossing) = crossing else { continue };
            is_paved &= crossing.is_paved;
            if step.is_diagonal() && !mech.design.is_quad() {
                return Err("only a quad steps sideways");
            }
            let is_barred = !is_minimum && crossing.step_cost(step, order.gait, footing).is_none();
            if is_barred || crossing.is_out_of_bounds(footing) {
                return Err("that gait does not allow a step of its path");
            }
            let occupant = self
                .occupant(crossing.to, unit)
                .map(|other| &self.mechs[other]);
            if occupant.is_some_and(|other| other.side != mech.side && mech.is_barred_by(other)) {
                return Err("its path goes through an enemy");
            }
        }
        let Walker {
            ways,
            place,
            facing,
            ..
        } = walker;
        if self.occupant(place.hex, unit).is_some()
            || (place.hex, facing) != (order.to, order.facing)
        {
            return Err("its path does not end in the free hex that it names");
        }
        if order.ram.is_some() {
            let ahead = ways.exit(ways.index(place), facing, false);
            let last = ahead.and_then(|ahead| ahead.step_cost(Step::Forward, order.gait, footing));
            if prone || path.iter().any(|step| step.is_backward()) {
                return Err("a charge goes forwards, on its feet");
            }
            total = total.saturating_add(last.ok_or("it could not enter the hex that it charges")?);
            self.check_ram(unit, order)?;
        }
        Ok(if is_minimum {
            0
        } else {
            total.saturating_sub(is_paved.into())
        })
    }

    pub fn check_ram(&self, unit: usize, order: &Move) -> Result<(), Fault> {
        let target = order
            .ram
            .and_then(|target| self.mechs.get(target))
            .ok_or("there is no such target")?;
        if !target.turn.moved || target.turn.rams.is_some() || target.turn.is_rammed {
            return Err("its target has yet to move, or is already in a collision");
        }
        let map = &self.ground.map;
        let ways = &self.ground.of(self.mechs[unit].motive()).ways;
        if !self.mechs[unit].may_collide_with(target, order.gait, map)
            || order.elevation > 0
            || !ways.is_open_ground(map.index(order.to))
        {
            return Err("those two cannot collide, or are not both on open ground");
        }
        let arrived = self.mechs[unit].after(order);
        let melee = MeleePair::new(&self.ground.map, self.rules.set, &arrived, target)?;
        match order.gait {
            Gait::Jump => melee.death_from_above().map(drop),
            _ => melee.charge().map(drop),
        }
    }
}
