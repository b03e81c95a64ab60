//! Arithmetic on rows of floats, eight at a time. Every length is a multiple of eight.

use wide::f32x8;

#[inline(always)]
fn lanes(row: &[f32]) -> impl Iterator<Item = f32x8> {
    debug_assert!(row.len().is_multiple_of(8));
    row.as_chunks().0.iter().map(|&eight| f32x8::from_array(eight))
}

#[inline(always)]
fn update<T>(row: &mut [f32], with: impl Iterator<Item = T>, change: impl Fn(f32x8, T) -> f32x8) {
    for (eight, with) in row.as_chunks_mut().0.iter_mut().zip(with) {
        *eight = change(f32x8::from_array(*eight), with).to_array();
    }
}

#[inline(always)]
pub fn add_scaled(sum: &mut [f32], part: &[f32], scale: f32) {
    update(sum, lanes(part), |sum, part| sum + part * scale);
}

#[inline(always)]
pub fn add_product(sum: &mut [f32], a: &[f32], b: &[f32]) {
    update(sum, lanes(a).zip(lanes(b)), |sum, (a, b)| sum + a * b);
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    lanes(a).zip(lanes(b)).fold(f32x8::ZERO, |sum, (a, b)| sum + a * b).reduce_add()
}

/// `a + b`, held between 0 and `ceiling`.
#[inline(always)]
pub fn set_clipped_sum(row: &mut [f32], a: &[f32], b: &[f32], ceiling: f32) {
    update(row, lanes(a).zip(lanes(b)), |_, (a, b)| (a + b).fast_max(f32x8::ZERO).fast_min(ceiling.into()));
}

/// Clears a gradient wherever its activation was clipped.
#[inline(always)]
pub fn keep_unclipped(gradient: &mut [f32], activations: &[f32], ceiling: f32) {
    let ceiling = f32x8::from(ceiling);
    update(gradient, lanes(activations), |gradient, at| gradient & at.simd_gt(f32x8::ZERO) & at.simd_lt(ceiling));
}
