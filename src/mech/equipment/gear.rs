//! Everything in a critical slot that is neither a weapon nor its ammunition.

use super::club::{self, Club};

/// Those of a TAG, and of the one in a C3 master.
pub const TAG_RANGES: [u8; 3] = [5, 9, 15];

/// What a piece of gear does in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Engine,
    Gyro,
    Cockpit,
    Sensors,
    LifeSupport,
    Actuator(Joint),
    /// With the heat that it sheds in a turn.
    HeatSink(u8),
    /// A double heat sink that is mounted among singles.
    PrototypeHeatSink,
    /// Single heat sinks, with how many share the slot.
    CompactHeatSinks(u8),
    RadicalHeatSinks,
    CoolantPod,
    JumpJet,
    ImprovedJumpJet,
    /// An improved jump jet that runs hot, and explodes.
    PrototypeJumpJet,
    PartialWing,
    /// The bulk of light structure or armour.
    Filler,
    /// The bulk of reactive armour, which a critical hit may set off.
    Reactive,
    Stealth,
    Signature(Signature),
    TripleStrength,
    IndustrialStrength,
    Case,
    CaseII,
    Artemis,
    ArtemisV,
    Apollo,
    Capacitor,
    /// It links the machine guns of this damage.
    Array(u8),
    Turret(Turret),
    Computer,
    /// With its radius.
    Ecm(u8),
    AngelEcm,
    Watchdog,
    Network(Network),
    /// With the last hex of each range bracket.
    Tag([u8; 3]),
    Masc,
    Supercharger,
    /// An actuator enhancement system.
    Enhancement,
    Hatchet,
    Sword,
    Club(&'static Club),
    Claw,
    Talons,
    /// With its size, from 0 for a small one.
    Shield(u8),
    Sealing,
    FuelTank,
    DroneSystem,
    /// -2 on a vehicle's rolls for motive damage.
    ArmouredMotive,
    /// A hovercraft with it does not sink.
    Flotation,
    /// It serves a way to move that is not played, so it needs `--approximate`.
    Unplayed(&'static str),
    /// It does nothing in a fight between mechs, and only soaks critical hits.
    Idle,
}

/// The actuators of a limb, from the torso outwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    /// A shoulder or hip.
    Root,
    Upper,
    Lower,
    /// A hand or foot.
    Tip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signature {
    Null,
    Chameleon,
    Void,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turret {
    Head,
    Shoulder,
    Quad,
}

/// A computer that shares ranges with others of its network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    Slave,
    /// It has a TAG too.
    Master,
    /// A slave that stands in for a lost master.
    EmergencyMaster,
    /// Only an Angel ECM jams the boosted ones.
    BoostedSlave,
    BoostedMaster,
    Improved,
    /// It is an ECM suite too.
    Nova,
}

impl Network {
    pub fn is_master(self) -> bool {
        matches!(self, Network::Master | Network::BoostedMaster)
    }

    pub fn is_boosted(self) -> bool {
        matches!(self, Network::BoostedSlave | Network::BoostedMaster)
    }

    /// How many can be linked, for the kinds that need no master.
    pub fn peers(self) -> Option<usize> {
        match self {
            Network::Improved => Some(6),
            Network::Nova => Some(3),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Gear {
    pub name: &'static str,
    pub clan: bool,
    pub role: Role,
    /// 0 if its size depends on the mech: then all its slots in a location are one item.
    pub slots: u8,
    /// 0 if its weight depends on the mech, or is counted with the chassis.
    pub kilos: u16,
    /// For a system that is spread over the mech: how many pieces it has, if that is fixed, and the
    /// thousandths of the mech's weight that they take together.
    pub pieces: u8,
    pub share: u16,
    /// Whether its weight is its owner's choice, which the slots do not tell.
    pub is_unweighed: bool,
    /// What it adds to the defensive Battle Value.
    pub value: u16,
    /// Further spellings, as `spelling::key` writes them.
    pub also: &'static [&'static str],
}

const fn gear(role: Role, name: &'static str, also: &'static [&'static str]) -> Gear {
    Gear {
        name,
        clan: false,
        role,
        slots: 1,
        kilos: 0,
        pieces: 0,
        share: 0,
        is_unweighed: false,
        value: 0,
        also,
    }
}

impl Gear {
    const fn takes(mut self, slots: u8, kilos: u16) -> Gear {
        (self.slots, self.kilos) = (slots, kilos);
        self
    }

    const fn spread(mut self, pieces: u8, share: u16) -> Gear {
        (self.pieces, self.share) = (pieces, share);
        self
    }

    const fn unweighed(mut self) -> Gear {
        (self.slots, self.is_unweighed) = (0, true);
        self
    }

    const fn worth(mut self, value: u16) -> Gear {
        self.value = value;
        self
    }

    const fn clan(mut self) -> Gear {
        self.clan = true;
        self
    }
}

#[rustfmt::skip]
pub static GEAR: &[Gear] = {
    use Joint::*;
    use Role::*;
    use self::Network::*;
    use self::Signature::*;
    &[
        gear(Engine, "Engine", &["fusionengine"]),
        gear(Gyro, "Gyro", &[]),
        gear(Cockpit, "Cockpit", &[]),
        gear(Sensors, "Sensors", &[]),
        gear(LifeSupport, "Life Support", &[]),
        gear(Actuator(Root), "Shoulder", &[]),
        gear(Actuator(Upper), "Upper Arm", &["upperarmactuator"]),
        gear(Actuator(Lower), "Lower Arm", &["lowerarmactuator"]),
        gear(Actuator(Tip), "Hand", &["handactuator"]),
        gear(Actuator(Root), "Hip", &[]),
        gear(Actuator(Upper), "Upper Leg", &["upperlegactuator"]),
        gear(Actuator(Lower), "Lower Leg", &["lowerlegactuator"]),
        gear(Actuator(Tip), "Foot", &["footactuator"]),
        gear(HeatSink(1), "Heat Sink", &["singleheatsink"]),
        gear(HeatSink(2), "Double Heat Sink", &[]).takes(3, 0),
        gear(HeatSink(2), "Double Heat Sink", &[]).takes(2, 0).clan(),
        gear(JumpJet, "Jump Jet", &[]),
        gear(ImprovedJumpJet, "Improved Jump Jet", &[]).takes(2, 0),
        gear(Filler, "Endo Steel", &[]),
        gear(Filler, "Ferro-Fibrous", &["ferrofibrousarmor"]),
        gear(Filler, "Light Ferro-Fibrous", &["lightferrofibrousarmor"]),
        gear(Filler, "Heavy Ferro-Fibrous", &["heavyferrofibrousarmor"]),
        gear(Stealth, "Stealth Armour", &["stealth", "stealtharmor"]),
        gear(TripleStrength, "TSM", &["triplestrengthmyomer"]),
        gear(Case, "CASE", &[]).takes(1, 500),
        gear(Case, "CASE", &[]).clan(),
        gear(CaseII, "CASE II", &[]).takes(1, 1000),
        gear(CaseII, "CASE II", &[]).takes(1, 500).clan(),
        gear(Artemis, "Artemis IV", &["artemisivfcs"]).takes(1, 1000),
        gear(Computer, "Targeting Computer", &[]).takes(0, 0),
        gear(Computer, "Targeting Computer", &[]).takes(0, 0).clan(),
        gear(Ecm(6), "ECM Suite", &["guardianecm", "guardianecmsuite"]).takes(2, 1500).worth(61),
        gear(Ecm(6), "ECM Suite", &[]).takes(1, 1000).worth(61).clan(),
        gear(Masc, "MASC", &[]).takes(0, 0),
        gear(Masc, "MASC", &[]).takes(0, 0).clan(),
        gear(Hatchet, "Hatchet", &[]).takes(0, 0),
        gear(Sword, "Sword", &[]).takes(0, 0),

        // Heat and movement.
        gear(HeatSink(2), "Laser Heat Sink", &[]).takes(2, 0),
        gear(PrototypeHeatSink, "Prototype Double Heat Sink", &["doubleheatsinkprototype"]).takes(3, 0),
        gear(CompactHeatSinks(1), "Compact Heat Sink", &["1compactheatsink"]),
        gear(CompactHeatSinks(2), "Compact Heat Sink Pair", &["2compactheatsinks"]),
        gear(RadicalHeatSinks, "Radical Heat Sink System", &[]).takes(3, 4000),
        gear(CoolantPod, "Coolant Pod", &[]).takes(1, 1000),
        gear(JumpJet, "Prototype Jump Jet", &[]),
        gear(PrototypeJumpJet, "Prototype Improved Jump Jet", &[]),
        gear(PartialWing, "Partial Wing", &[]).spread(8, 70),
        gear(PartialWing, "Partial Wing", &[]).spread(6, 50).clan(),
        gear(Supercharger, "Supercharger", &[]),
        gear(Enhancement, "AES", &["actuatorenhancementsystem"]).takes(0, 0),
        gear(IndustrialStrength, "Industrial TSM", &["industrialtriplestrengthmyomer"]).spread(12, 0),

        // Structure and armour.
        gear(Filler, "Endo-Composite", &[]),
gear(Filler, "Reinforced Structure", &["reinforced"]),
        gear(Filler, "Prototype Endo Steel", &["endosteelprototype"]),
        gear(Filler, "Prototype Ferro-Fibrous", &["ferrofibrousprototype"]),
        gear(Filler, "Ferro-Lamellor", &[]),
        gear(Filler, "Reflective Armour", &["reflective", "reflectivearmor"]),
        gear(Reactive, "Reactive Armour", &["reactive", "reactivearmor"]),
        gear(Filler, "Ballistic-Reinforced Armour", &["ballisticreinforced"]),
        gear(Filler, "Heat-Dissipating Armour", &["heatdissipating"]),
        gear(Filler, "Impact-Resistant Armour", &["impactresistant"]),
        gear(Filler, "Anti-Penetrative Armour", &["antipenetrativeablation"]),

        // What is attached to a weapon.
        gear(ArtemisV, "Artemis V", &[]).takes(2, 1500),
        gear(Apollo, "Apollo", &[]).takes(1, 1000),
        gear(Capacitor, "PPC Capacitor", &["erppccapacitor", "heavyppccapacitor", "lightppccapacitor", "snppccapacitor"]).takes(1, 1000),
        gear(Array(1), "Light Machine Gun Array", &["lmga"]).takes(1, 500),
        gear(Array(2), "Machine Gun Array", &["mga"]).takes(1, 500),
        gear(Array(3), "Heavy Machine Gun Array", &["hmga"]).takes(1, 500),
        gear(Array(1), "Light Machine Gun Array", &["lmga"]).takes(1, 250).clan(),
        gear(Array(2), "Machine Gun Array", &["mga"]).takes(1, 250).clan(),
        gear(Array(3), "Heavy Machine Gun Array", &["hmga"]).takes(1, 250).clan(),
        gear(Turret(self::Turret::Head), "Head Turret", &[]).takes(0, 0),
        gear(Turret(self::Turret::Shoulder), "Shoulder Turret", &[]).takes(0, 0),
        gear(Turret(self::Turret::Quad), "Quad Turret", &[]).takes(0, 0),

        // Electronics.
        gear(AngelEcm, "Angel ECM Suite", &["angelecm"]).takes(2, 2000).worth(100),
        gear(Watchdog, "Watchdog", &["watchdogecmsuite", "watchdogcews"]).takes(2, 1500).worth(68),
        gear(Ecm(3), "Electronic Warfare Equipment", &[]).takes(4, 7500).worth(39),
        gear(Signature(Null), "Null Signature System", &["meknullsignaturesystem", "mechnullsignaturesystem"]).spread(7, 0),
        gear(Signature(Chameleon), "Chameleon Shield", &["chameleonlightpolarizationshield", "chameleonlightpolarizationfield"]).spread(6, 0),
        gear(Signature(Void), "Void Signature System", &["mekvoidsignaturesystem", "mechvoidsignaturesystem"]).spread(7, 0),
        gear(Tag(TAG_RANGES), "TAG", &[]).takes(1, 1000),
        gear(Tag([3, 6, 9]), "Light TAG", &[]).takes(1, 500).clan(),
        gear(Network(Slave), "C3 Slave", &["c3slaveunit"]).takes(1, 1000),
        gear(Network(Master), "C3 Master", &["c3masterunit", "c3mastercomputer"]).takes(5, 5000),
        gear(Network(EmergencyMaster), "C3 Emergency Master", &["emergencyc3master"]).takes(2, 2000),
        gear(Network(BoostedSlave), "C3 Boosted Slave", &["c3boostedsystemslaveunit"]).takes(2, 3000),
        gear(Network(BoostedMaster), "C3 Boosted Master", &["c3masterboostedsystemunit"]).takes(6, 6000),
        gear(Network(Improved), "C3i", &["c3iunit", "improvedc3cpu"]).takes(2, 2500),
        gear(Network(Nova), "Nova CEWS", &[]).takes(1, 1500).worth(68),
        gear(DroneSystem, "Drone Operating System", &[]).takes(0, 0),

        // For physical attacks.
        gear(Club(&club::RETRACTABLE_BLADE), "Retractable Blade", &[]).takes(0, 0),
        gear(Club(&club::MACE), "Mace", &[]).takes(0, 0),
        gear(Club(&club::LANCE), "Lance", &[]).takes(0, 0),
        gear(Club(&club::VIBROBLADES[0]), "Small Vibroblade", &[]).takes(1, 3000),
        gear(Club(&club::VIBROBLADES[1]), "Medium Vibroblade", &[]).takes(2, 5000),
        gear(Club(&club::VIBROBLADES[2]), "Large Vibroblade", &[]).takes(4, 7000),
        gear(Club(&club::CHAINSAW), "Chainsaw", &[]).takes(5, 5000),
        gear(Club(&club::DUAL_SAW), "Dual Saw", &[]).takes(7, 7000),
        gear(Club(&club::BACKHOE), "Backhoe", &[]).takes(6, 5000),
        gear(Club(&club::ROCK_CUTTER), "Rock Cutter", &[]).takes(5, 5000),
        gear(Club(&club::MINING_DRILL), "Mining Drill", &[]).takes(4, 3000),
        gear(Club(&club::SPOT_WELDER), "Spot Welder", &[]).takes(1, 2000),
        gear(Club(&club::COMBINE), "Combine", &[]).takes(4, 2500),
        gear(Club(&club::PILE_DRIVER), "Pile Driver", &["heavydutypiledriver"]).takes(8, 10000),
        gear(Club(&club::WRECKING_BALL), "Wrecking Ball", &[]).takes(5, 4000),
        gear(Claw, "Claw", &["claws"]).takes(0, 0),
        gear(Talons, "Talons", &[]).takes(2, 0),
        gear(Shield(0), "Small Shield", &[]).takes(3, 2000).worth(50),
        gear(Shield(1), "Medium Shield", &[]).takes(5, 4000).worth(135),
        gear(Shield(2), "Large Shield", &[]).takes(7, 6000).worth(263),

        // Of other ways to move.
        gear(Unplayed("a land-air mech never converts"), "Avionics", &[]).spread(0, 100),
        gear(Unplayed("a QuadVee never converts"), "Conversion Gear", &[]).spread(0, 100),
        gear(Unplayed("its underwater maneuvering units are never used"), "UMU", &[]).unweighed(),
        gear(Idle, "Landing Gear", &[]),
        gear(Idle, "Bomb Bay", &[]).takes(1, 1000),
        gear(Idle, "LAM Fuel Tank", &[]).takes(1, 1000),
        gear(Idle, "Tracks", &[]).spread(0, 100),
        gear(Idle, "Wheels", &[]).spread(0, 150),

        // Of other work.
        gear(Sealing, "Environmental Sealing", &[]).spread(8, 100),
        gear(FuelTank, "Extended Fuel Tank", &[]).unweighed(),
        gear(Idle, "Beagle Active Probe", &[]).takes(2, 1500).worth(10),
        gear(Idle, "Bloodhound Active Probe", &[]).takes(3, 2000).worth(25),
        gear(Idle, "Active Probe", &[]).takes(1, 1000).worth(12).clan(),
        gear(Idle, "Light Active Probe", &[]).takes(1, 500).worth(7).clan(),
        gear(Idle, "A-Pod", &["antipersonnelpod"]).takes(1, 500).worth(1),
        gear(Idle, "Communications Equipment", &["commsgear1"]).takes(1, 1000),
        gear(Idle, "Ejection Seat", &["ejectionseatindustrialmech", "ejectionseatindustrialmek"]).takes(1, 500),
        gear(Idle, "Searchlight", &[]).takes(1, 500),
        gear(Idle, "Lift Hoist", &["lifthoistarrestinghoist"]).takes(3, 3000),
        gear(Idle, "Salvage Arm", &[]).takes(2, 3000),
        gear(Idle, "Cargo", &["cargostandard"]).unweighed(),
        gear(Idle, "Cargo Container", &[]).takes(1, 10000),
        gear(Idle, "Liquid Storage", &[]).unweighed(),
        gear(Idle, "Dumper", &["dumperfront", "dumperrear", "dumperleft", "dumperright"]).unweighed(),
        gear(Idle, "Sprayer", &["mechsprayer", "meksprayer", "tanksprayer"]).takes(1, 500),
        gear(Idle, "Fluid Suction System", &["lightfluidsuctionsystemmech", "lightfluidsuctionsystemmek"]).unweighed(),
        gear(Idle, "Remote Sensor Dispenser", &[]).takes(1, 500),
        gear(Idle, "Remote Drone Command Console", &[]).takes(1, 2000),
        gear(Idle, "Mine Dispenser", &["vehicularminedispenser"]).takes(1, 500).worth(8),
        gear(Idle, "Collapsible Command Module", &[]).takes(12, 16000),
        gear(Idle, "Ground Mobile HPG", &[]).unweighed(),
        gear(Idle, "Recon Camera", &[]).takes(1, 500),
        gear(Idle, "Medium Bridge Layer", &[]).takes(4, 2000).worth(10),
        gear(Idle, "Paramedic Equipment", &[]).takes(1, 250),
        // Of vehicles.
        gear(Stealth, "Vehicular Stealth Armour", &["vehicularstealth"]),
        gear(ArmouredMotive, "Armoured Motive System", &["armoredmotivesystem"]).spread(0, 150),
        gear(Flotation, "Flotation Hull", &["combatvehiclechassismodflotationhull"]),
        gear(Filler, "Sponson Turret", &[]),
        gear(Unplayed("it never enters water"), "Fully Amphibious Chassis", &[]).spread(0, 100),
        gear(Unplayed("it never enters water"), "Limited Amphibious Chassis", &[]).spread(0, 40),
        gear(Unplayed("its jet booster is never used"), "VTOL Jet Booster", &[]).unweighed(),
        gear(Idle, "Hitch", &[]),
        gear(Idle, "Bulldozer", &[]).takes(1, 2000).worth(10),
        gear(Idle, "Minesweeper", &[]).takes(1, 3000).worth(30),
        gear(Idle, "MASH Equipment", &[]).unweighed(),
        gear(Idle, "Field Kitchen", &[]).takes(1, 3000),
        gear(Idle, "Mobile Field Base", &[]).takes(1, 20000),
        gear(Idle, "Escape Pod", &["combatvehicleescapepod"]).takes(1, 4000),
        gear(Idle, "Infrared Imager", &[]).takes(1, 5000),
        gear(Idle, "High-Resolution Imager", &["highresimager"]).takes(1, 2500),
    ]
};
