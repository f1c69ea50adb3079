//! Isogenies of degree 2^e and 3^e, as chains of small ones.

use crate::{Curve, Isogeny, Isogeny2, Isogeny3, Isogeny4, Point, StepCosts, Strategy};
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
        const fn price(costs: Costs, mul: u32, square: u32, add: u32) -> u32 {
            mul * costs.mul + square * costs.square + add * costs.add
        }
        let (steps, multiply, map, restart) = match torsion {
            Torsion::Two(e) => {
                (e / 2, price(costs, 8, 4, 8), price(costs, 6, 2, 6), price(costs, 0, 3, 0))
            }
            Torsion::Three(e) => {
                (e, price(costs, 8, 4, 8), price(costs, 4, 2, 4), price(costs, 0, 0, 6))
            }
        };
        Self { torsion, strategy: Strategy::optimal(steps, StepCosts { multiply, map, restart }) }
    }

    /// The strategy for the steps of degree 3 or 4.
    pub const fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// Walks from `curve` along the kernel that `generator` generates, replaces each of `carried`
    /// with its image, and returns the last curve.
    ///
    /// The generator must have the full order, and no multiple of it may be (0, 0).
    #[inline(never)]
    pub fn run<F: Field>(
        &self,
        curve: &Curve<F>,
        generator: &Point<F>,
        carried: &mut [Point<F>],
    ) -> Curve<F> {
        let mut state = State {
            points: &mut [*generator; _],
            heights: [self.strategy.steps(); _],
            len: 1,
            splits: self.strategy.splits().iter(),
            carried,
        };
        match self.torsion {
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

fn quadruple<F: Field>(curve: &Curve<F>, point: &mut Point<F>) {
    *point = curve.double(&curve.double(point));
}

/// A stack of multiples of the generator, lowest on top. Wiped on drop.
struct State<'a, F: Field> {
    /// Borrowed, because moving it in would take twice the stack.
    points: &'a mut [Point<F>; Strategy::MAX_STORED + 1],
    /// The number of steps that each point serves once it is on top.
    heights: [usize; Strategy::MAX_STORED + 1],
    len: usize,
    splits: core::slice::Iter<'a, u16>,
    carried: &'a mut [Point<F>],
}

impl<F: Field> State<'_, F> {
    /// Pushes multiples of the top point until one generates the next kernel.
    #[inline(always)]
    fn descend(&mut self, multiply: impl Fn(&mut Point<F>)) {
        while self.heights[self.len - 1] > 1 {
            let Some(&split) = self.splits.next() else { return };
            let (kept, top) = (self.len - 1, self.len);
            self.heights[top] = self.heights[kept] - usize::from(split);
            self.heights[kept] = usize::from(split);
            // Side by side, the two visibly do not overlap, so no `memmove` is linked.
            let [point, multiple, ..] = &mut self.points[kept..] else { return };
            *multiple = *point;
            (0..split).for_each(|_| multiply(multiple));
            self.len += 1;
        }
    }

    #[inline(always)]
    fn map_all(&mut self, isogeny: &impl Isogeny<F>) {
        for point in self.points[..self.len].iter_mut().chain(self.carried.iter_mut()) {
            *point = isogeny.map(point);
        }
    }

    /// The top point has order 8 here. Mapping the stack saves a second descent from the generator.
    #[inline(never)]
    fn step_of_degree_2(&mut self, curve: &Curve<F>) {
        let mut generator = self.points[self.len - 1];
        quadruple(curve, &mut generator);
        self.map_all(&Isogeny2::new(&generator));
    }

    #[inline(never)]
    fn steps<I: Isogeny<F>>(&mut self, descend_on_codomain: impl Fn(&mut Self, &I)) -> Curve<F> {
        loop {
            self.len -= 1;
            let isogeny = I::new(&self.points[self.len]);
            self.map_all(&isogeny);
            match self.heights[..self.len].last() {
                None => return isogeny.codomain(),
                Some(1) => {}
                Some(_) => descend_on_codomain(self, &isogeny),
            }
        }
    }
}

impl<F: Field> Drop for State<'_, F> {
    fn drop(&mut self) {
        self.points.zeroize();
    }
}
