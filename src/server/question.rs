//! The arguments of `knight-service ask`.

use std::path::PathBuf;

use crate::query::{ROUTES, Route};

const EXAMPLES: &str = r#"Examples:
  knight-service ask shortest '{"source": "a1", "destination": "h8"}' --draw
  knight-service ask tour request.json"#;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Question {
    #[arg(value_parser = route, help = format!("One of: {}", route_names()))]
    pub route: &'static Route,
    /// The request's JSON, or a file that holds it [default: standard input]
    pub request: Option<PathBuf>,
    /// Draw the board and the answer as text, in place of the JSON
    #[arg(long)]
    pub draw: bool,
}

fn route(text: &str) -> Result<&'static Route, String> {
    let named = ROUTES.iter().find(|route| route.name == text.trim_start_matches("/knight/"));
    named.ok_or_else(|| format!("expected one of: {}", route_names()))
}

fn route_names() -> String {
    ROUTES.each_ref().map(|route| route.name).join(", ")
}
