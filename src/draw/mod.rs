//! An answer as a picture. The caller gives a [`Scene`], the [`Picture`] decides what each square shows, and a [`Style`] writes it out.

mod picture;
mod scene;
mod svg;
mod text;

use std::fmt;

use crate::solve::{Budget, Halt};
use picture::Picture;
pub use scene::{Coordinates, Finding, Options, Scene};

pub const MOST_SVG_SIDE: u16 = svg::SIDE_LIMITS.most;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// For a terminal.
    Text,
    Svg,
}

pub enum NoPicture {
    TooLarge,
    Halted(Halt),
}

impl From<Halt> for NoPicture {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// A `String` takes whatever is written to it, so this does not happen.
impl From<fmt::Error> for NoPicture {
    fn from(_: fmt::Error) -> Self {
        Self::TooLarge
    }
}

impl Style {
    pub fn draw(self, scene: &Scene<'_>, budget: &Budget<'_>) -> Result<String, NoPicture> {
        match self {
            Self::Text => text::draw(&Picture::new(scene, text::SIDE_LIMITS, budget)?),
            Self::Svg => svg::draw(&Picture::new(scene, svg::SIDE_LIMITS, budget)?, budget),
        }
    }
}
