//! Elo ratings: a Bradley-Terry fit, with intervals from a jackknife over groups of games.
//!
//! Matchups share their seeds, so their errors are correlated. Leaving out the same group of
//! game numbers from every matchup at once carries that correlation into the interval.

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::estimate::students_t;

const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;
/// With fewer groups than this, the jackknife says too little.
pub const MIN_GROUPS: usize = 5;

/// Results are also kept for this many groups of games, for the intervals of ratings.
pub const GROUPS: usize = 40;

/// Games, and the half-points that side `a` took from them: 2 for a win, 1 for a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[u64; 2]", into = "[u64; 2]")]
pub struct Points {
    pub games: u64,
    pub halves: u64,
}

impl From<[u64; 2]> for Points {
    fn from([games, halves]: [u64; 2]) -> Self {
        Points { games, halves }
    }
}

impl From<Points> for [u64; 2] {
    fn from(points: Points) -> Self {
        [points.games, points.halves]
    }
}

/// The games between players `a` and `b`, by group, scored for `a`.
pub struct Meeting<'a> {
    pub a: usize,
    pub b: usize,
    pub groups: &'a [Points],
}

struct Edge {
    a: usize,
    b: usize,
    games: f64,
    points: f64,
}

/// What ratings are measured from, and what their intervals cover beyond the luck of the games.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// Their mean is 0.
    Mean,
    /// The same, but the opponents that each player met are a sample of the field.
    SampledOpponents,
    /// This player's is 0.
    Player(usize),
}

/// The rating of each player. The meetings must link all the players.
pub fn ratings(players: usize, meetings: &[Meeting], basis: Basis) -> Vec<Estimate> {
    let fit = |edges: &[Edge], start: Vec<f64>| {
        let strengths = fit(edges, start);
        match basis {
            Basis::Player(zero) => strengths.iter().map(|it| it - strengths[zero]).collect(),
            Basis::Mean | Basis::SampledOpponents => strengths,
        }
    };
    let all = edges(players, meetings, None);
    let strengths = fit(&all, vec![0.0; players]);
    let was_played = |&group: &usize| {
        let has_games = |points: &Points| points.games > 0;
        let mut in_group = meetings.iter().filter_map(|m| m.groups.get(group));
        in_group.any(has_games)
    };
    let refits: Vec<Vec<f64>> = (0..GROUPS)
        .filter(was_played)
        .map(|group| fit(&edges(players, meetings, Some(group)), strengths.clone()))
        .collect();
    let information = node_sums(players, &all, &edge_information(&all, &strengths));
    let groups = refits.len() as f64;
    let t = if refits.len() >= MIN_GROUPS {
        students_t(refits.len() as u64 - 1)
    } else {
        0.0
    };
    let scatter = (basis == Basis::SampledOpponents).then(|| scatter(&all, &strengths));
    let estimate = |player: usize| {
        if basis == Basis::Player(player) {
            return Estimate::around(0.0, 0.0);
        }
        let mean = refits.iter().map(|fit| fit[player]).sum::<f64>() / groups;
        let square = |fit: &Vec<f64>| (fit[player] - mean) * (fit[player] - mean);
        let jackknife = (refits.iter().map(square).sum::<f64>() * (groups - 1.0) / groups).sqrt();
        // Where every group tells the same story, as when one player wins every game, the
        // jackknife sees no error at all. The fit's own curvature stands in for it there.
        let curvature = (1.0 - 1.0 / players as f64) / information[player].sqrt();
        let error = if jackknife < curvature / 4.0 {
            curvature
        } else {
            jackknife
        };
        // What the games' luck does not explain of the scatter is that of the draw of opponents.
        let by_the_draw = scatter.as_ref().map_or(0.0, |scatter| {
            let (squares, unmet) = scatter[player];
            unmet * (squares / (information[player] * information[player]) - error * error).max(0.0)
        });
        let error = if by_the_draw > 0.0 {
            (error * error + by_the_draw).sqrt()
        } else {
            error
        };
        Estimate::around(
            strengths[player] * ELO_PER_LOG_ODDS,
            t * error * ELO_PER_LOG_ODDS,
        )
    };
    (0..players).map(estimate).collect()
}

