//! A game and its plain referee.

mod outcome;
mod point;
mod referee;
mod rule;
mod symmetry;
mod text;

pub use outcome::Outcome;
pub(crate) use outcome::or_unfinished;
pub use point::{ParsePointError, ParseSizeError, Point, Size, SizeError};
pub use rule::{Color, ParseRuleError, Rule, Stone};
pub use symmetry::Symmetry;

pub use referee::Foul;
use referee::Grid;
pub(crate) use symmetry::{Shape, unlike_moves};
pub(crate) use text::serde_as_text;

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
/// assert_eq!(game.winning_line(), Point::parse_list("h8 i8 j8 k8 l8")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rule: Rule,
    grid: Grid,
    to_move: Color,
    moves: Vec<Point>,
    max_moves: usize,
    last_move_won: bool,
}

impl Game {
    /// An empty board with Black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        let (grid, max_moves) = (Grid::new(size), size.area());
        Self { rule, grid, to_move: Color::Black, moves: Vec::new(), max_moves, last_move_won: false }
    }

    /// The game after these moves from the empty board.
    pub fn from_moves(rule: Rule, size: Size, moves: impl IntoIterator<Item = Point>) -> Result<Self, IllegalMove> {
        let mut game = Self::new(rule, size);
        moves.into_iter().try_for_each(|point| game.play(point))?;
        Ok(game)
    }

    /// A position with Black to move, in which each point holds what `stone` says.
    pub(crate) fn set_up(rule: Rule, size: Size, stone: impl Fn(Point) -> Option<Stone>) -> Self {
        let mut game = Self::new(rule, size);
        size.points().for_each(|point| game.grid.set(point, stone(point)));
        game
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
        self.last_move_won = self.grid.wins(self.rule, point, self.to_move);
        self.to_move = !self.to_move;
        Ok(())
    }

    /// The game after a move, which leaves this one as it is.
    pub fn after(&self, point: Point) -> Result<Self, IllegalMove> {
        let mut next = self.clone();
        next.play(point).map(|()| next)
    }

    /// Takes back the last of [`Game::moves`], and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.grid.set(point, None);
        (self.to_move, self.last_move_won) = (!self.to_move, false);
        Some(point)
    }

    /// Sets up a stone on any empty point, out of turn. Earlier moves become part of the set-up.
    pub fn place(&mut self, point: Point, stone: Stone) -> Result<(), IllegalMove> {
        self.check_empty(point)?;
        self.grid.set(point, Some(stone));
        self.forget_moves();
        Ok(())
    }

    /// Sets up whose turn it is. Earlier moves become part of the set-up.
    pub fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
        self.forget_moves();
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

    /// The empty points that are forbidden to the side to move, row by row.
    ///
    /// ```
    /// use pentad::{Foul, Game, Point, Rule, Size};
    ///
    /// let game = Game::from_moves(Rule::Renju, Size::STANDARD, Point::parse_list("g8 a1 i8 a3 h7 a5 h9 a7")?)?;
    /// assert_eq!(game.forbidden_points(), Point::parse_list("h8")?);
    /// assert_eq!(game.foul("h8".parse()?), Some(Foul::DoubleThree));
    /// assert_eq!(game.legal_points().len(), 225 - 8 - 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forbidden_points(&self) -> Vec<Point> {
        self.size().points().filter(|&point| self.is_forbidden(point)).collect()
    }

    /// The points on which the side to move may play, row by row. A game that is over has none.
    pub fn legal_points(&self) -> Vec<Point> {
        let mut points = if self.outcome().is_none() { self.grid.empty_points() } else { Vec::new() };
        if self.rule.restricts(self.to_move) {
            points.retain(|&point| self.grid.foul(point).is_none());
        }
        points
    }

    /// Whether `point` is empty, and not forbidden to the side to move.
    pub(crate) fn is_playable(&self, point: Point) -> bool {
        self.stone(point).is_none() && !self.is_forbidden(point)
    }

    /// What makes `point` forbidden to the side to move.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        (self.rule.restricts(self.to_move) && self.check_empty(point).is_ok()).then(|| self.grid.foul(point))?
    }

    /// The result, if the game is over. In renju, Black loses when every empty point is forbidden.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.winner_by_five() {
            Some(winner) => Some(Outcome::Win(winner)),
            None if self.moves_left() == 0 => Some(Outcome::Draw),
            None if !self.rule.restricts(self.to_move) => None,
            None => self.size().points().all(|point| !self.is_playable(point)).then_some(Outcome::Win(!self.to_move)),
        }
    }

    /// Who has a run on the board that wins.
    pub(crate) fn winner_by_five(&self) -> Option<Color> {
        // No move follows a win, so after one it alone can have won.
        if !self.moves.is_empty() {
            return self.last_move_won.then_some(!self.to_move);
        }
        self.stones().find_map(|(point, stone)| match stone {
            Stone::Live(color) if self.grid.wins(self.rule, point, color) => Some(color),
            _ => None,
        })
    }

    /// Who moves in a position that was set up, if nothing says: White if Black has more stones.
    pub fn usual_mover(&self) -> Color {
        let count = |color| self.stones().filter(|&(_, stone)| stone == Stone::Live(color)).count();
        if count(Color::Black) > count(Color::White) { Color::White } else { Color::Black }
    }

    /// The length of the longest run that the side to move would make on `point`.
    pub(crate) fn longest_run(&self, point: Point) -> usize {
        self.grid.longest_run(point, self.to_move)
    }

    /// The stones of every run that wins.
    pub fn winning_line(&self) -> Vec<Point> {
        let wins = |point, stone| matches!(stone, Stone::Live(color) if self.grid.wins(self.rule, point, color));
        self.stones().filter(|&(point, stone)| wins(point, stone)).map(|(point, _)| point).collect()
    }

    /// Every stone, row by row.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.size().points().filter_map(|point| Some((point, self.stone(point)?)))
    }

    /// How many more stones may be played before the game is drawn.
    pub fn moves_left(&self) -> usize {
        self.max_moves.saturating_sub(self.grid.count)
    }

    fn forget_moves(&mut self) {
        self.moves.clear();
        self.last_move_won = false;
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
