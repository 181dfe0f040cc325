//! Reads a request's body, or rejects it in a way that lets the client read the error.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::header::{CONTENT_ENCODING, EXPECT};
use http_body_util::BodyExt;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::pool::{Buffer, RequestBody, SMALL_BYTES, WorkerPool};
use super::problem::{Code, Problem};

/// The most of a rejected body that is read, or four times the body limit if that is more.
const DISCARD_BYTES: usize = 64 << 20;

impl FromRequest<Arc<WorkerPool>> for RequestBody {
    type Rejection = Problem;

    async fn from_request(request: Request, pool: &Arc<WorkerPool>) -> Result<Self, Problem> {
        let mut encodings = request.headers().get_all(CONTENT_ENCODING).iter();
        let is_encoded =
            encodings.any(|it| !it.is_empty() && !it.as_bytes().eq_ignore_ascii_case(b"identity"));
        let buffer = pool.unless_stopping(BodyReader::new(request, pool).read()).await?;
        Ok(Self { buffer, is_encoded })
    }
}

/// Returns `problem` once the body has been discarded.
pub async fn reject(request: Request, pool: &WorkerPool, problem: Problem) -> Problem {
    BodyReader::new(request, pool).reject(problem).await
}

struct BodyReader<'a> {
    body: Body,
    pool: &'a WorkerPool,
    deadline: Instant,
    /// The client sent `Expect: 100-continue`, and sends nothing until the body is first read.
    expects_continue: bool,
}

impl<'a> BodyReader<'a> {
    fn new(request: Request, pool: &'a WorkerPool) -> Self {
        let expectation = request.headers().get(EXPECT);
        let expects_continue =
            expectation.is_some_and(|it| it.as_bytes().eq_ignore_ascii_case(b"100-continue"));
        let deadline = Instant::now() + pool.settings.io_timeout;
        Self { body: request.into_body(), pool, deadline, expects_continue }
    }

    async fn read(mut self) -> Result<Buffer, Problem> {
        match timeout_at(self.deadline, self.fill(Buffer::new(&self.pool.quota))).await {
            Ok(Ok(buffer)) => Ok(buffer),
            Ok(Err(problem)) => Err(self.reject(problem).await),
            Err(_) => {
                let limit = self.pool.settings.io_timeout.as_millis();
                let detail = format!("The body did not arrive within {limit} ms.");
                Err(Problem::new(Code::RequestTimeout, detail).closing_connection())
            }
        }
    }

    /// Most clients send their whole body before they read. Closing the connection sooner would
    /// show them a broken pipe in place of `problem`.
    async fn reject(mut self, problem: Problem) -> Problem {
        let ended =
            !self.expects_continue && timeout_at(self.deadline, self.discard()).await == Ok(true);
        if ended { problem } else { problem.closing_connection() }
    }

    /// The length still to come, if the client announced one.
    fn announced(&self) -> Option<usize> {
        self.body.size_hint().exact().map(|length| length.try_into().unwrap_or(usize::MAX))
    }

    async fn fill(&mut self, mut buffer: Buffer) -> Result<Buffer, Problem> {
        let most = self.pool.settings.body_bytes;
        let too_large = || Problem::body_too_large(most);
        let announced = self.announced();
        if announced > Some(most) {
            return Err(too_large());
        }
        self.expects_continue = false;
        while let Some(frame) = self.body.frame().await {
            let frame = frame.map_err(|error| broken_body(&error))?;
            let Some(data) = frame.data_ref() else { continue };
            if buffer.as_ref().len() + data.len() > most {
                return Err(too_large());
            }
            buffer.append(data, announced)?;
        }
        Ok(buffer)
    }

    /// Tells whether the body came to its end.
    async fn discard(&mut self) -> bool {
        let most = self.pool.settings.body_bytes.saturating_mul(4).max(DISCARD_BYTES);
        if self.announced().is_some_and(|length| length > most) {
            return false;
        }
        let mut discarded = 0;
        while let Some(frame) = self.body.frame().await {
            let Ok(length) = frame.map(|frame| frame.data_ref().map_or(0, bytes::Bytes::len))
            else {
                return false;
            };
            discarded += length;
            if discarded > most {
                return false;
            }
            if discarded >= SMALL_BYTES {
                limit_discard_rate(length).await;
            }
        }
        true
    }
}

fn broken_body(error: &axum::Error) -> Problem {
    let detail = "The body broke off early, or its chunked encoding is wrong.";
    let problem = Problem::new(Code::MalformedJson, detail).closing_connection();
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    match causes.find_map(|cause| cause.downcast_ref()).map(io::Error::kind) {
        Some(ErrorKind::InvalidInput | ErrorKind::InvalidData) => problem,
        _ => problem.after_hang_up(),
    }
}

/// Holds all discarding to 1 GB a second. At full speed, a flood of rejected bodies would keep the
/// async threads from small requests.
async fn limit_discard_rate(bytes: usize) {
    static BUSY_UNTIL: Mutex<Option<Instant>> = Mutex::new(None);
    let now = Instant::now();
    let until = {
        let mut busy_until = BUSY_UNTIL.lock().unwrap_or_else(PoisonError::into_inner);
        let start = busy_until.unwrap_or(now).max(now);
        *busy_until.insert(start + Duration::from_nanos(bytes as u64))
    };
    // Timers are no finer than a millisecond.
    if until > now + Duration::from_millis(1) {
        sleep_until(until).await;
    }
}
