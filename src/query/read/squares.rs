//! The squares of a request, whether they are written as pairs, names or marks.

use foldhash::HashSet;
use serde::ser::{Serialize, Serializer};

use super::json::Json;
use super::marks::{Marked, Marks};
use super::notation::Notation;
use crate::board::Square;
use crate::query::error::Error;
use crate::solve::Budget;

pub struct Squares<'a> {
    pub notation: Notation,
    pub(super) marks: Marks<'a>,
    pub(super) marked: Marked<'a>,
}

impl Squares<'_> {
    /// Where one square is wanted.
    pub fn one(&self, json: Json<'_>) -> Result<Square, Error> {
        let Some(mark) = self.marks.find(json) else { return self.notation.read(json) };
        let mut squares = self.marked.squares(mark);
        let count = squares.len();
        let fact = match [squares.next(), squares.next()] {
            [Some(only), None] => return Ok(only),
            [Some(first), Some(second)] => {
                let [first, second] = [first, second]
                    .map(|it| self.notation.describe(it, self.notation.is_name(json)));
                format!("{count} squares have it, the first two at {first} and {second}")
            }
            _ => "no square has it".to_owned(),
        };
        let quoted = json.quote();
        let advice = if self.notation.is_name(json) {
            "Write the square's name. White's letters are capitals."
        } else {
            "Mark exactly one, or write the square as a pair."
        };
        Err(json.invalid(format_args!("is the mark {quoted}, but {fact}. {advice}")))
    }

    /// For an item of a list, where a mark stands for all its squares.
    #[inline]
    pub fn each(
        &self,
        json: Json<'_>,
        mut each: impl FnMut(Square) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match self.marks.find(json) {
            Some(mark) => self.marked.squares(mark).try_for_each(each),
            None => each(self.notation.read(json)?),
        }
    }

    /// For a list that is a set of squares. A mark that it repeats counts once. `wanted` describes it in a refusal.
    /// `each` also gets the item that gave the square.
    pub fn each_of_set(
        &self,
        list: Json<'_>,
        wanted: &str,
        budget: &Budget<'_>,
        mut each: impl FnMut(Square, Json<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut seen_marks = HashSet::default();
        list.items(wanted, |item| {
            budget.spend(1)?;
            match self.marks.find(item) {
                Some(mark) if !seen_marks.insert(mark) => Ok(()),
                _ => self.each(item, |square| each(square, item)),
            }
        })
    }

    /// The answer's `marks`, if the request has any.
    pub fn marks(&self) -> Option<impl Serialize> {
        (!self.marks.names().is_empty()).then_some(MarksAnswer(self))
    }
}

struct MarksAnswer<'s>(&'s Squares<'s>);

impl Serialize for MarksAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Squares { notation, marks, marked } = self.0;
        let pairs = |mark| marked.squares(mark).map(|it| notation.write(it)).collect::<Vec<_>>();
        serializer.collect_map(marks.names().iter().zip((0..).map(pairs)))
    }
}
