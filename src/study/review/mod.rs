//! A verdict on each move of a game.
