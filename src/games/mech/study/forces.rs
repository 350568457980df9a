//! The forces that a budget buys from a pool.

use std::ops::RangeInclusive;

use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::base::text::{counted, thousands};
use crate::games::mech::scenario::UnitPool;
use crate::mech::{RuleSet, Skill, Unit, battle_values};

/// Green, regular, veteran and elite: the pilots that can be hired, as gunnery. Piloting is one more.
const RANKS: [u8; 4] = [5, 4, 3, 2];
/// How many exchanges of two units are tried, for each unit of a force.
const EXCHANGES: usize = 40;

/// What may be bought.
#[derive(Clone, Debug)]
pub struct Purchase {
    pub budget: u32,
    /// How many units.
    pub sizes: RangeInclusive<usize>,
    /// Of every pilot. Without it, units keep any pilots that they have, and others are hired.
    pub skill: Option<Skill>,
}

/// A unit of the pool with one pilot.
pub struct Offer {
    pub stock: usize,
    pub skill: Skill,
    pub price: u32,
}

/// The numbers of its offers, the dearest first.
pub type Force = Vec<usize>;

pub struct Market {
    pub pool: UnitPool,
    pub budget: u32,
    /// The cheapest first.
    pub offers: Vec<Offer>,
    /// The cheapest force of each size that the budget allows, the smallest first.
    pub cheapest: Vec<Force>,
    set: RuleSet,
}

impl Market {
    /// Refuses a pool and a budget that allow no force.
    pub fn new(pool: UnitPool, purchase: &Purchase, set: RuleSet) -> Result<Market, Problem> {
        let mut offers = Vec::new();
        for (stock, unit) in pool.stock.iter().map(|it| &it.unit).enumerate() {
            let skills = match purchase.skill.or(pool.has_pilots.then_some(unit.skill)) {
                Some(skill) => vec![skill],
                None => RANKS
                    .map(|gunnery| Skill {
                        gunnery,
                        piloting: gunnery + 1,
                    })
                    .into(),
            };
            let price = |skill| {
                battle_values(
                    &[Unit {
                        skill,
                        ..unit.clone()
                    }],
                    set,
                )[0]
            };
            offers.extend(skills.into_iter().map(|skill| Offer {
                stock,
                skill,
                price: price(skill),
            }));
        }
        offers.sort_by_key(|it| it.price);
        let mut market = Market {
            pool,
            budget: purchase.budget,
            offers,
            cheapest: Vec::new(),
            set,
        };
        let all: Vec<usize> = (0..market.offers.len()).collect();
        let cheapest = |size| market.cheapest_of(&all, size, market.pool.is_collection);
        let mut forces: Vec<Force> = purchase.sizes.clone().map_while(cheapest).collect();
        let (name, least) = (
            &market.pool.source.value,
            counted(*purchase.sizes.start() as u64, "unit"),
        );
        let Some(smallest) = forces.first() else {
            let held = counted(market.pool.stock.len() as u64, "unit");
            return Err(Problem::new(format!(
                "`{name}` has {held} to pick from, each only once, so it allows no force of {least}: lower `--size`"
            )));
        };
        if market.price(smallest) > market.budget {
            return Err(Problem::new(format!(
                "{} BV buys no force of {least} from `{name}`: the cheapest costs {} ({}); raise `--bv`",
                thousands(market.budget.into()),
                thousands(market.price(smallest).into()),
                market.in_words(smallest)
            )));
        }
        forces.retain(|it| market.price(it) <= market.budget);
        market.cheapest = forces;
        market.offers.retain(|it| it.price <= purchase.budget);
        Ok(market)
    }

    pub fn units(&self, force: &[usize]) -> Vec<Unit> {
        let unit = |offer: &Offer| Unit {
            skill: offer.skill,
            ..self.pool.stock[offer.stock].unit.clone()
        };
        force
            .iter()
            .map(|&offer| unit(&self.offers[offer]))
            .collect()
    }

    /// The names of its units, whatever their pilots, in order.
    pub fn names(&self, force: &[usize]) -> Vec<&str> {
        let name = |&offer: &usize| self.pool.stock[self.offers[offer].stock].unit.design.name();
        let mut names: Vec<&str> = force.iter().map(name).collect();
        names.sort_unstable();
        names
    }

    fn in_words(&self, force: &[usize]) -> String {
        let words = |unit: &Unit| format!("{} {}", unit.design.name(), unit.skill);
        self.units(force)
            .iter()
            .map(words)
            .collect::<Vec<_>>()
            .join(" + ")
    }

    /// It can be more than the sum of its offers, where one unit guides another's missiles.
    fn price(&self, force: &[usize]) -> u32 {
        battle_values(&self.units(force), self.set).iter().sum()
    }

