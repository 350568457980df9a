//! The legal choices of a decision, one by one, for bots and learning environments. A volley is put
//! together from several, and any other order is one choice.
//!
//! Stored forfeits and bots' games name a choice by its place in the list, so under a released rule
//! set the list must stay as it is. It leaves out aimed shots and called blows.

use std::borrow::Cow;

use crate::mech::board::{Departure, Destination, Facing, Gait, Hex, MAX_RANGE, intervening};
use crate::mech::combat::{Blow, LineOfFire, MeleeAttack, MeleePair};
use crate::mech::design::MAX_MOUNTS;
use crate::mech::game::{DecisionKind, Move, Order, Shot, Strike, View, Volley, whole_points};
use crate::mech::rules::{Location, Locations, Reason, chance, members};
use crate::mech::unit::{Mech, Stance};

#[derive(Clone, Debug)]
pub(crate) enum Choice {
    /// Does nothing; in the fire phase, nothing more.
    Pass,
    Stealth,
    /// The unit that moves next.
    Mover(usize),
    Move(Move),
    /// With the chance that it gets up.
    Stand(Move, f32),
    Drop(Move),
    /// A charge or death from above, at this unit.
    Ram(Move, usize, Odds),
    Stance(Stance),
    Shot(Shot),
    Gear(Gear),
    Strike(Strike, Odds),
    /// A whole volley of all that bears, at a hex.
    Demolish(Hex, Odds),
}

/// What a volley can hold beside shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gear {
    Unjam,
    /// Of every PPC that has not fired.
    ChargeCapacitors,
    CoolantPod,
    RadicalSinks,
}

/// Of two punches: the mean chance, and the damage of both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Odds {
    pub chance: f32,
    pub damage: f32,
}

impl Odds {
    fn of(view: &View, attacks: &[MeleeAttack]) -> Odds {
        let to_hit = |it: &MeleeAttack| chance(view.set.to_hit(it.target_number.total()));
        Odds {
            chance: attacks.iter().map(to_hit).sum::<f32>() / attacks.len() as f32,
            damage: attacks.iter().map(|it| f32::from(it.damage)).sum(),
        }
    }
}

/// A decision that is being made. Once it has given an order, it is ready for the next.
#[derive(Clone, Default)]
pub(crate) struct Chooser {
    volley: Volley,
    choices: Vec<Choice>,
}

impl Chooser {
    /// Lists the choices that are open now. If there is only one, it is taken and gives the order.
    pub fn open(&mut self, view: &View) -> Option<Order> {
        self.list(view);
        (self.choices.len() == 1).then(|| self.take(view, 0))?
    }

    /// As they were last listed.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The shots of the volley so far.
    pub fn shots(&self) -> &[Shot] {
        &self.volley.shots
    }

    /// Takes one of the listed choices, and gives the order if that completes it.
    pub fn take(&mut self, view: &View, place: usize) -> Option<Order> {
        match self.choices[place] {
            Choice::Pass if view.kind == DecisionKind::Fire => {
                return Some(Order::Fire(std::mem::take(&mut self.volley)));
            }
            Choice::Pass => return Some(view.pass()),
            Choice::Stealth => return Some(Order::Stealth(true)),
            Choice::Mover(unit) => return Some(Order::NextMover(unit)),
            Choice::Move(ref order)
            | Choice::Stand(ref order, _)
            | Choice::Drop(ref order)
            | Choice::Ram(ref order, ..) => {
                return Some(Order::Movement(view.planned(order.clone())));
            }
            Choice::Stance(stance) => return Some(Order::Stance(stance)),
            Choice::Strike(strike, _) => return Some(Order::Strike(Some(strike))),
            Choice::Demolish(hex, _) => {
                return Some(Order::Fire(view.volley_at(hex).unwrap_or_default()));
            }
            Choice::Shot(shot) => self.volley.shots.push(shot),
            Choice::Gear(Gear::Unjam) => self.volley.unjams = true,
            Choice::Gear(Gear::ChargeCapacitors) => {
                self.volley.charges = view.me.chargeable() & !self.used_mounts(view);
            }
            Choice::Gear(Gear::CoolantPod) => self.volley.uses_coolant_pod = true,
            Choice::Gear(Gear::RadicalSinks) => self.volley.uses_radical_sinks = true,
        }
        None
    }

