//! The game and a decision as the plain data that a bot is shown (`docs/mech-bots.md`). Bots rely on
//! every field, so fields may be added, but none may change.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Value, json};

use super::choices::{Choice, Gear, Odds};
use crate::base::game::Side;
use crate::mech::board::{Destination, Facing, Gait, Hex};
use crate::mech::combat::Blow;
use crate::mech::design::Mount;
use crate::mech::game::{DecisionKind, Entrant, Move, View};
use crate::mech::rules::{Location, Rules, chance, members};
use crate::mech::unit::Mech;

#[derive(Serialize)]
pub(crate) struct ShownGame {
    side: Side,
    rules: Rules,
    map: Value,
    units: Vec<Value>,
}

#[derive(Serialize)]
pub(crate) struct ShownDecision {
    decision: &'static str,
    turn: u16,
    unit: u8,
    units: Vec<Value>,
    /// Those that the game has damaged or changed.
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    hexes: serde_json::Map<String, Value>,
    choices: Vec<ShownChoice>,
}

#[derive(Serialize)]
pub(crate) struct ShownChoice {
    id: usize,
    #[serde(flatten)]
    action: Action,
}

#[derive(Serialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    Pass,
    Stealth,
    Mover {
        unit: usize,
    },
    Move(ShownMove),
    Stand {
        gait: Gait,
        chance: f64,
    },
    Drop,
    Ram {
        target: usize,
        #[serde(flatten)]
        way: ShownMove,
        chance: f64,
        damage: f64,
    },
    Stance {
        twist: i8,
        flipped: bool,
    },
    Shot {
        weapon: u8,
        mode: String,
        target: u8,
        chance: f64,
        damage: f64,
        heat: u8,
    },
    Demolish {
        hex: Hex,
        chance: f64,
        damage: f64,
    },
    Unjam,
    ChargeCapacitors,
    CoolantPod,
    RadicalSinks,
    Strike {
        blow: Blow,
        limbs: Vec<Location>,
        target: usize,
        chance: f64,
        damage: f64,
    },
}

#[derive(Serialize)]
struct ShownMove {
    gait: Gait,
    hex: Hex,
    elevation: u8,
    facing: Facing,
    evasion: u8,
    heat: u16,
    /// To the nearest enemy.
    range: Option<u8>,
    risky: bool,
}

pub(super) fn game(view: &View) -> ShownGame {
    let map = &view.ground.map;
    let hexes = map.hexes().map(|hex| terrain(view, hex));
    ShownGame {
        side: view.me.side,
        rules: view.rules(),
        map: json!({"width": map.width(), "height": map.height(), "hexes": Value::from_iter(hexes)}),
        units: view.mechs.iter().map(design).collect(),
    }
}

fn terrain(view: &View, hex: Hex) -> (String, Value) {
    let tile = view.ground.map.tile(hex);
    let sides = |exits: u8| Vec::from_iter(members(exits.into()).map(|side| Facing::ALL[side]));
    let mut shown = json!({
        "level": tile.level,
        "depth": tile.depth,
        "woods": tile.woods,
        "rough": tile.rough,
        "rubble": tile.rubble,
        "paved": tile.paved,
        "impassable": tile.impassable,
        "roads": sides(tile.roads),
    });
    let ground = tile
        .ground
        .names()
        .chain((tile.industrial > 0).then_some("industrial"));
    shown["ground"] = Value::from_iter(ground);
    shown["points"] = view.ground_damage().of(&view.ground.map, hex).left.into();
    shown["structure"] = tile.structure.map_or(Value::Null, |it| {
json!({"kind": it.kind.name(), "height": it.height, "exits": sides(it.exits), "blast": it.blast})
});
    (hex.to_string(), shown)
}

pub(super) fn decision(view: &View, choices: &[Choice]) -> ShownDecision {
    let shown = ShownChoices::new(view);
    ShownDecision {
        decision: view.kind.name(),
        turn: view.turn,
        unit: view.me.id,
        units: view.mechs.iter().map(|it| state(view, it)).collect(),
        hexes: (view.ground_damage().hexes().iter())
            .map(|it| terrain(view, it.hex))
            .collect(),
        choices: (choices.iter().enumerate())
            .map(|(id, choice)| shown.show(id, choice))
            .collect(),
    }
}

fn design(mech: &Mech) -> Value {
    let weapon = |mount: &Mount| {
        let mode = mech.design.modes[mount.modes.clone()].first();
        json!({
            "name": mount.weapon.name,
            "location": mount.location,
            "rear": mount.rear || mount.location == Location::Rear,
            "heat": mount.weapon.heat * u8::from(!mech.design.is_vehicle()),
            "damage": mode.map_or([0.0; 3], |it| it.mean_damage.map(rounded)),
            "minimum_range": mount.weapon.ranges.minimum,
            "ranges": mount.weapon.ranges.brackets,
        })
    };
    json!({
        "id": mech.id,
        "kind": mech.design.kind(),
        "side": mech.side,
        "name": mech.name(),
        "tons": mech.tons(),
        "quad": mech.design.is_quad(),
        "motive": mech.motive(),
        "gunnery": mech.skill.gunnery,
        "piloting": mech.skill.piloting,
        "weapons": Value::from_iter(mech.design.mounts.iter().map(weapon)),
    })
}

