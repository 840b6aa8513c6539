//! Runs on WebAssembly, where the standard library has no clock, threads or entropy. `scripts/test-wasm` starts it.

#![cfg(target_arch = "wasm32")]

use std::time::Duration;

use denumerant::{Amount, Limits, Method, Question};
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn every_method_counts_and_checks() {
    for method in Method::all() {
        assert_eq!(Question::default().method(method).check(true).count(1000).unwrap(), 3434, "{method}");
    }
}

#[wasm_bindgen_test]
fn searches_draws_and_limits_work() {
    let (game, huge) = (Question::default(), "10^18".parse::<Amount>().unwrap());
    assert_eq!(game.fewest(&huge).unwrap().unwrap().length(), 10u64.pow(17));
    let draw = || game.sample(&huge, 1, None).unwrap().next().unwrap().unwrap();
    assert_ne!(draw(), draw());
    let hasty = game.limits(Limits::default().max_time(Some(Duration::ZERO)));
    assert!(hasty.ordered(true).count(100_000).unwrap_err().is_over_limit());
}
