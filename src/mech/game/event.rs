//! All that happens in a game, in enough detail to audit it or to draw it.
//!
//! A `unit`, `target` or `by` is a place in the start event's list of units, from 0.

use serde::Serialize;

use super::entrant::Entrant;
use crate::base::game::Side;
use crate::mech::board::{Facing, Flank, Gait, Hex, Map, Step, Tile};
use crate::mech::combat::Blow;
use crate::mech::design::is_default;
use crate::mech::rules::vehicle_tables::{MotiveDamage, VehicleCritical};
use crate::mech::rules::{Location, Modifier, Roll, Rules, Table};
use crate::mech::unit::Loss;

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
