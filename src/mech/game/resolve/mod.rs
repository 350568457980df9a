//! What follows from an order once it is checked: rolls, damage, falls and displacement.

mod area_attack;
mod collapse;
mod critical;
mod damage;
mod displacement;
mod explosion;
mod hazards;
mod interference;
mod physical_attack;
mod piloting;
mod protection;
mod slide;
mod vehicle_critical;
mod vehicle_damage;
mod weapon_attack;

#[cfg(test)]
pub(super) use self::damage::HitDirection;
pub(super) use self::hazards::Entry;
pub(super) use self::physical_attack::DeclaredBlow;
pub(super) use self::weapon_attack::DeclaredShot;

#[cfg(test)]
pub(super) use self::piloting::PilotingTrigger;
