//! An answer as a picture: the field `picture`, and the words that go with the board.

use super::context::Context;
use super::error::{Error, Kind};
use super::read::{Field, Json};
use super::setup::Setup;
use crate::board::Square;
use crate::draw::{Coordinates, Finding, MOST_SVG_SIDE, NoPicture, Options, Scene, Style};

pub fn read_options(field: Field<'_>) -> Result<Options, Error> {
    let Some(json) = field.optional() else { return Ok(Options::default()) };
    let [flip, numbers] = json.fields(["flip", "numbers"])?;
    Ok(Options {
        flip: flip.read(Json::boolean)?.unwrap_or(false),
        numbers: numbers.read(Json::boolean)?,
    })
}

/// What a route has to show.
pub struct Subject<'s> {
    /// Such as "A trip".
    pub kind: &'static str,
    pub sources: &'s [Square],
    pub stops: &'s [Square],
    pub destinations: &'s [Square],
    /// Whether the request writes its squares as names.
    pub has_names: bool,
    pub finding: Finding<'s>,
    /// In a sentence or two, such as "6 moves."
    pub result: String,
}

impl Subject<'_> {
    pub fn draw(
        &self,
        style: Style,
        options: Options,
        setup: &Setup<'_>,
        context: &Context<'_>,
    ) -> Result<Vec<u8>, Error> {
        let has_names = self.has_names || setup.rules.is_some();
        let question = self.question(setup, has_names);
        // A puzzle does not give its result away.
        let (title, statement) = match self.finding {
            Finding::Hidden => (question.clone(), &question),
            _ => (format!("{question} {}", self.result), &self.result),
        };
        let scene = Scene {
            board: &setup.board,
            placement: setup.rules.as_ref().map(|rules| &rules.placement),
            coordinates: if has_names {
                Coordinates::Names
            } else {
                Coordinates::NumbersFrom(setup.notation.first())
            },
            sources: self.sources,
            stops: self.stops,
            destinations: self.destinations,
            finding: self.finding,
            title,
            caption: caption(&setup.piece.description(), statement),
            options,
        };
        match style.draw(&scene, &context.budget) {
            Ok(picture) => Ok(picture.into_bytes()),
            Err(NoPicture::TooLarge) => Err(too_large(style, &self.result)),
            Err(NoPicture::Halted(halt)) => {
                Err(context.limits.explain(halt, "The picture", "Ask for JSON."))
            }
        }
    }

    /// Such as "A trip from a1 through 3 squares."
    fn question(&self, setup: &Setup<'_>, has_names: bool) -> String {
        let part = |word: &str, squares: &[Square]| match *squares {
            [] => String::new(),
            [only] => format!(" {word} {}", setup.notation.describe(only, has_names)),
            _ => format!(" {word} {} squares", squares.len()),
        };
        let from = part("from", self.sources);
        let through = part("through", self.stops);
        format!("{}{from}{through}{}.", self.kind, part("to", self.destinations))
    }
}

/// Such as "Knight: no path leads from a1 to b2." Both start with a letter or a digit of ASCII.
fn caption(piece: &str, statement: &str) -> String {
    let mut caption = format!("{piece}: {statement}");
    caption[..1].make_ascii_uppercase();
    caption[piece.len()..][2..3].make_ascii_lowercase();
    caption
}

fn too_large(style: Style, result: &str) -> Error {
    match style {
        Style::Text => {
            let detail = format!(
                "The answer is too large to draw as text, but may fit an SVG. Its result is: {result}"
            );
            Error::new(Kind::InvalidRequest, detail)
        }
        Style::Svg => {
            let detail = format!(
                "The picture would pass the limit of {MOST_SVG_SIDE} squares a side. Ask for JSON. Its result is: {result}"
            );
            let limit = MOST_SVG_SIDE.into();
            Error::new(Kind::LimitExceeded, "").with_limit("max_picture_side", limit, detail)
        }
    }
}

pub fn counted(count: impl Into<i128>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
