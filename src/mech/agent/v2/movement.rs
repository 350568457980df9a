//! Choosing a move: a shortlist of hexes for each gait, their full scores, and then the facing.

use arrayvec::ArrayVec;

use super::Seat;
use super::choice::{Chooser, Topic};
use super::context::fall_chance;
use super::melee::{Pose, heaviest_blow};
use super::move_features::{COUNT, Ending, Features};
use super::network::Primed;
use super::shortlist::{GaitOption, QuickScorer, WEIGHTS};
use super::situation::{Enemy, Situation};
use crate::mech::board::{Departure, Destination, Facing, Gait, Place, movement_modifier};
use crate::mech::game::Move;
use crate::mech::rules::chance;
use crate::mech::unit::Mech;

/// A move that has been scored in full, and whose path may yet prove to be barred.
#[derive(Clone)]
pub struct Candidate {
    gait: usize,
    facing: Facing,
    route: Route,
    pub features: Features,
    pub score: f32,
}

#[derive(Clone)]
enum Route {
    Stay,
    To(Destination),
    Collision(Box<Move>),
}

pub struct MovePlanner<'a> {
    situation: &'a Situation<'a>,
    topic: Topic,
    scorer: Primed<'a, COUNT, WEIGHTS>,
    /// Standing still comes first.
    gaits: ArrayVec<GaitOption, 6>,
}

impl Seat<'_> {
    pub fn best_move(self, chooser: &mut impl Chooser) -> Move {
        let me = self.view.me;
        match self.view.nearest_enemy() {
            None => return me.halt(),
            Some(enemy) if me.prone => return self.get_up(enemy),
            Some(_) => {}
        }
        let situation = Situation::new(self);
        let planner = MovePlanner::new(&situation);
        let mut candidates = planner.candidates(chooser);
        loop {
            let chosen = candidates.swap_remove(planner.choose(&candidates, chooser));
            if let Some(order) = planner.finish(chosen, chooser) {
                return order;
            }
        }
    }

    /// The order for a unit that lies on the ground.
    fn get_up(self, enemy: &Mech) -> Move {
        let (view, me, map) = (self.view, self.view.me, &self.view.ground.map);
        let odds = if me.is_four_footed() {
            1.0
        } else {
            1.0 - fall_chance(me)
        };
        let line = view.ground.lines(enemy.silhouette())[view.ground.ways.index(me.place())];
        let fire = self
            .tables
            .sustained(me)
            .at(line.range, 7 + line.back.modifier());
        // Each failure is another fall, so long odds are for a unit that is no use where it lies.
        let least_odds = if fire > 0.0 && view.quiet_turns < 3 {
            0.35
        } else {
            0.02
        };
        let is_cool = |gait: Gait| {
            let heat = if me.turn.gait == Gait::Still {
                gait as i32
            } else {
                0
            };
            view.heat_forecast() + heat < self.params.heat_limit
        };
        // A slow unit needs a run's MP, unless a run would call for one more roll.
        let prefers_walk = me.walk_mp() >= 4 || me.must_roll_after(Gait::Run);
        let gaits = if prefers_walk {
            [Gait::Walk, Gait::Run]
        } else {
            [Gait::Run, Gait::Walk]
        };
        let gait = gaits
            .into_iter()
            .find(|&gait| me.can_rise(gait, map) && is_cool(gait));
        let bearing = line.bearing.reversed();
        let is_facing_it = bearing.seen_from(me.facing).off_the_nose() <= 4;
        match gait {
            Some(gait) if odds >= least_odds => me.rise(gait),
            _ if is_facing_it || view.heat_forecast() >= self.params.heat_limit => me.halt(),
            _ => view.crawl_towards(bearing.nearest_facing()),
        }
    }
}

