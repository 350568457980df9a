//! The movement phase: walking, running, jumping, standing up and boosters.

use super::move_checks::Walker;
use crate::base::game::{Observer, Side};
use crate::mech::board::{Facing, Gait, Hex, Motive, Place, Step, flight};
use crate::mech::combat::Blow;
use crate::mech::equipment::Frame;
use crate::mech::game::event::{Check, Event, PathStep};
use crate::mech::game::order::{Move, Travel};
use crate::mech::game::referee::{Fault, Referee};
use crate::mech::game::resolve::Entry;
use crate::mech::rules::{Reason, TargetNumber};
use crate::mech::unit::{Loss, Mech};

#[derive(PartialEq)]
pub enum Progress {
    Finished,
    /// Something happened that the order could not foresee, so the tactic is asked again.
    Interrupted,
}

impl<'a, O: Observer<Event>> Referee<'a, O> {
    /// Enough to tell whether the side has a choice.
    pub fn first_two_unmoved(&self, side: Side) -> [Option<usize>; 2] {
        let mechs = self.mechs.iter();
        let mut unmoved = mechs.filter(|mech| mech.side == side && mech.has_yet_to_move());
        [(); 2].map(|()| unmoved.next().map(|mech| mech.id.into()))
    }

    pub fn finish_move(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        if mech.loss == Some(Loss::Withdrawn) {
            return;
        } else if mech.turn.gait == Gait::Still {
            self.emit_standstill(unit);
        } else if mech.turn.gait == Gait::Run
            && (mech.turn.hexes > 0 || !self.rules.set.runs_on_the_spot_freely)
        {
            for _ in 0..mech.rolls_after(Gait::Run) {
                self.piloting_roll(unit, "running while damaged", self.mechs[unit].piloting());
            }
        }
        self.mechs[unit].turn.moved = true;
    }

    /// `Interrupted` only if the unit can still go on.
    pub fn move_unit(&mut self, unit: usize, order: &Move) -> Result<Progress, Fault> {
        let progress = match &order.travel {
            Travel::Halt => Progress::Finished,
            Travel::Leave if self.mechs[unit].is_withdrawing => {
                self.force_off(unit, Loss::Withdrawn);
                Progress::Finished
            }
            Travel::Leave => return Err("only a unit under forced withdrawal leaves the map"),
            _ if !self.mechs[unit].may_go_at(order.gait) => {
                return Err("it cannot take that gait now");
            }
            Travel::Rise => self.rise(unit, order.gait)?,
            Travel::Ground(facing, path) => self.move_on_ground(unit, order, *facing, path)?,
            Travel::Air => self.jump(unit, order)?,
            Travel::Unplanned { .. } => return Err("that move is not one of those on offer now"),
        };
        let mech = &self.mechs[unit];
        let has_mp = mech.turn.has_risen || mech.mp_left(mech.turn.gait, &self.ground.map) > 0;
        Ok(if has_mp && !mech.turn.skidded {
            progress
        } else {
            Progress::Finished
        })
    }

    fn rise(&mut self, unit: usize, gait: Gait) -> Result<Progress, Fault> {
        const COST: u8 = 2;
        let mech = &mut self.mechs[unit];
        if !mech.can_rise(gait, &self.ground.map) {
            return Err("it cannot stand up");
        }
        (mech.turn.gait, mech.prone) = (gait, false);
        mech.turn.mp_spent += COST;
        mech.turn.tries_to_stand += 1;
        let (mp, is_sure, number) = (
            mech.mp(gait, &self.ground.map),
            mech.is_four_footed(),
            mech.piloting()
                .and(Reason::StandingUp, self.rules.set.standing_modifier),
        );
        self.emit(|| Event::Rise {
            unit,
            gait,
            mp,
            cost: COST,
        });
        self.mechs[unit].turn.has_risen =
            is_sure || self.piloting_roll(unit, "standing up", number);
        Ok(Progress::Interrupted)
    }

    fn declare_ram(&mut self, unit: usize, target: usize, blow: Blow) {
        self.mechs[unit].turn.rams = Some(target as u8);
        self.mechs[target].turn.is_rammed = true;
        self.emit(|| Event::Ram { unit, target, blow });
    }

    fn move_on_ground(
        &mut self,
        unit: usize,
        order: &Move,
        facing: Facing,
        path: &[Step],
    ) -> Result<Progress, Fault> {
        let cost = self.check_path(unit, order, facing, path)?;
        let mech = &mut self.mechs[unit];
        let suffice =
            |&boosters: &u8| cost <= mech.boosted_mp(boosters).saturating_sub(mech.turn.mp_spent);
        let boosters = match cost <= mech.mp_left(order.gait, &self.ground.map) {
            true => 0,
            false => (1..=mech.boosters())
                .filter(|_| order.gait == Gait::Run)
                .find(suffice)
                .ok_or("it has too few MP")?,
        };
        (mech.turn.gait, mech.facing, mech.turn.has_risen) = (order.gait, facing, false);
        if boosters > 0 && !self.engage_boosters(unit, boosters) {
            return Ok(Progress::Interrupted);
        }
        let progress = self.follow(unit, path, order.climbs);
        if let (Some(target), Progress::Finished) = (order.ram, &progress) {
            self.declare_ram(unit, target, Blow::Charge);
        }
        Ok(progress)
    }

