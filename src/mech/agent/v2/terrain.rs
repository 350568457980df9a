//! What buildings, bridges and treacherous ground mean for a move, and when a hex is worth a volley.

use super::Seat;
use super::melee::{SURE_LOSS, fall};
use crate::mech::board::{Gait, Hex, MAX_RANGE, Motive, Place, Silhouette, intervening};
use crate::mech::game::{Move, Travel, Volley};
use crate::mech::unit::Mech;

/// About the size of a usual hit, of which a building takes a fixed part.
const USUAL_HIT: f32 = 7.0;
/// After this many turns without damage, it clears a line of fire.
const STALEMATE_TURNS: u16 = 3;

impl Seat<'_> {
    /// The share of the fire at a unit in this place that gets past the walls round it.
    #[inline]
    pub fn exposure_in(&self, mech: &Mech, place: Place) -> f32 {
        let map = &self.view.ground.map;
        let silhouette = Silhouette {
            hex: place.hex,
            elevation: place.elevation,
            is_low: mech.is_low(),
        };
        if self.view.ground.is_basic || silhouette.building(map).is_none() {
            return 1.0;
        }
        let [strength, _] = self.view.ground_damage().strength(map, place.hex);

        USUAL_HIT / (USUAL_HIT + f32::from(strength.div_ceil(10)))
    }

    /// Whether a place would give way under the unit, or is likely to be the end of it.
    pub fn is_a_trap(&self, place: Place) -> bool {
        let (view, map) = (self.view, &self.view.ground.map);
        if map.tile(place.hex).is_basic() {
            return false;
        }
        let (tile, tons) = (map.tile_at(place), u16::from(view.me.tons()));
        let [strength, _] = view.ground_damage().strength(map, place.hex);
        let is_on_top =
            map.tile(place.hex).top() == Some(place.elevation) && view.me.motive() != Motive::Vtol;
        tile.is_deadly(view.me.motive())
            || is_on_top && strength < tons
            || tile.building().is_some()
                && strength <= tons.div_ceil(10)
                && view.me.motive() != Motive::Legs
    }

    /// Whether a move leads over or into a trap. Routes are shared by units of every weight, so
    /// they cannot know.
    pub fn is_reckless(&self, order: &Move) -> bool {
        let (view, ways) = (self.view, &self.view.ground.ways);
        let Travel::Ground(mut facing, ref path) = order.travel else {
            return order.gait == Gait::Jump && self.is_a_trap(order.place());
        };
        let mut index = ways.index(view.me.place());
        path.iter().enumerate().any(|(place, step)| {
            facing = facing.turned(step.turn());
            let exit = |heading| {
                ways.exit(
                    index,
                    facing.turned(heading),
                    order.climbs >> place & 1 == 1,
                )
            };
            step.heading().and_then(exit).is_some_and(|crossing| {
                index = crossing.place.into();
                self.is_a_trap(crossing.place())
            })
        })
    }

    /// A volley at a hex that is worth more than `worth`, the damage of the best one at a unit.
    pub fn demolition(&self, worth: f32) -> Option<Volley> {
        let (view, map) = (self.view, &self.view.ground.map);
        let mut best = (None, worth);
        for hex in self.structures_near_enemies() {
            let Some(volley) = self.affordable_volley_at(hex) else {
                continue;
            };
            let damage: f32 = volley
                .shots
                .iter()
                .map(|it| it.chance() * it.damage())
                .sum();
            let needed = f32::from(self.points_to_bring_down(hex));
            let fortified = map
                .tile(hex)
                .structure
                .map_or(1.0, |it| f32::from(it.loss_to(2)) / 2.0);
            let chance = (1.5 * fortified * damage / needed - 0.9).clamp(0.0, 0.95);
            let units = view.mechs.iter().filter(|it| it.is_alive());
            let gain: f32 = units
                .map(|it| {
                    self.harm_of_ruin(hex, it) * if it.side == view.me.side { -1.0 } else { 1.0 }
                })
                .sum();
            if chance * gain > best.1 {
                best = (Some(volley), chance * gain);
            }
        }
        best.0.or_else(|| self.breach().filter(|_| worth == 0.0))
    }

    fn structures_near_enemies(&self) -> Vec<Hex> {
        let (view, map) = (self.view, &self.view.ground.map);
        let mut hexes = Vec::new();
        for enemy in view.enemies().filter(|_| !view.ground.is_basic) {
            let matters = |&hex: &Hex| {
                map.tile(hex)
                    .structure
                    .is_some_and(|it| hex == enemy.hex || it.blast > 0)
            };
            hexes.extend(map.hexes_within(enemy.hex, 2).filter(matters));
        }
        hexes
    }

    /// It falls as soon as it is weaker than its load.
    fn points_to_bring_down(&self, hex: Hex) -> u16 {
        let (view, map) = (self.view, &self.view.ground.map);
        let is_on_top = |it: &&Mech| it.hex == hex && Some(it.elevation) == map.tile(hex).top();
        let load = view
            .enemies()
            .find(is_on_top)
            .map_or(0, |it| u16::from(it.tons()) - 1);
        view.ground_damage()
            .of(map, hex)
            .left
            .saturating_sub(load)
            .max(1)
    }

    /// About the damage to a unit if the structure of a hex is destroyed.
    fn harm_of_ruin(&self, hex: Hex, mech: &Mech) -> f32 {
        let map = &self.view.ground.map;
        let (tile, [_, strength]) = (map.tile(hex), self.view.ground_damage().strength(map, hex));
        let Some(top) = tile.top() else {
            let blast = tile.structure.map_or(0, |it| it.blast);
            let left = blast.saturating_sub(10 * u16::from(hex.distance(mech.hex)));
            return f32::from(left) * f32::from(left >= 10);
        };
        match mech.elevation == top {
            _ if mech.hex != hex || mech.vehicle.is_flying => 0.0,
            true if tile.depth > 0 && mech.motive().rolls() => {
                SURE_LOSS * self.tables.profile(mech).toughness
            }
            true => f32::from(strength) / 10.0 + fall(mech, top as i8),
            false => f32::from(strength) / 10.0 * f32::from(top.saturating_sub(mech.elevation)),
        }
    }

    /// When neither side can get at the other: a volley at the nearest thing that blocks the line.
    fn breach(&self) -> Option<Volley> {
        let (view, from) = (self.view, self.view.me.hex);
        let enemy = view
            .nearest_enemy()
            .filter(|it| from.distance(it.hex) <= MAX_RANGE)?;
        if view.quiet_turns < STALEMATE_TURNS || view.sight(enemy).clear != 0 {
            return None;
        }
        let blocks = |&hex: &Hex| {
            let tile = view
                .ground
                .map
                .contains(hex)
                .then(|| view.ground.map.tile(hex));
            let is_empty = view.friends().all(|it| it.hex != hex);
            tile.is_some_and(|it| is_empty && (it.building().is_some() || it.woods > 0))
        };
        let mut hexes: Vec<Hex> = intervening(from, enemy.hex).filter(blocks).collect();
        hexes.sort_by_key(|&hex| from.distance(hex));
        let mut volley = hexes
            .into_iter()
            .find_map(|hex| self.affordable_volley_at(hex))?;
        volley
            .shots
            .retain(|it| self.scarcity(&view.me.design.modes[usize::from(it.mode)]) == 0.0);
        Some(volley).filter(|it| !it.shots.is_empty())
    }

    /// With the weapons whose heat costs little.
    fn affordable_volley_at(&self, hex: Hex) -> Option<Volley> {
        let mut volley = self.view.volley_at(hex)?;
        let mut spare = self.params.heat_limit.min(4) - self.view.heat_forecast();
        volley.shots.retain(|shot| {
            let fits = i32::from(shot.heat) <= spare.max(0);
            spare -= i32::from(shot.heat) * i32::from(fits);
            fits
        });
        Some(volley)
    }
}
