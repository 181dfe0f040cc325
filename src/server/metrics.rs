//! `GET /metrics`. Every label comes from a fixed set, never from a caller's text.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use prometheus::core::{AtomicU64, GenericGaugeVec};
use prometheus::{
    HistogramOpts, HistogramVec, IntCounter, IntCounterVec, Opts, Registry, TextEncoder,
};

use super::log::Sink;
use crate::api::{Code, Door, Problem};

const LATENCY_BUCKETS: [f64; 12] =
    [0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0];

pub struct Metrics {
    requests: IntCounterVec,
    latency: HistogramVec,
    shed: IntCounter,
    door: Arc<Door>,
    sink: Sink,
}

impl Metrics {
    pub fn new(door: Arc<Door>, sink: Sink) -> prometheus::Result<Self> {
        let labels = &["route", "status"];
        let latency = HistogramOpts::new(
            "knight_request_duration_seconds",
            "Time from a request's head to its response.",
        );
        Ok(Self {
            requests: IntCounterVec::new(
                Opts::new("knight_requests_total", "Requests ended."),
                labels,
            )?,
            latency: HistogramVec::new(latency.buckets(LATENCY_BUCKETS.into()), labels)?,
            shed: IntCounter::new("knight_requests_shed_total", "Requests refused as overloaded.")?,
            door,
            sink,
        })
    }

    pub fn record(&self, route: &str, status: StatusCode, code: Option<Code>, latency: Duration) {
        let labels = &[route, status.as_str()];
        self.requests.with_label_values(labels).inc();
        self.latency.with_label_values(labels).observe(latency.as_secs_f64());
        if code == Some(Code::Overloaded) {
            self.shed.inc();
        }
    }

    pub fn scrape(&self) -> Result<Response, Problem> {
        let text =
            self.snapshot().and_then(|all| TextEncoder::new().encode_to_string(&all.gather()));
        let text = text.map_err(|_| Problem::internal())?;
        Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text).into_response())
    }

    /// The request figures, and a reading of those that the pool and the log keep themselves.
    fn snapshot(&self) -> prometheus::Result<Registry> {
        let all = Registry::new();
        all.register(Box::new(self.requests.clone()))?;
        all.register(Box::new(self.latency.clone()))?;
        all.register(Box::new(self.shed.clone()))?;
        let counter = |name: &str, help: &str, labels: &[&str]| {
            let family = IntCounterVec::new(Opts::new(name, help), labels)?;
            all.register(Box::new(family.clone())).map(|()| family)
        };
        let gauge = |name: &str, help: &str, labels: &[&str]| {
            let family = GenericGaugeVec::<AtomicU64>::new(Opts::new(name, help), labels)?;
            all.register(Box::new(family.clone())).map(|()| family)
        };

        let searches = counter("knight_searches_total", "Searches ended.", &["solver", "outcome"])?;
        for (solver, outcome, count) in self.door.searches().counts() {
            searches.with_label_values(&[solver.name(), outcome.name()]).inc_by(count);
        }
        let running = gauge("knight_work_running", "Requests on a worker.", &["lane"])?;
        let waiting = gauge("knight_work_waiting", "Requests waiting for a worker.", &["lane"])?;
        for (name, lane) in self.door.loads() {
            running.with_label_values(&[name]).set(lane.running as u64);
            waiting.with_label_values(&[name]).set(lane.waiting as u64);
        }
        gauge("knight_transit_bytes", "Memory of large bodies and answers in transit.", &[])?
            .with_label_values::<&str>(&[])
            .set(self.door.transit_bytes() as u64);
        counter("knight_log_lines_dropped_total", "Log lines that stdout did not take.", &[])?
            .with_label_values::<&str>(&[])
            .inc_by(self.sink.dropped_lines());
        gauge("knight_build_info", "Always 1, labelled with the version.", &["version"])?
            .with_label_values(&[env!("CARGO_PKG_VERSION")])
            .set(1);
        Ok(all)
    }
}
