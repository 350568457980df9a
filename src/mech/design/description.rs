//! A design in words.

use super::{Design, Item};
use crate::mech::board::running_mp;
use crate::mech::equipment::{Family, Gear, Part, Role};

impl Design {
    /// Movement, armour, heat sinks and weapons, in a line.
    pub fn describe(&self) -> String {
        let plan = &self.blueprint;
        let is_armament = |item: &&Item| {
            matches!(item.part, Part::Weapon { .. })
                || matches!(
                    item.part.role(),
                    Some(Role::Hatchet | Role::Sword | Role::Club(_) | Role::Claw | Role::Talons)
                )
        };
        let armament = match tally(self.items.iter().filter(is_armament)) {
            armament if armament.is_empty() => "no weapons".to_owned(),
            armament => armament.join(", "),
        };
        if self.is_vehicle() {
            let turret = ["", " with a turret", " with two turrets"][usize::from(plan.turrets)];
            let (motive, armour) = (plan.motive.name(), plan.armour.total());
            return format!(
                "{}/{} {motive}{turret}, {armour} armour; {armament}",
                plan.walk,
                running_mp(plan.walk)
            );
        }
        format!(
            "{}/{}/{}{}, {} armour, {} {}heat sinks; {armament}",
            self.intact.walk,
            running_mp(self.intact.walk) - self.running_loss,
            self.intact.jets,
            if plan.quad { " quad" } else { "" },
            plan.armour.total(),
            plan.heat_sinks,
            if plan.double_heat_sinks {
                "double "
            } else {
                ""
            },
        )
    }

    /// The gear that has no effect in play.
    pub fn idle_gear(&self) -> Vec<String> {
        let is_idle = |item: &&Item| match item.part {
            Part::Gear(gear) => matches!(gear.role, Role::Idle | Role::DroneSystem),
            Part::Weapon { weapon, .. } => weapon.family == Family::Idle,
            Part::Ammunition(_) => false,
        };
        tally(self.items.iter().filter(is_idle))
    }

    /// What is left out when it plays, which only `--approximate` accepts.
    pub fn approximations(&self) -> Vec<&'static str> {
        let left_out = |item: &Item| match item.part {
            Part::Gear(&Gear {
                role: Role::Unplayed(what),
                ..
            }) => Some(what),
            Part::Gear(gear) if self.is_vehicle() => match gear.role {
                Role::Sealing if self.motive().rolls() => Some("it never enters water"),
                Role::Club(_) => Some("its tools are never used as weapons"),
                _ => None,
            },
            Part::Weapon { weapon, .. } if weapon.family == Family::Artillery => {
                Some("its artillery fires only at what it can see, 7 to 17 hexes away")
            }
            _ => None,
        };
        let mut all: Vec<&str> = self.items.iter().filter_map(left_out).collect();
        all.sort_unstable();
        all.dedup();
        all
    }
}

/// `2 Medium Laser` and the like, in the order of first appearance.
fn tally<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<String> {
    let mut counts: Vec<(Part, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(part, _)| *part == item.part) {
            Some((_, count)) => *count += 1,
            None => counts.push((item.part, 1)),
        }
    }
    let text = |(part, count): (Part, usize)| match count {
        1 => part.to_string(),
        _ => format!("{count} {part}"),
    };
    counts.into_iter().map(text).collect()
}
