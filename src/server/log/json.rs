//! One flat JSON object a line. The stock formatter nests a span's fields, and parses them again
//! for every line.

use std::fmt::{self, Debug};

use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber};
use tracing_subscriber::field::RecordFields;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::time::{FormatTime, SystemTime};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, FormattedFields};
use tracing_subscriber::registry::{LookupSpan, Scope};

pub struct JsonLines;

impl<S: Subscriber + for<'a> LookupSpan<'a>> FormatEvent<S, Self> for JsonLines {
    fn format_event(
        &self,
        context: &FmtContext<'_, S, Self>,
        mut line: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        line.write_str(r#"{"timestamp":""#)?;
        SystemTime.format_time(&mut line)?;
        write!(line, r#"","level":"{}""#, event.metadata().level().as_str())?;
        for span in context.event_scope().into_iter().flat_map(Scope::from_root) {
            if let Some(members) = span.extensions().get::<FormattedFields<Self>>() {
                line.write_str(members)?;
            }
        }
        self.format_fields(line.by_ref(), event)?;
        line.write_str("}\n")
    }
}

impl<'w> FormatFields<'w> for JsonLines {
    fn format_fields<R: RecordFields>(&self, mut out: Writer<'w>, fields: R) -> fmt::Result {
        let mut members = Members(Vec::with_capacity(256));
        fields.record(&mut members);
        out.write_str(str::from_utf8(&members.0).map_err(|_| fmt::Error)?)
    }
}

/// Object members, each with a comma before it.
struct Members(Vec<u8>);

impl Members {
    fn push(&mut self, field: &Field, value: impl serde::Serialize) {
        for piece in [",\"", field.name(), "\":"] {
            self.0.extend_from_slice(piece.as_bytes());
        }
        // Writing a plain value to a vector cannot fail.
        let _ = serde_json::to_writer(&mut self.0, &value);
    }
}

impl Visit for Members {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.push(field, value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.push(field, value);
    }

    fn record_u128(&mut self, field: &Field, value: u128) {
        self.push(field, value);
    }

    fn record_i128(&mut self, field: &Field, value: i128) {
        self.push(field, value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.push(field, value);
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.push(field, value);
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.push(field, value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.push(field, format_args!("{value:?}"));
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, pipe};

    use serde_json::{Value, json};

    #[test]
    fn numbers_and_booleans_keep_their_type() {
        let (mut reader, writer) = pipe().unwrap();
        let logger =
            tracing_subscriber::fmt().fmt_fields(super::JsonLines).event_format(super::JsonLines);
        tracing::subscriber::with_default(
            logger.with_writer(std::sync::Arc::new(writer)).finish(),
            || {
                tracing::info!(signed = -1, wide = 2_i128, float = 0.5, flag = true);
            },
        );
        let mut line = String::new();
        reader.read_to_string(&mut line).unwrap();
        let line: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(
            json!(["signed", "wide", "float", "flag"].map(|name| &line[name])),
            json!([-1, 2, 0.5, true])
        );
    }
}
