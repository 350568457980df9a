//! The progress bar.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::console;
use super::flags::PlayFlags;
use crate::arena::Watcher;
use crate::base::problem::Problem;
use crate::report::text::thousands;

/// Shows itself only on a terminal, and clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    /// The games that one step of the runner stands for.
    pub stride: u64,
}

impl Progress {
    /// Says what is about to be played.
    pub fn start(flags: &PlayFlags, games: u64, announcement: &str) -> Progress {
        if flags.quiet {
            return Progress {
                bar: ProgressBar::hidden(),
                stride: 1,
            };
        }
        console::note(announcement);
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = out.write_str(&thousands(state.per_sec() as u64));
        };
        let template = "{wide_bar} {percent:>3}%  {human_pos} games  {rate}/s  {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(games).with_style(style.with_key("rate", rate));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Progress { bar, stride: 1 }
    }
}

impl<T> Watcher<T> for Progress {
    fn advanced(&mut self, games: u64, _: &[u8], _: &[T]) -> Result<(), Problem> {
        self.bar.inc(games * self.stride);
        Ok(())
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
