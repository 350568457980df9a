//! The one table of differences between rule sets and their revisions.

/// All that differs between rule sets. The referee asks for a rule, never for a name or a
/// revision. A released row never changes: a corrected rule is a new field and a new row.
#[derive(Debug)]
pub(crate) struct Differences {
    pub name: &'static str,
    pub revision: u8,
    /// An attack hits only on more than its target number.
    pub must_beat_target_number: bool,
    pub minimum_range: bool,
    pub secondary_targets: bool,
    pub aimed_shots: bool,
    /// Torsos twist in a phase of their own, before anyone declares fire.
    pub reaction_phase: bool,
    /// Any arms with weapons can flip, even while the torso is twisted.
    pub any_arms_flip: bool,
    pub extra_moves: ExtraMoves,
    /// Physical attacks go by piloting skill, and include blades, pushes, charges and death from
    /// above. Otherwise there are only punches and kicks, at a fixed number.
    pub all_physical_attacks: bool,
    pub least_jump_heat: u8,
    /// A jump that ends in rubble calls for a piloting roll.
    pub rolls_for_landing_in_rubble: bool,
    /// A blow with a limb that is under water does half damage, rounded up.
    pub water_halves_blows: bool,
    /// A flooded leg counts as destroyed. Otherwise its actuators count as hit.
    pub flooded_leg_is_lost: bool,
    /// The first hit on a heavy-duty gyro calls for a piloting roll.
    pub rolls_for_any_gyro_hit: bool,
    /// A mech's own stealth armour, while it is on, jams its Artemis and its ATMs.
    pub stealth_jams_own_guidance: bool,
    /// Triple strength doubles a blow before damaged actuators halve it, so it is rounded once.
    pub doubles_before_halving: bool,
    /// A hatchet or sword can strike a prone mech on the same level.
    pub blades_reach_prone: bool,
    /// Under water, a location floods once an explosion has blown its armour off.
    pub explosions_flood: bool,
    /// Sides start on their own edges if they can meet from there, by jumping too. Otherwise both
    /// start in the largest area that can be walked about in.
    pub starts_on_cut_off_edges: bool,
    /// The units of a side start near each other. Otherwise each has its own draw along the edge.
    pub deploys_together: bool,
    /// C3 networks, TAG and indirect fire are played.
    pub shares_targets: bool,
    /// Vehicles are played, and so is the terrain beyond that of the introductory game.
    pub has_combined_arms: bool,

    // Movement.
    /// An immobile mech gets no move, and does not count when the moves are shared out.
    pub skips_immobile_units: bool,
    /// A mech may pass through an enemy that is immobile.
    pub passes_immobile_enemies: bool,
    /// Mechs move by `Footing::Eased`, and roll for water only when they run or fall into it, at 0.
    pub eases_terrain: bool,
    /// What a try to stand adds to its piloting roll, and to the heat.
    pub standing_modifier: i8,
    pub standing_heat: u8,
    /// A damaged mech that runs only on the spot needs no roll for it.
    pub runs_on_the_spot_freely: bool,
    /// For each step that MASC has been pushed.
    pub masc_numbers: [i8; 5],
    /// The steps that the first turn without MASC takes off. Later ones take off one.
    pub masc_first_rest: u8,
    /// A failure of MASC rolls for critical hits on one leg, rather than striking each leg once.
    pub masc_harms_one_leg: bool,

