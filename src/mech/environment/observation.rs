//! A battle as the numbers that a learner is shown. Only the dice are hidden in BattleTech.

use super::actions::Actions;
use crate::base::game::Side;
use crate::mech::agent::choices::{Choice, Chooser};
use crate::mech::board::{Gait, Map, Motive};
use crate::mech::game::{DecisionKind, View, whole_points};
use crate::mech::rules::Location;
use crate::mech::unit::Mech;

const TERRAIN: usize = 6;
/// What a mixed battle adds for each hex, and for each unit.
const FURTHER_TERRAIN: usize = 6;
const FURTHER_STATE: usize = 7;

/// What an observation has of each unit.
#[rustfmt::skip]
pub const UNIT_FIELDS: [&str; 42] = [
    "in_play", "deciding", "column", "row", "facing", "twist", "tons", "gunnery", "piloting",
    "walk_mp", "jump_mp", "heat", "heat_forecast", "wounds", "prone", "immobile", "stealth",
    "withdrawing", "moved", "gait", "hexes_moved", "weapons_ready", "ammunition",
    "armour_hd", "armour_ct", "armour_lt", "armour_rt", "armour_la", "armour_ra", "armour_ll",
    "armour_rl", "armour_ct_rear", "armour_lt_rear", "armour_rt_rear",
    "structure_hd", "structure_ct", "structure_lt", "structure_rt", "structure_la", "structure_ra",
    "structure_ll", "structure_rl",
];

/// The name and the shape of each part, in order.
pub fn parts(actions: &Actions) -> Vec<(&'static str, Vec<usize>)> {
    let mut parts = vec![
        ("decision", vec![DecisionKind::ALL.len()]),
        ("turn", vec![1]),
        ("volley", vec![3]),
        ("units", vec![2, actions.units, UNIT_FIELDS.len()]),
        ("odds", vec![actions.attacks().len(), 3]),
        ("map", vec![actions.height, actions.width, TERRAIN]),
    ];
    if actions.is_mixed {
        parts.push((
            "terrain",
            vec![actions.height, actions.width, FURTHER_TERRAIN],
        ));
        parts.push(("vehicles", vec![2, actions.units, FURTHER_STATE]));
    }
    parts
}

/// What the side that must decide has before it.
pub struct Offer<'a> {
    pub view: &'a View<'a>,
    pub chooser: &'a Chooser,
}

/// A battle from the seat of `side`.
pub struct Scene<'a> {
    pub side: Side,
    pub turn: u16,
    pub mechs: &'a [Mech<'a>],
    pub map: &'a Map,
    pub offer: Option<Offer<'a>>,
}

