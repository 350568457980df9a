//! All that happens in a game, in enough detail to audit it or to draw it.
//!
//! A `unit`, `target` or `by` is a place in the start event's list of units, from 0.

use serde::Serialize;

use crate::base::game::Side;
use crate::mech::board::{Edge, Facing, Flank, Gait, Hex, Map, Motive, Step, Tile};
use crate::mech::combat::Blow;
use crate::mech::design::{Bin, Mount, is_default};
use crate::mech::equipment::Part;
use crate::mech::rules::vehicle_tables::{MotiveDamage, VehicleCritical};
use crate::mech::rules::{ByLocation, Location, Modifier, Roll, Rules, Skill, Table};
use crate::mech::unit::{Loss, Mech};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Event {
    Start {
        rules: Rules,
        map: Map,
        units: Vec<Entrant>,
    },
    Turn {
        turn: u16,
    },
    /// A unit enters the map, in the turn that it was due.
    Arrive {
        unit: usize,
        hex: Hex,
        facing: Facing,
    },
    /// Each side's roll, with what a command console adds. A tie is followed by another.
    Initiative {
        a: u8,
        b: u8,
    },
    Phase {
        phase: Phase,
    },
    /// A move, or the part of one up to a roll that it calls for. `mp` is what the gait allows,
    /// and `hexes` what counts as moved so far this turn.
    Move {
        unit: usize,
        gait: Gait,
        mp: u8,
        from: Hex,
        path: Vec<PathStep>,
        cost: u8,
        to: Hex,
        facing: Facing,
        hexes: u8,
    },
    /// A try to stand. Unless a piloting roll follows and fails, the mech is up.
    Rise {
        unit: usize,
        gait: Gait,
        mp: u8,
        cost: u8,
    },
    /// A charge or death from above is declared.
    Ram {
        unit: usize,
        target: usize,
        blow: Blow,
    },
    /// `twist` is in hexsides clockwise. It lasts to the end of the turn. A turret is turned by that
    /// from ahead, or if `flipped` from astern.
    Stance {
        unit: usize,
        twist: i8,
        flipped: bool,
    },
    /// `bin` is a place in the entrant's list of bins.
    Ammunition {
        unit: usize,
        bin: usize,
        spent: u8,
        left: u8,
    },
    /// One weapon's attack. `weapon` is a place in the entrant's list.
    Fire {
        unit: usize,
        target: usize,
        weapon: usize,
        /// The round, the rate or the like, if the weapon has a choice.
        #[serde(skip_serializing_if = "String::is_empty")]
        mode: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        aim: Option<Location>,
        range: u8,
        heat: u8,
        /// Of indirect fire.
        #[serde(skip_serializing_if = "Option::is_none")]
        spotter: Option<usize>,
        /// How many machine guns an array fires with it, if any does.
        #[serde(skip_serializing_if = "Option::is_none")]
        guns: Option<u8>,
        #[serde(flatten)]
        roll: Roll,
    },
    /// One weapon's attack on a hex. From next to a structure it hits, whatever the roll.
    FireAtHex {
        unit: usize,
        hex: Hex,
        weapon: usize,
        #[serde(skip_serializing_if = "String::is_empty")]
        mode: String,
        range: u8,
        heat: u8,
        #[serde(flatten)]
        roll: Roll,
    },
    /// The points that a structure, woods or ice loses, and those that it has left.
    HexDamage {
        hex: Hex,
        damage: u16,
        left: u16,
    },
    /// A hex becomes this `tile`.
    Ground {
        hex: Hex,
        tile: Tile,
        cause: &'static str,
    },
    /// The roll for what lies under an overloaded floor.
    Basement {
        hex: Hex,
        roll: u8,
        levels: u8,
    },
    /// What the building that a unit is in takes off one hit.
    Sheltered {
        unit: usize,
        damage: u8,
    },
    /// The further damage to a vehicle of a hit that would heat a mech. Its hits follow.
    Scorched {
        unit: usize,
        damage: u16,
    },
    /// There is no `roll` if a supercharger did it.
    MotiveDamage {
        unit: usize,
        roll: Option<u8>,
        modifier: i8,
        result: MotiveDamage,
    },
    /// There is no `roll` if something else did it, and no `effect` if the roll did nothing.
    VehicleCritical {
        unit: usize,
        location: Location,
        roll: Option<u8>,
        effect: Option<VehicleCritical>,
    },
    /// A unit is at another height above its hex's floor, other than by a step of a move.
    Elevation {
        unit: usize,
        elevation: u8,
    },
    /// A TAG is pointed at a target.
    Tag {
        unit: usize,
        target: usize,
        range: u8,
        #[serde(flatten)]
        roll: Roll,
    },
    /// The swarm missiles that did not land attack another unit.
    Swarm {
        unit: usize,
        target: usize,
        missiles: u8,
        #[serde(flatten)]
        roll: Roll,
    },
    /// Where an artillery shell comes down; no `hex` if off the map.
    Shell {
        unit: usize,
        hex: Option<Hex>,
    },
    /// Damage that no attack on `unit` dealt, such as a shell's blast. Its hits follow.
    Struck {
        unit: usize,
        cause: &'static str,
        damage: u16,
    },
    /// What a shield takes off the hit just told.
    Shielded {
        unit: usize,
        damage: u8,
    },
    /// One physical attack.
    Strike {
        unit: usize,
        target: usize,
        blow: Blow,
        #[serde(skip_serializing_if = "Option::is_none")]
        limb: Option<Location>,
        #[serde(skip_serializing_if = "Option::is_none")]
        club: Option<&'static str>,
        #[serde(flatten)]
        roll: Roll,
    },
    /// An anti-missile system fires. Against a Narc pod it rolls one die, and stops it on 1 to 3.
    Intercept {
        unit: usize,
        heat: u8,
        roll: Option<u8>,
    },
    /// How many of `size` projectiles land on `unit`.
    Cluster {
        unit: usize,
        size: u8,
        roll: u8,
        modifiers: Vec<Modifier>,
        hits: u8,
    },
    /// Where damage lands. An aimed shot that finds its mark has no `roll`.
    Hit {
        unit: usize,
        table: Table,
        flank: Flank,
        roll: Option<u8>,
        location: Location,
        damage: u8,
        covered: bool,
    },
    /// The points that one location loses, and those that it has left.
    Damage {
        unit: usize,
        location: Location,
        rear: bool,
        armour: u8,
        structure: u8,
        armour_left: u8,
        structure_left: u8,
    },
    CriticalRoll {
        unit: usize,
        location: Location,
        roll: u8,
        slots: u8,
        blown_off: bool,
    },
    Critical {
        unit: usize,
        location: Location,
        part: String,
    },
    Explosion {
        unit: usize,
        location: Location,
        part: String,
        damage: u16,
    },
    /// A destroyed location loses all its armour and structure. A flooded one only stops working.
    LocationLost {
        unit: usize,
        location: Location,
        flooded: bool,
    },
    /// A roll that is not an attack.
    Check {
        unit: usize,
        check: Check,
        /// What called for it.
        cause: &'static str,
        #[serde(flatten)]
        roll: Roll,
    },
    /// `roll` is the die for the new facing, unless the rules fix that.
    Fall {
        unit: usize,
        levels: u8,
        roll: Option<u8>,
        facing: Facing,
        damage: u16,
    },
    /// The mech is moved without spending MP. No `to` means off the map.
    Displaced {
        unit: usize,
        from: Hex,
        to: Option<Hex>,
    },
    /// `wounds` is the new total.
    Wound {
        unit: usize,
        cause: &'static str,
        wounds: u8,
    },
    Status {
        unit: usize,
        status: Status,
    },
    /// A flamer or plasma hit, whose heat counts in the heat phase.
    Heated {
        unit: usize,
        heat: u8,
    },
    Heat {
        unit: usize,
        before: u16,
        movement: u16,
        weapons: u16,
        engine: u16,
        stealth: u16,
        /// Of capacitors, vibroblades and the like.
        #[serde(skip_serializing_if = "is_default")]
        gear: u16,
        outside: u16,
        sinks: u16,
        heat: u16,
    },
    Lost {
        unit: usize,
        cause: Loss,
    },
    /// A bot has failed. The outcome follows.
    Forfeit {
        side: Side,
        reason: String,
    },
    Outcome {
        winner: Option<Side>,
        timeout: bool,
        turns: u16,
    },
}