    // Weapon attacks.
    /// For a secondary target outside the front arc.
    pub flanking_secondary_modifier: i8,
    pub lower_arm_spoils_aim: bool,
    pub fires_prone_with_one_arm: bool,
    /// An aimed shot finds its mark on 4 or more of one die, rather than on 6 to 8 of two.
    pub aims_with_one_die: bool,
    /// Under water a weapon has its land ranges, one bracket worse, and meets a wading mech on the
    /// kick table with no cover.
    pub land_ranges_under_water: bool,
    pub ultras_jam: bool,
    /// A mech may fire its other weapons while it clears a jam, and a jammed cannon does not explode.
    pub jams_are_harmless: bool,
    /// MRMs are no harder to hit with, but fewer of them land.
    pub mrms_scatter: bool,
    /// The damage of ATMs that goes to one location.
    pub atm_group: u8,
    /// A flamer does its damage and its heat, rather than either.
    pub flamers_do_both: bool,
    pub heavy_gauss_recoils: bool,
    /// What a Narc pod adds to the target number of the missiles that home on it.
    pub narc_modifier: i8,
    /// An anti-missile system engages two salvos a turn, and can stop one altogether.
    pub stronger_anti_missile: bool,
    /// ECM jams a line of fire that only passes through its field.
    pub ecm_jams_in_between: bool,

    // Damage.
    /// Leg and gyro hits cost less, and call for a roll for each leg: see `design/legs.rs`.
    pub milder_leg_damage: bool,
    pub autocannon_survives_a_hit: bool,
    /// Only part of an explosion reaches the structure, and it gives one wound rather than two.
    pub caps_explosions: bool,
    /// Outside movement, a pilot rolls once for all the wounds of a phase, at its end.
    pub one_consciousness_roll: bool,
    /// A mech that falls keeps its facing, and its pilot's roll counts only the levels fallen.
    pub simple_falls: bool,
    /// The heat at which a pilot with no life support takes a first and a second wound.
    pub life_support_heats: [u16; 2],
    /// Only lost limbs and torsos and engine hits cripple a mech, and one that has neither legs
    /// nor weapons is lost whatever the victory.
    pub cripples_by_lost_locations: bool,

    // Physical attacks.
    /// What a punch and a kick add to the piloting skill.
    pub punch_modifier: i8,
    pub kick_modifier: i8,
    /// A kick suffers for the actuators of both legs. A quad needs only the pair that kicks, and
    /// its hind legs kick as well as its front ones.
    pub kicks_by_pair_of_legs: bool,
    /// A mech that has not twisted may do so as it strikes.
    pub twists_to_strike: bool,
    /// From the front and the rear, the punch table runs from right to left.
    pub mirrors_punch_table: bool,
    /// A charge does damage by its movement modifier.
    pub charges_by_modifier: bool,
    /// The piloting skill that an immobile target of a collision counts as having.
    pub immobile_piloting: Option<u8>,
    /// What a death from above that hits adds to the attacker's piloting roll.
    pub landing_on_enemy_modifier: i8,
    /// A mech in the way of a displaced one may roll to step aside.
    pub dodges_displacement: bool,
    /// A mech whose charge misses stays where it is.
    pub missed_charge_stays: bool,

    // Further equipment.
    /// Thunderbolts and extended LRMs do half damage within their minimum range.
    pub missiles_need_to_arm: bool,
    /// What a machine gun array adds to its cluster roll.
    pub array_cluster_modifier: i8,
    /// Whether B-pods and M-pods explode.
    pub pods_explode: bool,
    /// A natural 2 ruins a PPC that fires with its capacitor charged.
    pub capacitors_burn_out: bool,
    /// For each step that radical heat sinks have been pushed. The last stands for all beyond it.
    pub radical_numbers: &'static [i8],
    /// What an IndustrialMech adds to the target number of its supercharger.
    pub industrial_supercharger_modifier: i8,
    /// What a command console adds to its side's initiative.
    pub console_initiative: u8,
    /// The heat at which a pilot in a torso cockpit with no life support takes each wound.
    pub torso_life_support_heats: &'static [u16],
    pub watchdog_radius: u8,
    /// Armour that halves damage rounds it up, and reflective armour does not halve heat.
    pub halved_damage_rounds_up: bool,
    /// Hardened armour lowers the critical roll of a hit that breaks it and reaches the structure.
    pub hardened_guards_structure: bool,
    /// Armour-piercing rounds are no harder to hit with, and fewer armours stop their critical roll.
    pub pierces_more_armours: bool,
    /// The shots of a ton of these rounds, in tenths of the usual.
    pub precision_tenths: u16,
    pub armour_piercing_tenths: u16,
    /// Semi-guided rounds ignore some of a tagged target's terrain, rather than its movement.
    pub tag_ignores_terrain: bool,
    /// A C3 spotter needs sight of the target, and ECM halves its help rather than ending it.
    pub networks_need_sight: bool,
    /// TAG and C3 are priced by the Core Rules, and a unit's value is rounded only once.
    pub prices_networks_by_size: bool,
    /// What a claw adds to the piloting skill.
    pub claw_modifier: i8,
    /// A mace that misses calls for a piloting roll.
    pub maces_unbalance: bool,
    /// A lance pierces on 9 rather than 10, more armours than before, and in a charge too.
    pub sharper_lances: bool,
    /// A shield is raised or not, spoils no aim, and adds to a punch rather than striking itself.
    pub simple_shields: bool,
}

