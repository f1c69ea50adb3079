//! Encapsulation on two threads and batches on many, beside the same work on one.

use super::report::{Samples, Threads};
use super::{alternate, timed};
use crate::scheme::NO_RANDOMNESS;
use anyhow::{Context, Result, ensure};
use getrandom::SysRng;
use indicatif::ProgressBar;
use sike_kem::{Backend, Kem, Parallel, ParameterSet, SecretKey, Software};
use std::hint::black_box;

const BATCH_PER_THREAD: usize = 32;
/// A batch takes as long as many single operations, so only some rounds have one.
const ROUNDS_PER_BATCH: usize = 10;

pub(super) fn measure<S: ParameterSet>(
    backend: Backend,
    count: usize,
    rounds: usize,
    progress: &ProgressBar,
) -> Result<Threads> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build()?;
    let batch = BATCH_PER_THREAD * count;
    let (serial, parallel) = (Software(backend), Parallel(backend));
    let [mut encaps, mut keygens, mut encapsulations, mut decapsulations] =
        <[Samples; 4]>::default();
    pool.install(|| {
        let keys: Vec<SecretKey<S>> = parallel.generate_batch(batch, &mut SysRng)?;
        let public_keys = || keys.iter().map(SecretKey::public_key);
        let sent = parallel.encapsulate_batch(public_keys(), &mut SysRng)?;
        let pairs = || keys.iter().zip(sent.iter().map(|(ciphertext, _)| ciphertext));
        let received = parallel.decapsulate_batch(pairs());
        ensure!(sent.iter().map(|(_, shared)| shared).eq(&received), "the shared secrets differ");

        for round in progress.wrap_iter(0..rounds) {
            let key = keys[round % batch].public_key();
            let one = |key| Ok({ serial }.encapsulate(key, &mut SysRng).map(drop)?);
            compare(
                round,
                1,
                &mut encaps,
                || one(key),
                || Ok({ parallel }.encapsulate(key, &mut SysRng).map(drop)?),
            )?;
            if round % ROUNDS_PER_BATCH != 0 {
                continue;
            }
            let turn = round / ROUNDS_PER_BATCH;
            let generate = |_| Kem::<S>::generate_key(&mut { serial }, &mut SysRng).map(drop);
            compare(
                turn,
                batch,
                &mut keygens,
                || Ok((0..batch).try_for_each(generate)?),
                || Ok(parallel.generate_batch::<S, _>(batch, &mut SysRng).map(drop)?),
            )?;
            compare(
                turn,
                batch,
                &mut encapsulations,
                || public_keys().try_for_each(one),
                || Ok(parallel.encapsulate_batch(public_keys(), &mut SysRng).map(drop)?),
            )?;
            let open = |(key, ciphertext)| {
                { serial }.decapsulate(key, ciphertext).map(black_box).map(drop)
            };
            compare(
                turn,
                batch,
                &mut decapsulations,
                || Ok(pairs().try_for_each(open)?),
                || {
                    black_box(parallel.decapsulate_batch(pairs()));
                    Ok(())
                },
            )?;
        }
        Ok(())
    })?;
    let operations = vec![
        encaps.row("encaps"),
        keygens.row("keygen, batch"),
        encapsulations.row("encaps, batch"),
        decapsulations.row("decaps, batch"),
    ];
    Ok(Threads { count, batch, operations })
}

/// Records the time per operation of both ways to do `operations` of them.
fn compare(
    turn: usize,
    operations: usize,
    samples: &mut Samples,
    serial: impl FnOnce() -> Result<()>,
    parallel: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let ((first, one), (second, many)) = alternate(turn, || timed(serial), || timed(parallel));
    samples.push(many / operations as f64, Some(one / operations as f64));
    first.and(second).context(NO_RANDOMNESS)
}
