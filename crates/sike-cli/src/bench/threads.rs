//! Encapsulation on two threads and batches on many, beside the same work on one.

use super::report::{Samples, Threads};
use super::timing::{alternate, timed};
use crate::scheme::{NO_RANDOMNESS, explain};
use crate::{engine::Engine, erased};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use sike_kem::{Backend, any::Set};

const BATCH_PER_THREAD: usize = 32;
/// A batch takes as long as many single operations, so only some rounds have one.
const ROUNDS_PER_BATCH: usize = 10;

pub(super) fn measure(
    set: Set,
    backend: Backend,
    count: usize,
    rounds: usize,
    progress: &ProgressBar,
) -> Result<Threads> {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(count).build()?;
    let batch = BATCH_PER_THREAD * count;
    let [encaps, keygens, encapsulations, decapsulations] =
        pool.install(|| sample(set, backend, batch, rounds, progress))?;
    let operations = vec![
        encaps.row("encaps"),
        keygens.row("keygen, batch"),
        encapsulations.row("encaps, batch"),
        decapsulations.row("decaps, batch"),
    ];
    Ok(Threads { count, batch, operations })
}

/// The samples of one encapsulation, and then of a batch of each operation.
fn sample(
    set: Set,
    backend: Backend,
    batch: usize,
    rounds: usize,
    progress: &ProgressBar,
) -> Result<[Samples; 4]> {
    let (operations, serial) = (erased::set::operations(set), &mut Engine::Software(backend));
    let keys = operations.generate_batch(backend, batch).context(NO_RANDOMNESS)?;
    let sent = keys.encapsulate(backend).context(NO_RANDOMNESS)?;
    let received = keys.decapsulate(backend, &sent)?;
    ensure!(sent.iter().map(|sent| &sent.shared_secret).eq(&received), "the shared secrets differ");

    let [mut encaps, mut keygens, mut encapsulations, mut decapsulations] =
        <[Samples; 4]>::default();
    for round in progress.wrap_iter(0..rounds) {
        let key = keys.key(round % batch).public_key();
        compare(
            round,
            1,
            &mut encaps,
            |_| explain(key.encapsulate(serial), NO_RANDOMNESS),
            || key.encapsulate_on_two_threads(backend).context(NO_RANDOMNESS),
        )?;
        if round % ROUNDS_PER_BATCH != 0 {
            continue;
        }
        let turn = round / ROUNDS_PER_BATCH;
        compare(
            turn,
            batch,
            &mut keygens,
            |_| explain(operations.generate_key(serial), NO_RANDOMNESS),
            || operations.generate_batch(backend, batch).context(NO_RANDOMNESS),
        )?;
        compare(
            turn,
            batch,
            &mut encapsulations,
            |index| explain(keys.key(index).public_key().encapsulate(serial), NO_RANDOMNESS),
            || keys.encapsulate(backend).context(NO_RANDOMNESS),
        )?;
        compare(
            turn,
            batch,
            &mut decapsulations,
            |index| Ok(keys.key(index).decapsulate(serial, &sent[index].ciphertext)?),
            || Ok(keys.decapsulate(backend, &sent)?),
        )?;
    }
    Ok([encaps, keygens, encapsulations, decapsulations])
}

/// Records the time per operation for `count` operations: `serial` does the one whose index it is
/// given, and `parallel` does all.
fn compare<A, B>(
    turn: usize,
    count: usize,
    samples: &mut Samples,
    mut serial: impl FnMut(usize) -> Result<A>,
    parallel: impl FnOnce() -> Result<B>,
) -> Result<()> {
    let ((first, one_thread), (second, many_threads)) = alternate(
        turn,
        || timed(|| (0..count).try_for_each(|index| serial(index).map(drop))),
        || timed(|| parallel().map(drop)),
    );
    samples.push(many_threads / count as f64, Some(one_thread / count as f64));
    first.and(second)
}
