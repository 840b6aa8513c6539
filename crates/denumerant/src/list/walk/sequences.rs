//! The sequences of one total, depth first.
//!
//! A sequence can be completed just when some mix completes it, so a move is taken only if the search for mixes finds
//! one, and there is no dead end. A required use is always safe, as the free total and length leave it out.

use dashu_int::UBig;

use super::levels::{Levels, State};
use super::memo::Memo;
use super::mixes::Search;
use super::number::Number;
use super::{Pace, Walk};
use crate::error::Result;
use crate::list::inventory::{Inventory, Pick, Setting, admit_sequence};
use crate::model::Way;
use crate::runtime::Budget;

/// A move that has required or free uses.
struct Item {
    place: usize,
    /// Its level, if it has free uses.
    level: Option<usize>,
    least: usize,
    /// The most uses, required ones included.
    most: usize,
    /// What a free use adds to the code of the stock that is taken; 0 if its stock cannot run out.
    digit: u128,
    taken: usize,
}

pub(super) struct SequenceWalk<N> {
    /// With all the stock.
    search: Search<N>,
    items: Vec<Item>,
    item_of_level: Vec<usize>,
    /// The items of the sequence so far.
    path: Vec<usize>,
    /// So many of them are as they were last written.
    written: usize,
    state: State<N>,
    /// The required uses that are still to come.
    owed: usize,
    /// The free uses taken from each stock, as digits of one number.
    code: u128,
    has_stock: bool,
    /// Whether a state can be completed. There is none if the stocks are too many for a code.
    known: Option<Memo<(State<N>, u128), bool>>,
}

impl<N: Number> SequenceWalk<N> {
    pub(super) fn new(inventory: &Inventory, levels: Levels<N>, budget: &Budget) -> Result<Self> {
        let count = |uses: &UBig| usize::try_from(uses).unwrap_or(usize::MAX);
        let item = |place, level, least, most| Item { place, level, least, most, digit: 0, taken: 0 };
        let free =
            (0..levels.len()).map(|level| item(levels[level].place, Some(level), 0, count(&levels[level].stock.big())));
        let required = inventory.required.iter().map(|(place, least)| item(*place, None, count(least), count(least)));
        let mut items: Vec<Item> = free.chain(required).collect();
        items.sort_by_key(|item| item.place);
        items.dedup_by(|required, free| {
            let is_same = required.place == free.place;
            if is_same {
                (free.least, free.most) = (required.least, required.least.saturating_add(free.most));
            }
            is_same
        });

        let (mut next_digit, mut has_stock, mut item_of_level) = (Some(1u128), false, Vec::new());
        for (index, item) in items.iter_mut().enumerate() {
            let Some(level) = item.level.map(|level| &levels[level]) else { continue };
            item_of_level.push(index);
            if level.stock < levels.ceiling.over(&level.value) {
                (has_stock, item.digit) = (true, next_digit.unwrap_or(0));
                next_digit = next_digit.and_then(|digit| digit.checked_mul((item.most - item.least) as u128 + 1));
            }
        }
        let known = next_digit.map(|_| Memo::new(2 * levels.ceiling.bytes() + 32, budget.memory()));
        if known.is_none() {
            items.iter_mut().for_each(|item| item.digit = 0);
        }
        let (search, state) = (Search::new(levels), State { rest: N::ZERO, used: N::ZERO });
        Ok(Self {
            search,
            items,
            item_of_level,
            path: Vec::new(),
            written: 0,
            state,
            owed: 0,
            code: 0,
            has_stock,
            known,
        })
    }

    /// Goes to a whole sequence, given by places.
    fn follow(&mut self, total: &UBig, places: &[usize]) {
        self.items.iter_mut().for_each(|item| item.taken = 0);
        self.path.clear();
        (self.state, self.written, self.code) = (State { rest: N::of(total), used: N::ZERO }, 0, 0);
        self.owed = self.items.iter().map(|item| item.least).sum();
        for &place in places {
            self.take(self.items.partition_point(|item| item.place < place));
        }
    }

    #[inline(always)]
    fn take(&mut self, index: usize) {
        let item = &mut self.items[index];
        match item.level.filter(|_| item.taken >= item.least) {
            Some(level) => {
                self.state = self.search.levels.after(level, &N::ONE, &self.state);
                self.code += item.digit;
            }
            None => self.owed -= 1,
        }
        item.taken += 1;
        self.path.push(index);
    }

