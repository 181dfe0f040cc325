//! A strict reader that opens a JSON document one level at a time.
//!
//! Values stay slices of the body until they are asked for. So fields can be read in the order
//! they depend on each other, no tree is built, and nesting costs no stack.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use super::hints;
use super::number::{self, NotInteger};
use super::scan::{self, Document, Span, all_bytes};
use crate::board::{MAX_COORDINATE, MAX_COST};
use crate::query::error::{Error, Kind};

/// The most characters of a caller's text that a message repeats.
const QUOTED_CHARACTERS: usize = 40;

/// Where a value stands. It displays as a JSON Pointer.
#[derive(Clone, Copy, Debug)]
enum Pointer<'a> {
    Root,
    Field(&'a Pointer<'a>, &'static str),
    Item(&'a Pointer<'a>, usize),
    /// A key of the caller's choice.
    Entry(&'a Pointer<'a>, &'a str),
}

impl Display for Pointer<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Field(parent, name) => write!(out, "{parent}/{name}"),
            Self::Item(parent, index) => write!(out, "{parent}/{index}"),
            Self::Entry(parent, key) => {
                write!(out, "{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
            }
        }
    }
}

impl Pointer<'_> {
    /// `complaint` completes a sentence that starts with the value's name.
    fn blame(self, kind: Kind, complaint: impl Display) -> Error {
        match self {
            Self::Root => Error::new(kind, format!("The body {complaint}")),
            _ => Error::new(kind, format!("`{self}` {complaint}")).at(self.to_string()),
        }
    }
}

/// One well-formed value.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a> {
    document: &'a Document<'a>,
    start: usize,
    text: &'a str,
    place: Pointer<'a>,
}

/// A field that an object may have.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    document: &'a Document<'a>,
    span: Option<Span>,
    place: Pointer<'a>,
}

impl<'a> Field<'a> {
    /// `null` counts as left out.
    pub fn optional(self) -> Option<Json<'a>> {
        self.span
            .map(|span| Json::new(self.document, span, self.place))
            .filter(|json| json.text != "null")
    }

    pub fn required(self) -> Result<Json<'a>, Error> {
        self.optional().ok_or_else(|| self.invalid("is required."))
    }

    pub fn invalid(self, complaint: &str) -> Error {
        self.place.blame(Kind::InvalidRequest, complaint)
    }

    pub fn read<T>(
        self,
        read: impl FnOnce(Json<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.optional().map(read).transpose()
    }
}

impl<'a> Json<'a> {
    pub fn root(document: &'a Document<'a>, span: Span) -> Self {
        Self::new(document, span, Pointer::Root)
    }

    fn new(document: &'a Document<'a>, [start, end]: Span, place: Pointer<'a>) -> Self {
        Self { document, start, text: &document.text[start..end], place }
    }

    pub fn blame(self, kind: Kind, complaint: impl Display) -> Error {
        self.place.blame(kind, complaint)
    }

    pub fn invalid(self, complaint: impl Display) -> Error {
        self.blame(Kind::InvalidRequest, complaint)
    }

    pub fn expected(self, wanted: impl Display) -> Error {
        self.invalid(format_args!("must be {wanted}, but is {}.", self.quote()))
    }

    /// The start of the value as it was written, on one line.
    pub fn quote(self) -> String {
        let mut characters = self.text.chars().filter(|character| !character.is_control());
        let start: String = characters.by_ref().take(QUOTED_CHARACTERS).collect();
        if characters.next().is_some() { start + "..." } else { start }
    }

    pub fn pointer(self) -> String {
        self.place.to_string()
    }

    /// The length of its text.
    pub fn bytes(self) -> usize {
        self.text.len()
    }

    /// The text between an array's brackets.
    pub fn inside(self) -> Option<&'a str> {
        self.text.strip_prefix('[')?.strip_suffix(']')
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn as_boolean(self) -> Option<bool> {
        self.text.parse().ok()
    }

    pub fn boolean(self) -> Result<bool, Error> {
        self.as_boolean().ok_or_else(|| self.expected("true or false"))
    }

