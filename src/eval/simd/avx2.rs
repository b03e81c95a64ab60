//! A block as two AVX2 registers.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, InstructionSet, Simd, Sums};

type Halves = [__m256i; 2];

#[target_feature(enable = "avx2,bmi1,bmi2")]
pub fn run<T>(kernel: impl FnOnce(Simd) -> T) -> T {
    kernel(Simd(InstructionSet::Avx2))
}

macro_rules! by_channel {
    ($($name:ident: $instruction:ident,)*) => {$(
        #[inline]
        #[target_feature(enable = "avx2")]
        pub fn $name(a: Block, b: Block) -> Block {
            let (a, b): (Halves, Halves) = (cast(a), cast(b));
            cast([$instruction(a[0], b[0]), $instruction(a[1], b[1])])
        }
    )*};
}

by_channel! {
    add: _mm256_add_epi16,
    subtract: _mm256_sub_epi16,
    saturating_add: _mm256_adds_epi16,
    max: _mm256_max_epi16,
    min: _mm256_min_epi16,
    scale: _mm256_mulhrs_epi16,
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_products(sums: Sums, a: Block, b: Block) -> Sums {
    let (sums, a, b): (Halves, Halves, Halves) = (cast(sums), cast(a), cast(b));
    let half = |i: usize| _mm256_add_epi32(sums[i], _mm256_madd_epi16(a[i], b[i]));
    cast([half(0), half(1)])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_sums(a: Sums, b: Sums) -> Sums {
    let (a, b): (Halves, Halves) = (cast(a), cast(b));
    cast([_mm256_add_epi32(a[0], b[0]), _mm256_add_epi32(a[1], b[1])])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn narrow(low: Sums, high: Sums, shift: i32) -> Block {
    let (low, high, shift): (Halves, Halves, _) = (cast(low), cast(high), _mm_cvtsi32_si128(shift));
    let half = |i: usize| _mm256_packs_epi32(_mm256_sra_epi32(low[i], shift), _mm256_sra_epi32(high[i], shift));
    cast([half(0), half(1)])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn total(sums: Sums) -> i32 {
    let [low, high]: Halves = cast(sums);
    let eight = _mm256_add_epi32(low, high);
    let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}
