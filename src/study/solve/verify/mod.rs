//! Checks a proof with the plain referee. It uses neither the fast board nor the search's zones.
//!
//! Playing every reply at every turn would take for ever. So the answer to "any other move" is played
//! against a pass, while noting each point's *risk*: how many more defending stones, one of them on
//! that point, might have upset it. A reply is played out unless its risk is above one.

use super::cache::Cache;
use super::proof::{Attack, Plan, Proof, ProofRoot};
use crate::game::{Color, Game, IllegalMove, Point, Size, Stone};

/// A proof that the referee does not accept. It would be a fault in the solver.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the proof fails after [{}]: {flaw}", line.iter().rev().map(label).collect::<Vec<_>>().join(" "))]
pub struct BrokenProof {
    /// The last move first. `None` is a pass.
    line: Vec<Option<Point>>,
    flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Flaw {
    #[error(transparent)]
    Illegal(IllegalMove),
    #[error("it has no answer")]
    NoAnswer,
    #[error("the game ends without its win")]
    NotWon,
}

fn label(turn: &Option<Point>) -> String {
    turn.map_or("pass".into(), |point| point.to_string())
}

impl From<Flaw> for BrokenProof {
    fn from(flaw: Flaw) -> Self {
        Self { line: Vec::new(), flaw }
    }
}

impl Proof {
    /// Replays the whole strategy with [`Game`] as the referee, independently of the search.
    pub fn verify(&self) -> Result<(), BrokenProof> {
        let mut verifier = Verifier { checked: Cache::new(1 << 16) };
        match &self.start {
            ProofRoot::Winner(attack) => verifier.attack(&self.game, attack).map(drop),
            ProofRoot::Loser(plan) => verifier.defend(&self.game, plan).map(drop),
        }
    }
}

/// A win holds with more defending stones, if for each `k` fewer than `k` have a risk of `k` or less.
#[derive(Clone)]
struct Risks(Box<[[u8; Size::MAX]; Size::MAX]>);

impl Risks {
    fn all(risk: u8) -> Self {
        Self(Box::new([[risk; _]; _]))
    }

    fn get(&self, point: Point) -> u8 {
        self.0[point.y()][point.x()]
    }

    fn note(&mut self, point: Point, risk: u8) {
        self.0[point.y()][point.x()] = self.get(point).min(risk);
    }

    /// Adds the risks of a line in which the defender has `free` stones that were not played.
    fn include(&mut self, other: &Self, free: u8) {
        let pairs = self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
        pairs.for_each(|(risk, &other)| *risk = (*risk).min((other - free).max(1)));
    }
}

/// Every point of a position, so that no two are ever mistaken for each other.
pub fn exact_key(game: &Game) -> [u64; Size::MAX] {
    let mut rows = [0; _];
    for (point, stone) in game.stones() {
        rows[point.y()] |= 1 << (2 * point.x() + usize::from(stone == Stone::Live(Color::White)));
    }
    rows
}

struct Verifier {
    checked: Cache<([u64; Size::MAX], Attack), Risks>,
}

type Checked = Result<Risks, BrokenProof>;

impl Verifier {
    fn attack(&mut self, game: &Game, attack: &Attack) -> Checked {
        let key = (exact_key(game), attack.clone());
        if let Some(risks) = self.checked.get(&key) {
            return Ok(risks.clone());
        }
        let (attacker, point) = (game.to_move(), attack.point);
        let mut risks = after(game, Some(point), |game| match game.winner_by_five() {
            None if game.moves_left() == 0 => Err(Flaw::NotWon.into()),
            None if attacker_may_become_forbidden(game, point) => {
                self.defend(game, &attack.plan).map(|_| Risks::all(1))
            }
            None => self.defend(game, &attack.plan),
            Some(winner) if winner == attacker => Ok(risks_of_five(game, point)),
            Some(_) => Err(Flaw::NotWon.into()),
        })?;
        risks.note(point, 1);
        if attack.plies() > 1 {
            self.checked.insert(key, risks.clone());
        }
        Ok(risks)
    }

