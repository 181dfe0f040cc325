//! The trace id of a W3C `traceparent` header: `version-trace-parent-flags`.

use axum::http::HeaderMap;

/// `None` unless there is exactly one such header, and it is valid.
pub fn trace_id(headers: &HeaderMap) -> Option<&str> {
    let mut values = headers.get_all("traceparent").iter();
    let (value, None) = (values.next()?, values.next()) else { return None };
    let mut parts = value.to_str().ok()?.split('-');
    let mut hex = |digits: usize| {
        let is_hex =
            |part: &&str| part.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        parts.next().filter(|part| part.len() == digits).filter(is_hex)
    };
    let version = hex(2)?;
    let trace = hex(32)?;
    let parent = hex(16)?;
    let _flags = hex(2)?;
    let is_zero = |id: &str| id.bytes().all(|digit| digit == b'0');
    // Later versions may add fields.
    let is_complete = version != "00" || parts.next().is_none();
    (version != "ff" && is_complete && !is_zero(trace) && !is_zero(parent)).then_some(trace)
}
