//! Benchmarks and tests across the SIKE crates: see `benches/` and `tests/`.
