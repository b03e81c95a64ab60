//! The best moves of a position.

use serde::Serialize;

use crate::engine::{Engine, Limits, Report, SearchError, Variation};
use crate::game::{Color, Game, Outcome, Point, or_unfinished};

/// What there is to say of a position, even of a game that is over. It is serialised as `analyze --json` prints it.
///
/// ```
/// use pentad::{Analysis, Engine, Game, Limits, Point, Rule, Size};
///
/// let game = Game::from_moves(Rule::Renju, Size::STANDARD, Point::parse_list("g8 a1 i8 a3 h7 a5 h9 a7")?)?;
/// let analysis = Analysis::new(&mut Engine::default(), &game, 2, &Limits::new().nodes(5_000), |_| {})?;
/// assert_eq!(analysis.lines.len(), 2);
/// assert_eq!(serde_json::to_value(&analysis)?["forbidden"][0], "h8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// Whose turn it is.
    pub to_move: Color,
    /// A game that has a result is not searched.
    #[serde(serialize_with = "or_unfinished")]
    pub result: Option<Outcome>,
    /// The points that the side to move may not play.
    pub forbidden: Vec<Point>,
    /// The plies of the search.
    pub depth: u32,
    /// The positions that it visited.
    pub nodes: u64,
    /// The milliseconds that it took.
    pub time_ms: u64,
    /// The best moves, best first. Moves that mirror each other are one line.
    pub lines: Vec<Variation>,
}

impl Analysis {
    /// Searches for so many `lines`, and calls `on_progress` after each iteration that another follows.
    pub fn new(
        engine: &mut Engine,
        game: &Game,
        lines: usize,
        limits: &Limits,
        on_progress: impl FnMut(Report),
    ) -> Result<Self, SearchError> {
        let (to_move, result) = (game.to_move(), game.outcome());
        let blank = Self { to_move, result, forbidden: Vec::new(), depth: 0, nodes: 0, time_ms: 0, lines: Vec::new() };
        if result.is_some() {
            return Ok(blank);
        }
        let Report { depth, nodes, elapsed, variations: lines, .. } =
            engine.search_with(game, &limits.clone().lines(lines).fold_twins(), on_progress)?;
        Ok(Self {
            forbidden: game.forbidden_points(),
            depth,
            nodes,
            time_ms: elapsed.as_millis() as u64,
            lines,
            ..blank
        })
    }

    /// Scores these moves too, within the same limits again, and puts them among the lines. One that is illegal, or
    /// a twin of a line, is left out.
    pub fn add_moves(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        moves: &[Point],
        limits: &Limits,
    ) -> Result<(), SearchError> {
        let is_new = |&point: &Point| {
            game.after(point).is_ok()
                && self.lines.iter().all(|line| line.first_move != point && !line.twins.contains(&point))
        };
        let new: Vec<_> = moves.iter().copied().filter(is_new).collect();
        if !new.is_empty() {
            let report = engine.search(game, &limits.clone().lines(new.len()).only(new))?;
            (self.nodes, self.time_ms) = (self.nodes + report.nodes, self.time_ms + report.elapsed.as_millis() as u64);
            self.lines.extend(report.variations);
        }
        self.lines.sort_by_key(|line| std::cmp::Reverse(line.evaluation));
        Ok(())
    }
}
