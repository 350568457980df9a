//! Seeds and random draws. Changing anything here changes what every recorded seed means.
//!
//! Only raw words are taken from the generator: `rand` keeps its ranges and shuffles stable
//! across patch releases alone, so those are written here and pinned by tests.

use std::fmt;
use std::hash::{BuildHasherDefault, Hasher};
use std::str::FromStr;

use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::base::game::Side;
use crate::base::problem::{Problem, excerpt};

/// The seed of a run or of one game. It is written `s` and 16 hex digits, which no spreadsheet
/// turns into a number, and read in that form or as a decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(pub(crate) u64);

/// The uses of luck in a game. Each has a generator of its own, so that one player's extra draw
/// moves neither the dice nor the other's fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Placement(Side),
    Decisions(Side),
    Dice,
    Map,
}

impl Seed {
    /// The seed of game number `game` of the run with this seed. Its lowest bit is `game`'s.
    #[must_use]
    #[inline]
    pub(crate) const fn of_game(self, game: u64) -> Seed {
        Seed(mix(mix(self.0) ^ game) & !1 | game & 1)
    }

    /// The seed of a round of a search. Each round is a run of its own, which leaves this seed's
    /// games fresh.
    pub(crate) const fn of_round(self, round: u64) -> Seed {
        self.of_game(u64::MAX - round)
    }

    /// The lowest game number of this run that has the seed `game`, if any has.
    pub(crate) fn game_of(self, game: Seed) -> Option<u64> {
        // The seed's lowest bit was overwritten, so either value of it may have been mixed.
        let numbers = [game.0 & !1, game.0 | 1].map(|mixed| unmix(mixed) ^ mix(self.0));
        numbers
            .into_iter()
            .filter(|&number| self.of_game(number) == game)
            .min()
    }

    /// The side that opens (naval) or starts on the south edge (mech): `A` in even games.
    #[inline]
    pub(crate) const fn first_side(self) -> Side {
        if self.0 & 1 == 0 { Side::A } else { Side::B }
    }

    /// The generator of one stream of this game.
    #[inline]
    pub(crate) fn stream(self, stream: Stream) -> Random {
        let (state, sequence) = self.stream_key(stream);
        Random(Pcg32::new(state, sequence))
    }

    /// The arguments of `Pcg32::new` for a stream. Both are hashed, because PCG sequences that
    /// share a state, or have neighbouring numbers, are correlated.
    #[inline]
    const fn stream_key(self, stream: Stream) -> (u64, u64) {
        let [state, sequence] = stream.offsets();
        (
            mix(self.0.wrapping_add(state)),
            mix(self.0.wrapping_add(sequence)),
        )
    }
}

impl Stream {
    /// What is added to a game's seed before it is hashed into each half of the stream's key.
    #[inline]
    pub(crate) const fn offsets(self) -> [u64; 2] {
        let number: u64 = match self {
            Stream::Placement(Side::A) => 0,
            Stream::Placement(Side::B) => 1,
            Stream::Decisions(Side::A) => 2,
            Stream::Decisions(Side::B) => 3,
            Stream::Dice => 4,
            Stream::Map => 5,
        };
        [
            GOLDEN_GAMMA.wrapping_mul(2 * number),
            GOLDEN_GAMMA.wrapping_mul(2 * number + 1),
        ]
    }
}

impl From<u64> for Seed {
    fn from(value: u64) -> Self {
        Seed(value)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "s{:016x}", self.0)
    }
}

impl FromStr for Seed {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let text = text.trim();
        let value = match text.strip_prefix(['s', 'S']) {
            // A seed that lost a digit in copying must not quietly name another game.
            Some(hex) if hex.len() == 16 && hex.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                u64::from_str_radix(hex, 16).ok()
            }
            Some(_) => None,
            None => text.replace('_', "").parse().ok(),
        };
        value.map(Seed).ok_or_else(|| {
            Problem::new(format!(
                "`{}` is not a seed: write `s` and 16 hex digits, or a whole number below 2^64",
                excerpt(text)
            ))
        })
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = Problem;

    fn try_from(text: String) -> Result<Self, Problem> {
        text.parse()
    }
}

pub(crate) const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
/// The shift and the factor of each round of [`mix`], and its last shift.
pub(crate) const MIX_ROUNDS: [(u32, u64); 2] =
    [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)];
