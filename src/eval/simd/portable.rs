//! Plain loops, which the compiler vectorises for the build's own target. Sums wrap.

use super::{Block, Half, Level, Simd, Sums};

#[inline(never)]
pub fn run<T>(kernel: impl FnOnce(Simd) -> T) -> T {
    kernel(Simd(Level::Portable))
}

#[inline(always)]
pub fn clipped_sum(a: Block, b: Block, ceiling: i16) -> Block {
    std::array::from_fn(|i| a[i].wrapping_add(b[i]).max(0).min(ceiling))
}

#[inline(always)]
pub fn exchange(sum: Block, added: Block, removed: Block) -> Block {
    std::array::from_fn(|i| sum[i].wrapping_add(added[i]).wrapping_sub(removed[i]))
}

#[inline(always)]
pub fn scale(a: Block, share: Block) -> Block {
    std::array::from_fn(|i| ((i32::from(a[i]) * i32::from(share[i]) + (1 << 14)) >> 15) as i16)
}

#[inline(always)]
pub fn join(low: Half, high: Half) -> Block {
    bytemuck::cast([low, high])
}

#[inline(always)]
pub fn add_products(sums: Sums, weights: Block, input: [i16; 2]) -> Sums {
    let product = |i: usize, half: usize| i32::from(weights[2 * i + half]) * i32::from(input[half]);
    std::array::from_fn(|i| sums[i].wrapping_add(product(i, 0)).wrapping_add(product(i, 1)))
}

#[inline(always)]
pub fn dot(a: Block, b: Block) -> i32 {
    a.iter().zip(&b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
}
