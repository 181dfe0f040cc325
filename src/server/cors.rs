//! Which web pages may call the service from a browser.

use std::str::FromStr;
use std::time::Duration;

use axum::http::header::RETRY_AFTER;
use axum::http::{HeaderName, HeaderValue, Method};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use url::{Position, Url};

#[derive(Clone, Debug)]
pub enum Origins {
    None,
    Any,
    Only { allowed: Vec<HeaderValue>, unusable: Vec<String> },
}

impl Origins {
    pub fn layer(&self) -> Option<CorsLayer> {
        let allowed = match self {
            Self::None => return None,
            Self::Any => AllowOrigin::any(),
            Self::Only { allowed, .. } => AllowOrigin::list(allowed.clone()),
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

    /// A warning and not an error, since a set-up with such an entry must keep starting.
    pub fn warn_of_unusable(&self) {
        let Self::Only { unusable, .. } = self else { return };
        for origin in unusable {
            tracing::warn!(
                "`{origin}` in KNIGHT_CORS_ORIGINS matches no browser's origin: its scheme, address or port is not valid"
            );
        }
    }
}

impl FromStr for Origins {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim() {
            "" => Ok(Self::None),
            "*" => Ok(Self::Any),
            list => {
                let mut allowed = Vec::new();
                let mut unusable = Vec::new();
                for entry in list.split(',').map(|entry| entry.trim().to_ascii_lowercase()) {
                    let (scheme, authority) = split(&entry)?;
                    let schemes = if scheme == "*" { &["http", "https"][..] } else { &[scheme] };
                    let origins = schemes.iter().map(|scheme| normalise(scheme, authority));
                    match origins.collect::<Option<Vec<_>>>() {
                        Some(origins) => allowed.extend(origins),
                        None => unusable.push(entry),
                    }
                }
                Ok(Self::Only { allowed, unusable })
            }
        }
    }
}

/// The scheme, and the host with its port.
fn split(entry: &str) -> Result<(&str, &str), String> {
    let is_authority = |text: &str| {
        !text.is_empty()
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte))
    };
    (entry.split_once("://"))
        .filter(|(scheme, authority)| !scheme.is_empty() && is_authority(authority))
        .ok_or_else(|| {
            format!(
                "`{entry}` is not an origin such as https://example.com, with no path or wildcard"
            )
        })
}

/// The origin as a browser writes it, if one could.
fn normalise(scheme: &str, authority: &str) -> Option<HeaderValue> {
    let url = Url::parse(&format!("{scheme}://{authority}")).ok()?;
    url[..Position::AfterPort].try_into().ok()
}