pub(crate) const MIX_LAST_SHIFT: u32 = 31;

/// One step of SplitMix64: a bijection that scatters neighbouring numbers.
#[inline]
pub(crate) const fn mix(value: u64) -> u64 {
    let z = value.wrapping_add(GOLDEN_GAMMA);
    let z = (z ^ z >> MIX_ROUNDS[0].0).wrapping_mul(MIX_ROUNDS[0].1);
    let z = (z ^ z >> MIX_ROUNDS[1].0).wrapping_mul(MIX_ROUNDS[1].1);
    z ^ z >> MIX_LAST_SHIFT
}

/// A quick hash for tables whose keys are the program's own numbers.
pub(crate) type MixHasher = BuildHasherDefault<MixedWords>;

#[derive(Default)]
pub(crate) struct MixedWords(u64);

impl Hasher for MixedWords {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0 ^ u64::from_le_bytes(word));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The inverse of [`mix`].
const fn unmix(z: u64) -> u64 {
    let z = (z ^ z >> 31 ^ z >> 62).wrapping_mul(0x3196_42b2_d24d_8ec3);
    let z = (z ^ z >> 27 ^ z >> 54).wrapping_mul(0x96de_1b17_3f11_9089);
    (z ^ z >> 30 ^ z >> 60).wrapping_sub(GOLDEN_GAMMA)
}

/// A stream of random draws that belongs to one player, or to the dice, in one game.
///
/// It is a PCG32: cheap to seed several times a game, and simple to run in SIMD lanes.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    #[inline(always)]
    pub(crate) fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Another stream, seeded from this one.
    pub(crate) fn split(&mut self) -> Random {
        Seed(u64::from(self.word()) << 32 | u64::from(self.word())).stream(Stream::Dice)
    }

    /// A number from 0 to `bound - 1`, each exactly as likely; 0 if `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        // Lemire's method: the few products that would bias the result are drawn again.
        loop {
            let product = u64::from(self.word()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// True with the given probability, to 32 bits. It always takes one draw.
    #[inline(always)]
    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.word()) < probability * 4_294_967_296.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mix_is_splitmix64() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
        assert_eq!(mix(GOLDEN_GAMMA), 0x6e78_9e6a_a1b9_65f4);
    }

    #[test]
    fn the_generator_gives_the_pcg_reference_words() {
        let mut random = Random(Pcg32::new(42, 54));
        let words = [(); 3].map(|()| random.word());
        assert_eq!(words, [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]);
    }

    #[test]
    fn sides_take_turns_to_go_first() {
        for game in 0..100 {
            let expected = Side::BOTH[game as usize % 2];
            assert_eq!(Seed(7).of_game(game).first_side(), expected);
        }
    }

    #[test]
    fn a_games_number_is_found_from_its_seed() {
        for game in [0, 1, 2, 999_999, 1 << 39] {
            assert_eq!(Seed(7).game_of(Seed(7).of_game(game)), Some(game));
        }
    }

    #[test]
    fn seeds_read_as_they_are_written() {
        let seed = Seed(0x00c0_ffee_1234_5678);
        assert_eq!(seed.to_string(), "s00c0ffee12345678");
        assert_eq!(" S00C0FFEE12345678 ".parse(), Ok(seed));
        assert_eq!("42".parse(), Ok(Seed(42)));
        for bad in ["s00c0ffee1234567", "s+0c0ffee12345678", "-1", "", "1.5"] {
            assert!(bad.parse::<Seed>().is_err(), "{bad}");
        }
    }

    #[test]
    fn neighbouring_games_and_streams_roll_independent_dice() {
        const PAIRS: u64 = 180_000;
        let die = |game, stream| Seed(1).of_game(game).stream(stream).below(6) as usize;
        for (step, other) in [(1, Stream::Dice), (0, Stream::Map)] {
            let mut counts = [0.0_f64; 36];
            for game in (0..PAIRS).map(|pair| 2 * pair) {
                counts[6 * die(game, Stream::Dice) + die(game + step, other)] += 1.0;
            }
            let expected = PAIRS as f64 / 36.0;
            let squares = counts.iter().map(|count| (count - expected).powi(2));
            let chi_square = squares.sum::<f64>() / expected;
            assert!((15.0..65.0).contains(&chi_square), "{chi_square}");
        }
    }
}
