//! A few operations on blocks of integers, in the widest instructions that the processor has.
//!
//! `portable.rs` defines what each does. The other files give exactly the same results.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

/// 512 bits of 16-bit numbers.
pub type Block = [i16; 32];
/// Half a block.
pub type Half = [i16; 16];
/// A running sum for each pair of a block.
pub type Sums = [i32; 16];

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Calls the function of this name in the file of the instruction set.
macro_rules! dispatch {
    ($simd:ident.$function:ident($($argument:expr),*)) => {
        match $simd.0 {
            Level::Portable => portable::$function($($argument),*),
            // SAFETY: a `Simd` has this level only if `available` found its features in the processor.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2::$function($($argument),*) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512::$function($($argument),*) },
        }
    };
}

impl Simd {
    /// All that the processor has, the narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wider = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2");
            let avx512 = avx2 && has!("avx512f") && has!("avx512bw");
            [avx2.then_some(Level::Avx2), avx512.then_some(Level::Avx512)].into_iter().flatten()
        };
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [];
        [Level::Portable].into_iter().chain(wider).map(Self)
    }

    /// The widest that the processor has.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    /// Runs `kernel`, compiled for this instruction set. Its argument is then a constant, so the
    /// operations on it need no test. That holds only for what is inlined, so the kernel and all
    /// that it calls are marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, kernel: impl FnOnce(Self) -> T) -> T {
        dispatch!(self.run(kernel))
    }

    /// `a + b`, held between 0 and `ceiling`.
    #[inline(always)]
    pub(super) fn clipped_sum(self, a: Block, b: Block, ceiling: i16) -> Block {
        dispatch!(self.clipped_sum(a, b, ceiling))
    }

    /// `a`, or 0 where that is more.
    #[inline(always)]
    pub(super) fn rectify(self, a: Block) -> Block {
        self.clipped_sum(a, [0; _], i16::MAX)
    }

    /// `sum + added - removed`.
    #[inline(always)]
    pub(super) fn exchange(self, sum: Block, added: Block, removed: Block) -> Block {
        dispatch!(self.exchange(sum, added, removed))
    }

    /// `a * share`, rounded, where a share of 2^15 would be the whole.
    #[inline(always)]
    pub(super) fn scale(self, a: Block, share: Block) -> Block {
        dispatch!(self.scale(a, share))
    }

    /// One block from two halves.
    #[inline(always)]
    pub(super) fn join(self, low: Half, high: Half) -> Block {
        dispatch!(self.join(low, high))
    }

    /// Adds to each sum the dot product of `input` and its pair of `weights`.
    #[inline(always)]
    pub(super) fn add_products(self, sums: Sums, weights: Block, input: [i16; 2]) -> Sums {
        dispatch!(self.add_products(sums, weights, input))
    }

    /// The dot product.
    #[inline(always)]
    pub(super) fn dot(self, a: Block, b: Block) -> i32 {
        dispatch!(self.dot(a, b))
    }
}