    /// The order of several listed choices. In a volley, each is taken if it can still go with
    /// those before it.
    pub fn take_all(&mut self, view: &View, places: &[usize]) -> Order {
        let demolishes = places
            .first()
            .is_some_and(|&it| matches!(self.choices[it], Choice::Demolish(..)));
        if view.kind != DecisionKind::Fire || demolishes {
            let order = places.first().and_then(|&place| self.take(view, place));
            return order.unwrap_or_else(|| view.pass());
        }
        let wishes: Vec<Choice> = places.iter().map(|&it| self.choices[it].clone()).collect();
        for wish in wishes {
            let is_wish = |choice: &Choice| match (choice, &wish) {
                (Choice::Shot(a), Choice::Shot(b)) => (a.mode, a.target) == (b.mode, b.target),
                (Choice::Gear(a), Choice::Gear(b)) => a == b,
                _ => false,
            };
            if let Some(place) = self.choices.iter().position(is_wish) {
                self.take(view, place);
                self.list(view);
            }
        }
        Order::Fire(std::mem::take(&mut self.volley))
    }

    fn list(&mut self, view: &View) {
        let mut choices = std::mem::take(&mut self.choices);
        choices.clear();
        choices.extend((view.kind != DecisionKind::NextMover).then_some(Choice::Pass));
        match view.kind {
            DecisionKind::Stealth => choices.push(Choice::Stealth),
            DecisionKind::NextMover => {
                choices.extend(view.unmoved().map(|mech| Choice::Mover(mech.id.into())));
            }
            DecisionKind::Movement => {
                list_moves(view, &mut choices);
                list_boosted_runs(view, &mut choices);
                (view.enemies()).for_each(|enemy| list_rams(view, enemy, &mut choices));
            }
            DecisionKind::Stance => {
                let of_twist = |twist| [false, true].map(|flipped| Stance { twist, flipped });
                let stances = [-1, 0, 1].into_iter().flat_map(of_twist);
                let is_open = |&it: &Stance| it != view.me.resting_stance() && view.me.can_take(it);
                choices.extend(stances.filter(is_open).map(Choice::Stance));
            }
            DecisionKind::Fire => {
                self.list_shots(view, &mut choices);
                self.list_gear(view, &mut choices);
                self.list_hexes(view, &mut choices);
            }
            DecisionKind::Strike => {
                (view.adjacent_enemies()).for_each(|enemy| list_strikes(view, enemy, &mut choices));
            }
        }
        self.choices = choices;
    }

    fn used_mounts(&self, view: &View) -> u32 {
        let mount = |shot: &Shot| 1 << view.me.design.modes[usize::from(shot.mode)].mount;
        self.shots()
            .iter()
            .map(mount)
            .fold(self.volley.charges, |all, it| all | it)
    }

    fn list_shots(&self, view: &View, choices: &mut Vec<Choice>) {
        let (me, design) = (view.me, view.me.design);
        if self.volley.unjams && !me.fires_while_unjamming() {
            return;
        }
        let (mut reserved, mut fired_from) = ([0; MAX_MOUNTS], Locations::NONE);
        for shot in self.shots() {
            let mode = &design.modes[usize::from(shot.mode)];
            view.reserve(mode, &mut reserved);
            fired_from |= design.mounts[usize::from(mode.mount)].location;
        }
        // A prone mech props itself on one arm.
        let leaves_an_arm = |&mount: &usize| {
            let mut used = fired_from;
            used |= design.mounts[mount].location;
            !me.prone || used.without(design.legs) & Locations::ARMS != Locations::ARMS
        };
        let targets = self.shots().chunk_by(|a, b| a.target == b.target);
        let targets = targets.map(|shots| line_to(view, &view.mechs[usize::from(shots[0].target)]));
        let earlier: Vec<LineOfFire> = targets.collect();
        for enemy in view.enemies() {
            let seen = line_to(view, enemy);
            let Some(secondary) = secondary_modifier(&earlier, &seen) else {
                continue;
            };
            let idle = seen.weapons(me.turn.stance) & !self.used_mounts(view);
            let mounts = members(idle).filter(leaves_an_arm);
            for place in mounts.flat_map(|mount| design.mounts[mount].modes.clone()) {
                let mode = &design.modes[place];
                if let Some(mut solution) = seen.solve(mode)
                    && view.can_spare(mode, &reserved)
                {
                    solution
                        .target_number
                        .add(Reason::SecondaryTarget, secondary);
                    let shot = view.shot(place, &seen, &solution);
                    choices.extend((shot.chance() > 0.0).then_some(Choice::Shot(shot)));
                }
            }
        }
    }

