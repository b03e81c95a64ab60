//! A block as one AVX-512 register.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, InstructionSet, Simd, Sums};

#[target_feature(enable = "avx512f,avx512bw,avx512vnni,bmi1,bmi2")]
pub fn run<T>(kernel: impl FnOnce(Simd) -> T) -> T {
    kernel(Simd(InstructionSet::Avx512))
}

macro_rules! by_channel {
    ($($name:ident: $instruction:ident,)*) => {$(
        #[inline]
        #[target_feature(enable = "avx512bw")]
        pub fn $name(a: Block, b: Block) -> Block {
            cast($instruction(cast(a), cast(b)))
        }
    )*};
}

by_channel! {
    add: _mm512_add_epi16,
    subtract: _mm512_sub_epi16,
    saturating_add: _mm512_adds_epi16,
    max: _mm512_max_epi16,
    min: _mm512_min_epi16,
    scale: _mm512_mulhrs_epi16,
}

#[inline]
#[target_feature(enable = "avx512vnni")]
pub fn add_products(sums: Sums, a: Block, b: Block) -> Sums {
    cast(_mm512_dpwssd_epi32(cast(sums), cast(a), cast(b)))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn add_sums(a: Sums, b: Sums) -> Sums {
    cast(_mm512_add_epi32(cast(a), cast(b)))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub fn narrow(low: Sums, high: Sums, shift: i32) -> Block {
    let shift = _mm_cvtsi32_si128(shift);
    cast(_mm512_packs_epi32(_mm512_sra_epi32(cast(low), shift), _mm512_sra_epi32(cast(high), shift)))
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn total(sums: Sums) -> i32 {
    _mm512_reduce_add_epi32(cast(sums))
}
