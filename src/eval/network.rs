//! A network, and its file: named tensors in the safetensors format.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use safetensors::{Dtype, SafeTensors};

use super::simd::Block;
use super::weights::{ROWS, TENSORS, Weights};

const _: () = assert!(cfg!(target_endian = "little"), "the weights are copied as little-endian bytes");

/// The key of the metadata that marks a network. Its value is the version of the format.
const MARK: &str = "pentad_network";
const VERSION: u32 = 3;
/// What formats 1 and 2 begin with.
const FORMER_MARK: &[u8] = b"PENTADNN";
/// Far more than a network has.
const MAX_BYTES: u64 = 16 << 20;

/// The learned weights that judge positions and order moves. Clones share them.
///
/// The default is the network that is built in. It prints as its name and checksum.
#[derive(Clone)]
pub struct Network(Arc<Contents>);

struct Contents {
    name: String,
    checksum: u32,
    weights: Box<Weights>,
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
    /// It has a format that this release does not play with.
    #[error("it has format {0}, and this release reads format {VERSION}; `trainer migrate` converts formats 1 and 2")]
    Version(u32),
    /// It is cut off, or has bytes added.
    #[error("it is damaged: it is cut off, or has bytes added")]
    Length,
    /// It lacks this tensor, or has it in another shape.
    #[error("its tensor `{0}` is missing, or has another shape or type")]
    Tensor(&'static str),
    /// Its contents have changed since it was written.
    #[error("it is damaged: its checksum does not match")]
    Checksum,
}

/// What a file holds.
pub struct NetworkFile {
    /// The network's name.
    pub name: String,
    /// All the tensors, in their order.
    pub rows: Vec<Block>,
}

impl NetworkFile {
    /// Reads and checks a file.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::decode(&bytes)
    }

    /// The network that is built in.
    pub fn built_in() -> Self {
        Self::decode(include_bytes!("pentad.net")).expect("every test of the search loads the built-in network")
    }

    fn decode(bytes: &[u8]) -> Result<Self, NetworkError> {
        use safetensors::SafeTensorError::MetadataIncompleteBuffer;
        if let Some(&version) = bytes.strip_prefix(FORMER_MARK).and_then(<[u8]>::first_chunk) {
            return Err(NetworkError::Version(u32::from_le_bytes(version)));
        }
        let cause =
            |error| if let MetadataIncompleteBuffer = error { NetworkError::Length } else { NetworkError::Foreign };
        let (tensors, (_, header)) =
            (SafeTensors::deserialize(bytes).map_err(cause)?, SafeTensors::read_metadata(bytes).map_err(cause)?);
        let field = |key: &str| header.metadata().as_ref()?.get(key);
        match field(MARK).and_then(|version| version.parse().ok()).ok_or(NetworkError::Foreign)? {
            VERSION => {}
            other => return Err(NetworkError::Version(other)),
        }
        let mut file = Self { name: field("name").cloned().unwrap_or_default(), rows: Vec::with_capacity(ROWS) };
        for tensor in TENSORS {
            let found = tensors.tensor(tensor.name).ok();
            let found = found.filter(|found| found.dtype() == Dtype::I16 && found.shape() == tensor.shape());
            let data = found.ok_or(NetworkError::Tensor(tensor.name))?.data();
            file.rows.extend(data.chunks_exact(size_of::<Block>()).map(bytemuck::pod_read_unaligned::<Block>));
        }
        if field("crc32") == Some(&format!("{:08x}", file.checksum())) { Ok(file) } else { Err(NetworkError::Checksum) }
    }

    /// The bytes of its file. It must have [`ROWS`] rows.
    #[cfg(feature = "unstable")]
    pub fn encode(&self) -> Result<Vec<u8>, safetensors::SafeTensorError> {
        let (mut views, mut rest) = (Vec::new(), &self.rows[..]);
        let mut metadata = std::collections::HashMap::from([
            (MARK.into(), VERSION.to_string()),
            ("name".into(), self.name.clone()),
            ("crc32".into(), format!("{:08x}", self.checksum())),
        ]);
        for tensor in TENSORS {
            let data = bytemuck::cast_slice(rest.split_off(..tensor.row_count()).unwrap_or_default());
            views.push((tensor.name, safetensors::tensor::TensorView::new(Dtype::I16, tensor.shape(), data)?));
            metadata.insert(format!("{}.one", tensor.name), tensor.one.to_string());
        }
        safetensors::serialize(views, Some(metadata))
    }

    fn checksum(&self) -> u32 {
        crc32fast::hash(bytemuck::cast_slice(&self.rows))
    }
}

impl From<NetworkFile> for Network {
    fn from(file: NetworkFile) -> Self {
        let (checksum, weights) = (file.checksum(), Weights::new(file.rows.into_iter()));
        Self(Arc::new(Contents { name: file.name, checksum, weights }))
    }
}

impl Network {
    /// Reads a file that the trainer wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        NetworkFile::load(path.as_ref()).map(Self::from)
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.0.weights
    }

    /// That of its weights.
    pub(crate) fn checksum(&self) -> u32 {
        self.0.checksum
    }
}

impl Default for Network {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| NetworkFile::built_in().into());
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
        write!(f, "{} ({:08x})", self.0.name.escape_debug(), self.0.checksum)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network {self}")
    }
}
