//! Proofs of a win or a loss.
