//! Where to move. Each hex first gets a cheap upper bound, and only those that could win get a
//! score. The routes are those of an empty map, and are sought again if an enemy bars the best.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::enemy::EnemyEstimate;
use super::move_scorer::{BATCH, Choice, GaitOption, MoveScorer};
use super::physical;
use crate::mech::board::{Arrival, Destination, Facing, Gait, Step};
use crate::mech::game::Move;
use crate::mech::rules::chance;

/// A move and its score.
pub type Candidate = (f32, Move);

impl MoveScorer<'_> {
    /// The best of `destinations`, if it scores more than `floor`.
    pub fn search(
        &self,
        gait_option: &GaitOption,
        destinations: &[Destination],
        mut floor: f32,
    ) -> Option<Choice> {
        let mut best = None;
        for destinations in destinations.chunks(BATCH) {
            let mut bounds = [0.0; BATCH];
            self.bound(gait_option, destinations, &mut bounds);
            let mut hopeful = [0_u8; BATCH];
            let mut count = 0;
            for (place, &bound) in bounds[..destinations.len()].iter().enumerate() {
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
                    && let Some(choice) =
                        self.choice(gait_option, destinations[usize::from(place)], floor)
                {
                    (best, floor) = (Some(choice), choice.score);
                }
            }
        }
        best
    }

    fn stay(&self, gait_option: &GaitOption) -> Candidate {
        let me = self.view.me;
        let mut arrivals = [Arrival::NONE; 6];
        let evasion = me.turn.gait.evasion(me.turn.hexes);
        arrivals[me.facing as usize] = Arrival::new(Step::Forward, evasion, false);
        let choice = self.choice(
            gait_option,
            Destination::new(self.view.ground.ways.index(me.place()), arrivals),
            f32::MIN,
        );
        (choice.map_or(f32::MIN, |it| it.score), me.halt())
    }

    fn route(
        &self,
        gait_option: &GaitOption,
        destinations: &[Destination],
        choice: &Choice,
    ) -> Candidate {
        let order = self
            .view
            .route(destinations, gait_option.from, choice.place, choice.facing);
        (choice.score, order)
    }

    pub fn best_move(&self) -> Candidate {
        let (view, gait_options) = (self.view, self.gait_options());
        let routes = gait_options[1..]
            .iter()
            .map(|gait_option| (gait_option, view.ground.destinations(gait_option.from)));
        let routes: ArrayVec<(&GaitOption, Cow<[Destination]>), 4> = routes.collect();
        let mut best = self.stay(&gait_options[0]);
        let (mut found, mut floor) = (ArrayVec::<_, 4>::new(), best.0);
        for (gait_option, destinations) in &routes {
            if let Some(choice) = self.search(gait_option, destinations, floor) {
                floor = choice.score;
                found.push((gait_option, destinations, choice));
            }
        }
        for (gait_option, destinations, choice) in found.iter().rev() {
            if choice.score > best.0 {
                let candidate = self.route(gait_option, destinations, choice);
                best = match view.is_obstructed(&candidate.1) {
                    true => self.detour(gait_option, best.0).unwrap_or(best),
                    false => candidate,
                };
            }
        }
        for (gait_option, destinations) in &routes {
            if let Some(ram) = self.best_ram(gait_option, destinations, best.0) {
                best = ram;
            }
        }
        best
    }

    /// The best move that goes round the enemy.
    fn detour(&self, gait_option: &GaitOption, floor: f32) -> Option<Candidate> {
        let destinations = self.view.destinations_past_enemies(gait_option.from);
        let choice = self.search(gait_option, &destinations, floor)?;
        Some(self.route(gait_option, &destinations, &choice))
    }

    /// The best moves, the best first: one for each hex and gait, and no more than `most`.
    pub fn shortlist(&self, most: usize) -> Vec<Candidate> {
        let (view, gait_options) = (self.view, self.gait_options());
        let mut moves = vec![self.stay(&gait_options[0])];
        for gait_option in &gait_options[1..] {
            moves.extend(self.best_ram(
                gait_option,
                &view.ground.destinations(gait_option.from),
                f32::MIN,
            ));
            let destinations = view.destinations_past_enemies(gait_option.from);
            let choices = destinations
                .iter()
                .filter_map(|&destination| self.choice(gait_option, destination, f32::MIN));
            let mut choices: Vec<Choice> = choices.collect();
            choices.sort_by(|a, b| b.score.total_cmp(&a.score));
            moves.extend(
                choices
                    .iter()
                    .take(most)
                    .map(|it| self.route(gait_option, &destinations, it)),
            );
        }
        moves.sort_by(|a, b| b.0.total_cmp(&a.0));
        moves.truncate(most);
        moves
    }

    /// Whether a ram at its best could do more than the fire and the kick that it gives up.
    #[inline]
    fn may_pay(&self, gait_option: &GaitOption, estimate: &EnemyEstimate) -> bool {
        let (view, from) = (self.view, gait_option.from);
        let forgone = || {
            let kick = 0.5 * physical::usual_damage(view.me);
            gait_option
                .fire
                .expect(1, estimate.our_number(from.gait) + 1)
                + kick
        };
        view.may_ram(from, estimate.mech)
            && (view.ground.map.is_on_edge(estimate.mech.hex)
                || physical::best_collision(view.me, from, estimate.mech) > forgone())
    }

    /// The best charge or death from above, if it scores more than `floor`.
    fn best_ram(
        &self,
        gait_option: &GaitOption,
        destinations: &[Destination],
        mut floor: f32,
    ) -> Option<Candidate> {
        /// The least that damage to itself counts for, beside damage dealt.
        const LEAST_CAUTION: f32 = 0.3;
        let (view, gait, weights) = (self.view, gait_option.from.gait, &self.params.weights);
        let mut best = None;
        for estimate in self
            .estimates
            .iter()
            .filter(|estimate| self.may_pay(gait_option, estimate))
        {
            let rams = Facing::ALL.into_iter();
            for (order, is_risky) in
                rams.filter_map(|way| view.ram(gait_option.from, destinations, estimate.mech, way))
            {
                let mut arrived = *view.me;
                (arrived.hex, arrived.facing) = (order.to, order.facing);
                (arrived.turn.gait, arrived.turn.hexes) = (gait, order.hexes);
                let Some((dealt, suffered)) =
                    physical::collision(view, weights, &arrived, estimate.mech)
                else {
                    continue;
                };
                let (index, evasion) = (view.ground.map.index(order.to), arrived.evasion());
                let fire = self.estimates.iter().map(|estimate| {
                    let it = estimate.exchange_at(&estimate.lines[index], &gait_option.fire, gait);
                    estimate.take::<false>(it, evasion as u8)
                });
                let (blow, least) = estimate.blows(view, weights, order.to, gait).theirs;
                let score = dealt * estimate.scores.dealt
                    - suffered * estimate.scores.taken.max(LEAST_CAUTION / self.own.power)
                    - fire.sum::<f32>()
                    - blow * chance(least + evasion) * f32::from(u8::from(gait != Gait::Jump))
                    - self.range_cost(self.estimates[0].lines[index].walk_distance)
                    - self.fall_risk * f32::from(u8::from(is_risky))
                    - gait_option.cost;
                if score > floor {
                    (floor, best) = (score, Some((score, order)));
                }
            }
        }
        best
    }
}
