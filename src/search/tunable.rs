//! Parameters that are constants in play, and that a thread can set under the feature `tune`.

use super::depth::Depth;

/// What a parameter's integer counts.
pub trait Unit {
    fn of(amount: i32) -> Self;
}

impl Unit for i32 {
    fn of(points: i32) -> Self {
        points
    }
}

impl Unit for Depth {
    fn of(sixteenths: i32) -> Self {
        Self::sixteenths(sixteenths)
    }
}

/// What a tuner knows of a parameter.
#[cfg(feature = "tune")]
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    /// Its name in `params.rs`.
    pub name: &'static str,
    /// What the engine plays with.
    pub value: i32,
    /// A change that should cost a few Elo.
    pub step: i32,
}

/// Makes a function of each `name: unit = value, step;`, and for a tuner the list of them all.
macro_rules! tunables {
    ($($(#[$doc:meta])* $visibility:vis $name:ident: $unit:ty = $value:literal, $step:literal;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            $visibility fn $name() -> $unit {
                super::tunable::Unit::of(cfg_select! {
                    feature = "tune" => VALUES.with_borrow(|values| values[Place::$name as usize]),
                    _ => $value,
                })
            }
        )*

        #[cfg(feature = "tune")]
        #[expect(non_camel_case_types, reason = "they are the functions' names")]
        enum Place { $($name),* }

        /// The search's parameters.
        #[cfg(feature = "tune")]
        pub const TUNABLES: &[super::tunable::Tunable] =
            &[$(super::tunable::Tunable { name: stringify!($name), value: $value, step: $step }),*];

        #[cfg(feature = "tune")]
        thread_local! {
            static VALUES: std::cell::RefCell<[i32; TUNABLES.len()]> = const { std::cell::RefCell::new([$($value),*]) };
        }

        /// Gives this thread's searches a value for each of the [`TUNABLES`].
        #[cfg(feature = "tune")]
        pub fn set_tunables(values: [i32; TUNABLES.len()]) {
            VALUES.set(values);
        }
    };
}

pub(super) use tunables;
