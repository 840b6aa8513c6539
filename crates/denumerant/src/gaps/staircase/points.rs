//! Comparing steps.
//!
//! Whether one step contains another depends only on their order on each axis. So a step is held as its *ranks* among
//! the uses that occur there, and two are compared by one vector operation, whatever the size of the numbers.
//! The loops over axes are plain ones, since `array::from_fn` is not inlined in every build.

/// A rank on each axis, and 0 on the spare ones. No uses have the rank 0.
pub(super) type Point<const N: usize> = [u16; N];

/// Whether `high` contains `low`.
#[inline(always)]
pub(super) fn is_below<const N: usize>(low: &Point<N>, high: &Point<N>) -> bool {
    (0..N).fold(true, |all, axis| all & (low[axis] <= high[axis]))
}

#[inline(always)]
fn raised<const N: usize>(point: &Point<N>, floor: &Point<N>) -> Point<N> {
    let mut raised = *point;
    for axis in 0..N {
        raised[axis] = point[axis].max(floor[axis]);
    }
    raised
}

/// Room for finding the lowest of some points.
#[derive(Default)]
pub(super) struct Sieve<const N: usize> {
    /// Each has a key, with the sum of its ranks in the upper half and its place in the lower.
    candidates: Vec<(Point<N>, u64)>,
}

impl<const N: usize> Sieve<N> {
    /// Raises `points` to `floor`, and passes on the place and the raised point of each that then contains no other.
    /// Of equal points it passes on one. It gives the number of comparisons that it made.
    ///
    /// The point with the least sum contains no other, and those that contain it drop out. That is repeated with the
    /// rest, in passes that have no branch to mispredict.
    #[inline]
    pub(super) fn lowest(
        &mut self,
        points: &[Point<N>],
        floor: &Point<N>,
        mut found: impl FnMut(usize, Point<N>),
    ) -> usize {
        let (mut least, mut compared) = (u64::MAX, points.len());
        self.candidates.clear();
        for (place, point) in points.iter().enumerate() {
            let point = raised(point, floor);
            let mut sum = 0;
            for &rank in &point {
                sum += u32::from(rank);
            }
            let key = u64::from(sum) << u32::BITS | place as u64;
            least = least.min(key);
            self.candidates.push((point, key));
        }
        let mut rest = &mut self.candidates[..];
        while !rest.is_empty() {
            let place = std::mem::replace(&mut least, u64::MAX) as u32 as usize;
            let low = raised(&points[place], floor);
            found(place, low);
            let mut kept = 0;
            for place in 0..rest.len() {
                let (point, key) = rest[place];
                let drops_out = is_below(&low, &point);
                rest[kept] = (point, key);
                kept += usize::from(!drops_out);
                least = least.min(key | u64::from(drops_out).wrapping_neg());
            }
            compared += rest.len();
            rest = &mut rest[..kept];
        }
        compared
    }
}

/// Points whose ranks are kept up to date as more are added.
pub(super) struct Ranked<T, const N: usize> {
    /// For each axis, the uses that have occurred, rising from 0.
    uses: Vec<Vec<T>>,
    pub(super) points: Vec<Point<N>>,
}

impl<T: Clone + Default + Ord, const N: usize> Ranked<T, N> {
    pub(super) fn new(axes: usize) -> Self {
        Self { uses: vec![vec![T::default()]; axes], points: Vec::new() }
    }

    /// The highest point that the positive part of `relation` contains.
    #[inline]
    pub(super) fn point_below(&self, relation: &[T]) -> Point<N> {
        let mut point = [0; N];
        for ((rank, uses), entry) in point.iter_mut().zip(&self.uses).zip(relation) {
            if *entry > uses[0] {
                *rank = (uses.partition_point(|uses| uses <= entry) - 1) as u16;
            }
        }
        point
    }

    /// Gives ranks to the positive part of `relation`, and makes room for them among the points. `None` if the ranks of
    /// an axis are used up.
    pub(super) fn make_point(&mut self, relation: &[T]) -> Option<Point<N>> {
        let (mut point, mut last_unmoved) = (self.point_below(relation), [u16::MAX; N]);
        for (axis, (uses, entry)) in self.uses.iter_mut().zip(relation).enumerate() {
            if uses[usize::from(point[axis])] < *entry {
                u16::try_from(uses.len()).ok()?;
                last_unmoved[axis] = point[axis];
                point[axis] += 1;
                uses.insert(point[axis].into(), entry.clone());
            }
        }
        for old in &mut self.points {
            for axis in 0..N {
                old[axis] += u16::from(old[axis] > last_unmoved[axis]);
            }
        }
        Some(point)
    }

    /// How many ranks there are on all the axes.
    pub(super) fn ranks(&self) -> usize {
        self.uses.iter().map(Vec::len).sum()
    }
}
