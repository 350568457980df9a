//! What each kind of armour and structure makes of a hit.

use crate::mech::equipment::{Frame, Harm, Plating};

/// What is left of a hit on a location that has this armour.
pub fn reduced(plating: Plating, harm: Harm, damage: u16, is_core: bool) -> u16 {
    let half = if is_core {
        damage.div_ceil(2)
    } else {
        (damage / 2).max(1)
    };
    let is_piercing = harm == Harm::ArmourPiercing;
    let is_missile = [Harm::Missile, Harm::TandemCharge].contains(&harm);
    let ignores_lamellor =
        [Harm::Reengineered, Harm::TandemCharge].contains(&harm) || is_piercing && !is_core;
    match plating {
        Plating::FerroLamellor if !ignores_lamellor => 4 * damage / 5,
        Plating::Reflective if harm == Harm::Energy => half,
        Plating::Reactive if is_missile || harm == Harm::Artillery => half,
        Plating::BallisticReinforced
            if is_missile || harm == Harm::Ballistic || is_piercing && !is_core =>
        {
            half
        }
        _ => damage,
    }
}

/// What a hit takes off `plate`, and the damage that is left.
pub fn through(plating: Plating, harm: Harm, damage: u16, plate: u16, is_core: bool) -> (u16, u16) {
    let damage = if plate > 0 {
        reduced(plating, harm, damage, is_core)
    } else {
        damage
    };
    let is_doubled = match plating {
        Plating::Reflective => [Harm::Physical, Harm::Fall, Harm::Artillery].contains(&harm),
        Plating::Hardened => {
            [Harm::Reengineered, Harm::ArmourPiercing, Harm::TandemCharge].contains(&harm)
        }
        _ => false,
    };
    match is_doubled {
        true if 2 * damage <= plate => (2 * damage, 0),
        true => (plate, damage - plate.div_ceil(2)),
        false => (damage.min(plate), damage.saturating_sub(plate)),
    }
}

/// What damage takes off `structure`, and the damage that is left.
pub fn within(frame: Frame, damage: u16, structure: u16) -> (u16, u16) {
    match frame {
        Frame::Composite if 2 * damage <= structure => (2 * damage, 0),
        Frame::Composite => (structure, (2 * damage - structure) / 2),
        Frame::Reinforced if damage <= 2 * structure => (damage.div_ceil(2), 0),
        Frame::Reinforced => (structure, damage - 2 * structure),
        _ => (damage.min(structure), damage.saturating_sub(structure)),
    }
}
