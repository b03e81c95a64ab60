//! What a stone would make along all four lines together, and the tables that look it up.

use std::sync::OnceLock;

use super::cell::Direction;
use super::class::{LineClass, SHAPE_IDS, ShapeTable, side_ids};
use super::lines::{LineWindow, REACH};
use crate::game::{Color, Rule};

/// The strongest threat that a stone on a point would make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Less than those below.
    None,
    /// Two open threes.
    DoubleThree,
    /// A four that one stone stops.
    Four,
    /// A four and an open three.
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    /// The win.
    Five,
}

impl Threat {
    /// Every threat, weakest first.
    pub const ALL: [Self; 6] = [Self::None, Self::DoubleThree, Self::Four, Self::FourThree, Self::OpenFour, Self::Five];
}

/// The four line classes of a point, without their directions. Codes rise with the strongest line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PointCode(u16);

impl PointCode {
    /// The number of ways to choose four of the classes, repeats allowed.
    pub const COUNT: usize = 2380;

    /// The code of these classes. An occupied point has the code of four dead lines, which is 0.
    pub fn new(mut classes: [LineClass; 4]) -> Self {
        classes.sort_unstable();
        // The rank of a sorted choice in the combinatorial number system.
        let [a, b, c, d] = classes.map(|class| class as usize);
        Self((a + b * (b + 1) / 2 + c * (c + 1) * (c + 2) / 6 + d * (d + 1) * (d + 2) * (d + 3) / 24) as u16)
    }
}

/// What a rule makes of a colour. The same lines are worth less to Black in renju, and more to White.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Equal,
    RenjuBlack,
    RenjuWhite,
}

impl Role {
    const COUNT: usize = 3;

    fn of(rule: Rule, color: Color) -> Self {
        match color {
            _ if rule.restricts(color) => Self::RenjuBlack,
            _ if rule.restricts(!color) => Self::RenjuWhite,
            _ => Self::Equal,
        }
    }
}

/// All that a point offers one colour, packed: its code, the colour's role, its threat, and whether it is suspect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern(u16);

impl Pattern {
    /// The values of [`Pattern::index`] are below this.
    pub const COUNT: usize = Role::COUNT * PointCode::COUNT;

    const THREAT: u16 = 0b0111;
    /// The two values of those bits that no [`Threat`] has. No shortcut may count on a point that might be forbidden,
    /// so it ranks as a plain four at most.
    const SUSPECT: u16 = 6;
    const SUSPECT_FOUR: u16 = 7;

    fn new(classes: [LineClass; 4], role: Role) -> Self {
        let fours = classes.iter().filter(|class| class.is_four()).count();
        let threes = classes.iter().filter(|class| class.is_open_three()).count();
        let restricted = role == Role::RenjuBlack;
        let threat = match (fours, threes) {
            _ if classes.contains(&LineClass::Five) => Threat::Five as u16,
            _ if restricted && classes.contains(&LineClass::Illegal) => Self::SUSPECT,
            (2.., _) | (0, 2..) if restricted => Self::SUSPECT,
            (_, 2..) if restricted => Self::SUSPECT_FOUR,
            _ if fours >= 2 || classes.contains(&LineClass::OpenFour) => Threat::OpenFour as u16,
            (1, 1..) => Threat::FourThree as u16,
            (1, 0) => Threat::Four as u16,
            (_, 2..) => Threat::DoubleThree as u16,
            _ => Threat::None as u16,
        };
        Self((role as u16 * PointCode::COUNT as u16 + PointCode::new(classes).0) << 3 | threat)
    }

    /// A number for each code in each role.
    pub fn index(self) -> usize {
        usize::from(self.0 >> 3)
    }

    /// Its classes.
    pub fn code(self) -> PointCode {
        PointCode((self.index() % PointCode::COUNT) as u16)
    }

    /// The point's threat.
    pub fn threat(self) -> Threat {
        match self.0 & Self::THREAT {
            0 | Self::SUSPECT => Threat::None,
            1 => Threat::DoubleThree,
            2 | Self::SUSPECT_FOUR => Threat::Four,
            3 => Threat::FourThree,
            4 => Threat::OpenFour,
            _ => Threat::Five,
        }
    }

    /// Whether the point's strongest line is of this class or a stronger one.
    #[inline]
    pub fn reaches(self, class: LineClass) -> bool {
        let rank = class as u16;
        self.code().0 >= rank * (rank + 1) * (rank + 2) * (rank + 3) / 24
    }