/// For each player, the squares by which its meetings missed their expected points, and the share
/// of the field that it did not meet.
fn scatter(edges: &[Edge], strengths: &[f64]) -> Vec<(f64, f64)> {
    let players = strengths.len();
    let square = |edge: &Edge| {
        let miss = edge.points - edge.games * expected_score(edge, strengths);
        miss * miss
    };
    let squares = node_sums(
        players,
        edges,
        &edges.iter().map(square).collect::<Vec<_>>(),
    );
    let opponents = node_sums(players, edges, &vec![1.0; edges.len()]);
    // The fit of the players at both ends of a meeting has taken up some of its miss.
    let of_player = |(squares, met): (f64, f64)| {
        (
            squares * met / (met - 2.0).max(1.0),
            1.0 - met / (players - 1) as f64,
        )
    };
    squares.into_iter().zip(opponents).map(of_player).collect()
}

/// The totals of each meeting without one group, plus the prior that keeps a perfect score
/// finite: one drawn game for each player, spread over that player's opponents.
fn edges(players: usize, meetings: &[Meeting], left_out: Option<usize>) -> Vec<Edge> {
    let mut opponents = vec![0_u32; players];
    for meeting in meetings {
        opponents[meeting.a] += 1;
        opponents[meeting.b] += 1;
    }
    let edge = |&Meeting { a, b, groups }: &Meeting| {
        let prior = 1.0 / f64::from(opponents[a].min(opponents[b]));
        let (mut games, mut halves) = (0, 0);
        for (group, points) in groups.iter().enumerate() {
            if Some(group) != left_out {
                games += points.games;
                halves += points.halves;
            }
        }
        Edge {
            a,
            b,
            games: games as f64 + prior,
            points: (halves as f64 + prior) / 2.0,
        }
    };
    meetings.iter().map(edge).collect()
}

fn expected_score(edge: &Edge, strengths: &[f64]) -> f64 {
    1.0 / (1.0 + libm::exp(strengths[edge.b] - strengths[edge.a]))
}

fn edge_information(edges: &[Edge], strengths: &[f64]) -> Vec<f64> {
    let information = |edge: &Edge| {
        let score = expected_score(edge, strengths);
        edge.games * score * (1.0 - score)
    };
    edges.iter().map(information).collect()
}

fn node_sums(players: usize, edges: &[Edge], weights: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; players];
    for (edge, weight) in edges.iter().zip(weights) {
        sums[edge.a] += weight;
        sums[edge.b] += weight;
    }
    sums
}

/// Each player's net total of a quantity that every edge moves from `b` to `a`.
fn net_flow(players: usize, edges: &[Edge], flow: impl Fn(usize, &Edge) -> f64) -> Vec<f64> {
    let mut net = vec![0.0; players];
    for (index, edge) in edges.iter().enumerate() {
        let amount = flow(index, edge);
        net[edge.a] += amount;
        net[edge.b] -= amount;
    }
    net
}

/// Newton's method on the log-likelihood. The usual minorise-maximise iteration needs millions
/// of steps when some players never lose to others.
fn fit(edges: &[Edge], mut strengths: Vec<f64>) -> Vec<f64> {
    const MAX_STEPS: usize = 200;
    let players = strengths.len();
    for _ in 0..MAX_STEPS {
        let surplus = net_flow(players, edges, |_, edge| {
            edge.points - edge.games * expected_score(edge, &strengths)
        });
        let step = solve(edges, &edge_information(edges, &strengths), surplus);
        let gap = |edge: &Edge| (step[edge.a] - step[edge.b]).abs();
        let longest = edges.iter().map(gap).fold(0.0, f64::max);
        // Within one unit of log-odds the curvature changes too little for a step to overshoot.
        for (strength, step) in strengths.iter_mut().zip(&step) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-7 {
            break;
        }
    }
    let mean = strengths.iter().sum::<f64>() / players as f64;
    strengths.iter().map(|strength| strength - mean).collect()
}

