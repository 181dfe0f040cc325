//! The process: its settings, sockets, logs, metrics and shutdown.

mod connection;
mod cors;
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
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::routing::get;

use crate::api::{self, WorkerPool};
pub use healthcheck::probe;
use listener::Listener;
use metrics::Metrics;
pub use middleware::new_request_id;
pub use settings::{Settings, is_for_a_server};
pub use shutdown::Signals;

/// How long the exit waits for cancelled searches, and then for the log.
const EXIT_WAIT: Duration = Duration::from_millis(250);

/// Serves until a signal.
pub fn serve(settings: &Settings) -> io::Result<()> {
    let metrics = Arc::new(Metrics::new().map_err(io::Error::other)?);
    let sink = log::start(settings.log_format, &settings.log_filter, &metrics.dropped_log_lines)?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        // Each thread keeps memory of its own, so their number follows the workers, not only the host.
        .worker_threads(settings.pool().workers.min(settings::cpus()))
        // Enough for every worker of both lanes.
        .max_blocking_threads(2 * settings.pool().workers)
        .build()?;
    let outcome = runtime.block_on(async {
        let mut signals = Signals::listen()?;
        let listener = Listener::bind(settings, Arc::clone(&metrics))?;
        let (app, pool) = app(Router::new(), metrics, settings);
        tracing::info!(address = %listener.address()?, version = env!("CARGO_PKG_VERSION"), "listening");
        listener::raise_descriptor_limit(settings.max_connections);
        settings.cors_origins.warn_of_unusable();
        let accepting = shutdown::until_drained(&mut signals, &pool, settings.drain_delay);
        let connections = listener.serve(app, accepting).await;
        shutdown::finish(connections, &mut signals, &pool, settings.shutdown_timeout).await;
        Ok(())
    });
    runtime.shutdown_timeout(EXIT_WAIT);
    sink.flush(EXIT_WAIT);
    outcome
}

/// `routes` and all of the service's own, inside the middleware.
fn app(
    routes: Router<Arc<WorkerPool>>,
    metrics: Arc<Metrics>,
    settings: &Settings,
) -> (Router, Arc<WorkerPool>) {
    let pool = Arc::new(WorkerPool::new(settings.pool(), metrics.searches.clone()));
    let exporter = Arc::clone(&metrics);
    let scrape = async move |State(pool): State<Arc<WorkerPool>>| exporter.scrape(&pool);
    let service = api::router(Arc::clone(&pool), routes.route("/metrics", get(scrape)));
    (middleware::wrap(service, Arc::clone(&pool), metrics, &settings.cors_origins), pool)
}
