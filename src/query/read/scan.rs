//! Finds where a JSON value ends, and checks its syntax on the way.
//!
//! One pass over the whole document notes where its long values end. So opening a large field
//! takes one more pass, however deep it lies.

use super::number;

/// A shorter value is scanned again, which takes no longer than looking it up.
const LONG_BYTES: usize = 256;
/// The rows of a grid lie this deep. With no limit, nesting could make the notes as long as the body.
const NOTED_DEPTH: usize = 4;

/// A well-formed document.
#[derive(Debug)]
pub struct Document<'a> {
    pub text: &'a str,
    /// The start and the end of each long value, in the order of their starts.
    long: Vec<Span>,
}

pub type Span = [usize; 2];

impl<'a> Document<'a> {
    /// `None` unless `text` is one JSON value. Also returns the span of that value.
    pub fn new(text: &'a str) -> Option<(Self, Span)> {
        let bytes = text.as_bytes();
        let mut long = Vec::new();
        let start = after_space(bytes, 0);
        let end = after_value(bytes, start, |span| long.push(span))?;
        long.sort_unstable();
        (after_space(bytes, end) == bytes.len()).then_some((Self { text, long }, [start, end]))
    }

    /// The items of the array that starts here. For an object, its keys and values in turn.
    pub fn members(&self, start: usize) -> impl Iterator<Item = Span> {
        let bytes = self.text.as_bytes();
        let mut at = start;
        let mut long = &self.long[self.long.partition_point(|span| span[0] <= start)..];
        std::iter::from_fn(move || {
            // It stands on a bracket, a comma or a colon.
            if matches!(bytes.get(at)?, b']' | b'}') {
                return None;
            }
            let start = after_space(bytes, at + 1);
            let end = match long.first() {
                Some(&[first, end]) if first == start => {
                    long = &long[long.partition_point(|span| span[0] < end)..];
                    end
                }
                _ => after_plain_pair(bytes, start).or_else(|| after_value(bytes, start, drop))?,
            };
            at = after_space(bytes, end);
            Some([start, end])
        })
    }
}

/// The spans of the strings in a well-formed value, keys too.
pub fn strings(text: &str) -> impl Iterator<Item = Span> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + memchr::memchr(b'"', &text.as_bytes()[end..])?;
        end = after_string(text.as_bytes(), start)?;
        Some([start, end])
    })
}

/// The brackets that are open, a bit each: 1 for an object.
#[derive(Default)]
struct Nesting {
    depth: usize,
    inner: u64,
    outer: Vec<u64>,
}

impl Nesting {
    fn open(&mut self, is_object: bool) {
        self.depth += 1;
        if self.depth.is_multiple_of(64) {
            self.outer.push(self.inner);
        }
        self.inner = self.inner << 1 | u64::from(is_object);
    }

    fn close(&mut self) {
        self.inner = if self.depth.is_multiple_of(64) {
            self.outer.pop().unwrap_or(0)
        } else {
            self.inner >> 1
        };
        self.depth -= 1;
    }

    fn is_in_object(&self) -> bool {
        self.inner & 1 == 1
    }
}

