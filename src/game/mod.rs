//! A game and its plain referee.

mod point;
mod referee;
mod rule;
mod symmetry;

pub use point::{ParsePointError, Point, Size, SizeError};
pub use rule::{Color, ParseRuleError, Rule, Stone};
pub use symmetry::Symmetry;

pub(crate) use referee::Foul;
use referee::Grid;
pub(crate) use symmetry::{Shape, unlike_moves};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This colour won.
    Win(Color),
    /// The board is full, or holds as many stones as [`Game::set_max_moves`] allows.
    Draw,
}

/// Why a stone cannot go on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The point is not on this board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The point holds a stone.
    #[error("{0} is taken")]
    Taken(Point),
    /// Renju forbids Black the point.
    #[error("{0} is forbidden for Black")]
    Forbidden(Point),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

/// A position under a rule, with the side to move.
///
/// ```
/// use pentad::{Color, Game, Outcome, Point, Rule, Size};
///
/// let mut game = Game::new(Rule::Freestyle, Size::square(15)?);
/// for point in Point::parse_list("h8 h9 i8 i9 j8 j9 k8 k9 l8")? {
///     game.play(point)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rule: Rule,
    grid: Grid,
    to_move: Color,
    moves: Vec<Point>,
    max_moves: usize,
}

impl Game {
    /// An empty board with Black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { rule, grid: Grid::new(size), to_move: Color::Black, moves: Vec::new(), max_moves: size.area() }
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// What stands on `point`.
    pub fn stone(&self, point: Point) -> Option<Stone> {
        self.grid.get(point)
    }

    /// The moves played since the position was last set up.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// Plays a move for the side to move. An illegal move changes nothing.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.check_empty(point)?;
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        if self.is_forbidden(point) {
            return Err(IllegalMove::Forbidden(point));
        }
        self.grid.set(point, Some(Stone::Live(self.to_move)));
        self.moves.push(point);
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Takes back the last of [`Game::moves`], and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.grid.set(point, None);
        self.to_move = !self.to_move;
        Some(point)
    }

    /// Sets up a stone on any empty point, out of turn. Earlier moves become part of the set-up.
    pub fn place(&mut self, point: Point, stone: Stone) -> Result<(), IllegalMove> {
        self.check_empty(point)?;
        self.grid.set(point, Some(stone));
        self.moves.clear();
        Ok(())
    }

    /// Sets up whose turn it is. Earlier moves become part of the set-up.
    pub fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
        self.moves.clear();
    }

    /// Draws the game once the board holds this many stones, dead ones included. A win with the
    /// last stone counts. `None` plays on until the board is full.
    pub fn set_max_moves(&mut self, stones: Option<usize>) {
        self.max_moves = stones.unwrap_or(usize::MAX).min(self.size().area());
    }

    /// Whether `point` is empty, and yet forbidden to the side to move.
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.foul(point).is_some()
    }

    /// What makes `point` forbidden to the side to move.
    pub(crate) fn foul(&self, point: Point) -> Option<Foul> {
        (self.rule.restricts(self.to_move) && self.check_empty(point).is_ok()).then(|| self.grid.foul(point))?
    }

    /// The result, if the game is over. In renju, Black loses when every empty point is forbidden.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_barred = |point| self.stone(point).is_some() || self.is_forbidden(point);
        match self.winner_by_five() {
            Some(winner) => Some(Outcome::Win(winner)),
            None if self.moves_left() == 0 => Some(Outcome::Draw),
            None => self.size().points().all(is_barred).then_some(Outcome::Win(!self.to_move)),
        }
    }

    /// Who has a run on the board that wins.
    pub(crate) fn winner_by_five(&self) -> Option<Color> {
        self.stones().find_map(|(point, stone)| match stone {
            Stone::Live(color) if self.grid.wins(self.rule, point, color) => Some(color),
            _ => None,
        })
    }

    /// Who moves in a position that was set up, if nothing says: White if Black has more stones.
    pub(crate) fn usual_mover(&self) -> Color {
        let count = |color| self.stones().filter(|&(_, stone)| stone == Stone::Live(color)).count();
        if count(Color::Black) > count(Color::White) { Color::White } else { Color::Black }
    }

    /// The length of the longest run that the side to move would make on `point`.
    pub(crate) fn longest_run(&self, point: Point) -> usize {
        self.grid.longest_run(point, self.to_move)
    }

    /// The stones of every run that wins.
    pub(crate) fn winning_line(&self) -> Vec<Point> {
        let wins = |point, stone| matches!(stone, Stone::Live(color) if self.grid.wins(self.rule, point, color));
        self.stones().filter(|&(point, stone)| wins(point, stone)).map(|(point, _)| point).collect()
    }

    /// Whether `color` could still get five in a row, if it had every empty point.
    pub(crate) fn has_room(&self, color: Color) -> bool {
        let mut filled = self.grid.clone();
        let empty = || self.size().points().filter(|&point| self.stone(point).is_none());
        empty().for_each(|point| filled.set(point, Some(Stone::Live(color))));
        empty().any(|point| filled.wins(Rule::Freestyle, point, color))
    }

    /// Every stone, row by row.
    pub(crate) fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size().points().filter_map(|point| Some((point, self.stone(point)?)))
    }

    /// How many more stones may be played before the game is drawn.
    pub(crate) fn moves_left(&self) -> usize {
        self.max_moves.saturating_sub(self.stones().count())
    }

    fn check_empty(&self, point: Point) -> Result<(), IllegalMove> {
        if !self.size().contains(point) {
            Err(IllegalMove::OffBoard(point))
        } else if self.stone(point).is_some() {
            Err(IllegalMove::Taken(point))
        } else {
            Ok(())
        }
    }
}
