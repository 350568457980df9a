//! The legal choices of a decision, one by one, for players outside the crate. A volley is put
//! together from several, and any other order is one choice.
//!
//! Aimed shots, called blows and MASC are left out.

use std::fmt;

use crate::mech::board::{Facing, Gait};
use crate::mech::combat::{Blow, LineOfFire, MeleeAttack, MeleePair};
use crate::mech::design::MAX_MOUNTS;
use crate::mech::game::{DecisionKind, Move, Order, Shot, Strike, View, Volley};
use crate::mech::rules::{Location, Locations, Reason, chance, members};
use crate::mech::unit::{Mech, Stance};

#[derive(Clone, Debug)]
pub(crate) enum Choice {
    /// Does nothing; in the fire phase, nothing more.
    Pass,
    Stealth,
    /// The unit that moves next.
    Mover(usize),
    /// A charge and death from above are moves too.
    Move(Move),
    Stance(Stance),
    Shot(Shot),
    Gear(Gear),
    Strike(Strike, Odds),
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

/// A decision that is being made. Once it has given an order, it is ready for the next.
#[derive(Clone, Default)]
pub(crate) struct Chooser {
    volley: Volley,
}

impl Chooser {
    /// Replaces `choices` with those that are open now. There is at least one.
    pub fn list(&self, view: &View, choices: &mut Vec<Choice>) {
        choices.clear();
        choices.extend((view.kind != DecisionKind::NextMover).then_some(Choice::Pass));
        match view.kind {
            DecisionKind::Stealth => choices.push(Choice::Stealth),
            DecisionKind::NextMover => {
                choices.extend(view.unmoved().map(|mech| Choice::Mover(mech.id.into())));
            }
            DecisionKind::Movement => {
                // The first move is the halt.
                choices.extend(view.moves().into_iter().skip(1).map(Choice::Move));
                view.enemies()
                    .for_each(|enemy| list_rams(view, enemy, choices));
            }
            DecisionKind::Stance => {
                let of_twist = |twist| [false, true].map(|flipped| Stance { twist, flipped });
                let stances = [-1, 0, 1].into_iter().flat_map(of_twist);
                let is_open = |&it: &Stance| it != Stance::default() && view.me.can_take(it);
                choices.extend(stances.filter(is_open).map(Choice::Stance));
            }
            DecisionKind::Fire => {
                self.list_shots(view, choices);
                self.list_gear(view, choices);
            }
            DecisionKind::Strike => {
                (view.adjacent_enemies()).for_each(|enemy| list_strikes(view, enemy, choices));
            }
        }
    }

    /// Takes one of the listed choices, and gives the order if that completes it.
    pub fn take(&mut self, view: &View, choice: &Choice) -> Option<Order> {
        match *choice {
            Choice::Pass if view.kind == DecisionKind::Fire => {
                return Some(Order::Fire(std::mem::take(&mut self.volley)));
            }
            Choice::Pass => return Some(view.pass()),
            Choice::Stealth => return Some(Order::Stealth(true)),
            Choice::Mover(unit) => return Some(Order::NextMover(unit)),
            Choice::Move(ref order) => return Some(Order::Movement(view.planned(order.clone()))),
            Choice::Stance(stance) => return Some(Order::Stance(stance)),
            Choice::Strike(strike, _) => return Some(Order::Strike(Some(strike))),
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

    /// The shots of the volley so far.
    pub fn shots(&self) -> &[Shot] {
        &self.volley.shots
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
        if self.volley.unjams && !view.set.jams_are_harmless {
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

    fn list_gear(&self, view: &View, choices: &mut Vec<Choice>) {
        let (me, volley) = (view.me, &self.volley);
        let may_unjam = me.jammed != 0
            && matches!(me.turn.gait, Gait::Still | Gait::Walk)
            && (volley.shots.is_empty() || view.set.jams_are_harmless);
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
                {
                    choices.push(Choice::Move(order));
                    *is_listed = true;
                }
            }
        }
    }
}

fn list_strikes(view: &View, enemy: &Mech, choices: &mut Vec<Choice>) {
    let Ok(melee) = MeleePair::new(&view.ground.map, view.set, view.me, enemy) else {
        return;
    };
    let mut offer = |blow, limbs, attacks: &[MeleeAttack]| {
        let to_hit = |it: &MeleeAttack| chance(view.set.to_hit(it.target_number.total()));
        let odds = Odds {
            chance: attacks.iter().map(to_hit).sum::<f32>() / attacks.len() as f32,
            damage: attacks.iter().map(|it| f32::from(it.damage)).sum(),
        };
        let strike = Strike {
            blow,
            target: enemy.id.into(),
            limbs,
            called: None,
        };
        choices.push(Choice::Strike(strike, odds));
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

impl Choice {
    /// In a few words.
    pub fn describe(&self, view: &View) -> String {
        let name = |unit: usize| Tag(&view.mechs[unit]);
        match self {
            Choice::Pass => "pass".to_owned(),
            Choice::Stealth => "switch stealth on".to_owned(),
            Choice::Mover(unit) => format!("move {} next", name(*unit)),
            Choice::Move(order) => {
                let gait = format!("{:?}", order.gait).to_lowercase();
                let way = format!("{gait} to {}, facing {}", order.to, order.facing);
                match order.ram {
                    Some(target) => format!("{way}, into {}", name(target)),
                    None if order.stands_up() => format!("stand up to {gait}"),
                    None if order.lies_down() => "drop prone".to_owned(),
                    None => way,
                }
            }
            Choice::Stance(Stance { twist, flipped }) => {
                let torso = ["twist left", "face ahead", "twist right"][(twist + 1) as usize];
                format!(
                    "{torso}{}",
                    if *flipped { " and flip the arms" } else { "" }
                )
            }
            Choice::Shot(shot) => {
                let mode = &view.me.design.modes[usize::from(shot.mode)];
                let mount = &view.me.design.mounts[usize::from(mode.mount)];
                let (weapon, target) = (mode.weapon.name, name(shot.target.into()));
                let odds = format!("{:.0}% for {:.1}", 100.0 * shot.chance(), shot.damage());
                format!(
                    "fire {weapon} ({}) at {target}: {odds}",
                    mount.location.code()
                )
            }
            Choice::Gear(Gear::Unjam) => "clear the jam".to_owned(),
            Choice::Gear(Gear::ChargeCapacitors) => "charge the capacitors".to_owned(),
            Choice::Gear(Gear::CoolantPod) => "use a coolant pod".to_owned(),
            Choice::Gear(Gear::RadicalSinks) => "use the radical heat sinks".to_owned(),
            Choice::Strike(strike, Odds { chance, damage }) => {
                let blow = format!("{:?}", strike.blow).to_lowercase();
                let limbs: Vec<&str> = strike.limbs.iter().map(Location::code).collect();
                let (limbs, target) = (limbs.join(", "), name(strike.target));
                format!(
                    "{blow} ({limbs}) at {target}: {:.0}% for {damage}",
                    100.0 * chance
                )
            }
        }
    }
}

/// `A1` and so on, as in a replay.
struct Tag<'a>(&'a Mech<'a>);

impl fmt::Display for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.0.side.letter().to_uppercase(),
            self.0.rank + 1
        )
    }
}
