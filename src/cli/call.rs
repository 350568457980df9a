//! The command line as the user gave it: to refuse flags that would do nothing, and to build the
//! commands that we suggest.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command};

use crate::base::problem::Problem;
use crate::base::text::{argument, arguments};

pub struct Call {
    /// The program as it was called, and its arguments.
    pub words: Vec<String>,
    command: String,
    /// Each argument that was given: its long name, unless it is positional, and its values.
    given: Vec<(Option<String>, Vec<String>)>,
}

impl Call {
    pub fn new(words: Vec<String>, program: &Command, matches: &ArgMatches) -> Call {
        let (name, matches) = matches.subcommand().expect("a command is required");
        let defined = program
            .find_subcommand(name)
            .into_iter()
            .flat_map(Command::get_arguments);
        let typed = defined.filter(|it| {
            matches.value_source(it.get_id().as_str()) == Some(ValueSource::CommandLine)
        });
        let given = typed.map(|argument| {
            let values = matches
                .get_raw(argument.get_id().as_str())
                .filter(|_| argument.get_action().takes_values());
            let values = values
                .into_iter()
                .flatten()
                .map(|it| it.to_string_lossy().into_owned());
            (argument.get_long().map(str::to_owned), values.collect())
        });
        Call {
            words,
            command: name.to_owned(),
            given: given.collect(),
        }
    }

    /// The start of a command that the user can paste: this program, as they called it.
    pub fn program(&self) -> String {
        argument(&self.words[0]).into_owned()
    }

    /// The first of these flags that was given, with its dashes.
    pub fn first_given<'a>(&self, flags: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let is_given = |flag: &&str| self.given.iter().any(|it| it.0.as_deref() == Some(flag));
        flags
            .into_iter()
            .find(is_given)
            .map(|flag| format!("--{flag}"))
    }

    /// The same for the flags of a group.
    pub fn first_of<T: Args>(&self) -> Option<String> {
        let group = T::augment_args(Command::new(""));
        self.first_given(group.get_arguments().filter_map(|it| it.get_long()))
    }

    /// Refuses the flags of a group, which would do nothing here.
    pub fn refuse<T: Args>(&self, reason: &str) -> Result<(), Problem> {
        refusal(self.first_of::<T>(), reason)
    }

    pub fn refuse_named(&self, flags: &[&str], reason: &str) -> Result<(), Problem> {
        refusal(self.first_given(flags.iter().copied()), reason)
    }

    /// The whole command, ready to paste, less these flags.
    pub fn without(&self, dropped: &[&str]) -> String {
        let mut words = vec![self.command.clone()];
        words.extend(
            self.given
                .iter()
                .filter(|it| it.0.is_none())
                .flat_map(|it| &it.1)
                .map(|value| {
                    if value.starts_with('-') {
                        format!("./{value}")
                    } else {
                        value.clone()
                    }
                }),
        );
        for (flag, values) in &self.given {
            let Some(flag) = flag.as_deref().filter(|flag| !dropped.contains(flag)) else {
                continue;
            };
            words.extend(values.is_empty().then(|| format!("--{flag}")));
            for value in values {
                if value.starts_with('-') {
                    words.push(format!("--{flag}={value}"));
                } else {
                    words.extend([format!("--{flag}"), value.clone()]);
                }
            }
        }
        self.program() + &arguments(&words)
    }
}

fn refusal(flag: Option<String>, reason: &str) -> Result<(), Problem> {
    flag.map_or(Ok(()), |flag| {
        Err(Problem::new(format!(
            "`{flag}` does not apply here: {reason}"
        )))
    })
}
