//! What a stone would make along one line, derived from the rule by recursion.

use super::lines::{Content, LineWindow, REACH};
use crate::game::{Color, Rule};

/// What a stone on an empty point would make along one line. The diagrams show it in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineClass {
    /// No five can come of it: `O.XX.O`.
    Dead,
    /// An overline or two fours, which renju forbids Black: `XXXXXX`, `X.XXX.X`.
    Illegal,
    /// One stone short of a `Two`: `OX....`.
    One,
    /// One stone short of an open two: `...X...`.
    OpenOne,
    /// One stone short of a `Three`: `OXX...`.
    Two,
    /// One or two points make it an open three: `.X..X.`.
    OpenTwo,
    /// Three points do: `..X.X..`.
    WideTwo,
    /// Four points do: `...XX...`.
    WidestTwo,
    /// One stone short of a `Four`: `OXXX..`.
    Three,
    /// One point makes it an open four: `.X.XX.`.
    OpenThree,
    /// Two points do: `..XXX..`.
    WideThree,
    /// It threatens five, and one stone stops that: `OXXXX.`.
    Four,
    /// It threatens five, and no single stone stops that: `.XXXX.`.
    OpenFour,
    /// It wins.
    Five,
}

use LineClass::*;

impl LineClass {
    /// Every class, weakest first.
    pub const ALL: [Self; 14] = [
        Dead, Illegal, One, OpenOne, Two, OpenTwo, WideTwo, WidestTwo, Three, OpenThree, WideThree, Four, OpenFour,
        Five,
    ];

    /// Whether one more stone makes an open four.
    pub fn is_open_three(self) -> bool {
        matches!(self, OpenThree | WideThree)
    }

    /// Whether it threatens five.
    pub fn is_four(self) -> bool {
        matches!(self, Four | OpenFour)
    }

    fn is_open_two(self) -> bool {
        matches!(self, OpenTwo | WideTwo | WidestTwo)
    }
}

/// The number of values of [`HalfLine::id`], and of the ids of whole shapes.
const SIDE_IDS: usize = 1 << (REACH + 2);
pub const SHAPE_IDS: usize = SIDE_IDS * SIDE_IDS;

/// One side of a window as one colour sees it: nothing past the first obstacle matters.
#[derive(Clone, Copy, PartialEq, Eq)]
struct HalfLine {
    /// Points before the obstacle.
    room: usize,
    /// A bit for each own stone, nearest first.
    own: usize,
    /// The obstacle is an opposing stone, and the rule cares.
    blocked: bool,
}

impl HalfLine {
    fn id(self) -> usize {
        usize::from(self.blocked) << (REACH + 1) | 1 << self.room | self.own
    }

    fn all(rule: Rule) -> impl Iterator<Item = Self> {
        let open = (0..=REACH).flat_map(|room| (0..1 << room).map(move |own| Self { room, own, blocked: false }));
        let blocked = open.clone().filter(move |side| rule.is_caro() && side.room < REACH);
        open.chain(blocked.map(|side| Self { blocked: true, ..side }))
    }

    fn read(points: [Content; REACH], rule: Rule, color: Color) -> Self {
        let is_own = |content: Content| content == color.into();
        let room = points.iter().take_while(|&&content| content == Content::Empty || is_own(content)).count();
        let own = (0..room).map(|i| usize::from(is_own(points[i])) << i).sum();
        Self { room, own, blocked: rule.is_caro() && points.get(room) == Some(&(!color).into()) }
    }

    fn run(self) -> usize {
        self.own.trailing_ones() as usize
    }
}

/// The two sides of a point that holds an own stone: before it, then after it.
#[derive(Clone, Copy)]
struct LineShape([HalfLine; 2]);

/// A point of a shape: which side, and how many points lie between it and the centre.
type LinePoint = (usize, usize);

impl LineShape {
    fn id(self) -> usize {
        self.0[0].id() * SIDE_IDS + self.0[1].id()
    }

    fn empty_places(self) -> impl Iterator<Item = LinePoint> {
        let places = (0..2).flat_map(move |side| (0..self.0[side].room).map(move |gap| (side, gap)));
        places.filter(move |&(side, gap)| self.0[side].own >> gap & 1 == 0)
    }

    fn with_own(mut self, (side, gap): LinePoint) -> Self {
        self.0[side].own |= 1 << gap;
        self
    }

