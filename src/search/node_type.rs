//! The three types of node in a principal variation search.

/// What a node is expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// On the principal variation, where the exact score matters.
    Pv,
    /// One move should refute the last.
    Cut,
    /// Every move should fail.
    All,
}

impl NodeType {
    /// What to expect after this node's first move.
    pub fn first_child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}
