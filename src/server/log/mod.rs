//! Logs on stdout. Writing them never blocks a request.

mod json;
mod sink;

use std::io::{self, IsTerminal};

use prometheus::IntCounter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, fmt};

use json::JsonLines;
pub use sink::Sink;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub fn start(
    format: Option<LogFormat>,
    filter: &Targets,
    dropped: &IntCounter,
) -> io::Result<Sink> {
    let sink = Sink::start(io::stdout(), dropped.clone())?;
    let lines = fmt::layer().with_writer(sink.clone());
    let usual = if io::stdout().is_terminal() { LogFormat::Text } else { LogFormat::Json };
    let lines = match format.unwrap_or(usual) {
        LogFormat::Text => lines.with_target(false).boxed(),
        LogFormat::Json => lines.fmt_fields(JsonLines).event_format(JsonLines).boxed(),
    };
    let subscriber = tracing_subscriber::registry().with(lines).with(filter.clone());
    subscriber.try_init().map_err(io::Error::other)?;
    // The usual hook writes to stderr, and would block on a full pipe.
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "panicked")));
    Ok(sink)
}
