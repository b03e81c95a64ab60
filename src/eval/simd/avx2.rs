//! A block as two AVX2 registers.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, Half, Level, Simd, Sums};

type Halves = [__m256i; 2];

#[target_feature(enable = "avx2,bmi1,bmi2")]
pub fn run<T>(kernel: impl FnOnce(Simd) -> T) -> T {
    kernel(Simd(Level::Avx2))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn clipped_sum(a: Block, b: Block, ceiling: i16) -> Block {
    let (a, b): (Halves, Halves) = (cast(a), cast(b));
    let (floor, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(ceiling));
    let half = |i: usize| _mm256_min_epi16(_mm256_max_epi16(_mm256_add_epi16(a[i], b[i]), floor), ceiling);
    cast([half(0), half(1)])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn exchange(sum: Block, added: Block, removed: Block) -> Block {
    let (sum, added, removed): (Halves, Halves, Halves) = (cast(sum), cast(added), cast(removed));
    let half = |i: usize| _mm256_add_epi16(sum[i], _mm256_sub_epi16(added[i], removed[i]));
    cast([half(0), half(1)])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn scale(a: Block, share: Block) -> Block {
    let (a, share): (Halves, Halves) = (cast(a), cast(share));
    cast([_mm256_mulhrs_epi16(a[0], share[0]), _mm256_mulhrs_epi16(a[1], share[1])])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn join(low: Half, high: Half) -> Block {
    cast::<Halves, _>([cast(low), cast(high)])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_products(sums: Sums, weights: Block, input: [i16; 2]) -> Sums {
    let (sums, weights): (Halves, Halves) = (cast(sums), cast(weights));
    let input = _mm256_set1_epi32(cast(input));
    let half = |i: usize| _mm256_add_epi32(sums[i], _mm256_madd_epi16(weights[i], input));
    cast([half(0), half(1)])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn dot(a: Block, b: Block) -> i32 {
    let (a, b): (Halves, Halves) = (cast(a), cast(b));
    let eight = _mm256_add_epi32(_mm256_madd_epi16(a[0], b[0]), _mm256_madd_epi16(a[1], b[1]));
    let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}
