//! Ways drawn uniformly: each is the way whose rank is a uniform number below the count.
//!
//! The numbers come from a PCG generator by rejection, and a rank's way does not depend on how it is found, so a seed gives the
//! same draws on every machine and under any limits.

use std::time::Duration;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::cursor::{Cursor, go_on};
use super::inventory::{Inventory, Pick, Setting};
use super::rank::{self, Ranker, Shuffles};
use super::walk::{Vigil, rationed, unless_over_limit};
use super::window::Window;
use crate::arith::big;
use crate::error::Result;
use crate::model::{Amount, Natural, Question, Way};
use crate::runtime::{Budget, Instant, entropy};

/// So few ways may be listed once, and drawn from the list.
const FEW_WAYS: usize = 1 << 16;
/// A count that takes less is made without trying to list the ways first.
const QUICK_SECONDS: f64 = 0.01;
/// Listing is tried for no longer, so that a refusal still comes soon.
const MOST_LISTING_SECONDS: f64 = 0.4;
/// The ways that are held at a time take no more.
const MOST_BYTES: f64 = (64 << 20) as f64;
/// Draws are made together, first so many, then ever more for as long as that pays.
const FIRST_BATCH: u64 = 64;
const BATCH_GROWTH: u64 = 16;
const MOST_IN_BATCH: u64 = 1 << 16;
const SHORT_BATCH: Duration = Duration::from_millis(200);

impl Question {
    /// So many independent draws from the ways that total `target`, each exactly uniform; none if there is no way.
    ///
    /// A seed gives the same draws on every platform, and more draws begin with the same ones. Another version of this
    /// crate may give others. Without a seed they differ each time. They are not fit for secrets.
    ///
    /// # Errors
    ///
    /// If a modulus, a method or a check is set, or counting the ways would pass a limit.
    ///
    /// # Example
    ///
    /// ```
    /// use denumerant::{Bounds, Question};
    ///
    /// let dice = Question::new("1..6".parse()?).ordered(true).length(Bounds::exactly(3));
    /// for roll in dice.sample(10, 5, Some(1.into()))? {
    ///     assert_eq!(roll?.length(), 3);
    /// }
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn sample(&self, target: impl Into<Amount>, draws: u64, seed: Option<Natural>) -> Result<Samples> {
        self.only_with("sample", super::OPTIONS)?;
        let (target, budget) = (target.into(), Budget::new(&self.limits));
        let setting = Setting::new(self, target.decimals)?;
        let window = Window::new(&target.into(), &setting);
        let (count, source) = survey(&setting, &window, draws, &budget)?;
        Ok(Samples {
            amount: setting.amount(&window.total),
            total: window.total,
            left: if count.is_zero() { 0 } else { draws },
            random: Random::new(seed)?,
            ready: Default::default(),
            batch: FIRST_BATCH,
            last_batch_took: Duration::ZERO,
            setting,
            count,
            source,
        })
    }
}

/// How a number below the count becomes a way.
enum Source {
    List(Vec<Pick>),
    Ranks,
    Shuffles(Shuffles),
}

/// Counts the ways of a window of one total, and picks a source for `draws` of them.
fn survey(setting: &Setting, window: &Window, draws: u64, budget: &Budget<'_>) -> Result<(UBig, Source)> {
    let (inventory, total) = (&setting.inventory, &window.total);
    if window.is_empty() {
        return Ok((UBig::ZERO, Source::Ranks));
    }
    let mut ranker = Ranker::new(inventory);
    let seconds = unless_over_limit(ranker.foresee(total, budget))?.unwrap_or(f64::INFINITY);
    budget.check()?;
    if seconds > QUICK_SECONDS {
        let limits = rationed(&setting.limits, Duration::from_secs_f64(seconds.min(MOST_LISTING_SECONDS)));
        if let Some(list) = unless_over_limit(list_if_few(setting, window, &Vigil::new(&limits)))?.flatten() {
            return Ok((list.len().into(), Source::List(list)));
        }
        rank::foresee(inventory, total, &budget.renewed())?;
    }
    let count = ranker.count(total, budget)?;
    let (are_few, is_awkward) = (count <= FEW_WAYS.into(), inventory.ordered && !rank::fits_rows(inventory, total));
    if are_few
        && (is_awkward || count <= draws.into())
        && let Some(list) = list_if_few(setting, window, &Vigil::new(&setting.limits))?
    {
        return Ok((count, Source::List(list)));
    }
    let source =
        if is_awkward && !are_few { Source::Shuffles(Shuffles::new(inventory, total, budget)?) } else { Source::Ranks };
    Ok((count, source))
}

fn list_if_few(setting: &Setting, window: &Window, vigil: &Vigil<'_>) -> Result<Option<Vec<Pick>>> {
    let (mut cursor, mut list) = (Cursor::new(window.clone()), Vec::new());
    let mut room = MOST_BYTES.min(vigil.budget().memory() / 2.0);
    while cursor.find(setting, vigil.again(), &mut go_on)? {
        vigil.budget().check()?;
        let pick = cursor.pick();
        room -= match &pick {
            Pick::Mix(mix) => mix.iter().map(|term| size_of_val(term) + size_of_val(term.1.as_words())).sum(),
            Pick::Sequence(places) => size_of_val(&places[..]),
        } as f64;
        if list.len() == FEW_WAYS || room < 0.0 {
            return Ok(None);
        }
        list.push(pick);
    }
    Ok(Some(list))
}

