//! The engines of a live game.

use super::level::Level;
use crate::engine::{Engine, Options};

/// Each is made when it is first needed, so that a game between people costs little.
pub struct Engines {
    options: Options,
    players: Vec<(Level, Engine)>,
    adviser: Option<Box<Engine>>,
}

impl Engines {
    pub fn new(options: Options) -> Self {
        Self { options, players: Vec::new(), adviser: None }
    }

    pub fn player(&mut self, level: Level) -> &mut Engine {
        let index = self.players.iter().position(|&(own, _)| own == level).unwrap_or_else(|| {
            self.players.push((level, Engine::new(level.options(self.options.clone()))));
            self.players.len() - 1
        });
        &mut self.players[index].1
    }

    /// Gives hints, weighs draws and opens, at full strength. What it finds stays out of the players' tables.
    pub fn adviser(&mut self) -> &mut Engine {
        self.adviser.get_or_insert_with(|| Box::new(Engine::new(self.options.clone().strength(100))))
    }
}

/// A clone has searched nothing yet.
impl Clone for Engines {
    fn clone(&self) -> Self {
        Self::new(self.options.clone())
    }
}
