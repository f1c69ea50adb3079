//! Mapping points along 3-isogenies whose kernels are known already.

use crate::escort::{Escort, InLanes, Plain};
use crate::{Isogeny, Isogeny3, Point};
use sike_fp::Field;
use sike_fp::lanes::{LaneTask, Lanes, Single};

impl<F: Field> Isogeny3<F> {
    /// Maps `points` through the isogeny of each kernel (x, z), from the last to the first.
    #[doc(hidden)]
    pub fn map_backwards(kernels: &[[F; 2]], points: &mut [Point<F>]) {
        if let Some([like, _]) = kernels.first() {
            like.in_lanes(Replay { kernels, plain: Plain { carried: points, observer: None } });
        }
    }
}

struct Replay<'a, F> {
    kernels: &'a [[F; 2]],
    plain: Plain<'a, 'a, F>,
}

impl<F: Field> LaneTask<F> for Replay<'_, F> {
    type Width = Single;
    type Output = ();

    fn run_plain(mut self) {
        for &[x, z] in self.kernels.iter().rev() {
            self.plain.map(&Isogeny3::new(&Point { x, z }), &mut []);
        }
    }

    fn run_in_lanes<L: Lanes<F>>(self, zero: &L) {
        let count = self.plain.carried.len();
        let escort = &mut InLanes::new(zero, self.plain, 1, count);
        for &[x, z] in self.kernels.iter().rev() {
            let kernel = &Point { x, z };
            escort.map(&Isogeny3::new(&Point::load(zero, &|_| kernel)), &mut []);
        }
        escort.deliver();
    }
}
