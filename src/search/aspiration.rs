//! Aspiration windows: the root is searched near the score that is expected, and wider each time that fails.

use super::depth::Window;
use super::params;
use crate::eval::Score;

pub struct Aspiration {
    pub window: Window,
    margin: i32,
}

impl Aspiration {
    /// The first window of an iteration of `depth`.
    pub fn around(expected: Score, depth: i32) -> Self {
        let margin = params::aspiration_margin(expected);
        let is_narrow = depth >= params::ASPIRATION_DEPTH && !expected.is_proven();
        let window =
            if is_narrow { Window { alpha: expected - margin, beta: expected + margin } } else { Window::full() };
        Self { window, margin }
    }

    /// Makes room for a score that fell outside, by a margin that grows each time. Returns whether it had to.
    pub fn widen(&mut self, score: Score) -> bool {
        self.margin += self.margin / 2;
        if score <= self.window.alpha {
            self.window.alpha = if score.is_proven() { -Score::INFINITE } else { score - self.margin };
        } else if score >= self.window.beta {
            self.window.beta = if score.is_proven() { Score::INFINITE } else { score + self.margin };
        } else {
            return false;
        }
        true
    }
}
