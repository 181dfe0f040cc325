//! Where `ask` reads from: an argument, a file or standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::cli::output::print;
use crate::query::Route;

pub const STANDARD_INPUT: &str = "-";

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == Path::new(STANDARD_INPUT) {
        return Ok(Box::new(io::stdin()));
    }
    let file =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    match file {
        Ok(file) => Ok(Box::new(file)),
        Err(error) => Err(io::Error::other(format!("cannot open {}: {error}", path.display()))),
    }
}

/// As [`open`], but the argument may be the request itself.
pub fn open_request<'a>(argument: &'a Path, route: &Route) -> io::Result<Box<dyn Read + 'a>> {
    let text = argument.as_os_str().as_encoded_bytes();
    // A file whose name starts with a brace is still read as one.
    if text.trim_ascii_start().starts_with(b"{") && !argument.is_file() {
        return Ok(Box::new(text));
    }
    if argument == Path::new(STANDARD_INPUT) && io::stdin().is_terminal() {
        let hint = format!("Type a request such as {}, then Enter and Ctrl-D.", route.example);
        print(io::stderr(), hint.as_bytes())?;
    }
    open(argument)
}

/// It stops one byte past `most`.
pub fn read_all(reader: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The lines that are not blank, each as soon as it ends. A line is cut off one byte past `most`.
pub fn lines(reader: impl Read, most: usize) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
    let mut reader = BufReader::new(decoded);
    let mut next = move || loop {
        let mut line = Vec::new();
        if reader.by_ref().take(most as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.pop_if(|last| *last == b'\n').is_none() && line.len() > most {
            reader.skip_until(b'\n')?;
        }
        if line.len() > most || !line.trim_ascii().is_empty() {
            return Ok(Some(line));
        }
    };
    std::iter::from_fn(move || next().transpose())
}
