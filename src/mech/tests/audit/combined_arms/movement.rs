//! Steps, their MP, and the rolls that they call for.

use super::super::attacks::modifier;
use super::super::{Verdict, ensure};
use super::{Auditor, ground};
use crate::mech::board::{BuildingClass, Facing, Gait, Motive, Place, Step, Tile};
use crate::mech::game::{Check, Event, PathStep};

/// The level, and the sides that are paved, at an elevation.
fn surface(tile: Tile, elevation: u8) -> (i8, u8) {
    let deck = tile
        .structure
        .filter(|it| it.is_bridge() && it.height + tile.depth == elevation);
    let paved = match elevation {
        0 => tile.roads | if tile.paved { 0x3f } else { 0 },
        _ => deck.map_or(0, |it| it.exits),
    };
    (tile.floor() + elevation as i8, paved)
}

impl Auditor<'_> {
    pub(super) fn movement(&mut self, event: &Event, later: &[Event]) -> Verdict {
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
                let it = &mut self.cards[unit];
                ensure!(from == it.place.hex && (path.is_empty() || !it.is_stuck));
                let is_first = it.spent == 0;
                (it.gait, it.spent) = (gait, it.spent + cost);
                if let (Some(last), Gait::Jump) = (path.last(), gait) {
                    ensure!(!it.design.is_vehicle());
                    it.place = Place {
                        hex: last.hex,
                        elevation: last.elevation,
                    };
                } else {
                    // A mech that has stood up sets out with any facing.
                    it.facing = path
                        .first()
                        .filter(|_| !it.design.is_vehicle())
                        .map_or(it.facing, |it| it.facing.turned(-it.step.turn()));
                    for (place, stride) in path.iter().enumerate() {
                        self.stride(
                            unit,
                            stride,
                            later.first().filter(|_| place + 1 == path.len()),
                        )?;
                    }
                }
                let it = &mut self.cards[unit];
                ensure!(to == it.place.hex);
                (it.facing, it.hexes) = (facing, hexes);
                if it.design.is_vehicle() && !path.is_empty() {
                    let whole = match gait {
                        Gait::Walk => it.cruise,
                        _ if it.is_boosted => 2 * it.cruise,
                        _ => it.cruise + it.cruise.div_ceil(2),
                    };
                    ensure!(mp == whole && (gait == Gait::Walk || it.stunned_through < self.turn));
                    let bonus = u8::from(it.design.motive().rolls() && !it.has_left_the_pavement);
                    ensure!(
                        it.spent <= mp + bonus || is_first && path.len() == 1 && gait == Gait::Run
                    );
                }
            }
            Event::Check {
                unit,
                check,
                cause,
                ref roll,
            } => {
                let (tile, it) = (self.tile(unit), &mut self.cards[unit]);
                let motive = it.design.motive();
                if motive.is_vehicle() && matches!(check, Check::Driving | Check::Bog | Check::Wall)
                {
                    let lasting =
                        it.piloting + it.handling + it.motive_modifiers.iter().sum::<i8>();
                    ensure!(modifier(roll, "piloting") + modifier(roll, "equipment") == lasting);
                }
                match (check, cause) {
                    (Check::Piloting, _) => {
                        ensure!(
                            !motive.is_vehicle()
                                && modifier(roll, "terrain")
                                    == ground::piloting_modifier(tile, motive)
                        );
                    }
                    (Check::Bog, "soft ground") => {
                        let is_deep = ground::has(tile, &["swamp", "magma"]);
                        ensure!(
                            modifier(roll, "terrain")
                                == ground::piloting_modifier(tile, motive) - i8::from(!is_deep)
                        );
                        ensure!(
                            roll.success || matches!(later.first(), Some(Event::Status { .. }))
                        );
                    }
                    (Check::Wall, _) => {
                        let building = tile.building().ok_or("there is no wall")?;
                        ensure!(modifier(roll, "building") == [0, 1, 2, 5][building.kind as usize]);
                        ensure!(
                            roll.success != matches!(later.first(), Some(Event::Struck { .. }))
                        );
                    }
                    (Check::Driving, "turning at speed") => {
                        ensure!(motive.slips() && it.gait == Gait::Run && it.hexes > 0);
                    }
                    (Check::Driving, "turning on pavement" | "turning on ice") => {
                        ensure!(
                            motive.rolls()
                                && roll.success
                                    != matches!(later.first(), Some(Event::MotiveDamage { .. }))
                        );
                        it.has_skidded = !roll.success;
                    }
                    (Check::Supercharger, _) => it.is_boosted = roll.success,
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `next` is the event that follows the step, if it is the last of its part of the path.
    fn stride(&mut self, unit: usize, stride: &PathStep, next: Option<&Event>) -> Verdict {
        let it = &mut self.cards[unit];
        let (from, motive) = (it.place, it.design.motive());
        let way: Option<Facing> = stride
            .step
            .heading()
            .map(|heading| it.facing.turned(heading));
        (it.place, it.facing) = (
            Place {
                hex: stride.hex,
                elevation: stride.elevation,
            },
            stride.facing,
        );
        it.is_prone |= stride.step == Step::DropProne;
        let Some(way) = way else {
            ensure!(stride.cost == 1 && from == it.place);
            return Ok(());
        };
        ensure!(self.map.neighbour(from.hex, way) == Some(stride.hex));
        let (here, there) = (self.map.tile(from.hex), self.map.tile(stride.hex));
        let [(start, ways_out), (end, ways_in)] = [
            surface(here, from.elevation),
            surface(there, stride.elevation),
        ];
        let levels = start.abs_diff(end);
        ensure!(!there.impassable);
        if motive == Motive::Vtol {
            // One that a sideslip or a hit has left between its two heights sets out from the nearer.
            ensure!(
                end > there.summit()
                    && (stride.cost == 1 + levels || std::mem::take(&mut it.is_off_its_height))
            );
            return Ok(());
        }
        let is_paved = ways_out >> way as u8 & ways_in >> way.opposite() as u8 & 1 == 1;
        let has_road = |tile: Tile, elevation| elevation > 0 || tile.roads != 0;
        let by_road =
            is_paved && (has_road(here, from.elevation) || has_road(there, stride.elevation));
        it.has_left_the_pavement |= !is_paved;
        let tile = if stride.elevation == 0 {
            there
        } else {
            Tile::default()
        };
        let walls = tile.building().map_or(0, |it| match it.class {
            BuildingClass::Hangar => it.kind as u8,
            BuildingClass::Fortress => it.kind as u8 + 2,
            _ => it.kind as u8 + 1,
        });
        let terrain = 1 + walls + ground::extra_mp(tile, motive) * u8::from(!by_road);
        if motive.is_vehicle() {
            ensure!(levels <= 1 && stride.cost == terrain + 2 * levels && tile.depth == 0);
            let is_rough = tile.rough || tile.rubble || ground::has(tile, &["deep_snow"]);
            ensure!(
                by_road
                    || tile.woods <= u8::from(motive == Motive::Tracked)
                        && !ground::has(tile, &["jungle", "ultra"])
            );
            ensure!(by_road || !is_rough || motive != Motive::Wheeled);
        } else if tile.depth == 0 && !is_paved {
            ensure!(
                levels <= 2
                    && tile.woods < 3
                    && stride.cost == terrain + levels + u8::from(stride.step.is_diagonal())
            );
        }
        let is_next = |wanted| matches!(next, Some(Event::Check { check, .. }) if *check == wanted || *check == Check::Piloting);
        ensure!(tile.building().is_none() || is_next(Check::Wall));
        let bogs = ground::has(tile, &["swamp", "deep_snow", "tundra"])
            || motive.is_vehicle() && ground::has(tile, &["mud"]);
        ensure!(
            !bogs
                || by_road
                || motive == Motive::Hover
                || tile.is_treacherous()
                || tile.structure.is_some()
                || is_next(Check::Bog)
        );
        Ok(())
    }
}
