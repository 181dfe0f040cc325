//! The flags that stand for fields of a request.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::input;
use super::overlay::Setting;
use crate::query::{EndFields, Route, SquareField};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Fields, on top of any request")]
pub struct Flags {
    /// A file with the board as text or as JSON rows, or - for standard input
    #[arg(long, value_name = "FILE")]
    pub grid: Option<PathBuf>,
    /// The board as a chess position
    #[arg(long, value_name = "TEXT")]
    fen: Option<String>,
    /// The piece of the position that travels and must stay safe, by its square or its letter
    #[arg(long, value_name = "SQUARE", value_parser = square)]
    safe_for: Option<Value>,
    /// A piece of the position that may be taken, by its square or its letter; it may repeat
    #[arg(long, value_name = "SQUARE", value_parser = square)]
    capture: Vec<Value>,
    /// Such as 8, or 6x9 for a width of 6 and a height of 9
    #[arg(long, value_name = "N|WxH", value_parser = size)]
    size: Option<[u64; 2]>,
    /// The grid's cells that block, such as X*; or a JSON array, for longer numbers
    #[arg(long, value_name = "CELLS", value_parser = cells, allow_hyphen_values = true)]
    walls: Option<Value>,
    /// The number of the first column and row
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    origin: Option<u8>,
    /// Such as e4, 7,0 or a grid's mark; it may repeat where the route takes a list
    #[arg(long, value_name = "SQUARE", value_parser = square, allow_hyphen_values = true)]
    from: Vec<Value>,
    /// As --from
    #[arg(long, value_name = "SQUARE", value_parser = square, allow_hyphen_values = true)]
    to: Vec<Value>,
    /// A stop of a trip; it may repeat
    #[arg(long, value_name = "SQUARE", value_parser = square, allow_hyphen_values = true)]
    stop: Vec<Value>,
    /// Such as knight, orthogonal, king or queen
    #[arg(long, value_name = "NAME")]
    piece: Option<String>,
    /// A tour ends where it starts
    #[arg(long)]
    closed: bool,
    /// Count the best paths
    #[arg(long)]
    count: bool,
    /// Draw the board from Black's side
    #[arg(long)]
    flip: bool,
}

impl Flags {
    /// `most_bytes` is the limit on a body.
    pub fn settings(&self, route: &Route, most_bytes: usize) -> io::Result<Vec<Setting>> {
        let captures = (!self.capture.is_empty()).then(|| json!(self.capture));
        let plain = [
            ("--size", &["board", "width"][..], self.size.map(|[width, _]| json!(width))),
            ("--size", &["board", "height"], self.size.map(|[_, height]| json!(height))),
            ("--fen", &["board", "fen"], self.fen.clone().map(Value::from)),
            ("--walls", &["board", "walls"], self.walls.clone()),
            ("--origin", &["board", "origin"], self.origin.map(Value::from)),
            ("--safe-for", &["board", "safe_for"], self.safe_for.clone()),
            ("--capture", &["board", "captures"], captures),
            ("--closed", &["closed"], self.closed.then_some(json!(true))),
            ("--count", &["count_paths"], self.count.then_some(json!(true))),
            ("--flip", &["picture", "flip"], self.flip.then_some(json!(true))),
            ("--piece", &["piece"], self.piece.clone().map(Value::from)),
        ];
        let mut settings = self.ends(route)?;
        for (flag, path, value) in plain {
            settings.extend(value.map(|it| Setting {
                flag,
                path: path.to_vec(),
                value: it.to_string(),
            }));
        }
        // The grid is last, as each setting reads the request again.
        if let Some(file) = &self.grid {
            let value = read_grid(file, most_bytes)?;
            settings.push(Setting { flag: "--grid", path: vec!["board", "grid"], value });
        }
        Ok(settings)
    }

    fn ends(&self, route: &Route) -> io::Result<Vec<Setting>> {
        let EndFields { sources, destinations, stops } = route.ends;
        let name = route.name;
        let mut settings = Vec::new();
        for (flag, squares, field) in [
            ("--from", &self.from, sources),
            ("--to", &self.to, destinations),
            ("--stop", &self.stop, stops),
        ] {
            let (field, value) = match (field, &squares[..]) {
                (_, []) => continue,
                (SquareField::One(field) | SquareField::OneOrList(field, _), [square]) => {
                    (field, square.to_string())
                }
                (SquareField::List(field) | SquareField::OneOrList(_, field), _) => {
                    (field, json!(squares).to_string())
                }
                (SquareField::One(_), _) => {
                    return Err(io::Error::other(format!("`{name}` takes only one {flag}")));
                }
                (SquareField::None, _) => {
                    return Err(io::Error::other(format!("`{name}` takes no {flag}")));
                }
            };
            settings.push(Setting { flag, path: vec![field], value });
        }
        Ok(settings)
    }
}

/// The file as JSON: an array of rows if it is one, and else a string.
fn read_grid(path: &Path, most_bytes: usize) -> io::Result<String> {
    let bytes = input::read_all(input::open(path)?, most_bytes)?;
    let (text, encoding, is_broken) = encoding_rs::UTF_8.decode(&bytes);
    let fault = if bytes.len() > most_bytes {
        format!("is over the limit of {most_bytes} bytes. Raise --max-body-bytes")
    } else if is_broken {
        format!("has a byte that is not {}. Save it as UTF-8", encoding.name())
    } else {
        let items = serde_json::from_str::<Vec<&RawValue>>(&text).unwrap_or_default();
        let has_rows = items.first().is_some_and(|it| it.get().starts_with(['[', '"']));
        return Ok(if has_rows { text.to_string() } else { json!(text).to_string() });
    };
    Err(io::Error::other(format!("{} {fault}", path.display())))
}

fn size(text: &str) -> Result<[u64; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match [width, height].map(|side| side.trim().parse()) {
        [Ok(width), Ok(height)] => Ok([width, height]),
        _ => Err("expected a size such as 8 or 6x9"),
    }
}

/// A value may start with a hyphen, as `-3,4` does, so clap would take the next flag for one.
fn refuse_flag(text: &str) -> Result<(), &'static str> {
    if text.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic)) {
        return Err("expected a value before this flag");
    }
    Ok(())
}

fn cells(text: &str) -> Result<Value, &'static str> {
    refuse_flag(text)?;
    Ok(serde_json::from_str(text).ok().filter(Value::is_array).unwrap_or_else(|| json!(text)))
}

/// What is no pair is a name or a mark, which the request's reader judges.
fn square(text: &str) -> Result<Value, &'static str> {
    refuse_flag(text)?;
    let inside = text.trim().trim_matches(['[', ']', '(', ')']);
    match inside.split_once(',').map(|(a, b)| [a, b].map(|it| it.trim().parse::<i64>())) {
        Some([Ok(first), Ok(second)]) => Ok(json!([first, second])),
        Some(_) if text != "," => {
            Err("expected a pair of integers such as 7,0; for several squares, repeat the flag")
        }
        _ => Ok(json!(text)),
    }
}