    #[inline(always)]
    fn give_back(&mut self) -> Option<usize> {
        let index = self.path.pop()?;
        let item = &mut self.items[index];
        item.taken -= 1;
        match item.level.filter(|_| item.taken >= item.least) {
            Some(level) => {
                self.state = self.search.levels.before(level, &N::ONE, &self.state);
                self.code -= item.digit;
            }
            None => self.owed += 1,
        }
        Some(index)
    }

    /// Takes the first item from `first` on after which the sequence can be completed, and says whether there is one.
    #[inline(always)]
    fn take_from(&mut self, mut first: usize, pace: &mut Pace<'_>) -> Result<bool> {
        let levels = &self.search.levels;
        let fitting = match levels.room(&self.state.used).is_some_and(|room| room.is_zero()) {
            true => levels.len(),
            false => levels.first_usable(0, &self.state),
        };
        if self.owed == 0 {
            first = first.max(self.item_of_level.get(fitting).copied().unwrap_or(usize::MAX));
        }
        for index in first..self.items.len() {
            let item = &self.items[index];
            let is_safe = match item.level {
                _ if item.taken < item.least => true,
                Some(level) if level >= fitting && item.taken < item.most => self.can_follow(index, level, pace)?,
                _ => false,
            };
            if is_safe {
                self.take(index);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the sequence can be completed after a free use of an item.
    #[inline(always)]
    fn can_follow(&mut self, index: usize, level: usize, pace: &mut Pace<'_>) -> Result<bool> {
        let levels = &self.search.levels;
        let after = levels.after(level, &N::ONE, &self.state);
        if after.rest.is_zero() {
            return Ok(levels.need(&after.used).is_zero());
        }
        let key = (levels.key(&after), self.code + self.items[index].digit);
        if let Some(known) = self.known.as_ref().and_then(|known| known.get(&key)) {
            return Ok(known);
        }
        self.take(index);
        let found = self.search_for_completion(key, pace);
        self.give_back();
        found
    }

    #[cold]
    fn search_for_completion(&mut self, key: (State<N>, u128), pace: &mut Pace<'_>) -> Result<bool> {
        let mut found = self.search.start(self.state.clone(), pace)?;
        // The mix that was found with all the stock often fits in what is left of it.
        let left = |item: &Item| UBig::from(item.most - item.taken.max(item.least));
        let at = |place: usize| &self.items[self.items.partition_point(|item| item.place < place)];
        if found && self.has_stock && self.search.mix().iter().any(|(place, uses)| *uses > left(at(*place))) {
            let left = |level: usize| N::of(&left(&self.items[self.item_of_level[level]]));
            let mut search = Search::new(self.search.levels.restocked(&self.state.rest, left));
            pace.tick(search.levels.weight * search.levels.len() as u64)?;
            found = search.start(self.state.clone(), pace)?;
        }
        if let Some(known) = &mut self.known {
            known.insert(key, found);
        }
        Ok(found)
    }
}

impl<N: Number> Walk for SequenceWalk<N> {
    fn start(&mut self, inventory: &Inventory, total: &UBig, pace: &mut Pace<'_>) -> Result<bool> {
        let found = self.search.start(State { rest: N::of(total), used: N::ZERO }, pace)?;
        if found {
            self.follow(total, &inventory.spell_out(&self.search.mix(), pace.budget())?);
        }
        Ok(found)
    }

    fn step(&mut self, pace: &mut Pace<'_>) -> Result<bool> {
        loop {
            let Some(index) = self.give_back() else { return Ok(false) };
            self.written = self.written.min(self.path.len());
            if self.take_from(index + 1, pace)? {
                break;
            }
        }
        while !self.state.rest.is_zero() || self.owed > 0 {
            if self.path.len() == self.path.capacity() {
                admit_sequence(2.0 * self.path.len() as f64, pace.budget())?;
            }
            let taken = self.take_from(0, pace)?;
            assert!(taken, "the sequence can be completed");
        }
        Ok(true)
    }

    fn land(&mut self, total: &UBig, pick: &Pick) {
        let Pick::Sequence(places) = pick else { unreachable!("order matters here") };
        self.follow(total, places);
    }

    fn leap(&self, least: &UBig, steps: u64, pace: &mut Pace<'_>) -> Result<Option<UBig>> {
        super::leap::least_total_from(&self.search.levels, least, steps, pace)
    }

    fn write(&mut self, setting: &Setting, way: &mut Way) -> usize {
        let kept = std::mem::replace(&mut self.written, self.path.len());
        way.keep_terms(kept);
        self.path[kept..].iter().for_each(|&index| way.push_move(setting.given[self.items[index].place]));
        kept
    }

    fn pick(&self) -> Pick {
        Pick::Sequence(self.path.iter().map(|&index| self.items[index].place).collect())
    }
}
