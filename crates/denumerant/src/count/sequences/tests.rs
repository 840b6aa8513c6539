//! Every route against the plain recurrence.

use dashu_int::UBig;
use proptest::prelude::*;

use super::lone;
use crate::arith::polynomial::{Algebra, Big, Domain, Extent, Small};
use crate::count::route::{Access, Demand, Job, Route};
use crate::count::tests::routes::drive;
use crate::problem::{Problem, bound};
use crate::runtime::Budget;
use crate::testing::{assert_agrees_with, cases, edgy, modulus, plain_recurrence, question};
use crate::{Amount, Limits, Method};

const METHODS: &[Method] = &[Method::Table, Method::Halving, Method::Series];

fn assert_agrees(moves: &[u64], targets: &[u64], modulus: Option<&UBig>) {
    let row = plain_recurrence(moves, *targets.iter().max().unwrap(), modulus);
    // With a modulus, the range is long enough to be planned as one.
    let range = if modulus.is_some() { 4200 } else { 70 };
    for &method in METHODS {
        assert_agrees_with(&row, &question(moves, method, modulus).ordered(true), targets, range);
    }
}

/// The counts by one route, whether or not the planner would take it.
fn by_route(route: &Route, moves: &[u64], targets: &[UBig], modulus: Option<&UBig>, access: Access) -> Vec<UBig> {
    let mut problem = Problem { ordered: true, ..Problem::plain(moves.iter().copied()) };
    problem.moves.sort_by(|a, b| a.value.cmp(&b.value));
    let (demand, limits, mut counts) = (Demand::of(targets, access), Limits::default(), Vec::new());
    let (bits, budget) = (bound::bits(&problem, &demand.largest), Budget::new(&limits));
    drive(route, &Job::new(&problem, demand, modulus, bits, &budget), targets, |found| counts.extend(found));
    counts
}

fn assert_lone_counts_agree(moves: &[u64], totals: impl Iterator<Item = u64> + Clone, modulus: &UBig) {
    fn count<A: Algebra>(lags: &[usize], total: u64, modulus: &UBig) -> UBig {
        let (limits, block) = (Limits::default(), lone::block(lags[lags.len() - 1]));
        let budget = Budget::new(&limits);
        let algebra = A::new(modulus, Extent { block, products: 2 * block }, budget.backend());
        A::value(&lone::count(&algebra, lags, &total.into(), &budget).unwrap(), modulus)
    }
    let row = plain_recurrence(moves, totals.clone().max().unwrap(), Some(modulus));
    let mut lags: Vec<_> = moves.iter().map(|&value| value as usize).collect();
    lags.sort_unstable();
    let count = if Domain::Modulo(modulus.clone()).is_small() { count::<Small> } else { count::<Big> };
    for total in totals {
        assert_eq!(count(&lags, total, modulus), row[total as usize], "{moves:?} at {total} modulo {modulus}");
    }
}

/// The count at a huge target, by powers of the matrix that moves the window one total on.
fn by_matrix(moves: &[u64], target: u128, modulus: &UBig) -> UBig {
    let size = *moves.iter().max().unwrap() as usize;
    let square = |entry: &dyn Fn(usize, usize) -> UBig| -> Vec<Vec<UBig>> {
        (0..size).map(|i| (0..size).map(|j| entry(i, j) % modulus).collect()).collect()
    };
    let times = |a: &[Vec<UBig>], b: &[Vec<UBig>]| square(&|i, j| (0..size).map(|k| &a[i][k] * &b[k][j]).sum());
    let uses = |value: usize| moves.iter().filter(|&&a| a == value as u64).count();
    let step = square(&|i, j| if i == 0 { uses(j + 1).into() } else { (i == j + 1).into() });
    let mut power = square(&|i, j| (i == j).into());
    for bit in (0..128).rev() {
        power = times(&power, &power);
        if target >> bit & 1 == 1 {
            power = times(&power, &step);
        }
    }
    power[0][0].clone()
}

#[test]
fn a_vast_exact_count_is_refused_with_its_remedy() {
    let error = question(&[3, 5, 10], Method::Auto, None).ordered(true).count(10u64.pow(18)).unwrap_err();
    assert!(error.is_over_limit() && error.to_string().contains("Question::modulo"), "{error}");
}

