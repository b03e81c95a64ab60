//! A block as four vectors of 128 bits: NEON on Arm, SIMD128 in WebAssembly, SSE2 on x86, and plain loops elsewhere.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::{Block, InstructionSet, Simd, Sums};

type Shorts = [i16x8; 4];
type Longs = [i32x4; 4];

#[inline(never)]
pub fn run<T>(kernel: impl FnOnce(Simd) -> T) -> T {
    kernel(Simd(InstructionSet::Portable))
}

#[inline(always)]
fn quarters<T>(quarter: impl Fn(usize) -> T) -> [T; 4] {
    [quarter(0), quarter(1), quarter(2), quarter(3)]
}

macro_rules! by_channel {
    ($($name:ident: $operation:path,)*) => {$(
        #[inline(always)]
        pub fn $name(a: Block, b: Block) -> Block {
            let (a, b): (Shorts, Shorts) = (cast(a), cast(b));
            cast(quarters(|i| $operation(a[i], b[i])))
        }
    )*};
}

by_channel! {
    add: std::ops::Add::add,
    subtract: std::ops::Sub::sub,
    saturating_add: i16x8::saturating_add,
    max: i16x8::max,
    min: i16x8::min,
    scale: i16x8::mul_scale_round,
}

#[inline(always)]
pub fn add_products(sums: Sums, a: Block, b: Block) -> Sums {
    let (sums, a, b): (Longs, Shorts, Shorts) = (cast(sums), cast(a), cast(b));
    cast(quarters(|i| sums[i] + a[i].dot(b[i])))
}

#[inline(always)]
pub fn add_sums(a: Sums, b: Sums) -> Sums {
    let (a, b): (Longs, Longs) = (cast(a), cast(b));
    cast(quarters(|i| a[i] + b[i]))
}

#[inline(always)]
pub fn narrow(low: Sums, high: Sums, shift: i32) -> Block {
    let (low, high): (Longs, Longs) = (cast(low), cast(high));
    cast(quarters(|i| i16x8::from_i32x8_saturate(cast([low[i] >> shift, high[i] >> shift]))))
}

#[inline(always)]
pub fn total(sums: Sums) -> i32 {
    let [a, b, c, d]: Longs = cast(sums);
    (a + b + c + d).to_array().into_iter().fold(0, i32::wrapping_add)
}