fn state(view: &View, mech: &Mech) -> Value {
    let (map, now) = (&view.ground.map, Entrant::of(mech));
    if !mech.is_alive() {
        return json!({"id": mech.id, "kind": mech.design.kind(), "side": mech.side, "in_play": false});
    }
    json!({
        "id": mech.id,
        "kind": mech.design.kind(),
        "side": mech.side,
        "in_play": true,
        "hex": mech.hex,
        "facing": mech.facing,
        "elevation": mech.elevation,
        "twist": mech.front(),
        "stuck": mech.stuck.is_some(),
        "stunned": mech.vehicle.stunned > 0,
        "prone": mech.prone,
        "immobile": mech.is_immobile() || mech.vehicle.is_immobilised,
        "stealth": mech.stealth_on,
        "withdrawing": mech.is_withdrawing,
        "moved": mech.turn.moved,
        "gait": mech.turn.gait,
        "evasion": mech.evasion(),
        "walk_mp": mech.walk_mp(),
        "run_mp": mech.mp(Gait::Run, map),
        "jump_mp": mech.mp(Gait::Jump, map),
        "piloting_chance": rounded(chance(mech.piloting().total())),
        "heat": mech.heat,
        "heat_forecast": mech.heat_forecast(map),
        "wounds": mech.wounds,
        "armour": now.armour,
        "rear_armour": now.rear_armour,
        "structure": now.structure,
        "ready": Vec::from_iter(members(mech.ready)),
        "bins": now.bins,
        "hits": now.hits,
    })
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4
}

/// Shows the choices of one decision.
pub(crate) struct ShownChoices<'a> {
    view: &'a View<'a>,
    /// By gait.
    destinations: [Cow<'a, [Destination]>; 4],
}

impl<'a> ShownChoices<'a> {
    pub fn new(view: &'a View<'a>) -> ShownChoices<'a> {
        let destinations = [Gait::Still, Gait::Walk, Gait::Run, Gait::Jump].map(|gait| {
            let is_open = gait != Gait::Still && view.kind == DecisionKind::Movement;
            let from = is_open.then(|| view.departure(gait)).flatten();
            from.map_or_else(Cow::default, |it| view.destinations_past_enemies(it))
        });
        ShownChoices { view, destinations }
    }

    pub fn show(&self, id: usize, choice: &Choice) -> ShownChoice {
        let action = match *choice {
            Choice::Pass => Action::Pass,
            Choice::Stealth => Action::Stealth,
            Choice::Mover(unit) => Action::Mover { unit },
            Choice::Move(ref order) => Action::Move(self.way(order)),
            Choice::Stand(ref order, chance) => Action::Stand {
                gait: order.gait,
                chance: rounded(chance),
            },
            Choice::Drop(_) => Action::Drop,
            Choice::Ram(ref order, target, Odds { chance, damage }) => Action::Ram {
                target,
                way: self.way(order),
                chance: rounded(chance),
                damage: rounded(damage),
            },
            Choice::Stance(stance) => Action::Stance {
                twist: stance.twist,
                flipped: stance.flipped,
            },
            Choice::Shot(shot) => {
                let mode = &self.view.me.design.modes[usize::from(shot.mode)];
                Action::Shot {
                    weapon: mode.mount,
                    mode: mode.describe(),
                    target: shot.target,
                    chance: rounded(shot.chance()),
                    damage: rounded(shot.damage()),
                    heat: shot.heat(),
                }
            }
            Choice::Demolish(hex, Odds { chance, damage }) => Action::Demolish {
                hex,
                chance: rounded(chance),
                damage: rounded(damage),
            },
            Choice::Gear(Gear::Unjam) => Action::Unjam,
            Choice::Gear(Gear::ChargeCapacitors) => Action::ChargeCapacitors,
            Choice::Gear(Gear::CoolantPod) => Action::CoolantPod,
            Choice::Gear(Gear::RadicalSinks) => Action::RadicalSinks,
            Choice::Strike(strike, Odds { chance, damage }) => Action::Strike {
                blow: strike.blow,
                limbs: strike.limbs.iter().collect(),
                target: strike.target,
                chance: rounded(chance),
                damage: rounded(damage),
            },
        };
        ShownChoice { id, action }
    }

    fn way(&self, order: &Move) -> ShownMove {
        let (view, gait) = (self.view, order.gait);
        let place = view.ground.ways.index(order.place());
        let arrival = Destination::find(&self.destinations[gait as usize], place)
            .map(|it| it.arrivals[order.facing as usize])
            .filter(|it| it.is_reached());
        // Only a turn on the ground, a ram and a run with boosters go where no plain move does.
        let is_risky = arrival.map_or(!view.me.prone, |it| it.is_risky() || order.ram.is_some());
        ShownMove {
            gait,
            hex: order.to,
            elevation: order.elevation,
            facing: order.facing,
            evasion: order.evasion(),
            heat: view.me.gait_heat(gait, order.hexes),
            range: view.enemies().map(|it| it.hex.distance(order.to)).min(),
            risky: is_risky || view.me.must_roll_after(gait),
        }
    }
}