#[test]
fn huge_moves_cost_only_the_totals_that_they_reach() {
    // 40 moves of which 13 are the larger: C(40, 13).
    let question = crate::Question::new("10^30, 10^30+7".parse().unwrap()).ordered(true);
    let count = |target: &str| question.count(target.parse::<Amount>().unwrap()).unwrap();
    assert_eq!(count("40*10^30+91"), 12_033_222_880);
    assert_eq!(count("40*10^30+92"), 0);
}

#[test]
fn a_long_exact_count_has_the_right_residue() {
    let prime = UBig::from((1u128 << 89) - 1);
    let limits = Limits::default().threads(std::num::NonZeroUsize::new(3));
    for (moves, target) in [(&[1, 4, 4][..], 1_500_001), (&[1, 2, 2, 3, 4, 5, 6, 8, 9, 9], 1_600_000)] {
        let count = question(moves, Method::Auto, None).ordered(true).limits(limits.clone()).count(target).unwrap();
        assert_eq!(count.0 % &prime, by_matrix(moves, target as u128, &prime));
    }
}

#[test]
fn all_small_inputs() {
    let targets: Vec<u64> = (0..=40).collect();
    for subset in 1..1u32 << 6 {
        let moves: Vec<u64> = (1..=6).filter(|a| subset >> (a - 1) & 1 == 1).collect();
        assert_agrees(&moves, &targets, None);
        assert_lone_counts_agree(&moves, 0..=20, &(UBig::from(10u8).pow(subset as usize % 20)));
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn lone_moves_and_runs(
        mut moves in prop::collection::vec(edgy(300), 1..5),
        runs in prop::collection::vec((edgy(100), edgy(9), edgy(12)), 0..3),
        targets in prop::collection::vec(edgy(6000), 1..5),
        modulus in modulus(),
    ) {
        moves.extend(runs.iter().flat_map(|&(first, step, length)| (0..length).map(move |i| first + i * step)));
        assert_agrees(&moves, &targets, modulus.as_ref());
    }

    #[test]
    fn routes_that_the_planner_would_pass_over(
        mut moves in prop::collection::vec(edgy(40), 1..4),
        run in edgy(9),
        starts in prop::collection::vec(edgy(3000), 1..3),
        (length, gap) in (edgy(30), edgy(50)),
        modulus in modulus(),
    ) {
        moves.extend((0..run).map(|i| 2 + 3 * i));
        let mut totals: Vec<u64> = starts.iter().flat_map(|start| (0..length).map(move |i| start + i * gap)).collect();
        totals.sort_unstable();
        let row = plain_recurrence(&moves, totals[totals.len() - 1], modulus.as_ref());
        let (targets, expected): (Vec<_>, Vec<_>) = totals.iter().map(|&n| (n.into(), row[n as usize].clone())).unzip();
        for route in [&super::DOUBLING_EXACT, &super::DOUBLING_RESIDUES, &super::SPARSE] {
            for access in [Access::Once, Access::Rising, Access::Any] {
                prop_assert!(by_route(route, &moves, &targets, modulus.as_ref(), access) == expected, "{access:?}");
            }
        }
    }

    #[test]
    fn targets_found_alone(moves in prop::collection::vec(edgy(300), 1..9), total in edgy(6000), modulus in modulus()) {
        let modulus = modulus.unwrap_or_else(|| UBig::from(998_244_353u32));
        assert_lone_counts_agree(&moves, total - 1..=total, &modulus);
    }

    #[test]
    fn huge_targets(moves in prop::collection::vec(edgy(7), 1..5), target in 1u128 << 40.., modulus in modulus()) {
        let modulus = modulus.unwrap_or_else(|| UBig::from(10u8).pow(200));
        let question = question(&moves, Method::Auto, Some(&modulus)).ordered(true);
        let count = question.count(target.to_string().parse::<Amount>().unwrap()).unwrap();
        prop_assert_eq!(count.0, by_matrix(&moves, target, &modulus));
    }
}