    /// From `offers`, which are in order of price. If `once`, no unit of the pool is there twice.
    fn cheapest_of(&self, offers: &[usize], size: usize, once: bool) -> Option<Force> {
        let mut force: Force = Vec::new();
        for _ in 0..size {
            let next = *offers
                .iter()
                .find(|&&it| !once || !self.has_its_unit(&force, it))?;
            force.insert(0, next);
        }
        Some(force)
    }

    fn has_its_unit(&self, force: &[usize], offer: usize) -> bool {
        force
            .iter()
            .any(|&it| self.offers[it].stock == self.offers[offer].stock)
    }

    /// A force of this size whose offers have about the highest sum of `values` that the budget buys.
    pub fn best(
        &self,
        values: &[f64],
        size: usize,
        once: bool,
        random: &mut Random,
    ) -> Option<Force> {
        let offers = self.unbeaten(values, if once { size } else { 1 });
        let cost = |force: &[usize]| force.iter().map(|&it| self.offers[it].price).sum::<u32>();
        let value = |force: &[usize]| force.iter().map(|&it| values[it]).sum::<f64>();
        let is_free = |force: &[usize], offer: usize| !once || !self.has_its_unit(force, offer);
        let mut best = self
            .cheapest_of(&offers, size, once)
            .filter(|it| cost(it) <= self.budget)?;
        for _ in 0..EXCHANGES * size {
            let (mut force, mut draw) = (best.clone(), |count: usize| {
                random.below(count as u32) as usize
            });
            force.swap_remove(draw(size));
            if size > 1 {
                force.swap_remove(draw(size - 1));
                let any = offers[draw(offers.len())];
                force.extend(is_free(&force, any).then_some(any));
            }
            let left = self.budget.saturating_sub(cost(&force));
            let affordable = offers
                .iter()
                .copied()
                .take_while(|&it| self.offers[it].price <= left);
            force.extend(
                affordable
                    .filter(|&it| is_free(&force, it))
                    .max_by(|&x, &y| values[x].total_cmp(&values[y])),
            );
            if force.len() == size
                && value(&force) > value(&best)
                && self.price(&force) <= self.budget
            {
                best = force;
            }
        }
        best.sort_unstable_by(|x, y| y.cmp(x));
        (self.price(&best) <= self.budget).then_some(best)
    }

    /// The offers that are not both dearer and worse than those of `rivals` different units.
    fn unbeaten(&self, values: &[f64], rivals: usize) -> Vec<usize> {
        // The best so far of each of the best units, the best first.
        let mut leaders: Vec<usize> = Vec::new();
        let is_kept = |&offer: &usize| {
            let rank = leaders.partition_point(|&it| values[it] >= values[offer]);
            if rank >= rivals || self.has_its_unit(&leaders[..rank], offer) {
                return false;
            }
            leaders.retain(|&it| self.offers[it].stock != self.offers[offer].stock);
            leaders.insert(rank, offer);
            leaders.truncate(rivals);
            true
        };
        (0..self.offers.len()).filter(is_kept).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::{Seed, Stream};
    use crate::games::mech::scenario::{Filter, MechDraft};
    use crate::scenario::{Given, Remarks};

    #[test]
    fn the_best_force_is_nearly_that_of_trying_them_all() {
        let (draft, filter) = (MechDraft::default(), Filter::default());
        let pool = UnitPool::read(
            &Given::typed("built-in"),
            &draft,
            &filter,
            &mut Remarks::default(),
        )
        .unwrap();
        let purchase = Purchase {
            budget: 3600,
            sizes: 3..=3,
            skill: None,
        };
        let market = Market::new(pool, &purchase, RuleSet::STANDARD).unwrap();
        let (count, random) = (market.offers.len(), &mut Seed::from(1).stream(Stream::Dice));
        for once in [false, true].repeat(10) {
            let worth = |it: &Offer| f64::from(it.price) * f64::from(70 + random.below(60));
            let values: Vec<f64> = market.offers.iter().map(worth).collect();
            let value = |force: &[usize]| force.iter().map(|&it| values[it]).sum::<f64>();
            let is_legal = |force: &[usize]| {
                let repeats = (1..3).any(|it| market.has_its_unit(&force[..it], force[it]));
                !(once && repeats)
                    && force.iter().map(|&it| market.offers[it].price).sum::<u32>() <= 3600
            };
            let all =
                (0..count.pow(3)).map(|it| [it % count, it / count % count, it / count / count]);
            let most = all
                .filter(|it| is_legal(it))
                .map(|it| value(&it))
                .fold(0.0, f64::max);
            let found = market.best(&values, 3, once, random).unwrap();
            assert!(is_legal(&found) && value(&found) > 0.93 * most, "{found:?}");
        }
    }
}
