//! Even openings, and the choices that the opening rules ask for.
