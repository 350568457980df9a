//! What goes with a volley: TAG, spotters, guidance, machine gun arrays, capacitors and coolant.

use crate::base::game::Observer;
use crate::mech::combat::{Jamming, LineOfFire, tag_number};
use crate::mech::design::Mode;
use crate::mech::equipment::{Family, Guidance, Round};
use crate::mech::game::event::{Check, Event, Status};
use crate::mech::game::order::Volley;
use crate::mech::game::referee::{Fault, Referee};
use crate::mech::game::resolve::DeclaredShot;
use crate::mech::rules::{Reason, TargetNumber, members};
use crate::mech::unit::Mech;

impl<O: Observer<Event>> Referee<'_, O> {
    /// Each TAG that its side has a use for is pointed at the easiest enemy that has none on it yet.
    pub fn designate_targets(&mut self, order: &[usize]) {
        for &unit in order {
            let mech = &self.mechs[unit];
            if mech.condition.tag.is_none()
                || !self.rules.set.shares_targets
                || !self.may_fire(unit)
                || !self.has_use_for_tag(mech)
            {
                continue;
            }
            let enemies = self
                .mechs
                .iter()
                .filter(|it| it.side != mech.side && it.is_alive() && it.turn.tagged_by.is_none());
            let lines = enemies.map(|enemy| LineOfFire::new(self.ground, self.mechs, mech, enemy));
            let numbers = lines.filter_map(|line| {
                Some((usize::from(line.target.id), line.range, tag_number(&line)?))
            });
            if let Some((target, range, number)) = numbers.min_by_key(|it| it.2.total()) {
                let roll = self.dice.two();
                let hits = roll as i8 >= self.rules.set.to_hit(number.total());
                self.emit(|| Event::Tag {
                    unit,
                    target,
                    range,
                    roll: number.rolled(Some(roll), hits),
                });
                self.mechs[target].turn.tagged_by = hits.then_some(unit as u8);
            }
        }
    }

    fn has_use_for_tag(&self, tagger: &Mech) -> bool {
        self.mechs
            .iter()
            .filter(|it| it.side == tagger.side && it.is_active())
            .any(|mech| {
                let mut modes = mech
                    .design
                    .modes
                    .iter()
                    .filter(|mode| mode.bins & mech.loaded != 0);
                modes.any(|mode| {
                    matches!(mode.round, Round::SemiGuided | Round::Homing)
                        || mech.id != tagger.id && mode.can_fire_indirectly()
                })
            })
    }

    /// What guides a salvo, once ECM is reckoned with.
    #[inline]
    pub(super) fn guidance(&self, mech: &Mech, line: &LineOfFire, mode: &Mode) -> Guidance {
        if mode.guidance == Guidance::None && mode.family != Family::Atm {
            return Guidance::None;
        }
        let (groups, target) = (&mech.design.groups, line.target);
        let works = |fitted: u32| (fitted & mech.condition.attachments) >> mode.mount & 1 == 1;
        let jamming = Jamming {
            mechs: self.mechs,
            victim: mech,
            needs_angel: false,
        };
        let computer = match mode.guidance {
            Guidance::Narc if target.pods.any() && !jamming.covers(target.hex) => {
                return Guidance::Narc;
            }
            Guidance::ArtemisV if works(groups.artemis_v) => Guidance::ArtemisV,
            Guidance::Artemis if works(groups.artemis) => Guidance::Artemis,
            _ if mode.family == Family::Atm => Guidance::Artemis,
            _ => return Guidance::None,
        };
        let jams_itself = mech.stealth_on
            && mech.condition.concealment.stealth_armour
            && self.rules.set.stealth_jams_own_guidance;
        match jams_itself || line.spotter.is_some() || jamming.cuts(target.hex) {
            true => Guidance::None,
            false => computer,
        }
    }

    /// `attacks` are the volley's own.
    #[inline]
    pub(super) fn check_gear(
        &self,
        unit: usize,
        volley: &Volley,
        attacks: &[DeclaredShot],
    ) -> Result<(), Fault> {
        let mech = &self.mechs[unit];
        let is_charging =
            |attack: &DeclaredShot| volley.charges >> mech.design.modes[attack.mode].mount & 1 == 1;
        let shares_a_spotter = |one: &DeclaredShot| {
            one.spotter.is_some()
                && attacks
                    .iter()
                    .any(|it| it.spotter == one.spotter && it.target != one.target)
        };
        if volley.charges != 0
            && (volley.charges & !mech.chargeable() != 0 || attacks.iter().any(is_charging))
        {
            Err("only a working PPC that does not fire can charge its capacitor")
        } else if volley.uses_coolant_pod && mech.coolant_pod().is_none() {
            Err("it has no coolant pod left")
        } else if volley.uses_radical_sinks && mech.radical_number().is_none() {
            Err("it has no working radical heat sinks")
        } else if attacks.iter().any(shares_a_spotter) {
            Err("a unit spots for one target only")
        } else {
            Ok(())
        }
    }

    /// Carries out the rest of a checked volley, whose attacks begin at `first`.
    #[inline]
    pub(super) fn use_gear(
        &mut self,
        unit: usize,
        volley: &Volley,
        attacks: &mut Vec<DeclaredShot>,
        first: usize,
    ) {
        for attack in &attacks[first..] {
            if let Some(spotter) = attack.spotter {
                self.mechs[usize::from(spotter)].turn.spots = Some(attack.target as u8);
            }
        }
        let mech = &mut self.mechs[unit];
        if volley.charges & !std::mem::replace(&mut mech.gear.charged, volley.charges) != 0 {
            self.announce(unit, Status::CapacitorCharged);
        }
        if volley.uses_coolant_pod || volley.uses_radical_sinks {
            self.flush_coolant(unit, volley);
        }
        if self.mechs[unit].condition.arrays != 0 {
            self.link_machine_guns(unit, attacks, first);
        }
    }

    fn flush_coolant(&mut self, unit: usize, volley: &Volley) {
        let mech = &mut self.mechs[unit];
        mech.turn.extra_cooling = mech.condition.heat_sinks
            * (u8::from(volley.uses_coolant_pod) + u8::from(volley.uses_radical_sinks));
        mech.turn.uses_radical_sinks = volley.uses_radical_sinks;
        if let Some(pod) = mech.coolant_pod().filter(|_| volley.uses_coolant_pod) {
            mech.gear.used |= pod;
            self.announce(unit, Status::CoolantPod);
        }
        if let Some(least) = self.mechs[unit]
            .radical_number()
            .filter(|_| volley.uses_radical_sinks)
        {
            self.mechs[unit].gear.radical_ruined = !self.check(
                unit,
                Check::RadicalHeatSinks,
                "radical heat sinks",
                TargetNumber::flat(least),
            );
        }
    }

    /// Makes one attack of the guns of each working array that fire at the same target.
    fn link_machine_guns(&self, unit: usize, attacks: &mut Vec<DeclaredShot>, first: usize) {
        let (design, working) = (self.mechs[unit].design, self.mechs[unit].condition.arrays);
        let array_of = |attack: &DeclaredShot| {
            members(working.into())
                .find(|&it| design.arrays[it] >> design.modes[attack.mode].mount & 1 == 1)
        };
        for attack in attacks.split_off(first) {
            let array = array_of(&attack);
            match attacks[first..]
                .iter_mut()
                .find(|it| array.is_some() && (array_of(it), it.target) == (array, attack.target))
            {
                Some(linked) => (linked.guns, linked.aim) = (linked.guns + 1, None),
                None => attacks.push(attack),
            }
        }
    }

    /// A spotter that fires adds 1 to its own attacks and to those that it directs. That is known
    /// only once all have declared.
    #[inline]
    pub(super) fn add_distraction(&self, attack: &mut DeclaredShot) {
        let (mech, target) = (&self.mechs[attack.unit], &self.mechs[attack.target]);
        if mech.turn.spots.is_some() || attack.spotter.is_some() {
            let spots = mech
                .turn
                .spots
                .is_some_and(|it| mech.is_distracted_from(&self.mechs[usize::from(it)]));
            let number = &mut attack.solution.target_number;
            let is_spotted = number.part(Reason::Indirect) > 0
                && attack
                    .spotter
                    .is_some_and(|it| self.mechs[usize::from(it)].is_distracted_from(target));
            number.add(Reason::Spotting, i8::from(spots) + i8::from(is_spotted));
        }
    }
}