    /// With one booster to engage, MASC goes before a supercharger.
    fn engage_boosters(&mut self, unit: usize, count: u8) -> bool {
        let mech = &self.mechs[unit];
        let (number, has_masc) = (
            TargetNumber::flat(mech.masc_target_number()),
            mech.condition.masc,
        );
        let clumsy = self.rules.set.industrial_supercharger_modifier
            * i8::from(mech.design.blueprint.frame == Frame::Industrial);
        let masc_fails = has_masc && !self.check(unit, Check::Masc, "MASC", number);
        let supercharger_fails = (count == 2 || !has_masc)
            && !self.check(
                unit,
                Check::Supercharger,
                "a supercharger",
                number.and(Reason::Equipment, clumsy),
            );
        let holds = !masc_fails && !supercharger_fails;
        self.mechs[unit].turn.boosters = Some(count * u8::from(holds));
        if !holds {
            // It counts as having run, even if it now falls where it stands.
            self.emit_standstill(unit);
            if masc_fails {
                self.strain_legs(unit);
            }
            if supercharger_fails {
                self.strain_engine(unit);
            }
            self.end_phase_rolls(&[unit]);
        }
        holds
    }

    /// Walks a checked path, with the rolls that it calls for.
    fn follow(&mut self, unit: usize, path: &[Step], climbs: u64) -> Progress {
        let (ground, mech) = (self.ground, &self.mechs[unit]);
        let (gait, motive) = (mech.turn.gait, mech.motive());
        let mut walker = self.walker(unit, gait, climbs);
        // Where the part of the path that has not yet been told begins.
        let mut pending_part = (walker, 0);
        let mp = |mech: &Mech| mech.mp(gait, &ground.map);
        let (mut heading, mut last_free, whole_mp) = (mech.facing, mech.place(), mp(mech));
        let mut emit_up_to = |play: &mut Self, walker: Walker<'a>, end: usize| {
            let (from, start) = std::mem::replace(&mut pending_part, (walker, end));
            if start < end || path.is_empty() {
                play.emit_move(unit, from, &path[start..end]);
            }
        };
        for (place, &step) in path.iter().enumerate() {
            let mech = &self.mechs[unit];
            if step.heading().is_some()
                && mech.facing != heading
                && motive.swerves_on(
                    &mech.tile(&ground.map),
                    gait,
                    walker.footing,
                    mech.turn.hexes,
                )
            {
                emit_up_to(self, walker, place);
                if self.loses_its_grip(unit, heading, last_free) {
                    return Progress::Interrupted;
                }
            }
            let (from, mech) = (walker.place, &mut self.mechs[unit]);
            let (cost, crossing) = walker.stride(step).expect("it was checked");
            (mech.hex, mech.elevation, mech.facing) =
                (walker.place.hex, walker.place.elevation, walker.facing);
            mech.turn.mp_spent += cost;
            mech.prone |= step == Step::DropProne;
            let Some(crossing) = crossing else { continue };
            let turn = &mut mech.turn;
            (turn.hexes, turn.backward) = step.count((turn.hexes, turn.backward));
            heading = mech.facing;
            if crossing.is_backed_over_a_level(step) {
                emit_up_to(self, walker, place + 1);
                if self.stumbles_backward(unit, from, last_free) {
                    return Progress::Interrupted;
                }
            }
            if self.occupant(crossing.to, unit).is_none() {
                last_free = walker.place;
            }
            if crossing.is_eventful {
                emit_up_to(self, walker, place + 1);
                self.meet_hazards(
                    unit,
                    Entry::Step {
                        by_road: crossing.by_road,
                        is_backward: step.is_backward(),
                    },
                );
                // The rest of the path was checked on the map as it was, for the unit as it was.
                let mech = &self.mechs[unit];
                let is_as_it_was = std::ptr::eq(ground, self.ground)
                    && mp(mech) == whole_mp
                    && !mech.phase.must_roll();
                if !is_as_it_was || !mech.is_alive() || mech.prone {
                    self.come_to_rest(unit, last_free);
                    self.end_phase_rolls(&[unit]);
                    return Progress::Interrupted;
                }
            }
            if crossing.into_water || crossing.into_rubble {
                emit_up_to(self, walker, place + 1);
                let hip_hits = self.mechs[unit].condition.hip_hits;
                let wades = gait == Gait::Walk && self.rules.set.eases_terrain;
                let stands = self.enter_terrain(unit, crossing.into_rubble, wades);
                // A leg that floods takes MP at once, so the rest of the path may be too long.
                let is_lamed = stands && self.mechs[unit].condition.hip_hits > hip_hits;
                if is_lamed {
                    self.end_phase_rolls(&[unit]);
                }
                if !stands || is_lamed {
                    self.come_to_rest(unit, last_free);
                    return Progress::Interrupted;
                }
            }
        }
        emit_up_to(self, walker, path.len());
        self.flood_bare_locations(unit);
        Progress::Finished
    }

    /// Rolls for a step backward over a level. On a failure the mech falls in the lower hex.
    fn stumbles_backward(&mut self, unit: usize, from: Place, last_free: Place) -> bool {
        let (map, mech) = (&self.ground.map, &self.mechs[unit]);
        let (to, number) = (mech.place(), self.on_this_ground(unit, mech.piloting()));
        if self.check(unit, Check::Piloting, "backing over a level", number) {
            return false;
        }
        let lower = if map.tile_at(from).floor() < map.tile_at(to).floor() {
            from
        } else {
            to
        };
        self.put(unit, lower);
        self.fall(unit, 0, number, None);
        let is_free = self.occupant(lower.hex, unit).is_none();
        self.come_to_rest(unit, if is_free { lower } else { last_free });
        true
    }

    /// Leaves a unit whose move is cut short in the last hex of its way that holds no other.
    pub fn come_to_rest(&mut self, unit: usize, last_free: Place) {
        if self.mechs[unit].hex != last_free.hex {
            // What it stood on there may have come down since.
            let ways = &self.ground.of(self.mechs[unit].motive()).ways;
            let is_flying = self.mechs[unit].vehicle.is_flying;
            let is_downed = self.mechs[unit].motive() == Motive::Vtol && !is_flying;
            let top = self.ground.map.tile(last_free.hex).top();
            self.put(
                unit,
                match (is_flying, is_downed) {
                    (true, _) => last_free,
                    (_, true) => Place {
                        elevation: top.unwrap_or(0),
                        ..last_free
                    },
                    _ => ways.places[ways.index(last_free)],
                },
            );
        }
        self.flood_bare_locations(unit);
    }

    fn emit_standstill(&mut self, unit: usize) {
        self.emit_move(unit, self.walker(unit, Gait::Still, 0), &[]);
    }

    /// Tells the steps that have brought a unit from where `walker` is to where it is.
    #[inline(always)]
    fn emit_move(&mut self, unit: usize, mut walker: Walker, steps: &[Step]) {
        let (ground, mech, from) = (self.ground, &self.mechs[unit], walker.place.hex);
        self.observer.observe(|| {
            let strides = steps.iter().filter_map(|&step| {
                let (cost, _) = walker.stride(step)?;
                let Place { hex, elevation } = walker.place;
                Some(PathStep {
                    step,
                    hex,
                    facing: walker.facing,
                    cost,
                    elevation,
                })
            });
            move_event(
                mech,
                mech.mp(mech.turn.gait, &ground.map),
                from,
                strides.collect(),
            )
        });
    }

    fn jump(&mut self, unit: usize, order: &Move) -> Result<Progress, Fault> {
        let (map, mech) = (&self.ground.map, &self.mechs[unit]);
        let (start, from, mp) = (mech.place(), mech.hex, mech.mp(Gait::Jump, map));
        if order.gait != Gait::Jump
            || !map.contains(order.to)
            || self.occupant(order.to, unit).is_some()
        {
            return Err("a jump must end in a free hex");
        }
        let mut goal = order.to;
        if let Some(target) = order.ram {
            self.check_ram(unit, order)?;
            goal = self.mechs[target].hex;
            if from.distance(order.to) >= from.distance(goal) || map.tile(order.to).depth > 0 {
                return Err("it must wait over a dry hex on the way to its target");
            }
        }
        let reaches = |hex| self.ground.can_jump(start, hex, mp);
        let (ways, landing) = (&self.ground.ways, self.ground.ways.topmost(order.to));
        if ways.tiles[landing].impassable
            || !reaches(goal)
            || order.to != from && !reaches(order.to)
        {
            return Err("it cannot jump there");
        }
        self.free(unit);
        let (mech, hexes) = (&mut self.mechs[unit], from.distance(goal));
        (mech.hex, mech.elevation, mech.facing) =
            (order.to, ways.places[landing].elevation, order.facing);
        (mech.turn.gait, mech.turn.hexes, mech.turn.mp_spent) = (Gait::Jump, hexes, hexes);
        self.observer.observe(|| {
            let (step, facing, cost) = (Step::Forward, order.facing, 1);
            let path = flight(map, start, order.to, mp).unwrap_or_default();
            move_event(
                mech,
                mp,
                from,
                path.into_iter()
                    .map(|hex| PathStep {
                        step,
                        hex,
                        facing,
                        cost,
                        elevation: ways.places[ways.topmost(hex)].elevation,
                    })
                    .collect(),
            )
        });
        match order.ram {
            Some(target) => self.declare_ram(unit, target, Blow::DeathFromAbove),
            None => self.land(unit),
        }
        Ok(Progress::Finished)
    }
}

fn move_event(mech: &Mech, mp: u8, from: Hex, path: Vec<PathStep>) -> Event {
    Event::Move {
        unit: mech.id.into(),
        gait: mech.turn.gait,
        mp,
        from,
        cost: path.iter().map(|stride| stride.cost).sum(),
        path,
        to: mech.hex,
        facing: mech.facing,
        hexes: mech.turn.hexes,
    }
}
