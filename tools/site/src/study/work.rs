//! What the engine does for the study board.

use std::cell::Cell;

use pentad::format::{self, Move, NodeId, ReadOptions, Record, Replay};
use pentad::review::{Review, ReviewLimits};
use pentad::solve::{Proof, Solution, Solver};
use pentad::{Analysis, Engine, Game, Limits, Report, StopSignal, Variation};
use serde::{Deserialize, Serialize};

use super::tree::Tree;
use crate::limits;
use crate::pool::engine_options;
use crate::refusal::Result;

const LINES: usize = 3;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Analyse,
    Prove,
    Review,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Finding {
    Lines { depth: u32, lines: Vec<Variation> },
    Proof { solution: Solution },
    Progress { done: usize, moves: usize },
    Review { review: Box<Review> },
}

impl Task {
    pub fn run(self, game: &Game, line: Replay, signal: StopSignal, tell: &dyn Fn(Finding)) -> Result<()> {
        let engine = &mut Engine::new(engine_options());
        match self {
            Self::Analyse => {
                let limits = Limits::new().move_time(limits::STUDY_TIME).stop_on(signal);
                let progress = |report: Report| tell(Finding::Lines { depth: report.depth, lines: report.variations });
                let Analysis { depth, lines, .. } = Analysis::new(engine, game, LINES, &limits, progress)?;
                tell(Finding::Lines { depth, lines });
            }
            Self::Prove => {
                let solver = Solver::new(engine_options()).memory(2 * limits::THINKING_BYTES);
                tell(Finding::Proof { solution: solver.time(limits::STUDY_TIME).stop_on(signal).solve(game)? });
            }
            Self::Review => {
                let (done, moves) = (Cell::new(0), line.turns.len());
                let progress = || tell(Finding::Progress { done: done.replace(done.get() + 1) + 1, moves });
                let limits = ReviewLimits::default().within(limits::STUDY_TIME, &signal);
                tell(Finding::Review { review: Box::new(Review::new(line, engine, &limits, progress)?) });
            }
        }
        Ok(())
    }
}

/// Adds a proof of the tree's position, and makes its longest defence the line. One that is too large adds only that.
pub fn add_proof(tree: &mut Tree, proof: &Proof) -> Result<()> {
    let (ply, line, game) = (tree.ply(), proof.line(), tree.game());
    if strategy(proof, game.moves().len()).is_none_or(|(strategy, from)| tree.graft(&strategy, from).is_err()) {
        let mut longest = Record::new(game.size());
        longest.add_line(Record::ROOT, game.to_move(), line.iter().copied().map(Move::Stone));
        if let Some(&first) = longest[Record::ROOT].children().first() {
            longest[first].comment = "The proof is too large to show whole. This is its longest defence.".into();
        }
        tree.graft(&longest, Record::ROOT)?;
    }
    line.into_iter().try_for_each(|point| tree.play(point))?;
    tree.go(ply);
    Ok(())
}

/// The proof as a tree, and the node in it after the `moves` of its position.
fn strategy(proof: &Proof, moves: usize) -> Option<(Record, NodeId)> {
    let mut text = std::io::Cursor::new(vec![0; limits::PROOF_BYTES].into_boxed_slice());
    proof.write_sgf(&mut text).ok()?;
    let record =
        format::read(&text.get_ref()[..text.position() as usize], ReadOptions::default()).ok()?.next()?.ok()?;
    let from = record.main_line().nth(moves)?;
    Some((record, from))
}
