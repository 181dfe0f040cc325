//! `X-Request-Id`: on the request, on its response, and in the body of an error.

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use uuid::{Builder, Uuid};

use crate::api::REQUEST_ID;

pub const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub async fn assign(mut request: Request, next: Next) -> Response {
    let id = request.headers().get(X_REQUEST_ID).filter(|id| is_usable(id.as_bytes())).cloned();
    let id = id.unwrap_or_else(new_request_id);
    request.headers_mut().insert(X_REQUEST_ID, id.clone());
    let mut response = REQUEST_ID.scope(id.clone(), next.run(request)).await;
    response.headers_mut().insert(X_REQUEST_ID, id);
    response
}

fn is_usable(id: &[u8]) -> bool {
    (1..=128).contains(&id.len()) && id.iter().all(u8::is_ascii_graphic)
}

/// An id need only be unique, so it is not worth a call to the system for secret randomness.
pub fn new_request_id() -> HeaderValue {
    let uuid = Builder::from_random_bytes(fastrand::u128(..).to_le_bytes()).into_uuid();
    let mut buffer = Uuid::encode_buffer();
    HeaderValue::from_str(uuid.hyphenated().encode_lower(&mut buffer)).expect("a UUID is ASCII")
}
