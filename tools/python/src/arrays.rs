//! Boards as NumPy arrays, indexed by row and column.

use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pentad::{Color, Game, Point, Size, Stone};
use pyo3::prelude::*;

use crate::convert::action;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// Zeros for each board of `shape`, which `fill` then writes with its number.
pub fn boards<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    size: Size,
    mut fill: impl FnMut(usize, &mut [T]),
) -> PyResult<Array<'py, T>> {
    let array = PyArrayDyn::zeros(py, [shape, &[size.height(), size.width()]].concat(), false);
    array
        .readwrite()
        .as_slice_mut()?
        .chunks_mut(size.area())
        .enumerate()
        .for_each(|(number, board)| fill(number, board));
    Ok(array)
}

pub fn sign(color: Color) -> i8 {
    if color == Color::Black { 1 } else { -1 }
}

pub fn fill_stones(game: &Game, board: &mut [i8]) {
    for (point, stone) in game.stones() {
        board[action(game.size(), point)] = if let Stone::Live(color) = stone { sign(color) } else { 0 };
    }
}

pub fn fill_legal(game: &Game, board: &mut [bool]) {
    game.legal_points().into_iter().for_each(|point| board[action(game.size(), point)] = true);
}

pub fn fill_policy(size: Size, policy: &[(Point, f32)], board: &mut [f32]) {
    policy.iter().for_each(|&(point, probability)| board[action(size, point)] = probability);
}
