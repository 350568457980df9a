//! A roll in words: its target number, what that is made of, and what the roll was for.

use crate::mech::game::Check;
use crate::mech::rules::{Modifier, Roll};

/// `gunnery 4, range +2`.
pub(super) fn sum(modifiers: &[Modifier], all_signed: bool) -> String {
    let term = |(place, Modifier { reason, value }): (usize, &Modifier)| match place {
        0 if !all_signed => format!("{reason} {value}"),
        _ => format!("{reason} {value:+}"),
    };
    modifiers
        .iter()
        .enumerate()
        .map(term)
        .collect::<Vec<_>>()
        .join(", ")
}

pub(super) fn rolled(need: &str, roll: &Roll) -> String {
    let reasons = match roll.modifiers.len() {
        0 | 1 => String::new(),
        _ => format!(" ({})", sum(&roll.modifiers, false)),
    };
    let dice = roll
        .roll
        .map_or("cannot roll".to_owned(), |dice| format!("rolls {dice}"));
    format!("{need} {}{reasons}, {dice}", roll.target_number)
}

pub(super) fn checked(check: Check, cause: &str, roll: &Roll) -> String {
    let (dice, [good, bad]) = match check {
        Check::Aim if roll.target_number == 4 => {
            (rolled("needs", roll), ["on the mark", "off the mark"])
        }
        Check::Aim => {
            let dice = roll.roll.unwrap_or(0);
            (
                format!("needs 6 to 8, rolls {dice}"),
                ["on the mark", "off the mark"],
            )
        }
        Check::Seal => (rolled("floods on", roll), ["it holds", "it floods"]),
        Check::Engine => (rolled("explodes on", roll), ["it holds", "it explodes"]),
        Check::Pierce => (
            rolled("pierced on", roll),
            ["the armour holds", "it is pierced"],
        ),
        Check::Crust => (rolled("breaks on", roll), ["it holds", "it breaks"]),
        Check::Pulse => (rolled("upset on", roll), ["no effect", "it is upset"]),
        _ => (rolled("needs", roll), ["passed", "failed"]),
    };
    let purpose = match check {
        Check::Piloting => &format!("makes a piloting roll for {cause}"),
        Check::Driving => &format!("makes a driving roll for {cause}"),
        Check::Wall | Check::Bog => &format!("makes a roll for {cause}"),
        Check::Crust => &format!("puts its weight on {cause}"),
        Check::Fire => "tries to come through a fire",
        Check::Brace => "braces for the fall",
        Check::Consciousness => &format!("makes a consciousness roll for {cause}"),
        Check::Shutdown => "tries to avoid a shutdown",
        Check::Restart => "tries to restart",
        Check::Ammunition => "tries to avoid an ammunition explosion",
        Check::Masc => "engages MASC",
        Check::Unjam => "tries to clear a jam",
        Check::Aim => "is hit by an aimed shot",
        Check::Seal => "is damaged under water",
        Check::Vent => "tries to vent the blast through CASE II",
        Check::Dodge => "tries to step out of the way",
        Check::FightOn => "tries to fight on without a side torso",
        Check::Supercharger => "engages its supercharger",
        Check::RadicalHeatSinks => "flushes its radical heat sinks",
        Check::Inferno => "tries to keep its infernos from exploding",
        Check::Engine | Check::Pierce | Check::Pulse => &format!("takes {cause}"),
        Check::Stall => &format!("rolls for its engine after {cause}"),
        Check::Reactive => "has its reactive armour struck",
    };
    format!(
        "{purpose}: {dice}: {}",
        if roll.success { good } else { bad }
    )
}
