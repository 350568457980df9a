//! Melee weapons and tools, other than the hatchet and the sword.

/// What a club does besides its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClubRule {
    None,
    /// A miss calls for a piloting roll.
    Unbalances,
    /// It may reach the structure through armour.
    Pierces,
    /// It makes this much heat. Switched off, it is a sword.
    Vibrates(u8),
    /// On a natural 2 it strikes its owner.
    Rebounds,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Club {
    /// What it adds to the piloting skill.
    pub to_hit: i8,
    /// Its damage is `points`, and one more for each `tons_a_point` of the mech or part of that.
    points: u8,
    tons_a_point: u8,
    /// Whether triple strength doubles its damage.
    pub is_swung: bool,
    pub needs_hand: bool,
    /// Offensive Battle Value; 0 if that goes by its damage.
    pub value: u8,
    pub rule: ClubRule,
}

const fn swung(to_hit: i8, tons_a_point: u8, rule: ClubRule) -> Club {
    let needs_hand = !matches!(rule, ClubRule::Pierces);
    Club {
        to_hit,
        points: 0,
        tons_a_point,
        is_swung: true,
        needs_hand,
        value: 0,
        rule,
    }
}

const fn tool(to_hit: i8, points: u8, value: u8) -> Club {
    Club {
        to_hit,
        points,
        tons_a_point: 0,
        is_swung: false,
        needs_hand: false,
        value,
        rule: ClubRule::None,
    }
}

const fn vibroblade(points: u8, value: u8, heat: u8) -> Club {
    Club {
        needs_hand: true,
        rule: ClubRule::Vibrates(heat),
        ..tool(-2, points, value)
    }
}

pub static RETRACTABLE_BLADE: Club = swung(-2, 10, ClubRule::None);
pub static MACE: Club = swung(1, 4, ClubRule::Unbalances);
pub static LANCE: Club = swung(1, 5, ClubRule::Pierces);
pub static VIBROBLADES: [Club; 3] = [
    vibroblade(7, 12, 3),
    vibroblade(10, 17, 5),
    vibroblade(14, 24, 7),
];
pub static CHAINSAW: Club = tool(0, 5, 7);
pub static DUAL_SAW: Club = tool(0, 7, 9);
pub static BACKHOE: Club = Club {
    is_swung: true,
    ..tool(1, 6, 8)
};
pub static ROCK_CUTTER: Club = tool(1, 5, 6);
pub static MINING_DRILL: Club = tool(-1, 4, 6);
pub static SPOT_WELDER: Club = tool(-1, 5, 5);
pub static COMBINE: Club = tool(-2, 3, 5);
pub static PILE_DRIVER: Club = tool(2, 10, 5);
pub static WRECKING_BALL: Club = Club {
    rule: ClubRule::Rebounds,
    ..tool(1, 8, 8)
};

/// Each size of shield as a weapon.
static SHIELDS: [Club; 3] = [tool(-2, 3, 0), tool(-3, 5, 0), tool(-4, 7, 0)];

impl Club {
    pub fn shield(size: u8) -> &'static Club {
        &SHIELDS[usize::from(size)]
    }

    pub fn damage(&self, tons: u8) -> u8 {
        match self.tons_a_point {
            0 => self.points,
            each => tons.div_ceil(each),
        }
    }
}
