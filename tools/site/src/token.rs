//! Names that cannot be guessed.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::refusal::{Refusal, Result};

const BYTES: usize = 16;

/// 128 random bits in hexadecimal: a game's id, or the key in a visitor's cookie.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Token(String);

/// Stands for a key, which it does not give away.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct KeyHash(String);

impl Token {
    pub fn random() -> Result<Self> {
        Ok(Self(hex::encode(random_bytes::<BYTES>()?)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        hex::decode_to_slice(text, &mut [0; BYTES]).ok().map(|()| Self(text.to_ascii_lowercase()))
    }

    pub fn hash(&self) -> KeyHash {
        KeyHash(hex::encode(&Sha256::digest(&self.0)[..BYTES]))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map(|()| bytes).map_err(Refusal::failure)
}
