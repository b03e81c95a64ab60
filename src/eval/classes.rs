//! A point's line classes, packed as the threat graph reads them.

use crate::board::{Classes, LineClass};
use crate::game::Color;

/// Whether a point is a node: a stone of either colour would make a `Three` or better along some line.
#[inline(always)]
pub fn is_node(classes: Classes) -> bool {
    const _: () = assert!(LineClass::Three as u8 == 0b1000);
    classes.bits() & 0x8888_8888 != 0
}

/// What a stone would make along one line: a colour's own class in the low four bits, and the other's above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub struct ClassPair(u8);

impl ClassPair {
    /// The values of [`ClassPair::index`] are below this.
    pub const COUNT: usize = 256;

    /// Those of a point's row, diagonal, column and other diagonal, with the classes of `color` as the own ones.
    #[inline(always)]
    pub fn all(classes: Classes, color: Color) -> [Self; 4] {
        // That order takes one exchange of bits.
        let own_low = classes.bits().rotate_right(16 * color as u32);
        let differing = (own_low ^ own_low >> 12) & 0xf0f0;
        (own_low ^ differing ^ differing << 12).to_le_bytes().map(Self)
    }

    /// A number for each pair.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Four bits for each of `pairs`, which are set if it is busy: a stone of either colour would make a `Two` or better.
    #[inline(always)]
    pub fn busy_lines(pairs: [Self; 4]) -> u16 {
        const _: () = assert!(LineClass::Two as u8 == 0b0100);
        let bytes = u32::from_le_bytes(pairs.map(|pair| pair.0));
        let either = bytes | bytes >> 4;
        let flags = (either >> 2 | either >> 3) & 0x0101_0101;
        let halves = flags | flags >> 4;
        15 * (halves & 0x11 | halves >> 8 & 0x1100) as u16
    }
}
