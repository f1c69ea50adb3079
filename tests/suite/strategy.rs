//! Strategies against an exhaustive search, and against the operations that a walk performs.

use sike_curve::{Curve, Point, StepCosts, Strategy, Torsion, Walk};
use sike_fp::{Costs, Counter, Fp2, primes::P434};

/// The least cost of every height, trying every split.
fn exhaustive(steps: usize, slots: usize, costs: StepCosts) -> Vec<u64> {
    exhaustive_with(steps, slots, costs, &|_| costs.map)
}

/// `map` is the price of mapping a kept point, by the number of kept points below it.
fn exhaustive_with(
    steps: usize,
    slots: usize,
    costs: StepCosts,
    map: &dyn Fn(usize) -> u32,
) -> Vec<u64> {
    let mut least: Vec<u64> =
        (0..=steps).map(|height| if height < 2 { 0 } else { 1 << 60 }).collect();
    for below in (0..slots).rev() {
        let (fewer, map) = (least.clone(), map(below));
        for height in 2..=steps {
            let cost = |split: usize| {
                let own = split as u32 * costs.multiply + (height - split) as u32 * map;
                let restart = if split > 1 { costs.restart } else { 0 };
                u64::from(own + restart) + fewer[height - split] + least[split]
            };
            least[height] = (1..height).map(cost).min().unwrap();
        }
    }
    least
}

/// The prices of degree 4 and degree 3, for squarings and additions from cheap to dear.
fn plausible_costs() -> impl Iterator<Item = StepCosts> {
    [(55, 2), (67, 5), (70, 8), (80, 12), (100, 20)].into_iter().flat_map(|(square, add)| {
        let multiply = 800 + 4 * square + 8 * add;
        [
            StepCosts { multiply, map: 600 + 2 * square + 6 * add, restart: 3 * square },
            StepCosts { multiply, map: multiply / 2, restart: 6 * add },
        ]
    })
}

#[test]
fn no_strategy_within_the_bound_is_cheaper() {
    for costs in plausible_costs() {
        let least = exhaustive(Strategy::MAX_STEPS, Strategy::MAX_STORED, costs);
        for (steps, &least) in least.iter().enumerate().skip(1) {
            assert_eq!(Strategy::optimal(steps, costs).cost(), least, "{steps} steps, {costs:?}");
        }
    }
}

/// What following `splits` costs, if each step maps its kept and `carried` points two by two. The
/// price of the carried points alone is left out.
fn cost_in_twos(splits: &[u16], costs: StepCosts, partner: u32, carried: usize) -> u64 {
    let maps = |points: usize| points.div_ceil(2) as u32 * costs.map + points as u32 / 2 * partner;
    let (mut heights, mut splits, mut cost) = (vec![splits.len() + 1], splits.iter(), 0);
    while let Some(mut height) = heights.pop() {
        while height > 1 {
            let split = usize::from(*splits.next().unwrap());
            cost += split as u32 * costs.multiply + if split > 1 { costs.restart } else { 0 };
            heights.push(split);
            height -= split;
        }
        assert!(heights.len() <= Strategy::MAX_STORED);
        cost += maps(carried + heights.len()) - maps(carried);
    }
    cost.into()
}

#[test]
fn no_strategy_is_cheaper_where_points_are_mapped_in_twos() {
    for (costs, percent) in plausible_costs().zip([30, 45, 60, 75, 90].into_iter().cycle()) {
        let partner = costs.map * percent / 100;
        for carried in [0, 3] {
            let map = |below| if (carried + below) % 2 == 0 { costs.map } else { partner };
            let least = exhaustive_with(Strategy::MAX_STEPS, Strategy::MAX_STORED, costs, &map);
            for (steps, &least) in least.iter().enumerate().skip(1) {
                let strategy = Strategy::optimal_in_twos(steps, costs, partner, carried);
                let spent = cost_in_twos(strategy.splits(), costs, partner, carried);
                let case = (steps, costs, partner, carried);
                assert_eq!([strategy.cost(), spent], [least; 2], "{case:?}");
            }
        }
    }
}

#[test]
fn the_bound_on_stored_points_costs_under_one_percent() {
    for costs in plausible_costs() {
        let unbounded = exhaustive(301, 24, costs);
        for steps in [108, 125, 137, 152, 159, 186, 192, 239, 243, 301] {
            let bounded = Strategy::optimal(steps, costs).cost();
            assert!(bounded * 100 < unbounded[steps] * 101, "{steps} steps, {costs:?}");
        }
    }
}

#[test]
fn a_walk_multiplies_as_often_as_its_strategy_predicts() {
    let counter = Counter::default();
    let number = |n| Fp2::<P434, _>::from_u64(&counter, n, 1);
    let (curve, generator) = (Curve::from_a24(number(2)), Point::from_affine(number(3)));
    // Beside the prediction: the affine first descent saves, and the last curve costs, a known sum.
    for (torsion, saved, last_curve, map) in
        [(Torsion::Two(216), 2 * 107, 0, 6), (Torsion::Three(137), 3 * 136, 4, 4)]
    {
        let walk = Walk::new(torsion, Costs { mul: 1, square: 0, add: 0 });
        counter.take();
        walk.run(&curve, &generator, &mut [generator; 3]);
        let carried = 3 * map * walk.strategy().steps() as u64;
        let predicted = walk.strategy().cost() - saved + last_curve + carried;
        assert_eq!(u64::from(counter.take().fp2_mul), predicted, "{torsion:?}");
    }
}
