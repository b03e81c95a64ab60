//! The network of an engine, for code that asks it directly.

use super::Options;
use crate::eval::Network;

impl Options {
    pub(crate) fn chosen_network(&self) -> &Network {
        &self.network
    }
}
