//! Whether a request's `Accept` prefers a picture to JSON.

use axum::http::HeaderMap;
use axum::http::header::ACCEPT;

use crate::query::Format;

/// JSON wins a tie, and is the answer to a header that accepts neither.
pub fn format(headers: &HeaderMap) -> Format {
    if quality(headers, Format::SVG) > quality(headers, Format::Json) {
        Format::SVG
    } else {
        Format::Json
    }
}

/// That of the most specific media range which matches, as in RFC 9110.
fn quality(headers: &HeaderMap, format: Format) -> f32 {
    let (kind, subtype) = format.media_type().split_once('/').unwrap_or_default();
    let from_least_specific = [("*", "*"), (kind, "*"), (kind, subtype)];
    let lines = headers.get_all(ACCEPT).iter().filter_map(|line| line.to_str().ok());
    let matches = lines.flat_map(|line| line.split(',')).filter_map(|entry| {
        let mut parts = entry.split(';').map(str::trim);
        let range = parts.next()?.split_once('/')?;
        let specificity = from_least_specific.iter().position(|it| {
            it.0.eq_ignore_ascii_case(range.0) && it.1.eq_ignore_ascii_case(range.1)
        })?;
        let weight = parts.find_map(|it| it.strip_prefix(['q', 'Q'])?.strip_prefix('='));
        Some((specificity, weight.map_or(Ok(1.0), str::parse).ok()?))
    });
    matches.max_by_key(|&(specificity, _)| specificity).map_or(0.0, |(_, quality)| quality)
}
