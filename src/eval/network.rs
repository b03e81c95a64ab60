//! A network as a file: a versioned header, the weights and a checksum.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::layers::{Embedding, Head, LineLayer, Weights};
use crate::board::Pattern;
use crate::game::Size;

const _: () = assert!(cfg!(target_endian = "little"), "the weights are copied as little-endian bytes");

const MARK: [u8; 8] = *b"PENTADNN";
const NAME_BYTES: usize = 32;
const EMBEDDING_BYTES: usize = size_of::<[Embedding; Pattern::COUNT]>();
/// Format 1 has no line layer.
const PLAIN_BYTES: usize = MARK.len() + 4 + NAME_BYTES + EMBEDDING_BYTES + size_of::<Head>() + 4;
/// Format 2 has one.
const LINED_BYTES: usize = PLAIN_BYTES + size_of::<LineLayer>();

/// The learned weights that judge positions and order moves. Clones share them.
///
/// The default is the network that is built in, which has other weights for boards of 9 to 12 a side. One
/// from a file plays on every board. It prints as its name and checksum.
#[derive(Clone)]
pub struct Network(Arc<Contents>);

struct Contents {
    name: String,
    checksum: u32,
    weights: Weights,
    /// Takes over on small boards, where judgement counts for more than speed.
    small: Option<Network>,
}

/// Why a file is not a usable network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not a Pentad network")]
    Foreign,
    /// It has a format that this release does not know.
    #[error("it has format {0}, and this release reads formats 1 and 2")]
    Version(u32),
    /// It is cut off, or has bytes added.
    #[error("it is damaged: a network has {PLAIN_BYTES} bytes in format 1, and {LINED_BYTES} in format 2")]
    Length,
    /// Its contents have changed since it was written.
    #[error("it is damaged: its checksum does not match")]
    Checksum,
}

impl Network {
    /// Reads a file that the trainer wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(LINED_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Self::decode(&bytes, None)
    }

    fn decode(bytes: &[u8], small: Option<Self>) -> Result<Self, NetworkError> {
        let rest = bytes.strip_prefix(&MARK).ok_or(NetworkError::Foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or(NetworkError::Length)?;
        match (u32::from_le_bytes(*version), bytes.len()) {
            (1, PLAIN_BYTES) | (2, LINED_BYTES) => {}
            (1 | 2, _) => return Err(NetworkError::Length),
            (other, _) => return Err(NetworkError::Version(other)),
        }
        let checksum = crc32fast::hash(&bytes[..bytes.len() - 4]);
        let rest = rest.strip_suffix(&checksum.to_le_bytes()).ok_or(NetworkError::Checksum)?;
        let (name, rest) = rest.split_at(NAME_BYTES);
        let (embeddings, rest) = rest.split_at(EMBEDDING_BYTES);
        let (head, lines) = rest.split_at(size_of::<Head>());
        let mut weights = Weights::zeroed();
        bytemuck::bytes_of_mut(&mut *weights.embeddings).copy_from_slice(embeddings);
        bytemuck::bytes_of_mut(&mut *weights.head).copy_from_slice(head);
        weights.lines = (!lines.is_empty()).then(|| Box::new(bytemuck::pod_read_unaligned(lines)));
        let name = String::from_utf8_lossy(name).trim_end_matches('\0').to_owned();
        Ok(Self(Arc::new(Contents { name, checksum, weights, small })))
    }

    pub(crate) fn weights(&self, size: Size) -> &Weights {
        &self.0.small.as_ref().filter(|_| size.is_small()).unwrap_or(self).0.weights
    }

    /// The name and checksum, without those of any weights for small boards.
    pub(crate) fn label(&self) -> String {
        format!("{} ({:08x})", self.0.name.escape_debug(), self.0.checksum)
    }
}

#[cfg(feature = "unstable")]
impl Weights {
    /// The bytes of a network file. The name is cut to 32 bytes.
    pub fn encode(&self, name: &str) -> Vec<u8> {
        let mut name = name.as_bytes()[..name.floor_char_boundary(NAME_BYTES)].to_vec();
        name.resize(NAME_BYTES, 0);
        let (embeddings, head) = (bytemuck::bytes_of(&*self.embeddings), bytemuck::bytes_of(&*self.head));
        let (version, lines) = self.lines.as_deref().map_or((1_u32, &[][..]), |lines| (2, bytemuck::bytes_of(lines)));
        let mut bytes = [&MARK[..], &version.to_le_bytes(), &name, embeddings, head, lines].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

impl Default for Network {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
            Network::decode(include_bytes!("small.net"), None)
                .and_then(|small| Network::decode(include_bytes!("pentad.net"), Some(small)))
                .expect("every test of the search loads the built-in network")
        });
        BUILT_IN.clone()
    }
}

impl PartialEq for Network {
    /// Whether they are clones of one network.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label())?;
        self.0.small.iter().try_for_each(|small| write!(f, " with {small} for small boards"))
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network {self}")
    }
}