    pub fn integer<T: TryFrom<i64> + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<T, Error> {
        let read = number::integer(self.text);
        let value = read.ok().and_then(|value| T::try_from(value).ok());
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let number =
                if read == Err(NotInteger::Fraction) { "a whole number" } else { "an integer" };
            let quotes = if self.is_string() { " without quotes" } else { "" };
            self.expected(format_args!(
                "{number} from {} to {}{quotes}",
                range.start(),
                range.end()
            ))
        })
    }

    pub fn cost(self, least: u16) -> Result<u16, Error> {
        self.integer(least..=MAX_COST).map_err(|error| self.advise_on_fraction(error))
    }

    /// A `max_distance` or a `max_cost`.
    pub fn bound(self) -> Result<u64, Error> {
        self.integer(0..=MAX_COORDINATE.cast_unsigned())
            .map_err(|error| self.advise_on_fraction(error))
    }

    #[cold]
    pub fn advise_on_fraction(self, error: Error) -> Error {
        if number::integer(self.text) != Err(NotInteger::Fraction) {
            return error;
        }
        error.and(
            "To use fractions as costs, scale all costs by one factor: 1 and 1.4 become 10 and 14.",
        )
    }

    pub fn string(self) -> Result<Cow<'a, str>, Error> {
        let inside = self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        match inside.ok_or_else(|| self.expected("a string"))? {
            plain if all_bytes(plain, |byte| byte != b'\\') => Ok(Cow::Borrowed(plain)),
            _ => serde_json::from_str(self.text)
                .map_err(|_| self.invalid("has a broken \\u escape.")),
        }
    }

    /// An array of exactly two integers. `wanted` describes it in a refusal.
    pub fn pair(self, range: RangeInclusive<i64>, wanted: &str) -> Result<[i64; 2], Error> {
        // Bodies hold millions of these, nearly all in plain digits.
        let plain = number::leading_pair(self.text.as_bytes()).map(|(pair, _)| pair);
        if let Some(pair) = plain.filter(|pair| pair.iter().all(|it| range.contains(it))) {
            return Ok(pair);
        }
        self.any_pair(range, wanted)
    }

    #[cold]
    fn any_pair(self, range: RangeInclusive<i64>, wanted: &str) -> Result<[i64; 2], Error> {
        let mut items = self.document.members(self.start).take(if self.is_array() { 3 } else { 0 });
        let is_flat = |&[start, _]: &Span| !self.document.text[start..].starts_with(['[', '{']);
        let [Some(first), Some(second), None] =
            [items.next().filter(is_flat), items.next().filter(is_flat), items.next()]
        else {
            return Err(self.expected(wanted));
        };
        let item = |index, span| Json::new(self.document, span, Pointer::Item(&self.place, index));
        Ok([item(0, first).integer(range.clone())?, item(1, second).integer(range)?])
    }

    /// Calls `each` with the items of an array. `wanted` describes it in a refusal.
    pub fn items(
        self,
        wanted: &str,
        mut each: impl FnMut(Json<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !self.is_array() {
            return Err(self.expected(wanted));
        }
        self.each_item().try_for_each(&mut each)
    }

    /// The fast path for a long list. Tells whether this is an array of plain pairs, and `take` took each.
    pub fn all_plain_pairs(self, mut take: impl FnMut([i64; 2]) -> bool) -> bool {
        let mut next = self.inside().map(str::as_bytes);
        while let Some((pair, rest)) = next.and_then(number::leading_pair) {
            if !take(pair) {
                return false;
            }
            if rest.is_empty() {
                return true;
            }
            next = number::after_comma(rest);
        }
        false
    }

    /// The items of what is known to be an array.
    pub fn each_item(&self) -> impl Iterator<Item = Json<'_>> {
        let items = self.document.members(self.start).enumerate();
        items.map(|(index, span)| Json::new(self.document, span, Pointer::Item(&self.place, index)))
    }

    /// All the strings in it, keys too. Each has the place of the whole value.
    pub fn strings(self) -> impl Iterator<Item = Self> {
        let spans = scan::strings(self.text).map(move |span| span.map(|at| self.start + at));
        spans.map(move |span| Self::new(self.document, span, self.place))
    }

    /// Calls `each` with the keys and values of an object whose keys the caller chooses.
    pub fn entries(
        self,
        wanted: &str,
        mut each: impl FnMut(&str, Json<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !self.is_object() {
            return Err(self.expected(wanted));
        }
        self.members(|key, span| {
            let name = key.string()?;
            if name.len() > QUOTED_CHARACTERS {
                return Err(
                    self.invalid(format_args!("has the key {}, which is too long.", key.quote()))
                );
            }
            each(&name, Json::new(self.document, span, Pointer::Entry(&self.place, &name)))
        })
    }

    /// The fields of an object that may have only these, each once.
    pub fn fields<const N: usize>(
        &self,
        names: [&'static str; N],
    ) -> Result<[Field<'_>; N], Error> {
        Ok(self.fields_in_groups([], names)?.1)
    }

    /// The same, for two groups of names.
    pub fn fields_in_groups<const M: usize, const N: usize>(
        &self,
        first_names: [&'static str; M],
        second_names: [&'static str; N],
    ) -> Result<([Field<'_>; M], [Field<'_>; N]), Error> {
        let names = || first_names.iter().chain(&second_names).copied();
        let known = || names().collect::<Vec<_>>().join(", ");
        if !self.is_object() {
            return Err(self.expected(format_args!("an object with the fields {}", known())));
        }
        let missing = |name| Field {
            document: self.document,
            span: None,
            place: Pointer::Field(&self.place, name),
        };
        let mut first = first_names.map(missing);
        let mut second = second_names.map(missing);
        self.members(|key, span| {
            let name = key.string()?;
            let found = first.iter_mut().chain(&mut second).zip(names()).find(|it| it.1 == name);
            let (field, _) = found.ok_or_else(|| key.unknown_field(&name, &known()))?;
            match field.span.replace(span) {
                Some(_) => Err(field.invalid("is given twice. Keep one.")),
                None => Ok(()),
            }
        })?;
        Ok((first, second))
    }

    /// One field of an object that [`Self::fields`] has checked.
    pub fn field(&self, name: &'static str) -> Result<Field<'_>, Error> {
        let mut field =
            Field { document: self.document, span: None, place: Pointer::Field(&self.place, name) };
        self.members(|key, span| {
            if key.string()? == name {
                field.span = Some(span);
            }
            Ok(())
        })?;
        Ok(field)
    }

    fn unknown_field(self, name: &str, known: &str) -> Error {
        let quoted = self.quote();
        let hint = hints::for_unknown_field(&self.place.to_string(), name).unwrap_or_default();
        let error =
            self.invalid(format_args!("has the unknown field {quoted}. {hint}It takes: {known}."));
        if name.len() > QUOTED_CHARACTERS {
            return error;
        }
        error.at(Pointer::Entry(&self.place, name).to_string())
    }

    /// Calls `each` with every key of an object, and the span of its value.
    fn members(self, mut each: impl FnMut(Self, Span) -> Result<(), Error>) -> Result<(), Error> {
        let mut members = self.document.members(self.start);
        while let Some((key, value)) = members.next().zip(members.next()) {
            each(Self::new(self.document, key, self.place), value)?;
        }
        Ok(())
    }
}
