//! The statistics put to the test: on made-up games whose true figures are known, 95% intervals
//! must hold them about 95% of the time. `--nocapture` shows the rates.

use super::plan::Schedule;
use super::stats::Estimate;
use super::stats::rating::{Basis, Meeting, ratings};
use super::stats::sequential::is_look;
use super::tally::{Histogram, Ratio, Tally};
use crate::base::game::{BySide, Side};
use crate::base::rng::{Random, Seed, Stream};

/// Enough that chance alone moves a rate by well under one point in a hundred.
const RUNS: u64 = 3000;

fn runs() -> impl Iterator<Item = Random> {
    (0..RUNS).map(|run| Seed(2026).of_game(run).stream(Stream::Dice))
}

fn assert_covers(what: &str, truth: f64, mut run: impl FnMut(&mut Random) -> Estimate) {
    let holds = |mut random: Random| {
        let (lo, hi) = run(&mut random).interval.unwrap();
        u64::from((lo..=hi).contains(&truth))
    };
    let held = runs().map(holds).sum::<u64>() as f64 / RUNS as f64;
    println!("{what}: {held:.3}");
    assert!((0.93..=0.97).contains(&held), "{what}: {held}");
}

/// Checks a figure with a fixed number of games, and again stopping at `precision` as runs do.
fn assert_covers_stopping_or_not<T: Default>(
    what: &str,
    truth: f64,
    precision: f64,
    play: impl Fn(&mut T, u64, &mut Random),
    figure: impl Fn(&T, u64) -> Estimate,
) {
    for stop_early in [false, true] {
        assert_covers(what, truth, |random| {
            let mut tally = T::default();
            for games in 1.. {
                play(&mut tally, games - 1, random);
                let precise = || figure(&tally, games).margin().unwrap() <= precision;
                if (!stop_early && games == 600) || (stop_early && is_look(games) && precise()) {
                    return figure(&tally, games);
                }
            }
            unreachable!()
        });
    }
}

#[test]
fn intervals_of_a_skewed_mean_hold_it() {
    assert_covers_stopping_or_not(
        "mean",
        17.0 + 4.5 * 4.5,
        1.3,
        |shots: &mut Histogram, _, random| shots.add(17 + random.below(10) * random.below(10)),
        |shots, _| shots.mean().unwrap(),
    );
}

#[test]
fn intervals_of_shares_hold_them() {
    for (share, precision) in [(0.5, 0.035), (0.1, 0.025)] {
        assert_covers_stopping_or_not(
            "share",
            share,
            precision,
            |wins: &mut u64, _, random| *wins += u64::from(random.chance(share)),
            |&wins, games| Estimate::share(wins, games).unwrap(),
        );
    }
}

#[test]
fn intervals_of_a_score_with_many_draws_hold_it() {
    assert_covers_stopping_or_not(
        "score",
        0.6,
        0.025,
        |[wins, draws]: &mut [u64; 2], _, random| match random.below(10) {
            0..4 => *wins += 1,
            4..8 => *draws += 1,
            _ => {}
        },
        |&[wins, draws], games| Estimate::score(wins, draws, games).unwrap(),
    );
}

#[test]
fn intervals_of_accuracy_hold_it_though_shots_within_a_game_go_together() {
    assert_covers_stopping_or_not(
        "accuracy",
        (4.0 * 0.8 + 12.0 * 0.2) / 16.0,
        0.018,
        |accuracy: &mut Ratio, _, random| {
            let (shots, chance) = [(4, 0.8), (12, 0.2)][random.below(2) as usize];
            let hits = (0..shots).filter(|_| random.chance(chance)).count();
            accuracy.add(hits as u32, shots);
        },
        |accuracy, _| accuracy.estimate().unwrap(),
    );
}

/// Each player draws one performance a game and brings it to every matchup, as a naval AI does
/// with its fleet and its luck. Gumbel performances make the Bradley-Terry model exactly true.
fn rating_of_first(random: &mut Random, elos: &[f64], precision: Option<f64>) -> Estimate {
    let pairs = (0..elos.len()).flat_map(|a| (a + 1..elos.len()).map(move |b| (a, b)));
    let mut matchups: Vec<_> = pairs.map(|pair| (pair, Tally::default(), true)).collect();
    for game in 0..if precision.is_some() { 640 } else { 200 } {
        let mut perform = |elo: &f64| {
            let uniform = (f64::from(random.word()) + 0.5) / 2_f64.powi(32);
            elo * std::f64::consts::LN_10 / 400.0 - (-uniform.ln()).ln()
        };
        let performances: Vec<f64> = elos.iter().map(&mut perform).collect();
        for ((a, b), tally, playing) in matchups.iter_mut().filter(|matchup| matchup.2) {
            let winner = Side::BOTH[usize::from(performances[*a] < performances[*b])];
            tally.games += 1;
            tally.add_result(game, Some(winner));
            let margin = || tally.win_rate(Side::A).unwrap().margin();
            *playing = !(is_look(tally.games) && margin() <= precision);
        }
    }
    let meetings: Vec<_> = (matchups.iter())
        .map(|&((a, b), ref tally, _)| Meeting {
            a,
            b,
            groups: &tally.groups,
        })
        .collect();
    ratings(elos.len(), &meetings, Basis::Mean)[0]
}

