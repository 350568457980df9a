//! What an agent sees when it has to decide for one of its mechs.

use arrayvec::ArrayVec;

use super::decision::{Decision, DecisionKind, Order};
use super::ground::GroundDamage;
use super::order::{Shot, Volley};
use super::state::State;
use crate::base::rng::Random;
use crate::mech::board::{Hex, MapTables, Silhouette};
use crate::mech::combat::{FiringSolution, LineOfFire};
use crate::mech::design::{MAX_MOUNTS, Mode};
use crate::mech::rules::{Dice, RuleSet, Rules, members};
use crate::mech::unit::Mech;

/// The game as it stands, from the seat of the mech whose order is wanted. It shows everything but
/// the dice.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub kind: DecisionKind,
    /// The tables for its kind of unit.
    pub ground: &'a MapTables,
    pub set: RuleSet,
    pub mechs: &'a [Mech<'a>],
    pub me: &'a Mech<'a>,
    /// From 1.
    pub turn: u16,
    /// The turns just past in which no attack did damage.
    pub quiet_turns: u16,
    state: &'a State,
}

impl State {
    #[inline]
    pub fn view(&self, decision: Decision) -> View<'_> {
        View {
            kind: decision.kind,
            ground: self.ground.of(self.mechs[decision.unit].motive()),
            set: self.rules.set,
            mechs: &self.mechs,
            me: &self.mechs[decision.unit],
            turn: self.clock.turn,
            quiet_turns: (self.clock.turn - self.clock.last_damage_turn).saturating_sub(1),
            state: self,
        }
    }
}

impl<'a> View<'a> {
    /// A copy of the game for a search to play on, with dice of the searcher's own.
    pub fn fork(&self, dice: Random) -> State {
        State {
            dice: Dice(dice),
            ..self.state.clone()
        }
    }

