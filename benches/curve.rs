//! Curve operations, as `curve/SET/BACKEND/OPERATION`.

mod common;

use criterion::{Criterion, SamplingMode};
use sike_curve::{Isogeny, Isogeny3, Isogeny4, Point, Walk, ladder};
use sike_fp::{Arithmetic, Backend, Dispatch, Task};
use sike_kem::params::{ParameterSet, Side, starting_curve};
use std::hint::black_box;

struct Operations<'a, S>(&'a mut Criterion, Backend, S);

impl<S: ParameterSet> Task<S::Prime> for Operations<'_, S> {
    type Output = ();

    fn run<B: Arithmetic<S::Prime>>(self, backend: B) {
        let mut group = self.0.benchmark_group(format!("curve/{}/{}", S::NAME, self.1));
        group.sampling_mode(SamplingMode::Flat);
        let mut bench = |name: &str, work: &mut dyn FnMut()| {
            group.bench_function(name, |bencher| bencher.iter(&mut *work));
        };
        // All of these take a time that does not depend on the points, so any will do as a kernel.
        let basis = Side::Two.starting_basis::<S, B>(backend);
        let (start, affine) = (starting_curve::<S, B>(backend), basis.curve());
        let point = Point { x: basis.p, z: basis.q };
        let (three, four) = (Isogeny3::new(&point), Isogeny4::new(&point));
        let (projective, tripler) = (four.codomain(), three.codomain_tripler());
        for (form, curve) in [("start", &start), ("affine", &affine), ("projective", &projective)] {
            bench(&format!("double_{form}"), &mut || keep(&curve.double(black_box(&point))));
            bench(&format!("triple_{form}"), &mut || keep(&curve.triple(black_box(&point))));
        }
        let mut running = point;
        bench("triple_by_dual", &mut || tripler(black_box(&mut running)));
        bench("map_3", &mut || keep(&three.map(black_box(&point))));
        bench("map_4", &mut || keep(&four.map(black_box(&point))));
        bench("j_invariant", &mut || keep(&black_box(&projective).j_invariant().to_affine()));
        bench("ladder", &mut || keep(&ladder(&affine, &basis, black_box(&[0xa7; 64]), S::E2)));
        for (prime, side) in [(2, Side::Two), (3, Side::Three)] {
            let (torsion, basis) = (side.torsion::<S>(), side.starting_basis::<S, B>(backend));
            let (walk, generator) = (Walk::new(torsion, B::COSTS), Point::from_affine(basis.p));
            bench(&format!("walk_{prime}"), &mut || keep(&walk.run(&affine, &generator, &mut [])));
            bench(&format!("validate_{prime}"), &mut || keep(&basis.validate_vartime(torsion)));
        }
    }
}

fn keep<T>(result: &T) {
    black_box(result);
}

fn main() {
    let mut criterion = common::criterion();
    sike_kem::for_each_set!(S => {
        for backend in Backend::available() {
            backend.dispatch(Operations(&mut criterion, backend, S::default()));
        }
    });
    criterion.final_summary();
}
