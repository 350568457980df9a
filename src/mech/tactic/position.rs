//! Where to move. Each hex first gets a cheap upper bound, and only those that could win get a
//! score. The routes are those of an empty map, and are sought again if an enemy bars the best.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::brawl;
use super::foe::Foe;
use super::survey::{BATCH, Choice, Pace, Survey};
use crate::mech::hex::Facing;
use crate::mech::order::{Gait, Move, Step};
use crate::mech::roll::chance;
use crate::mech::routes::{Arrival, Stop};

/// A move and its score.
pub type Candidate = (f32, Move);

impl Survey<'_> {
    /// The best of `stops`, if it scores more than `floor`.
    pub fn search(&self, pace: &Pace, stops: &[Stop], mut floor: f32) -> Option<Choice> {
        let mut best = None;
        for stops in stops.chunks(BATCH) {
            let mut bounds = [0.0; BATCH];
            self.bound(pace, stops, &mut bounds);
            let mut hopeful = [0_u8; BATCH];
            let mut count = 0;
            for (place, &bound) in bounds[..stops.len()].iter().enumerate() {
                hopeful[count % BATCH] = place as u8;
                count += usize::from(bound > floor);
            }
            let hopeful = &mut hopeful[..count];
            let bound = |place: u8| bounds[usize::from(place) % BATCH];
            // The likeliest goes first, so that its score rules out most of the others.
            let (mut likeliest, mut top) = (0, floor);
            for (rank, &place) in hopeful.iter().enumerate() {
                likeliest = std::hint::select_unpredictable(bound(place) > top, rank, likeliest);
                top = if bound(place) > top {
                    bound(place)
                } else {
                    top
                };
            }
            if count > 0 {
                hopeful.swap(0, likeliest);
            }
            for &place in &*hopeful {
                if bound(place) > floor
                    && let Some(choice) = self.choice(pace, stops[usize::from(place)], floor)
                {
                    (best, floor) = (Some(choice), choice.score);
                }
            }
        }
        best
    }

    fn stay(&self, pace: &Pace) -> Candidate {
        let (me, map) = (self.view.me, &self.view.ground.map);
        let mut arrivals = [Arrival::NONE; 6];
        let evasion = me.turn.gait.evasion(me.turn.hexes);
        arrivals[me.facing as usize] = Arrival::new(Step::Forward, evasion, false);
        let choice = self.choice(pace, Stop::new(map.index(me.hex), arrivals), f32::MIN);
        (choice.map_or(f32::MIN, |it| it.score), me.halt())
    }

    fn route(&self, pace: &Pace, stops: &[Stop], choice: &Choice) -> Candidate {
        let order = self.view.route(stops, pace.from, choice.hex, choice.facing);
        (choice.score, order)
    }

    pub fn best_move(&self) -> Candidate {
        let (view, paces) = (self.view, self.paces());
        let routes = paces[1..]
            .iter()
            .map(|pace| (pace, view.ground.stops(pace.from)));
        let routes: ArrayVec<(&Pace, Cow<[Stop]>), 4> = routes.collect();
        let mut best = self.stay(&paces[0]);
        let (mut found, mut floor) = (ArrayVec::<_, 4>::new(), best.0);
        for (pace, stops) in &routes {
            if let Some(choice) = self.search(pace, stops, floor) {
                floor = choice.score;
                found.push((pace, stops, choice));
            }
        }
        for (pace, stops, choice) in found.iter().rev() {
            if choice.score > best.0 {
                let candidate = self.route(pace, stops, choice);
                best = match view.is_obstructed(&candidate.1) {
                    true => self.detour(pace, best.0).unwrap_or(best),
                    false => candidate,
                };
            }
        }
        for (pace, stops) in &routes {
            if let Some(ram) = self.best_ram(pace, stops, best.0) {
                best = ram;
            }
        }
        best
    }

    /// The best move that goes round the enemy.
    fn detour(&self, pace: &Pace, floor: f32) -> Option<Candidate> {
        let stops = self.view.stops_past_enemies(pace.from);
        let choice = self.search(pace, &stops, floor)?;
        Some(self.route(pace, &stops, &choice))
    }

    /// The best moves, the best first: one for each hex and gait, and no more than `most`.
    pub fn shortlist(&self, most: usize) -> Vec<Candidate> {
        let (view, paces) = (self.view, self.paces());
        let mut moves = vec![self.stay(&paces[0])];
        for pace in &paces[1..] {
            moves.extend(self.best_ram(pace, &view.ground.stops(pace.from), f32::MIN));
            let stops = view.stops_past_enemies(pace.from);
            let choices = stops
                .iter()
                .filter_map(|&stop| self.choice(pace, stop, f32::MIN));
            let mut choices: Vec<Choice> = choices.collect();
            choices.sort_by(|a, b| b.score.total_cmp(&a.score));
            moves.extend(
                choices
                    .iter()
                    .take(most)
                    .map(|it| self.route(pace, &stops, it)),
            );
        }
        moves.sort_by(|a, b| b.0.total_cmp(&a.0));
        moves.truncate(most);
        moves
    }

    /// Whether a ram at its best could do more than the fire and the kick that it gives up.
    #[inline]
    fn may_pay(&self, pace: &Pace, foe: &Foe) -> bool {
        let (view, from) = (self.view, pace.from);
        let forgone = || {
            let kick = 0.5 * brawl::usual_damage(view.me);
            pace.fire.expect(1, foe.our_number(from.gait) + 1) + kick
        };
        view.may_ram(from, foe.mech)
            && (view.ground.map.is_on_edge(foe.mech.hex)
                || brawl::best_collision(view.me, from, foe.mech) > forgone())
    }

    /// The best charge or death from above, if it scores more than `floor`.
    fn best_ram(&self, pace: &Pace, stops: &[Stop], mut floor: f32) -> Option<Candidate> {
        /// The least that damage to itself counts for, beside damage dealt.
        const LEAST_CAUTION: f32 = 0.3;
        let (view, gait, weights) = (self.view, pace.from.gait, &self.temper.weights);
        let mut best = None;
        for foe in self.foes.iter().filter(|foe| self.may_pay(pace, foe)) {
            let rams = Facing::ALL.into_iter();
            for (order, is_risky) in
                rams.filter_map(|way| view.ram(pace.from, stops, foe.mech, way))
            {
                let mut arrived = *view.me;
                (arrived.hex, arrived.facing) = (order.to, order.facing);
                (arrived.turn.gait, arrived.turn.hexes) = (gait, order.hexes);
                let Some((dealt, suffered)) = brawl::collision(view, weights, &arrived, foe.mech)
                else {
                    continue;
                };
                let (index, evasion) = (view.ground.map.index(order.to), arrived.evasion());
                let fire = self.foes.iter().map(|foe| {
                    let it = foe.exchange_at(&foe.lines[index], &pace.fire, gait);
                    foe.take::<false>(it, evasion as u8)
                });
                let (blow, least) = foe.blows(view, weights, order.to, gait).theirs;
                let score = dealt * foe.stakes.dealt
                    - suffered * foe.stakes.taken.max(LEAST_CAUTION / self.own.power)
                    - fire.sum::<f32>()
                    - blow * chance(least + evasion) * f32::from(u8::from(gait != Gait::Jump))
                    - self.straying(self.foes[0].lines[index].trek)
                    - self.stumble * f32::from(u8::from(is_risky))
                    - pace.cost;
                if score > floor {
                    (floor, best) = (score, Some((score, order)));
                }
            }
        }
        best
    }
}