    fn defend(&mut self, game: &Game, plan: &Plan) -> Checked {
        let pass = match &plan.otherwise {
            Some(answer) => after(game, None, |game| self.attack(game, answer))?,
            None => Risks::all(1),
        };
        let mut risks = Risks::all(5);
        risks.include(&pass, 1);
        let needs_playing = |&reply: &Point| pass.get(reply) == 1 || plan.listed(reply).is_some();
        for reply in game.size().points().filter(|&point| game.stone(point).is_none()).filter(needs_playing) {
            if game.is_forbidden(reply) {
                // A stone anywhere might make it legal.
                risks = Risks::all(1);
                continue;
            }
            let answered = after(game, Some(reply), |game| match plan.answer(reply) {
                Some(answer) => self.attack(game, answer),
                None => Err(Flaw::NoAnswer.into()),
            })?;
            risks.include(&answered, 0);
        }
        Ok(risks)
    }
}

/// Checks the game after a move or a pass. The referee refuses a move once the game is over.
fn after(game: &Game, turn: Option<Point>, check: impl FnOnce(&Game) -> Checked) -> Checked {
    let mut game = Box::new(game.clone());
    let played = match turn {
        Some(point) => game.play(point),
        None => {
            // The move that the pass stands for would have brought the draw closer.
            game.set_max_moves(Some(game.stones().count() + game.moves_left() - 1));
            game.set_to_move(!game.to_move());
            Ok(())
        }
    };
    played.map_err(|illegal| Flaw::Illegal(illegal).into()).and_then(|()| check(&game)).map_err(|mut broken| {
        broken.line.push(turn);
        broken
    })
}

const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn step(game: &Game, from: Point, (dx, dy): (isize, isize), steps: isize) -> Option<Point> {
    let point = Point::new(from.x().checked_add_signed(dx * steps)?, from.y().checked_add_signed(dy * steps)?)?;
    game.size().contains(point).then_some(point)
}

/// The five just made on `last` is upset only if the defender makes five first, or in caro blocks its ends.
fn risks_of_five(game: &Game, last: Point) -> Risks {
    let (defender, mut risks) = (Some(Stone::Live(game.to_move())), Risks::all(5));
    for (stone, _) in game.stones().filter(|&(_, stone)| Some(stone) == defender) {
        for (direction, start) in STEPS.into_iter().flat_map(|direction| (-4..=0).map(move |start| (direction, start)))
        {
            let five = || (start..start + 5).map(|steps| step(game, stone, direction, steps));
            if five().all(|point| point.is_some_and(|point| [None, defender].contains(&game.stone(point)))) {
                let empty = || five().flatten().filter(|&point| game.stone(point).is_none());
                let missing = empty().count() as u8;
                empty().for_each(|point| risks.note(point, missing));
            }
        }
    }
    for direction in STEPS.into_iter().filter(|_| game.rule().is_caro()) {
        let is_own = |steps: isize| {
            step(game, last, direction, steps).is_some_and(|point| game.stone(point) == game.stone(last))
        };
        let [back, on] = [-1, 1].map(|sign| 1 + (1..).take_while(|steps| is_own(sign * steps)).count() as isize);
        if back + on > 5 {
            [-back, on]
                .into_iter()
                .filter_map(|steps| step(game, last, direction, steps))
                .for_each(|end| risks.note(end, 1));
        }
    }
    risks
}

/// Whether more white stones might have forbidden the move just made on `last`. They can add no
/// four and no overline, but they can make a false three real, so it takes two lines that look like threes.
fn attacker_may_become_forbidden(game: &Game, last: Point) -> bool {
    let looks_like_three = |&direction: &(isize, isize)| {
        (-4..=-1).any(|start| {
            let six: Option<Vec<_>> =
                (start..start + 6).map(|steps| Some(game.stone(step(game, last, direction, steps)?))).collect();
            let Some([None, middle @ .., None]) = six.as_deref() else { return false };
            middle.contains(&None) && middle.iter().filter(|&&stone| stone == game.stone(last)).count() == 3
        })
    };
    game.rule().restricts(!game.to_move()) && STEPS.iter().filter(|direction| looks_like_three(direction)).count() >= 2
}

#[cfg(test)]
mod tests;
