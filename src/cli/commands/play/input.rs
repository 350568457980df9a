//! The lines that the person types: edited on a terminal, and echoed from a script.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::{Config, DefaultEditor};

use crate::base::text::plain;

/// In bytes. No command comes near it.
const MAX_LINE: u64 = 8192;

pub enum Input {
    /// With the arrow keys, and a history of this game's lines.
    Terminal(Box<DefaultEditor>),
    Script,
}

impl Input {
    pub fn new() -> Input {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let config = Config::builder().auto_add_history(true).build();
        match is_terminal.then(|| DefaultEditor::with_config(config)) {
            Some(Ok(editor)) => Input::Terminal(Box::new(editor)),
            _ => Input::Script,
        }
    }

    /// `None` at the end of the input, and after Ctrl-C.
    pub fn read(&mut self, prompt: &str) -> Option<String> {
        if let Input::Terminal(editor) = self {
            return editor.readline(prompt).ok();
        }
        let _ = write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush());
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        let count = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes);
        let line = String::from_utf8_lossy(&bytes);
        let line = matches!(count.map(|it| it as u64), Ok(1..MAX_LINE))
            .then(|| line.trim_start_matches('\u{feff}').trim().to_owned());
        if line.is_none() || !input.is_terminal() {
            let _ = writeln!(io::stdout(), "{}", plain(line.as_deref().unwrap_or("quit")));
        }
        line
    }
}