impl<'a> Scene<'a> {
    pub fn of_decision(view: &'a View<'a>, chooser: &'a Chooser) -> Scene<'a> {
        Scene {
            side: view.me.side,
            turn: view.turn,
            mechs: view.mechs,
            map: &view.ground.map,
            offer: Some(Offer { view, chooser }),
        }
    }

    pub fn write(&self, actions: &Actions, out: &mut Vec<f32>, mask: &mut Vec<u8>) {
        let offer = self.offer.as_ref();
        out.clear();
        out.extend(
            DecisionKind::ALL.map(|kind| f32::from(offer.is_some_and(|it| it.view.kind == kind))),
        );
        let volley = offer.map_or(&[][..], |it| it.chooser.shots());
        out.extend([
            f32::from(self.turn),
            volley.len() as f32,
            volley
                .iter()
                .fold(0.0, |sum, it| sum + it.chance() * it.damage()),
            volley
                .iter()
                .fold(0.0, |sum, it| sum + f32::from(it.heat())),
        ]);
        for side in [self.side, self.side.other()] {
            let end = out.len() + actions.units * UNIT_FIELDS.len();
            for mech in self.mechs.iter().filter(|mech| mech.side == side) {
                self.write_unit(mech, out);
            }
            out.resize(end, 0.0);
        }
        let (odds, attacks) = (out.len(), actions.attacks());
        out.resize(odds + 3 * attacks.len(), 0.0);
        mask.clear();
        mask.resize(actions.count(), 0);
        for (choice, view) in offer
            .iter()
            .flat_map(|it| it.chooser.choices().iter().map(|choice| (choice, it.view)))
        {
            let action = actions.number(choice, view);
            debug_assert!(mask[action] == 0, "two choices are action {action}");
            mask[action] = 1;
            let figures = match choice {
                Choice::Shot(shot) => [shot.chance(), shot.damage(), shot.heat().into()],
                Choice::Strike(_, odds) | Choice::Ram(_, _, odds) => {
                    [odds.chance, odds.damage, 0.0]
                }
                _ => continue,
            };
            out[odds + 3 * (action - attacks.start)..][..3].copy_from_slice(&figures);
        }
        out.extend(self.map.tiles().iter().flat_map(|tile| -> [f32; TERRAIN] {
            [
                tile.level.into(),
                tile.depth.into(),
                tile.woods.into(),
                (tile.rough || tile.rubble).into(),
                (tile.paved || tile.roads != 0).into(),
                tile.impassable.into(),
            ]
        }));
        if actions.is_mixed {
            self.write_mixed(actions, out);
        }
    }

    fn write_mixed(&self, actions: &Actions, out: &mut Vec<f32>) {
        for (hex, tile) in self.map.hexes().zip(self.map.tiles()) {
            let points = self.offer.as_ref().map_or(whole_points(*tile), |it| {
                it.view.ground_damage().of(self.map, hex).left
            });
            out.extend::<[f32; FURTHER_TERRAIN]>([
                tile.structure.map_or(0, |it| it.kind as u8 + 1).into(),
                tile.structure.map_or(0, |it| it.height).into(),
                points.into(),
                tile.cost(Motive::Legs).into(),
                tile.bog_modifier(Motive::Tracked).is_some().into(),
                tile.is_treacherous().into(),
            ]);
        }
        for side in [self.side, self.side.other()] {
            let end = out.len() + actions.units * FURTHER_STATE;
            for mech in self.mechs.iter().filter(|mech| mech.side == side) {
                let figures: [u8; FURTHER_STATE] = [
                    mech.motive() as u8,
                    mech.elevation,
                    mech.stuck.is_some().into(),
                    mech.vehicle.is_immobilised.into(),
                    mech.vehicle.stunned,
                    mech.front().rem_euclid(6) as u8,
                    mech.can_twist().into(),
                ];
                out.extend(figures.map(|it| f32::from(it * u8::from(mech.is_alive()))));
            }
            out.resize(end, 0.0);
        }
    }

    fn write_unit(&self, mech: &Mech, out: &mut Vec<f32>) {
        if !mech.is_alive() {
            return out.extend([0.0; UNIT_FIELDS.len()]);
        }
        let is_deciding = self
            .offer
            .as_ref()
            .is_some_and(|it| it.view.me.id == mech.id);
        out.extend([
            1.0,
            is_deciding.into(),
            mech.hex.x.into(),
            mech.hex.y.into(),
            (mech.facing as u8).into(),
            mech.turn.stance.twist.into(),
            mech.tons().into(),
            mech.skill.gunnery.into(),
            mech.skill.piloting.into(),
            mech.walk_mp().into(),
            mech.mp(Gait::Jump, self.map).into(),
            mech.heat.into(),
            mech.heat_forecast(self.map) as f32,
            mech.wounds.into(),
            mech.prone.into(),
            mech.is_immobile().into(),
            mech.stealth_on.into(),
            mech.is_withdrawing.into(),
            mech.turn.moved.into(),
            (mech.turn.gait as u8).into(),
            mech.turn.hexes.into(),
            mech.ready.count_ones() as f32,
            mech.shots_in(mech.loaded).into(),
        ]);
        out.extend(mech.armour.0.map(f32::from));
        out.extend(Location::ALL.map(|at| f32::from(mech.structure[at])));
    }
}
