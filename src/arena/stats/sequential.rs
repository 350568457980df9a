//! Stopping early without cheating.
//!
//! An ordinary interval that is looked at again and again errs far more often than 5%. A
//! confidence sequence holds at every look at once. This one is the normal mixture boundary of
//! Robbins (1970) with the sample variance, as in Waudby-Smith et al., "Time-uniform central
//! limit theory and asymptotic confidence sequences" (2024).

/// Before this many games the sample variance is too unsure to stop on.
const FIRST_LOOK: u64 = 256;
const ERROR_RATE: f64 = 0.05;
/// The mixture's width. The interval is at its narrowest, about 3 standard errors, near eight
/// times this many games.
const MIXTURE_GAMES: f64 = 250.0;

/// The first number of games above `played` at which a run may stop early. The looks are fixed,
/// so neither threads nor interruptions move the game on which it stops.
pub fn next_look(played: u64) -> u64 {
    // Sixteen looks for each doubling waste at most 6% of the games.
    let step = 1 << (played.max(FIRST_LOOK).ilog2() - 4);
    ((played / step + 1) * step).max(FIRST_LOOK)
}

pub fn is_look(played: u64) -> bool {
    played > 0 && next_look(played - 1) == played
}

/// The half-width of the confidence sequence for the mean of `games` observations.
pub fn half_width(games: u64, variance: f64) -> f64 {
    let games = games as f64;
    let spread = games + MIXTURE_GAMES;
    let surprise = libm::log(spread / MIXTURE_GAMES / (ERROR_RATE * ERROR_RATE));
    (variance * spread * surprise).sqrt() / games
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looks_are_even_and_grow_with_the_run() {
        let looks: Vec<u64> = (0..=560).filter(|&games| is_look(games)).collect();
        assert_eq!(looks[..3], [256, 272, 288]);
        assert_eq!(looks[16..], [512, 544]);
        assert_eq!(next_look(1_000_000), 1_015_808);
    }

    #[test]
    fn the_sequence_is_about_three_standard_errors_wide_at_its_narrowest() {
        let errors = half_width(2000, 1.0) * 2000_f64.sqrt();
        assert!((errors - 3.035).abs() < 0.001, "{errors}");
    }
}
