//! Which web pages may call the service from a browser.

use std::str::FromStr;
use std::time::Duration;

use axum::http::header::RETRY_AFTER;
use axum::http::{HeaderName, HeaderValue, Method};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

#[derive(Clone, Debug)]
pub enum Origins {
    None,
    Any,
    Only(Vec<HeaderValue>),
}

impl Origins {
    pub fn layer(&self) -> Option<CorsLayer> {
        let allowed = match self {
            Self::None => return None,
            Self::Any => AllowOrigin::any(),
            Self::Only(origins) => AllowOrigin::list(origins.clone()),
        };
        let layer = CorsLayer::new()
            .allow_origin(allowed)
            .allow_methods([Method::GET, Method::POST])
            // A gateway may want a header of its own, such as a key.
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([HeaderName::from_static("x-request-id"), RETRY_AFTER])
            .max_age(Duration::from_secs(3600));
        Some(layer)
    }
}

impl FromStr for Origins {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim() {
            "" => Ok(Self::None),
            "*" => Ok(Self::Any),
            list => list.split(',').map(origin).collect::<Result<_, _>>().map(Self::Only),
        }
    }
}

/// Refuses what no browser would send, since it would silently never match.
fn origin(text: &str) -> Result<HeaderValue, String> {
    let text = text.trim().to_ascii_lowercase();
    let is_host = |host: &str| {
        !host.is_empty()
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte))
    };
    (text.split_once("://"))
        .filter(|(scheme, host)| !scheme.is_empty() && is_host(host))
        .and_then(|_| HeaderValue::from_str(&text).ok())
        .ok_or_else(|| {
            format!(
                "`{text}` is not an origin such as https://example.com, with no path or wildcard"
            )
        })
}