impl<'a> MovePlanner<'a> {
    pub fn new(situation: &'a Situation<'a>) -> MovePlanner<'a> {
        let after_enemy = situation.enemies[0].is_settled;
        MovePlanner {
            situation,
            topic: Topic::Move { after_enemy },
            scorer: situation.seat.networks.moves[usize::from(after_enemy)]
                .read(&situation.context),
            gaits: gait_options(situation),
        }
    }

    /// Staying put, the shortlist of each gait, and the collisions that could pay.
    pub fn candidates(&self, chooser: &mut impl Chooser) -> Vec<Candidate> {
        let view = self.situation.seat.view;
        let quick = QuickScorer::new(self.situation, self.scorer.quick);
        let mut candidates = Vec::with_capacity(16);
        let stay = Ending {
            pose: Pose::of(view.me),
            is_risky: false,
            collision: None,
        };
        candidates.push(self.scored(0, Route::Stay, &stay));
        for (place, gait) in self.gaits.iter().enumerate().skip(1) {
            let (destinations, effort) = (view.ground.destinations(gait.from), chooser.effort());
            let first = candidates.len();
            let safe = self.without_traps(&destinations);
            for destination in quick.shortlist(
                gait,
                safe.as_deref().unwrap_or(&destinations),
                effort,
                || chooser.noise(),
            ) {
                if view.is_free(view.ground.ways.places[destination.index()].hex) {
                    candidates.push(self.arriving(
                        place,
                        destination,
                        quick.terms(gait, destination).facing,
                    ));
                }
            }
            let listed = candidates[first..].iter().filter_map(|it| match it.route {
                Route::To(destination) => Some((quick.terms(gait, destination), it.score)),
                _ => None,
            });
            chooser.compare(self.situation, &quick, listed);
            self.add_pushes(place, &destinations, &mut candidates);
            self.add_collisions(place, &destinations, &mut candidates);
        }
        candidates
    }

    /// `None` if none of the destinations is a trap. The quick score does not see those.
    fn without_traps(&self, destinations: &[Destination]) -> Option<Vec<Destination>> {
        let (seat, ground) = (self.situation.seat, self.situation.seat.view.ground);
        let is_safe = |it: &Destination| !seat.is_a_trap(ground.ways.places[it.index()]);
        let has_traps = !ground.is_basic && !destinations.iter().all(is_safe);
        has_traps.then(|| destinations.iter().copied().filter(is_safe).collect())
    }

    fn choose(&self, candidates: &[Candidate], chooser: &mut impl Chooser) -> usize {
        let scored = candidates.iter().map(|it| (&it.features[..], it.score));
        chooser.choose(self.topic, &self.situation.context, scored)
    }

    fn scored(&self, gait: usize, route: Route, ending: &Ending) -> Candidate {
        let features = self.situation.features(&self.gaits[gait], ending);
        let score =
            self.scorer.score(&features) + self.situation.leaning_for(&features, &ending.pose);
        Candidate {
            gait,
            facing: ending.pose.facing,
            route,
            features,
            score,
        }
    }

    fn arriving(&self, gait: usize, destination: Destination, facing: Facing) -> Candidate {
        let (view, arrival) = (
            self.situation.seat.view,
            destination.arrivals[facing as usize],
        );
        let Place { hex, elevation } = view.ground.ways.places[destination.index()];
        let pose = Pose {
            mech: view.me,
            hex,
            elevation,
            facing,
            movement: self.gaits[gait].from.gait as i8,
            evasion: arrival.evasion() as i8,
        };
        let ending = Ending {
            pose,
            is_risky: arrival.is_risky(),
            collision: None,
        };
        self.scored(gait, Route::To(destination), &ending)
    }

    /// Settles the facing and finds the path. `None` if an enemy bars every way there, or that leads
    /// into a trap.
    pub fn finish(&self, candidate: Candidate, chooser: &mut impl Chooser) -> Option<Move> {
        let (seat, order) = (self.situation.seat, self.find_path(candidate, chooser)?);
        (seat.view.ground.is_basic || !seat.is_reckless(&order)).then_some(order)
    }

    fn find_path(&self, candidate: Candidate, chooser: &mut impl Chooser) -> Option<Move> {
        let (view, gait) = (self.situation.seat.view, candidate.gait);
        let destination = match candidate.route {
            Route::Stay => return Some(view.me.halt()),
            Route::Collision(order) => return Some(*order),
            Route::To(destination) => destination,
        };
        let beside = [-1, 1].map(|turn| candidate.facing.turned(turn));
        let mut facings = ArrayVec::<Candidate, 3>::new();
        facings.push(candidate);
        for facing in beside
            .into_iter()
            .filter(|&it| destination.arrivals[it as usize].is_reached())
        {
            facings.push(self.arriving(gait, destination, facing));
        }
        let (facing, from) = (
            facings[self.choose(&facings, chooser)].facing,
            self.gaits[gait].from,
        );
        let hex = view.ground.ways.places[destination.index()];
        let order = view.route(&view.ground.destinations(from), from, hex, facing);
        if !view.is_obstructed(&order) {
            return Some(order);
        }
        let detours = view.destinations_past_enemies(from);
        let detour = Destination::find(&detours, destination.index())?;
        detour.arrivals[facing as usize]
            .is_reached()
            .then(|| view.route(&detours, from, hex, facing))
    }

    /// The moves from which an enemy could be pushed off the map. The quick score does not see them.
    fn add_pushes(
        &self,
        gait: usize,
        destinations: &[Destination],
        candidates: &mut Vec<Candidate>,
    ) {
        let (view, map) = (
            self.situation.seat.view,
            &self.situation.seat.view.ground.map,
        );
        let is_open = |it: &&Enemy| {
            it.is_settled
                && map.is_on_edge(it.pose.hex)
                && !it.pose.mech.design.is_vehicle()
                && !view.me.design.is_vehicle()
        };
        for enemy in self.situation.enemies.iter().filter(is_open) {
            for way in Facing::ALL {
                if view.set.all_physical_attacks
                    && map.neighbour(enemy.pose.hex, way).is_none()
                    && let Some(hex) = map.neighbour(enemy.pose.hex, way.opposite())
                    && let Some(destination) = Destination::find(destinations, map.index(hex))
                    && destination.arrivals[way as usize].is_reached()
                    && view.is_free(hex)
                {
                    candidates.push(self.arriving(gait, destination, way));
                }
            }
        }
    }

    fn add_collisions(
        &self,
        gait: usize,
        destinations: &[Destination],
        candidates: &mut Vec<Candidate>,
    ) {
        let (situation, GaitOption { from, fire, .. }) = (self.situation, &self.gaits[gait]);
        let (seat, view, me) = (situation.seat, situation.seat.view, situation.seat.view.me);
        for enemy in situation
            .enemies
            .iter()
            .filter(|it| view.may_ram(*from, it.pose.mech))
        {
            let (target, modifier) = (enemy.pose.mech, from.gait as i8 + enemy.pose.evasion);
            let tenths = if from.gait == Gait::Jump { 4 } else { from.mp };
            let tenths = if view.set.charges_by_modifier && from.gait != Gait::Jump {
                2 * (movement_modifier(from.mp) as u8 + 1)
            } else {
                tenths
            };
            let odds = chance(2 * me.skill.piloting as i8 - target.skill.piloting as i8 + modifier);
            let at_best = 0.1 * f32::from(me.tons()) * f32::from(tenths) * odds;
            let forgone = fire.at(1, super::situation::number(enemy.our_number + modifier))
                + 0.6 * odds * heaviest_blow(me);
            if at_best < forgone && !view.ground.map.is_on_edge(target.hex) {
                continue;
            }
            let rams = Facing::ALL
                .into_iter()
                .filter_map(|way| view.ram(*from, destinations, target, way));
            let worths = rams.filter_map(|(order, is_risky)| {
                Some((seat.collision(&me.after(&order), target)?, order, is_risky))
            });
            if let Some(((dealt, suffered), order, is_risky)) =
                worths.max_by(|a, b| a.0.0.total_cmp(&b.0.0))
            {
                let (movement, evasion) = (order.gait as i8, order.evasion() as i8);
                let pose = Pose {
                    mech: me,
                    hex: order.to,
                    elevation: 0,
                    facing: order.facing,
                    movement,
                    evasion,
                };
                let collision = Some((dealt * enemy.dealt, suffered * situation.taken));
                let route = Route::Collision(Box::new(order));
                candidates.push(self.scored(
                    gait,
                    route,
                    &Ending {
                        pose,
                        is_risky,
                        collision,
                    },
                ));
            }
        }
    }
}

