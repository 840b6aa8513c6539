//! The four lists of a search for the best mix. Each holds the *changes* that some choices can make to a given mix.

use std::cmp::Reverse;

use super::sums::Sum;

/// No list is longer. A change of more different choices than this has bits would have too many parts to list.
const MOST_BITS: u32 = 28;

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
pub(crate) struct Scope {
    pub(crate) loads: [i128; 2],
    pub(crate) additions: [u64; 2],
    pub(crate) most_removals: u64,
}

/// The choices of one list.
pub(crate) struct Quarter {
    /// The removals and then the additions, each by rising load.
    pub(crate) choices: Vec<Choice>,
    removals: usize,
    scope: Scope,
    /// If the keys are residues: their modulus, and how many times each is listed, a modulus apart.
    laps: Option<(i128, usize)>,
}

/// A change: an earlier change, and one more choice so many times. Change 0 chooses nothing.
#[derive(Clone, Copy, Default)]
struct Link {
    previous: u32,
    choice: u32,
    count: u32,
}

/// What a change adds up to.
#[derive(Clone, Copy, Default)]
struct Tally {
    load: i128,
    additions: u64,
    removals: u64,
}

/// What is known of the changes of a group, in the order of their keys.
pub(super) struct Changes<S> {
    /// It is empty if no choice has a score.
    scores: Vec<S>,
    links: Vec<u32>,
    trail: Vec<Link>,
}

impl Quarter {
    pub(crate) fn new(mut choices: Vec<Choice>, scope: Scope) -> Self {
        choices.sort_by_key(|choice| (!choice.is_removal, choice.load));
        Self { removals: choices.partition_point(|choice| choice.is_removal), choices, scope, laps: None }
    }

    /// The outer and the inner group of each half, such that the halves have about equally many changes. `outer_share` is
    /// the size of an outer list beside its inner list, in bits. A short outer list is quicker to slice, and slower to make.
    pub(crate) fn share_out(mut choices: Vec<Choice>, scope: Scope, outer_share: f64) -> [Self; 4] {
        for choice in &mut choices {
            let allowed = if choice.is_removal { scope.most_removals } else { scope.additions[1] };
            let fitting = scope.loads[1].checked_div(choice.load).and_then(|fitting| fitting.try_into().ok());
            choice.most = choice.most.min(allowed).min(fitting.unwrap_or(u64::MAX));
        }
        choices.retain(|choice| choice.most > 0);
        choices.sort_by_key(|choice| (Reverse(choice.most), choice.load));
        let (mut groups, mut sizes) = (<[Vec<Choice>; 4]>::default(), [0.0; 4]);
        for choice in choices {
            let outer = if sizes[2] + sizes[3] < sizes[0] + sizes[1] { 2 } else { 0 };
            let list = outer + usize::from(outer_share * sizes[outer + 1] <= sizes[outer]);
            sizes[list] += (choice.most as f64).ln_1p();
            groups[list].push(choice);
        }
        groups.map(|choices| Self::new(choices, scope))
    }

    /// Makes the keys residues. Gives the one sum that the groups can then meet just where they meet `residue`.
    pub(crate) fn reduce_modulo(groups: &mut [Self; 4], modulus: i128, residue: i128) -> i128 {
        // Four residues add up to less than four moduli, and the first group makes up the rest.
        groups.iter_mut().zip([4, 1, 1, 1]).for_each(|(group, laps)| group.laps = Some((modulus, laps)));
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
        let (most, laps) = (most.min(1 << MOST_BITS), self.laps.map_or(1, |(_, laps)| laps));
        let mut count = laps;
        self.extend(0, Tally::default(), (), 0, &mut |(), _, _, _| {
            count += laps;
            (count <= most).then_some(())
        })?;
        Some(count)
    }

    /// Its keys times `sign`, rising, and their changes. There are so many to [count](Self::count).
    pub(super) fn list<S: Sum>(&self, count: usize, sign: i128) -> (Vec<S>, Changes<S>) {
        let Scope { loads, additions, .. } = self.scope;
        let is_listed = |tally: Tally| (loads[0]..=loads[1]).contains(&tally.load) && tally.additions >= additions[0];
        let is_scored = self.choices.iter().any(|choice| choice.score != 0);
        let (mut keys, mut trail, mut scores) = (Vec::with_capacity(count), Vec::with_capacity(count), Vec::new());
        let mut add = |link: Link, key: i128, score: i128, tally: Tally| {
            let index = trail.len() as u32;
            match self.laps {
                None => keys.extend(is_listed(tally).then_some((S::of(sign * key), index))),
                Some((modulus, laps)) => {
                    keys.extend((0..laps as i128).map(|lap| (S::of(sign * (key % modulus + lap * modulus)), index)));
                }
            }
            scores.extend(is_scored.then_some(S::of(score)));
            trail.push(link);
            (index, key, score)
        };
        let nothing = add(Link::default(), 0, 0, Tally::default());
        self.extend(0, Tally::default(), nothing, 0, &mut |(previous, key, score), place, count, tally| {
            let (choice, times) = (&self.choices[place], i128::from(count));
            let link = Link { previous, choice: place as u32, count };
            Some(add(link, key + times * choice.key, score + times * choice.score, tally))
        });
        keys.sort_unstable_by_key(|(key, _)| *key);
        let (keys, links): (_, Vec<u32>) = keys.into_iter().unzip();
        let scores = links.iter().map_while(|&link| scores.get(link as usize).copied()).collect();
        (keys, Changes { scores, links, trail })
    }

    /// Visits each change that adds choices from `first` on to an earlier change, until `visit` gives `None`.
    fn extend<T: Copy>(
        &self,
        first: usize,
        tally: Tally,
        earlier: T,
        depth: u32,
        visit: &mut impl FnMut(T, usize, u32, Tally) -> Option<T>,
    ) -> Option<()> {
        let Scope { loads: [_, most_load], additions: [_, most_additions], most_removals } = self.scope;
        (depth <= MOST_BITS).then_some(())?;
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

impl<S: Sum> Changes<S> {
    /// The most memory for one change, while the list is made.
    pub(super) const BYTES: usize = 5 * size_of::<S>() + size_of::<Link>() + size_of::<u32>();

    #[inline]
    pub(super) fn score(&self, place: u32) -> S {
        self.scores.get(place as usize).copied().unwrap_or_default()
    }

    /// The places of a change's choices in their group, and how often it takes each.
    pub(super) fn choices(&self, place: u32) -> impl Iterator<Item = (usize, u32)> + Clone {
        let link = |index: u32| Some(self.trail[index as usize]).filter(|_| index > 0);
        let links = std::iter::successors(link(self.links[place as usize]), move |last| link(last.previous));
        links.map(|link| (link.choice as usize, link.count))
    }
}
