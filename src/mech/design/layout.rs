//! Lays out the critical slots of a design file, starting from those of its base.

use super::blueprint::{Blueprint, counted};
use super::construction::named;
use super::file::{ArmourType, File, StructureType, at, entries, on};
use super::{Design, construction, weight};
use crate::base::problem::Problem;
use crate::mech::board::running_mp;
use crate::mech::equipment::{Part, Role, spelling};
use crate::mech::rules::{ByLocation, Location, Locations};

/// The gear that each armour fills slots with, and how many on an Inner Sphere and a Clan chassis.
const ARMOUR_BULK: [(ArmourType, &str, [usize; 2]); 11] = [
    (ArmourType::FerroFibrous, "Ferro-Fibrous", [14, 7]),
    (ArmourType::LightFerroFibrous, "Light Ferro-Fibrous", [7; 2]),
    (
        ArmourType::HeavyFerroFibrous,
        "Heavy Ferro-Fibrous",
        [21; 2],
    ),
    (ArmourType::Stealth, "Stealth Armour", [12; 2]),
    (ArmourType::FerroLamellor, "Ferro-Lamellor", [12; 2]),
    (ArmourType::Reflective, "Reflective Armour", [10, 5]),
    (ArmourType::Reactive, "Reactive Armour", [14, 7]),
    (
        ArmourType::BallisticReinforced,
        "Ballistic-Reinforced Armour",
        [10; 2],
    ),
    (
        ArmourType::HeatDissipating,
        "Heat-Dissipating Armour",
        [6; 2],
    ),
    (
        ArmourType::ImpactResistant,
        "Impact-Resistant Armour",
        [10; 2],
    ),
    (
        ArmourType::AntiPenetrative,
        "Anti-Penetrative Armour",
        [6; 2],
    ),
];

/// Fills the slots of `plan`, which has all else that the file says.
pub fn lay_out(
    plan: Blueprint,
    base: Option<Design>,
    file: &File,
    text: &str,
) -> Result<Blueprint, Problem> {
    let mut workshop = Workshop {
        clan: !plan.free_case.is_empty(),
        inherited: base.map(|base| base.blueprint.slots.0).unwrap_or_default(),
        file,
        text,
        plan,
    };
    workshop.fit_frame();
    workshop.fit_equipment()?;
    workshop.fit_jets_and_sinks()?;
    workshop.fit_bulk()?;
    Ok(workshop.plan)
}

struct Workshop<'a> {
    file: &'a File,
    text: &'a str,
    /// The slots of the base design.
    inherited: ByLocation<Vec<Part>>,
    clan: bool,
    plan: Blueprint,
}

