//! Batches on one thread, beside a peer's single operations.

use super::peer::Peer;
use super::report::{Batches, Samples};
use super::timing::{alternate, timed};
use crate::{erased, scheme::NO_RANDOMNESS};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use sike_kem::{Backend, any::Set};

const SIZE: usize = 32;
/// The peer has no batches, so a few calls tell its time.
const PEER_CALLS: usize = 8;
/// A batch takes as long as many single operations, so there are fewer rounds of them.
const ROUNDS_PER_BATCH: usize = 20;

/// The rounds of batches that go with this many rounds of single operations.
pub(super) fn rounds(single_rounds: usize) -> usize {
    single_rounds.div_ceil(ROUNDS_PER_BATCH)
}

pub(super) fn measure(
    set: Set,
    backend: Backend,
    peer: &Peer<'_>,
    rounds: usize,
    progress: &ProgressBar,
) -> Result<Batches> {
    // The peer is called from the pool too, so that both run on the same thread.
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(1).build()?;
    let mut samples = <[Samples; 3]>::default();
    pool.install(|| {
        (progress.wrap_iter(0..rounds))
            .try_for_each(|round| sample(set, backend, peer, round, &mut samples))
    })?;
    let [keygen, encaps, decaps] = &samples;
    let operations = vec![
        keygen.row("keygen"),
        encaps.row("encaps"),
        decaps.row("decaps"),
        Samples::sum(&[keygen, encaps, decaps]).row("total"),
    ];
    Ok(Batches { size: SIZE, rounds, operations })
}

fn sample(
    set: Set,
    backend: Backend,
    peer: &Peer<'_>,
    round: usize,
    [keygen, encaps, decaps]: &mut [Samples; 3],
) -> Result<()> {
    let generate = || erased::set::operations(set).generate_batch(backend, SIZE);
    let keys = compare(round, keygen, generate, &|_| peer.keygen().map(drop))?;
    let keys = keys.context(NO_RANDOMNESS)?;

    let peer_encaps =
        &|index: usize| peer.encaps(keys.key(index).public_key().as_bytes()).map(drop);
    let sent = compare(round, encaps, || keys.encapsulate(backend), peer_encaps)?;
    let sent = sent.context(NO_RANDOMNESS)?;

    let stored: Vec<_> = (0..PEER_CALLS).map(|index| keys.key(index).to_bytes()).collect();
    let peer_decaps =
        &|index: usize| peer.decaps(&stored[index], &sent[index].ciphertext).map(drop);
    let received = compare(round, decaps, || keys.decapsulate(backend, &sent), peer_decaps)??;
    ensure!(sent.iter().map(|sent| &sent.shared_secret).eq(&received), "the shared secrets differ");
    Ok(())
}

/// Records the time for each operation of a `batch`, and of the peer, whose `call` takes an index.
fn compare<T>(
    round: usize,
    samples: &mut Samples,
    batch: impl FnOnce() -> T,
    call: &dyn Fn(usize) -> Result<()>,
) -> Result<T> {
    let ((output, ours), (outcome, theirs)) =
        alternate(round, || timed(batch), || timed(|| (0..PEER_CALLS).try_for_each(call)));
    samples.push(ours / SIZE as f64, Some(theirs / PEER_CALLS as f64));
    outcome.map(|()| output)
}