/// The draws of a [sample](Question::sample), made as they are asked for. It ends after an error.
pub struct Samples {
    setting: Setting,
    amount: Amount,
    /// The free total.
    total: UBig,
    count: UBig,
    source: Source,
    random: Random,
    /// The draws that are still to be given, `ready` among them.
    left: u64,
    ready: std::vec::IntoIter<Pick>,
    batch: u64,
    last_batch_took: Duration,
}

impl Samples {
    /// Whether the next draw comes at once. If not, this is the moment to flush any output.
    ///
    /// ```
    /// let draws = denumerant::Question::default().sample(20, 100, None)?;
    /// assert!(draws.is_ready());
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn is_ready(&self) -> bool {
        self.ready.len() > 0 || matches!(self.source, Source::List(_))
    }

    fn draw(&mut self) -> Result<Way> {
        if let Source::List(list) = &self.source {
            return Ok(self.setting.way(self.amount.clone(), &list[self.random.index_below(list.len())]));
        }
        if self.ready.len() == 0 {
            self.ready = self.draw_batch()?.into_iter();
        }
        Ok(self.setting.way(self.amount.clone(), &self.ready.next().expect("a batch is not empty")))
    }

    fn draw_batch(&mut self) -> Result<Vec<Pick>> {
        let (inventory, budget, started) = (&self.setting.inventory, Budget::new(&self.setting.limits), Instant::now());
        let fitting = MOST_BYTES.min(budget.memory() / 4.0) / bytes_a_draw(inventory, &self.total, &self.count);
        let mut draws = self.batch.min(self.left).min(fitting as u64).max(1);
        if let Source::Shuffles(shuffles) = &self.source {
            let mut picks = Vec::new();
            while picks.is_empty() || (picks.len() < draws as usize && started.elapsed() < SHORT_BATCH) {
                let mut sequence = shuffles.mix(self.random.below(&self.count), &budget)?;
                (1..sequence.len()).for_each(|last| sequence.swap(last, self.random.index_below(last + 1)));
                picks.push(Pick::Sequence(sequence));
            }
            return Ok(picks);
        }
        loop {
            let mut random = self.random.clone();
            let ranks = (0..draws).map(|_| random.below(&self.count)).collect();
            match rank::unrank(inventory, &self.total, &self.count, ranks, &budget) {
                // The limits hold for each draw, so fewer at a time may do.
                Err(error) if error.is_over_limit() && draws > 1 && budget.check().is_ok() => {
                    draws = draws.div_ceil(BATCH_GROWTH)
                }
                picks => {
                    // While the time hardly grows with the batch, it is all set-up.
                    let took = started.elapsed();
                    let pays = took < SHORT_BATCH || self.last_batch_took.is_zero() || took < 2 * self.last_batch_took;
                    if draws == self.batch
                        && pays
                        && took.as_secs_f64() * 2.0 * (BATCH_GROWTH as f64) < budget.seconds()
                    {
                        (self.batch, self.last_batch_took) = ((draws * BATCH_GROWTH).min(MOST_IN_BATCH), took);
                    }
                    self.random = random;
                    return picks;
                }
            }
        }
    }
}

/// At most what one draw takes while it is made and held.
fn bytes_a_draw(inventory: &Inventory, total: &UBig, count: &UBig) -> f64 {
    let smallest = inventory.usable(total).last().map_or(UBig::ZERO, |(_, smallest)| total / &smallest.value);
    let longest = big::approx(inventory.free.length.most().map_or(&smallest, |most| most.min(&smallest)));
    let terms = match inventory.ordered {
        true => 16.0 * (longest + big::approx(&inventory.required_length)),
        // Distinct moves add up quickly.
        false => {
            let terms = longest.min(inventory.free.moves.len() as f64).min(2.0 * big::approx(total).sqrt());
            terms * (48 + size_of_val(total.as_words())) as f64
        }
    };
    128.0 + terms + size_of_val(count.as_words()) as f64
}

impl Iterator for Samples {
    type Item = Result<Way>;

    fn next(&mut self) -> Option<Self::Item> {
        let way = (self.left > 0).then(|| self.draw())?.and_then(|way| self.setting.admit_text(&way).map(|()| way));
        self.left = if way.is_ok() { self.left - 1 } else { 0 };
        Some(way)
    }
}

impl std::fmt::Debug for Samples {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Samples").finish_non_exhaustive()
    }
}

#[derive(Clone)]
struct Random(Pcg64);

impl Random {
    /// Every part of a long seed goes into the key.
    fn new(seed: Option<Natural>) -> Result<Self> {
        let mut key = [0; 32];
        for part in seed.map_or_else(|| entropy::bytes(key.len()), |seed| Ok(seed.to_le_bytes()))?.chunks(key.len()) {
            key.iter_mut().zip(part).for_each(|(byte, other)| *byte ^= other);
            Pcg64::from_seed(key).fill_bytes(&mut key);
        }
        Ok(Self(Pcg64::from_seed(key)))
    }

    /// The same number as [`below`](Self::below) would give.
    fn index_below(&mut self, bound: usize) -> usize {
        let mask = (bound as u64).next_power_of_two() - 1;
        std::iter::repeat_with(|| self.0.next_u64() & mask).find(|&index| index < bound as u64).unwrap_or(0) as usize
    }

    fn below(&mut self, bound: &UBig) -> UBig {
        let bits = (bound - UBig::ONE).bit_len();
        loop {
            let words = (0..bits.div_ceil(64).max(1)).flat_map(|_| self.0.next_u64().to_le_bytes());
            let mut number = UBig::from_le_bytes(&words.collect::<Vec<u8>>());
            number.clear_high_bits(bits);
            if number < *bound {
                return number;
            }
        }
    }
}
