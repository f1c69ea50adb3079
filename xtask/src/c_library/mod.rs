//! `libsike`: its header, its installation and its tests.

mod header;
mod install;
mod test;

pub(crate) use header::header;
pub(crate) use install::install;
pub(crate) use test::test;
