//! Points on their way into and out of lanes.

use crate::{Isogeny, Point};
use sike_fp::{Field, lanes::Lanes};

/// The item of a lane. Lanes that have none repeat the first.
pub(crate) fn padded<T>(items: &[T], lane: usize) -> &T {
    items.get(lane).unwrap_or(&items[0])
}

impl<L: Field> Point<L> {
    /// The point with these in its lanes. Here and on the way back, x and z gain a factor in Fp.
    #[inline(never)]
    pub(crate) fn load<'a, F: Field + 'a>(like: &L, point: &dyn Fn(usize) -> &'a Point<F>) -> Self
    where
        L: Lanes<F>,
    {
        let x = like.load_scaled(&|lane| point(lane).x);
        Self { x, z: like.load_scaled(&|lane| point(lane).z) }
    }

    #[inline(never)]
    pub(crate) fn lane<F>(&self, lane: usize) -> Point<F>
    where
        L: Lanes<F>,
    {
        Point { x: self.x.lane_scaled(lane), z: self.z.lane_scaled(lane) }
    }

    #[inline(always)]
    pub(crate) fn join<F>(&self, other: &Self) -> Point<L::Twin>
    where
        L: Lanes<F>,
    {
        Point { x: self.x.join(&other.x), z: self.z.join(&other.z) }
    }

    /// Maps two points at once, by way of `both`.
    #[inline(always)]
    pub(crate) fn map_two<F>(
        points: [&mut Self; 2],
        both: &mut Point<L::Twin>,
        twin: &impl Isogeny<L::Twin>,
    ) where
        L: Lanes<F>,
    {
        for (index, point) in points.iter().enumerate() {
            point.x.copy_to_half(&mut both.x, index);
            point.z.copy_to_half(&mut both.z, index);
        }
        let images = &twin.map(both);
        for (index, point) in points.into_iter().enumerate() {
            point.x.copy_from_half(&images.x, index);
            point.z.copy_from_half(&images.z, index);
        }
    }
}
