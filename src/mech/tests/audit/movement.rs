//! MP, paths and where mechs end up.

use super::{Auditor, Verdict, ensure};
use crate::mech::board::{Facing, Gait, Hex, Step, Tile};
use crate::mech::combat::Blow;
use crate::mech::equipment::Role;
use crate::mech::game::{Event, PathStep, Phase};
use crate::mech::rules::Locations;

fn entry_cost(from: Tile, to: Tile, way: Facing, is_core: bool) -> u8 {
    let joins = |tile: Tile, way: Facing| tile.paved || tile.roads >> way as u8 & 1 == 1;
    let is_paved = joins(from, way) && joins(to, way.opposite());
    let by_road = is_paved && from.roads | to.roads != 0;
    let water = match to.depth {
        0 => 0,
        1 => 1,
        _ if is_core => 2,
        _ => 3,
    };
    let terrain = to.woods + u8::from(to.rough) + u8::from(to.rubble) + water;
    let levels = from.floor().abs_diff(to.floor());
    1 + terrain * u8::from(!by_road) + levels.saturating_sub((is_core && is_paved).into())
}

impl Auditor<'_> {
    pub(super) fn movement(&mut self, event: &Event) -> Verdict {
        match *event {
            Event::Move {
                unit,
                gait,
                mp,
                from,
                ref path,
                cost,
                to,
                facing,
                hexes,
            } => {
                let it = &self.sheets[unit];
                ensure!(from == it.hex && cost == path.iter().map(|it| it.cost).sum::<u8>());
                let is_minimum = gait == Gait::Run
                    && (it.turn.mp_spent, hexes, path.len()) == (0, 1, 1)
                    && it.walk_mp() > 0;
                ensure!(
                    gait == Gait::Still || is_minimum || cost == 0 || it.turn.mp_spent + cost <= mp
                );
                match gait {
                    Gait::Still => {
                        ensure!(path.is_empty());
                    }
                    Gait::Jump => self.jump(unit, mp, path, facing, hexes)?,
                    _ => {
                        self.take_gait(unit, gait, mp)?;
                        if std::mem::take(&mut self.sheets[unit].turn.has_risen) {
                            let first = path.first().map(|it| it.facing.turned(-it.step.turn()));
                            self.sheets[unit].facing = first.unwrap_or(facing);
                        }
                        path.iter()
                            .try_for_each(|stride| self.stride(unit, stride, is_minimum))?;
                    }
                }
                let it = &mut self.sheets[unit];
                ensure!((to, facing, hexes) == (it.hex, it.facing, it.turn.hexes));
                it.turn.mp_spent += cost;
            }
            Event::Rise {
                unit,
                gait,
                mp,
                cost,
            } => {
                self.take_gait(unit, gait, mp)?;
                let it = &mut self.sheets[unit];
                let is_only_try = gait == Gait::Run && it.turn.mp_spent == 0 && it.walk_mp() > 0;
                ensure!(it.prone && cost == 2 && it.gyro_damage() < 2);
                ensure!(it.turn.mp_spent + cost <= mp || is_only_try);
                (it.prone, it.turn.has_risen) = (false, true);
                it.turn.mp_spent += cost;
                it.turn.tries_to_stand += 1;
            }
            Event::Ram { unit, target, blow } => {
                let (it, other) = (&self.sheets[unit], &self.sheets[target]);
                ensure!(!self.is_primer && it.side != other.side);
                ensure!(it.hex.distance(other.hex) == 1 && !other.turn.rams && !it.turn.backward);
                ensure!((blow == Blow::DeathFromAbove) == (it.turn.gait == Gait::Jump));
                self.sheets[unit].turn.rams = true;
            }
            Event::Displaced { unit, from, to } => {
                let it = &mut self.sheets[unit];
                ensure!(from == it.hex);
                // A mech that falls in a friend's hex goes back to the last free one.
                ensure!(
                    self.phase == Phase::Movement || to.is_none_or(|to| from.distance(to) == 1)
                );
                ensure!(to.is_some() || self.map.is_on_edge(from));
                it.hex = to.unwrap_or(from);
            }
            _ => {}
        }
        Ok(())
    }

    fn take_gait(&mut self, unit: usize, gait: Gait, mp: u8) -> Verdict {
        let it = &mut self.sheets[unit];
        let walk = it.walk_mp();
        ensure!(!it.is_immobile() && self.phase == Phase::Movement);
        ensure!([Gait::Still, gait].contains(&it.turn.gait));
        ensure!(
            mp == match gait {
                Gait::Walk => walk,
                _ if !self.is_core && it.legs()[0] > it.design.is_quad().into() => 0,
                _ => ((3 + it.turn.boosters) * walk)
                    .div_ceil(2)
                    .saturating_sub(it.is_hardened().into()),
            }
        );
        it.turn.gait = gait;
        Ok(())
    }

    fn stride(&mut self, unit: usize, stride: &PathStep, is_minimum: bool) -> Verdict {
        let side = self.sheets[unit].side;
        let mut enemies = self
            .sheets
            .iter()
            .filter(|it| it.side != side && it.is_alive());
        ensure!(
            enemies.all(|enemy| enemy.hex != stride.hex || self.is_core && enemy.is_immobile())
        );
        let (it, step) = (&mut self.sheets[unit], stride.step);
        ensure!(stride.facing == it.facing.turned(step.turn()));
        if let Some(heading) = step.heading() {
            let way = it.facing.turned(heading);
            ensure!(!it.prone && self.map.neighbour(it.hex, way) == Some(stride.hex));
            let (from, to) = (self.map.tile(it.hex), self.map.tile(stride.hex));
            let (levels, is_running) =
                (from.floor().abs_diff(to.floor()), it.turn.gait == Gait::Run);
            ensure!(
                stride.cost
                    == entry_cost(from, to, way, self.is_core) + u8::from(step.is_diagonal())
            );
            ensure!(levels <= 2 && !to.impassable && (it.design.is_quad() || !step.is_diagonal()));
            let is_lame = self.is_core
                && (it.legs()[0] > it.design.is_quad().into() || it.core_leg_hits(&["Hip"]) > 0);
            ensure!(levels <= 1 || !is_lame);
            ensure!(
                !step.is_backward() || !is_running && levels <= u8::from(self.is_core && !is_lame)
            );
            ensure!(to.depth == 0 || !is_running || is_minimum || self.is_core);
            ensure!(!it.phase.owes_piloting_roll);
            it.phase.owes_piloting_roll =
                step.is_backward() && levels > 0 || is_running && to.depth > 0;
            if std::mem::replace(&mut it.turn.backward, step.is_backward()) != step.is_backward() {
                it.turn.hexes = 0;
            }
            it.turn.hexes += 1;
        } else {
            ensure!(stride.cost == 1 && stride.hex == it.hex);
        }
        (it.hex, it.facing) = (stride.hex, stride.facing);
        it.prone |= step == Step::DropProne;
        Ok(())
    }

    fn jump(
        &mut self,
        unit: usize,
        mp: u8,
        path: &[PathStep],
        facing: Facing,
        hexes: u8,
    ) -> Verdict {
        let it = &mut self.sheets[unit];
        let (from, start): (Hex, _) = (it.hex, self.map.tile(it.hex));
        let dry = Locations::ALL.without(it.submerged(self.map));
        let jets = it.working(dry, |role| {
            matches!(role, Role::JumpJet | Role::ImprovedJumpJet)
        });
        ensure!(it.is_active() && !it.prone && it.turn.gait == Gait::Still);
        let (gain, drag) = (it.glide(), u8::from(it.is_left("Medium Shield")));
        ensure!(
            jets.contains(&(mp + drag).saturating_sub(gain).into()) && (1..=mp).contains(&hexes)
        );
        for (flown, stride) in (1..).zip(path) {
            ensure!(it.hex.distance(stride.hex) == 1 && from.distance(stride.hex) == flown);
            ensure!(self.map.tile(stride.hex).level <= start.floor() + mp as i8);
            it.hex = stride.hex;
        }
        // A death from above waits one hex short.
        ensure!(
            usize::from(hexes)
                .checked_sub(path.len())
                .is_some_and(|short| short <= 1)
        );
        (it.facing, it.turn.gait, it.turn.hexes) = (facing, Gait::Jump, hexes);
        Ok(())
    }
}
