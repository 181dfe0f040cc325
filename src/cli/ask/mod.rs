//! `knight-service ask`: requests from an argument, a file, standard input or flags, with no server.

mod deadline;
mod flags;
mod input;
mod overlay;
mod question;

use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use super::output::{Pipe, print};
use crate::api::{PoolSettings, Problem};
use crate::query::{Context, Error, Format, Kind, Limits, Route};
use crate::server::{Settings, Signals, new_request_id};
use crate::solve::{Budget, Halt};
use deadline::Deadline;
use input::STANDARD_INPUT;
use overlay::Setting;
pub use question::Question;

pub fn ask(question: &Question, settings: &Settings) -> io::Result<ExitCode> {
    // The kernel drops a signal to a container's first process, unless that listens for it.
    if std::process::id() == 1 {
        exit_on_a_signal()?;
    }
    let route = question.route;
    let standard_input = Path::new(STANDARD_INPUT);
    let request = question.request.as_deref().or(question.lines.then_some(standard_input));
    if [request, question.flags.grid.as_deref()] == [Some(standard_input); 2] {
        return Err(io::Error::other(
            "the grid and the request cannot both come from standard input",
        ));
    }
    let PoolSettings { body_bytes, limits, .. } = settings.pool();
    let answerer = Answerer {
        route,
        format: question.format()?,
        fields: question.flags.settings(route, body_bytes)?,
        body_bytes,
        limits,
        deadline: settings.deadline.map(Deadline::new),
    };
    let reader = match request {
        None if !answerer.fields.is_empty() => Box::new(&b"{}"[..]),
        _ => input::open_request(request.unwrap_or(standard_input), route)?,
    };
    if question.lines { answerer.each_line(reader) } else { answerer.whole(reader) }
}

struct Answerer {
    route: &'static Route,
    format: Format,
    fields: Vec<Setting>,
    body_bytes: usize,
    limits: Limits,
    deadline: Option<Deadline>,
}

impl Answerer {
    /// Prints the answer on standard output, or the problem on standard error.
    fn whole(&self, reader: impl Read) -> io::Result<ExitCode> {
        match self.answer(&input::read_all(reader, self.body_bytes)?) {
            Ok(answer) => print(io::stdout(), &answer).and(Ok(ExitCode::SUCCESS)),
            Err(problem) => print(io::stderr(), &to_json(&problem)).and(Ok(ExitCode::FAILURE)),
        }
    }

    /// Prints answers and problems alike on standard output.
    fn each_line(&self, reader: impl Read) -> io::Result<ExitCode> {
        let mut code = ExitCode::SUCCESS;
        for line in input::lines(reader, self.body_bytes) {
            let text = self.answer(&line?).unwrap_or_else(|problem| {
                code = ExitCode::FAILURE;
                to_json(&problem)
            });
            if print(io::stdout(), &text)? == Pipe::Closed {
                break;
            }
        }
        Ok(code)
    }

    fn answer(&self, body: &[u8]) -> Result<Vec<u8>, Problem> {
        if body.len() > self.body_bytes {
            return Err(Problem::body_too_large(self.body_bytes));
        }
        if body.trim_ascii().is_empty() {
            let detail = format!(
                "The request is empty. Give one such as '{}' as an argument, in a file or through a pipe.",
                self.route.example
            );
            return Err(Error::new(Kind::MalformedJson, detail).into());
        }
        let cancelled = self.deadline.as_ref().map(Deadline::start).unwrap_or_default();
        let context = Context::new(
            Budget::new(self.limits.allowance(), &cancelled),
            &self.limits,
            self.format,
        );
        let answer = overlay::apply(&self.fields, body)
            .and_then(|request| context.run(self.route, request.as_bytes()));
        answer.map_err(|error| match (error.kind(), &self.deadline) {
            (Kind::Halted(Halt::Cancelled), Some(deadline)) => {
                Problem::deadline_exceeded(deadline.duration, Duration::ZERO)
            }
            _ if !body.contains(&b'{') => {
                error.and("If it is a board, give its file as `--grid FILE`.").into()
            }
            _ => error.into(),
        })
    }
}

fn to_json(problem: &Problem) -> Vec<u8> {
    problem.to_json(Some(&new_request_id()))
}

fn exit_on_a_signal() -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let mut signals = runtime.block_on(async { Signals::listen() })?;
    std::thread::spawn(move || std::process::exit(runtime.block_on(signals.next()).exit_code()));
    Ok(())
}