/// `on_long` gets each long value that is not too deep.
fn after_value(bytes: &[u8], mut at: usize, mut on_long: impl FnMut(Span)) -> Option<usize> {
    let (mut nesting, mut starts) = (Nesting::default(), [0; NOTED_DEPTH]);
    let mut note = |depth: usize, start: usize, end: usize| {
        if end - start >= LONG_BYTES && depth < NOTED_DEPTH {
            on_long([start, end]);
        }
    };
    loop {
        let start = at;
        match *bytes.get(at)? {
            b'0'..=b'9' | b'-' => at = after_number(bytes, at)?,
            b'"' => {
                at = after_string(bytes, at)?;
                note(nesting.depth, start, at);
            }
            bracket @ (b'[' | b'{') => {
                if let Some(slot) = starts.get_mut(nesting.depth) {
                    *slot = start;
                }
                nesting.open(bracket == b'{');
                at = after_space(bytes, at + 1);
                if !matches!(bytes.get(at)?, b']' | b'}') {
                    at = if nesting.is_in_object() { after_key(bytes, at)? } else { at };
                    continue;
                }
            }
            _ => {
                at += ["true", "false", "null"]
                    .iter()
                    .find(|word| bytes[at..].starts_with(word.as_bytes()))?
                    .len();
            }
        }
        // A value has ended. Brackets may close, and then a comma leads to the next value.
        loop {
            if nesting.depth == 0 {
                return Some(at);
            }
            at = after_space(bytes, at) + 1;
            match (*bytes.get(at - 1)?, nesting.is_in_object()) {
                (b',', _) => break,
                (b']', false) | (b'}', true) => nesting.close(),
                _ => return None,
            }
            note(nesting.depth, starts.get(nesting.depth).copied().unwrap_or(at), at);
        }
        at = after_space(bytes, at);
        at = if nesting.is_in_object() {
            after_key(bytes, at)?
        } else {
            after_digit_items(bytes, after_pair_items(bytes, at))
        };
    }
}

/// Skips a pair such as `[12, 7]`, which is what long lists hold.
fn after_plain_pair(bytes: &[u8], start: usize) -> Option<usize> {
    let (_, rest) = number::leading_pair(bytes.get(start..)?)?;
    Some(bytes.len() - rest.len())
}

/// Skips such pairs, as long as a comma follows each.
fn after_pair_items(bytes: &[u8], start: usize) -> usize {
    let mut items = &bytes[start..];
    while let Some((_, rest)) = number::leading_pair(items)
        && let Some(next) = number::after_comma(rest)
    {
        items = next;
    }
    after_space(bytes, bytes.len() - items.len())
}

/// Skips items of one digit, which is all that most grids hold, several at a time.
fn after_digit_items(bytes: &[u8], mut at: usize) -> usize {
    let is_item =
        |item: &[u8], separator: &[u8]| item[0].is_ascii_digit() && (&item[1..] == separator);
    while let Some(ahead) = bytes[at..].first_chunk::<24>().filter(|ahead| ahead[1] == b',')
        && (ahead.chunks(2).all(|it| is_item(it, b","))
            || ahead.chunks(3).all(|it| is_item(it, b", ")))
    {
        at += ahead.len();
    }
    after_space(bytes, at)
}

/// Skips a key, its colon and the space around that.
fn after_key(bytes: &[u8], at: usize) -> Option<usize> {
    bytes.get(at).filter(|&&byte| byte == b'"')?;
    let colon = after_space(bytes, after_string(bytes, at)?);
    (bytes.get(colon)? == &b':').then(|| after_space(bytes, colon + 1))
}

fn after_space(bytes: &[u8], mut at: usize) -> usize {
    while matches!(bytes.get(at), Some(b' ' | b'\n' | b'\r' | b'\t')) {
        at += 1;
    }
    at
}

