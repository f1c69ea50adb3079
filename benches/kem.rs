//! KEM operations, as `kem/SET/BACKEND/OPERATION`.

mod common;

use criterion::{Criterion, SamplingMode};
use sike_kem::{Backend, ByteArray, Kem, ParameterSet, Seed, Software};
use std::hint::black_box;

fn operations<S: ParameterSet>(criterion: &mut Criterion, backend: Backend) {
    let mut group = criterion.benchmark_group(format!("kem/{}/{backend}", S::NAME));
    group.sampling_mode(SamplingMode::Flat);
    let (mut seed, message) = (S::SeedBytes::ZERO, S::MessageBytes::ZERO);
    seed.as_mut().fill(0xa7);
    let (mut engine, seed) = (Software(backend), Seed::<S>::new(seed));
    let Ok(key) = engine.key_from_seed(&seed);
    let (public_key, prepared) = (key.public_key(), engine.prepare(key.public_key()));
    let (ciphertext, _) = prepared.encapsulate_message(&message);

    group.bench_function("keygen", |b| b.iter(|| engine.key_from_seed(black_box(&seed))));
    group.bench_function("import", |b| {
        b.iter(|| engine.import_public_key::<S>(black_box(public_key.as_ref())));
    });
    group.bench_function("encaps", |b| {
        b.iter(|| engine.encapsulate_message(public_key, black_box(&message)));
    });
    group.bench_function("encaps_prepared", |b| {
        b.iter(|| prepared.encapsulate_message(black_box(&message)));
    });
    group.bench_function("decaps", |b| b.iter(|| engine.decapsulate(&key, black_box(&ciphertext))));
}

fn main() {
    let mut criterion = common::criterion();
    sike_kem::for_each_set!(S => {
        Backend::available().for_each(|backend| operations::<S>(&mut criterion, backend));
    });
    criterion.final_summary();
}