/// When the larger side makes the moves that it has over the smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExtraMoves {
    /// All before anyone else moves.
    First,
    /// Spread over the phase, from its start.
    Early,
    /// Spread over the phase, towards its end.
    Late,
}

pub(super) const STANDARD_1: Differences = Differences {
    name: "standard",
    revision: 1,
    must_beat_target_number: false,
    minimum_range: true,
    secondary_targets: true,
    aimed_shots: true,
    reaction_phase: false,
    any_arms_flip: false,
    extra_moves: ExtraMoves::Late,
    all_physical_attacks: true,
    least_jump_heat: 3,
    rolls_for_landing_in_rubble: false,
    water_halves_blows: false,
    flooded_leg_is_lost: true,
    rolls_for_any_gyro_hit: true,
    stealth_jams_own_guidance: false,
    doubles_before_halving: false,
    blades_reach_prone: true,
    explosions_flood: false,
    starts_on_cut_off_edges: false,
    deploys_together: false,
    shares_targets: false,
    has_combined_arms: false,
    runs_on_the_spot_freely: false,
    skips_immobile_units: false,
    passes_immobile_enemies: false,
    eases_terrain: false,
    standing_modifier: 0,
    standing_heat: 1,
    masc_numbers: [3, 5, 7, 11, 13],
    masc_first_rest: 2,
    masc_harms_one_leg: false,
    flanking_secondary_modifier: 2,
    lower_arm_spoils_aim: true,
    fires_prone_with_one_arm: false,
    aims_with_one_die: false,
    land_ranges_under_water: false,
    ultras_jam: true,
    jams_are_harmless: false,
    mrms_scatter: false,
    atm_group: 5,
    flamers_do_both: false,
    heavy_gauss_recoils: true,
    narc_modifier: 0,
    stronger_anti_missile: false,
    ecm_jams_in_between: true,
    milder_leg_damage: false,
    autocannon_survives_a_hit: false,
    caps_explosions: false,
    one_consciousness_roll: false,
    simple_falls: false,
    life_support_heats: [15, 25],
    cripples_by_lost_locations: false,
    punch_modifier: 0,
    kick_modifier: -2,
    kicks_by_pair_of_legs: false,
    twists_to_strike: false,
    mirrors_punch_table: false,
    charges_by_modifier: false,
    immobile_piloting: None,
    landing_on_enemy_modifier: 4,
    dodges_displacement: false,
    missed_charge_stays: false,
    missiles_need_to_arm: true,
    array_cluster_modifier: 0,
    pods_explode: true,
    capacitors_burn_out: true,
    radical_numbers: &[2, 3, 5, 7, 10, 11, 13],
    industrial_supercharger_modifier: 1,
    console_initiative: 2,
    torso_life_support_heats: &[1, 15, 25],
    watchdog_radius: 3,
    halved_damage_rounds_up: false,
    hardened_guards_structure: true,
    pierces_more_armours: false,
    precision_tenths: 5,
    armour_piercing_tenths: 5,
    tag_ignores_terrain: false,
    networks_need_sight: false,
    prices_networks_by_size: false,
    claw_modifier: 1,
    maces_unbalance: true,
    sharper_lances: false,
    simple_shields: false,
};

