//! Threads, memory, time, and what is said along the way.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use denumerant::{Amount, Event, Limits};

use crate::failure::{Failure, Outcome};
use crate::text::quote;
use crate::{messages, progress};

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct Resources {
    /// The most threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// The most memory, such as 512MiB or 2G, or none [default: 4GiB]
    #[arg(long, value_name = "SIZE")]
    max_memory: Option<String>,
    /// The most seconds of computing for each answer, or none [default: 600]
    #[arg(long, value_name = "N")]
    max_seconds: Option<String>,
    /// Show the method chosen, its estimate and the time taken, on standard error
    #[arg(short, long)]
    verbose: bool,
}

impl Resources {
    pub(crate) fn limits(&self) -> Outcome<Limits> {
        let verbose = self.verbose;
        let mut limits = Limits::default().watch(move |event| {
            match *event {
                Event::Progress { elapsed, done, .. } => progress::show(elapsed, done),
                Event::Detail(text) if verbose => messages::note(text),
                Event::Notice(text) => messages::note(text),
                Event::Advice(advice) => messages::note(advice.worded(crate::failure::flag)),
                _ => {}
            }
            ControlFlow::Continue(())
        });
        if let Some(text) = &self.threads {
            limits = limits.threads(limit("--threads", text, threads, "a whole number from 1 up")?);
        }
        if let Some(text) = &self.max_memory {
            limits = limits.max_memory(limit("--max-memory", text, bytes, "a size such as 512MiB or 2G")?);
        }
        if let Some(text) = &self.max_seconds {
            limits = limits.max_time(limit("--max-seconds", text, time, "a positive number of seconds")?);
        }
        Ok(limits)
    }

    /// Hold this while the command runs: under `--verbose`, dropping it tells the time taken.
    pub(crate) fn timer(&self) -> Option<Timer> {
        self.verbose.then(|| Timer(Instant::now()))
    }
}

pub(crate) struct Timer(Instant);

impl Drop for Timer {
    fn drop(&mut self) {
        messages::note(format!("took {:.2?}", self.0.elapsed()));
    }
}

/// `None` if the limit is lifted.
fn limit<T>(option: &str, text: &str, read: fn(&str) -> Option<T>, wanted: &str) -> Outcome<Option<T>> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let unreadable = || Failure::bad_input(format!("{option}: {} is no limit; give {wanted}, or none", quote(text)));
    read(text).map(Some).ok_or_else(unreadable)
}

/// Any spelling of a positive number. A limit need not be exact.
fn positive(text: &str) -> Option<f64> {
    text.parse::<Amount>().ok()?.to_string().parse().ok().filter(|&number| number > 0.0)
}

fn threads(text: &str) -> Option<NonZeroUsize> {
    NonZeroUsize::new(positive(text).filter(|number| number.fract() == 0.0)? as usize)
}

fn time(text: &str) -> Option<Duration> {
    Some(Duration::try_from_secs_f64(positive(text)?).unwrap_or(Duration::MAX))
}

/// A size of memory. As in GNU tools, `K` and `KiB` are 1024 bytes, and `KB` is 1000.
pub fn bytes(text: &str) -> Option<u64> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text[number.len()..].to_ascii_lowercase();
    let size = match unit.as_bytes() {
        [] | [b'b'] => 1.0,
        [prefix, rest @ ..] => {
            let power = b"kmgt".iter().position(|known| known == prefix)? as i32 + 1;
            match rest {
                b"" | b"ib" => 1024f64.powi(power),
                b"b" => 1000f64.powi(power),
                _ => return None,
            }
        }
    };
    Some((positive(number)? * size) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes() {
        for (text, size) in [("512MiB", 512 << 20), ("2G", 2 << 30), ("1.5 kb", 1500), ("1e6", 1_000_000), ("7B", 7)] {
            assert_eq!(bytes(text), Some(size), "{text}");
        }
        for text in ["", "G", "0", "-1G", "2X", "2Gx", "lots"] {
            assert_eq!(bytes(text), None, "{text}");
        }
    }
}
