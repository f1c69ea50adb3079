//! The KEM for a parameter set that is chosen at run time. Using it links every set.
//!
//! ```
//! use getrandom::SysRng;
//! use sike_kem::any::{PublicKey, SecretKey, Set};
//!
//! let set: Set = "SIKEp434".parse()?;
//! let secret_key = SecretKey::generate(set, &mut SysRng)?;
//! let public_key = PublicKey::from_bytes(set, secret_key.public_key().as_bytes())?;
//! let (ciphertext, shared) = public_key.encapsulate(&mut SysRng)?;
//! assert_eq!(secret_key.decapsulate(&ciphertext)?, shared);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod keys;
mod set;

pub use keys::{PublicKey, SecretKey, SharedSecret};
pub use set::{Set, UnknownSet};
