//! The engine plays itself at a fixed number of nodes a move.

use std::fmt;

use anyhow::{Context, Result, bail};
use pentad::unstable::Score;
use pentad::{Engine, Game, Limits, Network, Options, Outcome, Point};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::deal::{random, random_opening};
use crate::header::{GameId, Header, League};
use crate::record::SelfPlayGame;

/// A game that is still open after this many searched moves is called a draw: the rest teaches little.
pub const LONGEST_GAME: usize = 100;
/// A score is level if it lies this near to zero.
const LEVEL: i32 = 30;
/// Most openings are dealt again if their first score lies further from zero, as matches start from even ones.
const LOPSIDED: i32 = 250;

/// What to play.
#[derive(Clone)]
pub struct SelfPlay {
    pub network: Network,
    /// To draw from. One that is repeated is played more often.
    pub leagues: Vec<League>,
    /// For each move.
    pub nodes: u64,
    /// A draw is called after this many level scores in a row, with a quarter of the board filled.
    pub draw_after: Option<usize>,
    /// An opening is dealt again unless its first score gives one side this many points.
    pub lead: u16,
}

/// A game, and what is left over from playing it.
pub struct Played {
    pub record: SelfPlayGame,
    /// The principal variation of each search.
    pub lines: Vec<Vec<Point>>,
    pub random: ChaCha8Rng,
}

impl SelfPlay {
    pub fn game(&self, id: GameId) -> Result<Played> {
        let mut random = random(id.seed, id.number);
        let league = *self.leagues.choose(&mut random).context("no league to play")?;
        let mut engine = Engine::new(Options::new().network(self.network.clone()));
        for _ in 0..1_000 {
            let mut game = random_opening(league, &mut random);
            let (opening, mut lines) = (game.moves().to_vec(), Vec::new());
            let most = if random.random_ratio(1, 5) { i32::MAX } else { LOPSIDED + i32::from(self.lead) };
            let (moves, outcome) = self.play_out(&mut engine, &mut game, most, &mut lines)?;
            if moves.len() > 1 {
                let record = SelfPlayGame { header: Header { id, league }, outcome, opening, moves };
                return Ok(Played { record, lines, random });
            }
        }
        bail!("every {} opening on {} is decided at once, or falls short of --lead", league.rule, league.size)
    }

    /// Plays until the result is proven. An opening that gives a side too little, or more than `most`, gets no moves.
    fn play_out(
        &self,
        engine: &mut Engine,
        game: &mut Game,
        most: i32,
        lines: &mut Vec<Vec<Point>>,
    ) -> Result<(Vec<(Point, Score)>, Outcome)> {
        let (limits, mut moves) = (Limits::new().nodes(self.nodes), Vec::new());
        while moves.len() < LONGEST_GAME && game.outcome().is_none() && !self.has_died_down(game, &moves) {
            let report = engine.search(game, &limits)?;
            let score = Score::from(report.evaluation);
            let winner = score.is_proven().then(|| if score.is_win() { game.to_move() } else { !game.to_move() });
            if moves.is_empty() && !(self.lead.into()..=most).contains(&score.points().abs()) {
                break;
            }
            moves.push((report.best_move, score));
            lines.push(report.line);
            match winner {
                Some(winner) => return Ok((moves, Outcome::Win(winner))),
                None => game.play(report.best_move)?,
            }
        }
        Ok((moves, game.outcome().unwrap_or(Outcome::Draw)))
    }

    /// On a small board most moves come after the fight is over.
    fn has_died_down(&self, game: &Game, moves: &[(Point, Score)]) -> bool {
        let level = moves.iter().rev().take_while(|(_, score)| score.points().abs() <= LEVEL).count();
        self.draw_after.is_some_and(|enough| level >= enough && 4 * game.moves().len() >= game.size().area())
    }
}

impl fmt::Display for SelfPlay {
    /// All that decides a game besides its id.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "network {}, {} nodes, lead {}, ", self.network, self.nodes, self.lead)?;
        self.draw_after.iter().try_for_each(|scores| write!(f, "a draw after {scores}, "))?;
        let leagues = self.leagues.chunk_by(|a, b| a == b);
        let leagues: Vec<_> = leagues.map(|same| format!("{} {} {}", same.len(), same[0].rule, same[0].size)).collect();
        f.write_str(&leagues.join(" : "))
    }
}

#[cfg(test)]
pub mod tests {
    use pentad::Size;

    use super::*;
    use crate::header::RULES;

    /// Every rule, on three sizes.
    pub fn quick_play() -> SelfPlay {
        let sizes = [(15, 15), (20, 20), (9, 12)].map(|(width, height)| Size::new(width, height).unwrap());
        let leagues = RULES.iter().flat_map(|&rule| sizes.map(|size| League { rule, size })).collect();
        SelfPlay { network: Network::default(), leagues, nodes: 200, draw_after: None, lead: 0 }
    }

    fn small_games(draw_after: Option<usize>, lead: u16) -> Vec<SelfPlayGame> {
        let leagues = vec![League { rule: RULES[0], size: Size::square(10).unwrap() }];
        let play = SelfPlay { leagues, draw_after, lead, ..quick_play() };
        (0..20).map(|number| play.game(GameId { seed: 1, number }).unwrap().record).collect()
    }

    #[test]
    fn a_game_is_drawn_at_its_first_run_of_level_scores_on_a_quarter_of_the_board() {
        let mut shortened = 0;
        for (whole, cut) in small_games(None, 0).iter().zip(small_games(Some(4), 0)) {
            let is_level = |end: usize| whole.moves[end - 4..end].iter().all(|(_, score)| score.points().abs() <= 30);
            let end = (25 - whole.opening.len()..whole.moves.len()).find(|&end| is_level(end));
            assert_eq!(cut.moves, whole.moves[..end.unwrap_or(whole.moves.len())]);
            assert_eq!(cut.outcome, if end.is_some() { Outcome::Draw } else { whole.outcome });
            shortened += usize::from(end.is_some());
        }
        assert!(shortened > 0);
    }

    #[test]
    fn a_level_opening_is_dealt_again() {
        let least = |lead| small_games(Some(4), lead).iter().map(|game| game.moves[0].1.points().abs()).min().unwrap();
        assert!(least(0) < 100 && least(100) >= 100);
    }
}
