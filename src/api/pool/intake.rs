//! Receiving a body, or refusing it in a way that its sender can read.

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::header::EXPECT;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use super::pace::Pace;
use super::transit::{Parcel, SMALL_BYTES};
use crate::api::{Code, Limits, Problem};

/// The most of a refused body that is read, or four times the body limit if that is more.
const DISCARD_BYTES: usize = 64 << 20;

pub struct Intake<'a> {
    body: Body,
    limits: &'a Limits,
    pace: &'a Pace,
    deadline: Instant,
    /// The client sends nothing until the body is first read.
    awaits_go_ahead: bool,
}

impl<'a> Intake<'a> {
    pub fn new(request: Request, limits: &'a Limits, pace: &'a Pace) -> Self {
        let expectation = request.headers().get(EXPECT);
        let awaits_go_ahead =
            expectation.is_some_and(|it| it.as_bytes().eq_ignore_ascii_case(b"100-continue"));
        Self {
            body: request.into_body(),
            limits,
            pace,
            deadline: Instant::now() + limits.io_timeout,
            awaits_go_ahead,
        }
    }

    pub async fn receive(mut self, parcel: Parcel) -> Result<Parcel, Problem> {
        match timeout_at(self.deadline, self.fill(parcel)).await {
            Ok(Ok(parcel)) => Ok(parcel),
            Ok(Err(problem)) => Err(self.refuse(problem).await),
            Err(_) => {
                let detail = format!(
                    "The body did not arrive within {} ms.",
                    self.limits.io_timeout.as_millis()
                );
                Err(Problem::new(Code::RequestTimeout, detail).ending_connection())
            }
        }
    }

    /// Most clients send their whole body before they read. Closing on them sooner would show
    /// them a broken pipe in place of `problem`.
    pub async fn refuse(mut self, problem: Problem) -> Problem {
        let ended =
            !self.awaits_go_ahead && timeout_at(self.deadline, self.discard()).await == Ok(true);
        if ended { problem } else { problem.ending_connection() }
    }

    /// The length still to come, if the client announced one.
    fn announced(&self) -> Option<usize> {
        self.body.size_hint().exact().map(|length| length.try_into().unwrap_or(usize::MAX))
    }

    async fn fill(&mut self, mut parcel: Parcel) -> Result<Parcel, Problem> {
        let most = self.limits.body_bytes;
        let too_large = || {
            let advice =
                "A `grid` takes about one byte a square, far less than a long `blocked` list.";
            Problem::new(
                Code::BodyTooLarge,
                format!("The body is over the limit of {most} bytes. {advice}"),
            )
        };
        let final_length = self.announced().unwrap_or(most);
        if final_length > most {
            return Err(too_large());
        }
        self.awaits_go_ahead = false;
        while let Some(frame) = self.body.frame().await {
            let frame = frame.map_err(|_| {
                let detail = "The body broke off early, or its chunked encoding is wrong.";
                Problem::new(Code::MalformedJson, detail).ending_connection()
            })?;
            let Some(data) = frame.data_ref() else { continue };
            if parcel.as_ref().len() + data.len() > most {
                return Err(too_large());
            }
            parcel.append(data, final_length)?;
        }
        Ok(parcel)
    }

    /// Tells whether the body came to its end.
    async fn discard(&mut self) -> bool {
        let most = self.limits.body_bytes.saturating_mul(4).max(DISCARD_BYTES);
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
                self.pace.wait_for(length).await;
            }
        }
        true
    }
}
