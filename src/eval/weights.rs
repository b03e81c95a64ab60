//! A weight for each point code, from a formula that rewards strong lines and lines that cross.

use std::sync::LazyLock;

use crate::board::{LineClass, Pattern, PointCode};

/// What a point is worth to the colour that would play there.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    /// Its part of the evaluation, in sixteenths of a point, when that colour is to move.
    pub moving: i16,
    /// The same when the other colour is to move.
    pub waiting: i16,
    /// How early to try playing there.
    pub attack: i16,
    /// How early the other colour should try taking it.
    pub defence: i16,
}

/// A power of two in size, so that a lookup needs no bounds test.
pub struct Weights([Weight; PointCode::COUNT.next_power_of_two()]);

impl Weights {
    pub fn get() -> &'static Self {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(Weights::new);
        &WEIGHTS
    }

    pub fn of(&self, pattern: Pattern) -> Weight {
        self.0[pattern.code().index()]
    }

    fn new() -> Self {
        let mut weights = [Weight::default(); _];
        let all = LineClass::ALL;
        for (i, &a) in all.iter().enumerate() {
            for (j, &b) in all.iter().enumerate().skip(i) {
                for (k, &c) in all.iter().enumerate().skip(j) {
                    for &d in &all[k..] {
                        weights[PointCode::new([a, b, c, d]).index()] = weigh([a, b, c, d]);
                    }
                }
            }
        }
        Self(weights)
    }
}

fn weigh(classes: [LineClass; 4]) -> Weight {
    let lines = classes.map(line_worth);
    let sum: i16 = lines.iter().sum();
    let crossings = (sum * sum - lines.iter().map(|worth| worth * worth).sum::<i16>()) / 2;
    let worth = sum + crossings.min(800) / 4;
    Weight { moving: 6 * worth, waiting: 4 * worth, attack: 4 * worth, defence: 3 * worth }
}

fn line_worth(class: LineClass) -> i16 {
    match class {
        LineClass::Dead | LineClass::Illegal | LineClass::One | LineClass::OpenOne => 0,
        LineClass::Two => 1,
        LineClass::OpenTwo => 3,
        LineClass::WideTwo => 4,
        LineClass::WidestTwo => 5,
        LineClass::Three => 6,
        LineClass::OpenThree => 14,
        LineClass::WideThree => 18,
        LineClass::Four => 16,
        LineClass::OpenFour | LineClass::Five => 30,
    }
}
