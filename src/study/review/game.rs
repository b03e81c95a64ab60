//! The review of a whole game.
//!
//! The game is walked from its end. Each position is searched with the played move barred, which
//! gives the alternative. A move is worth what the better of the two leaves in the next position, so
//! a proof found late in the game reaches back as far as it holds.

use web_time::{Duration, Instant};

use super::ending::{self, Ending, VoidRun};
use super::moves::MoveReview;
use super::{marks, opening};
use crate::database::{Database, DatabaseError};
use crate::engine::{Engine, Evaluation, Limits, SearchError, Variation};
use crate::format::{Replay, Turn};
use crate::game::{Game, Outcome};
use crate::opening::{NamedOpening, OpeningRule};
use crate::search::StopSignal;

/// How long a review searches. By default its three looks get 20,000, 100,000 and 500,000 nodes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewLimits {
    /// For every move.
    pub first_look: Limits,
    /// For a move that is about to be marked.
    pub second_look: Limits,
    /// For the seeming losing move, where the position may have been lost already.
    pub last_look: Limits,
}

impl Default for ReviewLimits {
    fn default() -> Self {
        let [first_look, second_look, last_look] = [20_000, 100_000, 500_000].map(|nodes| Limits::new().nodes(nodes));
        Self { first_look, second_look, last_look }
    }
}

impl ReviewLimits {
    /// Ends all searching after `time` from now, or on `signal`. The moves that are left then get a glance.
    #[must_use]
    pub fn within(self, time: Duration, signal: &StopSignal) -> Self {
        self.map(|limits| limits.move_time(time).since(Instant::now())).stop_on(signal)
    }

    /// The same, with no limit of time.
    #[must_use]
    pub fn stop_on(self, signal: &StopSignal) -> Self {
        self.map(|limits| limits.stop_on(signal.clone()))
    }

    fn map(self, change: impl Fn(Limits) -> Limits) -> Self {
        let [first_look, second_look, last_look] = [self.first_look, self.second_look, self.last_look].map(change);
        Self { first_look, second_look, last_look }
    }
}

/// The same limits for every look.
impl From<Limits> for ReviewLimits {
    fn from(limits: Limits) -> Self {
        Self { first_look: limits.clone(), second_look: limits.clone(), last_look: limits }
    }
}

/// A game with a score for each move. It is serialised as `review --json` prints it, but for the names of files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub replay: Replay,
    /// How it ended, if it did.
    pub ending: Option<Ending>,
    /// The one that its record names.
    pub opening_rule: Option<OpeningRule>,
    /// One for each legal move.
    pub moves: Vec<MoveReview>,
}

impl Review {
    /// Calls `on_move` as each move is done. What `engine` searched before makes no difference.
    pub fn new(
        replay: Replay,
        engine: &mut Engine,
        limits: &ReviewLimits,
        on_move: impl FnMut(),
    ) -> Result<Self, SearchError> {
        Self::briefed(replay, engine, limits, |_, _| {}, on_move)
    }

    /// As [`Review::new`]. The searches are guided by the database, which gets each move's score and its alternative's.
    pub fn with_database(
        replay: Replay,
        engine: &mut Engine,
        limits: &ReviewLimits,
        database: &mut Database,
        on_move: impl FnMut(),
    ) -> Result<Self, DatabaseError> {
        database.known(&replay.start)?;
        let review = Self::briefed(replay, engine, limits, |engine, game| _ = database.brief(engine, game), on_move)?;
        for (reviewed, game) in review.moves.iter().zip(review.replay.positions()) {
            let played = reviewed.played.map(|point| Variation::alone(point, reviewed.evaluation));
            let lines: Vec<_> = played.into_iter().chain(reviewed.alternative.clone()).collect();
            database.store_lines(&game, &lines, reviewed.depth, true)?;
        }
        Ok(review)
    }