/// Points by location, of which only the unit's own are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Points {
    pub locations: &'static [Location],
    pub points: ByLocation<u8>,
}

impl std::ops::Index<Location> for Points {
    type Output = u8;

    fn index(&self, location: Location) -> &u8 {
        &self.points[location]
    }
}

impl Serialize for Points {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.locations.iter().map(|&at| (at, self.points[at])))
    }
}

/// A unit as the game begins.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Entrant {
    pub side: Side,
    pub name: String,
    pub tons: u8,
    pub quad: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub motive: Motive,
    pub skill: Skill,
    pub hex: Hex,
    pub facing: Facing,
    #[serde(skip_serializing_if = "is_default")]
    pub elevation: u8,
    pub armour: Points,
    /// 0 but for the torsos. Hardened armour is counted in half points.
    pub rear_armour: Points,
    pub structure: Points,
    /// The heat that its sinks shed in a turn.
    pub cooling: u8,
    pub weapons: Vec<Fitting>,
    pub bins: Vec<Fitting>,
    #[serde(skip_serializing_if = "is_default")]
    pub heat: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub prone: bool,
    /// One for each slot that is already hit.
    #[serde(skip_serializing_if = "is_default")]
    pub hits: Vec<Fitting>,
    #[serde(skip_serializing_if = "is_default")]
    pub flooded: Vec<Location>,
    /// The turn in which it enters, if it is not there from the start.
    #[serde(skip_serializing_if = "is_default")]
    pub arrives: u16,
    /// The edge by which it leaves once it is crippled.
    #[serde(skip_serializing_if = "is_default")]
    pub withdraws: Option<Edge>,
    #[serde(skip_serializing_if = "is_default")]
    pub network: Option<u8>,
    #[serde(skip)]
    pub has_stealth_armour: bool,
}

