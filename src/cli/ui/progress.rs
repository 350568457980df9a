//! The progress bar.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::console;
use crate::base::text::thousands;

/// Shows itself only on a terminal, and clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    /// Says what is about to be played.
    pub fn start(quiet: bool, games: u64, announcement: &str) -> Progress {
        if quiet {
            return Progress {
                bar: ProgressBar::hidden(),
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
        Progress { bar }
    }

    pub fn advance(&self, games: u64) {
        self.bar.inc(games);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
