//! What every kind of SIMD word offers. Each instruction set supplies the steps that it has an
//! instruction for, and the rest is built from those here.

use super::Word;

const LOW_HALF: u64 = u32::MAX as u64;
pub(super) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A word that holds several games, one in each lane.
pub(crate) trait Lanes: Word {
    /// The instruction set.
    #[cfg(test)]
    const NAME: &str;

    /// A mask as one bit for each lane.
    fn lane_bits(self) -> u32;
    fn shifted_left(self, by: Self) -> Self;
    fn shifted_right(self, by: Self) -> Self;
    fn ones_by_byte(self) -> Self;
    fn sum_of_bytes(self) -> Self;
    /// The lowest byte in all eight.
    fn repeated_byte(self) -> Self;
    /// A mask for each byte. All are below 128.
    fn bytes_exceed(self, other: Self) -> Self;

    /// Each byte plus those below it. The sums are below 256.
    #[inline(always)]
    fn running_bytes(self) -> Self {
        let pairs = self.plus(self << 8);
        let fours = pairs.plus(pairs << 16);
        fours.plus(fours << 32)
    }

    /// The low 64 bits of the whole product.
    #[inline(always)]
    fn wrapping_times(self, factor: u64) -> Self {
        let (low, high) = (Self::splat(factor), Self::splat(factor >> 32));
        let crossed = (self >> 32).times(low).plus(self.times(high));
        self.times(low).plus(crossed << 32)
    }

    /// Writes `start * factor + addend`, and then the same of that result.
    #[inline(always)]
    fn multiply_and_add_twice(start: &Self, factor: u64, addend: &Self, results: &mut [Self; 2]) {
        results[0] = start.wrapping_times(factor).plus(*addend);
        results[1] = results[0].wrapping_times(factor).plus(*addend);
    }

    /// The low 32 bits, rotated right within themselves.
    #[inline(always)]
    fn rotated(self, by: Self) -> Self {
        let low = Self::splat(LOW_HALF);
        (self & low | self << 32).shifted_right(by) & low
    }

    /// A rank in the form that [`Lanes::nth_one_in_place`] takes.
    #[inline(always)]
    fn prepared_rank(self) -> Self {
        self
    }

    /// Whether [`Lanes::nth_one_in_place`] runs in the integer units, and so costs little if vector
    /// work goes on beside it.
    #[inline(always)]
    fn has_integer_nth_one() -> bool {
        false
    }

    /// [`Word::nth_one`] with a prepared rank.
    #[inline(always)]
    fn nth_one_in_place(word: &mut Self, rank: &Self) {
        *word = word.nth_one(*rank);
    }

    /// The same for each of `words`.
    #[inline(always)]
    fn nth_ones<const COUNT: usize>(words: &mut [Self; COUNT], ranks: &[Self; COUNT]) {
        nth_ones_by_bytes(words, ranks);
    }
}

/// Running counts find the byte, and then the bit within it. Each step runs over all the words,
/// so that the CPU has work while it waits for one's result.
#[inline(always)]
pub(super) fn nth_ones_by_bytes<W: Lanes, const COUNT: usize>(
    words: &mut [W; COUNT],
    ranks: &[W; COUNT],
) {
    const BITS_SO_FAR: u64 = 0xff7f_3f1f_0f07_0301;
    let (mut places, mut ranks) = ([W::splat(0); COUNT], *ranks);
    for at in 0..COUNT {
        let counts = words[at].ones_by_byte();
        let passed = !counts
            .running_bytes()
            .bytes_exceed(ranks[at].repeated_byte());
        places[at] = (passed & W::splat(8 * EACH_BYTE)).sum_of_bytes();
        ranks[at] = ranks[at].minus((passed & counts).sum_of_bytes());
    }
    for at in 0..COUNT {
        let byte = words[at].shifted_right(places[at]).repeated_byte();
        words[at] = (byte & W::splat(BITS_SO_FAR)).ones_by_byte();
    }
    for at in 0..COUNT {
        let passed = !words[at].bytes_exceed(ranks[at].repeated_byte());
        let bit = (passed & W::splat(EACH_BYTE)).sum_of_bytes();
        words[at] = W::splat(1).shifted_left(places[at].plus(bit));
    }
}

#[inline(always)]
pub(super) fn nth_one<W: Lanes>(word: W, n: W) -> W {
    let mut words = [word];
    nth_ones_by_bytes(&mut words, &[n]);
    words[0]
}

/// Defines functions whose bodies use the instructions of one kind of word.
macro_rules! instructions {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "a body may only call others")]
        fn $name($($parameters)*) -> $output {
            // SAFETY: only `in_lanes` names a kind of word, after it has found its instructions.
            unsafe { $body }
        }
    )*};
}

/// Implements a word's operators, each by one function.
macro_rules! operators {
    ($word:ty; $($trait:ty { $($function:tt)* })*) => {$(
        impl $trait for $word {
            type Output = Self;
            instructions! { $($function)* }
        }
    )*};
}

/// Implements [`Word::lanes`] and [`Word::lanes_mut`] for a wrapper of one register.
macro_rules! lanes_in_memory {
    () => {
        #[inline(always)]
        fn lanes(&self) -> &[u64] {
            // SAFETY: the two types are of one size, and any bits are valid in both.
            unsafe { &*std::ptr::from_ref(self).cast::<[u64; size_of::<Self>() / 8]>() }
        }

        #[inline(always)]
        fn lanes_mut(&mut self) -> &mut [u64] {
            // SAFETY: as for `lanes`.
            unsafe { &mut *std::ptr::from_mut(self).cast::<[u64; size_of::<Self>() / 8]>() }
        }
    };
}

pub(super) use {instructions, lanes_in_memory, operators};
