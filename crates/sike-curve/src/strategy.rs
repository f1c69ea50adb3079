//! Optimal strategies: which multiples of a kernel generator to keep during a walk.
//!
//! A point of *height* h generates the kernel of the next h steps. Splitting it by m keeps it, and
//! multiplies a copy m times. The copy serves h − m steps, through each of which the kept point is
//! mapped; then the kept point has height m. With s free slots the least cost is therefore
//!
//! C(h, s) = min over m of m·multiply + C(h − m, s − 1) + (h − m)·map + restart(m) + C(m, s).

/// What the parts of a walk cost, in any one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepCosts {
    /// Multiplying a point by the degree of a step.
    pub multiply: u32,
    /// Mapping a point through a step.
    pub map: u32,
    /// Getting ready to multiply on a new curve. A step whose kernel is at hand saves this.
    pub restart: u32,
}

/// The splits of a walk, in the order in which it needs them.
///
/// Carried points, and the cheaper multiplications on the first curve, change the cost of every
/// strategy alike: each maps a carried point through every step, and each multiplies the first
/// generator all the way down.
#[derive(Clone, Debug)]
pub struct Strategy {
    steps: usize,
    cost: u64,
    splits: [u16; Self::MAX_STEPS],
}

impl Strategy {
    /// The length of the longest walk.
    pub const MAX_STEPS: usize = 384;
    /// The most points that a strategy keeps at once, beside the current kernel.
    pub const MAX_STORED: usize = 8;

    /// The cheapest strategy within [`MAX_STORED`](Self::MAX_STORED) points.
    ///
    /// # Panics
    ///
    /// Unless `steps` is in 1..=[`MAX_STEPS`](Self::MAX_STEPS).
    pub const fn optimal(steps: usize, costs: StepCosts) -> Self {
        assert!(1 <= steps && steps <= Self::MAX_STEPS, "a walk has 1 to 384 steps");
        let mut best = [[0; Self::MAX_STEPS + 1]; Self::MAX_STORED + 1];
        // With no free slot, only height 1 can be served.
        let mut least = [u64::MAX / 4; Self::MAX_STEPS + 1];
        least[1] = 0;
        let mut slots = 1;
        while slots <= Self::MAX_STORED {
            (least, best[slots]) = add_slot(&least, steps, costs);
            slots += 1;
        }

        let (mut splits, mut used) = ([0; Self::MAX_STEPS], 0);
        let (mut kept, mut stored, mut height) = ([0; Self::MAX_STORED], 0, steps);
        while used + 1 < steps {
            if height == 1 {
                stored -= 1;
                height = kept[stored];
            } else {
                splits[used] = best[Self::MAX_STORED - stored][height];
                kept[stored] = splits[used] as usize;
                height -= kept[stored];
                (stored, used) = (stored + 1, used + 1);
            }
        }
        Self { steps, cost: least[steps], splits }
    }

    /// The number of isogenies.
    pub const fn steps(&self) -> usize {
        self.steps
    }

    /// The cost of all multiplications, restarts and maps of kept points.
    pub const fn cost(&self) -> u64 {
        self.cost
    }

    /// How often to multiply after keeping a point, for each point in turn.
    pub fn splits(&self) -> &[u16] {
        &self.splits[..self.steps - 1]
    }
}

/// The costs and best splits of all heights, from the costs with one slot fewer.
const fn add_slot(
    fewer: &[u64; Strategy::MAX_STEPS + 1],
    steps: usize,
    costs: StepCosts,
) -> ([u64; Strategy::MAX_STEPS + 1], [u16; Strategy::MAX_STEPS + 1]) {
    // Costs are convex but for `restart`, so the best split moves little from one height to the
    // next. Searching only nearby keeps compile-time evaluation short.
    const REACH: usize = 3;
    let (mut least, mut best) = ([0; Strategy::MAX_STEPS + 1], [1; Strategy::MAX_STEPS + 1]);
    let mut height = 2;
    while height <= steps {
        let previous = best[height - 1] as usize;
        let mut split = if previous > REACH { previous - REACH } else { 1 };
        least[height] = u64::MAX;
        while split < height && split <= previous + REACH {
            let rest = height - split;
            let cost = split as u64 * costs.multiply as u64
                + fewer[rest]
                + rest as u64 * costs.map as u64
                + if split > 1 { costs.restart as u64 } else { 0 }
                + least[split];
            if cost < least[height] {
                (least[height], best[height]) = (cost, split as u16);
            }
            split += 1;
        }
        height += 1;
    }
    (least, best)
}
