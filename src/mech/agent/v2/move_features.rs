//! One move as the network sees it: what would be dealt and taken at its end, and where that
//! leaves the unit for the next turn.

use super::context::fall_chance;
use super::firepower::RANGES;
use super::melee::Pose;
use super::reply::Exchange;
use super::shortlist::GaitOption;
use super::situation::{Enemy, Situation, number};
use crate::base::layer::{greater, lesser};
use crate::mech::board::{Gait, Line, Place, running_mp};
use crate::mech::combat::prone_modifier;
use crate::mech::rules::{Locations, chance};

pub const COUNT: usize = 64;
pub type Features = [f32; COUNT];

/// The places of the features that the parameters and the start of training refer to.
pub const DEALT: usize = 0;
pub const TAKEN: usize = 1;
pub const BLOW_DEALT: usize = 2;
pub const BLOW_TAKEN: usize = 3;
pub const ADVANCE: usize = 4;
#[cfg(any(test, feature = "training"))]
pub const RISK: usize = 5;
pub const OPEN_TO_A_SHOVE: usize = 27;

/// The end of a move.
#[derive(Clone, Copy)]
pub struct Ending<'a> {
    pub pose: Pose<'a>,
    /// Whether the way there calls for a piloting roll.
    pub is_risky: bool,
    /// For a charge or death from above: what it deals and what it suffers.
    pub collision: Option<(f32, f32)>,
}

