//! What an opening rule makes of one of its moves.

use crate::engine::Evaluation;
use crate::game::{Game, Point};
use crate::opening::{Choice, OpeningRule};

/// `evaluation` is for the colour that played `point`, as if nobody could swap.
pub fn remark(rule: OpeningRule, before: &Game, point: Point, evaluation: Evaluation) -> Option<String> {
    let ply = before.stones().count();
    let choices =
        rule.stages().iter().flat_map(|stage| stage.choices().into_iter().map(|choice| (stage.stones(), choice)));
    let mut placings = choices.filter_map(|(stones, (choice, next))| Some((stones, choice.placing()?, next)));
    let placing = placings.find(|&(stones, (count, _), _)| (stones..stones + count).contains(&ply));
    let may_be_offer = rule.implies_renju() && ply + 1 == rule.moves();
    let (stones, (count, area), next) = match placing {
        Some((_, (_, area), _)) if may_be_offer && area.admits(before.size(), ply, point) => {
            return Some("White kept it from ten offers, or might swap after it, so it need not be the best".into());
        }
        _ if may_be_offer => return Some("White kept it from Black's offers, as the weakest".into()),
        placing => placing?,
    };
    if !area.admits(before.size(), ply, point) {
        return Some(format!("it breaks {rule}, which puts this stone {}", area.words(ply)));
    }
    let swap = next.filter(|next| next.has_swap() && stones + count == ply + 1)?;
    let better_side = 100.0 * evaluation.win_rate().max(1.0 - evaluation.win_rate());
    Some(match swap.choices().contains(&(Choice::Take, None)) {
        true => format!("a swap follows, so it should leave the game even; the better side has {better_side:.0} %"),
        false => "a swap follows, so it need not be the strongest".into(),
    })
}
