//! What a meeting chooses from, and how that is shared among the four lists.
//!
//! Each list holds the *changes* that its quarter of the choices can make to a given mix.

use std::cmp::Reverse;

/// No list has more than 2 to this power of changes. So no change that is listed takes more different choices either,
/// since every subset of them would be a change too.
pub(super) const MOST_LIST_BITS: u32 = 28;

/// One use more or fewer of an item, which may be chosen several times.
#[derive(Clone)]
pub(crate) struct Choice {
    /// `None` for a choice that only makes up the length.
    pub(crate) item: Option<usize>,
    pub(crate) is_removal: bool,
    pub(crate) most: u64,
    /// What it adds to the sum that must meet the window.
    pub(crate) key: i128,
    /// What it uses up of a limit that all the choices share. It is not negative.
    pub(crate) load: i128,
    pub(crate) score: i128,
}

/// What a change must keep to: the least and the most of each.
#[derive(Clone, Copy)]
pub(crate) struct ChangeBounds {
    pub(crate) loads: [i128; 2],
    pub(crate) additions: [u64; 2],
    pub(crate) most_removals: u64,
}

/// The choices of one of the four lists.
pub(crate) struct Quarter {
    /// The removals and then the additions, each by rising load.
    pub(crate) choices: Vec<Choice>,
    removals: usize,
    pub(super) scope: ChangeBounds,
    /// If the keys are residues: their modulus, and how many times each is listed, a modulus apart.
    pub(super) laps: Option<(i128, usize)>,
}

/// What a change adds up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    load: i128,
    additions: u64,
    removals: u64,
}

impl ChangeBounds {
    #[inline]
    pub(super) fn is_met_by(&self, tally: Tally) -> bool {
        (self.loads[0]..=self.loads[1]).contains(&tally.load) && tally.additions >= self.additions[0]
    }
}

impl Quarter {
    pub(crate) fn new(mut choices: Vec<Choice>, scope: ChangeBounds) -> Self {
        choices.sort_by_key(|choice| (!choice.is_removal, choice.load));
        Self { removals: choices.partition_point(|choice| choice.is_removal), choices, scope, laps: None }
    }

    /// The outer and the inner quarter of each half, such that the halves have about equally many changes. `outer_share` is
    /// the size of an outer list beside its inner list, in bits. A short outer list is quicker to slice, and slower to make.
    pub(crate) fn share_out(mut choices: Vec<Choice>, scope: ChangeBounds, outer_share: f64) -> [Self; 4] {
        for choice in &mut choices {
            let allowed = if choice.is_removal { scope.most_removals } else { scope.additions[1] };
            let fitting = scope.loads[1].checked_div(choice.load).and_then(|fitting| fitting.try_into().ok());
            choice.most = choice.most.min(allowed).min(fitting.unwrap_or(u64::MAX));
        }
        choices.retain(|choice| choice.most > 0);
        choices.sort_by_key(|choice| (Reverse(choice.most), choice.load));
        let (mut quarters, mut sizes) = (<[Vec<Choice>; 4]>::default(), [0.0; 4]);
        for choice in choices {
            let outer = if sizes[2] + sizes[3] < sizes[0] + sizes[1] { 2 } else { 0 };
            let list = outer + usize::from(outer_share * sizes[outer + 1] <= sizes[outer]);
            sizes[list] += (choice.most as f64).ln_1p();
            quarters[list].push(choice);
        }
        quarters.map(|choices| Self::new(choices, scope))
    }

    /// Makes the keys residues. Gives the one sum that the quarters can then meet just where they meet `residue`.
    pub(crate) fn reduce_modulo(quarters: &mut [Self; 4], modulus: i128, residue: i128) -> i128 {
        // Four residues add up to less than four moduli, and the first quarter makes up the rest.
        quarters.iter_mut().zip([4, 1, 1, 1]).for_each(|(quarter, laps)| quarter.laps = Some((modulus, laps)));
        residue + 3 * modulus
    }

    /// No key or score of a change is larger in size.
    pub(super) fn reach(&self) -> f64 {
        let reach = |choice: &Choice| (choice.key as f64).abs().max((choice.score as f64).abs()) * choice.most as f64;
        self.choices.iter().map(reach).sum::<f64>()
            + self.laps.map_or(0.0, |(modulus, laps)| modulus as f64 * laps as f64)
    }

    /// How many changes it takes to make its list; `None` if that is more than `most`.
    pub(super) fn count(&self, most: usize) -> Option<usize> {
        let (most, laps) = (most.min(1 << MOST_LIST_BITS), self.laps.map_or(1, |(_, laps)| laps));
        let mut count = laps;
        self.for_each_change((), |(), _, _, _| {
            count += laps;
            (count <= most).then_some(())
        })?;
        Some(count)
    }

    /// Gives `visit` each change but the empty one, until it gives `None`. Its arguments are what it gave for the earlier
    /// change, and the place and the count of the choice that is added to that. `nothing` stands for the empty change.
    pub(super) fn for_each_change<T: Copy>(
        &self,
        nothing: T,
        mut visit: impl FnMut(T, usize, u32, Tally) -> Option<T>,
    ) -> Option<()> {
        self.extend(0, Tally::default(), nothing, 0, &mut visit)
    }

    /// Visits each change that adds choices from `first` on to an earlier change.
    fn extend<T: Copy>(
        &self,
        first: usize,
        tally: Tally,
        earlier: T,
        depth: u32,
        visit: &mut impl FnMut(T, usize, u32, Tally) -> Option<T>,
    ) -> Option<()> {
        let ChangeBounds { loads: [_, most_load], additions: [_, most_additions], most_removals } = self.scope;
        (depth <= MOST_LIST_BITS).then_some(())?;
        let kinds = [
            (first..self.removals, most_removals - tally.removals),
            (first.max(self.removals)..self.choices.len(), most_additions - tally.additions),
        ];
        for (places, room) in kinds.into_iter().filter(|(_, room)| *room > 0) {
            for place in places.take_while(|&place| tally.load + self.choices[place].load <= most_load) {
                let (choice, mut next) = (&self.choices[place], tally);
                for count in 1..=choice.most.min(room) {
                    next.load += choice.load;
                    *(if choice.is_removal { &mut next.removals } else { &mut next.additions }) += 1;
                    if next.load > most_load {
                        break;
                    }
                    let change = visit(earlier, place, count as u32, next)?;
                    if choice.is_removal || (count < room && next.load + choice.load <= most_load) {
                        self.extend(place + 1, next, change, depth + 1, visit)?;
                    }
                }
            }
        }
        Some(())
    }
}
