//! An array of numbers in the answer of a map, a table or some ranges: as arrays of JSON, or packed.

use std::io::Write;

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use num_traits::AsPrimitive;

use super::error::{Error, Kind};
use super::object::Object;
use super::read::{Field, Json};

/// A number and its comma are copied as a whole cell, and then cut to length. That is in the last byte.
const CELL_BYTES: usize = 8;
/// Only the numbers below this have a cell. More cells would not stay in the cache.
const MOST_WITH_CELL: i128 = 100_000;
/// The digits of any number, and a comma.
const LONGEST_TEXT: usize = 41;
/// How many numbers are narrowed and encoded at a time.
const CHUNK: usize = 3 * 1024;
/// For the name of a layer and, if it is packed, its type and its shape.
const HEAD_BYTES: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Arrays,
    Packed,
}

impl Form {
    /// Takes the field `packed`.
    pub fn read(packed: Field<'_>) -> Result<Self, Error> {
        Ok(if packed.read(Json::boolean)? == Some(true) { Self::Packed } else { Self::Arrays })
    }
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// Rows and columns.
    Rectangle([usize; 2]),
    /// It is only ever packed.
    List(usize),
}

impl Shape {
    fn rows_and_columns(self) -> [usize; 2] {
        match self {
            Self::Rectangle(sides) => sides,
            Self::List(length) => [1, length],
        }
    }
}

/// Row by row. They are from -1 up, unless they are packed.
#[derive(Clone, Copy)]
pub enum Numbers<'n> {
    Bytes(&'n [i8]),
    Narrow(&'n [i32]),
    Wide(&'n [i64]),
}

/// Runs the same code on numbers of any width.
macro_rules! with_numbers {
    ($any:expr, $numbers:ident => $body:expr) => {
        match $any {
            Numbers::Bytes($numbers) => $body,
            Numbers::Narrow($numbers) => $body,
            Numbers::Wide($numbers) => $body,
        }
    };
}

/// Each number is written times `factor`, but a negative one stays as it is.
#[derive(Clone, Copy)]
pub struct Layer<'n> {
    pub name: &'static str,
    pub numbers: Numbers<'n>,
    pub shape: Shape,
    /// None of the numbers is above this, and none is below -1 less this.
    pub greatest: i64,
    pub factor: u64,
}

pub struct Layers<'n> {
    pub all: Vec<Layer<'n>>,
    pub form: Form,
}

impl Layers<'_> {
    /// The most that [`Self::write`] adds.
    pub fn most_bytes(&self) -> usize {
        let bytes = |layer: &Layer<'_>| {
            let [rows, columns] = layer.shape.rows_and_columns();
            match self.form {
                Form::Arrays => rows * (columns * layer.longest_text() + "[],".len()),
                Form::Packed => {
                    (rows * columns * layer.packed_bytes().unwrap_or(0)).div_ceil(3) * 4
                }
            }
        };
        self.all.iter().map(|layer| HEAD_BYTES + bytes(layer)).sum()
    }

    /// An answer that has only them.
    pub fn to_object(&self) -> Result<Object, Error> {
        let mut answer = Object::with_capacity(self.most_bytes());
        self.write(&mut answer)?;
        Ok(answer)
    }

    pub fn write(&self, answer: &mut Object) -> Result<(), Error> {
        if self.form == Form::Packed {
            return answer.object_field("packed", |packed| {
                self.all.iter().try_for_each(|it| it.write_packed(packed.raw_field(it.name)))
            });
        }
        for layer in &self.all {
            let out = answer.raw_field(layer.name);
            with_numbers!(layer.numbers, it => layer.write_rows(it, out));
        }
        Ok(())
    }
}

impl<'n> Layer<'n> {
    pub fn of_wide(name: &'static str, numbers: &'n [i64], shape: Shape, factor: u64) -> Self {
        let greatest = numbers.iter().map(|&it| it.max(-1 - it)).fold(0, i64::max);
        Self { name, numbers: Numbers::Wide(numbers), shape, greatest, factor }
    }

    fn times_factor(&self, number: i64) -> i128 {
        if number < 0 { -1 } else { i128::from(number) * i128::from(self.factor) }
    }

    /// With its comma.
    fn longest_text(&self) -> usize {
        let length = |number| format(number, &mut [0; LONGEST_TEXT]);
        usize::from(length(self.times_factor(self.greatest)).max(length(-1)))
    }

    /// A map has far more squares than different numbers, so each small number is formatted only
    /// once.
    fn write_rows<T: Copy + Into<i64>>(&self, numbers: &[T], out: &mut Vec<u8>) {
        let [rows, columns] = self.shape.rows_and_columns();
        let likely = (-1..=self.greatest).take(numbers.len()).map(|it| self.times_factor(it));
        let cells: Vec<_> = likely.take_while(|&it| it < MOST_WITH_CELL).map(cell).collect();
        let mut text = vec![0; columns * self.longest_text() + CELL_BYTES];
        out.push(b'[');
        for row in 0..rows {
            let end = self.write_row(&numbers[row * columns..][..columns], &cells, &mut text);
            out.extend(if row == 0 { "[" } else { ",[" }.bytes());
            out.extend(&text[..end.saturating_sub(1)]);
            out.push(b']');
        }
        out.push(b']');
    }

