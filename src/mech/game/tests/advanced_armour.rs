//! Special armour and structure, armoured components and shields.

use super::core_rules::{armed, both};
use super::*;
use crate::mech::equipment::{Frame, Plating};
use crate::mech::game::resolve::HitDirection;

fn plated(plating: Plating, frame: Frame, equipment: &str) -> Scene {
    Scene::new(
        &custom_rig(100, 3, equipment, |it| {
            (it.plating, it.frame) = ([plating; 8], frame)
        }),
        "0508",
    )
}

/// What a hit takes off the armour and the structure of a leg with these points, and then off the torso.
fn losses(scene: &Scene, [armour, structure]: [u8; 2], damage: u8, harm: Harm) -> Vec<(u8, u8)> {
    let scene = scene.with(0, |it| {
        (*it.armour.at_mut(LL, false), it.structure[LL]) = (armour, structure)
    });
    told!(scene.after(1, |it| it.damage(0, LL, false, damage, harm)), Event::Damage { armour, structure, .. } => (armour, structure))
}

#[test]
fn each_armour_takes_its_own_share_of_each_kind_of_hit() {
    use Harm::*;
    use Plating::*;
    let lamellor = plated(FerroLamellor, Frame::Standard, "");
    assert_eq!(
        [1, 2, 5, 10, 15].map(|it| losses(&lamellor, [30, 9], it, Ballistic)[0].0),
        [0, 1, 4, 8, 12]
    );
    for (plating, armour, damage, harm, expected) in [
        (FerroLamellor, 20, 6, Reengineered, [(6, 0); 2]),
        (FerroLamellor, 20, 10, ArmourPiercing, [(10, 0), (8, 0)]),
        (Reflective, 20, 5, Energy, [(2, 0), (3, 0)]),
        (Reflective, 20, 11, Physical, [(20, 1); 2]),
        (Reflective, 20, 6, Reengineered, [(6, 0); 2]),
        (Reactive, 20, 5, Missile, [(2, 0), (3, 0)]),
        (Reactive, 20, 5, Ballistic, [(5, 0); 2]),
        (BallisticReinforced, 3, 10, Ballistic, [(3, 2); 2]),
        (BallisticReinforced, 0, 6, Ballistic, [(0, 6); 2]),
        (Hardened, 8, 10, Energy, [(8, 2); 2]),
        (Hardened, 20, 6, Reengineered, [(12, 0); 2]),
        (ImpactResistant, 20, 10, Physical, [(7, 0); 2]),
    ] {
        assert_eq!(
            both(&plated(plating, Frame::Standard, ""), |it| losses(
                it,
                [armour, 9],
                damage,
                harm
            )[0]),
            expected,
            "{plating:?} {harm:?}"
        );
    }
}

#[test]
fn composite_structure_takes_double_and_reinforced_half() {
    assert_eq!(
        losses(
            &plated(Plating::Standard, Frame::Reinforced, ""),
            [0, 10],
            5,
            Harm::Energy
        ),
        [(0, 3)]
    );
    assert_eq!(
        losses(
            &plated(Plating::Standard, Frame::Composite, ""),
            [0, 6],
            5,
            Harm::Energy
        ),
        [(0, 6), (2, 0)]
    );
}

#[test]
fn armour_and_structure_move_the_critical_roll() {
    let rolls = |plating, frame, damage| {
        let scene = plated(plating, frame, "").with(0, |it| *it.armour.at_mut(LL, false) = 7);
        let kick = HitDirection::open(Table::Kick, Flank::Left, Harm::Energy);
        told!(scene.after(1, |it| { it.hit(0, damage, kick); }), Event::CriticalRoll { roll, .. } => roll as i8)
    };
    let usual = rolls(Plating::Standard, Frame::Standard, 8)[0];
    assert_eq!(rolls(Plating::Hardened, Frame::Standard, 8), [usual - 2]);
    assert_eq!(
        [Frame::Reinforced, Frame::Industrial].map(|it| rolls(Plating::Standard, it, 8)[0]),
        [usual - 1, usual + 2]
    );
    assert_eq!(
        [5, 6].map(|it| rolls(Plating::Commercial, Frame::Standard, it).len()),
        [0, 1]
    );
    assert_eq!(
        [Plating::AntiPenetrative, Plating::Reflective]
            .map(|it| it.against_piercing(Harm::ArmourPiercing, STANDARD.set)),
        [None, Some(2)]
    );
}

