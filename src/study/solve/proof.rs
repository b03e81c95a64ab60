//! A winning strategy, and the play that it leads to.

use std::fmt;
use std::sync::Arc;

use crate::{Color, Game, Point};

/// A move of the winner, and what follows it.
#[derive(Clone, Debug)]
pub struct Attack {
    pub point: Point,
    pub plan: Arc<Plan>,
}

/// Plans are shared between the many positions that they win, so they are equal only if they are one.
impl PartialEq for Attack {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Attack {}

impl std::hash::Hash for Attack {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl Attack {
    fn id(&self) -> (Point, *const Plan) {
        (self.point, Arc::as_ptr(&self.plan))
    }

    pub fn plies(&self) -> usize {
        1 + self.plan.plies
    }
}

/// The winner's answer to each move of the loser. After a five it is empty.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// The answers to single moves, the longest defence first.
    pub answers: Box<[(Point, Attack)]>,
    /// The answer to any other move, and to a pass.
    pub otherwise: Option<Attack>,
    /// The most that the plan takes.
    pub plies: usize,
}

impl Plan {
    pub fn new(mut answers: Vec<(Point, Attack)>, otherwise: Option<Attack>) -> Self {
        answers.retain(|(_, answer)| Some(answer) != otherwise.as_ref());
        answers.sort_by_key(|(point, answer)| (std::cmp::Reverse(answer.plies()), *point));
        let plies =
            1 + answers.iter().map(|(_, answer)| answer).chain(&otherwise).map(Attack::plies).max().unwrap_or(0);
        Self { answers: answers.into(), otherwise, plies }
    }

    pub fn answer(&self, reply: Point) -> Option<&Attack> {
        self.listed(reply).or(self.otherwise.as_ref())
    }

    pub fn listed(&self, reply: Point) -> Option<&Attack> {
        self.answers.iter().find(|&&(point, _)| point == reply).map(|(_, answer)| answer)
    }

    /// The legal moves that have answers of their own, and then one that stands for all the others.
    pub fn variations<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = (Point, &'a Attack)> {
        let listed = self.answers.iter().filter(move |&&(point, _)| game.is_playable(point));
        let other = self.otherwise.iter().filter_map(move |answer| {
            let mut points = game.size().points().filter(|&point| self.listed(point).is_none());
            Some((points.find(|&point| game.is_playable(point))?, answer))
        });
        listed.map(|(point, answer)| (*point, answer)).chain(other)
    }
}

/// Shared plans would print many times over.
impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("plies", &self.plies).finish_non_exhaustive()
    }
}

/// Who is to move where a proof starts.
#[derive(Clone, Debug)]
pub enum ProofRoot {
    Winner(Attack),
    Loser(Arc<Plan>),
}

/// A strategy that wins against every defence.
#[derive(Clone, Debug)]
pub struct Proof {
    /// The position that the strategy wins.
    pub(super) game: Box<Game>,
    /// The move that led to it, if that was the question.
    pub(super) blunder: Option<Point>,
    pub(super) start: ProofRoot,
}

impl Proof {
    /// Whose strategy it is.
    pub fn winner(&self) -> Color {
        match self.start {
            ProofRoot::Winner(_) => self.game.to_move(),
            ProofRoot::Loser(_) => !self.game.to_move(),
        }
    }

    /// The most that the strategy takes.
    pub(super) fn plies(&self) -> usize {
        match &self.start {
            ProofRoot::Winner(attack) => attack.plies(),
            ProofRoot::Loser(plan) => plan.plies,
        }
    }

    /// The play of both sides up to the five, with the longest defence. A shorter win may exist.
    /// In renju it can also end where Black has only forbidden points left.
    pub fn line(&self) -> Vec<Point> {
        let mut game = Game::clone(&self.game);
        match &self.start {
            ProofRoot::Winner(attack) => play_out(&mut game, attack),
            ProofRoot::Loser(plan) => {
                let defence = plan.variations(&game).next().map(|(reply, answer)| (reply, answer.clone()));
                if let Some((reply, answer)) = defence
                    && game.play(reply).is_ok()
                {
                    play_out(&mut game, &answer);
                }
            }
        }
        self.blunder.iter().chain(&game.moves()[self.game.moves().len()..]).copied().collect()
    }
}

fn play_out(game: &mut Game, attack: &Attack) {
    let mut attack = attack.clone();
    while game.play(attack.point).is_ok()
        && let Some((reply, answer)) =
            { attack.plan.variations(game).next().map(|(reply, next)| (reply, next.clone())) }
        && game.play(reply).is_ok()
    {
        attack = answer;
    }
}
