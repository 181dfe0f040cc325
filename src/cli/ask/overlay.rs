//! Puts the fields that flags set into a request. The rest of its text stays as it is, for the request's reader to judge.

use std::borrow::Cow;
use std::collections::HashMap;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::query::{self, Error, Kind};

/// One field, and the flag that sets it.
pub struct Setting {
    pub flag: &'static str,
    /// The names of the objects around the field, and then its own.
    pub path: Vec<&'static str>,
    /// As JSON.
    pub value: String,
}

pub fn apply<'b>(settings: &[Setting], body: &'b [u8]) -> Result<Cow<'b, str>, Error> {
    let mut text = query::decode(body)?;
    for Setting { flag, path, value } in settings {
        text = with_field(&text, path, value).map(Cow::Owned).ok_or_else(|| {
            let pointer = format!("/{}", path.join("/"));
            let detail = format!("`{flag}` contradicts the request's `{pointer}`. Leave one out.");
            Error::new(Kind::InvalidRequest, detail).at(pointer)
        })?;
    }
    Ok(text)
}

/// The JSON `text` with `value` at `path`, or `None` if it has another value there.
fn with_field(text: &str, path: &[&str], value: &str) -> Option<String> {
    let [name, rest @ ..] = path else {
        if text == "null" {
            return Some(value.to_owned());
        }
        let [old, new] = [text, value].map(|json| serde_json::from_str::<Value>(json).ok());
        return agree(&old?, &new?).then(|| text.to_owned());
    };
    let Ok(fields) = serde_json::from_str::<HashMap<String, &RawValue>>(text) else {
        return Some(text.to_owned());
    };
    let old = fields.get(*name).map(|it| it.get());
    let missing = if rest.is_empty() { "null" } else { "{}" };
    let new = with_field(old.filter(|&it| it != "null").unwrap_or(missing), rest, value)?;
    if let Some(old) = old {
        let start = old.as_ptr().addr() - text.as_ptr().addr();
        return Some([&text[..start], &new, &text[start + old.len()..]].concat());
    }
    let comma = if fields.is_empty() { "" } else { "," };
    Some(text.replacen('{', &format!(r#"{{"{name}":{new}{comma}"#), 1))
}

/// `8.0` is the same as `8`.
fn agree(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Number(old), Value::Number(new)) => old.as_f64() == new.as_f64(),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| agree(old, new))
        }
        _ => old == new,
    }
}
