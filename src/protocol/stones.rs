//! The position as the protocol knows it: stones with owners, and no colours.

use super::command::Owner;
use super::coordinates::Coordinates;
use super::error::CommandError;
use super::reply::Reply;
use super::words::Pair;
use crate::game::{Color, Game, Point, Rule, Size, Stone};

/// The stones on a board, in the order that they arrived.
#[derive(Clone)]
pub struct OwnedStones {
    pub size: Size,
    list: Vec<(Point, Owner)>,
    engine_to_move: bool,
}

impl OwnedStones {
    pub fn new(size: Size) -> Self {
        Self { size, list: Vec::new(), engine_to_move: true }
    }

    /// Adds a stone of the client's, after which the engine is to move.
    pub fn add(&mut self, coordinates: Coordinates, pair: Pair, owner: Owner) -> Result<(), CommandError> {
        let point = coordinates.point(pair)?;
        if self.index_of(point).is_some() {
            return Err(CommandError::Taken(pair));
        }
        self.list.push((point, owner));
        self.engine_to_move = true;
        Ok(())
    }

    /// The position after `pairs` have been played in turn, with the engine to move.
    pub fn played(coordinates: Coordinates, pairs: &[Pair]) -> Result<Self, CommandError> {
        let mut stones = Self::new(coordinates.size);
        for (index, &pair) in pairs.iter().enumerate() {
            stones.add(
                coordinates,
                pair,
                if (pairs.len() - index) % 2 == 1 { Owner::Opponent } else { Owner::Engine },
            )?;
        }
        Ok(stones)
    }

    /// Plays the stones that the engine has answered with.
    pub fn add_reply(&mut self, reply: &Reply) {
        for &point in &reply.points {
            self.list.push((point, if self.engine_to_move { Owner::Engine } else { Owner::Opponent }));
            self.engine_to_move = !self.engine_to_move;
        }
        if reply.hands_over && std::mem::take(&mut self.engine_to_move) {
            for (_, owner) in &mut self.list {
                *owner = if *owner == Owner::Engine { Owner::Opponent } else { Owner::Engine };
            }
        }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn is_engine_to_move(&self) -> bool {
        self.engine_to_move
    }

    /// Takes a stone back, and gives its owner the move.
    pub fn remove(&mut self, coordinates: Coordinates, pair: Pair) -> Result<(), CommandError> {
        let index = self.index_of(coordinates.point(pair)?).ok_or(CommandError::NoStone(pair))?;
        self.engine_to_move = self.list.remove(index).1 != Owner::Opponent;
        Ok(())
    }

    pub fn give_engine_the_move(&mut self) {
        self.engine_to_move = true;
    }

    pub fn game(&self, rule: Rule) -> Game {
        let mover = if self.engine_to_move { Owner::Engine } else { Owner::Opponent };
        let to_move = self.color_of(mover);
        let mut game = Game::new(rule, self.size);
        game.set_to_move(to_move);
        for &(point, owner) in &self.list {
            let stone = match owner {
                Owner::Nobody => Stone::Dead,
                _ => Stone::Live(if owner == mover { to_move } else { !to_move }),
            };
            let placed = game.place(point, stone);
            debug_assert!(placed.is_ok(), "each stone was checked as it arrived");
        }
        game
    }

    /// The same with its moves, if the stones came in the order of a legal game.
    pub fn replayed(&self, rule: Rule) -> Game {
        let (game, moves) = (self.game(rule), self.list.iter().map(|&(point, _)| point));
        Game::from_moves(rule, self.size, moves).ok().filter(|played| played.stones().eq(game.stones())).unwrap_or(game)
    }

    /// The counts tell the colour of the side to move, whatever the order of the stones. Where no
    /// game could give those counts, the first stone is taken to be Black's.
    fn color_of(&self, mover: Owner) -> Color {
        let owners = || self.list.iter().map(|&(_, owner)| owner);
        // Dead stones have no owner, but each was a move, so Piskvork goes by the count of all.
        if owners().any(|owner| owner == Owner::Nobody) {
            return Color::BOTH[self.list.len() % 2];
        }
        let ours = owners().filter(|&owner| owner == mover).count();
        match self.list.len() - ours {
            theirs if theirs == ours => Color::Black,
            theirs if theirs == ours + 1 => Color::White,
            _ if owners().next() == Some(mover) => Color::Black,
            _ => Color::White,
        }
    }

    fn index_of(&self, point: Point) -> Option<usize> {
        self.list.iter().position(|&(taken, _)| taken == point)
    }
}
