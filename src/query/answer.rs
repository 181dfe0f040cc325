//! The answer for one path, as all the questions that have one write it.

use super::object::Object;
use super::picture::counted;
use super::read::Notation;
use crate::board::{Name, Square};
use crate::draw::Finding;

/// A part that is `None` was not asked for.
#[derive(Default)]
pub struct Answer {
    pub journey: Journey,
    pub path_count: Option<String>,
    pub paths: Option<Vec<Vec<Square>>>,
    pub first_moves: Option<Vec<Square>>,
    pub closest: Option<(Square, Journey)>,
}

/// If there is no path, its numbers are -1 and its list of squares is empty.
#[derive(Default)]
pub struct Journey {
    pub distance: i128,
    pub cost: Option<i128>,
    pub path: Option<Vec<Square>>,
}

impl Answer {
    pub fn is_reachable(&self) -> bool {
        self.journey.distance >= 0
    }

    /// `with_names` adds each list of squares as names too.
    pub fn to_object(&self, notation: Notation, with_names: bool) -> Object {
        let mut out = Object::new();
        out.field("reachable", self.is_reachable());
        self.journey.write(&mut out, notation, with_names);
        out.optional_field("path_count", self.path_count.as_ref());
        if let Some(paths) = &self.paths {
            let pairs = |path: &Vec<_>| path.iter().map(|&it| notation.write(it)).collect();
            let names = |path: &Vec<_>| path.iter().map(|&it| Name(it).to_string()).collect();
            out.list_field("paths", paths.iter().map::<Vec<_>, _>(pairs));
            if with_names {
                out.list_field("paths_algebraic", paths.iter().map::<Vec<_>, _>(names));
            }
        }
        if let Some(squares) = &self.first_moves {
            out.squares_field("first_moves", squares, notation, with_names);
        }
        if let Some((square, journey)) = &self.closest {
            out.object_field("closest", |out| {
                out.field("square", notation.write(*square));
                journey.write(out, notation, with_names);
            });
        }
        out
    }

    /// For a picture: the path, and the result in words. `failure` says why there is no path.
    pub fn finding(&self, failure: &str) -> (Finding<'_>, String) {
        let journey = self.closest.as_ref().map_or(&self.journey, |(_, journey)| journey);
        let finding = match &journey.path {
            None => Finding::Hidden,
            Some(path) if self.is_reachable() => Finding::Path(path),
            Some(path) => Finding::NoPath(path),
        };
        let mut length = counted(journey.distance, "move");
        if let Some(cost) = journey.cost {
            length = format!("{length}, at a cost of {cost}");
        }
        let result = match self.closest {
            Some(_) => format!("{failure} The closest square takes {length}."),
            None if self.is_reachable() => format!("{length}."),
            None => failure.to_owned(),
        };
        (finding, result)
    }
}

impl Journey {
    fn write(&self, out: &mut Object, notation: Notation, with_names: bool) {
        out.field("distance", self.distance);
        out.optional_field("cost", self.cost);
        if let Some(path) = &self.path {
            out.squares_field("path", path, notation, with_names);
        }
    }
}