pub(super) const STANDARD_2: Differences = Differences {
    revision: 2,
    rolls_for_landing_in_rubble: true,
    water_halves_blows: true,
    flooded_leg_is_lost: false,
    rolls_for_any_gyro_hit: false,
    stealth_jams_own_guidance: true,
    doubles_before_halving: true,
    blades_reach_prone: false,
    explosions_flood: true,
    starts_on_cut_off_edges: true,
    deploys_together: true,
    shares_targets: true,
    has_combined_arms: true,
    ..STANDARD_1
};

/// The Core Rules of 2026.
pub(super) const CORE_1: Differences = Differences {
    name: "core",
    revision: 1,
    extra_moves: ExtraMoves::Early,
    flooded_leg_is_lost: true,
    skips_immobile_units: true,
    passes_immobile_enemies: true,
    eases_terrain: true,
    standing_modifier: -1,
    standing_heat: 0,
    masc_numbers: [3, 5, 7, 10, 11],
    masc_first_rest: 1,
    masc_harms_one_leg: true,
    flanking_secondary_modifier: 1,
    lower_arm_spoils_aim: false,
    fires_prone_with_one_arm: true,
    aims_with_one_die: true,
    land_ranges_under_water: true,
    ultras_jam: false,
    jams_are_harmless: true,
    mrms_scatter: true,
    atm_group: 6,
    flamers_do_both: true,
    heavy_gauss_recoils: false,
    narc_modifier: -1,
    stronger_anti_missile: true,
    ecm_jams_in_between: false,
    milder_leg_damage: true,
    autocannon_survives_a_hit: true,
    caps_explosions: true,
    one_consciousness_roll: true,
    simple_falls: true,
    life_support_heats: [10, 20],
    cripples_by_lost_locations: true,
    punch_modifier: -1,
    kick_modifier: -1,
    kicks_by_pair_of_legs: true,
    twists_to_strike: true,
    mirrors_punch_table: true,
    charges_by_modifier: true,
    immobile_piloting: Some(4),
    landing_on_enemy_modifier: 2,
    dodges_displacement: true,
    runs_on_the_spot_freely: true,
    missed_charge_stays: true,
    missiles_need_to_arm: false,
    array_cluster_modifier: 2,
    pods_explode: false,
    capacitors_burn_out: false,
    radical_numbers: &[3, 5, 7, 10, 11],
    industrial_supercharger_modifier: 0,
    console_initiative: 0,
    torso_life_support_heats: &[1, 15],
    watchdog_radius: 6,
    halved_damage_rounds_up: true,
    hardened_guards_structure: false,
    pierces_more_armours: true,
    precision_tenths: 6,
    armour_piercing_tenths: 8,
    tag_ignores_terrain: true,
    networks_need_sight: true,
    prices_networks_by_size: true,
    claw_modifier: 0,
    maces_unbalance: false,
    sharper_lances: true,
    simple_shields: true,
    ..STANDARD_2
};

/// The primer is a short summary of the game, with the standard rules wherever it is silent.
pub(super) const fn primer(standard: Differences) -> Differences {
    Differences {
        name: "primer",
        must_beat_target_number: true,
        minimum_range: false,
        secondary_targets: false,
        aimed_shots: false,
        reaction_phase: true,
        any_arms_flip: true,
        extra_moves: ExtraMoves::First,
        all_physical_attacks: false,
        least_jump_heat: 0,
        ..standard
    }
}
