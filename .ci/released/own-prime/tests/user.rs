use sike_fp::Backend;
use sike_kem::ParameterSet;

#[test]
fn each_back_end_runs_its_kernels_and_agrees_with_portable_code() {
    let (_, expected) = own_prime::chain("portable".parse().unwrap());
    assert!(Backend::available().count() > 1, "this CPU has no assembly back end");
    for backend in Backend::available() {
        let (kernels, result) = own_prime::chain(backend);
        assert_eq!(kernels.ends_with("Portable"), backend.name() == "portable");
        assert_eq!(result, expected, "on {backend}");
    }
}

#[test]
fn the_macros_over_sets_work_without_any_feature() {
    let (mut plain, mut all, mut compressed) = (Vec::new(), Vec::new(), Vec::<&str>::new());
    sike_kem::for_each_set!(S => { plain.push(S::NAME) });
    sike_kem::for_each_kem_set!(S => { all.push(S::NAME) });
    sike_kem::for_each_compressed_set!(S => { compressed.push(S::NAME) });
    all.append(&mut compressed);
    assert!(plain.contains(&"SIKEp434") && plain.contains(&"SIKEp964_round1"));
    assert_eq!(plain, all);
}