impl Situation<'_> {
    /// With an enemy that stays where it is.
    fn exchange_along(&self, gait: &GaitOption, us: &Pose, enemy: &Enemy, line: Line) -> Exchange {
        let evasion =
            enemy.pose.evasion + prone_modifier(line.range) * i8::from(enemy.pose.mech.prone);
        let ours = number(enemy.our_number + us.movement + evasion) + line.back.modifier();
        let its = number(enemy.its_number + us.evasion) + line.there.modifier();
        let [it_from_us, us_from_it] = [
            line.bearing.reversed().seen_from(us.facing),
            line.bearing.seen_from(enemy.pose.facing),
        ];
        let dealt =
            gait.fire.at(line.range, ours) * gait.fire.share[usize::from(it_from_us.0) % 32];
        let taken =
            enemy.fire.at(line.range, its) * enemy.fire.share[usize::from(us_from_it.0) % 32];
        let mut it = Exchange {
            dealt: dealt * enemy.dealt * enemy.profile.weakness_from(us_from_it),
            taken: taken * self.exposure[usize::from(it_from_us.0) % 32],
            range: line.range,
            is_hidden: line.there.is_blocked(),
            ..Exchange::default()
        };
        if line.range == 1 && enemy.is_settled {
            it.blow_dealt = self.seat.likely_blow(us, &enemy.pose) * enemy.dealt;
            it.blow_taken = self.seat.likely_blow(&enemy.pose, us) * self.taken;
        }
        Exchange {
            most_taken: it.taken + it.blow_taken,
            mean_dealt: it.dealt,
            mean_taken: it.taken,
            ..it
        }
    }

    pub fn features(
        &self,
        gait: &GaitOption,
        &Ending {
            pose: ref us,
            is_risky,
            collision,
        }: &Ending,
    ) -> Features {
        let (view, me, main) = (self.seat.view, us.mech, &self.enemies[0]);
        let map = &view.ground.map;
        let ways = &view.ground.ways;
        let index = ways.index(us.place());
        let tile = &ways.tiles[index];
        let [mut all, mut with_main, mut if_still] = [Exchange::default(); 3];
        let (mut sure_dealt, mut sure_taken, mut worst_taken, mut drawn) =
            (0.0_f32, 0.0, 0.0_f32, 0.0);
        let (mut support, mut nearest, mut shove) = (0.0, u8::MAX, 0.0_f32);
        let (mut shooters, mut ranges) = (0.0, 0.0);
        let is_on_edge =
            map.is_on_edge(us.hex) && view.set.all_physical_attacks && !me.design.is_vehicle();
        for (place, enemy) in self.enemies.iter().enumerate() {
            let line = enemy.lines[index];
            let now = self.exchange_along(gait, us, enemy, line);
            let it = match &enemy.replies {
                None => now,
                Some(replies) => self.best_reply(&gait.fire, us, enemy, replies),
            };
            (if_still.dealt, if_still.taken) = (
                greater(if_still.dealt, now.dealt),
                if_still.taken + now.taken,
            );
            if it.dealt > all.dealt {
                (all.dealt, support) = (it.dealt, enemy.support);
            }
            all.blow_dealt = greater(all.blow_dealt, it.blow_dealt);
            all.taken += it.taken;
            all.most_taken += it.most_taken;
            all.mean_dealt = greater(all.mean_dealt, it.mean_dealt);
            all.mean_taken += it.mean_taken;
            shooters += lesser(5.0 * it.taken, 1.0);
            ranges += f32::from(line.range.min(24));
            all.blow_taken += it.blow_taken;
            all.is_flanked |= it.is_flanked;
            if enemy.is_settled {
                (sure_dealt, sure_taken) = (greater(sure_dealt, it.dealt), sure_taken + it.taken);
            }
            worst_taken = greater(worst_taken, it.taken);
            drawn += greater(it.taken - enemy.alternative, 0.0);
            nearest = nearest.min(line.range);
            if is_on_edge && !enemy.is_settled && line.range <= enemy.reach + 1 {
                // A push is one harder than a kick, and the enemy walks or runs to make it.
                let movement = if line.range <= enemy.reach / 2 { 1 } else { 2 };
                shove = shove.max(chance(
                    enemy.kick.number + 1 + movement + us.evasion + tile.woods as i8,
                ));
            }
            if place == 0 {
                with_main = it;
            }
        }
        if !view.ground.is_basic {
            let exposure = self.seat.exposure_in(me, us.place());
            for taken in [
                &mut all.taken,
                &mut all.most_taken,
                &mut all.mean_taken,
                &mut if_still.taken,
                &mut sure_taken,
                &mut worst_taken,
            ] {
                *taken *= exposure;
            }
        }
        if let Some((dealt, suffered)) = collision {
            (all.dealt, if_still.dealt, sure_dealt) = (0.0, 0.0, 0.0);
            (all.blow_dealt, all.blow_taken) = (dealt, all.blow_taken + suffered);
        }
        let (line, moved) = (main.lines[index], gait.from.gait);
        let balance = |range: u8| self.balance[usize::from(range).clamp(1, RANGES - 1)];
        let within = |reach: u8| {
            let [near, far] = [
                line.range.saturating_sub(reach),
                line.range.saturating_add(reach),
            ];
            [near, near.midpoint(line.range), line.range, far].map(balance)
        };
        let own_reach = self.reach;
        let from_edge = [
            us.hex.x,
            us.hex.y,
            map.width() - 1 - us.hex.x,
            map.height() - 1 - us.hex.y,
        ];
        let from_edge = from_edge.into_iter().fold(4, u8::min);
        let floods = |depth: u8| {
            let wet = if depth > 1 {
                Locations::ALL
            } else {
                me.design.legs
            };
            let is_bare = |at| me.armour.at(at, false).min(me.armour.at(at, true)) == 0;
            depth > 0 && wet.without(me.gone()).iter().any(is_bare)
        };
        let rolls =
            u8::from(is_risky || moved == Gait::Jump && tile.rubble) + me.rolls_after(moved);
        let hexes = if moved == Gait::Jump {
            me.hex.distance(us.hex)
        } else {
            0
        };
        let heat = self.forecast + i32::from(me.gait_heat(moved, hexes));
        let friend = view
            .friends()
            .map(|friend| friend.hex.distance(us.hex))
            .min();
        let around = &view.ground.surroundings()[index];
        let next_walk = self.walk_mp;
        let ahead = ways.easiest_exit(index, us.facing);
        let seen = line.bearing.reversed().seen_from(us.facing);
        let cap = |figure: f32| lesser(figure, 4.0);
        [
            cap(all.dealt),
            cap(all.taken),
            cap(all.blow_dealt),
            cap(all.blow_taken),
            ((f32::from(self.distance) - f32::from(self.distances[index])) * self.per_mp)
                .clamp(-2.0, 2.0),
            2.0 * (gait.risk
                + if rolls > 0 {
                    f32::from(rolls) * fall_chance(me)
                } else {
                    0.0
                }),
            cap(if_still.dealt),
            cap(if_still.taken),
            cap(sure_dealt),
            cap(sure_taken),
            cap(worst_taken),
            cap(drawn),
            cap(support),
            cap(all.dealt / (20.0 * main.dealt)),
            cap(all.taken / (20.0 * self.taken)),
            f32::from(moved == Gait::Walk),
            f32::from(moved == Gait::Run),
            f32::from(moved == Gait::Jump),
            f32::from(collision.is_some()),
            f32::from(us.evasion) / 2.0,
            (heat + 10).clamp(0, 30) as f32 / 8.0,
            f32::from(line.woods) / 2.0,
            f32::from(tile.depth == 1),
            f32::from(tile.depth > 1),
            2.0 * f32::from(floods(tile.depth) || tile.heat() > 0),
            f32::from((tile.floor() - self.enemy_level).clamp(-2, 2)) / 2.0,
            f32::from(from_edge) / 4.0,
            shove * lesser(self.own.toughness * self.taken, 5.0),
            ahead.map_or(1.0, |step| f32::from(step.cost.min(5) - 1) / 4.0),
            f32::from(with_main.is_hidden),
            f32::from(all.is_flanked),
            f32::from(line.there.modifier().min(4)) / 3.0,
            f32::from(line.back.modifier().min(4)) / 3.0,
            f32::from(line.range.min(30)) / 10.0,
            2.0 / f32::from(line.range.max(1)),
            balance(line.range),
            within(own_reach).into_iter().fold(f32::MIN, greater),
            within(main.reach).into_iter().fold(f32::MAX, lesser),
            (f32::from(line.range) - f32::from(main.reach)).clamp(-3.0, 4.0) / 3.0,
            (f32::from(line.range) - f32::from(own_reach)).clamp(-3.0, 4.0) / 3.0,
            f32::from(seen.off_the_nose()) / 6.0,
            self.own.weakness_from(seen) - 1.0,
            f32::from(line.bearing.seen_from(main.pose.facing).off_the_nose()) / 8.0,
            f32::from(nearest.min(20)) / 10.0,
            f32::from(nearest == 1),
            friend.map_or(0.0, |range| f32::from(range.min(12)) / 6.0),
            self.front_line.map_or(0.0, |front| {
                (f32::from(line.range) - front).clamp(-8.0, 8.0) / 4.0
            }),
            (f32::from(self.distances[index]) - f32::from(line.range)).min(10.0) / 5.0,
            cap(all.most_taken),
            f32::from(with_main.range.min(30)) / 10.0,
            balance(with_main.range),
            f32::from(around.woods) / 12.0,
            f32::from(around.open_run[us.facing as usize]) / 4.0,
            f32::from(line.there.is_blocked()),
            f32::from(
                map.is_on_edge(main.pose.hex)
                    && line.range <= own_reach
                    && view.set.all_physical_attacks,
            ),
            (f32::from(line.range) - f32::from(main.reach + own_reach)).clamp(-4.0, 8.0) / 4.0,
            f32::from(around.protection(us.facing, next_walk)) / 1.5,
            f32::from(around.protection(us.facing, running_mp(next_walk))) / 1.5,
            cap(all.mean_dealt),
            cap(all.mean_taken),
            f32::from(line.there.is_partial()),
            f32::from(line.back.is_partial()),
            shooters / 2.0,
            (ranges / self.enemies.len() as f32 - f32::from(line.range.min(24))) / 4.0,
        ]
    }

    /// What the parameters add to the network's score of a move.
    #[inline]
    pub fn leaning_for(&self, features: &Features, us: &Pose) -> f32 {
        // A fall in water floods every location that has no armour left.
        let is_thin = |at| us.mech.armour.at(at, false) < 6 || us.mech.armour.at(at, true) < 2;
        let is_wet = us.elevation == 0 && self.seat.view.ground.map.tile(us.hex).depth > 0;
        let may_drown = is_wet
            && Locations::ALL
                .without(Locations::legs(true))
                .iter()
                .any(is_thin);
        let disasters = f32::from(may_drown) + features[OPEN_TO_A_SHOVE];
        let exchange =
            features[DEALT] + features[TAKEN] + features[BLOW_DEALT] + features[BLOW_TAKEN];
        let (leaning, range) = (&self.leaning, us.hex.distance(self.enemies[0].pose.hex));
        // Where one step takes all its MP, turning to face that step is the only way forward.
        let (map, mut advance) = (&self.seat.view.ground.map, features[ADVANCE]);
        if leaning.advance > 0.0 {
            let ways = &self.seat.view.ground.ways;
            let distance = |place| self.distances[ways.index(place)];
            let ahead = map
                .neighbour(us.hex, us.facing)
                .map(|hex| Place { hex, ..us.place() });
            advance += 0.1 * f32::from(ahead.is_some_and(|it| distance(it) < distance(us.place())));
        }
        leaning.exchange * exchange + leaning.advance * advance + leaning.at_range(range)
            - self.seat.params.dread * disasters
    }
}
