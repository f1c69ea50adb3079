//! The operations on one thread, beside a peer's.

use super::report::{Row, Samples};
use super::{alternate, peer::Peer, timed};
use crate::scheme::NO_RANDOMNESS;
use anyhow::{Context, Result, ensure};
use getrandom::SysRng;
use indicatif::ProgressBar;
use sike_kem::{Backend, Kem, ParameterSet, SecretKey, Software};

pub(super) fn measure<S: ParameterSet>(
    backend: Backend,
    peer: Option<&Peer<'_>>,
    rounds: usize,
    progress: &ProgressBar,
) -> Result<Vec<Row>> {
    let mut engine = Software(backend);
    let [mut keygen, mut import, mut encaps, mut decaps, mut prepare, mut prepared] =
        <[Samples; 6]>::default();
    let peer_time = |call: &dyn Fn(&Peer<'_>) -> Result<()>| {
        peer.map(|peer| timed(|| call(peer)))
            .map(|(result, time)| result.map(|()| time))
            .transpose()
    };
    for round in progress.wrap_iter(0..rounds) {
        let ((key, time), other) = alternate(
            round,
            || timed(|| engine.generate_key(&mut SysRng)),
            || peer_time(&|peer| peer.keygen().map(drop)),
        );
        let key: SecretKey<S> = key.context(NO_RANDOMNESS)?;
        keygen.push(time, other?);

        let (public_key, time) = timed(|| engine.import_public_key::<S>(key.public_key().as_ref()));
        let public_key = public_key?;
        import.push(time, None);

        let ((outputs, time), other) = alternate(
            round,
            || timed(|| engine.encapsulate(&public_key, &mut SysRng)),
            || peer_time(&|peer| peer.encaps(public_key.as_ref()).map(drop)),
        );
        let (ciphertext, sent) = outputs.context(NO_RANDOMNESS)?;
        encaps.push(time, other?);

        let key_bytes = key.to_bytes();
        let ((received, time), other) = alternate(
            round,
            || timed(|| engine.decapsulate(&key, &ciphertext)),
            || peer_time(&|peer| peer.decaps((*key_bytes).as_ref(), ciphertext.as_ref()).map(drop)),
        );
        ensure!(received? == sent, "the shared secrets differ");
        decaps.push(time, other?);

        let (prepared_key, time) = timed(|| engine.prepare(&public_key));
        prepare.push(time, None);
        let (outputs, time) = timed(|| prepared_key.encapsulate(&mut SysRng));
        outputs.context(NO_RANDOMNESS)?;
        prepared.push(time, None);
    }
    let total = Samples::sum(&[&keygen, &encaps, &decaps]);
    Ok(vec![
        keygen.row("keygen"),
        encaps.row("encaps"),
        decaps.row("decaps"),
        total.row("total"),
        import.row("import"),
        Samples::sum(&[&total, &import]).row("total with import"),
        prepare.row("prepare"),
        prepared.row("encaps, prepared"),
    ])
}
