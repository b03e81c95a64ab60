//! Opponents of graded strength.