fn after_number(bytes: &[u8], start: usize) -> Option<usize> {
    let after_digits = |start: usize| {
        let count = bytes.get(start..)?.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(start + count)
    };
    let first = start + usize::from(bytes[start] == b'-');
    let mut at = after_digits(first).filter(|&end| end == first + 1 || bytes[first] != b'0')?;
    if bytes.get(at) == Some(&b'.') {
        at = after_digits(at + 1)?;
    }
    if matches!(bytes.get(at), Some(b'e' | b'E')) {
        at = after_digits(at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-'))))?;
    }
    Some(at)
}

/// With no early exit, this compiles to vector instructions.
pub fn all_bytes(text: &str, holds: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(true, |all, byte| all & holds(byte))
}

fn after_string(bytes: &[u8], start: usize) -> Option<usize> {
    #[expect(clippy::needless_bitwise_bool, reason = "a branch would rule out vector instructions")]
    let is_special = |&byte: &u8| (byte == b'"') | (byte == b'\\') | (byte < b' ');
    let mut at = start + 1;
    loop {
        // With no branch inside a chunk, this compiles to vector instructions.
        let chunks = bytes[at..].as_chunks::<32>().0.iter();
        at += 32
            * chunks
                .take_while(|chunk| {
                    chunk.iter().fold(0, |any, byte| any | u8::from(is_special(byte))) == 0
                })
                .count();
        at += bytes[at..].iter().position(is_special)?;
        at += match bytes[at..] {
            [b'"', ..] => return Some(at + 1),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
            [b'\\', b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => 6,
            _ => return None,
        };
    }
}

#[cfg(test)]
mod tests {
    use serde::de::IgnoredAny;
    use serde_json::value::RawValue;

    use super::*;

    fn random_value(rng: &mut fastrand::Rng, depth: u8) -> String {
        let separator = [",", ",", ", ", " ,\n\t"][rng.usize(..4)];
        let words = [
            "0",
            "7",
            "-0",
            "395",
            "-1.5e+3",
            "2E9",
            "[12, 7]",
            "[0,-12345678]",
            "true",
            "false",
            "null",
            r#""\"\\\u00e9\ud800é]""#,
        ];
        match rng.u8(..if depth < 5 { 9 } else { 5 }) {
            0 => format!("\"{}\"", "x#".repeat(rng.usize(..150))),
            1 => {
                let item = ["1", "1", "[10, 2]"][rng.usize(..3)];
                format!("[{}]", vec![item; rng.usize(..150)].join(separator))
            }
            2 if rng.u8(..9) == 0 => r#"[{"k":"#.repeat(70) + "1" + &"}]".repeat(70),
            2..5 => words[rng.usize(..words.len())].to_owned(),
            kind => {
                let (key, [open, close]) =
                    if kind < 7 { ("", ["[", "]"]) } else { (r#""k" : "#, ["{ ", "}"]) };
                let members: Vec<_> = (0..rng.u8(..4))
                    .map(|_| key.to_owned() + &random_value(rng, depth + 1))
                    .collect();
                [open, &members.join(separator), close].concat()
            }
        }
    }

    fn assert_members_agree(document: &Document<'_>, [start, end]: Span) {
        let text = |[start, end]: Span| &document.text[start..end];
        if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text([start, end])) {
            assert!(
                document.members(start).map(text).eq(items.iter().map(|it| it.get())),
                "{}",
                document.text
            );
        }
        assert!(
            serde_json::from_str::<IgnoredAny>(text([start, end])).is_ok(),
            "{}",
            document.text
        );
        if text([start, end]).starts_with(['[', '{'])
            && !text([start, end]).starts_with(r#"[{"k":[{"#)
        {
            document.members(start).for_each(|span| assert_members_agree(document, span));
        }
    }

    /// Set `SCAN_SEEDS` for a longer run.
    #[test]
    fn it_takes_and_splits_what_serde_json_does() {
        let seeds = std::env::var("SCAN_SEEDS").map_or(20_000, |it| it.parse().unwrap());
        let mut refused = 0;
        for seed in 0..seeds {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let mut characters: Vec<_> = random_value(rng, 0).chars().collect();
            for _ in 0..rng.u8(..3) {
                let at = rng.usize(..=characters.len());
                let other = rng.choice("[]{},:\"\\ 01-+.eun\n\x0C\0é".chars().collect::<Vec<_>>());
                characters.splice(
                    at..(at + rng.usize(..2)).min(characters.len()),
                    other.filter(|_| rng.u8(..4) > 0),
                );
            }
            let text: String = characters.into_iter().collect();
            let scanned = Document::new(&text);
            assert_eq!(
                scanned.is_some(),
                serde_json::from_str::<IgnoredAny>(&text).is_ok(),
                "{text}"
            );
            match scanned {
                Some((document, span)) => assert_members_agree(&document, span),
                None => refused += 1,
            }
        }
        assert!((seeds / 5..seeds * 4 / 5).contains(&refused), "{refused} were refused");
    }
}
