//! How the solver's memory is shared among its stores.

const MIB: usize = 1 << 20;

/// The bytes of the whole solver. Each store is declared by its size under the usual limit, and scaled from that.
#[derive(Clone, Copy, Debug)]
pub struct MemoryLimit(usize);

impl MemoryLimit {
    pub const USUAL: Self = Self(600 * MIB);
    const LEAST: usize = 32 * MIB;
    /// The program, the network and the guide's own solver.
    const FIXED: usize = 20 * MIB;

    pub fn new(bytes: usize) -> Self {
        Self(bytes.max(Self::LEAST))
    }

    /// For a store of any size.
    pub fn scale(self, usual: usize) -> usize {
        (usual as u128 * (self.0 - Self::FIXED) as u128 / (Self::USUAL.0 - Self::FIXED) as u128) as usize
    }

    /// For a hash table, whose buckets are a power of two.
    pub fn buckets(self, usual: usize) -> usize {
        1 << self.scale(usual).ilog2()
    }
}