    /// Whether renju may forbid the point. Only the exact test can tell.
    pub fn is_suspect(self) -> bool {
        self.0 & Self::THREAT >= Self::SUSPECT
    }
}

/// The line classes of a point: four bits a direction, Black's in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub struct Classes(u32);

impl Classes {
    pub(super) fn get(self, color: Color, direction: Direction) -> LineClass {
        let nibble = self.of(color) >> (4 * direction as usize) & 15;
        LineClass::ALL[nibble.min(LineClass::Five as usize)]
    }

    /// The bits themselves, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }

    pub(super) fn with(self, direction: Direction, [black, white]: [LineClass; 2]) -> Self {
        let shift = 4 * direction as u32;
        Self(self.0 & !(0x000f_000f << shift) | (black as u32 | (white as u32) << 16) << shift)
    }

    fn of(self, color: Color) -> usize {
        usize::from((self.0 >> (16 * color as u32)) as u16)
    }
}

/// A point's patterns for Black and for White.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Patterns(u32);

impl Patterns {
    /// One colour's pattern.
    pub fn of(self, color: Color) -> Pattern {
        Pattern((self.0 >> (16 * color as u32)) as u16)
    }

    pub(super) fn threats_differ(self, other: Self) -> bool {
        (self.0 ^ other.0) & (u32::from(Pattern::THREAT) * 0x0001_0001) != 0
    }
}

/// Every lookup for one rule.
pub struct RuleTables {
    /// For a side of a window, its part of Black's shape id in the low half and of White's in the high.
    before: [u32; LineWindow::SIDES],
    after: [u32; LineWindow::SIDES],
    shapes: [ShapeTable; 2],
    patterns: [&'static PatternTable; 2],
    /// How far from a new stone a class can change.
    pub reach: usize,
}

impl RuleTables {
    /// The tables of `rule`, built on first use.
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Box<RuleTables>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Box::new(Self::new(rule)))
    }

    fn new(rule: Rule) -> Self {
        let side = |which: usize| {
            std::array::from_fn(|bits| {
                let [black, white] = Color::BOTH.map(|color| side_ids(rule, color, bits)[which] as u32);
                black | white << 16
            })
        };
        Self {
            before: side(0),
            after: side(1),
            shapes: Color::BOTH.map(|color| ShapeTable::new(rule, color)),
            patterns: Color::BOTH.map(|color| pattern_table(Role::of(rule, color))),
            reach: if rule == Rule::Freestyle { REACH - 1 } else { REACH },
        }
    }

    #[inline(always)]
    fn shape_ids(&self, window: LineWindow) -> [usize; 2] {
        let both = (self.before[window.before()] + self.after[window.after()]) as usize;
        [both % SHAPE_IDS, (both >> 16) % SHAPE_IDS]
    }

    /// The class of a window's centre, for Black and for White.
    #[inline(always)]
    pub fn classes(&self, window: LineWindow) -> [LineClass; 2] {
        let [black, white] = self.shape_ids(window);
        [self.shapes[0].classes[black], self.shapes[1].classes[white]]
    }

    /// See [`ShapeTable::spoilers`].
    pub fn spoilers(&self, window: LineWindow, color: Color) -> u16 {
        self.shapes[color as usize].spoilers[self.shape_ids(window)[color as usize]]
    }

    #[inline(always)]
    pub fn patterns(&self, classes: Classes) -> Patterns {
        let black = self.patterns[0][classes.of(Color::Black)];
        let white = self.patterns[1][classes.of(Color::White)];
        Patterns(u32::from(black.0) | u32::from(white.0) << 16)
    }
}

/// The pattern of one colour's four classes.
type PatternTable = [Pattern; 1 << 16];

/// Both colours share a table where they can, which leaves more of the cache to the network.
fn pattern_table(role: Role) -> &'static PatternTable {
    static TABLES: [OnceLock<Box<PatternTable>>; Role::COUNT] = [const { OnceLock::new() }; _];
    TABLES[role as usize].get_or_init(|| {
        let mut table = Box::new([Pattern::default(); _]);
        for (bits, pattern) in (0..).zip(table.iter_mut()) {
            let classes = Direction::ALL.map(|direction| Classes(bits).get(Color::Black, direction));
            *pattern = Pattern::new(classes, role);
        }
        table
    })
}
