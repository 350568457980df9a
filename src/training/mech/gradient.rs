//! Backpropagation through the networks. Each function adds to a gradient that points uphill.

use crate::base::cpu::accelerated;
use crate::base::game::{BySide, Side};
use crate::base::layer::rectified;
use crate::mech::learning::choice::Topic;
use crate::mech::learning::network::{Context, HIDDEN, Scorer};
use crate::mech::learning::shortlist;
use crate::mech::learning::value::{Position, ValueNetwork};
use crate::mech::learning::weights::Networks;
use crate::training::layers::{add_scaled, add_to_layer, add_to_rows, through_layer, where_active};

/// What ranking the hexes counts for in the layer that it shares with choosing among them.
const QUICK_SCORE_SHARE: f32 = 0.1;
const LEAST_CHANCE: f32 = 0.002;

/// One choice that was made in a game.
pub struct Choice {
    pub topic: Topic,
    pub context: Context,
    /// Those of each candidate in turn.
    pub features: Vec<f32>,
    pub chances: Vec<f32>,
    pub chosen: usize,
    pub quick: [f32; shortlist::WEIGHTS],
}

impl Choice {
    /// Towards the choice if it did better than expected, and towards keeping choices open.
    pub fn add_gradient(
        &self,
        networks: &Networks,
        gradient: &mut Networks,
        advantage: f32,
        entropy_bonus: f32,
    ) {
        let surprisals: Vec<f32> = self
            .chances
            .iter()
            .map(|&chance| -libm::logf(chance + 1e-12))
            .collect();
        let entropy: f32 = self
            .chances
            .iter()
            .zip(&surprisals)
            .map(|(chance, it)| chance * it)
            .sum();
        let by_score =
            self.chances
                .iter()
                .zip(surprisals)
                .enumerate()
                .map(|(place, (chance, surprisal))| {
                    advantage * (f32::from(place == self.chosen) - chance)
                        + entropy_bonus * chance * (surprisal - entropy)
                });
        let mut by_score: Vec<f32> = by_score.collect();
        // Candidates that had no chance are most of them, and are left out to save work. The slopes
        // must still add up to zero, or whatever all candidates share would drift.
        let likeliest = (0..by_score.len())
            .max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]))
            .unwrap_or(0);
        for place in (0..by_score.len()).filter(|&it| it != likeliest && it != self.chosen) {
            if self.chances[place] < LEAST_CHANCE {
                by_score[likeliest] += std::mem::take(&mut by_score[place]);
            }
        }
        match self.topic {
            Topic::Move { after_enemy } => {
                let (place, quick) = (
                    usize::from(after_enemy),
                    self.quick.map(|it| it * QUICK_SCORE_SHARE),
                );
                self.through(
                    &networks.moves[place],
                    &mut gradient.moves[place],
                    &by_score,
                    &quick,
                );
            }
            Topic::Fire => self.through(&networks.fire, &mut gradient.fire, &by_score, &[]),
            Topic::MoveOrder => self.through(
                &networks.move_order,
                &mut gradient.move_order,
                &by_score,
                &[],
            ),
        }
    }

    fn through<const F: usize, const Q: usize>(
        &self,
        scorer: &Scorer<F, Q>,
        gradient: &mut Scorer<F, Q>,
        by_score: &[f32],
        quick: &[f32; Q],
    ) {
        accelerated(
            #[inline(always)]
            || {
                let context = rectified(scorer.context.apply(&self.context));
                let bias = scorer.to_bias.apply(&context);
                let (mut by_bias, mut by_linear) = ([0.0; HIDDEN], [0.0; F]);
                for (features, &slope) in self.features.as_chunks::<F>().0.iter().zip(by_score) {
                    if slope == 0.0 {
                        continue;
                    }
                    let hidden = rectified(scorer.features.add_to(bias, features));
                    let by_hidden = where_active(&hidden, &scorer.features.bias, slope);
                    add_to_rows(&mut gradient.features, features, &by_hidden);
                    add_scaled(&mut gradient.features.bias, &hidden, slope);
                    add_scaled(&mut by_bias, &by_hidden, 1.0);
                    add_scaled(&mut by_linear, features, slope);
                }
                let mut back = [0.0; HIDDEN];
                through_layer(
                    (&scorer.to_bias, &mut gradient.to_bias),
                    &context,
                    &by_bias,
                    &mut back,
                );
                through_layer(
                    (&scorer.to_linear, &mut gradient.to_linear),
                    &context,
                    &by_linear,
                    &mut back,
                );
                through_layer(
                    (&scorer.to_quick, &mut gradient.to_quick),
                    &context,
                    quick,
                    &mut back,
                );
                add_to_layer(
                    &mut gradient.context,
                    &self.context,
                    &where_active(&context, &back, 1.0),
                );
            },
        );
    }
}

/// `errors` is what each side got less what the network expected.
pub fn add_value(
    network: &ValueNetwork,
    gradient: &mut ValueNetwork,
    position: &Position,
    errors: BySide<f32>,
) {
    accelerated(
        #[inline(always)]
        || {
            let pooled = network.pooled(position);
            let mut by_pooled = BySide {
                a: [0.0; HIDDEN],
                b: [0.0; HIDDEN],
            };
            for side in Side::BOTH {
                let inputs = ValueNetwork::inputs(&pooled, position, side);
                let hidden = rectified(network.sides.apply(&inputs));
                add_scaled(&mut gradient.output.bias, &hidden, errors[side]);
                add_scaled(
                    &mut gradient.direct.bias,
                    &position.overall[side],
                    errors[side],
                );
                let (by_hidden, mut back) = (
                    where_active(&hidden, &network.output.bias, errors[side]),
                    [0.0; _],
                );
                through_layer(
                    (&network.sides, &mut gradient.sides),
                    &inputs,
                    &by_hidden,
                    &mut back,
                );
                for (side, back) in [side, side.other()].into_iter().zip(back.as_chunks().0) {
                    add_scaled(&mut by_pooled[side], back, 1.0);
                }
            }
            for unit in &position.units {
                let by_hidden = where_active(
                    &network.unit.apply(&unit.features),
                    &by_pooled[unit.side],
                    unit.weight,
                );
                add_to_layer(&mut gradient.unit, &unit.features, &by_hidden);
            }
        },
    );
}
