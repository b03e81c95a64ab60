//! A review, and the file that its game came from.

use pentad::review::Review;
use serde::Serialize;

#[derive(Serialize)]
pub struct Provenance {
    pub file: String,
    /// Its place in the file, from 1.
    #[serde(rename = "game")]
    pub number: usize,
    #[serde(skip)]
    pub is_alone: bool,
}

#[derive(Serialize)]
pub struct Reviewed {
    #[serde(flatten)]
    pub source: Provenance,
    #[serde(flatten)]
    pub review: Review,
}
