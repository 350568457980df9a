//! The statistics put to the test: on made-up games whose true figures are known, 95% intervals
//! must hold them about 95% of the time. `--nocapture` shows the rates.

use super::Estimate;
use super::rating::{Meeting, ratings};
use super::sequential::is_look;
use crate::arena::compare::{Difference, Verdict};
use crate::arena::tally::{Histogram, Ratio, Tally};
use crate::base::game::Side;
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
    ratings(elos.len(), &meetings)[0]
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

/// The verdicts of many comparisons of up to 20,000 games, in which fewer is better and
/// `difference` draws A's figure minus B's.
fn verdicts(margin: f64, difference: impl Fn(&mut Random) -> i64) -> Vec<Verdict> {
    let compare = |mut random: Random| {
        let mut paired = Difference::new(1);
        for game in 0..20_000 {
            paired.add(game, 2 * difference(&mut random));
            if is_look(game + 1) && paired.verdict(margin, false) != Verdict::Undecided {
                break;
            }
        }
        paired.verdict(margin, false)
    };
    runs().map(compare).collect()
}

fn luck(random: &mut Random) -> i64 {
    i64::from(random.below(11)) - i64::from(random.below(11))
}

fn rate(verdicts: &[Verdict], wanted: &[Verdict]) -> f64 {
    let count = verdicts
        .iter()
        .filter(|found| wanted.contains(found))
        .count();
    let rate = count as f64 / RUNS as f64;
    println!("{wanted:?}: {rate:.3}");
    rate
}

const WINNERS: &[Verdict] = &[Verdict::A, Verdict::B];

#[test]
fn a_comparison_of_equals_finds_them_equal() {
    let verdicts = verdicts(0.2, luck);
    assert!(rate(&verdicts, WINNERS) <= 0.05);
    assert!(rate(&verdicts, &[Verdict::Equal]) >= 0.9);
}

/// With no margin nothing but an error can end it, so it has every look in which to make one.
#[test]
fn a_comparison_of_equals_names_a_winner_at_most_one_time_in_twenty() {
    let seldom =
        |random: &mut Random| i64::from(random.chance(0.01)) - i64::from(random.chance(0.01));
    assert!(rate(&verdicts(0.0, luck), WINNERS) <= 0.05);
    assert!(rate(&verdicts(0.0, seldom), WINNERS) <= 0.05);
}

#[test]
fn a_difference_just_past_the_margin_is_missed_at_most_one_time_in_twenty() {
    let verdicts = verdicts(0.2, |random| luck(random) + i64::from(random.chance(0.21)));
    assert!(rate(&verdicts, &[Verdict::B]) >= 0.95);
}
