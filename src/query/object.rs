//! A JSON object that is written a field at a time. Every answer is one.

use serde::{Serialize, Serializer};

use super::read::Notation;
use crate::board::{Name, Square};

const CANNOT_FAIL: &str = "numbers, strings and lists can always be written to memory";
/// Enough for most answers on a chessboard.
const USUAL_BYTES: usize = 128;

pub struct Object {
    text: Vec<u8>,
}

impl Object {
    pub fn new() -> Self {
        Self::with_capacity(USUAL_BYTES)
    }

    /// With too little room a large answer is copied as it grows.
    pub fn with_capacity(bytes: usize) -> Self {
        let mut text = Vec::with_capacity(bytes);
        text.push(b'{');
        Self { text }
    }

    /// An answer whose field `results` has these objects, each from [`Self::finish`].
    pub fn of_results(objects: Vec<Vec<u8>>) -> Self {
        let bytes: usize = objects.iter().map(|object| object.len() + ",".len()).sum();
        let mut answer = Self::with_capacity(USUAL_BYTES + bytes);
        answer.array_field("results", |out| {
            for object in objects {
                out.separate();
                out.text.extend(object);
            }
        });
        answer
    }

    pub fn field(&mut self, name: &str, value: impl Serialize) {
        serde_json::to_writer(self.raw_field(name), &value).expect(CANNOT_FAIL);
    }

    pub fn optional_field(&mut self, name: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.field(name, value);
        }
    }

    /// Writes the items as they come, so that no list of them is made.
    pub fn list_field(&mut self, name: &str, items: impl Iterator<Item = impl Serialize>) {
        serde_json::Serializer::new(self.raw_field(name)).collect_seq(items).expect(CANNOT_FAIL);
    }

    /// The squares as pairs. `with_names` adds a second field that has their names.
    pub fn squares_field(
        &mut self,
        name: &str,
        squares: &[Square],
        notation: Notation,
        with_names: bool,
    ) {
        self.list_field(name, squares.iter().map(|&it| notation.write(it)));
        if with_names {
            let names = squares.iter().map(|&it| Name(it).to_string());
            self.list_field(&[name, "_algebraic"].concat(), names);
        }
    }

    /// A field whose value is an object, which `fill` writes in place.
    pub fn object_field<T>(&mut self, name: &str, fill: impl FnOnce(&mut Self) -> T) -> T {
        self.raw_field(name);
        self.enclose(*b"{}", fill)
    }

    /// A field whose value is an array, whose items `fill` writes in place.
    pub fn array_field<T>(&mut self, name: &str, fill: impl FnOnce(&mut Self) -> T) -> T {
        self.raw_field(name);
        self.enclose(*b"[]", fill)
    }

    /// An object as the next item of such an array.
    pub fn object_item(&mut self, fill: impl FnOnce(&mut Self)) {
        self.separate();
        self.enclose(*b"{}", fill);
    }

    /// The caller must add one JSON value to the text. `name` needs no escapes.
    pub fn raw_field(&mut self, name: &str) -> &mut Vec<u8> {
        self.separate();
        for part in ["\"", name, "\":"] {
            self.text.extend(part.bytes());
        }
        &mut self.text
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.text.push(b'}');
        self.text
    }

    fn enclose<T>(&mut self, [open, close]: [u8; 2], fill: impl FnOnce(&mut Self) -> T) -> T {
        self.text.push(open);
        let result = fill(self);
        self.text.push(close);
        result
    }

    /// Adds a comma, unless an object or an array has just been opened.
    fn separate(&mut self) {
        if !matches!(self.text.last(), Some(b'{' | b'[')) {
            self.text.push(b',');
        }
    }
}