#[test]
fn intervals_of_ratings_hold_them_though_matchups_share_their_luck() {
    let elos = [100.0, -150.0, -50.0, 0.0, 20.0, 80.0];
    for precision in [None, Some(0.05)] {
        assert_covers("rating", elos[0], |random| {
            rating_of_first(random, &elos, precision)
        });
    }
}

/// Each pair of players has a quirk that no rating shows, so it matters whom a player is drawn against.
#[test]
fn intervals_of_ratings_hold_them_though_each_player_meets_only_a_few() {
    const PLAYERS: usize = 200;
    let (mut held, random) = (0, &mut Seed(2026).stream(Stream::Dice));
    for run in 0..15 {
        let mut spread = |width: f64| width * (f64::from(random.word()) / 2_f64.powi(32) - 0.5);
        let mut truths: Vec<f64> = (0..PLAYERS).map(|_| spread(1.0)).collect();
        let mean = truths.iter().sum::<f64>() / PLAYERS as f64;
        truths.iter_mut().for_each(|it| *it -= mean);
        let play = |pairing: BySide<usize>| {
            let score = 1.0 / (1.0 + (truths[pairing.b] - truths[pairing.a] + spread(2.0)).exp());
            let mut tally = Tally::default();
            (0..30).for_each(|game| {
                tally.add_result(
                    game,
                    Some(Side::BOTH[usize::from(spread(1.0) + 0.5 > score)]),
                )
            });
            (pairing, tally.groups)
        };
        let played: Vec<_> = Schedule::Opponents(20)
            .pairings(PLAYERS, Seed(run))
            .map(play)
            .collect();
        let meetings: Vec<_> = played
            .iter()
            .map(|(it, groups)| Meeting {
                a: it.a,
                b: it.b,
                groups,
            })
            .collect();
        let rated = ratings(PLAYERS, &meetings, Basis::SampledOpponents);
        let holds = |(elo, truth): &(&Estimate, &f64)| {
            (elo.value - *truth * 400.0 / std::f64::consts::LN_10).abs() <= elo.margin().unwrap()
        };
        held += rated.iter().zip(&truths).filter(holds).count();
    }
    let rate = held as f64 / RUNS as f64;
    println!("rating from a few opponents: {:.1}%", 100.0 * rate);
    assert!((0.93..=0.97).contains(&rate), "{rate}");
}

#[test]
fn intervals_of_a_mean_of_four_games_hold_it() {
    assert_covers("mean of four", 148.5, |random| {
        let mut shots = Histogram::default();
        (0..4).for_each(|_| shots.add((0..3).map(|_| random.below(100)).sum()));
        shots.mean().unwrap()
    });
}

/// Each series has a skill of its own, as when a player learns its opponent early or never.
fn series_of_twenty(series: u64, random: &mut Random) -> Tally {
    let (mut tally, skill) = (Tally::default(), random.below(7));
    for game in 0..20 {
        tally.games += 1;
        tally.lengths.add(30 + 3 * skill + random.below(11));
        let is_won = random.chance(0.1 + 0.1 * f64::from(skill));
        tally.add_result(game, Some(if is_won { Side::A } else { Side::B }));
    }
    tally.into_series(series)
}

#[test]
fn intervals_hold_where_the_games_of_a_series_go_together() {
    let played = |random: &mut Random| {
        let series: Vec<Tally> = (0..30).map(|it| series_of_twenty(it, random)).collect();
        Tally::pooled(&series)
    };
    assert_covers("mean in series", 44.0, |it| {
        played(it).mean_length().unwrap()
    });
    assert_covers("share in series", 0.4, |it| {
        played(it).win_rate(Side::A).unwrap()
    });
    let lead = 400.0 * (0.4_f64 / 0.6).log10();
    assert_covers("rating in series", lead / 2.0, |random| {
        let groups = &played(random).groups;
        ratings(2, &[Meeting { a: 0, b: 1, groups }], Basis::Mean)[0]
    });
}
