//! `ace`: a veteran that plays its best moves ahead.

use super::position::Survey;
use super::veteran::{Habit, Veteran};
use super::{Doctrine, brawl, gunnery};
use crate::mech::order::{Move, Stance, Strike, Volley};
use crate::mech::state::Mech;
use crate::mech::view::View;
use crate::rng::Random;
use crate::spec::Spec;

#[derive(Clone)]
pub struct Ace {
    pub veteran: Veteran,
    pub breadth: usize,
}

impl Ace {
    pub fn new(spec: &Spec) -> Ace {
        Ace {
            veteran: Veteran::new(spec, Habit::Adaptive),
            breadth: spec.number("breadth") as usize,
        }
    }

    /// What a mech's fire and blows are worth as things stand.
    fn output(&self, view: &View, mech: &Mech) -> f32 {
        let mut mech = *mech;
        if !mech.is_active() {
            return 0.0;
        }
        if mech.can_twist() {
            mech.turn.stance = gunnery::stance(&view.seated(&mech));
        }
        let view = view.seated(&mech);
        let fire = gunnery::plan(&view, &self.veteran, &mut Volley::default());
        fire + brawl::best_strike(&view, Default::default()).map_or(0.0, |(_, worth)| worth)
    }
}

fn apply(mech: &mut Mech, order: &Move) {
    (mech.hex, mech.facing) = (order.to, order.facing);
    (mech.turn.gait, mech.turn.hexes, mech.turn.moved) = (order.gait, order.hexes, true);
}

impl Doctrine for Ace {
    fn stealth(&mut self, view: &View) -> bool {
        self.veteran.stealth(view)
    }

    fn wish_to_wait(&mut self, view: &View) -> u16 {
        self.veteran.wish_to_wait(view)
    }

    fn movement(&mut self, view: &View, random: &mut Random) -> Move {
        let (Some(survey), Some(enemy), false) = (
            Survey::new(view, &self.veteran),
            view.nearest_enemy(),
            view.me.prone,
        ) else {
            return self.veteran.movement(view, random);
        };
        let (me, foe) = (usize::from(view.me.id), usize::from(enemy.id));
        let mut mechs = view.mechs.to_vec();
        let mut best = (f32::MIN, view.me.halt());
        for (score, order) in survey.shortlist(self.breadth) {
            mechs.copy_from_slice(view.mechs);
            apply(&mut mechs[me], &order);
            if !enemy.turn.moved && enemy.is_active() && !enemy.prone {
                let answer = Veteran::default().movement(
                    &View {
                        mechs: &mechs,
                        me: &mechs[foe],
                        ..*view
                    },
                    random,
                );
                apply(&mut mechs[foe], &answer);
            }
            let then = View {
                mechs: &mechs,
                me: &mechs[me],
                ..*view
            };
            let [ours, theirs] = [me, foe].map(|unit| {
                self.output(&then, &mechs[unit]) / view.tables.appraisal(&mechs[unit]).power
            });
            let score = 0.5 * score + ours - theirs / self.veteran.aggression;
            if score > best.0 {
                best = (score, order);
            }
        }
        best.1
    }

    fn stance(&mut self, view: &View) -> Stance {
        self.veteran.stance(view)
    }

    fn fire(&mut self, view: &View, random: &mut Random, volley: &mut Volley) {
        self.veteran.fire(view, random, volley);
    }

    fn strike(&mut self, view: &View) -> Option<Strike> {
        self.veteran.strike(view)
    }
}
