//! Every command but `bench`.

mod demo;
mod info;
mod kat;
mod keys;
mod manual;

pub(crate) use demo::demo;
pub(crate) use info::info;
pub(crate) use kat::kat;
pub(crate) use keys::{decaps, encaps, keygen};
pub(crate) use manual::{completions, man};
