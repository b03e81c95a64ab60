"""A large network that learns by self-play, and teaches the engine's. `docs/teacher.md` is the manual."""
