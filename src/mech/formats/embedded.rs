//! A unit file inside a `.mul`, where it is gzipped and written in base64.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::base::problem::Problem;

/// In bytes, for all the units of one force. A unit with a picture in it takes about 1 MB.
const MAX_TEXT: u64 = 64 << 20;

pub(super) fn pack(text: &str) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let packed = encoder
        .write_all(text.as_bytes())
        .and_then(|()| encoder.finish());
    STANDARD_PAD_INDIFFERENT.encode(packed.expect("memory takes any write"))
}

/// Unpacks the units of one force, within one limit for them all.
pub(super) struct Unpacker {
    room: u64,
}

impl Unpacker {
    pub fn new() -> Unpacker {
        Unpacker { room: MAX_TEXT }
    }

    pub fn unpack(&mut self, encoded: &str) -> Result<String, Problem> {
        let encoded: String = encoded.split_whitespace().collect();
        let packed = (STANDARD_PAD_INDIFFERENT.decode(encoded))
            .map_err(|_| Problem::new("it is damaged: it is not base64"))?;
        let mut bytes = Vec::new();
        let read = GzDecoder::new(&packed[..])
            .take(self.room)
            .read_to_end(&mut bytes);
        self.room -= bytes.len() as u64;
        read.map_err(|error| Problem::new(format!("it is damaged: {error}")))?;
        if self.room == 0 {
            let limit = MAX_TEXT >> 20;
            return Err(Problem::new(format!(
                "the force's units are over the limit of {limit} MB"
            )));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