    /// The hexes that hold an enemy or lie on the line to one, and the fuel tanks.
    fn list_hexes(&self, view: &View, choices: &mut Vec<Choice>) {
        let (volley, map, from) = (&self.volley, &view.ground.map, view.me.hex);
        if !volley.shots.is_empty()
            || volley.unjams
            || volley.charges != 0
            || volley.uses_coolant_pod
            || volley.uses_radical_sinks
        {
            return;
        }
        let enemies = view
            .enemies()
            .filter(|it| from.distance(it.hex) <= MAX_RANGE);
        let on_the_way = enemies.flat_map(|it| intervening(from, it.hex).chain([it.hex]));
        let mut hexes: Vec<Hex> = on_the_way
            .filter(|&it| map.contains(it) && whole_points(map.tile(it)) > 0)
            .collect();
        if !view.ground.is_basic {
            hexes.extend(
                map.hexes()
                    .filter(|&it| map.tile(it).structure.is_some_and(|it| it.blast > 0)),
            );
        }
        hexes.sort_unstable_by_key(|&hex| map.index(hex));
        hexes.dedup();
        for (hex, volley) in hexes
            .into_iter()
            .filter_map(|hex| Some((hex, view.volley_at(hex)?)))
        {
            let chance =
                volley.shots.iter().map(Shot::chance).sum::<f32>() / volley.shots.len() as f32;
            let damage = volley.shots.iter().map(Shot::damage).sum();
            choices.push(Choice::Demolish(hex, Odds { chance, damage }));
        }
    }

    fn list_gear(&self, view: &View, choices: &mut Vec<Choice>) {
        let (me, volley) = (view.me, &self.volley);
        let may_unjam = me.may_unjam() && (volley.shots.is_empty() || me.fires_while_unjamming());
        let gear = [
            (Gear::Unjam, may_unjam && !volley.unjams),
            (
                Gear::ChargeCapacitors,
                me.chargeable() & !self.used_mounts(view) != 0,
            ),
            (
                Gear::CoolantPod,
                !volley.uses_coolant_pod && me.coolant_pod().is_some(),
            ),
            (
                Gear::RadicalSinks,
                !volley.uses_radical_sinks && me.radical_number().is_some(),
            ),
        ];
        choices.extend(
            gear.into_iter()
                .filter(|it| it.1)
                .map(|it| Choice::Gear(it.0)),
        );
    }
}

/// Direct if the mech can see its target, as the referee has it.
fn line_to<'a>(view: &View<'a>, enemy: &'a Mech<'a>) -> LineOfFire<'a> {
    let line = view.sight(enemy);
    match line.clear {
        0 => view.indirect_sight(enemy).unwrap_or(line),
        _ => line,
    }
}

/// What a shot along `new` suffers after shots along `earlier`; `None` if it would make the volley
/// illegal. The primary target is the first that is in the front arc, if any is.
fn secondary_modifier(earlier: &[LineOfFire], new: &LineOfFire) -> Option<i8> {
    let all = || earlier.iter().chain([new]);
    let primary = all()
        .find(|line| line.is_in_front())
        .or(all().next())?
        .target
        .id;
    let modifier = |line: &LineOfFire| match line.target.id == primary {
        true => Some(0),
        false => line.as_secondary(),
    };
    let spotter = |line: &LineOfFire| line.spotter.map(|mech| mech.id);
    let shares_its_spotter = |line: &LineOfFire| {
        line.target.id != new.target.id && spotter(line).is_some() && spotter(line) == spotter(new)
    };
    let goes_with = |line| modifier(line).is_some() && !shares_its_spotter(line);
    modifier(new).filter(|_| earlier.iter().all(goes_with))
}

fn list_moves(view: &View, choices: &mut Vec<Choice>) {
    let number = (view.me.piloting()).and(Reason::StandingUp, view.set.standing_modifier);
    let gets_up = match view.me.is_four_footed() {
        true => 1.0,
        false => chance(number.total()),
    };
    // The first move is the halt.
    choices.extend(view.moves().into_iter().skip(1).map(|order| match order {
        _ if order.stands_up() => Choice::Stand(order, gets_up),
        _ if order.lies_down() => Choice::Drop(order),
        _ => Choice::Move(order),
    }));
}

