//! The command line: it starts the server, answers requests without one, or checks one's health.

mod ask;
mod output;

use std::io;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::server::{self, Settings};

/// Serves the knight's shortest path over HTTP.
#[derive(Debug, Parser)]
#[command(name = "knight-service", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Answer requests with no server; exit 0 with the answer, or 1 with the error
    Ask(Box<ask::Question>),
    /// Probe the service on this host and port; exit 0 if it is healthy, else 1
    Healthcheck,
}

/// Does what the command line and the environment say: serves until a signal, answers one request, or checks health.
/// It sets the process's logger and panic hook, so it is for a `main` to call.
#[must_use]
pub fn run() -> ExitCode {
    let Arguments { command, settings } = read_arguments();
    let outcome = match command {
        Some(Command::Ask(question)) => ask::ask(&question, &settings),
        Some(Command::Healthcheck) => server::probe(settings.address()).map(|()| ExitCode::SUCCESS),
        None => server::serve(&settings).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        // If that cannot be written either, the exit code is all that is left.
        let _ = output::print(io::stderr(), format!("error: {error}").as_bytes());
        ExitCode::FAILURE
    })
}

/// Exits with a message on a bad value.
fn read_arguments() -> Arguments {
    let mut command = Arguments::command();
    if std::env::args_os().any(|argument| argument == "ask") {
        command = command.mut_args(for_ask);
    }
    let matches = command.try_get_matches();
    let arguments = matches.and_then(|matches| Arguments::from_arg_matches(&matches));
    arguments.unwrap_or_else(|error| with_variable(error).exit())
}

/// For `ask`, a server's setting is not listed and its variable is not read. Its flag is still taken.
fn for_ask(setting: Arg) -> Arg {
    if server::is_for_a_server(&setting) { setting.env(None).hide(true) } else { setting }
}

/// clap names only the flag of a bad value, which may have come from its variable.
fn with_variable(mut error: clap::Error) -> clap::Error {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let long = flag.trim_start_matches('-').split(' ').next();
    let command = Arguments::command();
    let setting = command.get_arguments().find(|setting| setting.get_long() == long);
    if let Some(variable) = setting.and_then(Arg::get_env) {
        let both = format!("{flag}' or '{}", variable.display());
        error.insert(ContextKind::InvalidArg, ContextValue::String(both));
    }
    error
}
