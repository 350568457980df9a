//! The physical phase: blows, pushes, charges and death from above, all declared before any roll.

use crate::base::game::Observer;
use crate::mech::board::Gait;
use crate::mech::combat::{Blow, MeleePair};
use crate::mech::equipment::ClubRule;
use crate::mech::game::event::Event;
use crate::mech::game::order::Strike;
use crate::mech::game::referee::{Fault, Referee};
use crate::mech::game::resolve::DeclaredBlow;
use crate::mech::unit::Mech;

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn may_strike(&self, unit: usize) -> bool {
        let mech = &self.mechs[unit];
        let is_in_reach = |other: &Mech| {
            other.side != mech.side && other.is_alive() && mech.hex.distance(other.hex) == 1
        };
        mech.turn.rams.is_none()
            && mech.is_active()
            && !mech.is_low()
            && self.mechs.iter().any(is_in_reach)
    }

    /// A charge or death from above goes ahead only if both mechs are still fit for it.
    pub fn declare_collision(&self, unit: usize, blows: &mut Vec<DeclaredBlow>) {
        let mech = &self.mechs[unit];
        let Some(target) = mech.turn.rams.map(usize::from) else {
            return;
        };
        let melee = MeleePair::new(&self.ground.map, self.rules.set, mech, &self.mechs[target]);
        let swing = melee.and_then(|melee| match mech.turn.gait {
            Gait::Jump => melee.death_from_above(),
            _ => melee.charge(),
        });
        if let (Ok(swing), true) = (swing, mech.can_attack()) {
            blows.push(self.declared(unit, target, swing));
        }
    }

    pub fn declare_strike(
        &mut self,
        unit: usize,
        strike: Strike,
        blows: &mut Vec<DeclaredBlow>,
    ) -> Result<(), Fault> {
        let Strike {
            blow,
            target,
            limbs,
            called,
        } = strike;
        let enemy = self.mechs.get(target).ok_or("there is no such target")?;
        let melee = MeleePair::new(&self.ground.map, self.rules.set, &self.mechs[unit], enemy)?;
        if blow == Blow::Push {
            blows.push(self.declared(unit, target, melee.push()?));
            self.mechs[target].turn.is_rammed = true;
            return Ok(());
        }
        if blow != Blow::Punch && limbs.count() > 1 {
            return Err("only punches come in twos");
        }
        let (first, mut blade_heat) = (blows.len(), 0);
        for limb in limbs.iter() {
            let swing = melee
                .swing(blow, limb, called)
                .inspect_err(|_| blows.truncate(first))?;
            blows.push(self.declared(unit, target, swing));
            if let Some(ClubRule::Vibrates(heat)) = swing.club.map(|(_, club)| club.rule) {
                blade_heat = heat;
            }
        }
        self.mechs[unit].turn.blade_heat = blade_heat;
        Ok(())
    }
}