/// The moves that need the further MP of pavement, of MASC or of a supercharger.
fn list_boosted_runs(view: &View, choices: &mut Vec<Choice>) {
    let me = view.me;
    if me.boosters() == 0 && !me.motive().rolls() {
        return;
    }
    for gait in [Gait::Walk, Gait::Run] {
        let Some(plain) = view.departure(gait) else {
            continue;
        };
        let boosted = (1..=me.boosters() * u8::from(gait == Gait::Run)).map(|boosters| Departure {
            mp: me.boosted_mp(boosters).saturating_sub(me.turn.mp_spent),
            ..plain
        });
        let mut slower: Vec<Cow<[Destination]>> = Vec::new();
        for from in view.paved_departure(gait).into_iter().chain(boosted) {
            slower.extend(
                slower
                    .is_empty()
                    .then(|| view.destinations_past_enemies(plain)),
            );
            let destinations = view.destinations_past_enemies(from);
            for destination in destinations.iter() {
                let to = view.ground.ways.places[destination.index()];
                let known = || {
                    slower
                        .iter()
                        .filter_map(|it| Destination::find(it, destination.index()))
                };
                let is_new = |&facing: &Facing| {
                    view.is_free(to.hex)
                        && known().all(|it| !it.arrivals[facing as usize].is_reached())
                };
                let run = |facing| Choice::Move(view.route(&destinations, from, to, facing));
                choices.extend(destination.facings().filter(is_new).map(run));
            }
            slower.push(destinations);
        }
    }
}

/// For each facing, death from above, and a charge at the slower gait that can make it.
fn list_rams(view: &View, enemy: &Mech, choices: &mut Vec<Choice>) {
    for gaits in [&[Gait::Walk, Gait::Run][..], &[Gait::Jump]] {
        let mut is_listed = [false; 6];
        let departures = gaits.iter().filter_map(|&gait| view.departure(gait));
        for from in departures.filter(|&from| view.may_ram(from, enemy)) {
            let destinations = view.ground.destinations(from);
            for (facing, is_listed) in Facing::ALL.into_iter().zip(&mut is_listed) {
                if !*is_listed
                    && let Some((order, _)) = view.ram(from, &destinations, enemy, facing)
                    && let Some(odds) = ram_odds(view, &order, enemy)
                {
                    choices.push(Choice::Ram(order, enemy.id.into(), odds));
                    *is_listed = true;
                }
            }
        }
    }
}

fn ram_odds(view: &View, order: &Move, enemy: &Mech) -> Option<Odds> {
    let arrived = view.me.after(order);
    let melee = MeleePair::new(&view.ground.map, view.set, &arrived, enemy).ok()?;
    let attack = match order.gait {
        Gait::Jump => melee.death_from_above(),
        _ => melee.charge(),
    };
    Some(Odds::of(view, &[attack.ok()?]))
}

fn list_strikes(view: &View, enemy: &Mech, choices: &mut Vec<Choice>) {
    let Ok(melee) = MeleePair::new(&view.ground.map, view.set, view.me, enemy) else {
        return;
    };
    let mut offer = |blow, limbs, attacks: &[MeleeAttack]| {
        let strike = Strike {
            blow,
            target: enemy.id.into(),
            limbs,
            called: None,
        };
        choices.push(Choice::Strike(strike, Odds::of(view, attacks)));
    };
    for limb in Location::ALL {
        for blows in [
            &[Blow::Punch][..],
            &[Blow::Kick],
            &[Blow::Hatchet, Blow::Sword, Blow::Club],
        ] {
            let swing = |&blow: &Blow| Some((blow, melee.swing(blow, limb, None).ok()?));
            if let Some((blow, attack)) = blows.iter().find_map(swing) {
                offer(blow, limb.into(), &[attack]);
            }
        }
    }
    let arms = [Location::LeftArm, Location::RightArm];
    if let [Ok(left), Ok(right)] = arms.map(|arm| melee.swing(Blow::Punch, arm, None)) {
        offer(Blow::Punch, Locations::ARMS, &[left, right]);
    }
    if let Ok(push) = melee.push() {
        offer(Blow::Push, Locations::ARMS, &[push]);
    }
}
