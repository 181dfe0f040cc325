//! Printing to a pipe whose reader may have gone.

use std::io::{self, Write};

#[derive(PartialEq, Eq)]
pub enum Pipe {
    Open,
    /// Its reader wants no more, which is no fault.
    Closed,
}

/// Prints a line.
pub fn print(mut out: impl Write, text: &[u8]) -> io::Result<Pipe> {
    match out.write_all(text).and_then(|()| writeln!(out)).and_then(|()| out.flush()) {
        Ok(()) => Ok(Pipe::Open),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Pipe::Closed),
        Err(error) => Err(error),
    }
}
