//! `GET /metrics`. Every label comes from a fixed set, never from a caller's text.

use std::time::Duration;

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use prometheus::core::{AtomicU64, Collector, GenericGauge, GenericGaugeVec};
use prometheus::{
    HistogramVec, IntCounter, IntCounterVec, Registry, TextEncoder, histogram_opts, opts,
};
use strum::VariantArray;

use crate::api::{Code, Problem, WorkerPool};
use crate::query::{ROUTES, Stats};

type Gauge = GenericGauge<AtomicU64>;
type Gauges = GenericGaugeVec<AtomicU64>;

const LATENCY_BUCKETS: [f64; 12] =
    [0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0];

pub struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    errors: IntCounterVec,
    latency: HistogramVec,
    shed: IntCounter,
    running: Gauges,
    waiting: Gauges,
    workers: Gauge,
    transit: Gauge,
    max_transit: Gauge,
    pub open_connections: Gauge,
    pub max_connections: Gauge,
    pub searches: IntCounterVec,
    pub dropped_log_lines: IntCounter,
}

fn register<C: Collector + Clone + 'static>(
    registry: &Registry,
    metric: C,
) -> prometheus::Result<C> {
    registry.register(Box::new(metric.clone())).map(|()| metric)
}

impl Metrics {
    pub fn new() -> prometheus::Result<Self> {
        let registry = Registry::new();
        let counter = |name, help| register(&registry, IntCounter::new(name, help)?);
        let counters = |name, help, labels| {
            register(&registry, IntCounterVec::new(opts!(name, help), labels)?)
        };
        let gauge = |name, help| register(&registry, Gauge::new(name, help)?);
        let gauges =
            |name, help, labels| register(&registry, Gauges::new(opts!(name, help), labels)?);

        // Stock dashboards look for the names with no prefix.
        #[cfg(target_os = "linux")]
        for prefix in ["", "knight"] {
            let id = std::process::id().cast_signed();
            registry.register(Box::new(prometheus::process_collector::ProcessCollector::new(
                id, prefix,
            )))?;
        }
        gauges("knight_build_info", "Always 1, labelled with the version.", &["version"])?
            .with_label_values(&[env!("CARGO_PKG_VERSION")])
            .set(1);
        let searches =
            counters("knight_searches_total", "Searches ended.", &["solver", "outcome"])?;
        let requests = counters("knight_requests_total", "Requests ended.", &["route", "status"])?;
        // An alert on an increase misses a series that is born at 1, so these start at 0.
        for (route, code) in
            ROUTES.iter().flat_map(|it| [(it, Code::Internal), (it, Code::Overloaded)])
        {
            requests.with_label_values(&[route.path().as_str(), code.status().as_str()]);
        }
        let errors =
            counters("knight_errors_total", "Requests that ended in an error.", &["code"])?;
        for code in Code::VARIANTS {
            errors.with_label_values(&[code.name()]);
        }
        for (solver, outcome, _) in Stats::default().counts() {
            searches.with_label_values(&[solver, outcome]);
        }
        let help = "Time from a request's head to its response.";
        let latency =
            histogram_opts!("knight_request_duration_seconds", help, LATENCY_BUCKETS.into());
        Ok(Self {
            requests,
            errors,
            latency: register(&registry, HistogramVec::new(latency, &["route", "status"])?)?,
            shed: counter("knight_requests_shed_total", "Requests refused as overloaded.")?,
            running: gauges("knight_work_running", "Requests on a worker.", &["lane"])?,
            waiting: gauges("knight_work_waiting", "Requests waiting for a worker.", &["lane"])?,
            workers: gauge("knight_workers", "The workers of each lane.")?,
            transit: gauge(
                "knight_transit_bytes",
                "Memory of large bodies and answers in transit.",
            )?,
            max_transit: gauge("knight_transit_max_bytes", "The limit on that memory.")?,
            open_connections: gauge("knight_connections_open", "Connections being served.")?,
            max_connections: gauge("knight_connections_max", "The cap on those.")?,
            searches,
            dropped_log_lines: counter(
                "knight_log_lines_dropped_total",
                "Log lines that stdout did not take.",
            )?,
            registry,
        })
    }

    pub fn record(&self, route: &str, status: StatusCode, code: Option<Code>, latency: Duration) {
        let labels = &[route, status.as_str()];
        self.requests.with_label_values(labels).inc();
        self.latency.with_label_values(labels).observe(latency.as_secs_f64());
        if let Some(code) = code {
            self.errors.with_label_values(&[code.name()]).inc();
        }
        if code == Some(Code::Overloaded) {
            self.shed.inc();
        }
    }

    /// Reads the pool's gauges, and encodes everything.
    pub fn scrape(&self, pool: &WorkerPool) -> Result<Response, Problem> {
        for (name, load) in [("small", pool.small.load()), ("large", pool.large.load())] {
            self.running.with_label_values(&[name]).set(load.running as u64);
            self.waiting.with_label_values(&[name]).set(load.waiting as u64);
        }
        self.workers.set(pool.settings.workers as u64);
        self.max_transit.set(pool.settings.transit_bytes as u64);
        self.transit.set(pool.quota.used() as u64);
        let mut families = self.registry.gather();
        #[cfg(target_os = "linux")]
        {
            add_descriptor_limit(&mut families);
            set_exact_cpu_time(&mut families);
        }
        let text = TextEncoder::new().encode_to_string(&families);
        let text = text.map_err(|_| Problem::internal())?;
        Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text).into_response())
    }
}

/// The process collector reads that limit from a file, so it leaves it out just when descriptors have run out.
#[cfg(target_os = "linux")]
fn add_descriptor_limit(families: &mut Vec<prometheus::proto::MetricFamily>) {
    for name in ["process_max_fds", "knight_process_max_fds"] {
        if families.iter().all(|family| family.name() != name)
            && let Ok((limit, _)) = rlimit::getrlimit(rlimit::Resource::NOFILE)
            && let Ok(gauge) = Gauge::new(name, "Maximum number of open file descriptors.")
        {
            gauge.set(limit);
            families.extend(gauge.collect());
        }
    }
}

/// The process collector cuts it to whole seconds, which hides light traffic.
#[cfg(target_os = "linux")]
fn set_exact_cpu_time(families: &mut [prometheus::proto::MetricFamily]) {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    let (Ok(seconds), Ok(nanoseconds)) = (time.tv_sec.try_into(), time.tv_nsec.try_into()) else {
        return;
    };
    let time = Duration::new(seconds, nanoseconds);
    let cpu_times =
        families.iter_mut().filter(|it| it.name().ends_with("process_cpu_seconds_total"));
    for metric in cpu_times.flat_map(prometheus::proto::MetricFamily::mut_metric) {
        let mut counter = prometheus::proto::Counter::default();
        counter.set_value(time.as_secs_f64());
        metric.set_counter(counter);
    }
}