    pub fn ground_damage(&self) -> &'a GroundDamage {
        &self.state.ground_damage
    }

    pub fn rules(&self) -> Rules {
        self.state.rules
    }

    /// The mean damage of the shots that have been declared at a unit in this phase.
    pub fn declared_damage(&self, target: &Mech) -> f32 {
        let shots = self.state.sequence.shots.iter();
        let mean = |shot: &super::resolve::DeclaredShot| {
            let mode = &self.mechs[shot.unit].design.modes[shot.mode];
            shot.solution.mean_damage(mode, self.set)
        };
        shots
            .filter(|shot| shot.target == usize::from(target.id) && shot.hex.is_none())
            .map(mean)
            .sum()
    }

    /// The same decision for another unit.
    #[inline]
    pub fn seat_of(&self, me: &'a Mech<'a>) -> View<'a> {
        View {
            me,
            ground: self.state.ground.of(me.motive()),
            ..*self
        }
    }

    /// The order that does nothing, which is always legal.
    pub fn pass(&self) -> Order {
        match self.kind {
            DecisionKind::Stealth => Order::Stealth(false),
            DecisionKind::NextMover => Order::NextMover(self.me.id.into()),
            DecisionKind::Movement => Order::Movement(self.me.halt()),
            DecisionKind::Stance => Order::Stance(self.me.resting_stance()),
            DecisionKind::Fire => Order::Fire(Volley::default()),
            DecisionKind::Strike => Order::Strike(None),
        }
    }

    /// The mechs of its side that have yet to move.
    pub fn unmoved(&self) -> impl Iterator<Item = &'a Mech<'a>> + Clone + use<'a> {
        let side = self.me.side;
        (self.mechs.iter()).filter(move |mech| mech.side == side && mech.has_yet_to_move())
    }

    /// The other mechs of its side that are still in play.
    pub fn friends(&self) -> impl Iterator<Item = &'a Mech<'a>> + Clone + use<'a> {
        let (side, id) = (self.me.side, self.me.id);
        self.mechs
            .iter()
            .filter(move |mech| mech.side == side && mech.id != id && mech.is_alive())
    }

    /// The mechs of the other side that are still in play.
    pub fn enemies(&self) -> impl Iterator<Item = &'a Mech<'a>> + Clone + use<'a> {
        let side = self.me.side;
        self.mechs
            .iter()
            .filter(move |mech| mech.side != side && mech.is_alive())
    }

    /// What woods and partial cover add to fire between mechs that would stand in two hexes.
    /// `None` if there is no line of sight, or the range is more than any weapon's.
    pub fn cover(&self, from: Hex, to: Hex) -> Option<u8> {
        let map = &self.ground.map;
        let is_on_map = map.contains(from) && map.contains(to);
        let [from, to] = [from, to].map(Silhouette::standing);
        let cover = is_on_map.then(|| {
            // A tactic asks about many hexes and few targets, so the target's lines are kept.
            self.ground.keep_lines(to);
            self.ground.line_of_fire(from, to).2
        });
        cover
            .filter(|cover| !cover.is_blocked())
            .map(|cover| cover.modifier())
    }

    /// The heat that the mech will end the turn on if it does no more than it has done.
    /// Below 0, that much heat is free.
    pub fn heat_forecast(&self) -> i32 {
        self.me.heat_forecast(&self.ground.map)
    }

    /// A shot at `enemy` for each weapon that can hit it, with its first kind of round and at its
    /// slowest rate. All of them can be fired together. The chances are those of a primary target.
    pub fn shots(&self, enemy: &Mech) -> Vec<Shot> {
        let mut shots = ArrayVec::new();
        if let Some(enemy) = self.enemies().find(|other| other.id == enemy.id) {
            self.list_shots(&self.sight(enemy), &mut shots);
        }
        shots.to_vec()
    }

    pub fn list_shots(&self, seen: &LineOfFire, shots: &mut ArrayVec<Shot, MAX_MOUNTS>) {
        let design = self.me.design;
        let mut left = [0; MAX_MOUNTS];
        for index in members(
            self.me
                .without_propping_arm(seen.weapons(self.me.turn.stance)),
        ) {
            let modes = design.mounts[index].modes.clone();
            let mut usable = modes.filter_map(|place| {
                let mode = &design.modes[place];
                let shot = self.shot(place, seen, &seen.solve(mode)?);
                (shot.chance() > 0.0).then_some((shot, mode))
            });
            shots.extend(
                usable
                    .find(|(_, mode)| self.reserve(mode, &mut left))
                    .map(|(shot, _)| shot),
            );
        }
    }

    /// Whether there is ammunition for a mode beyond what is already `reserved`.
    #[inline]
    pub fn can_spare(&self, mode: &Mode, reserved: &[u8; MAX_MOUNTS]) -> bool {
        let wanted = || reserved[mode.bins.trailing_zeros() as usize] + mode.shells;
        !mode.needs_ammunition || self.me.shots_in(mode.bins) >= wanted().into()
    }

    /// Sets a mode's ammunition aside, if it can be spared.
    #[inline]
    pub fn reserve(&self, mode: &Mode, reserved: &mut [u8; MAX_MOUNTS]) -> bool {
        let is_enough = self.can_spare(mode, reserved);
        if is_enough && mode.needs_ammunition {
            reserved[mode.bins.trailing_zeros() as usize] += mode.shells;
        }
        is_enough
    }

    #[inline(always)]
    pub fn shot(&self, mode: usize, seen: &LineOfFire, solution: &FiringSolution) -> Shot {
        let it = &self.me.design.modes[mode];
        Shot {
            mode: mode as u8,
            target: seen.target.id,
            aim: None,
            least_roll: self.set.to_hit(solution.target_number.total()),
            heat: it.heat,
            damage: it.mean_damage[solution.bracket],
        }
    }

    #[inline]
    pub fn sight(&self, enemy: &'a Mech<'a>) -> LineOfFire<'a> {
        LineOfFire::new(self.ground, self.mechs, self.me, enemy)
    }

    /// The line of indirect fire at an enemy that the mech cannot see, if a friend can spot it.
    pub fn indirect_sight(&self, enemy: &'a Mech<'a>) -> Option<LineOfFire<'a>> {
        self.sight(enemy).indirect(self.ground, self.mechs)
    }

    /// A volley of all that can fire at a hex, if it holds anything to destroy.
    pub fn volley_at(&self, hex: Hex) -> Option<Volley> {
        let (me, map) = (self.me, &self.ground.map);
        if !self.set.has_combined_arms || hex == me.hex || super::whole_points(map.tile(hex)) == 0 {
            return None;
        }
        let (marker, mut volley) = (
            me.marker(map, hex),
            Volley {
                at_hex: Some(hex),
                ..Volley::default()
            },
        );
        self.list_shots(
            &LineOfFire::at_hex(self.ground, me, &marker),
            &mut volley.shots,
        );
        volley
            .shots
            .retain(|shot| me.design.modes[usize::from(shot.mode)].harms_terrain());
        for shot in &mut volley.shots {
            let is_sure = me.hex.distance(hex) == 1 && map.tile(hex).structure.is_some();
            shot.least_roll = if is_sure { 2 } else { shot.least_roll };
        }
        (!volley.shots.is_empty()).then_some(volley)
    }

    pub fn nearest_enemy(&self) -> Option<&'a Mech<'a>> {
        self.enemies()
            .min_by_key(|enemy| self.me.hex.distance(enemy.hex))
    }

    /// The nearest first.
    #[inline]
    pub fn nearest_enemies<const COUNT: usize>(&self) -> ArrayVec<&'a Mech<'a>, COUNT> {
        let range = |mech: &Mech| self.me.hex.distance(mech.hex);
        let mut nearest = ArrayVec::<&Mech, COUNT>::new();
        for enemy in self.enemies() {
            let place = nearest.partition_point(|other| range(other) <= range(enemy));
            if place < COUNT {
                nearest.truncate(COUNT - 1);
                nearest.insert(place, enemy);
            }
        }
        nearest
    }

    pub fn adjacent_enemies(&self) -> impl Iterator<Item = &'a Mech<'a>> + use<'a> {
        let hex = self.me.hex;
        self.enemies()
            .filter(move |enemy| hex.distance(enemy.hex) == 1)
    }
}
