//! Who the variants of a comparison or a tuning are measured against.

use crate::arena::plan::{Part, Plan, Player, Schedule, number_twins};
use crate::base::problem::Problem;

/// A plan without its first player: what each variant of that player has to face.
pub struct Opposition {
    plan: Plan,
    pub first: Player,
    /// In solo games, the part that the opposition brings.
    brings: Option<Part>,
}

pub fn first_is_the_opponent() -> Problem {
    Problem::new("the first player is the one that varies, so `against` must name another")
}

impl Opposition {
    /// What is left of `plan` when these parts of its first player vary.
    pub fn new(mut plan: Plan, varied: &[Part]) -> Result<Opposition, Problem> {
        let first = plan.players[0].clone();
        let mut brings = None;
        match plan.schedule {
            Schedule::Solo => {
                let mut parts = [Part::Placement, Part::Strategy].into_iter();
                brings = parts.find(|part| !varied.contains(part));
                let shares_varied =
                    |it: &Player| varied.iter().all(|part| part.of(it) == part.of(&first));
                plan.players.retain(shares_varied);
            }
            Schedule::Against(0) => return Err(first_is_the_opponent()),
            Schedule::Against(opponent) => plan.players = vec![plan.players.swap_remove(opponent)],
            // A player on its own is measured against itself.
            _ if plan.players.len() == 1 => {}
            _ => plan.players = plan.players.split_off(1),
        }
        Ok(Opposition {
            plan,
            first,
            brings,
        })
    }

    /// The matchups of each variant.
    pub fn size(&self) -> usize {
        self.plan.players.len()
    }

    /// A plan in which each variant in turn meets all the opposition.
    pub fn meet(&self, variants: &[Player]) -> Plan {
        let mut plan = self.plan.clone();
        if plan.schedule == Schedule::Solo {
            let facing = |variant: &Player, opponent: &Player| {
                let brought = self
                    .brings
                    .and_then(|part| Some((part, part.of(opponent)?.clone())));
                brought.map_or(variant.clone(), |(part, strategy)| {
                    part.replace(&self.plan, variant, strategy)
                })
            };
            let meetings = |variant| self.plan.players.iter().map(move |it| facing(variant, it));
            plan.players = variants.iter().flat_map(meetings).collect();
        } else {
            plan.players = [variants, &plan.players].concat();
            plan.schedule = Schedule::Challengers(variants.len());
        }
        number_twins(&mut plan.players);
        plan
    }
}