impl Workshop<'_> {
    fn inherits(&self, part: Part) -> usize {
        let slots = self.inherited.0.iter().flatten();
        slots.filter(|&&other| other == part).count()
    }

    fn room(&self, location: Location) -> usize {
        let slots = location.slots(self.plan.quad);
        slots.saturating_sub(self.plan.slots.0[location].len())
    }

    fn fill(&mut self, location: Location, part: Part, slots: usize) {
        self.plan.slots.0[location].extend(std::iter::repeat_n(part, slots));
    }

    /// Takes out up to `slots` slots of a part, and says how many there were.
    fn empty(&mut self, location: Location, part: Part, slots: usize) -> usize {
        let mut taken = 0;
        self.plan.slots.0[location].retain(|&other| {
            let goes = other == part && taken < slots;
            taken += usize::from(goes);
            !goes
        });
        taken
    }

    fn fit_frame(&mut self) {
        self.plan.slots.0 = construction::frame(&self.plan);
        for arm in Locations::ARMS
            .iter()
            .filter(|_| !self.plan.quad)
            .collect::<Vec<_>>()
        {
            let joints = [
                ("Lower Arm", &self.file.no_lower_arm),
                ("Hand", &self.file.no_hand),
            ];
            for (name, left_out) in joints {
                let part = named(name, false);
                let as_base = self.file.base.is_none() || self.inherited[arm].contains(&part);
                if !left_out
                    .as_ref()
                    .map_or(as_base, |arms| !arms.contains(&arm))
                {
                    break;
                }
                self.fill(arm, part, 1);
            }
        }
    }

    fn fit_equipment(&mut self) -> Result<(), Problem> {
        let (file, text) = (self.file, self.text);
        for location in Location::ALL {
            if !file.equipment.contains_key(&location) {
                let inherited = self.inherited[location].iter();
                let kept =
                    inherited.filter(|&&part| !construction::is_frame(part) && !is_bulk(part));
                self.plan.slots.0[location].extend(kept);
            }
        }
        for (location, entry) in entries(&file.remove) {
            self.remove(location, entry.get_ref())
                .map_err(at(text, entry))?;
        }
        let mut added = Vec::new();
        for (location, entry) in entries(&file.equipment).chain(entries(&file.add)) {
            let (count, name) = counted(entry.get_ref());
            let part = spelling::find_or_suggest(name, self.clan).map_err(at(text, entry))?;
            added.extend(std::iter::repeat_n((location, part, entry), count));
        }
        // What may spill into another location comes late; a computer's size depends on it all.
        added.sort_by_key(|(_, part, _)| (part.role() == Some(Role::Computer), part.may_split()));
        for (location, part, entry) in added {
            self.add(location, part).map_err(at(text, entry))?;
        }
        self.resize()
    }

    fn remove(&mut self, location: Location, entry: &str) -> Result<(), Problem> {
        let (count, name) = counted(entry);
        let part = spelling::find_or_suggest(name, self.clan)?;
        let size = part.slots().map(usize::from);
        for _ in 0..count {
            let taken = self.empty(location, part, size.unwrap_or(usize::MAX));
            if taken == 0 || construction::is_frame(part) {
                return Err(Problem::new(format!("{location} has no {part} to remove")));
            }
            let mut rest = size.map_or(0, |size| size - taken);
            for other in Location::ALL {
                if other.inward() == Some(location) || location.inward() == Some(other) {
                    rest -= self.empty(other, part, rest);
                }
            }
        }
        Ok(())
    }

    fn size(&self, part: Part) -> usize {
        match part {
            Part::Gear(gear) => weight::bulk(gear, &self.plan).0,
            _ => part.slots().map_or(1, usize::from),
        }
    }

    fn add(&mut self, location: Location, part: Part) -> Result<(), Problem> {
        if construction::is_frame(part) || is_bulk(part) {
            return Err(Problem::new(format!(
                "{part} is not listed as equipment: its slots follow from the design's keys"
            )));
        }
        if matches!(part, Part::Gear(gear) if gear.is_unweighed) {
            return Err(Problem::new(format!(
                "a design file cannot say what {part} weighs: use a .mtf file"
            )));
        }
        let is_jet = matches!(part.role(), Some(Role::JumpJet | Role::ImprovedJumpJet));
        if is_jet && !self.jet_locations().has(location) {
            return Err(Problem::new("jump jets go in the torsos and legs"));
        }
        let (size, room) = (self.size(part), self.room(location));
        let spill = size.saturating_sub(room);
        let may_spill =
            |&inward: &Location| part.may_split() && room > 0 && self.room(inward) >= spill;
        match location.inward().filter(may_spill) {
            _ if spill == 0 => {}
            Some(inward) => self.fill(inward, part, spill),
            None => {
                return Err(Problem::new(format!(
                    "no room in {} for {part}: it fills {size} slots, and {room} are free",
                    location.label(self.plan.quad)
                )));
            }
        }
        self.fill(location, part, size - spill);
        Ok(())
    }

    /// Fits again the inherited gear whose size depends on what may have changed.
    fn resize(&mut self) -> Result<(), Problem> {
        for location in Location::ALL {
            let mut scaled = self.plan.slots.0[location].clone();
            scaled.retain(
                |part| matches!(part, Part::Gear(gear) if gear.slots == 0 && !gear.is_unweighed),
            );
            scaled.dedup();
            for part in scaled {
                self.empty(location, part, usize::MAX);
                self.add(location, part)?;
            }
        }
        Ok(())
    }

    fn jet_locations(&self) -> Locations {
        Locations::legs(self.plan.quad) | Locations::SIDE_TORSOS | Location::CentreTorso
    }

    fn fit_jets_and_sinks(&mut self) -> Result<(), Problem> {
        let (file, text) = (self.file, self.text);
        let listed = |jet| construction::count(&self.plan, |role| role == jet);
        let (standard, improved) = (listed(Role::JumpJet), listed(Role::ImprovedJumpJet));
        let is_improved = file.improved_jump_jets.unwrap_or(improved > 0);
        let jump = file
            .jump
            .as_ref()
            .map_or(standard + improved, |jump| usize::from(*jump.get_ref()));
        let (jet, most) = match is_improved {
            true => (
                named("Improved Jump Jet", false),
                running_mp(self.plan.walk),
            ),
            false => (named("Jump Jet", false), self.plan.walk),
        };
        if jump > most.into() {
            let problem = Problem::new(format!("it can jump {most} hexes at most, not {jump}"));
            return Err(on(text, &file.jump, problem));
        }
        let is_jet = |role| matches!(role, Role::JumpJet | Role::ImprovedJumpJet);
        let jets = self.stock(jet, is_jet, jump, self.jet_locations());
        jets.map_err(|problem| on(text, &file.jump, problem))?;

        let free = self.plan.engine.free_heat_sinks();
        if self.plan.heat_sinks < free {
            let problem = Problem::new(format!("a mech has at least {free} heat sinks"));
            return Err(on(text, &file.heat_sinks, problem));
        }
        let name = if self.plan.laser_heat_sinks {
            "Laser Heat Sink"
        } else if self.plan.double_heat_sinks {
            "Double Heat Sink"
        } else {
            "Heat Sink"
        };
        let in_engine = construction::sinks_in_engine(&self.plan)
            + construction::count(&self.plan, |role| role == Role::PrototypeHeatSink);
        let outside = usize::from(self.plan.heat_sinks).saturating_sub(in_engine);
        let is_sink = |role| matches!(role, Role::HeatSink(_));
        let sinks = self.stock(named(name, self.clan), is_sink, outside, Locations::ALL);
        sinks.map_err(|problem| on(text, &file.heat_sinks, problem))
    }

    /// Makes `wanted` items of `part` the only ones of their kind, keeping those in place.
    fn stock(
        &mut self,
        part: Part,
        is_kind: impl Fn(Role) -> bool,
        wanted: usize,
        places: Locations,
    ) -> Result<(), Problem> {
        for slots in &mut self.plan.slots.0.0 {
            slots.retain(|&other| other == part || !other.role().is_some_and(&is_kind));
        }
        let (size, present) = (self.size(part), construction::count(&self.plan, &is_kind));
        let mut spare = size * present.saturating_sub(wanted);
        for location in Location::ALL {
            spare -= self.empty(location, part, spare);
        }
        self.spread(part, wanted.saturating_sub(present), places)
    }

    /// Puts each of `count` items where there is most room.
    fn spread(&mut self, part: Part, count: usize, places: Locations) -> Result<(), Problem> {
        let size = self.size(part);
        for placed in 0..count {
            let roomiest = places.iter().max_by_key(|&location| self.room(location));
            match roomiest.filter(|&location| self.room(location) >= size) {
                Some(location) => self.fill(location, part, size),
                None => {
                    let left = count - placed;
                    return Err(Problem::new(format!("no room for {left} more of {part}")));
                }
            }
        }
        Ok(())
    }

    fn fit_bulk(&mut self) -> Result<(), Problem> {
        let file = self.file;
        let structure = |kind| file.structure.map(|chosen| chosen == kind);
        let armours = ARMOUR_BULK.map(|(kind, name, slots)| {
            (name, slots, file.armour_type.map(|chosen| chosen == kind))
        });
        let others = [
            (
                "Endo Steel",
                [14, 7],
                file.endo_steel.or(structure(StructureType::EndoSteel)),
            ),
            (
                "Endo-Composite",
                [7, 4],
                structure(StructureType::EndoComposite)
                    .or(file.endo_steel.filter(|&it| it).map(|_| false)),
            ),
            ("TSM", [6; 2], file.triple_strength),
        ];
        let bulk = armours
            .into_iter()
            .chain(others)
            .map(|(name, slots, chosen)| {
                let part = named(name, false);
                let slots =
                    chosen.map(|chosen| slots[usize::from(self.clan)] * usize::from(chosen));
                (part, slots.unwrap_or_else(|| self.inherits(part)))
            });
        for (part, slots) in bulk.collect::<Vec<_>>() {
            if part.role() == Some(Role::Stealth) && slots > 0 {
                for location in (Locations::legs(true) | Locations::SIDE_TORSOS).iter() {
                    self.spread(part, 2, location.into())?;
                }
            } else {
                self.spread(part, slots, Locations::ALL)?;
            }
        }
        Ok(())
    }
}

fn is_bulk(part: Part) -> bool {
    matches!(
        part.role(),
        Some(Role::Filler | Role::Reactive | Role::Stealth | Role::TripleStrength)
    )
}
