//! Batches of any length, with rejected ciphertexts and a failing generator, and their stack.

use crate::support::{TestRng, on_stack, test_each_set};
use sike_kem::{Backend, ByteArray, Ciphertext, Kem, Parallel, ParameterSet, SecretKey};
use sike_kem::{SharedSecret, SikeP434, SikeP434Compressed, Software};

type Sent<S> = (Ciphertext<S>, SharedSecret<S>);

/// The back ends that have lanes, and the default one in any case.
fn engines<S: ParameterSet>() -> impl Iterator<Item = Software<Backend>> {
    let engines = Backend::available().map(Software);
    engines.filter(|engine| engine.lanes::<S>() > 1 || engine.0 == Backend::fastest())
}

/// Keys and an encapsulation to each, one after the other.
fn singles<S: ParameterSet>(count: usize) -> (Vec<SecretKey<S>>, Vec<Sent<S>>) {
    let (mut engine, mut rngs) = (Software(Backend::fastest()), [1, 2].map(TestRng::new));
    let keys: Vec<_> = (0..count).map(|_| engine.generate_key(&mut rngs[0]).unwrap()).collect();
    let encapsulate = |key: &SecretKey<S>| engine.encapsulate(key.public_key(), &mut rngs[1]);
    let sent = keys.iter().map(encapsulate).map(Result::unwrap).collect();
    (keys, sent)
}

/// What [`singles`] gives, from batches.
fn batches<S: ParameterSet>(
    engine: Software<Backend>,
    count: usize,
) -> (Vec<SecretKey<S>>, Vec<Sent<S>>) {
    let (mut keys, mut sent) = (Vec::new(), Vec::new());
    engine.generate_batch(count, &mut TestRng::new(1), |key| keys.push(key)).unwrap();
    let public_keys = keys.iter().map(SecretKey::public_key);
    engine.encapsulate_batch(public_keys, &mut TestRng::new(2), |one| sent.push(one)).unwrap();
    (keys, sent)
}

/// Each ciphertext must give the secret that is beside it.
#[track_caller]
fn assert_received<S: ParameterSet>(
    engine: Software<Backend>,
    keys: &[SecretKey<S>],
    sent: &[Sent<S>],
) {
    let mut received = Vec::new();
    let pairs = keys.iter().zip(sent.iter().map(|(ciphertext, _)| ciphertext));
    engine.decapsulate_batch(pairs, |shared| received.push(shared.as_ref().to_vec()));
    let expected: Vec<_> = sent.iter().map(|(_, shared)| shared.as_ref()).collect();
    assert_eq!(received, expected, "on {}", engine.0);
}

fn check_counts<S: ParameterSet>(most: usize) {
    let (keys, sent) = singles::<S>(most);
    for (engine, count) in engines::<S>().flat_map(|e| (0..=most).map(move |count| (e, count))) {
        let (keys, sent) = (&keys[..count], &sent[..count]);
        assert_eq!(batches(engine, count), (keys.into(), sent.into()), "on {}", engine.0);
        assert_received(engine, keys, sent);
    }
}

#[test]
fn every_count_equals_single_operations() {
    check_counts::<SikeP434>(17);
    check_counts::<SikeP434Compressed>(9);
}

#[test]
fn threads_give_the_same_results() {
    let (keys, sent) = singles::<SikeP434>(17);
    for engine in engines::<SikeP434>().map(|engine| Parallel(engine.0)) {
        assert_eq!(engine.generate_batch(17, &mut TestRng::new(1)).unwrap(), keys);
        let public_keys = keys.iter().map(SecretKey::public_key);
        assert_eq!(engine.encapsulate_batch(public_keys, &mut TestRng::new(2)).unwrap(), sent);
        let received = engine.decapsulate_batch(keys.iter().zip(sent.iter().map(|(ct, _)| ct)));
        assert!(sent.iter().map(|(_, shared)| shared).eq(&received));
    }
}

