//! A block as one AVX-512 register.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, Half, Level, Simd, Sums};

#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2")]
pub fn run<T>(kernel: impl FnOnce(Simd) -> T) -> T {
    kernel(Simd(Level::Avx512))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn clipped_sum(a: Block, b: Block, ceiling: i16) -> Block {
    let rectified = _mm512_max_epi16(_mm512_add_epi16(cast(a), cast(b)), _mm512_setzero_si512());
    cast(_mm512_min_epi16(rectified, _mm512_set1_epi16(ceiling)))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn exchange(sum: Block, added: Block, removed: Block) -> Block {
    cast(_mm512_add_epi16(cast(sum), _mm512_sub_epi16(cast(added), cast(removed))))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn scale(a: Block, share: Block) -> Block {
    cast(_mm512_mulhrs_epi16(cast(a), cast(share)))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn join(low: Half, high: Half) -> Block {
    cast(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(cast(low)), cast(high)))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn add_products(sums: Sums, weights: Block, input: [i16; 2]) -> Sums {
    cast(_mm512_add_epi32(cast(sums), _mm512_madd_epi16(cast(weights), _mm512_set1_epi32(cast(input)))))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn dot(a: Block, b: Block) -> i32 {
    _mm512_reduce_add_epi32(_mm512_madd_epi16(cast(a), cast(b)))
}
