//! Variants of a plan's first player, for sweeps, comparisons and tuning.

use super::naval::naval_name;
use crate::arena::plan::{Player, Strategy};
use crate::base::problem::Problem;
use crate::base::spec::{Catalogue, Param, Spec};
use crate::mech::TACTICS;
use crate::naval::{AIS, PLACEMENTS};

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

impl Part {
    pub(super) fn of(self, player: &Player) -> Option<&Strategy> {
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
    pub(super) fn replace(self, player: &Player, strategy: Strategy) -> Player {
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
