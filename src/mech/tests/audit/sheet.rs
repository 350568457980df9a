//! The auditor's record sheet of one mech. It counts named slots, where the engine keeps masks.

use std::ops::RangeInclusive;

use crate::base::game::Side;
use crate::mech::board::{Edge, Facing, Gait, Hex, Map};
use crate::mech::design::{Armour, Cockpit, Design, Engine, Gyro};
use crate::mech::equipment::{Harm, Part, Plating, Role};
use crate::mech::game::{Entrant, Fitting, UnitRecord, WeaponRecord};
use crate::mech::rules::{ByLocation, Location, Locations, RuleSet, Skill};
use crate::mech::unit::Stance;

#[derive(Clone)]
pub struct Sheet<'a> {
    pub design: &'a Design,
    pub side: Side,
    pub skill: Skill,
    /// Whether it plays `primer@1` or `standard@1`, or else `core`.
    pub is_uncorrected: bool,
    pub is_core: bool,
    pub hex: Hex,
    pub facing: Facing,
    pub prone: bool,
    pub armour: Armour,
    pub structure: ByLocation<u8>,
    pub destroyed: Locations,
    pub flooded: Locations,
    pub criticals: Vec<(Location, Part)>,
    pub shots: Vec<u8>,
    pub heat: u16,
    pub wounds: u8,
    pub is_awake: bool,
    pub is_running: bool,
    pub stealth_on: bool,
    pub arrives: u16,
    pub home: Option<Edge>,
    pub network: Option<u8>,
    pub is_withdrawing: bool,
    /// The heat phases in which it will not try to restart.
    pub held_off: u8,
    pub engine_has_burst: bool,
    pub turn: Turn,
    pub phase: Phase,
    pub tally: UnitRecord,
}

#[derive(Clone, Default)]
pub struct Turn {
    pub gait: Gait,
    pub mp_spent: u8,
    pub hexes: u8,
    pub backward: bool,
    pub tries_to_stand: u8,
    pub has_risen: bool,
    pub boosters: u8,
    pub booster_failed: bool,
    pub flushes: u16,
    pub is_tagged: bool,
    pub has_cooked_off: bool,
    pub skidded: bool,
    pub rams: bool,
    pub stance: Stance,
    pub fired: u32,
    pub shots_fired: u16,
    pub shots_spent: u16,
    pub lost_a_bin: bool,
    pub weapon_heat: u16,
    pub outside_heat: u16,
    pub has_cooled: bool,
    /// Its pilot keeps the controls to the end of the heat phase.
    pub shuts_down: bool,
}

#[derive(Clone, Default)]
pub struct Phase {
    pub damage: u16,
    pub has_rolled: bool,
    pub lost_a_leg: bool,
    pub owes_consciousness_roll: bool,
    /// For a step backward over a level, or a run into water.
    pub owes_piloting_roll: bool,
    /// What an attack or a fall has yet to place.
    pub owed: u16,
    /// The hit that is being marked off, and any explosions within it.
    pub blasts: Vec<Blast>,
    /// The losses to come that no hit deals: a lance's point, or reactive armour.
    pub direct_losses: u8,
}

#[derive(Clone, Copy)]
pub struct Blast {
    pub location: Location,
    pub left: u16,
    /// `None` for an explosion.
    pub from_rear: Option<bool>,
    /// Whether it began as an explosion of more than 20.
    pub is_heavy: bool,
    pub harm: Harm,
}

