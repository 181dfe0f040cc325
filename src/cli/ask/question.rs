//! The arguments of `knight-service ask`.

use std::io;
use std::path::PathBuf;

use super::flags::Flags;
use crate::draw::Style;
use crate::query::{Format, ROUTES, Route};

const EXAMPLES: &str = r#"Examples:
  knight-service ask shortest --size 8 --from 7,0 --to 0,7 --draw
  knight-service ask shortest --grid maze.txt --from S --to E --piece orthogonal --svg > maze.svg
  knight-service ask trip --fen 8/8/2p5/3p4/8/8/8/1N6 --safe-for N --capture p --from N --stop p
  knight-service ask tour '{"source": "a1", "closed": true}'
  knight-service ask shortest --lines < puzzles.jsonl"#;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Question {
    #[arg(value_parser = route, help = format!("One of: {}", names(ROUTES.iter())))]
    pub route: &'static Route,
    /// The request's JSON, or a file that holds it [default: standard input, or none if a flag sets a field]
    pub request: Option<PathBuf>,
    /// Draw the board and the answer as text, in place of the JSON
    #[arg(long, group = "output")]
    draw: bool,
    /// Draw them as SVG
    #[arg(long, group = "output")]
    svg: bool,
    /// Read one request a line, and print one answer or problem a line
    #[arg(long, group = "output")]
    pub lines: bool,
    #[command(flatten)]
    pub flags: Flags,
}

impl Question {
    /// Fails if a picture is wanted and the route has none.
    pub fn format(&self) -> io::Result<Format> {
        let style = match (self.draw, self.svg) {
            (true, _) => Style::Text,
            (_, true) => Style::Svg,
            _ => return Ok(Format::Json),
        };
        if self.route.has_picture {
            return Ok(Format::Picture(style));
        }
        let others = names(ROUTES.iter().filter(|route| route.has_picture));
        Err(io::Error::other(format!(
            "`{}` has no picture. These have one: {others}.",
            self.route.name
        )))
    }
}

fn route(text: &str) -> Result<&'static Route, String> {
    let named = ROUTES.iter().find(|route| route.name == text.trim_start_matches("/knight/"));
    named.ok_or_else(|| format!("expected one of: {}", names(ROUTES.iter())))
}

fn names(routes: impl Iterator<Item = &'static Route>) -> String {
    routes.map(|route| route.name).collect::<Vec<_>>().join(", ")
}
