//! The moves in the order of the list, with their required uses set apart.
//!
//! A move's *place* is its position in that order: largest first, and equal values as given.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::error::{Remedy, Result};
use crate::model::{Amount, Bounds, Move, Moves, Natural, Question, Way};
use crate::problem::{Problem, ScaledMove, Unit};
use crate::runtime::{Budget, Cost, Limits};

/// A move of a sequence, as it is searched for, held and printed.
const BYTES_A_MOVE: f64 = 48.0;
/// Copies of a sequence's text that are held as it is printed, with their spare room.
const TEXT_COPIES: f64 = 4.0;
/// The text of a sequence is weighed only if it may have more bytes.
const SHORT_TEXT: usize = 1 << 20;
const SEQUENCE_HELP: &[Remedy] = &[Remedy::LeaveOut(crate::error::OptionKind::Ordered), Remedy::SmallerTarget];

/// One way, by places.
#[derive(Clone, Debug)]
pub(super) enum Pick {
    /// The free uses that are not 0, by rising place.
    Mix(Vec<(usize, UBig)>),
    Sequence(Vec<usize>),
}

pub(super) struct Inventory {
    /// What is left to choose once the required uses are taken. Every move keeps its place.
    pub(super) free: Problem,
    /// The least uses that are not 0, by rising place.
    pub(super) required: Vec<(usize, UBig)>,
    pub(super) required_total: UBig,
    pub(super) required_length: UBig,
    pub(super) ordered: bool,
    /// The length of a whole way.
    length: Bounds,
}

impl Inventory {
    /// For moves that are in the order of the list.
    pub(super) fn new(problem: Problem) -> Self {
        let Problem { mut moves, length, ordered } = problem;
        let (mut required, mut required_total, mut required_length) = (Vec::new(), UBig::ZERO, UBig::ZERO);
        for (place, item) in moves.iter_mut().enumerate().filter(|(_, item)| !item.stock.least().is_zero()) {
            let least = item.stock.least().clone();
            item.stock = item.stock.after(&least).expect("the least is within the stock");
            required_total += &item.value * &least;
            required_length += &least;
            required.push((place, least));
        }
        let free = Problem { moves, length: length.after(&required_length).unwrap_or_default(), ordered: false };
        Self { free, required, required_total, required_length, ordered, length }
    }

    /// Whether the required uses alone are too many.
    pub(super) fn is_overfull(&self) -> bool {
        self.length.most().is_some_and(|most| *most < self.required_length)
    }

    /// The moves that have free uses and fit in `total`, with their places.
    pub(super) fn usable<'a>(&'a self, total: &'a UBig) -> impl Iterator<Item = (usize, &'a ScaledMove)> + Clone {
        let moves = self.free.moves.iter().enumerate();
        moves.filter(move |(_, item)| item.value <= *total && item.stock.most() != Some(&UBig::ZERO))
    }

    /// The free mixes of the [usable](Self::usable) moves.
    pub(super) fn within(&self, total: &UBig) -> Problem {
        let moves = self.usable(total).map(|(_, item)| item.clone()).collect();
        Problem { moves, length: self.free.length.clone(), ordered: false }
    }

    /// No more than 2^bits mixes have this free total.
    pub(super) fn bits_of_mixes(&self, total: &UBig) -> f64 {
        let mut problem = self.within(total);
        problem.moves.reverse();
        crate::problem::bound::bits(&problem, total)
    }

    /// The problem that it was made from.
    pub(super) fn whole(&self) -> Problem {
        let mut moves = self.free.moves.clone();
        for (place, least) in &self.required {
            let most = moves[*place].stock.most().map(|spare| spare + least);
            moves[*place].stock = Bounds::between(least.clone(), most);
        }
        Problem { moves, length: self.length.clone(), ordered: self.ordered }
    }

    /// What is left, and its free total, after a sequence of free total `total` has begun with `start`.
    /// `None` if it cannot begin so.
    pub(super) fn after(&self, start: &[usize], total: &UBig) -> Option<(Self, UBig)> {
        let mut problem = self.whole();
        let mut spent = UBig::ZERO;
        for run in start.chunk_by(|a, b| a == b) {
            let item = &mut problem.moves[run[0]];
            item.stock = item.stock.after(&run.len().into())?;
            spent += &item.value * run.len();
        }
        problem.length = problem.length.after(&start.len().into())?;
        let rest = Self::new(problem);
        let (total, spent) = (total + &self.required_total, spent + &rest.required_total);
        (spent <= total && !rest.is_overfull()).then(|| (rest, total - spent))
    }

    /// The first sequence of a mix, given by its free uses.
    pub(super) fn spell_out(&self, mix: &[(usize, UBig)], budget: &Budget) -> Result<Vec<usize>> {
        let all = || mix.iter().chain(&self.required);
        admit_sequence(all().map(|(_, uses)| crate::arith::big::approx(uses)).sum(), budget)?;
        let repeated = all().map(|(place, uses)| std::iter::repeat_n(*place, uses.try_into().expect("it fits")));
        let mut sequence: Vec<usize> = repeated.flatten().collect();
        sequence.sort();
        Ok(sequence)
    }
}

