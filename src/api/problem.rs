//! Errors, as RFC 9457 problem details.

use axum::http::header::{CONNECTION, CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    MalformedJson,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    InvalidRequest,
    OffBoard,
    LimitExceeded,
    Internal,
    Overloaded,
    ShuttingDown,
    DeadlineExceeded,
}

impl Code {
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    fn status(self) -> StatusCode {
        self.facts().1
    }

    fn facts(self) -> (&'static str, StatusCode) {
        match self {
            Self::MalformedJson => ("malformed_json", StatusCode::BAD_REQUEST),
            Self::NotFound => ("not_found", StatusCode::NOT_FOUND),
            Self::MethodNotAllowed => ("method_not_allowed", StatusCode::METHOD_NOT_ALLOWED),
            Self::RequestTimeout => ("request_timeout", StatusCode::REQUEST_TIMEOUT),
            Self::BodyTooLarge => ("body_too_large", StatusCode::PAYLOAD_TOO_LARGE),
            Self::InvalidRequest => ("invalid_request", StatusCode::UNPROCESSABLE_ENTITY),
            Self::OffBoard => ("off_board", StatusCode::UNPROCESSABLE_ENTITY),
            Self::LimitExceeded => ("limit_exceeded", StatusCode::UNPROCESSABLE_ENTITY),
            Self::Internal => ("internal", StatusCode::INTERNAL_SERVER_ERROR),
            Self::Overloaded => ("overloaded", StatusCode::SERVICE_UNAVAILABLE),
            Self::ShuttingDown => ("shutting_down", StatusCode::SERVICE_UNAVAILABLE),
            Self::DeadlineExceeded => ("deadline_exceeded", StatusCode::SERVICE_UNAVAILABLE),
        }
    }
}

/// Boxed, so that results stay small on the way that has no error.
#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, Serialize)]
struct Details {
    detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit_value: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u64>,
    #[serde(skip)]
    code: Code,
    #[serde(skip)]
    worth_retrying: bool,
    #[serde(skip)]
    ends_connection: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    title: &'static str,
    status: u16,
    code: &'static str,
    #[serde(flatten)]
    details: &'a Details,
    request_id: &'a str,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self(Box::new(Details {
            detail: detail.into(),
            pointer: None,
            limit: None,
            limit_value: None,
            distance: None,
            code,
            worth_retrying: matches!(code, Code::Overloaded | Code::ShuttingDown),
            ends_connection: false,
        }))
    }

    pub fn internal() -> Self {
        Self::new(
            Code::Internal,
            "The service failed on this request. Please report its request id.",
        )
    }

    pub fn shutting_down() -> Self {
        Self::new(Code::ShuttingDown, "This replica is shutting down. Send the request again.")
    }

    pub fn code(&self) -> Code {
        self.0.code
    }

    /// Blames the value at a JSON Pointer.
    pub fn at(mut self, pointer: impl Into<String>) -> Self {
        self.0.pointer = Some(pointer.into());
        self
    }

    pub fn with_limit(mut self, name: &'static str, value: usize) -> Self {
        (self.0.limit, self.0.limit_value) = (Some(name), Some(value));
        self
    }

    pub fn with_distance(mut self, distance: u64) -> Self {
        self.0.distance = Some(distance);
        self
    }

    pub fn worth_retrying(mut self) -> Self {
        self.0.worth_retrying = true;
        self
    }

    /// For when some of the body is left unread, so that no request can follow it.
    pub fn ending_connection(mut self) -> Self {
        self.0.ends_connection = true;
        self
    }

    /// Writes the body of a response made from a problem, which has waited for the request's id.
    pub fn fill_in(response: &mut Response, request_id: &str) {
        let Some(Self(details)) = response.extensions().get() else { return };
        let (code, status) = details.code.facts();
        let title = status.canonical_reason().unwrap_or(code);
        let document = Document { title, status: status.as_u16(), code, details, request_id };
        let body = serde_json::to_vec(&document).expect("a problem holds only text and integers");
        response.headers_mut().insert(CONTENT_LENGTH, body.len().into());
        *response.body_mut() = body.into();
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = self.code().status().into_response();
        let headers = response.headers_mut();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
        if self.0.worth_retrying {
            headers.insert(RETRY_AFTER, HeaderValue::from_static("1"));
        }
        if self.0.ends_connection {
            headers.insert(CONNECTION, HeaderValue::from_static("close"));
        }
        response.extensions_mut().insert(self);
        response
    }
}