#[test]
fn hardened_armour_is_counted_in_halves_and_slows_its_mech() {
    let [usual, hardened] =
        [Plating::Standard, Plating::Hardened].map(|it| plated(it, Frame::Standard, "").mechs[0]);
    assert_eq!(
        (
            hardened.armour(),
            hardened.boosted_mp(0),
            hardened.piloting().total()
        ),
        (2 * usual.armour(), 4, 6)
    );
}

#[test]
fn some_armour_halves_the_heat_of_a_flamer() {
    let heat = |plating| {
        let scene = armed("RT: Flamer", "0506")
            .against(plated(plating, Frame::Standard, "").mechs[0].design)
            .firing(0, "Flamer", 1, 1);
        told!(scene.when_it_hits(), Event::Heated { heat, .. } => heat)[0]
    };
    assert_eq!(
        [
            Plating::Standard,
            Plating::Reflective,
            Plating::HeatDissipating
        ]
        .map(heat),
        [2, 1, 1]
    );
}

#[test]
fn a_critical_hit_may_set_reactive_armour_off() {
    let scene = plated(
        Plating::Reactive,
        Frame::Standard,
        "LT: Reactive Armour, Reactive Armour, Reactive Armour, Medium Laser",
    );
    let mechs = Vec::from_iter(
        (0..300).map(|seed| scene.after(seed, |it| it.strike_slots(0, LT, 1)).mechs[0]),
    );
    let is_bare = |it: &&Mech| {
        (
            it.armour.at(LT, false),
            it.armour.at(LT, true),
            it.structure[LT],
        ) == (0, 0, 20)
    };
    assert!((4..25).contains(&mechs.iter().filter(is_bare).count()));
    assert!(mechs.iter().all(|it| is_bare(&it) != (it.usable() == 0)));
}

#[test]
fn an_armoured_slot_ignores_its_first_hit() {
    let laser = rig(50, 4, "LT: Medium Laser").mounts[0].part();
    let scene = Scene::new(
        &custom_rig(50, 4, "LT: Medium Laser", |it| {
            it.armoured.0[LT].push(laser)
        }),
        "0508",
    );
    assert_eq!(
        [1, 2].map(|hits| scene.after(0, |it| it.strike_slots(0, LT, hits)).mechs[0].usable()),
        [1, 0]
    );
}

#[test]
fn a_shield_covers_as_much_as_the_mechs_own_fire_allows() {
    let scene = Scene::new(
        &rig(
            50,
            4,
            "LA: Medium Shield, Small Laser; RT: Jump Jet, Jump Jet",
        ),
        "0506",
    );
    let shielded = |scene: &Scene, fired: &[Location]| {
        let mech = scene
            .with(0, |it| it.turn.fired_from = fired.iter().copied().collect())
            .mechs[0];
        Vec::from_iter(
            Location::ALL
                .into_iter()
                .filter(|&at| mech.shield_covers(LA, at, false)),
        )
    };
    assert_eq!(
        both(&scene, |it| shielded(it, &[RA])),
        [vec![HD, CT, LT, LA, LL], vec![CT, LT, LA, LL]]
    );
    assert_eq!(
        both(&scene, |it| shielded(it, &[CT])),
        [vec![LT, LA], vec![LA]]
    );
    assert_eq!(
        (scene.mechs[0].walk_mp(), scene.mechs[0].condition.jets),
        (3, 1)
    );
    assert_eq!(both(&scene.fires("Small Laser"), Scene::number), [5, 4]);
    let kick = |harm| HitDirection::open(Table::Kick, Flank::Left, harm);
    let taken = |scene: &Scene, harm| {
        told!(scene.after(0, |it| { it.hit(0, 8, kick(harm)); }), Event::Damage { armour, .. } => armour)
            [0]
    };
    let worn = [
        scene.broken(&[(LA, "Medium Shield")]),
        scene.with(0, |it| it.gear.shield_hits[0] = 18),
    ];
    assert_eq!(
        [
            taken(&scene, Harm::Energy),
            taken(&scene, Harm::Fall),
            taken(&worn[0], Harm::Energy),
            taken(&worn[1], Harm::Energy)
        ],
        [3, 8, 4, 8]
    );
    assert_eq!(scene.striking(Blow::Club, &[LA]).number(), 2);
    assert_eq!(
        both(&scene.striking(Blow::Punch, &[LA]), |it| it
            .when_it_hits()
            .hits(1)[0]),
        [5, 7]
    );
}