    /// `cells` start with that of -1. Returns the length of the text.
    #[inline(never)]
    fn write_row<T: Copy + Into<i64>>(
        &self,
        row: &[T],
        cells: &[[u8; CELL_BYTES]],
        text: &mut [u8],
    ) -> usize {
        let mut end = 0;
        for &number in row {
            let place = usize::try_from((number.into() + 1).cast_unsigned()).unwrap_or(usize::MAX);
            let length = match cells.get(place) {
                Some(&cell) => {
                    text[end..end + CELL_BYTES].copy_from_slice(&cell);
                    cell[CELL_BYTES - 1]
                }
                None => format(self.times_factor(number.into()), &mut text[end..]),
            };
            end += usize::from(length);
        }
        end
    }

    /// Of the narrowest type that holds every number, if one does.
    fn packed_bytes(&self) -> Option<usize> {
        [1, 2, 4, 8]
            .into_iter()
            .find(|bytes| self.times_factor(self.greatest) < 1 << (8 * bytes - 1))
    }

    fn write_packed(&self, out: &mut Vec<u8>) -> Result<(), Error> {
        let bytes = self.packed_bytes().ok_or_else(|| {
            let detail = format!(
                "`/packed` takes numbers of 64 bits, but `{}` has a larger one. Leave it out.",
                self.name
            );
            Error::new(Kind::InvalidRequest, detail).at("/packed")
        })?;
        let shape = match self.shape {
            Shape::Rectangle([rows, columns]) => format!("[{rows},{columns}]"),
            Shape::List(length) => format!("[{length}]"),
        };
        write!(out, r#"{{"dtype":"i{bytes}","shape":{shape},"bdata":""#)?;
        with_numbers!(self.numbers, numbers => match bytes {
            1 => self.encode(numbers, i8::to_le_bytes, out),
            2 => self.encode(numbers, i16::to_le_bytes, out),
            4 => self.encode(numbers, i32::to_le_bytes, out),
            _ => self.encode(numbers, i64::to_le_bytes, out),
        })?;
        out.extend(br#""}"#);
        Ok(())
    }

    /// Every product fits `Packed`, though a number that is multiplied by 0 may not.
    fn encode<T: Copy + Into<i64>, Packed: Copy + 'static, const BYTES: usize>(
        &self,
        numbers: &[T],
        to_bytes: impl Fn(Packed) -> [u8; BYTES],
        out: &mut Vec<u8>,
    ) -> std::io::Result<()>
    where
        i64: AsPrimitive<Packed>,
    {
        let factor = self.factor.cast_signed();
        let scaled = |number: i64| if number < 0 { number } else { number * factor };
        let mut encoder = EncoderWriter::new(out, &STANDARD);
        let mut bytes = Vec::new();
        for chunk in numbers.chunks(CHUNK) {
            bytes.clear();
            bytes.extend(chunk.iter().map(|&number| to_bytes(scaled(number.into()).as_())));
            encoder.write_all(bytes.as_flattened())?;
        }
        encoder.finish().map(drop)
    }
}

fn cell(number: i128) -> [u8; CELL_BYTES] {
    let mut cell = [0; CELL_BYTES];
    cell[CELL_BYTES - 1] = format(number, &mut cell);
    cell
}

/// Writes the number and a comma at the start of `text`, and returns their length.
#[cold]
fn format(number: i128, mut text: &mut [u8]) -> u8 {
    let room = text.len();
    let written = match i64::try_from(number) {
        // Numbers of 128 bits are slow to format.
        Ok(short) => serde_json::to_writer(&mut text, &short),
        Err(_) => serde_json::to_writer(&mut text, &number),
    };
    written.expect("there is room for the number");
    text.write_all(b",").expect("there is room for the comma");
    u8::try_from(room - text.len()).expect("a number is short")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(number: i64, factor: u64, form: Form) -> Result<String, Error> {
        let numbers = Numbers::Wide(&[number, -1, number, number, -1, number]);
        let all = vec![Layer {
            name: "n",
            numbers,
            shape: Shape::Rectangle([2, 3]),
            greatest: number,
            factor,
        }];
        let layers = Layers { all, form };
        let out = layers.to_object()?.finish();
        assert!(out.len() <= layers.most_bytes());
        Ok(String::from_utf8(out).unwrap())
    }

    #[test]
    fn arrays_have_each_number_times_the_factor() {
        for (number, factor) in [(0, 9), (10, 1), (7, 100), (99_999, 1), (1 << 60, 10_000)] {
            let product = i128::from(number) * i128::from(factor);
            let row = format!("[{product},-1,{product}]");
            assert_eq!(
                written(number, factor, Form::Arrays).unwrap(),
                format!(r#"{{"n":[{row},{row}]}}"#)
            );
        }
    }

    #[test]
    fn a_packed_layer_has_the_narrowest_type_or_is_refused() {
        let packed = |number, factor| written(number, factor, Form::Packed);
        let expected =
            r#"{"packed":{"n":{"dtype":"i2","shape":[2,3],"bdata":"gAD//4AAgAD//4AA"}}}"#;
        assert_eq!(packed(64, 2).unwrap(), expected);
        for (number, factor, dtype) in
            [(127, 1, "i1"), (0, 10_000, "i1"), (32_768, 1, "i4"), (1 << 31, 1, "i8")]
        {
            assert!(packed(number, factor).unwrap().contains(dtype), "{number}");
        }
        assert_eq!(packed(1 << 62, 2).unwrap_err().kind(), Kind::InvalidRequest);
    }
}
