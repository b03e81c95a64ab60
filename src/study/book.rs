//! A database and the engine: what each tells the other.

use crate::database::{Appraisal, Database, DatabaseError, KnownMove, Layout, MoveResult};
use crate::engine::{Engine, Evaluation, Limits, Suggestion, Variation};
use crate::game::{Game, Point};

type Result<T> = std::result::Result<T, DatabaseError>;

/// So many of the best moves, and so many of the replies to each, are suggested to a search.
const SUGGESTED_MOVES: usize = 24;
/// A stored result is suggested as this estimate from a search of this depth, since it may be wrong.
const RESULT_AS_ESTIMATE: (i32, u32) = (2_000, 30);
/// For each of the two searches that check a book move.
const CHECKING_NODES: u64 = 10_000;

impl Database {
    /// Tells the engine's next search what is stored of the position and the two plies after it. That guides the search,
    /// and proves nothing. Returns the moves that the file bars.
    pub fn brief(&self, engine: &mut Engine, game: &Game) -> Result<Vec<Point>> {
        let moves = self.known(game)?.moves;
        engine.suggest(Suggestion { game: game.clone(), best: best(&moves).map(|known| known.point), score: None });
        for (known, after) in followed(game, &moves) {
            let replies = self.known(&after)?.moves;
            followed(&after, &replies).for_each(|(reply, game)| engine.suggest(suggestion(reply, game, None)));
            engine.suggest(suggestion(known, after, best(&replies).map(|reply| reply.point)));
        }
        Ok(moves.iter().filter(|known| has_label(known, Appraisal::BARRED)).map(|known| known.point).collect())
    }

    /// The move that it recommends: a forced one, the quickest win, or the best that was searched. A brief search must
    /// find no loss in it, and no win without it.
    pub fn book_move(&self, engine: &mut Engine, game: &Game, limits: &Limits) -> Result<Option<KnownMove>> {
        let (moves, own) = (self.known(game)?.moves, self.appraisal(&Layout::of(game)?.key()).unwrap_or_default());
        // A score on one move says nothing of the others, unless the position itself was searched.
        let is_founded =
            |known: &&KnownMove| known.appraisal.result() == Some(MoveResult::Win) || own.score().is_some();
        let forced = moves.iter().find(|known| has_label(known, Appraisal::FORCED));
        let Some(chosen) = forced.or_else(|| best(&moves).filter(is_founded)) else { return Ok(None) };
        let brief = limits.clone().nodes(CHECKING_NODES);
        let free = engine.search(game, &brief)?;
        if let Evaluation::WinIn(_) = free.evaluation {
            return Ok((free.best_move == chosen.point).then(|| chosen.clone()));
        }
        let tried = engine.search(game, &brief.only([chosen.point]))?;
        Ok((tried.best_move == chosen.point && !tried.evaluation.is_loss()).then(|| chosen.clone()))
    }

    /// Stores what a search of this depth found for each move. If it chose among all moves, the best is the position's too.
    pub fn store_lines(&mut self, game: &Game, lines: &[Variation], depth: u32, saw_all: bool) -> Result<()> {
        for line in lines {
            self.appraise(&game.after(line.first_move)?, Appraisal::of(line.evaluation, depth.saturating_sub(1)))?;
        }
        let best = lines.iter().map(|line| line.evaluation).max().filter(|_| saw_all);
        best.map_or(Ok(()), |best| self.appraise(game, Appraisal::of(best.one_move_earlier(), depth)))
    }
}

fn has_label(known: &KnownMove, label: u8) -> bool {
    known.appraisal.label.eq_ignore_ascii_case(&label)
}

/// Of moves that come best first.
fn best(moves: &[KnownMove]) -> Option<&KnownMove> {
    let is_playable =
        |known: &&KnownMove| known.appraisal.result() != Some(MoveResult::Loss) && !has_label(known, Appraisal::BARRED);
    moves.iter().filter(|known| known.worth().is_some()).find(is_playable)
}

fn followed<'a>(game: &'a Game, moves: &'a [KnownMove]) -> impl Iterator<Item = (&'a KnownMove, Game)> {
    moves.iter().take(SUGGESTED_MOVES).filter_map(|known| Some((known, game.after(known.point).ok()?)))
}

/// For the position after a move.
fn suggestion(known: &KnownMove, game: Game, best: Option<Point>) -> Suggestion {
    let (most, result_depth) = RESULT_AS_ESTIMATE;
    let depth = known.appraisal.result().map_or(known.appraisal.depth().unwrap_or(0).max(0) as u32, |_| result_depth);
    Suggestion { game, best, score: known.worth().map(|worth| (-worth.clamp(-most, most), depth)) }
}
