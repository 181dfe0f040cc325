//! Logs on stdout, which never hold up a request.

mod json;
mod sink;

use std::io::{self, IsTerminal};

use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, fmt};

use super::settings::Settings;
use json::JsonLines;
pub use sink::Sink;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub fn start(settings: &Settings) -> io::Result<Sink> {
    let sink = Sink::start(io::stdout())?;
    let lines = fmt::layer().with_writer(sink.clone());
    let usual = if io::stdout().is_terminal() { Format::Text } else { Format::Json };
    let lines = match settings.log_format.unwrap_or(usual) {
        Format::Text => lines.with_target(false).boxed(),
        Format::Json => lines.fmt_fields(JsonLines).event_format(JsonLines).boxed(),
    };
    let subscriber = tracing_subscriber::registry().with(lines).with(settings.log_filter.clone());
    subscriber.try_init().map_err(io::Error::other)?;
    // The usual hook writes to stderr, and would block on a full pipe.
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "panicked")));
    Ok(sink)
}
