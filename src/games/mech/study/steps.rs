//! The single steps by which the weaker side of a fight can be helped, and what several come to.

use std::collections::BTreeMap;

use super::guessed_slope;
use crate::arena::plan::{Plan, Player};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::games::mech::scenario::{Change, UnitPool};
use crate::games::mech::setting::{battle_values_of, units_of};
use crate::mech::{Battle, Skill, Unit};
use crate::study::{Factor, Forecast, Terms};

/// How far one skill of one pilot may move.
const MAX_POINTS: u8 = 3;
const MAX_UNIT_STEPS: usize = 4;
/// A unit swapped, added or dropped is as large a change as this many points of skill, and twice
/// that for a side of one.
const UNIT_STEP_SIZE: usize = 2;
/// Of a large pool, only enough units are weighed to make about this many swaps.
const MAX_SWAPS: usize = 400;

/// What `balance` may change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Means {
    Skill,
    Unit,
}

/// Units are named by their places: in the side, and then in the pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Gunnery(usize),
    Piloting(usize),
    Swap(usize, usize),
    Add(usize),
    Drop(usize),
}

pub struct Step {
    pub side: Side,
    pub action: Action,
    /// Of the weaker side's log-odds.
    pub terms: Terms,
}

/// A changed fight: the numbers of its steps, in order. A step of skill may be there several times.
pub type Variant = Vec<usize>;

pub struct Steps<'a> {
    fight: &'a Plan,
    pool: Option<&'a UnitPool>,
    pub weaker: Side,
    pub all: Vec<Step>,
}

impl Action {
    pub fn means(self) -> Means {
        match self {
            Action::Gunnery(_) | Action::Piloting(_) => Means::Skill,
            Action::Swap(..) | Action::Add(_) | Action::Drop(_) => Means::Unit,
        }
    }

    fn place(self) -> Option<usize> {
        match self {
            Action::Gunnery(place)
            | Action::Piloting(place)
            | Action::Swap(place, _)
            | Action::Drop(place) => Some(place),
            Action::Add(_) => None,
        }
    }

    fn stock(self) -> Option<usize> {
        match self {
            Action::Swap(_, stock) | Action::Add(stock) => Some(stock),
            _ => None,
        }
    }
}

