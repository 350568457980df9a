//! Variants of a plan's first player, for sweeps, comparisons and tuning.

use super::draft::{Draft, GameDraft, Given};
use super::mech::force_name;
use super::naval::{naval_name, resolve_placement};
use super::resolve::{Resolver, name_twins};
use super::values::Sweep;
use crate::arena::plan::{MOST_MATCHUPS, Plan, Player, Schedule, Setting, Strategy};
use crate::mech::TACTICS;
use crate::naval::{AIS, PLACEMENTS, Rules};
use crate::problem::Problem;
use crate::rng::Seed;
use crate::spec::{Catalogue, Param, Spec};

/// What variants of a player differ in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// The naval AI or the mech tactic.
    Strategy,
    Placement,
    Units,
}

/// One parameter of the first player.
#[derive(Clone, Debug)]
pub struct Knob {
    pub part: Part,
    pub param: &'static Param,
    /// The parameter's name, behind `placement.` where the AI has one of that name too.
    pub name: String,
}

/// A plan without its first player: what each variant of that player has to face.
pub struct Opposition {
    plan: Plan,
    pub first: Player,
    /// In solo games, the part that the opposition brings.
    brings: Option<Part>,
}

impl Part {
    fn of(self, player: &Player) -> Option<&Strategy> {
        match self {
            Part::Strategy => Some(&player.strategy),
            Part::Placement => player.placement.as_ref(),
            Part::Units => None,
        }
    }

    /// The parsed strategy, unless it is a guest or absent.
    fn spec(self, player: &Player) -> Option<Spec> {
        let catalogue: &Catalogue = match self {
            Part::Placement => &PLACEMENTS,
            _ if player.placement.is_some() => &AIS,
            _ => &TACTICS,
        };
        let strategy = self.of(player).filter(|strategy| strategy.spec.is_some())?;
        catalogue.parse(&strategy.label).ok()
    }

    /// `player` with another strategy in this part. A name that was made from the old one follows.
    fn replace(self, player: &Player, strategy: Strategy) -> Player {
        let mut changed = player.clone();
        match self {
            Part::Placement => changed.placement = Some(strategy),
            _ => changed.strategy = strategy,
        }
        if player.placement.is_some() && player.name == naval_name(player) {
            changed.name = naval_name(&changed);
        }
        changed
    }
}

impl Knob {
    pub fn find(player: &Player, name: &str) -> Result<Knob, Problem> {
        let mut knobs: Vec<Knob> = Vec::new();
        for part in [Part::Strategy, Part::Placement] {
            let spec = part.spec(player).filter(|spec| spec.name() != "file");
            for param in spec.map_or(&[][..], |spec| spec.entry.params) {
                let is_taken = knobs.iter().any(|knob| knob.name == param.name);
                let name = format!("{}{}", if is_taken { "placement." } else { "" }, param.name);
                knobs.push(Knob { part, param, name });
            }
        }
        let is_named = |knob: &&Knob| {
            let qualified = format!("placement.{}", knob.param.name);
            knob.name.eq_ignore_ascii_case(name)
                || knob.part == Part::Placement && qualified.eq_ignore_ascii_case(name)
        };
        knobs.iter().find(is_named).cloned().ok_or_else(|| {
            let owner = &player.strategy.label;
            if knobs.is_empty() {
                return Problem::new(format!("the first player, `{owner}`, has no parameters"));
            }
            let names = knobs.iter().map(|knob| knob.name.as_str());
            Problem::unknown(
                &format!("parameter of the first player (`{owner}`)"),
                name,
                names,
            )
        })
    }

    pub fn value(&self, player: &Player) -> String {
        self.part
            .spec(player)
            .map(|spec| spec.text(self.param.name))
            .unwrap_or_default()
    }

