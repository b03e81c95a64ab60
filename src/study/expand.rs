//! Growing a database's tree unattended, by drop-out expansion: the next position to be searched is the one that the
//! least bad play leads to.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::database::{Appraisal, Database, DatabaseError, KnownMove, Layout, MoveResult, PositionKey};
use crate::engine::{Engine, Evaluation, Limits};
use crate::game::{Game, Outcome, Point};

type Result<T> = std::result::Result<T, DatabaseError>;

const LINES: usize = 4;
/// A ply counts as a move that is worse by this score, or the best line would run on for ever.
const PLY_COST: i32 = 20;
/// For a move that is stored with no score, such as a library's.
const UNJUDGED_COST: i32 = 60;
/// The walk starts again, with the scores that have been backed up, after one search for so many positions on it.
const POSITIONS_PER_SEARCH: usize = 50;

/// Grows the tree below one position, a search at a time. All its state is in the database, so it resumes anywhere.
///
/// ```
/// use pentad::database::Database;
/// use pentad::{Engine, Expansion, Game, Limits, Point, Rule, Size};
///
/// let game = Game::from_moves(Rule::Renju, Size::STANDARD, Point::parse_list("h8 i9 f6")?)?;
/// let (mut database, mut engine, mut expansion) = (Database::default(), Engine::default(), Expansion::new(game.clone()));
/// for _ in 0..3 {
///     expansion.step(&mut database, &mut engine, &Limits::new().nodes(2_000))?;
/// }
/// assert!(database.positions() > 12 && database.known(&game)?.moves[0].appraisal.score().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Expansion {
    root: Game,
    /// Lines from the root, the cheapest first.
    frontier: BinaryHeap<Reverse<(i32, Vec<Point>)>>,
    seen: HashSet<PositionKey>,
    searches: usize,
}

impl Expansion {
    /// Below this position.
    pub fn new(root: Game) -> Self {
        Self { root, frontier: BinaryHeap::new(), seen: HashSet::new(), searches: 0 }
    }

    /// Searches one position within `limits`, stores its best moves, and backs up what follows from them. Returns that
    /// position, or `None` once nothing is left that could change the root's result.
    pub fn step(&mut self, database: &mut Database, engine: &mut Engine, limits: &Limits) -> Result<Option<Game>> {
        if self.frontier.is_empty() || self.searches * POSITIONS_PER_SEARCH >= self.seen.len() {
            *self = Self { frontier: [Reverse((0, Vec::new()))].into(), ..Self::new(self.root.clone()) };
        }
        let is_fresh = self.seen.is_empty();
        while let Some(Reverse((cost, line))) = self.frontier.pop() {
            let game = line.iter().try_fold(self.root.clone(), |game, &point| game.after(point))?;
            let key = Layout::of(&game)?.key();
            let own = database.appraisal(&key).unwrap_or_default();
            if own.result().is_some() || game.outcome().is_some() || !self.seen.insert(key) {
                continue;
            }
            let moves = database.known(&game)?.moves;
            let (closed, open): (Vec<_>, Vec<_>) = moves.iter().partition(|known| is_closed(known));
            let best = moves.iter().filter(|known| !is_lost(known)).filter_map(KnownMove::worth).max();
            let is_won = moves.iter().any(|known| known.appraisal.result() == Some(MoveResult::Win));
            // With every legal move closed, the search would look at them again.
            let has_more = closed.len() < game.legal_points().len();
            if is_won || has_more && (own.score().is_none() || open.iter().all(|known| known.worth().is_none())) {
                self.searches += 1;
                if !is_won {
                    search(database, engine, &game, limits.clone().barring(closed.iter().map(|known| known.point)))?;
                }
                back_up(database, game.clone(), line.len())?;
                return Ok(Some(game));
            }
            for known in open {
                let regret = best.zip(known.worth()).map_or(UNJUDGED_COST, |(best, worth)| best - worth);
                self.frontier.push(Reverse((cost + PLY_COST + regret, [&line[..], &[known.point]].concat())));
            }
        }
        if is_fresh { Ok(None) } else { self.step(database, engine, limits) }
    }
}

fn is_lost(known: &KnownMove) -> bool {
    known.appraisal.result() == Some(MoveResult::Loss)
}

fn is_closed(known: &KnownMove) -> bool {
    known.appraisal.result().is_some()
}

fn search(database: &mut Database, engine: &mut Engine, game: &Game, limits: Limits) -> Result<()> {
    database.brief(engine, game)?;
    let report = engine.search(game, &limits.clone().lines(LINES).fold_twins())?;
    // What a search had found when it was stopped would pass for a whole one.
    if limits.is_stopped() {
        return Ok(());
    }
    database.store_lines(game, &report.variations, report.depth, false)?;
    for full in report.variations.iter().filter_map(|line| game.after(line.first_move).ok()) {
        if full.outcome() == Some(Outcome::Draw) {
            database.appraise(&full, Appraisal::labelled(b'd'))?;
        }
    }
    // All the moves that were open lose too.
    if let Evaluation::LossIn(plies) = report.evaluation {
        let moves = database.known(game)?.moves;
        let longest = moves.iter().filter(|known| is_lost(known)).map(|known| known.appraisal.plies());
        let won = longest.collect::<Option<Vec<_>>>().map_or(Appraisal::labelled(b'w'), |known| {
            Appraisal::of(Evaluation::WinIn(known.into_iter().fold(plies, u32::max) + 1), report.depth)
        });
        let is_drawn = moves.iter().any(|known| known.appraisal.result() == Some(MoveResult::Draw));
        database.appraise(game, if is_drawn { Appraisal::labelled(b'd') } else { won })?;
    }
    Ok(())
}

/// Gives `game`, and so many positions before it, the worth of its best move.
fn back_up(database: &mut Database, mut game: Game, plies: usize) -> Result<()> {
    for _ in 0..=plies {
        let (moves, key) = (database.known(&game)?.moves, Layout::of(&game)?.key());
        let are_all_closed = moves.iter().filter(|known| is_closed(known)).count() == game.legal_points().len();
        if let Some(best) = moves.iter().find(|known| known.worth().is_some()) {
            let depth =
                best.appraisal.depth().max(database.appraisal(&key).and_then(Appraisal::depth).map(|own| own - 1));
            let depth = (depth.unwrap_or(0) + 1).max(0) as u32;
            let decided = |label, ending: fn(u32) -> Evaluation| {
                best.appraisal
                    .plies()
                    .map_or(Appraisal::labelled(label), |plies| Appraisal::of(ending(plies + 1), depth))
            };
            let new = match best.appraisal.result() {
                Some(MoveResult::Win) => Some(decided(b'l', Evaluation::LossIn)),
                Some(MoveResult::Loss) => are_all_closed.then(|| decided(b'w', Evaluation::WinIn)),
                Some(MoveResult::Draw) if are_all_closed => Some(Appraisal::labelled(b'd')),
                _ => best.worth().map(|worth| Appraisal::of(Evaluation::Estimate(-worth), depth)),
            };
            database.edit_appraisal(key, |old| new.map_or(old, |new| old.merged(new)));
        }
        game.undo();
    }
    Ok(())
}
