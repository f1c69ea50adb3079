//! Keys in PKCS#8 and SubjectPublicKeyInfo, whose identifier names the set.

use super::{Bytes, kind::Kind};
use anyhow::{Context, Result, bail};
use pkcs8::der::Decode;
use pkcs8::{ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use sike_kem::any::Set;
use sike_kem::pkcs8::{IDENTIFIERS, container};

/// The kind of key in a whole container, of any algorithm.
pub(super) fn kind_of(der: &[u8]) -> Option<Kind> {
    (PrivateKeyInfoRef::from_der(der).is_ok().then_some(Kind::SecretKey))
        .or(SubjectPublicKeyInfoRef::from_der(der).is_ok().then_some(Kind::PublicKey))
}

/// Whether `bytes` are a whole container, or start like one of SIKE's.
pub(super) fn is_container(bytes: &[u8]) -> bool {
    const HEADER_BYTES: usize = 24;
    let (header, arc) = (&bytes[..bytes.len().min(HEADER_BYTES)], container::SIKE);
    kind_of(bytes).is_some()
        || header.windows(arc.as_bytes().len()).any(|part| part == arc.as_bytes())
}

fn set_of(oid: ObjectIdentifier) -> Result<Set> {
    let known = IDENTIFIERS.iter().find(|(_, known)| *known == oid);
    let set = known.and_then(|(name, _)| name.parse().ok());
    set.with_context(|| format!("this is a key of the algorithm {oid}, which is no set of SIKE"))
}

/// The kind, the set and the official bytes of the key in a container.
pub(super) fn unwrap(der: &[u8]) -> Result<(Kind, Set, &[u8])> {
    const MALFORMED: &str = "the key in the DER does not have Bouncy Castle's form";
    if let Ok(info) = PrivateKeyInfoRef::from_der(der) {
        let set = set_of(info.algorithm.oid)?;
        Ok((Kind::SecretKey, set, container::secret_key(&info).ok().context(MALFORMED)?))
    } else if let Ok(info) = SubjectPublicKeyInfoRef::from_der(der) {
        let set = set_of(info.algorithm.oid)?;
        Ok((Kind::PublicKey, set, container::public_key(&info).ok().context(MALFORMED)?))
    } else {
        bail!("the DER is damaged, cut short, or has bytes added at its end")
    }
}

/// The container of a key's official bytes.
pub(super) fn wrap(kind: Kind, set: Set, key: &[u8]) -> Result<Bytes> {
    let Some(&(_, oid)) = IDENTIFIERS.iter().find(|(name, _)| *name == set.name()) else {
        bail!("{set} has no identifier for DER and PEM; use --format official");
    };
    match kind {
        Kind::SecretKey => Ok(container::wrap_secret_key(oid, key)?.to_bytes()),
        Kind::PublicKey => Ok(container::wrap_public_key(oid, key)?.into_vec().into()),
        _ => bail!("DER and PEM hold only keys, and this is a {kind}"),
    }
}