/// Standing still, and then each gait that the unit may take within its heat limit.
fn gait_options(situation: &Situation) -> ArrayVec<GaitOption, 6> {
    let (seat, view, me) = (situation.seat, situation.seat.view, situation.seat.view.me);
    // A unit that has just stood up has already paid for its gait.
    let heat = |from: Departure| match me.turn.gait {
        Gait::Still => situation.forecast + i32::from(me.gait_heat(from.gait, from.mp)),
        _ => situation.forecast,
    };
    let is_too_hot = |from| heat(from) > seat.params.heat_limit.max(situation.forecast);
    let option = |from, risk| GaitOption {
        from,
        fire: seat.tables.firepower(me, heat(from)),
        risk,
    };
    let mut gaits = ArrayVec::new();
    gaits.push(option(Departure::standstill(me), 0.0));
    for mut from in [Gait::Walk, Gait::Run, Gait::Jump]
        .into_iter()
        .filter_map(|gait| view.departure(gait))
    {
        while from.gait == Gait::Jump && from.mp > 1 && is_too_hot(from) {
            from.mp -= 1;
        }
        if is_too_hot(from) {
            continue;
        }
        gaits.push(option(from, 0.0));
        gaits.extend(view.paved_departure(from.gait).map(|it| option(it, 0.0)));
        for boosters in 1..=me.boosters() * u8::from(from.gait == Gait::Run && me.masc_step <= 1) {
            // A failure harms the legs or the engine, which is worse than a fall.
            let (mp, failure) = (
                me.boosted_mp(boosters),
                1.0 - chance(me.masc_target_number()),
            );
            gaits.push(option(
                Departure {
                    mp: mp.saturating_sub(me.turn.mp_spent),
                    ..from
                },
                3.0 * failure * f32::from(boosters),
            ));
        }
    }
    gaits
}
