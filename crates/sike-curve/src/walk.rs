//! Isogenies of degree 2^e and 3^e, as chains of small ones.

use crate::{
    Curve, Isogeny, Isogeny2, Isogeny3, Isogeny4, Next, Point, Strategy, Traversal, prices,
};
use sike_fp::{Costs, Field};
use zeroize::Zeroize;

/// The points whose order divides a power of 2 or of 3, by its exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Torsion {
    /// E\[2^e\].
    Two(usize),
    /// E\[3^e\].
    Three(usize),
}

/// A plan for isogenies of one degree. Make it a constant, and the compiler does the planning.
#[derive(Clone, Debug)]
pub struct Walk {
    torsion: Torsion,
    strategy: Strategy,
}

impl Walk {
    /// Plans steps of degree 3, or of degree 4 after one of degree 2 if the exponent is odd.
    ///
    /// # Panics
    ///
    /// If [`Strategy::optimal`] refuses the number of steps.
    pub const fn new(torsion: Torsion, costs: Costs) -> Self {
        let (steps, costs) = match torsion {
            Torsion::Two(exponent) => (exponent / 2, prices::degree_4(costs)),
            Torsion::Three(exponent) => (exponent, prices::degree_3(costs)),
        };
        Self { torsion, strategy: Strategy::optimal(steps, costs) }
    }

    /// The strategy for the steps of degree 3 or 4.
    pub const fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// Walks from `curve` along the kernel that `generator` generates, replaces each of `carried`
    /// with its image, and returns the last curve.
    ///
    /// The generator must have the full order, and no multiple of it may be (0, 0).
    pub fn run<F: Field>(
        &self,
        curve: &Curve<F>,
        generator: &Point<F>,
        carried: &mut [Point<F>],
    ) -> Curve<F> {
        Self::run_splits(self.torsion, self.strategy.splits(), curve, generator, carried, None)
    }

    /// [`run`](Self::run) with the `splits` of any strategy for the torsion, and an `observer`.
    #[doc(hidden)]
    #[inline(never)]
    pub fn run_splits<F: Field>(
        torsion: Torsion,
        splits: &[u16],
        curve: &Curve<F>,
        generator: &Point<F>,
        carried: &mut [Point<F>],
        observer: Option<&mut Observer<'_, F>>,
    ) -> Curve<F> {
        let multiples = &mut [*generator; _];
        let mut state = State { multiples: Traversal::new(multiples, splits), carried, observer };
        match torsion {
            Torsion::Two(exponent) => {
                state.descend(|point| quadruple(curve, point));
                if exponent % 2 == 1 {
                    state.step_of_degree_2(curve);
                }
                state.steps(|state, isogeny: &Isogeny4<F>| {
                    let codomain = isogeny.codomain();
                    state.descend(|point| quadruple(&codomain, point));
                })
            }
            Torsion::Three(_) => {
                state.descend(|point| *point = curve.triple(point));
                state
                    .steps(|state, isogeny: &Isogeny3<F>| state.descend(isogeny.codomain_tripler()))
            }
        }
    }
}

/// Is told of each step: the generator of its kernel, and the images of the carried points.
type Observer<'a, F> = dyn FnMut(&Point<F>, &[Point<F>]) + 'a;

fn quadruple<F: Field>(curve: &Curve<F>, point: &mut Point<F>) {
    *point = curve.double(&curve.double(point));
}

/// A walk under way. Its multiples of the generator are wiped on drop.
struct State<'a, 'b, F: Field> {
    multiples: Traversal<'a, Point<F>>,
    carried: &'a mut [Point<F>],
    observer: Option<&'a mut Observer<'b, F>>,
}

impl<F: Field> State<'_, '_, F> {
    #[inline(always)]
    fn descend(&mut self, multiply: impl Fn(&mut Point<F>)) {
        self.multiples.descend(|point, count| (0..count).for_each(|_| multiply(point)));
    }

    #[inline(always)]
    fn map_all(&mut self, isogeny: &impl Isogeny<F>) {
        for point in self.multiples.kept().iter_mut().chain(self.carried.iter_mut()) {
            *point = isogeny.map(point);
        }
    }

    /// The leaf has order 8 here. Mapping the multiples saves a second descent from the generator.
    #[inline(never)]
    fn step_of_degree_2(&mut self, curve: &Curve<F>) {
        let mut generator = *self.multiples.leaf();
        quadruple(curve, &mut generator);
        let isogeny = Isogeny2::new(&generator);
        *self.multiples.leaf() = isogeny.map(self.multiples.leaf());
        self.map_all(&isogeny);
        if let Some(observer) = &mut self.observer {
            observer(&generator, self.carried);
        }
    }

    #[inline(never)]
    fn steps<I: Isogeny<F>>(&mut self, descend_on_codomain: impl Fn(&mut Self, &I)) -> Curve<F> {
        loop {
            let isogeny = I::new(self.multiples.leaf());
            self.map_all(&isogeny);
            if let Some(observer) = &mut self.observer {
                observer(self.multiples.leaf(), self.carried);
            }
            match self.multiples.advance() {
                Next::End => return isogeny.codomain(),
                Next::Leaf => {}
                Next::Descent => descend_on_codomain(self, &isogeny),
            }
        }
    }
}

impl<F: Field> Drop for State<'_, '_, F> {
    fn drop(&mut self) {
        self.multiples.zeroize();
    }
}
