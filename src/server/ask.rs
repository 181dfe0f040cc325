//! `knight-service ask`: one request from a file or standard input, with no server.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::middleware::new_request_id;
use super::settings::Settings;
use crate::api::Problem;
use crate::query::{Context, Kind, Route};
use crate::solve::{Budget, Halt};

/// Prints the answer on standard output, or the problem on standard error.
pub fn ask(route: &Route, file: Option<&Path>, settings: &Settings) -> io::Result<ExitCode> {
    let input: Box<dyn Read> = match file.filter(|&path| path != "-") {
        None => Box::new(io::stdin()),
        Some(path) => {
            let cannot_open =
                |error| io::Error::other(format!("cannot open {}: {error}", path.display()));
            Box::new(File::open(path).map_err(cannot_open)?)
        }
    };
    let (most, mut body) = (settings.pool().body_bytes, Vec::new());
    input.take(most as u64 + 1).read_to_end(&mut body)?;
    let answer = if body.len() > most {
        Err(Problem::body_too_large(most))
    } else {
        answer(route, &body, settings)
    };
    let print = |out: &mut dyn Write, json: &[u8]| out.write_all(json).and_then(|()| writeln!(out));
    match answer {
        Ok(answer) => print(&mut io::stdout(), &answer).map(|()| ExitCode::SUCCESS),
        Err(problem) => print(&mut io::stderr(), &problem.to_json(Some(&new_request_id())))
            .map(|()| ExitCode::FAILURE),
    }
}

fn answer(route: &Route, body: &[u8], settings: &Settings) -> Result<Vec<u8>, Problem> {
    let (limits, cancelled) = (settings.pool().limits, Arc::new(AtomicBool::new(false)));
    if let Some(deadline) = settings.deadline {
        let cancelled = Arc::clone(&cancelled);
        std::thread::spawn(move || {
            std::thread::sleep(deadline);
            cancelled.store(true, Ordering::Relaxed);
        });
    }
    let context = Context::new(Budget::new(limits.allowance(), &cancelled), &limits);
    context.run(route, body).map_err(|error| match (error.kind(), settings.deadline) {
        (Kind::Halted(Halt::Cancelled), Some(deadline)) => {
            Problem::deadline_exceeded(deadline, Duration::ZERO)
        }
        _ => error.into(),
    })
}
