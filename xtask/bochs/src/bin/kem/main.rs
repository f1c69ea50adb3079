//! Performs the KEM on public test data. Bytes are hexadecimal.
//!
//! | request | answer |
//! | --- | --- |
//! | `SET record COUNT SEED` | the record of an answer file |
//! | `SET batch COUNT` | that many records from the start of an answer file, computed in batches |
//! | `SET decapsulate SK CT...` | each shared secret, on a line of its own |
//! | `SET count` | the instructions of KeyGen, Encaps and Decaps, singly and then for each of a batch; only under Bochs |

mod batches;
mod instructions;

use sike_bochs::UnderTest;
use sike_fp::Dispatch;
use sike_kem::{ByteArray, Ciphertext, Kem, ParameterSet, Seed, Software, kat};

type Engine = Software<UnderTest>;

fn main() {
    sike_bochs::serve(|backend, request| {
        sike_kem::for_each_kem_set!(S => {
            if request[0] == S::NAME {
                return answer::<S>(Software(backend), &request[1..]);
            }
        });
        panic!("no set is called {}", request[0]);
    });
}

fn answer<S: ParameterSet>(mut engine: Engine, request: &[&str])
where
    UnderTest: Dispatch<S::Prime>,
{
    let bytes = |text: &str| hex::decode(text).expect("bytes are hexadecimal");
    match request {
        ["record", count, seed] => {
            let seed = bytes(seed).try_into().expect("the seed has its length");
            let Ok(record) = kat::Record::<S>::compute(&mut engine, &seed);
            let Ok(received) = engine.decapsulate(&record.key, &record.ciphertext);
            assert_eq!(received, record.shared_secret, "the two sides disagree");
            let public_key = record.key.public_key();
            assert_eq!(engine.import_public_key(public_key.as_ref()).as_ref(), Ok(public_key));
            let mut text = String::new();
            record.write(count.parse().expect("a number"), &mut text).expect("a String grows");
            print!("{text}");
        }
        ["batch", count] => {
            print!("{}", batches::records::<S>(engine, count.parse().expect("a number")));
        }
        ["decapsulate", key, ciphertexts @ ..] => {
            let key = engine.import_secret_key(&bytes(key)).expect("the key is valid");
            for text in ciphertexts {
                let ciphertext = Ciphertext::<S>::from_bytes(&bytes(text)).expect("its length");
                let Ok(shared) = engine.decapsulate(&key, &ciphertext);
                println!("{}", hex::encode_upper(shared));
            }
        }
        ["count"] => {
            instructions::check_counter();
            let (mut seed, message) = (S::SeedBytes::ZERO, S::MessageBytes::ZERO);
            seed.as_mut().fill(0xa7);
            let seed = Seed::<S>::new(seed);
            let (Ok(key), keygen) = instructions::count(|| engine.key_from_seed(&seed));
            let (Ok((ciphertext, sent)), encaps) =
                instructions::count(|| engine.encapsulate_message(key.public_key(), &message));
            let (Ok(received), decaps) =
                instructions::count(|| engine.decapsulate(&key, &ciphertext));
            assert_eq!(sent, received, "the two sides disagree");
            println!("{keygen} {encaps} {decaps}");
            let [keygen, encaps, decaps] = batches::count::<S>(engine);
            println!("{keygen} {encaps} {decaps}");
        }
        _ => panic!("unknown request {request:?}"),
    }
}