impl<'a> Steps<'a> {
    /// Enters their factors in `forecast`. With no pool there are only steps of skill.
    pub fn new(
        fight: &'a Plan,
        pool: Option<&'a UnitPool>,
        weaker: Side,
        forecast: &mut Forecast,
    ) -> Steps<'a> {
        let mut steps = Steps {
            fight,
            pool,
            weaker,
            all: Vec::new(),
        };
        let count = fight
            .players
            .iter()
            .map(|it| units_of(it).len())
            .sum::<usize>();
        let slope = guessed_slope(count.div_ceil(2));
        // The rulebook charges much for piloting, which seldom decides a game.
        let [gunnery, piloting, price] =
            [1.0, 0.4, 0.8].map(|it| forecast.factor(it * slope, it * slope / 2.0));
        let numbers = forecast.factor(0.0, 0.4);
        let misjudgement = |forecast: &mut Forecast| forecast.factor(0.0, slope / 4.0);
        let newcomers = pool
            .map(|it| spread(it, (MAX_SWAPS / count).max(8)))
            .unwrap_or_default();
        let newcomers: Vec<(usize, &Unit, Factor)> = newcomers
            .into_iter()
            .map(|(stock, unit)| (stock, unit, misjudgement(forecast)))
            .collect();
        for side in Side::BOTH {
            let (units, values) = (
                units_of(steps.player(side)),
                battle_values_of(fight, steps.player(side)),
            );
            let total = f64::from(values.iter().sum::<u32>().max(1));
            let sign = if side == weaker { 1.0 } else { -1.0 };
            let share =
                |unit: &Unit, skill: Skill| f64::from(unit.design.battle_value(skill)) / total;
            let gain = |share: f64| sign * libm::log1p(share.max(-0.95));
            // That a mech is a match for itself is no answer.
            let rival = units_of(steps.player(side.other()));
            let is_mirror = |new: &Unit| count == 2 && rival[0].design == new.design;
            let mut add = |action, terms| {
                steps.all.push(Step {
                    side,
                    action,
                    terms,
                })
            };
            for (place, unit) in units.iter().enumerate() {
                let (own, left) = (share(unit, unit.skill), misjudgement(forecast));
                for (action, factor, points) in [
                    (Action::Gunnery(place), gunnery, [1, 0]),
                    (Action::Piloting(place), piloting, [0, 1]),
                ] {
                    if let Some(skill) = moved(unit.skill, points, side == weaker) {
                        let amount = gain(share(unit, skill) - own);
                        add(
                            action,
                            vec![(factor, amount), (misjudgement(forecast), amount)],
                        );
                    }
                }
                for &(stock, new, brought) in newcomers
                    .iter()
                    .filter(|it| it.1.design != unit.design && !is_mirror(it.1))
                {
                    let new = share(new, unit.skill);
                    let terms = vec![
                        (price, gain(new - own)),
                        (brought, sign * new.min(1.0)),
                        (left, -sign * own),
                    ];
                    add(Action::Swap(place, stock), terms);
                }
                if pool.is_some() && side != weaker && units.len() > 1 {
                    add(
                        Action::Drop(place),
                        vec![(price, gain(-own)), (left, own), (numbers, 1.0)],
                    );
                }
            }
            for &(stock, new, brought) in newcomers.iter().filter(|_| side == weaker) {
                let new = share(new, units[0].skill);
                add(
                    Action::Add(stock),
                    vec![
                        (price, gain(new)),
                        (brought, new / (1.0 + new)),
                        (numbers, 1.0),
                    ],
                );
            }
        }
        steps
    }

    fn player(&self, side: Side) -> &'a Player {
        &self.fight.players[usize::from(side == Side::B)]
    }

    fn of<'b>(&'b self, variant: &'b [usize]) -> impl Iterator<Item = &'b Step> + Clone {
        variant.iter().map(|&step| &self.all[step])
    }

    pub fn size(&self, variant: &[usize]) -> usize {
        let size = |step: &Step| match step.action.means() {
            Means::Skill => 1,
            Means::Unit if units_of(self.player(step.side)).len() == 1 => 2 * UNIT_STEP_SIZE,
            Means::Unit => UNIT_STEP_SIZE,
        };
        self.of(variant).map(size).sum()
    }

    /// Whether `next` can be taken after the steps of `variant`.
    pub fn allows(&self, variant: &[usize], next: &Step) -> bool {
        let (units, action) = (units_of(self.player(next.side)), next.action);
        let own = self
            .of(variant)
            .filter(|it| it.side == next.side)
            .map(|it| it.action);
        let mut at_its_place = own.clone().filter(|it| it.place() == action.place());
        let count = |is_it: &dyn Fn(&Action) -> bool| own.clone().filter(is_it).count();
        let is_taken = self.pool.is_some_and(|it| it.is_collection)
            && action.stock().is_some()
            && self
                .of(variant)
                .any(|it| it.action.stock() == action.stock());
        let unit_steps = self
            .of(variant)
            .filter(|it| it.action.means() == Means::Unit);
        match action {
            Action::Gunnery(place) | Action::Piloting(place) => {
                let points = 1 + count(&|it| *it == action) as u8;
                let by = if action == Action::Gunnery(place) {
                    [points, 0]
                } else {
                    [0, points]
                };
                points <= MAX_POINTS
                    && moved(units[place].skill, by, next.side == self.weaker).is_some()
                    && at_its_place.all(|it| it != Action::Drop(place))
            }
            _ if is_taken || unit_steps.count() == MAX_UNIT_STEPS => false,
            Action::Swap(..) => at_its_place.all(|it| it.means() == Means::Skill),
            Action::Add(_) => units.len() + at_its_place.count() < Battle::MAX_UNITS,
            Action::Drop(_) => {
                at_its_place.next().is_none()
                    && count(&|it| matches!(it, Action::Drop(_))) + 1 < units.len()
            }
        }
    }

    /// What a variant does to one side, in an order that leaves each place as it was given.
    pub fn changes(&self, variant: &[usize], side: Side) -> Vec<Change<usize>> {
        let (mut changes, mut drops, mut pilots) =
            (Vec::new(), Vec::new(), BTreeMap::<usize, [u8; 2]>::new());
        for step in self.of(variant).filter(|it| it.side == side) {
            match step.action {
                Action::Gunnery(place) => pilots.entry(place).or_default()[0] += 1,
                Action::Piloting(place) => pilots.entry(place).or_default()[1] += 1,
                Action::Swap(place, stock) => changes.push(Change::Swap(place, stock)),
                Action::Add(stock) => changes.push(Change::Add(stock)),
                Action::Drop(place) => drops.insert(0, Change::Drop(place)),
            }
        }
        for (place, points) in pilots {
            let skill = moved(
                units_of(self.player(side))[place].skill,
                points,
                side == self.weaker,
            );
            changes.push(Change::Pilot {
                place: Some(place),
                gunnery: skill.map(|it| it.gunnery),
                piloting: skill.map(|it| it.piloting),
            });
        }
        changes.extend(drops);
        changes
    }

    fn stock(&self, place: usize) -> &'a Unit {
        &self
            .pool
            .expect("only a pool gives steps that bring a unit")
            .stock[place]
            .unit
    }

    pub fn players(&self, variant: &[usize]) -> Result<BySide<Player>, Problem> {
        let mut players = BySide::from_fn(|side| self.player(side).clone());
        for side in Side::BOTH {
            for change in self.changes(variant, side) {
                change
                    .with_unit(|&stock| Ok(self.stock(stock).clone()))?
                    .apply(&mut players[side])?;
            }
        }
        Ok(players)
    }

    /// A phrase for each side that changes, such as "side a: Atlas AS7-D 4/5 to 3/5".
    pub fn in_words(&self, variant: &[usize]) -> Vec<String> {
        let of_side = |side: Side| {
            let units = units_of(self.player(side));
            let mut names: Vec<String> =
                units.iter().map(|it| it.design.name().to_owned()).collect();
            for (place, name) in names.iter_mut().enumerate() {
                if units.iter().filter(|it| it.design.name() == name).count() > 1 {
                    *name += &format!(" (unit {})", place + 1);
                }
            }
            let phrase = |change: Change<usize>| match change {
                Change::Pilot {
                    place,
                    gunnery,
                    piloting,
                } => {
                    let (place, old) =
                        place.map_or((0, units[0].skill), |it| (it, units[it].skill));
                    let new = Skill {
                        gunnery: gunnery.unwrap_or(old.gunnery),
                        piloting: piloting.unwrap_or(old.piloting),
                    };
                    format!("{} {old} to {new}", names[place])
                }
                Change::Swap(place, stock) => {
                    let new = self.stock(stock).design.name();
                    format!(
                        "swap {} for {new}",
                        std::mem::replace(&mut names[place], new.to_owned())
                    )
                }
                Change::Add(stock) => {
                    format!("add {} {}", self.stock(stock).design.name(), units[0].skill)
                }
                Change::Drop(place) => format!("drop {}", names[place]),
            };
            let phrases: Vec<String> = self
                .changes(variant, side)
                .into_iter()
                .map(phrase)
                .collect();
            (!phrases.is_empty()).then(|| format!("side {side}: {}", phrases.join(", ")))
        };
        Side::BOTH.into_iter().filter_map(of_side).collect()
    }
}

/// A skill made better or worse by these points of gunnery and piloting, if it can be.
fn moved(skill: Skill, [gunnery, piloting]: [u8; 2], is_better: bool) -> Option<Skill> {
    let level = |old: u8, points: u8| match is_better {
        true => old.checked_sub(points),
        false => Some(old + points).filter(|&it| it <= Skill::WORST),
    };
    Some(Skill {
        gunnery: level(skill.gunnery, gunnery)?,
        piloting: level(skill.piloting, piloting)?,
    })
}

/// At most so many units of a pool with their places, from its cheapest to its dearest.
fn spread(pool: &UnitPool, most: usize) -> Vec<(usize, &Unit)> {
    let mut units: Vec<(usize, &Unit)> = pool.stock.iter().map(|it| &it.unit).enumerate().collect();
    units.sort_by_cached_key(|it| it.1.design.battle_value(Skill::default()));
    match units.len() {
        count if count <= most => units,
        count => (0..most)
            .map(|it| units[it * (count - 1) / (most - 1)])
            .collect(),
    }
}
