//! A few operations on blocks of integers, in the widest instructions that the processor has.
//!
//! Each file gives exactly the same results. `portable.rs` is for what every processor of the build's target has. Its
//! library chooses instructions as it compiles, so the wider ones, which are found as the program runs, have files of their own.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use bytemuck::{Pod, Zeroable};

/// The numbers in a block.
pub const CHANNELS: usize = 32;

/// A cache line of 16-bit numbers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; CHANNELS]);

impl Block {
    pub(super) const ZERO: Self = Self::of(0);

    pub(super) const fn of(number: i16) -> Self {
        Self([number; _])
    }
}

/// A running sum for each pair of a block.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Sums(pub [i32; CHANNELS / 2]);

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InstructionSet {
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
            InstructionSet::Portable => portable::$function($($argument),*),
            // SAFETY: a `Simd` has this level only if `available` found its features in the processor.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { avx2::$function($($argument),*) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { avx512::$function($($argument),*) },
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
            let avx512 = avx2 && has!("avx512f") && has!("avx512bw") && has!("avx512vnni");
            [avx2.then_some(InstructionSet::Avx2), avx512.then_some(InstructionSet::Avx512)].into_iter().flatten()
        };
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [];
        [InstructionSet::Portable].into_iter().chain(wider).map(Self)
    }

    /// The widest that the processor has.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(InstructionSet::Portable))
    }

    /// Runs `kernel`, compiled for this instruction set. Its argument is then a constant, so the
    /// operations on it need no test. That holds only for what is inlined, so the kernel and all
    /// that it calls are marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, kernel: impl FnOnce(Self) -> T) -> T {
        dispatch!(self.run(kernel))
    }

    /// For how many products of a matrix at once its registers hold the sums: 1, 2 or 4.
    #[inline(always)]
    pub(super) fn room(self) -> usize {
        match self.0 {
            InstructionSet::Portable if cfg!(target_arch = "aarch64") => 2,
            InstructionSet::Portable => 1,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => 2,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => 4,
        }
    }

    /// It wraps, so that no file of weights can cause a panic.
    #[inline(always)]
    pub(super) fn add(self, a: Block, b: Block) -> Block {
        dispatch!(self.add(a, b))
    }

    /// It wraps too.
    #[inline(always)]
    pub(super) fn subtract(self, a: Block, b: Block) -> Block {
        dispatch!(self.subtract(a, b))
    }

    /// It stops at the limits of 16 bits.
    #[inline(always)]
    pub(super) fn saturating_add(self, a: Block, b: Block) -> Block {
        dispatch!(self.saturating_add(a, b))
    }

    /// The higher in each channel.
    #[inline(always)]
    pub(super) fn max(self, a: Block, b: Block) -> Block {
        dispatch!(self.max(a, b))
    }

    /// The lower in each channel.
    #[inline(always)]
    pub(super) fn min(self, a: Block, b: Block) -> Block {
        dispatch!(self.min(a, b))
    }

    /// `a`, held between 0 and `ceiling`.
    #[inline(always)]
    pub(super) fn clip(self, a: Block, ceiling: i16) -> Block {
        self.min(self.max(a, Block::ZERO), Block::of(ceiling))
    }

    /// `a * share`, rounded, where a share of 2^15 would be the whole. They must not both be `i16::MIN`.
    #[inline(always)]
    pub(super) fn scale(self, a: Block, share: Block) -> Block {
        dispatch!(self.scale(a, share))
    }

    /// Adds to each sum the products of its pair of `a` and its pair of `b`.
    #[inline(always)]
    pub(super) fn add_products(self, sums: Sums, a: Block, b: Block) -> Sums {
        dispatch!(self.add_products(sums, a, b))
    }

    /// It wraps.
    #[inline(always)]
    pub(super) fn add_sums(self, a: Sums, b: Sums) -> Sums {
        dispatch!(self.add_sums(a, b))
    }

    /// The sums shifted right, and held to 16 bits. As x86 does, it takes four of `low` and four of `high` in turn.
    #[inline(always)]
    pub(super) fn narrow(self, low: Sums, high: Sums, shift: i32) -> Block {
        dispatch!(self.narrow(low, high, shift))
    }

    /// The sum of the sums.
    #[inline(always)]
    pub(super) fn total(self, sums: Sums) -> i32 {
        dispatch!(self.total(sums))
    }
}