impl<'a> Sheet<'a> {
    pub fn new(design: &'a Design, entrant: &Entrant, set: RuleSet) -> Sheet<'a> {
        let mut armour = Armour::default();
        for at in Location::ALL {
            *armour.at_mut(at, true) = entrant.rear_armour[at];
            *armour.at_mut(at, false) = entrant.armour[at];
        }
        let named = |hit: &Fitting| {
            let mut parts = design.blueprint.slots.0[hit.location].iter();
            (
                hit.location,
                *parts.find(|it| it.to_string() == hit.name).unwrap(),
            )
        };
        Sheet {
            design,
            side: entrant.side,
            skill: entrant.skill,
            is_uncorrected: set.revision == 1 && set.name != "core",
            is_core: set.name == "core",
            hex: entrant.hex,
            facing: entrant.facing,
            prone: entrant.prone,
            armour,
            arrives: entrant.arrives,
            home: entrant.withdraws,
            network: entrant.network,
            is_withdrawing: false,
            held_off: 0,
            engine_has_burst: false,
            structure: entrant.structure.points,
            destroyed: Location::ALL
                .into_iter()
                .filter(|&at| entrant.structure[at] == 0)
                .collect(),
            flooded: Locations::NONE,
            criticals: entrant.hits.iter().map(named).collect(),
            shots: entrant.bins.iter().filter_map(|bin| bin.shots).collect(),
            heat: entrant.heat,
            wounds: entrant.wounds,
            is_awake: true,
            is_running: true,
            stealth_on: false,
            turn: Turn::default(),
            phase: Phase::default(),
            tally: UnitRecord {
                weapons: vec![WeaponRecord::default(); entrant.weapons.len()],
                ..UnitRecord::default()
            },
        }
    }

    pub fn is_alive(&self) -> bool {
        self.tally.loss.is_none() && self.arrives == 0
    }

    pub fn is_active(&self) -> bool {
        self.is_alive() && self.is_awake && self.is_running
    }

    pub fn gone(&self) -> Locations {
        self.destroyed | self.flooded
    }

    /// A mech with no legs left can still fire.
    pub fn is_immobile(&self) -> bool {
        !self.is_active() || self.is_core && self.legs()[0] == self.design.legs.count()
    }

    /// Some rule sets count a flooded leg as destroyed.
    pub fn lost(&self) -> Locations {
        if self.is_uncorrected || self.is_core {
            self.gone()
        } else {
            self.destroyed
        }
    }

    pub fn fitted(&self, at: Location, is_it: impl Fn(Part) -> bool) -> u8 {
        let slots = self.design.blueprint.slots.0[at].iter();
        slots.filter(|&&part| is_it(part)).count() as u8
    }

    /// The slots of a part that are out of action in a location.
    pub fn broken(&self, at: Location, is_it: impl Fn(Part) -> bool) -> u8 {
        let struck = self
            .criticals
            .iter()
            .filter(|hit| hit.0 == at && is_it(hit.1));
        match self.gone().has(at) {
            true => self.fitted(at, &is_it),
            false => struck.count() as u8,
        }
    }

    pub fn out_in(&self, at: Location, name: &str) -> u8 {
        self.broken(
            at,
            |part| matches!(part, Part::Gear(gear) if gear.name == name),
        )
    }

    pub fn out(&self, name: &str) -> u8 {
        Location::ALL.iter().map(|&at| self.out_in(at, name)).sum()
    }

    /// Whether a location holds this gear, with no slot of it hit.
    pub fn has_whole(&self, at: Location, name: &str) -> bool {
        self.fitted(
            at,
            |part| matches!(part, Part::Gear(gear) if gear.name == name),
        ) > 0
            && self.out_in(at, name) == 0
    }

    /// The slots of some gear, and how many of them are hit.
    pub fn slots_of(&self, name: &str) -> [u8; 2] {
        let fitted = Location::ALL.map(|at| {
            self.fitted(
                at,
                |part| matches!(part, Part::Gear(gear) if gear.name == name),
            )
        });
        [fitted.iter().sum(), self.out(name)]
    }

    pub fn is_left(&self, name: &str) -> bool {
        let [fitted, out] = self.slots_of(name);
        out < fitted
    }

    pub fn is_hardened(&self) -> bool {
        self.design.blueprint.plating[0] == Plating::Hardened
    }

    /// The hexes that a partial wing adds to a jump.
    pub fn glide(&self) -> u8 {
        let whole = if self.design.tons() > 55 { 1 } else { 2_u8 };
        whole.saturating_sub(self.out("Partial Wing")) * u8::from(self.is_left("Partial Wing"))
    }

    pub fn movement_heat(&self, is_primer: bool) -> u8 {
        let is_xxl = matches!(self.design.blueprint.engine, Engine::Xxl | Engine::ClanXxl);
        let hexes = self.turn.hexes.saturating_sub(self.glide());
        let jets = if self.design.improved_jets {
            hexes.div_ceil(2)
        } else {
            hexes
        };
        match self.turn.gait {
            Gait::Jump if is_xxl => (2 * jets).max(6),
            Gait::Jump if is_primer => jets,
            Gait::Jump => jets.max(3),
            Gait::Still if !self.is_running => 0,
            gait if is_xxl => 2 + 2 * gait as u8,
            _ if matches!(self.design.blueprint.engine, Engine::Ice | Engine::FuelCell) => 0,
            gait => gait as u8,
        }
    }

    /// What its gear adds to its piloting rolls.
    fn handling(&self) -> i8 {
        let in_torso = self.design.blueprint.cockpit == Cockpit::TorsoMounted;
        let is_enhanced = self
            .design
            .legs
            .iter()
            .all(|leg| self.has_whole(leg, "AES"));
        i8::from(self.is_hardened())
            + i8::from(self.slots_of("Industrial TSM")[0] > 0)
            + i8::from(in_torso)
            + 4 * i8::from(in_torso && self.out_in(Location::Head, "Sensors") == 2)
            - 2 * i8::from(is_enhanced)
    }

    pub fn is_wrecked(&self) -> bool {
        let seats = 1 + u8::from(self.design.blueprint.cockpit == Cockpit::CommandConsole);
        self.gone().has(Location::CentreTorso)
            || self.out("Cockpit") >= seats
            || self.engine_has_burst
            || self.out("Engine") >= 3
            || self.wounds >= 6
    }

    pub fn gyro_damage(&self) -> u8 {
        let spare = u8::from(self.design.blueprint.gyro == Gyro::HeavyDuty);
        match self.out_in(Location::CentreTorso, "Gyro") {
            ..4 if self.is_core && spare == 1 => 0,
            hits => hits.saturating_sub(spare),
        }
    }

    /// Lost legs, hips, and other actuators of the legs that have their hips.
    pub fn legs(&self) -> [u8; 3] {
        let mut counts = [0; 3];
        for leg in self.design.legs.iter() {
            let others = ["Upper Leg", "Lower Leg", "Foot"].map(|name| self.out_in(leg, name));
            match self.out_in(leg, "Hip") {
                _ if self.lost().has(leg) => counts[0] += 1,
                1 => counts[1] += 1,
                _ => counts[2] += others.iter().sum::<u8>(),
            }
        }
        counts
    }

    /// The hits on these actuators in the legs that are left. A quad's first hip does not count.
    pub fn core_leg_hits(&self, names: &[&str]) -> u8 {
        let legs = self.design.legs.without(self.lost());
        let of = |&name: &&str| {
            let hits: u8 = legs.iter().map(|leg| self.out_in(leg, name)).sum();
            hits.saturating_sub((name == "Hip" && self.design.is_quad()).into())
        };
        names.iter().map(of).sum()
    }

    fn core_piloting(&self) -> i8 {
        let (plan, lost) = (&self.design.blueprint, self.legs()[0]);
        let gyro = match (self.out_in(Location::CentreTorso, "Gyro"), plan.gyro) {
            (hits, Gyro::HeavyDuty) => hits,
            (hits, _) => 2 * hits.min(1),
        };
        let legs = if plan.quad {
            [-2, 1, 2, 4, 4][usize::from(lost)]
        } else {
            4 * lost as i8
        };
        let actuators = self.core_leg_hits(&["Hip", "Upper Leg", "Lower Leg"]);
        (self.skill.piloting + gyro + actuators) as i8
            + legs
            + i8::from(plan.cockpit == Cockpit::Small)
    }

    pub fn piloting(&self) -> i8 {
        if self.is_core {
            return self.core_piloting() + self.handling();
        }
        let ([lost, hips, others], plan) = (self.legs().map(|it| it as i8), &self.design.blueprint);
        let gyro = match self.gyro_damage() {
            0 => self.out_in(Location::CentreTorso, "Gyro") as i8,
            1 => 3,
            _ => 6,
        };
        let legs = match (plan.quad, lost) {
            (true, 0) => -2,
            (true, _) => 5 * (lost - 1),
            (false, _) => 5 * lost,
        };
        let cockpit = i8::from(plan.cockpit == Cockpit::Small);
        self.skill.piloting as i8 + gyro + legs + 2 * hips + others + cockpit + self.handling()
    }

    pub fn is_strong(&self) -> bool {
        self.design.triple_strength && self.heat >= 9
    }

    pub fn walk_mp(&self) -> u8 {
        let ([lost, hips, others], plan) = (self.legs(), &self.design.blueprint);
        let walk = plan.walk - u8::from(self.is_left("Medium Shield"));
        let mut mp = match (lost.saturating_sub(plan.quad.into()), hips) {
            _ if self.is_core => match self.design.legs.count() - lost {
                left @ 0..2 => left,
                _ => {
                    let hits = self.core_leg_hits(&["Hip", "Upper Leg", "Lower Leg", "Foot"]);
                    walk.saturating_sub(lost + hits).max(1)
                }
            },
            (0, 2) if !plan.quad => 0,
            (0, _) => (0..hips)
                .fold(walk - lost, |mp, _| mp.div_ceil(2))
                .saturating_sub(others),
            (1, _) => 1,
            _ => 0,
        };
        if mp > 0 && lost == 0 && self.is_strong() {
            mp += 2;
        }
        mp.saturating_sub((self.heat / 5) as u8)
    }

    /// How many items of a kind still work. Hits on parts of several slots leave that open.
    pub fn working(&self, within: Locations, is_kind: fn(Role) -> bool) -> RangeInclusive<u16> {
        let is_it = |part: Part| part.role().is_some_and(is_kind);
        let (mut least, mut most) = (0, 0);
        for at in within.iter() {
            let slots = self.design.blueprint.slots.0[at].iter();
            if let Some(size) = slots
                .copied()
                .find(|&part| is_it(part))
                .and_then(Part::slots)
            {
                let (items, hits) = (self.fitted(at, is_it) / size, self.broken(at, is_it));
                least += u16::from(items.saturating_sub(hits));
                most += u16::from(items - hits.div_ceil(size));
            }
        }
        least..=most
    }

    pub fn submerged(&self, map: &Map) -> Locations {
        match (map.tile(self.hex).depth, self.prone) {
            (0, _) => Locations::NONE,
            (1, false) => self.design.legs,
            _ => Locations::ALL,
        }
    }

    pub fn cooling(&self, map: &Map) -> RangeInclusive<u16> {
        let is_sink = |role| matches!(role, Role::HeatSink(_));
        let (plan, wet) = (&self.design.blueprint, self.submerged(map));
        let in_slots = self
            .design
            .items
            .iter()
            .filter(|it| it.part.role().is_some_and(is_sink));
        let in_engine = u16::from(plan.heat_sinks) - in_slots.count() as u16;
        let (all, under) = (
            self.working(Locations::ALL, is_sink),
            self.working(wet, is_sink),
        );
        let shed = |all: u16, under: u16| {
            let each = 1 + u16::from(plan.double_heat_sinks);
            let under = under + in_engine * u16::from(wet == Locations::ALL);
            each * (in_engine + all) + (each * under).min(6)
        };
        let wing = 3 * u16::from(self.is_left("Partial Wing"));
        let [least, most] = [in_engine + all.start(), plan.heat_sinks.into()]
            .map(|sinks| wing + self.turn.flushes * sinks);
        shed(*all.start(), *under.start()) + least..=shed(*all.end(), *under.end()) + most
    }
}
