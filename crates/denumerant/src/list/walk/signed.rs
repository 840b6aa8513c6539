//! The walks where some moves are zero or negative.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Walk;
use crate::arith::big;
use crate::error::Result;
use crate::list::spelling::admit_sequence;
use crate::model::{Bounds, Way};
use crate::problem::{NormalForm, NormalQuestion, Pick, Problem, Window};
use crate::runtime::Budget;
use crate::runtime::turns::{Attempt, Turn};
use crate::search::walk::signed::SignedSearch;

pub(super) fn new(form: &NormalForm, window: &Window, budget: &Budget) -> Result<(Box<dyn Walk>, UBig)> {
    let (form, whole, bits) = (form.clone(), form.whole(), window.last.bit_len());
    let walk: Box<dyn Walk> = match form.free.ordered {
        false => Box::new(Mixes { search: SignedSearch::new(&whole, bits, budget)?, form, starting: None }),
        true => Box::new(Sequences { whole, form, bits, starting: None, at: Prefix::default() }),
    };
    Ok((walk, window.last.clone()))
}

struct Mixes {
    form: NormalForm,
    search: SignedSearch,
    /// The total whose first way was being looked for when the turn ended.
    starting: Option<UBig>,
}

impl Walk for Mixes {
    fn start(&mut self, form: &NormalForm, total: &UBig, turn: &mut Turn<'_>) -> Attempt<bool> {
        if self.starting.replace(total.clone()).as_ref() != Some(total) {
            self.search.begin(&form.total(total.clone()));
        }
        self.step(turn).inspect(|_| self.starting = None)
    }

    fn step(&mut self, turn: &mut Turn<'_>) -> Attempt<bool> {
        self.search.advance(turn)
    }

    fn land(&mut self, total: &UBig, pick: &Pick) {
        let Pick::Mix(mix) = pick else { unreachable!("order does not matter here") };
        self.search.land(&self.form.total(total.clone()), &self.form.all_uses(mix));
        self.starting = None;
    }

    fn write(&mut self, question: &NormalQuestion, way: &mut Way) -> usize {
        way.keep_terms(0);
        let used = self.search.uses().enumerate().filter(|(_, uses)| !uses.is_zero());
        used.for_each(|(place, uses)| way.push_term(question.given[place], uses));
        0
    }

    fn pick(&self) -> Pick {
        Pick::Mix(self.form.free_uses(self.search.uses()))
    }
}

/// A move is taken only if some mix completes the sequence after it. With signs a way can be the start of a longer way,
/// and the longer comes first.
struct Sequences {
    form: NormalForm,
    whole: Problem<IBig>,
    bits: usize,
    /// The total whose first way was being looked for when the turn ended.
    starting: Option<UBig>,
    at: Prefix,
}

#[derive(Default)]
struct Prefix {
    places: Vec<usize>,
    /// For each place, how often it is among those.
    taken: Vec<usize>,
    rest: IBig,
    /// The place to try after them. After the last place comes the prefix itself, and then the way back.
    next: usize,
    /// The search for a completion, while it is paused.
    search: Option<SignedSearch>,
    /// How many of the first places are unchanged since the way was last written.
    written: usize,
}

impl Sequences {
    fn follow(&mut self, total: &UBig, places: &[usize], next: usize) {
        let (taken, rest) = (vec![0; self.whole.moves.len()], self.form.total(total.clone()));
        self.at = Prefix { taken, rest, ..Prefix::default() };
        places.iter().for_each(|&place| self.take(place));
        self.at.next = next;
    }

    fn take(&mut self, place: usize) {
        self.at.places.push(place);
        self.at.taken[place] += 1;
        self.at.rest -= &self.whole.moves[place].value;
    }

    /// The mixes that may follow the prefix and then the move at `place`, if its stock and the length allow that.
    fn left_after(&self, place: usize) -> Option<Problem<IBig>> {
        let mut left =
            Problem { length: self.whole.length.after(&(self.at.places.len() + 1).into())?, ..self.whole.clone() };
        for (other, item) in left.moves.iter_mut().enumerate() {
            item.stock = item.stock.after(&(self.at.taken[other] + usize::from(other == place)).into())?;
        }
        Some(left)
    }

    fn can_follow(&mut self, place: usize, turn: &mut Turn<'_>) -> Attempt<bool> {
        if self.at.search.is_none() {
            let Some(left) = self.left_after(place) else { return Ok(false) };
            let search = self.at.search.insert(SignedSearch::new(&left, self.bits, turn.budget())?);
            search.begin(&(&self.at.rest - &self.whole.moves[place].value));
        }
        let is_found = self.at.search.as_mut().expect("it was just made").advance(turn)?;
        let length = self.at.search.take().filter(|_| is_found).map_or(UBig::ZERO, |search| search.uses().sum());
        admit_sequence(big::approx(&length) + self.at.places.len() as f64, turn.budget())?;
        Ok(is_found)
    }

    fn is_way(&self) -> bool {
        let is_enough = |bounds: &Bounds, uses: usize| *bounds.least() <= uses.into();
        (&self.at.rest).unsigned_abs().is_zero()
            && is_enough(&self.whole.length, self.at.places.len())
            && self.whole.moves.iter().zip(&self.at.taken).all(|(item, &taken)| is_enough(&item.stock, taken))
    }
}

impl Walk for Sequences {
    fn start(&mut self, _: &NormalForm, total: &UBig, turn: &mut Turn<'_>) -> Attempt<bool> {
        if self.starting.replace(total.clone()).as_ref() != Some(total) {
            self.follow(total, &[], 0);
        }
        self.step(turn).inspect(|_| self.starting = None)
    }

    fn step(&mut self, turn: &mut Turn<'_>) -> Attempt<bool> {
        loop {
            let (place, moves) = (self.at.next, self.whole.moves.len());
            if place > moves {
                let Some(last) = self.at.places.pop() else { return Ok(false) };
                self.at.taken[last] -= 1;
                self.at.rest += &self.whole.moves[last].value;
                (self.at.next, self.at.written) = (last + 1, self.at.written.min(self.at.places.len()));
            } else if place < moves && self.can_follow(place, turn)? {
                self.take(place);
                self.at.next = 0;
            } else {
                self.at.next += 1;
                if place == moves && self.is_way() {
                    return Ok(true);
                }
            }
        }
    }

    fn land(&mut self, total: &UBig, pick: &Pick) {
        let Pick::Sequence(places) = pick else { unreachable!("order matters here") };
        self.follow(total, places, self.whole.moves.len() + 1);
        self.starting = None;
    }

    fn write(&mut self, question: &NormalQuestion, way: &mut Way) -> usize {
        let kept = std::mem::replace(&mut self.at.written, self.at.places.len());
        way.keep_terms(kept);
        self.at.places[kept..].iter().for_each(|&place| way.push_move(question.given[place]));
        kept
    }

    fn pick(&self) -> Pick {
        Pick::Sequence(self.at.places.clone())
    }
}