    fn with_opposing(mut self, (side, gap): LinePoint, rule: Rule) -> Self {
        self.0[side] = HalfLine { room: gap, own: self.0[side].own % (1 << gap), blocked: rule.is_caro() };
        self
    }
}

/// For every value of a window's side, its part of a shape's id: before the centre, then after it.
pub fn side_ids(rule: Rule, color: Color, bits: usize) -> [usize; 2] {
    debug_assert!(bits < LineWindow::SIDES);
    let content = |place: usize| Content::ALL[bits >> (2 * place) & 3];
    let before = HalfLine::read(std::array::from_fn(|gap| content(REACH - 1 - gap)), rule, color);
    let after = HalfLine::read(std::array::from_fn(content), rule, color);
    [before.id() * SIDE_IDS, after.id()]
}

/// The class of every shape, for one colour under one rule.
pub struct ShapeTable {
    pub classes: [LineClass; SHAPE_IDS],
    /// For a shape that is an open three or better, the points where an opposing stone takes that
    /// threat away. Bit [`REACH`] stands for the centre, and is never set.
    pub spoilers: [u16; SHAPE_IDS],
}

impl ShapeTable {
    pub fn new(rule: Rule, color: Color) -> Self {
        let mut classifier = Classifier { rule, color, known: vec![None; SHAPE_IDS] };
        let mut table = Self { classes: [Dead; SHAPE_IDS], spoilers: [0; SHAPE_IDS] };
        for shape in
            HalfLine::all(rule).flat_map(|before| HalfLine::all(rule).map(move |after| LineShape([before, after])))
        {
            table.classes[shape.id()] = classifier.class(shape);
            table.spoilers[shape.id()] = classifier.spoilers(shape);
        }
        table
    }
}

struct Classifier {
    rule: Rule,
    color: Color,
    known: Vec<Option<LineClass>>,
}

impl Classifier {
    fn class(&mut self, shape: LineShape) -> LineClass {
        self.known[shape.id()].unwrap_or_else(|| {
            let class = self.derive(shape);
            *self.known[shape.id()].insert(class)
        })
    }

    /// A shape is classed by what one more stone makes of it.
    fn derive(&mut self, shape: LineShape) -> LineClass {
        let length = 1 + shape.0[0].run() + shape.0[1].run();
        let both_ends_blocked = shape.0.iter().all(|side| side.blocked && side.run() == side.room);
        if self.rule.run_wins(self.color, length, both_ends_blocked) {
            return Five;
        }
        if length > 5 && self.rule.restricts(self.color) {
            return Illegal;
        }
        let next: arrayvec::ArrayVec<_, { 2 * REACH }> =
            shape.empty_places().map(|place| self.class(shape.with_own(place))).collect();
        if next.contains(&Five) {
            return self.kind_of_four(shape, length);
        }
        let count = |test: fn(LineClass) -> bool| next.iter().filter(|&&class| test(class)).count();
        match (count(|class| class == OpenFour), count(LineClass::is_open_three)) {
            (2.., _) => WideThree,
            (1, _) => OpenThree,
            _ if next.contains(&Four) => Three,
            (_, 4..) => WidestTwo,
            (_, 3) => WideTwo,
            (_, 1..) => OpenTwo,
            _ if next.contains(&Three) => Two,
            _ if count(LineClass::is_open_two) > 0 => OpenOne,
            _ if next.contains(&Two) => One,
            _ => Dead,
        }
    }

    fn kind_of_four(&mut self, shape: LineShape, length: usize) -> LineClass {
        let stoppable = shape.empty_places().any(|place| {
            let class = self.class(shape.with_opposing(place, self.rule));
            !class.is_four() && class != Illegal
        });
        if stoppable {
            Four
        } else if length < 4 && self.rule.restricts(self.color) {
            Illegal
        } else {
            OpenFour
        }
    }

    fn spoilers(&mut self, shape: LineShape) -> u16 {
        let threat = match self.class(shape) {
            WideThree => OpenThree,
            class if class >= OpenThree => class,
            _ => return 0,
        };
        let spoiling = shape.empty_places().filter(|&place| self.class(shape.with_opposing(place, self.rule)) < threat);
        spoiling.map(|(side, gap)| 1 << if side == 0 { REACH - 1 - gap } else { REACH + 1 + gap }).sum()
    }
}
