//! The containers around a key's bytes, for any set. The `sike` command uses them too, because it
//! checks keys on an engine of the user's choice. They are not promised.

use ::pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use ::pkcs8::der::{Decode, Encode};
use ::pkcs8::{AlgorithmIdentifierRef, Document, ObjectIdentifier, SecretDocument};
use ::pkcs8::{Error, PrivateKeyInfoRef, SubjectPublicKeyInfoRef, spki};
use zeroize::Zeroizing;

/// The arc under which Bouncy Castle numbers the sets.
pub const SIKE: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554.5.4");

pub(super) const fn identifier(arc: u32) -> ObjectIdentifier {
    match SIKE.push_arc(arc) {
        Ok(identifier) => identifier,
        Err(_) => panic!("one more arc fits"),
    }
}

pub(super) const fn algorithm(oid: ObjectIdentifier) -> AlgorithmIdentifierRef<'static> {
    AlgorithmIdentifierRef { oid, parameters: None }
}

/// The SubjectPublicKeyInfo of a key's official bytes.
pub fn wrap_public_key(oid: ObjectIdentifier, key: &[u8]) -> spki::Result<Document> {
    let inner = OctetStringRef::new(key)?.to_der()?;
    let subject_public_key = BitStringRef::from_bytes(&inner)?;
    SubjectPublicKeyInfoRef { algorithm: algorithm(oid), subject_public_key }.try_into()
}

/// The PKCS#8 of a key's official bytes.
pub fn wrap_secret_key(oid: ObjectIdentifier, key: &[u8]) -> Result<SecretDocument, Error> {
    let inner = Zeroizing::new(OctetStringRef::new(key)?.to_der()?);
    PrivateKeyInfoRef::new(algorithm(oid), OctetStringRef::new(&inner)?).try_into()
}

/// The official bytes, unchecked. The caller compares the identifier.
pub fn public_key<'a>(info: &SubjectPublicKeyInfoRef<'a>) -> spki::Result<&'a [u8]> {
    let inner = info.subject_public_key.as_bytes().filter(|_| info.algorithm.parameters.is_none());
    Ok(<&OctetStringRef>::from_der(inner.ok_or(spki::Error::KeyMalformed)?)?.as_bytes())
}

/// The official bytes, unchecked. The caller compares the identifier.
pub fn secret_key<'a>(info: &PrivateKeyInfoRef<'a>) -> Result<&'a [u8], Error> {
    if info.algorithm.parameters.is_some() {
        return Err(Error::ParametersMalformed);
    }
    Ok(<&OctetStringRef>::from_der(info.private_key.as_bytes())?.as_bytes())
}
