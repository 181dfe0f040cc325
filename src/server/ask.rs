//! `knight-service ask`: one request from an argument, a file or standard input, with no server.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::middleware::new_request_id;
use super::question::Question;
use super::settings::Settings;
use super::shutdown::Signals;
use crate::api::Problem;
use crate::query::{Context, Error, Format, Kind, Route, Style};
use crate::solve::{Budget, Halt};

/// Prints the answer on standard output, or the problem on standard error.
pub fn ask(question: &Question, settings: &Settings) -> io::Result<ExitCode> {
    // The kernel drops a signal to a container's first process, unless that listens for it.
    if std::process::id() == 1 {
        exit_on_a_signal()?;
    }
    if question.draw && !question.route.has_picture {
        return Err(io::Error::other(format!("`{}` has no picture", question.route.name)));
    }
    let format = if question.draw { Format::Picture(Style::Text) } else { Format::Json };
    let most = settings.pool().body_bytes;
    let mut body = Vec::new();
    open(question)?.take(most as u64 + 1).read_to_end(&mut body)?;
    let answer = if body.len() > most {
        Err(Problem::body_too_large(most))
    } else {
        answer(question.route, format, &body, settings)
    };
    match answer {
        Ok(answer) => print(io::stdout(), &answer)?,
        Err(problem) => {
            print(io::stderr(), &problem.to_json(Some(&new_request_id())))?;
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn open(question: &Question) -> io::Result<Box<dyn Read + '_>> {
    let Some(path) = question.request.as_deref().filter(|&path| path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            let hint = format!(
                "Type a request such as {}, then Enter and Ctrl-D.",
                question.route.example
            );
            print(io::stderr(), hint.as_bytes())?;
        }
        return Ok(Box::new(io::stdin()));
    };
    let argument = path.as_os_str().as_encoded_bytes();
    // A file whose name starts with a brace is still read as one.
    if argument.trim_ascii_start().starts_with(b"{") && !path.is_file() {
        return Ok(Box::new(argument));
    }
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) => Err(io::Error::other(format!("cannot open {}: {error}", path.display()))),
    }
}

fn answer(
    route: &Route,
    format: Format,
    body: &[u8],
    settings: &Settings,
) -> Result<Vec<u8>, Problem> {
    if body.trim_ascii().is_empty() {
        let detail = format!(
            "The request is empty. Give one such as '{}' as an argument, in a file or through a pipe.",
            route.example
        );
        return Err(Error::new(Kind::MalformedJson, detail).into());
    }
    let limits = settings.pool().limits;
    let cancelled = Arc::new(AtomicBool::new(false));
    if let Some(deadline) = settings.deadline {
        let cancelled = Arc::clone(&cancelled);
        std::thread::spawn(move || {
            std::thread::sleep(deadline);
            cancelled.store(true, Ordering::Relaxed);
        });
    }
    let context = Context::new(Budget::new(limits.allowance(), &cancelled), &limits, format);
    context.run(route, body).map_err(|error| match (error.kind(), settings.deadline) {
        (Kind::Halted(Halt::Cancelled), Some(deadline)) => {
            Problem::deadline_exceeded(deadline, Duration::ZERO)
        }
        _ => error.into(),
    })
}

/// A reader that has closed its pipe wants no more, which is no fault.
pub fn print(mut out: impl Write, text: &[u8]) -> io::Result<()> {
    match out.write_all(text).and_then(|()| writeln!(out)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn exit_on_a_signal() -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let mut signals = runtime.block_on(async { Signals::listen() })?;
    std::thread::spawn(move || std::process::exit(runtime.block_on(signals.next()).exit_code()));
    Ok(())
}