/// Puts each case into each lane among honest ciphertexts, and then runs them side by side.
fn check_each_lane<S: ParameterSet>(cases: &[(SecretKey<S>, Sent<S>)]) {
    for engine in engines::<S>() {
        let honest = singles::<S>(engine.lanes::<S>());
        for ((key, case), lane) in
            cases.iter().flat_map(|c| (0..honest.0.len()).map(move |l| (c, l)))
        {
            let (mut keys, mut sent) = honest.clone();
            (keys[lane], sent[lane]) = (key.clone(), case.clone());
            assert_received(engine, &keys, &sent);
        }
        let (keys, sent): (Vec<_>, Vec<_>) = cases.iter().cloned().unzip();
        assert_received(engine, &keys, &sent);
    }
}

#[test]
fn a_malformed_ciphertext_affects_no_other_lane() {
    let file = include_str!("../../kat/cases/SIKEp434.decaps.rsp");
    let read = |record: &str| {
        let [key, ciphertext, shared] = ["sk = ", "ct = ", "ss = "].map(|prefix| {
            hex::decode(record.lines().find_map(|line| line.strip_prefix(prefix)).unwrap()).unwrap()
        });
        let ciphertext = Ciphertext::<SikeP434>::from_bytes(&ciphertext).unwrap();
        let shared = SharedSecret::new(shared.try_into().unwrap());
        (SecretKey::from_bytes(&key).unwrap(), (ciphertext, shared))
    };
    let cases: Vec<_> =
        file.split("\n\n").filter(|case| case.contains("count")).map(read).collect();
    assert_eq!(cases.len(), 18);
    check_each_lane(&cases);
}

#[test]
fn a_rejected_compressed_ciphertext_affects_no_other_lane() {
    let (keys, sent) = singles::<SikeP434Compressed>(2);
    let (key, (honest, shared)) = (&keys[0], &sent[0]);
    let mut rejected = vec![ByteArray::ZERO, [0xff; _], *sent[1].0.as_bytes()];
    // A residue of each row, A, both hints and c1.
    for position in [1, 82, 108, 218, 219, 235] {
        let mut bytes = *honest.as_bytes();
        bytes[position] ^= 1;
        rejected.push(bytes);
    }
    let case = |ciphertext: Ciphertext<_>| {
        let Ok(received) = Software(Backend::fastest()).decapsulate(key, &ciphertext);
        assert_ne!(&received, shared);
        (key.clone(), (ciphertext, received))
    };
    check_each_lane(&rejected.into_iter().map(Ciphertext::new).map(case).collect::<Vec<_>>());
}

#[test]
fn a_failing_generator_ends_the_batch() {
    let (keys, _) = singles::<SikeP434>(1);
    for engine in engines::<SikeP434>() {
        let lanes = engine.lanes::<SikeP434>();
        for done in [0, lanes] {
            // A key takes two draws, and an encapsulation one.
            let (rng, mut emitted) = (&mut TestRng::failing_at(2 * done + 1), 0);
            let outcome = engine.generate_batch::<SikeP434, _>(99, rng, |_| emitted += 1);
            assert_eq!((outcome.is_err(), emitted, rng.draws.len()), (true, done, 2 * done + 2));

            let (rng, mut emitted) = (&mut TestRng::failing_at(done), 0);
            let outcome =
                engine.encapsulate_batch([keys[0].public_key(); 99], rng, |_| emitted += 1);
            assert_eq!((outcome.is_err(), emitted, rng.draws.len()), (true, done, done + 1));
        }
    }
}

/// The sizes are those in the documentation of `Software::generate_batch`.
fn a_batch_fits_the_documented_stack<S: ParameterSet>() {
    let kibibytes = std::env::var("KIB").map_or(1024, |k| k.parse::<usize>().unwrap());
    for engine in engines::<S>() {
        on_stack(kibibytes << 10, &mut || {
            let (keys, sent) = batches::<S>(engine, engine.lanes::<S>());
            assert_received(engine, &keys, &sent);
        });
    }
}

test_each_set!(Any: a_batch_fits_the_documented_stack);