/// Solves the Newton system, a weighted graph Laplacian, by preconditioned conjugate gradients:
/// a gauntlet of thousands is too large for a dense matrix. Player 0 is held still, since only
/// differences matter.
fn solve(edges: &[Edge], weights: &[f64], mut residual: Vec<f64>) -> Vec<f64> {
    let players = residual.len();
    let mut scale: Vec<f64> = node_sums(players, edges, weights);
    scale.iter_mut().for_each(|sum| *sum = sum.recip());
    scale[0] = 0.0;
    let dot = |x: &[f64], y: &[f64]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f64>();
    let scaled = |x: &[f64]| -> Vec<f64> { x.iter().zip(&scale).map(|(x, s)| x * s).collect() };
    let mut solution = vec![0.0; players];
    let mut direction = scaled(&residual);
    let mut error = dot(&residual, &direction);
    let good_enough = error * 1e-10;
    for _ in 0..2 * players {
        if error <= good_enough {
            break;
        }
        let pushed = net_flow(players, edges, |index, edge| {
            weights[index] * (direction[edge.a] - direction[edge.b])
        });
        let length = error / dot(&direction, &pushed);
        for player in 0..players {
            solution[player] += length * direction[player];
            residual[player] -= length * pushed[player];
        }
        let next = scaled(&residual);
        let next_error = dot(&residual, &next);
        for (direction, next) in direction.iter_mut().zip(next) {
            *direction = next + *direction * next_error / error;
        }
        error = next_error;
    }
    solution
}

#[cfg(test)]
mod tests {
    use super::*;

    fn evenly(games: u64, wins: u64) -> Vec<Points> {
        let halves = 2 * wins;
        vec![Points { games, halves }; GROUPS]
    }

    fn meeting(a: usize, b: usize, groups: &[Points]) -> Meeting<'_> {
        Meeting { a, b, groups }
    }

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let elo = ratings(2, &[meeting(0, 1, &evenly(40_000, 30_000))], Basis::Mean);
        assert!((elo[0].value - elo[1].value - 190.85).abs() < 0.01);
        assert!((elo[0].value + elo[1].value).abs() < 1e-9);
    }

    #[test]
    fn ratings_can_be_measured_from_one_player() {
        let elo = ratings(
            2,
            &[meeting(0, 1, &evenly(40_000, 30_000))],
            Basis::Player(1),
        );
        assert!((elo[0].value - 190.85).abs() < 0.01);
        assert_eq!(elo[1], Estimate::around(0.0, 0.0));
    }

    #[test]
    fn a_player_who_wins_every_game_has_a_finite_rating_and_interval() {
        let (sweep, even) = (evenly(1_000_000, 1_000_000), evenly(1_000_000, 500_000));
        let meetings = [
            meeting(0, 1, &sweep),
            meeting(0, 2, &sweep),
            meeting(1, 2, &even),
        ];
        let elo = ratings(3, &meetings, Basis::Mean);
        assert!((1000.0..4000.0).contains(&elo[0].value), "{elo:?}");
        assert!((50.0..1000.0).contains(&elo[0].margin().unwrap()));
        assert!((elo[1].value - elo[2].value).abs() < 1e-3);
    }

    #[test]
    fn a_large_gauntlet_gives_each_challenger_its_own_log_odds() {
        let scores: Vec<_> = (1..2000).map(|wins| evenly(2000, wins)).collect();
        let against_last = |(player, groups)| meeting(player, 1999, groups);
        let slices = scores.iter().map(Vec::as_slice);
        let meetings: Vec<_> = slices.enumerate().map(against_last).collect();
        let elo = ratings(2000, &meetings, Basis::Mean);
        assert!((elo[1499].value - elo[1999].value - 190.85).abs() < 0.02);
    }

    #[test]
    fn too_few_games_give_no_interval() {
        let elo = ratings(2, &[meeting(0, 1, &evenly(2, 1)[..2])], Basis::Mean);
        assert_eq!(elo[0].interval, None);
    }
}
