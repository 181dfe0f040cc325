//! Errors, as RFC 9457 problem details.

use std::time::Duration;

use axum::Extension;
use axum::http::header::{ACCEPT_ENCODING, CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use crate::query::{self, Details, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    /// hyper answers these two with no body, so they are only logged and counted.
    MalformedHead,
    HeadTooLarge,
    MalformedJson,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    UnsupportedEncoding,
    InvalidRequest,
    OffBoard,
    LimitExceeded,
    /// A hang-up, logged and counted with the status that nginx gives it.
    ClientClosed,
    Internal,
    Overloaded,
    ShuttingDown,
    DeadlineExceeded,
}

impl Code {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn status(self) -> StatusCode {
        let status = match self {
            Self::MalformedHead | Self::MalformedJson => 400,
            Self::NotFound => 404,
            Self::MethodNotAllowed => 405,
            Self::RequestTimeout => 408,
            Self::BodyTooLarge => 413,
            Self::UnsupportedEncoding => 415,
            Self::InvalidRequest | Self::OffBoard | Self::LimitExceeded => 422,
            Self::HeadTooLarge => 431,
            Self::ClientClosed => 499,
            Self::Internal => 500,
            Self::Overloaded | Self::ShuttingDown | Self::DeadlineExceeded => 503,
        };
        StatusCode::from_u16(status).unwrap_or_default()
    }
}

tokio::task_local! {
    /// The id of the request being served. The middleware sets it, and each problem quotes it.
    pub static REQUEST_ID: HeaderValue;
}

#[derive(Clone, Debug)]
pub struct Problem {
    code: Code,
    details: Box<Details>,
    retry_after: bool,
    closes_connection: bool,
    client_closed: bool,
}

#[derive(Serialize)]
struct ProblemBody<'a> {
    title: &'static str,
    status: u16,
    code: &'static str,
    #[serde(flatten)]
    details: &'a Details,
    request_id: &'a str,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self {
            code,
            details: Box::new(Details { detail: detail.into(), ..Details::default() }),
            retry_after: matches!(code, Code::Overloaded | Code::ShuttingDown),
            closes_connection: false,
            client_closed: false,
        }
    }

    pub fn internal() -> Self {
        query::Error::internal().into()
    }

    pub fn shutting_down() -> Self {
        Self::new(Code::ShuttingDown, "This replica is shutting down. Send the request again.")
    }

    pub fn body_too_large(most: usize) -> Self {
        let advice =
            "If it has a long `blocked` list, send a `grid`, which takes one byte a square.";
        Self::new(
            Code::BodyTooLarge,
            format!("The body is over the limit of {most} bytes. {advice}"),
        )
    }

    /// `waited` is the time that the request spent in a queue.
    pub fn deadline_exceeded(deadline: Duration, waited: Duration) -> Self {
        // After only a short wait, the same request would run out of time again.
        let retry_after = waited >= deadline / 4;
        let advice = if retry_after {
            "The service was busy: try again shortly."
        } else {
            "Ask for less at once."
        };
        let detail = format!("There was no answer within {} ms. {advice}", deadline.as_millis());
        Self { retry_after, ..Self::new(Code::DeadlineExceeded, detail) }
    }

    pub fn to_json(&self, request_id: Option<&HeaderValue>) -> Vec<u8> {
        let code = self.code.name();
        let status = self.code.status();
        let document = ProblemBody {
            title: status.canonical_reason().unwrap_or(code),
            status: status.as_u16(),
            code,
            details: &self.details,
            request_id: request_id.and_then(|id| id.to_str().ok()).unwrap_or_default(),
        };
        serde_json::to_vec(&document).expect("a problem holds only text and integers")
    }

    pub fn logged_code(&self) -> Code {
        if self.client_closed { Code::ClientClosed } else { self.code }
    }

    pub fn limit(&self) -> Option<&'static str> {
        self.details.limit
    }

    /// The response is still sent, for a client that closed only its own half of the connection.
    pub fn after_hang_up(self) -> Self {
        Self { client_closed: true, ..self }
    }

    /// For when some of the body is left unread, so that no request can follow it.
    pub fn closing_connection(self) -> Self {
        Self { closes_connection: true, ..self }
    }
}

impl From<query::Error> for Problem {
    fn from(error: query::Error) -> Self {
        let code = match error.kind() {
            Kind::MalformedJson => Code::MalformedJson,
            Kind::InvalidRequest => Code::InvalidRequest,
            Kind::OffBoard => Code::OffBoard,
            Kind::LimitExceeded | Kind::Halted(_) => Code::LimitExceeded,
            Kind::Internal => Code::Internal,
        };
        Self { details: Box::new(error.into_details()), ..Self::new(code, "") }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = self.code.status();
        let body = self.to_json(REQUEST_ID.try_get().ok().as_ref());
        let headers = (
            [(CONTENT_TYPE, "application/problem+json")],
            (self.code == Code::UnsupportedEncoding).then_some([(ACCEPT_ENCODING, "identity")]),
            self.retry_after.then_some([(RETRY_AFTER, "1")]),
            self.closes_connection.then_some([(CONNECTION, "close")]),
        );
        // The extension is for the log and the metrics.
        (status, headers, Extension(self), body).into_response()
    }
}
