//! A position's one name under all the symmetries of its board.

use std::cmp::Ordering;

use super::error::{DatabaseError, Result};
use crate::game::{Color, Game, IllegalMove, Point, Rule, Size, Stone, Symmetry};

/// By their codes.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// Stands among a colour's stones, so that their count tells whose turn it is.
const PASS: [u8; 2] = [0xff; 2];

/// As the file has it: the rule, the width, the height, Black's stones and White's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PositionKey(Box<[u8]>);

impl Ord for PositionKey {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.0[..3], self.0.len(), &self.0).cmp(&(&other.0[..3], other.0.len(), &other.0))
    }
}

impl PartialOrd for PositionKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PositionKey {
    /// `None` if the bytes name no position.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let (&[rule, width, height], stones) = bytes.split_first_chunk()?;
        let (stones, []) = stones.as_chunks() else { return None };
        let is_on_board = |&[x, y]: &[u8; 2]| x < width && y < height || [x, y] == PASS;
        let is_known = usize::from(rule) < RULES.len() && Size::new(width.into(), height.into()).is_ok();
        (is_known && stones.iter().all(is_on_board)).then(|| Self(bytes.into()))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn league(&self) -> (Rule, Size) {
        (RULES[usize::from(self.0[0])], Size::new(self.0[1].into(), self.0[2].into()).unwrap_or(Size::STANDARD))
    }

    /// Black's stones and White's, and whose turn it is.
    pub fn stones(&self) -> ([Vec<Point>; 2], Color) {
        let stones: &[[u8; 2]] = self.0[3..].as_chunks().0;
        let lists: [_; 2] = stones.split_at(stones.len().div_ceil(2)).into();
        let points = |list: &[[u8; 2]]| list.iter().filter_map(|&[x, y]| Point::new(x.into(), y.into())).collect();
        (lists.map(points), Color::BOTH[stones.len() % 2])
    }
}

/// Stones and a side to move. No referee has seen them, as a library may go on past a forbidden move.
#[derive(Clone)]
pub struct Layout {
    rule: Rule,
    size: Size,
    to_move: Color,
    /// Each colour's stones in order, under each symmetry. The first changes nothing.
    images: Vec<(Symmetry, [Vec<Point>; 2])>,
}

impl Layout {
    pub fn empty(rule: Rule, size: Size) -> Result<Self> {
        let images = Symmetry::of_board(size).map(|symmetry| (symmetry, Default::default())).collect();
        RULES.contains(&rule).then_some(Self { rule, size, to_move: Color::Black, images }).ok_or(DatabaseError::NoKey)
    }

    pub fn of(game: &Game) -> Result<Self> {
        let mut layout = Self { to_move: game.to_move(), ..Self::empty(game.rule(), game.size())? };
        for (point, stone) in game.stones() {
            let Stone::Live(color) = stone else { return Err(DatabaseError::NoKey) };
            layout.set(point, Some(color));
        }
        Ok(layout)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    pub fn with_to_move(self, to_move: Color) -> Self {
        Self { to_move, ..self }
    }

    /// For a point of the board.
    pub fn set(&mut self, point: Point, color: Option<Color>) {
        for (symmetry, lists) in &mut self.images {
            let image = symmetry.image(point).unwrap_or(point);
            lists.iter_mut().for_each(|list| list.retain(|&other| other != image));
            if let Some(list) = color.map(|color| &mut lists[color as usize]) {
                list.insert(list.partition_point(|&other| other < image), image);
            }
        }
    }

    pub fn check_empty(&self, point: Point) -> std::result::Result<(), IllegalMove> {
        match self.images[0].1.iter().any(|list| list.binary_search(&point).is_ok()) {
            _ if !self.size.contains(point) => Err(IllegalMove::OffBoard(point)),
            true => Err(IllegalMove::Taken(point)),
            false => Ok(()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.images.iter().flat_map(|(_, stones)| stones).all(Vec::is_empty)
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.check_empty(point).is_ok())
    }

    pub fn after(&self, point: Point) -> std::result::Result<Self, IllegalMove> {
        self.check_empty(point)?;
        let mut next = self.clone().with_to_move(!self.to_move);
        next.set(point, Some(self.to_move));
        Ok(next)
    }

    /// Each position that one move leads here from, with that move.
    pub fn parents(&self) -> impl Iterator<Item = (Self, Point)> {
        self.images[0].1[!self.to_move as usize].iter().map(|&point| {
            let mut parent = self.clone().with_to_move(!self.to_move);
            parent.set(point, None);
            (parent, point)
        })
    }

    pub fn key(&self) -> PositionKey {
        self.key_with(None)
    }

    /// The key after a move on an empty point, at a small part of the cost of [`Layout::after`].
    pub fn key_after(&self, point: Point) -> PositionKey {
        self.key_with(Some(point))
    }

    /// The ways to turn the board into the orientation of its key. A symmetric position has several.
    pub fn orientations(&self) -> Vec<Symmetry> {
        let least = self.images.iter().map(|(_, lists)| lists).min();
        self.images.iter().filter(|(_, lists)| Some(lists) == least).map(|&(symmetry, _)| symmetry).collect()
    }

    fn key_with(&self, added: Option<Point>) -> PositionKey {
        let stones = |nth: usize, color: Color| {
            let (symmetry, list) = (self.images[nth].0, &self.images[nth].1[color as usize]);
            let added = added.filter(|_| color == self.to_move).and_then(|point| symmetry.image(point));
            let (before, after) = list.split_at(added.map_or(0, |added| list.partition_point(|&other| other < added)));
            before.iter().copied().chain(added).chain(after.iter().copied())
        };
        let order = |&one: &usize, &other: &usize| {
            let by = |color| stones(one, color).cmp(stones(other, color));
            by(Color::Black).then_with(|| by(Color::White))
        };
        let least = (0..self.images.len()).min_by(order).unwrap_or(0);

        let black_leads = usize::from((self.to_move == Color::White) != added.is_some());
        let [black, white] = Color::BOTH.map(|color| stones(least, color).count());
        let turns = white.max(black.saturating_sub(black_leads));
        let mut bytes = Vec::with_capacity(3 + 2 * (2 * turns + black_leads));
        let rule = RULES.iter().position(|&rule| rule == self.rule).unwrap_or(0);
        bytes.extend([rule, self.size.width(), self.size.height()].map(|number| number as u8));
        for (color, count) in [(Color::Black, turns + black_leads), (Color::White, turns)] {
            let pairs = stones(least, color).map(|point| [point.x() as u8, point.y() as u8]);
            pairs.chain(std::iter::repeat(PASS)).take(count).for_each(|pair| bytes.extend(pair));
        }
        PositionKey(bytes.into())
    }
}
