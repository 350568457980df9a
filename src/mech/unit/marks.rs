//! What a force file or a scenario marks on a unit's record sheet, checked against its design.

use std::sync::Arc;

use super::mech::Mech;
use super::setup::{Unit, Wear};
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::mech::design::{Bin, Design, SlotSet};
use crate::mech::equipment::{Ammunition, Family, Part};
use crate::mech::rules::{Location, RuleSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Heat(u8),
    Wounds(u8),
    Prone,
    RandomDamage(u16),
    /// The points that are left.
    Armour {
        at: Location,
        rear: bool,
        points: u8,
    },
    Structure {
        at: Location,
        points: u8,
    },
    Flooded(Location),
    Hit(Location, Slot),
    Load(Location, Load),
    /// The rounds of one kind in all its bins together.
    Supply(Ammunition, u16),
}

/// A critical slot by MegaMek's number, by what it holds, or both. Numbers go stale as unit files are
/// corrected, so one that disagrees with the part is not used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub number: Option<usize>,
    pub part: Option<Part>,
}

/// What one bin holds. With no `slot`, it is the next bin that suits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub slot: Option<usize>,
    pub kind: Option<Ammunition>,
    pub rounds: Option<u16>,
}

/// One of the design's bins, as the marks so far leave it.
#[derive(Clone, Copy)]
struct MarkedBin {
    at: Location,
    built: Ammunition,
    kind: Ammunition,
    rounds: Option<u8>,
    is_loaded: bool,
    is_hit: bool,
}

struct RecordSheet<'a> {
    design: &'a Design,
    wear: Wear,
    bins: Vec<MarkedBin>,
    /// The other slots that are hit, in the design as it was built.
    struck: SlotSet,
}

impl Unit {
    /// Gives each fault with the place of its mark; one of the whole unit has none.
    pub fn mark(&mut self, marks: &[Mark]) -> Vec<(Option<usize>, Problem)> {
        if marks.is_empty() {
            return Vec::new();
        }
        let design = Arc::clone(&self.design);
        let bin = |bin: &Bin| MarkedBin {
            at: bin.location,
            built: bin.ammunition,
            kind: bin.ammunition,
            rounds: None,
            is_loaded: false,
            is_hit: false,
        };
        let mut sheet = RecordSheet {
            design: &design,
            wear: Wear::default(),
            bins: design.bins.iter().map(bin).collect(),
            struck: 0,
        };
        // A load that changes nothing claims its bin first, and hits come once the bins are known.
        let mut marks: Vec<(usize, &Mark)> = marks.iter().enumerate().collect();
        marks.sort_by_key(|(_, mark)| match **mark {
            Mark::Load(at, load) => u8::from(load.kind.is_some_and(|kind| {
                !design.blueprint.slots.0[at].contains(&Part::Ammunition(kind))
            })),
            _ => 2,
        });
        let faults = marks
            .into_iter()
            .filter_map(|(place, mark)| Some((Some(place), sheet.add(*mark).err()?)));
        let mut faults: Vec<_> = faults.collect();
        match sheet.finish() {
            Ok((loaded, wear)) => {
                (self.design, self.wear) =
                    (loaded.map_or_else(|| Arc::clone(&design), Arc::new), wear)
            }
            Err(problem) => faults.push((None, problem)),
        }
        faults
    }
}

