//! The process: its settings, sockets, logs, metrics and shutdown.

mod connection;
mod healthcheck;
mod listener;
mod log;
mod metrics;
mod middleware;
mod settings;
mod shutdown;
#[cfg(test)]
mod tests;

use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::routing::get;

use crate::api::{self, Door};
use listener::Listener;
use log::Sink;
use metrics::Metrics;
use settings::{Command, Settings};
use shutdown::Signals;

/// How long the exit waits for cancelled searches, and then for the log.
const LAST_CALL: Duration = Duration::from_millis(250);

/// Does what the command line and the environment say: serves until a signal, or checks health.
/// It sets the process's logger and panic hook, so it is for a `main` to call.
#[must_use]
pub fn run() -> ExitCode {
    let settings = Settings::load();
    let outcome = match settings.command {
        Some(Command::Healthcheck) => healthcheck::probe(settings.address()),
        None => serve(&settings),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn serve(settings: &Settings) -> io::Result<()> {
    let sink = log::start(settings)?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        // Enough for every worker of both lanes.
        .max_blocking_threads(2 * settings.limits().workers)
        .build()?;
    let outcome = runtime.block_on(async {
        let mut signals = Signals::listen()?;
        let listener = Listener::bind(settings)?;
        let door = Arc::new(Door::new(settings.limits()));
        let app = app(Router::new(), &door, &sink, settings)?;
        tracing::info!(address = %listener.address()?, version = env!("CARGO_PKG_VERSION"), "listening");
        let accepting = shutdown::until_drained(&mut signals, &door, settings.drain_delay);
        let connections = listener.serve(app, accepting).await;
        shutdown::finish(connections, &mut signals, &door, settings.shutdown_timeout).await;
        Ok(())
    });
    runtime.shutdown_timeout(LAST_CALL);
    sink.flush(LAST_CALL);
    outcome
}

/// `routes` and all of the service's own, inside the middleware.
fn app(
    routes: Router<Arc<Door>>,
    door: &Arc<Door>,
    sink: &Sink,
    settings: &Settings,
) -> io::Result<Router> {
    let metrics = Arc::new(Metrics::new(Arc::clone(door), sink.clone()).map_err(io::Error::other)?);
    let scraped = Arc::clone(&metrics);
    let routes = routes.route("/metrics", get(async move || scraped.scrape()));
    Ok(middleware::wrap(api::router(Arc::clone(door), routes), metrics, settings))
}