    /// `player` with each knob turned to its value.
    pub fn turn_all(knobs: &[Knob], values: &[String], player: &Player) -> Result<Player, Problem> {
        let mut changed = player.clone();
        for (knob, value) in knobs.iter().zip(values) {
            let mut spec = knob
                .part
                .spec(&changed)
                .expect("a knob was found on a built-in strategy");
            spec.set(knob.param.name, value)?;
            changed = knob.part.replace(&changed, Strategy::from(&spec));
            changed
                .swept
                .push((knob.name.clone(), spec.text(knob.param.name)));
        }
        if changed.name == player.name {
            let settings = changed
                .swept
                .iter()
                .map(|(name, value)| format!("{name}={value}"));
            changed.name = format!(
                "{} ({})",
                player.name,
                settings.collect::<Vec<_>>().join(" ")
            );
        }
        Ok(changed)
    }

    /// Whether no knob appears twice.
    pub fn check_distinct(knobs: &[Knob]) -> Result<(), Problem> {
        let is_repeat =
            |&(index, knob): &(usize, &Knob)| knobs[..index].iter().any(|it| it.name == knob.name);
        match knobs.iter().enumerate().find(is_repeat) {
            Some((_, knob)) => Err(Problem::new(format!("`{}` is given twice", knob.name))),
            None => Ok(()),
        }
    }
}

/// Replaces the first player by a variant for each point of the sweeps' grid.
pub(super) fn sweep(plan: &mut Plan, sweeps: &[Given<Sweep>]) -> Result<(), Problem> {
    let Some(last) = sweeps.last() else {
        return Ok(());
    };
    let first = plan.players[0].clone();
    let (mut knobs, mut grid) = (Vec::new(), vec![Vec::new()]);
    for given in sweeps {
        given.read(|sweep| {
            knobs.push(Knob::find(&first, &sweep.name)?);
            Knob::check_distinct(&knobs)?;
            if grid.len() * sweep.values.len() * plan.players.len() > 2 * MOST_MATCHUPS {
                return Err(Problem::new(format!(
                    "the sweep makes more than {MOST_MATCHUPS} matchups"
                )));
            }
            for value in &sweep.values {
                Knob::turn_all(
                    &knobs[knobs.len() - 1..],
                    std::slice::from_ref(value),
                    &first,
                )?;
            }
            let extended = |point: &Vec<String>| -> Vec<Vec<String>> {
                sweep
                    .values
                    .iter()
                    .map(|it| [&point[..], std::slice::from_ref(it)].concat())
                    .collect()
            };
            grid = grid.iter().flat_map(extended).collect();
            Ok(())
        })?;
    }
    // In solo games the first AI meets every placement, so it is swept against each of them.
    let is_solo = plan.schedule == Schedule::Solo;
    let is_first = |index: usize, player: &Player| {
        index == 0
            || is_solo
                && knobs
                    .iter()
                    .all(|knob| knob.part.of(player) == knob.part.of(&first))
    };
    let mut players = Vec::new();
    for (index, player) in plan.players.iter().enumerate() {
        if is_first(index, player) {
            for point in &grid {
                players.push(Knob::turn_all(&knobs, point, player)?);
            }
        } else {
            players.push(player.clone());
        }
    }
    plan.schedule = match plan.schedule {
        Schedule::Against(0) => return Err(last.place.blame(first_is_the_opponent())),
        Schedule::Against(opponent) => Schedule::Against(opponent + grid.len() - 1),
        Schedule::RoundRobin if plan.players.len() > 1 => Schedule::Challengers(grid.len()),
        schedule => schedule,
    };
    name_twins(&mut players);
    plan.players = players;
    Ok(())
}

fn first_is_the_opponent() -> Problem {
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

    pub fn seed(&self) -> Seed {
        self.plan.seed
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
                    part.replace(variant, strategy)
                })
            };
            let meetings = |variant| self.plan.players.iter().map(move |it| facing(variant, it));
            plan.players = variants.iter().flat_map(meetings).collect();
        } else {
            plan.players = [variants, &plan.players].concat();
            plan.schedule = Schedule::Challengers(variants.len());
        }
        name_twins(&mut plan.players);
        plan
    }
}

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
