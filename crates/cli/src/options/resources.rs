//! Threads, memory, time, and what is said along the way.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use denumerant::unstable::quote;
use denumerant::{Event, Limits};
use denumerant_present::sizes::{bytes, positive};
use denumerant_present::{Error, Result};

use crate::progress;
use crate::terminal::{detail, flag, note};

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
    pub(crate) verbose: bool,
    /// Leave out notes
    #[arg(short, long)]
    pub(crate) quiet: bool,
}

impl Resources {
    pub(crate) fn limits(&self) -> Result<Limits> {
        let verbose = self.verbose;
        let mut limits = Limits::default().watch(move |event| {
            match *event {
                Event::Progress { elapsed, done, .. } => progress::show(elapsed, done),
                Event::Detail(text) if verbose => detail(text),
                Event::Notice(text) => note(text),
                Event::Advice(advice) => note(advice.worded(flag)),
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
}

/// `None` if the limit is lifted.
fn limit<T>(option: &str, text: &str, read: fn(&str) -> Option<T>, wanted: &str) -> Result<Option<T>> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let unreadable = || Error::invalid(format!("{option}: {} is no limit; give {wanted}, or none", quote(text)));
    read(text).map(Some).ok_or_else(unreadable)
}

fn threads(text: &str) -> Option<NonZeroUsize> {
    NonZeroUsize::new(positive(text).filter(|number| number.fract() == 0.0)? as usize)
}

fn time(text: &str) -> Option<Duration> {
    Some(Duration::try_from_secs_f64(positive(text)?).unwrap_or(Duration::MAX))
}
