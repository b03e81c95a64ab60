//! Plain loops, which the compiler vectorises for the build's own target.

use super::{Block, CHANNELS, InstructionSet, Simd, Sums};

#[inline(never)]
pub fn run<T>(kernel: impl FnOnce(Simd) -> T) -> T {
    kernel(Simd(InstructionSet::Portable))
}

#[inline(always)]
fn by_channel(mut a: Block, b: Block, operation: impl Fn(i16, i16) -> i16) -> Block {
    for i in 0..CHANNELS {
        a.0[i] = operation(a.0[i], b.0[i]);
    }
    a
}

#[inline(always)]
pub fn add(a: Block, b: Block) -> Block {
    by_channel(a, b, i16::wrapping_add)
}

#[inline(always)]
pub fn subtract(a: Block, b: Block) -> Block {
    by_channel(a, b, i16::wrapping_sub)
}

#[inline(always)]
pub fn saturating_add(a: Block, b: Block) -> Block {
    by_channel(a, b, i16::saturating_add)
}

#[inline(always)]
pub fn max(a: Block, b: Block) -> Block {
    by_channel(a, b, i16::max)
}

#[inline(always)]
pub fn min(a: Block, b: Block) -> Block {
    by_channel(a, b, i16::min)
}

#[inline(always)]
pub fn scale(a: Block, share: Block) -> Block {
    by_channel(a, share, |a, share| ((i32::from(a) * i32::from(share) + (1 << 14)) >> 15) as i16)
}

#[inline(always)]
pub fn add_products(mut sums: Sums, a: Block, b: Block) -> Sums {
    let product = |i: usize| i32::from(a.0[i]) * i32::from(b.0[i]);
    for i in 0..CHANNELS / 2 {
        sums.0[i] = sums.0[i].wrapping_add(product(2 * i).wrapping_add(product(2 * i + 1)));
    }
    sums
}

#[inline(always)]
pub fn add_sums(a: Sums, b: Sums) -> Sums {
    Sums(std::array::from_fn(|i| a.0[i].wrapping_add(b.0[i])))
}

#[inline(always)]
pub fn narrow(low: Sums, high: Sums, shift: i32) -> Block {
    let (mut block, halves) = (Block::ZERO, [low, high]);
    for i in 0..CHANNELS {
        block.0[i] = (halves[i / 4 % 2].0[i / 8 * 4 + i % 4] >> shift).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
    block
}

#[inline(always)]
pub fn total(sums: Sums) -> i32 {
    sums.0.into_iter().fold(0, i32::wrapping_add)
}
