//! The check: every count is made again, by another method and modulo a fresh prime or the user's modulus.
//!
//! The second count needs neither the bound on the first nor its reconstruction from residues, so it tests those too.

use dashu_int::UBig;

use super::engine::Engine;
use crate::arith::primes;
use crate::count::{Access, Demand, Settings, Solver};
use crate::error::{Error, OptionKind, Remedy, Result};
use crate::model::Method;
use crate::problem::Problem;
use crate::runtime::{Budget, entropy};

pub(super) struct Checked {
    first: Box<dyn Engine>,
    problem: Problem,
    /// The two counts must agree modulo this.
    modulus: UBig,
    is_users_modulus: bool,
    /// The method being checked, and the solver that checks it.
    second: Option<(Option<Method>, Solver)>,
    has_given_notice: bool,
}

impl Checked {
    pub(super) fn new(first: Box<dyn Engine>, problem: Problem, users_modulus: Option<UBig>) -> Result<Self> {
        let is_users_modulus = users_modulus.is_some();
        let modulus = match users_modulus {
            Some(modulus) => modulus,
            None => primes::random_lane_prime(entropy::word()?).into(),
        };
        Ok(Self { first, problem, modulus, is_users_modulus, second: None, has_given_notice: false })
    }

    /// A solver that avoids `checked`, if the limits let it.
    fn rival(&mut self, checked: Option<Method>, target: &UBig, budget: &Budget<'_>) -> Result<Solver> {
        let demand = Demand::of(std::slice::from_ref(target), Access::Once);
        let propose = |modulus: UBig| {
            let settings =
                Settings { modulus: Some(modulus), method: Method::Auto, avoid: checked, must_be_exact: false };
            let method = settings.propose(&self.problem, demand.clone(), budget).map_err(in_the_check)?.method();
            Ok((settings, method))
        };
        let (mut settings, method) = propose(self.modulus.clone())?;
        if let Some(method) = method.filter(|_| method == checked) {
            // The user's modulus would repeat the very same steps; a random multiple of it does not.
            let factor = 2 + entropy::word()? % 4096;
            let multiple = || propose(&self.modulus * factor).ok();
            let choices = match self.is_users_modulus.then(multiple) {
                None => "modulo a fresh random prime",
                Some(None) => "with the same modulus",
                Some(Some((with_multiple, _))) => {
                    settings = with_multiple;
                    "modulo a fresh random multiple of the modulus"
                }
            };
            if !std::mem::replace(&mut self.has_given_notice, true) {
                budget.notice(&format!("only the method {method} fits, so the check counts again {choices}"));
            }
        }
        Ok(Solver::with_settings(self.problem.clone(), settings))
    }

    fn verify(&mut self, targets: &[UBig], counts: &[UBig], budget: &Budget<'_>) -> Result<()> {
        let method = self.first.method();
        let mut rival = match self.second.take() {
            Some((checked, rival)) if checked == method => rival,
            _ => self.rival(method, targets.iter().max().expect("there is a target"), budget)?,
        };
        let mut again = Vec::with_capacity(targets.len());
        while again.len() < targets.len() {
            // The first answer's allowance covers both of its counts. A later burst is for later answers.
            let renewed = (!again.is_empty()).then(|| budget.renewed());
            let budget = renewed.as_ref().unwrap_or(budget);
            rival.count_some(&targets[again.len()..], &mut again, budget).map_err(in_the_check)?;
        }
        let residue = |count: &UBig| count % &self.modulus;
        if let Some((first, second)) = counts.iter().map(residue).zip(again.iter().map(residue)).find(|(a, b)| a != b) {
            let [one, other] = [method, rival.method()].map(|method| method.map_or("no method", Method::name));
            let modulus = &self.modulus;
            let message = format!(
                "the check failed: modulo {modulus}, {one} gives {first} and {other} gives {second}; please report this"
            );
            return Err(Error::disagreement(message));
        }
        self.second = Some((method, rival));
        Ok(())
    }
}

fn in_the_check(error: Error) -> Error {
    match error.is_over_limit() {
        true => error.within("the check").helped_by(&[Remedy::LeaveOut(OptionKind::Check)]),
        false => error,
    }
}

impl Engine for Checked {
    fn count_some(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let mut found = Vec::new();
        self.first.count_some(targets, &mut found, budget)?;
        self.verify(&targets[..found.len()], &found, budget)?;
        counts.append(&mut found);
        Ok(())
    }

    fn method(&self) -> Option<Method> {
        self.first.method()
    }

    fn foresee(&self, demand: Demand, budget: &Budget<'_>) -> Result<f64> {
        self.first.foresee(demand, budget)
    }

    fn expect_range(&mut self, stage: &Demand, budget: &Budget<'_>) -> Result<()> {
        self.first.expect_range(stage, budget)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::{Arc, Mutex};

    use super::*;
    use crate::{Amount, Event, Limits, Question};

    /// Right modulo 2^64 only, as a count with too small a bound would be.
    struct Overflowing(Solver);

    impl Engine for Overflowing {
        fn count_some(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
            self.0.count(&targets[0], budget).map(|count| counts.push(count & UBig::from(u64::MAX)))
        }

        fn method(&self) -> Option<Method> {
            self.0.method()
        }

        fn foresee(&self, demand: Demand, budget: &Budget<'_>) -> Result<f64> {
            self.0.foresee(demand, budget)
        }
    }

    #[test]
    fn a_wrong_count_is_caught() {
        let (problem, limits) = (Problem::plain(1..=50u8), Limits::default());
        let faulty = Overflowing(Solver::new(problem.clone(), None, Method::Table));
        let (mut checked, mut counts) = (Checked::new(Box::new(faulty), problem, None).unwrap(), Vec::new());
        checked.count_some(&[50u8.into()], &mut counts, &Budget::new(&limits)).unwrap();
        let error = checked.count_some(&[5000u32.into()], &mut counts, &Budget::new(&limits)).unwrap_err();
        assert!(error.is_disagreement() && counts == [UBig::from(204_226u32)], "{error}");
    }

    /// What a checked count says, and the count.
    fn heard(question: Question, target: &str) -> (Vec<String>, String) {
        let heard = Arc::new(Mutex::new(Vec::new()));
        let sink = heard.clone();
        let limits = Limits::default().watch(move |event| {
            if let Event::Detail(text) | Event::Notice(text) = event {
                sink.lock().unwrap().push(text.split(',').next().unwrap().to_owned());
            }
            ControlFlow::Continue(())
        });
        let count = question.check(true).limits(limits).count(target.parse::<Amount>().unwrap()).unwrap();
        (heard.lock().unwrap().clone(), count.to_string())
    }

    #[test]
    fn another_method_is_taken() {
        let (heard, count) = heard(Question::default().method(Method::Table), "10^4");
        assert!(count == "334334" && heard.len() == 2 && heard[0] != heard[1], "{heard:?}");
    }

    #[test]
    fn a_lone_method_says_so() {
        let with_stock = Question::new("1:2,2:3,3".parse().unwrap()).ordered(true);
        for (question, expected) in [(with_stock.clone(), "8"), (with_stock.modulo(5), "3")] {
            let (heard, count) = heard(question, "5");
            assert!(count == expected && heard.iter().any(|text| text.contains("only the method table")), "{heard:?}");
        }
    }
}
