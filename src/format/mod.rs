//! Files of games and openings: reading them, and writing them.
