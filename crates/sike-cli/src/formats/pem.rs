//! PEM as it is pasted: among other text, indented, or wrapped anywhere.

use super::{Bytes, digits, kind::Kind, text::Line};
use anyhow::{Result, anyhow, bail};
use pkcs8::der::pem::{self, PemLabel};
use pkcs8::{PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use zeroize::Zeroizing;

const DASHES: &str = "-----";

/// The number of a block's first line, the kind that its label names, and its DER.
pub(super) type Block = (usize, Kind, Result<Bytes>);

/// The blocks with keys. Blocks of other things are an error where there is no key.
pub(super) fn blocks(lines: &[Line<'_>]) -> Result<Vec<Block>> {
    let pieces = lines
        .iter()
        .flat_map(|line| line.content.split(DASHES).map(|piece| line.narrowed_to(piece.trim())));
    let pieces: Vec<Line<'_>> = pieces.filter(|piece| !piece.value.is_empty()).collect();
    let is_start = |piece: &Line<'_>| {
        piece.value.starts_with("BEGIN ") && piece.content.len() > piece.value.len()
    };
    let (mut blocks, mut other) = (Vec::new(), None);
    for block in pieces.chunk_by(|_, next| !is_start(next)).filter(|block| is_start(&block[0])) {
        let kind = match &block[0].value["BEGIN ".len()..] {
            PrivateKeyInfoRef::PEM_LABEL => Kind::SecretKey,
            SubjectPublicKeyInfoRef::PEM_LABEL => Kind::PublicKey,
            _ => {
                other.get_or_insert(block[0]);
                continue;
            }
        };
        blocks.push((block[0].number, kind, decode(&block[0], &block[1..])));
    }
    let Some(other) = other.filter(|_| blocks.is_empty()) else { return Ok(blocks) };
    let position = other.position_of(other.value);
    if other.value.contains("ENCRYPTED") {
        bail!("{position} starts an encrypted key; decrypt it with the program that wrote it");
    }
    bail!("{position} starts PEM that is neither a PRIVATE KEY nor a PUBLIC KEY")
}

/// Lays a block out as RFC 7468 prescribes, which is all that the decoder reads.
fn decode(start: &Line<'_>, rest: &[Line<'_>]) -> Result<Bytes> {
    let Some(length) = rest.iter().position(|piece| piece.value.starts_with("END ")) else {
        bail!("{} starts PEM that has no END line", start.position_of(start.value));
    };
    let (body, end) = (&rest[..length], &rest[length]);
    let size: usize = [start, end].into_iter().chain(body).map(|piece| piece.value.len()).sum();
    let mut strict = Zeroizing::new(String::with_capacity(2 * size + 32));
    strict.extend([DASHES, start.value, DASHES]);
    let digits = body.iter().flat_map(|piece| piece.value.chars()).filter(|c| !c.is_whitespace());
    for (index, digit) in digits.enumerate() {
        strict.extend((index % pem::BASE64_WRAP_WIDTH == 0).then_some('\n'));
        strict.push(digit);
    }
    strict.extend(["\n", DASHES, end.value, DASHES]);

    let mut der = Zeroizing::new(vec![0; size]);
    let length = pem::decode(strict.as_bytes(), &mut der).map(|(_, der)| der.len());
    let length = length.map_err(|error| match digits::base64(body) {
        Err(with_position) => with_position,
        Ok(_) => anyhow!("{} ends damaged PEM: {error}", end.position_of(end.value)),
    })?;
    der.truncate(length);
    Ok(der)
}

/// The PEM of a key's DER.
pub(super) fn encode(kind: Kind, der: &[u8]) -> Result<Bytes> {
    let label = match kind {
        Kind::SecretKey => PrivateKeyInfoRef::PEM_LABEL,
        _ => SubjectPublicKeyInfoRef::PEM_LABEL,
    };
    let text = pem::encode_string(label, pem::LineEnding::LF, der)?;
    Ok(Zeroizing::new(text.into_bytes()))
}