/// Refuses a sequence that is too long to hold.
pub(super) fn admit_sequence(length: f64, budget: &Budget) -> Result<()> {
    let cost = Cost { seconds: 0.0, bytes: length * BYTES_A_MOVE };
    budget.admit("one sequence", cost, SEQUENCE_HELP)
}

/// About the bytes that a move prints as.
fn label_bytes(item: &Move) -> usize {
    let digits = || 2 + (item.value().units.bit_len() * 31 / 100).max(item.value().decimals as usize);
    item.name().map_or_else(digits, str::len)
}

/// A question, ready to be walked or ranked, and the way back to its amounts.
pub(super) struct Setting {
    pub(super) inventory: Inventory,
    /// For each place, the index of its move as given.
    pub(super) given: Vec<usize>,
    pub(super) unit: Unit,
    pub(super) limits: Limits,
    moves: Moves,
    decimals: u32,
    /// So many terms surely make a short text.
    few_terms: usize,
}

impl Setting {
    /// `decimals` are those of the targets.
    pub(super) fn new(question: &Question, decimals: u32) -> Result<Self> {
        let (mut problem, unit) = question.scaled(crate::problem::SEARCH_PASSES)?;
        let mut moves: Vec<_> = problem.moves.into_iter().enumerate().collect();
        moves.sort_by(|a, b| b.1.value.cmp(&a.1.value));
        let given;
        (given, problem.moves) = moves.into_iter().unzip();
        let (limits, moves) = (question.limits.clone(), question.moves.clone());
        let few_terms = match problem.ordered {
            true => SHORT_TEXT / moves.as_slice().iter().map(label_bytes).fold(1, usize::max),
            false => usize::MAX,
        };
        Ok(Self { inventory: Inventory::new(problem), given, unit, limits, moves, decimals, few_terms })
    }

    /// Refuses a sequence whose text is too long to hold: it repeats each name, however long.
    #[inline]
    pub(super) fn admit_text(&self, way: &Way) -> Result<()> {
        if way.terms().len() <= self.few_terms { Ok(()) } else { self.admit_long_text(way) }
    }

    #[cold]
    fn admit_long_text(&self, way: &Way) -> Result<()> {
        let terms = self.moves.as_slice().iter().zip(way.uses());
        let bytes: f64 = terms.map(|(item, uses)| label_bytes(item) as f64 * crate::arith::big::approx(&uses.0)).sum();
        let cost = Cost { seconds: 0.0, bytes: bytes * TEXT_COPIES };
        Budget::new(&self.limits).admit("the text of one sequence", cost, SEQUENCE_HELP)
    }

    /// The total of a way with this free total.
    pub(super) fn amount(&self, total: &UBig) -> Amount {
        self.unit.amount(total + &self.inventory.required_total, self.decimals)
    }

    /// A way with no terms yet.
    pub(super) fn blank(&self, total: Amount) -> Way {
        let way = Way::mix(&self.moves, total, vec![Natural::default(); self.given.len()]);
        if self.inventory.ordered { way.in_order(Vec::new()) } else { way }
    }

    pub(super) fn way(&self, total: Amount, pick: &Pick) -> Way {
        let mut uses = vec![Natural::default(); self.given.len()];
        match pick {
            Pick::Mix(mix) => {
                mix.iter().chain(&self.inventory.required).for_each(|(place, more)| uses[self.given[*place]].0 += more);
                Way::mix(&self.moves, total, uses)
            }
            Pick::Sequence(places) => {
                let mut way = self.blank(total);
                places.iter().for_each(|&place| way.push_move(self.given[place]));
                way
            }
        }
    }
}
