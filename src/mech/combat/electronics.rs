//! ECM, C3 networks and TAG.

use arrayvec::ArrayVec;

use super::ranged::LineOfFire;
use crate::mech::board::{FiringArc, Hex, MAX_EXTENDED_RANGE, MapTables, intervening};
use crate::mech::equipment::{Network, Ranges};
use crate::mech::rules::{Location, Reason, TargetNumber};
use crate::mech::unit::Mech;

/// The enemy ECM that one unit has to reckon with.
#[derive(Clone, Copy)]
pub(crate) struct Jamming<'a> {
    pub mechs: &'a [Mech<'a>],
    pub victim: &'a Mech<'a>,
    /// Whether only an Angel ECM counts.
    pub needs_angel: bool,
}

impl Jamming<'_> {
    pub fn covers(&self, hex: Hex) -> bool {
        self.mechs.iter().any(|it| {
            let radius =
                it.condition.ecm_radius * u8::from(it.condition.has_angel_ecm || !self.needs_angel);
            radius > 0
                && it.side != self.victim.side
                && it.is_alive()
                && !it.shut_down
                && it.hex.distance(hex) <= radius
        })
    }

    /// Whether it touches the line from the victim to a hex.
    pub fn cuts(&self, to: Hex) -> bool {
        if self.mechs.iter().all(|it| it.condition.ecm_radius == 0) {
            return false;
        }
        let from = self.victim.hex;
        let is_traced =
            self.victim.design.set.ecm_jams_in_between && from.distance(to) <= MAX_EXTENDED_RANGE;
        self.covers(from)
            || self.covers(to)
            || is_traced && intervening(from, to).any(|hex| self.covers(hex))
    }
}

fn computer(mech: &Mech) -> Option<Network> {
    let is_hidden = mech.stealth_on && mech.condition.concealment.stealth_armour;
    mech.condition
        .network
        .filter(|_| mech.is_alive() && !mech.shut_down && !is_hidden)
}

fn is_cut(mechs: &[Mech], from: &Mech, to: &Mech) -> bool {
    let needs_angel = [from, to]
        .iter()
        .all(|it| it.condition.network.is_some_and(Network::is_boosted));
    Jamming {
        mechs,
        victim: from,
        needs_angel,
    }
    .cuts(to.hex)
}

/// The unit and the masters above it, as far as its links hold.
fn chain_of_command<'a>(
    mechs: &'a [Mech<'a>],
    mech: &'a Mech<'a>,
    minds_ecm: bool,
) -> ArrayVec<u8, 3> {
    let above = |&below: &&'a Mech<'a>| {
        let master = mechs
            .get(usize::from(below.master?))
            .filter(|it| computer(it).is_some_and(Network::is_master));
        let stands_in = |it: &&Mech| {
            it.master == below.master && computer(it) == Some(Network::EmergencyMaster)
        };
        let master = master.or_else(|| mechs.iter().find(stands_in))?;
        (!minds_ecm || !is_cut(mechs, below, master)).then_some(master)
    };
    std::iter::successors(Some(mech), above)
        .take(3)
        .map(|it| it.id)
        .collect()
}

/// The range to the target from the nearest unit that shares its data with the attacker, and from the
/// nearest that does so through ECM where the rules allow that.
pub(super) fn spotted_ranges(
    ground: &MapTables,
    mechs: &[Mech],
    attacker: &Mech,
    target: &Mech,
) -> [u8; 2] {
    let (set, mut ranges) = (attacker.design.set, [attacker.hex.distance(target.hex); 2]);
    let Some(own) = computer(attacker) else {
        return ranges;
    };
    let is_linked = |other: &Mech, minds_ecm: bool| match own.peers() {
        Some(_) => !minds_ecm || !is_cut(mechs, attacker, other),
        None => {
            let theirs = chain_of_command(mechs, other, minds_ecm);
            chain_of_command(mechs, attacker, minds_ecm)
                .iter()
                .any(|it| theirs.contains(it))
        }
    };
    for other in mechs.iter().filter(|it| {
        it.network == attacker.network && it.side == attacker.side && computer(it).is_some()
    }) {
        let range = other.hex.distance(target.hex);
        if range >= ranges[0]
            || set.networks_need_sight
                && ground
                    .line_of_fire(other.silhouette(), target.silhouette())
                    .2
                    .is_blocked()
        {
            continue;
        }
        if is_linked(other, true) {
            ranges[0] = range;
        } else if set.networks_need_sight && is_linked(other, false) {
            ranges[1] = ranges[1].min(range);
        }
    }
    ranges
}

/// The target number of the attacker's TAG, if it has one that bears and is in range.
pub(crate) fn tag_number(line: &LineOfFire) -> Option<TargetNumber> {
    let (at, brackets) = line.attacker.condition.tag?;
    let bracket = Ranges {
        minimum: 0,
        brackets,
    }
    .bracket(line.range)? as i8;
    let bears = match line.bearing.arc() {
        FiringArc::Front => true,
        FiringArc::Left => at == Location::LeftArm,
        FiringArc::Right => at == Location::RightArm,
        FiringArc::Rear => false,
    };
    let partial = i8::from(line.air.is_partial());
    let mut number = line
        .shared
        .and(Reason::Range, 2 * bracket)
        .and(Reason::Woods, line.air.modifier() as i8 - partial)
        .and(Reason::PartialCover, partial);
    line.add_concealment(bracket as usize, &mut number);
    (bears && !line.air.is_blocked() && !line.attacker.condition.is_blind).then_some(number)
}
