//! BattleTech's values, read the same way from a flag and from a scenario key.

use super::draft::{Filter, Withdrawal};
use crate::base::problem::Problem;
use crate::mech::{RuleSet, Skill, TechBase, Victory};
use crate::scenario::values;

const MAX_TURNS: u16 = 1000;

pub fn max_turns(text: &str) -> Result<u16, Problem> {
    values::whole(text, 1..=MAX_TURNS.into())
}

pub fn skill_level(text: &str) -> Result<u8, Problem> {
    values::whole(text, 0..=8)
}

/// Gunnery and piloting, as `4/5`.
pub fn skill(text: &str) -> Result<Skill, Problem> {
    let read = || {
        let (gunnery, piloting) = text.split_once('/')?;
        Some(Skill {
            gunnery: skill_level(gunnery).ok()?,
            piloting: skill_level(piloting).ok()?,
        })
    };
    read().ok_or_else(|| {
        values::not(
            text,
            "a skill: write gunnery/piloting, each 0 to 8, as in 4/5",
        )
    })
}

pub fn rule_set(text: &str) -> Result<RuleSet, Problem> {
    text.parse()
}

/// `true`, `false`, or the edge to leave by.
pub fn withdrawal(text: &str) -> Result<Withdrawal, Problem> {
    match (text.parse(), values::truth(text)) {
        (Ok(edge), _) => Ok(Withdrawal::To(edge)),
        (_, Ok(true)) => Ok(Withdrawal::ToOwnEdge),
        (_, Ok(false)) => Ok(Withdrawal::Never),
        _ => Err(values::not(text, "true, false or an edge such as W")),
    }
}

pub fn victory(text: &str) -> Result<Victory, Problem> {
    let words = [
        ("destroyed", Victory::Destroyed),
        ("crippled", Victory::Crippled),
    ];
    values::word("victory condition", text, &words)
}

pub fn tech_base(text: &str) -> Result<TechBase, Problem> {
    let inner = TechBase::InnerSphere;
    let words = [
        ("inner-sphere", inner),
        ("is", inner),
        ("clan", TechBase::Clan),
        ("mixed", TechBase::Mixed),
    ];
    values::word("tech base", &text.trim().replace([' ', '_'], "-"), &words)
}

pub fn kind(text: &str) -> Result<&'static str, Problem> {
    values::word("kind of unit", text, &Filter::KINDS.map(|it| (it, it)))
}
