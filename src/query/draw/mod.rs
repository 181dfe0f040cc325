//! An answer as a picture. A route gives a [`Scene`], the [`Picture`] decides what each square shows, and a [`Style`] writes it out.

mod picture;
mod scene;
mod svg;
mod text;

use super::error::{Error, Kind};
use super::setup::Setup;
use crate::solve::Budget;
use picture::Picture;
pub use scene::{Finding, Scene, counted};

/// This keeps a large picture out of the small lane.
const STEPS_PER_SQUARE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// For a terminal.
    Text,
    Svg,
}

impl Style {
    pub fn draw(
        self,
        scene: &Scene<'_>,
        setup: &Setup<'_>,
        budget: &Budget<'_>,
    ) -> Result<Vec<u8>, Error> {
        let drawing = match self {
            Self::Text => Picture::new(scene, setup, text::SIDES).and_then(|it| text::draw(&it)),
            Self::Svg => {
                let picture = Picture::new(scene, setup, svg::SIDES);
                budget
                    .spend(picture.as_ref().map_or(0, Picture::square_count) * STEPS_PER_SQUARE)?;
                picture.map(|it| svg::Svg(&it).to_string())
            }
        };
        drawing.map(String::into_bytes).ok_or_else(|| self.too_large(scene))
    }

    fn too_large(self, scene: &Scene<'_>) -> Error {
        let result = &scene.result;
        match self {
            Self::Text => {
                let detail = format!(
                    "The answer is too large to draw as text, but may fit `--svg`. Its result is: {result}"
                );
                Error::new(Kind::InvalidRequest, detail)
            }
            Self::Svg => {
                let most = svg::SIDES.most;
                let detail = format!(
                    "The picture would pass the limit of {most} squares a side. Ask for JSON. Its result is: {result}"
                );
                Error::new(Kind::LimitExceeded, "").with_limit(
                    "max_picture_side",
                    most.into(),
                    detail,
                )
            }
        }
    }
}