    fn briefed(
        replay: Replay,
        engine: &mut Engine,
        limits: &ReviewLimits,
        brief: impl Fn(&mut Engine, &Game),
        mut on_move: impl FnMut(),
    ) -> Result<Self, SearchError> {
        engine.clear();
        let (positions, opening_rule) = (Vec::from_iter(replay.positions()), OpeningRule::of_record(&replay.record));
        let by_rule = opening_rule.filter(|_| !replay.record.states_imposed_moves()).map_or(0, OpeningRule::moves);
        let imposed = replay.record.imposed_moves().max(by_rule);
        let mut moves: Vec<MoveReview> = Vec::new();
        let mut evaluation = last_move(&replay, engine, limits)?;
        for (ply, (&Turn { color, point, .. }, game)) in replay.turns.iter().zip(&positions).enumerate().rev() {
            let mut reviewed = MoveReview {
                color,
                played: point,
                is_imposed: ply < imposed,
                opening_remark: None,
                depth: 0,
                void_run: point.and_then(|point| VoidRun::made_by(game, point)),
                evaluation,
                alternative: None,
                marks: Vec::new(),
            };
            brief(engine, game);
            reviewed.find_alternative(game, engine, &limits.first_look)?;
            if reviewed.is_in_doubt() {
                reviewed.find_alternative(game, engine, &limits.second_look)?;
            }
            if reviewed.may_have_been_lost() && moves.iter().all(|later| later.best().is_proven()) {
                reviewed.find_alternative(game, engine, &limits.last_look)?;
            }
            if reviewed.is_in_doubt() && !reviewed.evaluation.is_proven() {
                reviewed.compare(game, engine, &limits.second_look)?;
            }
            let governed = opening_rule.zip(point).filter(|_| reviewed.is_imposed);
            reviewed.opening_remark =
                governed.and_then(|(rule, at)| opening::remark(rule, game, at, reviewed.evaluation));
            evaluation = reviewed.best().one_move_earlier();
            moves.push(reviewed);
            on_move();
        }
        moves.reverse();
        let ending = Ending::of(&replay);
        marks::mark(&mut moves, ending.as_ref().map(Ending::outcome));
        Ok(Self { replay, ending, opening_rule, moves })
    }

    /// Which of the 26 it began with, if any.
    pub fn named_opening(&self) -> Option<NamedOpening> {
        NamedOpening::of(&self.replay.positions().nth(3)?)
    }

    /// The result, by the referee.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.as_ref().map(Ending::outcome)
    }

    /// How the game ended or stopped, in a line.
    pub fn summary(&self) -> String {
        let mover = self.replay.end.to_move();
        match (&self.ending, self.replay.record.result()) {
            (Some(ending), _) => ending.to_string(),
            (None, Some(Outcome::Win(winner))) => {
                format!("Unfinished on the board; the file records a win for {winner}")
            }
            (None, Some(Outcome::Draw)) => "Unfinished on the board; the file records a draw".into(),
            (None, None) if ending::winning_points(&self.replay.end, mover).is_empty() => "Unfinished".into(),
            (None, None) => format!("Unfinished, with {mover} one move from five"),
        }
    }

    /// Which move of the record could not be played and why, in a line.
    pub fn illegal_move(&self) -> Option<String> {
        let why = self.replay.bad_move.as_ref()?;
        Some(format!("Move {} is illegal: {why}", self.moves.len() + 1).replace(char::is_control, " "))
    }
}

/// What the last move of the game is worth to the side that played it.
fn last_move(replay: &Replay, engine: &mut Engine, limits: &ReviewLimits) -> Result<Evaluation, SearchError> {
    let game = &replay.end;
    Ok(match game.outcome() {
        Some(Outcome::Win(_)) => Evaluation::WinIn(1),
        None if !replay.turns.is_empty() => {
            engine.search(game, &limits.second_look.clone().lines(1))?.evaluation.one_move_earlier()
        }
        _ => Evaluation::Estimate(0),
    })
}
