//! Bytes to text. Every reader gets its text from here.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The encoding of a file that does not name one.
pub fn detect(bytes: &[u8]) -> &'static Encoding {
    /// Far more than the detector needs, and it is slow.
    const SAMPLE: usize = 1 << 20;
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// As [`detect`], for texts that lie among other bytes.
pub fn detect_in_pieces<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    detect(&pieces.filter(|piece| !piece.is_ascii()).collect::<Vec<_>>().join(&b'\n'))
}

/// The encoding that a file names in its own text. As the name could be read as ASCII, it is never UTF-16.
pub fn declared(label: &[u8]) -> Option<&'static Encoding> {
    encoding_named(label).map(Encoding::output_encoding)
}

/// The encoding of this name, such as `gbk` or `cp1250`.
pub fn encoding_named(label: &[u8]) -> Option<&'static Encoding> {
    // Code pages that Windows programs name, and the Web's table does not.
    let label = match label.trim_ascii().to_ascii_lowercase().as_slice() {
        b"cp932" => b"shift_jis",
        b"cp936" => b"gbk".as_slice(),
        b"cp949" => b"euc-kr",
        b"cp950" => b"big5",
        _ => label,
    };
    Encoding::for_label_no_replacement(label)
}

/// A byte-order mark outranks `encoding`, and is dropped.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    encoding.decode(bytes).0
}

/// As [`decode`], for a piece from the middle of a file.
pub fn decode_part<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    encoding.decode_without_bom_handling(bytes).0
}

/// As [`decode`], for a file that is read as it comes.
pub fn decode_stream(input: impl Read, encoding: &'static Encoding) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(input)
}

/// The lines that are not empty, trimmed, each with its number.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let all = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    // Files that were joined keep the mark that each began with.
    let trimmed = all.map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}
