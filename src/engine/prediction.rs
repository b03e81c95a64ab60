//! What the network says of a position, with no search.

use crate::board::{Cell, CellSet};
use crate::eval::weights::POLICY_PER_LOGIT;
use crate::eval::{Evaluation, Network, Position};
use crate::game::{Game, Outcome, Point};

/// The network's value and policy, for a search or a learner of your own.
///
/// The network has never been asked about a win in sight or a four to block. There the rules answer, as in a search.
///
/// ```
/// use pentad::{Game, Network, Point, Prediction, Rule, Size};
///
/// let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list("h8 g8 i8 h9 j8 a15 k8")?)?;
/// assert_eq!(Prediction::new(&game, &Network::default()).policy, [("l8".parse()?, 1.0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The share of the points that the side to move can expect.
    pub win_rate: f32,
    /// Legal moves with their probabilities, which sum to 1. A game that is over has none.
    pub policy: Vec<(Point, f32)>,
}

impl Prediction {
    /// For the side to move.
    pub fn new(game: &Game, network: &Network) -> Self {
        if let Some(outcome) = game.outcome() {
            let win_rate =
                if outcome == Outcome::Draw { 0.5 } else { f32::from(outcome == Outcome::Win(game.to_move())) };
            return Self { win_rate, policy: Vec::new() };
        }
        let mut position = Position::new(game, network);
        let only = |cell: Cell, win_rate| Self { win_rate, policy: vec![(cell.into(), 1.0)] };
        let board = position.scratch_board();
        if let Some(win) = board.win_in_sight() {
            return only(win.cell, 1.0);
        }
        let is_in_check = board.faces_four();
        if is_in_check
            && let Some((&block, Ok(after))) = board.blocks().first().map(|cell| (cell, game.after((*cell).into())))
        {
            return only(block, 1.0 - Self::new(&after, network).win_rate);
        }
        let centre = CellSet::from_iter([game.size().centre().into()]);
        let choices = [
            board.danger().map(|danger| danger.defences),
            Some(board.near_cells()),
            Some(centre),
            Some(board.empty_cells()),
        ];
        let mut legal = |cells: CellSet| {
            CellSet::from_iter(cells.iter().filter(|&cell| board.is_empty(cell) && !board.is_forbidden(cell)))
        };
        let cells = choices.into_iter().flatten().map(&mut legal).find(|cells| cells.iter().next().is_some());

        let mut logits = Vec::new();
        position.rate_moves(&cells.unwrap_or_default(), |cell, rating| {
            logits.push((cell.into(), rating as f32 / POLICY_PER_LOGIT as f32))
        });
        let win_rate = if is_in_check { 0.0 } else { Evaluation::from(position.evaluate()).win_rate() as f32 };
        Self { win_rate, policy: softmax(logits) }
    }
}

fn softmax(mut moves: Vec<(Point, f32)>) -> Vec<(Point, f32)> {
    let highest = moves.iter().map(|&(_, logit)| logit).fold(f32::MIN, f32::max);
    moves.iter_mut().for_each(|(_, logit)| *logit = (*logit - highest).exp());
    let total: f32 = moves.iter().map(|&(_, weight)| weight).sum();
    moves.into_iter().map(|(point, weight)| (point, weight / total)).collect()
}
