//! The one way to choose among methods.
//!
//! A method is considered only if it declares every [feature](Features) of the problem. It then makes a [`Bid`], and the
//! [`Auction`] takes the quickest bid that keeps to the limits. If none does, the refusal is that of the quickest.

use crate::error::Result;
use crate::problem::Features;

/// The first method that declares the `needed` features, for methods that are listed from the quickest to the most
/// general. If there is none, the error says that no method can do the `task`.
pub(crate) fn first_fit<M>(
    task: &str,
    needed: Features,
    methods: impl IntoIterator<Item = (Features, M)>,
) -> Result<M> {
    let fitting = methods.into_iter().find(|(handles, _)| handles.covers(needed));
    fitting.map(|(_, method)| method).ok_or_else(|| needed.refusal(task))
}

/// Bids are compared by their standing first, and only then by their time. The best is listed first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Standing {
    Acceptable,
    /// It keeps to the limits, but should be taken only if no other bid does.
    LastResort,
    OverLimit,
}

/// A method's offer to do the work in an estimated number of `seconds`.
pub(crate) struct Bid<M> {
    pub(crate) method: M,
    pub(crate) standing: Standing,
    pub(crate) seconds: f64,
}

impl<M> Bid<M> {
    /// The same offer, with `change` applied to the description of its method.
    pub(crate) fn map<N>(self, change: impl FnOnce(M) -> N) -> Bid<N> {
        Bid { method: change(self.method), standing: self.standing, seconds: self.seconds }
    }

    /// Makes an acceptable bid a last resort, if `condition` holds.
    pub(crate) fn last_resort_if(self, condition: bool) -> Self {
        let is_demoted = condition && self.standing == Standing::Acceptable;
        Self { standing: if is_demoted { Standing::LastResort } else { self.standing }, ..self }
    }
}

impl<M> Bid<Result<M>> {
    /// A bid that carries its own refusal, if `verdict` is one.
    pub(crate) fn new(method: M, seconds: f64, verdict: Result<()>) -> Self {
        let standing = if verdict.is_ok() { Standing::Acceptable } else { Standing::OverLimit };
        Self { method: verdict.map(|()| method), standing, seconds }
    }

    /// The same, from a forecast that is either the seconds or a refusal.
    pub(crate) fn foreseen(method: M, forecast: Result<f64>) -> Self {
        let seconds = match &forecast {
            Ok(seconds) => *seconds,
            Err(refusal) => refusal.estimate().map_or(f64::INFINITY, |estimate| estimate.seconds),
        };
        Self::new(method, seconds, forecast.map(drop))
    }
}

/// Collects the bids for one piece of work, and keeps the best. Of equal bids, the earlier wins.
pub(crate) struct Auction<M> {
    needed: Features,
    best: Option<Bid<M>>,
    /// The acceptable bid that `best` displaced, if any.
    standby: Option<Bid<M>>,
}

impl<M> Auction<M> {
    pub(crate) fn new(needed: Features) -> Self {
        Self { needed, best: None, standby: None }
    }

    /// Asks for the bid of a method that `handles` some features, unless the problem has others. `bid` is told the
    /// [seconds to beat](Self::seconds_to_beat), and may decline.
    pub(crate) fn ask(&mut self, handles: Features, bid: impl FnOnce(f64) -> Option<Bid<M>>) {
        let Some(bid) = handles.covers(self.needed).then(|| bid(self.seconds_to_beat())).flatten() else { return };
        if self.best.as_ref().is_none_or(|best| (bid.standing, bid.seconds) < (best.standing, best.seconds)) {
            self.standby = self.best.replace(bid).filter(|displaced| displaced.standing == Standing::Acceptable);
        }
    }

    pub(crate) fn has_bid(&self) -> bool {
        self.best.is_some()
    }

    /// Whether there are bids, and every one would pass a limit.
    pub(crate) fn is_over_limit(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.standing == Standing::OverLimit)
    }

    /// The time of the best acceptable bid so far, or else ∞.
    pub(crate) fn seconds_to_beat(&self) -> f64 {
        let acceptable = self.best.as_ref().filter(|best| best.standing == Standing::Acceptable);
        acceptable.map_or(f64::INFINITY, |best| best.seconds)
    }

    /// The best bid, even if it passes a limit, and the acceptable bid that it displaced. A method whose estimate is only
    /// a guess should be asked last, so that a reliable one stands by for it.
    pub(crate) fn finish(self) -> Option<(Bid<M>, Option<Bid<M>>)> {
        Some((self.best?, self.standby))
    }
}

impl<M> Auction<Result<M>> {
    /// The method of the best bid, or its refusal. If there is no bid, the error says that no method can do the `task`.
    pub(crate) fn choose(self, task: &str) -> Result<M> {
        self.run(task, |method, _| Ok(Some(method)))
    }

    /// Does `work` by the [chosen](Self::choose) method, and tells it the seconds of the bid that stands by. If there is
    /// such a bid, `work` may give up by returning `None`, and the method of that bid takes over.
    pub(crate) fn run<T>(self, task: &str, mut work: impl FnMut(M, Option<f64>) -> Result<Option<T>>) -> Result<T> {
        let needed = self.needed;
        let (best, standby) = self.finish().ok_or_else(|| needed.refusal(task))?;
        let done = match (work(best.method?, standby.as_ref().map(|bid| bid.seconds))?, standby) {
            (None, Some(standby)) => work(standby.method?, None)?,
            (done, _) => done,
        };
        Ok(done.expect("a method gives up only if another stands by"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;
    use crate::problem::Feature;

    const STOCK: Features = Features::of(&[Feature::Stock]);

    fn among(bids: impl IntoIterator<Item = (Features, Bid<Result<&'static str>>)>) -> Auction<Result<&'static str>> {
        let mut auction = Auction::new(STOCK);
        bids.into_iter().for_each(|(handles, bid)| auction.ask(handles, |_| Some(bid)));
        auction
    }

    fn bid(name: &'static str, seconds: f64) -> Bid<Result<&'static str>> {
        Bid::new(name, seconds, Ok(()))
    }

    fn refused(name: &'static str, seconds: f64) -> Bid<Result<&'static str>> {
        Bid::new(name, seconds, Err(Error::over_limit(name)))
    }

    #[test]
    fn features_count_first_then_standing_then_time() {
        let bids = || {
            let declared = [refused("slow", 2.0), refused("quick", 1.0), bid("avoided", 3.0).last_resort_if(true)];
            let declared = declared.into_iter().chain([bid("second", 5.0), bid("best", 4.0), bid("tied", 4.0)]);
            [(Features::NONE, bid("unfit", 0.0))].into_iter().chain(declared.map(|bid| (STOCK, bid)))
        };
        let chosen = |number| among(bids().take(number)).choose("count").map_err(|error| error.to_string());
        assert_eq!(chosen(1), Err("no method can count with stock".to_owned()));
        assert_eq!(chosen(3), Err("quick".to_owned()));
        assert_eq!([4, 5, 7].map(chosen), ["avoided", "second", "best"].map(Ok));
    }

    #[test]
    fn the_displaced_bid_takes_over_from_a_guess() {
        let auction = among([bid("sure", 5.0), bid("guess", 1.0)].map(|bid| (STOCK, bid)));
        let mut calls = Vec::new();
        let done = auction.run("count", |name, standby_seconds| {
            calls.push((name, standby_seconds));
            Ok((name == "sure").then_some(name))
        });
        assert_eq!((done.unwrap(), calls), ("sure", vec![("guess", Some(5.0)), ("sure", None)]));
    }
}
