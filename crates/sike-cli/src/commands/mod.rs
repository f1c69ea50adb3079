//! Every command but `bench`.

mod convert;
mod demo;
mod info;
mod inspect;
mod kat;
mod keys;
mod manual;

pub(crate) use convert::{convert, public_key};
pub(crate) use demo::demo;
pub(crate) use info::info;
pub(crate) use inspect::inspect;
pub(crate) use kat::kat;
pub(crate) use keys::{decaps, encaps, keygen};
pub(crate) use manual::{completions, man};