impl Entrant {
    pub fn of(mech: &Mech) -> Entrant {
        let design = mech.design;
        let fitting = |part: Part, location, shots| Fitting {
            name: part.to_string(),
            location,
            shots,
        };
        let weapon = |mount: &Mount| fitting(mount.part(), mount.location, None);
        let bin = |(bin, shots): (&Bin, u8)| {
            fitting(Part::Ammunition(bin.ammunition), bin.location, Some(shots))
        };
        let locations = design.blueprint.locations();
        let points = |points| Points { locations, points };
        let hits = locations.iter().flat_map(|&at| {
            design.items.iter().flat_map(move |item| {
                let count = if item.slots & mech.struck == 0 {
                    0
                } else {
                    (item.slots & mech.struck & design.slots_in(at)).count_ones()
                };
                (0..count).map(move |_| fitting(item.part, at, None))
            })
        });
        Entrant {
            side: mech.side,
            name: design.name().to_owned(),
            tons: design.tons(),
            quad: design.is_quad(),
            motive: design.motive(),
            elevation: mech.elevation,
            skill: mech.skill,
            hex: mech.hex,
            facing: mech.facing,
            armour: points(ByLocation::from_fn(|at| mech.armour.at(at, false))),
            rear_armour: points(ByLocation::from_fn(|at| {
                mech.armour.at(at, true) * u8::from(at.is_torso() && !design.is_vehicle())
            })),
            structure: points(mech.structure),
            cooling: mech.condition.cooling,
            weapons: design.weapons().iter().map(weapon).collect(),
            bins: design.bins.iter().zip(mech.shots).map(bin).collect(),
            heat: mech.heat,
            wounds: mech.wounds,
            prone: mech.prone,
            hits: hits.collect(),
            flooded: mech.flooded.iter().collect(),
            arrives: mech.arrives,
            withdraws: mech.home,
            network: mech.network,
            has_stealth_armour: design.stealth,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Fitting {
    pub name: String,
    pub location: Location,
    /// Of a bin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shots: Option<u8>,
}

/// One step of a move, and where it leaves the mech. A jump's steps are all `forward`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct PathStep {
    pub step: Step,
    pub hex: Hex,
    pub facing: Facing,
    pub cost: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub elevation: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    #[default]
    Movement,
    Reaction,
    Fire,
    Physical,
    Heat,
    End,
}

/// What a roll is for. To succeed is always to be spared, or to get what was tried for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Check {
    Piloting,
    /// The pilot's roll to escape a wound in a fall.
    Brace,
    Consciousness,
    Shutdown,
    Restart,
    Ammunition,
    Masc,
    Unjam,
    /// With a target number of 6, it succeeds on 6 to 8. With one of 4, a single die is rolled.
    Aim,
    /// It succeeds below its target number.
    Seal,
    /// CASE II stops the critical hits of an explosion.
    Vent,
    /// A piloting roll to step out of the way of a displaced mech.
    Dodge,
    /// A piloting roll not to be crippled by the loss of a side torso.
    FightOn,
    Supercharger,
    RadicalHeatSinks,
    /// The further roll against an explosion that inferno rounds call for.
    Inferno,
    /// A hit engine that is no fusion reactor holds below its target number.
    Engine,
    /// A combustion engine keeps running after a fall.
    Stall,
    /// Armour holds against a lance below its target number.
    Pierce,
    /// Reactive armour that a critical hit strikes explodes on a 2.
    Reactive,
    /// A TSEMP hit does nothing below its target number, and shuts the unit down from 2 above it.
    Pulse,
    /// A vehicle's roll against a skid or a sideslip, to land, or to keep its height.
    Driving,
    /// A piloting roll to pass a wall unharmed.
    Wall,
    /// A piloting roll not to bog down, or to get free.
    Bog,
    /// One die: ice or the crust of magma holds below its target number.
    Crust,
    /// A vehicle comes through a fire.
    Fire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    ShutDown,
    Restarted,
    Unconscious,
    Awake,
    /// The weapon that has just fired.
    Jammed,
    NarcAttached,
    StealthOn,
    StealthOff,
    /// A component's armour takes the critical hit just told.
    ComponentArmour,
    SecondPilotTakesOver,
    CapacitorCharged,
    CoolantPod,
    Interference,
    /// It shuts down for a cause other than heat.
    Stalled,
    Withdrawing,
    Stuck,
    Freed,
    Immobilised,
    /// A VTOL has landed or crashed, and flies no more.
    Grounded,
    /// A vehicle's crew has cleared a jam.
    Unjammed,
}
