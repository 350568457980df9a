//! What the A and the B of a comparison stand for.

use super::draft::{Draft, GameDraft, Given};
use super::mech::force_name;
use super::naval::{naval_name, resolve_placement};
use super::resolve::Resolver;
use super::variants::Part;
use crate::arena::plan::{Plan, Player, Setting};
use crate::base::problem::Problem;
use crate::naval::Rules;

impl Resolver<'_> {
    /// The first player with each of two AIs, placements, tactics or forces, and their labels.
    pub fn rivals(
        &mut self,
        draft: &Draft,
        plan: &mut Plan,
        rivals: [&Given; 2],
    ) -> Result<(Part, [(String, Player); 2]), Problem> {
        let other_part = match draft.game {
            GameDraft::Naval(_) => Part::Placement,
            GameDraft::Mech(_) => Part::Units,
        };
        let [as_strategy, as_other] = [Part::Strategy, other_part]
            .map(|part| rivals.map(|it| self.rival(draft, plan, part, it)));
        match (as_strategy, as_other) {
            ([Ok(a), Ok(b)], _) => Ok((Part::Strategy, [a, b])),
            (_, [Ok(a), Ok(b)]) => Ok((other_part, [a, b])),
            ([Err(one), _], [Err(other), _]) | ([_, Err(one)], [_, Err(other)]) => {
                // Of the two readings, the one that got further says more.
                let is_lost = |it: &Problem| {
                    it.message.starts_with("unknown")
                        && it.message.contains("; choose from")
                        && !it.message.contains("parameter")
                };
                Err(match (is_lost(&one), is_lost(&other)) {
                    (true, true) => Problem::new(format!("{one}; or, {other}")),
                    (true, false) => other,
                    (false, _) => one,
                })
            }
            _ => Err(Problem::new(
                "`--a` and `--b` must be of one kind: two AIs, placements, tactics or units",
            )),
        }
    }

    fn rival(
        &mut self,
        draft: &Draft,
        plan: &mut Plan,
        part: Part,
        given: &Given,
    ) -> Result<(String, Player), Problem> {
        let first = &plan.players[0];
        let strategy = match (&mut plan.setting, &draft.game) {
            (Setting::Naval(setting), _) => {
                let rules = Rules::new(setting.rules.clone())?;
                match part {
                    Part::Placement => resolve_placement(given, setting, &rules, self.guests)?,
                    _ => self.ai(given, &rules)?,
                }
            }
            (_, GameDraft::Mech(mech)) if part == Part::Units => {
                let mut side = self.mech_opponent(mech, given)?;
                // One mech stands in for the first of the side, with its pilot and its place.
                if let [unit] = &side.units[..] {
                    let design = unit.design.clone();
                    side.units.clone_from(&first.units);
                    side.units[0].design = design;
                }
                let label = std::mem::replace(&mut side.name, force_name(&side.units));
                return Ok((
                    label,
                    Player {
                        strategy: first.strategy.clone(),
                        ..side
                    },
                ));
            }
            _ => self.tactic(given)?,
        };
        let label = strategy.label.clone();
        let mut player = part.replace(first, strategy);
        if player.name == first.name
            && (first.placement.is_none() || first.name != naval_name(first))
        {
            player.name = format!("{} ({label})", first.name);
        }
        Ok((label, player))
    }
}
