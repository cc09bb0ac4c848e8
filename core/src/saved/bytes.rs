//! Compresses and stores byte strings, in both binary and text formats.

use std::fmt;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A byte string, which text formats store as Base64. Either form is read, because serde's buffer for tagged types
/// claims to be human-readable whatever the format.
pub(super) struct Bytes(pub Vec<u8>);

impl Bytes {
    /// `data` as a zlib stream.
    pub fn compressed(data: &[u8], level: u32) -> Self {
        let mut stream = Vec::new();
        ZlibEncoder::new(data, Compression::new(level)).read_to_end(&mut stream).expect("reading a slice cannot fail");
        Self(stream)
    }

    /// The data in this zlib stream, which must be exactly `length` bytes. `what` names it in the error.
    pub fn inflated(&self, length: usize, what: &str) -> Result<Vec<u8>, String> {
        // The buffer grows with what the stream really holds, so a false length allocates nothing.
        let mut data = Vec::new();
        match ZlibDecoder::new(&self.0[..]).take(length as u64 + 1).read_to_end(&mut data) {
            Ok(actual) if actual == length => Ok(data),
            Ok(actual) if actual > length => {
                Err(format!("its {what} do not inflate to {length} bytes: there are more"))
            }
            Ok(actual) => Err(format!("its {what} should take {length} bytes, but have {actual}")),
            Err(cause) => Err(format!("its {what} do not inflate to {length} bytes: {cause}")),
        }
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.serialize_str(&BASE64_STANDARD.encode(&self.0)),
            false => serializer.serialize_bytes(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_string(BytesVisitor),
            false => deserializer.deserialize_byte_buf(BytesVisitor),
        }
    }
}

struct BytesVisitor;

impl Visitor<'_> for BytesVisitor {
    type Value = Bytes;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("bytes, or a Base64 string")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Bytes, E> {
        Ok(Bytes(bytes.to_vec()))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Bytes, E> {
        BASE64_STANDARD.decode(text).map(Bytes).map_err(|cause| E::custom(format_args!("bad Base64: {cause}")))
    }
}