impl RecordSheet<'_> {
    fn fault(&self, at: Location, what: String) -> Problem {
        Problem::new(format!(
            "{} has {what} in its {}",
            self.design.name(),
            at.label(self.design.is_quad())
        ))
    }

    fn add(&mut self, mark: Mark) -> Result<(), Problem> {
        let design = self.design;
        match mark {
            Mark::Heat(1..) | Mark::Wounds(1..) | Mark::Prone | Mark::Flooded(_)
                if design.is_vehicle() =>
            {
                let message = "is a vehicle, and cannot start hot, wounded, prone or flooded";
                return Err(Problem::new(format!("{} {message}", design.name())));
            }
            Mark::Armour { at, .. }
            | Mark::Structure { at, .. }
            | Mark::Flooded(at)
            | Mark::Hit(at, _)
            | Mark::Load(at, _)
                if !design.blueprint.has_location(at) =>
            {
                let own = design
                    .blueprint
                    .locations()
                    .iter()
                    .map(|it| it.label(design.is_quad()));
                return Err(Problem::new(format!(
                    "{} has no location {at}, only {}",
                    design.name(),
                    Vec::from_iter(own).join(", ")
                )));
            }
            Mark::Heat(heat) => self.wear.heat = heat,
            Mark::Wounds(wounds) => self.wear.wounds = wounds,
            Mark::Prone => self.wear.prone = true,
            Mark::RandomDamage(points) => self.wear.random_damage = points,
            Mark::Flooded(at) => self.wear.flooded.push(at),
            Mark::Armour { at, rear: true, .. } if !at.is_torso() => {
                return Err(self.fault(at, "no rear armour".to_owned()));
            }
            Mark::Armour { at, rear, points } => {
                let (whole, side) = (
                    design.blueprint.armour.at(at, rear),
                    if rear { "rear " } else { "" },
                );
                if points > whole {
                    return Err(
                        self.fault(at, format!("at most {whole} {side}armour, not {points},"))
                    );
                }
                *self
                    .wear
                    .armour
                    .get_or_insert(design.blueprint.armour)
                    .at_mut(at, rear) = points;
            }
            Mark::Structure { at, points } if points > design.structure[at] => {
                return Err(self.fault(
                    at,
                    format!("at most {} structure, not {points},", design.structure[at]),
                ));
            }
            Mark::Structure { at, points } => {
                self.wear.structure.get_or_insert(design.structure.0)[at.slot()] = points
            }
            Mark::Hit(at, slot) => self.strike(at, slot)?,
            Mark::Load(at, load) => self.load(at, load)?,
            Mark::Supply(kind, rounds) => self.supply(kind, rounds)?,
        }
        Ok(())
    }

    /// The place among the bins of the one in a numbered slot.
    fn numbered_bin(&self, at: Location, number: usize) -> Result<usize, Problem> {
        let (part, earlier) = self.design.numbered_slot(at, number)?;
        let mut alike = (0..self.bins.len())
            .filter(|&it| (self.bins[it].at, Part::Ammunition(self.bins[it].built)) == (at, part));
        alike.nth(earlier).ok_or_else(|| {
            self.fault(
                at,
                format!("{part}, which is no ammunition, as slot {number}"),
            )
        })
    }

    fn load(&mut self, at: Location, Load { slot, kind, rounds }: Load) -> Result<(), Problem> {
        let suits = |bin: &MarkedBin| {
            bin.at == at
                && kind
                    .is_none_or(|kind| bin.built.feeds(kind.weapon) && bin.built.half == kind.half)
        };
        let free = |is_it: &dyn Fn(&MarkedBin) -> bool| {
            self.bins
                .iter()
                .position(|bin| !bin.is_loaded && suits(bin) && is_it(bin))
        };
        let numbered = match (slot.map(|number| self.numbered_bin(at, number)), kind) {
            (Some(found), None) => Some(found?),
            (found, _) => found.and_then(Result::ok).filter(|&it| {
                suits(&self.bins[it]) && (!self.bins[it].is_loaded || rounds.is_none())
            }),
        };
        let place = numbered
            .or_else(|| free(&|bin| Some(bin.built) == kind))
            .or_else(|| free(&|_| true));
        let Some(place) = place else {
            let what = kind.map_or("so many loads".to_owned(), |kind| {
                Part::Ammunition(kind).to_string()
            });
            return Err(self.fault(at, format!("no bin for {what}")));
        };
        let kind = kind.unwrap_or(self.bins[place].kind);
        let full = u16::from(kind.shots(RuleSet::CORE));
        if let Some(rounds) = rounds.filter(|&it| it > full && kind.weapon.family != Family::Idle) {
            return Err(self.fault(
                at,
                format!(
                    "room for {full} rounds of {}, not {rounds},",
                    Part::Ammunition(kind)
                ),
            ));
        }
        let bin = &mut self.bins[place];
        (bin.kind, bin.is_loaded) = (kind, true);
        bin.rounds = rounds.map(|rounds| rounds.min(full) as u8).or(bin.rounds);
        Ok(())
    }

    /// Fills the bins of that kind in turn. If there is none, all the weapon's bins take it.
    fn supply(&mut self, kind: Ammunition, rounds: u16) -> Result<(), Problem> {
        let is_alike =
            |bin: &MarkedBin| (bin.kind.round, bin.kind.guidance) == (kind.round, kind.guidance);
        let is_free = |bin: &MarkedBin| !bin.is_loaded && bin.built.feeds(kind.weapon);
        let has_own = self.bins.iter().any(|bin| is_free(bin) && is_alike(bin));
        let mut left = rounds;
        for bin in self
            .bins
            .iter_mut()
            .filter(|bin| is_free(bin) && (is_alike(bin) || !has_own))
        {
            bin.kind = Ammunition {
                round: kind.round,
                guidance: kind.guidance,
                ..bin.built
            };
            let taken = left.min(bin.kind.shots(RuleSet::STANDARD).into());
            (bin.rounds, bin.is_loaded, left) = (Some(taken as u8), true, left - taken);
        }
        match left {
            0 => Ok(()),
            _ => Err(Problem::new(format!(
                "{} has room for {} rounds of {}, not {rounds}",
                self.design.name(),
                rounds - left,
                Part::Ammunition(kind)
            ))),
        }
    }

    fn strike(
        &mut self,
        at: Location,
        Slot {
            number,
            part: named,
        }: Slot,
    ) -> Result<(), Problem> {
        // A file may leave out that a weapon faces the rear.
        let is_named = |part: Part| match (part, named) {
            (
                Part::Weapon { weapon, rear, .. },
                Some(Part::Weapon {
                    weapon: wanted,
                    rear: only_rear,
                    ..
                }),
            ) => weapon.name == wanted.name && (rear || !only_rear),
            (Part::Ammunition(bin), Some(Part::Ammunition(wanted))) => bin.feeds(wanted.weapon),
            (Part::Gear(gear), Some(Part::Gear(wanted))) => gear.name == wanted.name,
            _ => named.is_none(),
        };
        let numbered = match number.map(|number| self.design.numbered_slot(at, number)) {
            Some(found) if named.is_none() => Some(found?),
            found => found
                .and_then(Result::ok)
                .filter(|&(part, _)| is_named(part)),
        };
        let taken = self
            .bins
            .iter()
            .zip(0..)
            .filter(|it| it.0.is_hit)
            .fold(self.struck, |slots, (_, bin)| {
                slots | self.design.bin_slot(bin)
            });
        let items =
            self.design.items.iter().filter(|it| {
                is_named(it.part) && it.slots & self.design.slots_in(at) & !taken != 0
            });
        let slot = match numbered {
            Some((part, earlier)) => self.design.slots_holding(at, part).nth(earlier),
            // Hits go to different items while there are any.
            None => items
                .min_by_key(|it| (it.slots & taken != 0, Some(it.part) != named))
                .map(|it| 1 << (it.slots & self.design.slots_in(at) & !taken).trailing_zeros()),
        };
        let item = slot.and_then(|slot| self.design.items.iter().find(|it| it.slots & slot != 0));
        match (item, slot) {
            (Some(item), _) if !item.part.is_hittable() => {
                return Err(self.fault(at, format!("{}, which cannot be hit,", item.part)));
            }
            (Some(item), _) if matches!(item.part, Part::Ammunition(_)) => {
                self.bins[item.index].is_hit = true
            }
            (Some(_), Some(slot)) => self.struck |= slot,
            _ => {
                return Err(self.fault(
                    at,
                    format!(
                        "no {} left to hit",
                        named.map_or("slot".to_owned(), |it| it.to_string())
                    ),
                ));
            }
        }
        Ok(())
    }

    /// The design with its new rounds, if they change it, and the wear in terms of that design.
    fn finish(self) -> Result<(Option<Design>, Wear), Problem> {
        let RecordSheet {
            design: built,
            mut wear,
            bins,
            struck,
        } = self;
        let mut plan = built.blueprint.clone();
        for bin in bins.iter().filter(|bin| bin.kind != bin.built) {
            let slots = &mut plan.slots.0[bin.at];
            let place = slots
                .iter()
                .position(|&it| it == Part::Ammunition(bin.built))
                .expect("each bin has its slot");
            slots[place] = Part::Ammunition(bin.kind);
        }
        let loaded = Some(Design::try_from(plan)?).filter(|it| it != built);
        let design = loaded.as_ref().unwrap_or(built);
        let mut slots = Vec::new();
        for item in built.items.iter().filter(|item| item.slots & struck != 0) {
            for at in Location::ALL {
                let moved = built
                    .slots_holding(at, item.part)
                    .zip(design.slots_holding(at, item.part));
                slots.extend(
                    moved
                        .filter(|(old, _)| old & struck & item.slots != 0)
                        .map(|(_, new)| new),
                );
            }
        }
        let mut unmatched: Vec<usize> = (0..design.bins.len()).collect();
        for bin in &bins {
            let is_it = |&place: &usize| {
                (design.bins[place].location, design.bins[place].ammunition) == (bin.at, bin.kind)
            };
            let place = unmatched.remove(
                unmatched
                    .iter()
                    .position(is_it)
                    .expect("the bins are the same"),
            );
            slots.extend(bin.is_hit.then(|| design.bin_slot(place)));
            // What fills a bin under the standard rules is a full bin under any.
            let rounds = bin.rounds.filter(|&it| {
                it != bin.kind.shots(RuleSet::STANDARD) && it != bin.kind.shots(RuleSet::CORE)
            });
            wear.rounds
                .extend(rounds.map(|rounds| (place as u8, rounds)));
        }
        wear.struck = slots
            .iter()
            .map(|slot| slot.trailing_zeros() as u8)
            .collect();
        wear.armour = wear.armour.filter(|&it| it != design.blueprint.armour);
        wear.structure = wear.structure.filter(|&it| it != design.structure.0);
        Mech::new(design, Default::default(), Side::A, 0, 0).wear_out(&wear)?;
        Ok((loaded, wear))
    }
}
