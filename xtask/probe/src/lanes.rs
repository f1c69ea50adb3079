//! Every operation on lanes, which reaches every kernel of both forms.

use crate::watch::Watch;
use core::marker::PhantomData;
use sike_fp::lanes::{Batch, LaneTask, Lanes, Single, Width};
use sike_fp::{Arithmetic, Field, Fp2, Lazy, Prime};

pub(crate) fn probe<P: Prime, B: Arithmetic<P>>(watch: &mut Watch<'_>, elements: &[Fp2<P, B>; 2]) {
    probe_form::<P, B, Single>(watch, "single-form", elements);
    probe_form::<P, B, Batch>(watch, "batch-form", elements);
}

fn probe_form<P: Prime, B: Arithmetic<P>, W: Width>(
    watch: &mut Watch<'_>,
    name: &str,
    elements: &[Fp2<P, B>; 2],
) {
    let digest = |element: &Fp2<P, B>| element.bytes().fold(0, u8::wrapping_add);
    let result = watch.run(name, || {
        let lanes = digest(&elements[0]);
        digest(&elements[0].in_lanes(Operations::<_, W> { elements, lanes, width: PhantomData }))
    });
    watch.plant_leaks(result);
}

struct Operations<'a, F, W> {
    elements: &'a [F; 2],
    /// The lanes to exchange, which are secret too.
    lanes: u8,
    width: PhantomData<W>,
}

impl<F: Field, W: Width> LaneTask<F> for Operations<'_, F, W> {
    type Width = W;
    type Output = F;

    fn run_plain(self) -> F {
        panic!("a back end with batches has lanes")
    }

    fn run_in_lanes<L: Lanes<F>>(self, zero: &L) -> F {
        let mut a = zero.load(&|lane| self.elements[lane % 2]);
        let mut b = zero.load_scaled(&|lane| self.elements[1 - lane % 2]);
        a.swap_lanes(&mut b, self.lanes);
        let mut result = every_kernel(&a, &b);
        if const { L::TWINS_PAY } {
            // Pairs of twins are quads.
            let twin = &every_kernel(&a.join(&result), &result.join(&b));
            result.copy_from_half(twin, 1);
        }
        let chosen = L::conditional_select(&result, &a, a.ct_eq(&b));
        chosen.lane(0) + result.lane_scaled(L::COUNT - 1)
    }
}

#[inline(never)]
fn every_kernel<L: Field>(a: &L, b: &L) -> L {
    let (sum, difference) = (&a.plus(b), &a.minus(b));
    let [a, b]: &[L; 2] = &L::products([[sum, difference], [a, b]]);
    let [a, b] = &L::squares([a, b]);
    a.square().times(&a.plus(b).reduce())
}
