//! The product of a block and a matrix, in integers.

use super::simd::{Block, CHANNELS, Simd, Sums};

/// 1.0 in a matrix.
pub const MATRIX_ONE: i32 = 1024;

pub type Matrix = [Block; CHANNELS];

/// Reorders a matrix that has a row for each input. Each two rows become two blocks with the two weights of an output
/// side by side, and the outputs so shared between them that [`Simd::narrow`] leaves them in order.
pub fn interleave(matrix: &mut Matrix) {
    for pair in matrix.as_chunks_mut::<2>().0 {
        let output = |half: usize, sum: usize| sum / 4 * 8 + 4 * half + sum % 4;
        *pair = [0, 1].map(|half| Block(std::array::from_fn(|i| pair[i % 2].0[output(half, i / 2)])));
    }
}

/// The sums for both halves of the outputs.
type Outputs = [Sums; 2];

const ZEROS: Outputs = [Sums([0; _]); 2];

/// Each input times the matrix. As many as fit the registers share the loads of its weights.
#[inline(always)]
pub fn products(simd: Simd, matrix: &Matrix, inputs: &[Block; 4]) -> [Block; 4] {
    let [first, second]: &[[Block; 2]; 2] = bytemuck::cast_ref(inputs);
    match simd.room() {
        4 => products_at_once(simd, matrix, inputs),
        2 => bytemuck::cast([products_at_once(simd, matrix, first), products_at_once(simd, matrix, second)]),
        _ => bytemuck::cast([products_by_halves(simd, matrix, first), products_by_halves(simd, matrix, second)]),
    }
}

#[inline(always)]
fn products_at_once<const N: usize>(simd: Simd, matrix: &Matrix, inputs: &[Block; N]) -> [Block; N] {
    let (mut sums, mut outputs) = ([ZEROS; N], [Block::ZERO; N]);
    for (pair, weights) in matrix.as_chunks().0.iter().enumerate() {
        for nth in 0..N {
            add_pair(simd, &mut sums[nth], weights, bytemuck::cast_ref::<_, Sums>(&inputs[nth]).0[pair]);
        }
    }
    for nth in 0..N {
        outputs[nth] = rounded(simd, [sums[nth]]);
    }
    outputs
}

/// The same in half the registers, with a pass for each half of the outputs.
#[inline(always)]
fn products_by_halves(simd: Simd, matrix: &Matrix, inputs: &[Block; 2]) -> [Block; 2] {
    let (mut outputs, pairs): (_, &[Sums; 2]) = ([ZEROS; 2], bytemuck::cast_ref(inputs));
    for half in 0..2 {
        let mut sums = ZEROS;
        for (pair, weights) in matrix.as_chunks::<2>().0.iter().enumerate() {
            for nth in 0..2 {
                sums[nth] = simd.add_products(sums[nth], weights[half], bytemuck::cast(Sums([pairs[nth].0[pair]; _])));
            }
        }
        [outputs[0][half], outputs[1][half]] = sums;
    }
    [rounded(simd, [outputs[0]]), rounded(simd, [outputs[1]])]
}

/// The sum of each input times its matrix.
#[inline(always)]
pub fn product<const N: usize>(simd: Simd, matrices: &[Matrix; N], inputs: &[Block; N]) -> Block {
    let (rows, pairs) = (matrices.as_flattened(), bytemuck::cast_slice(inputs));
    match simd.room() {
        4 => product_in_chains::<4>(simd, rows, pairs),
        2 => product_in_chains::<2>(simd, rows, pairs),
        _ => product_in_chains::<1>(simd, rows, pairs),
    }
}

/// With several chains of sums, no multiplication waits for the last.
#[inline(always)]
fn product_in_chains<const CHAINS: usize>(simd: Simd, rows: &[Block], pairs: &[i32]) -> Block {
    let mut sums = [ZEROS; CHAINS];
    for (weights, pairs) in rows.as_chunks().0.as_chunks::<CHAINS>().0.iter().zip(pairs.as_chunks::<CHAINS>().0) {
        for chain in 0..CHAINS {
            add_pair(simd, &mut sums[chain], &weights[chain], pairs[chain]);
        }
    }
    rounded(simd, sums)
}

#[inline(always)]
fn add_pair(simd: Simd, sums: &mut Outputs, weights: &[Block; 2], inputs: i32) {
    let inputs = bytemuck::cast(Sums([inputs; _]));
    *sums = [simd.add_products(sums[0], weights[0], inputs), simd.add_products(sums[1], weights[1], inputs)];
}

/// The sum of the parts, at the scale of the inputs.
#[inline(always)]
fn rounded<const N: usize>(simd: Simd, parts: [Outputs; N]) -> Block {
    let mut sums = [Sums([MATRIX_ONE / 2; _]); 2];
    for part in parts {
        sums = [simd.add_sums(sums[0], part[0]), simd.add_sums(sums[1], part[1])];
    }
    simd.narrow(sums[0], sums[1], MATRIX_ONE.ilog2() as i32)
}

/// The dot product.
#[inline(always)]
pub fn dot<const N: usize>(simd: Simd, a: [Block; N], b: [Block; N]) -> i32 {
    let mut sums = Sums([0; _]);
    for nth in 0..N {
        sums = simd.add_products(sums, a[nth], b[nth]);
    }
    simd.total(sums)
}
