//! Why a reading of a grid fails, and where.

use std::fmt::Display;

use crate::query::error::Error;
use crate::query::read::cell::characters;
use crate::query::read::json::Json;
use crate::solve::Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The text has no rows that this reading could take.
    NoRows,
    /// A row has another length or another layout than the first.
    Uneven,
    /// The text can be read in two ways, and a size would settle it.
    Ambiguous,
    /// The rows fit, but the legend does not explain a cell.
    UnknownCell,
    WrongSize,
    Other,
}

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub line: usize,
    pub column: usize,
}

/// The whole text of a grid, in which its parts are located.
#[derive(Clone, Copy)]
pub struct Source<'t>(pub &'t str);

impl Source<'_> {
    /// For an array of arrays, whose faults are located by their JSON Pointer.
    pub const NONE: Self = Self("");

    /// Where a slice of the text starts.
    pub fn locate(self, part: &str) -> Option<Location> {
        let offset = part.as_ptr().addr().checked_sub(self.0.as_ptr().addr())?;
        let before = self.0.get(..offset).filter(|_| !self.0.is_empty())?;
        let line_start = before.rfind('\n').map_or(0, |line_end| line_end + 1);
        Some(Location {
            line: 1 + memchr::memchr_iter(b'\n', before.as_bytes()).count(),
            column: 1 + characters(&before[line_start..]).count(),
        })
    }

    pub fn fault(self, kind: FaultKind, part: &str, complaint: impl Display) -> Fault {
        Fault::Misfit { kind, location: self.locate(part), complaint: complaint.to_string() }
    }
}

pub enum Fault {
    Misfit {
        kind: FaultKind,
        /// `None` if the text as a whole is to blame.
        location: Option<Location>,
        /// The rest of a sentence about the text at that location.
        complaint: String,
    },
    Halted(Halt),
}

impl Fault {
    pub fn of_whole(kind: FaultKind, complaint: impl Display) -> Self {
        Self::Misfit { kind, location: None, complaint: complaint.to_string() }
    }

    pub fn no_rows() -> Self {
        Self::of_whole(FaultKind::NoRows, "needs at least one row.")
    }

    /// `None` for a halt.
    pub fn kind(&self) -> Option<FaultKind> {
        match self {
            Self::Misfit { kind, .. } => Some(*kind),
            Self::Halted(_) => None,
        }
    }

    pub fn location(&self) -> Option<Location> {
        match self {
            Self::Misfit { location, .. } => *location,
            Self::Halted(_) => None,
        }
    }

    /// Adds a sentence.
    pub fn and(mut self, sentence: impl Display) -> Self {
        if let Self::Misfit { complaint, .. } = &mut self {
            *complaint = format!("{complaint} {sentence}");
        }
        self
    }

    /// Tries the next reading. If that fails too, it keeps the fault that is more likely the cause.
    pub fn or_try<T>(self, next: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        if let Self::Halted(_) = self {
            return Err(self);
        }
        next().map_err(|other| if other.outranks(&self) { other } else { self })
    }

    /// A reading that took all the rows explains the most. Next is the one that got farther.
    fn outranks(&self, earlier: &Self) -> bool {
        match self.kind() {
            None | Some(FaultKind::Ambiguous | FaultKind::UnknownCell) => true,
            Some(FaultKind::NoRows) => false,
            Some(FaultKind::Uneven | FaultKind::WrongSize | FaultKind::Other) => {
                earlier.kind() == Some(FaultKind::NoRows) || self.location() > earlier.location()
            }
        }
    }

    /// `json` is the grid, or the part of an array of arrays that is to blame.
    pub fn into_error(self, json: Json<'_>) -> Error {
        match self {
            Self::Halted(halt) => halt.into(),
            Self::Misfit { location: None, complaint, .. } => json.invalid(complaint),
            Self::Misfit { location: Some(Location { line, column }), complaint, .. } => {
                let row = if json.is_array() { json.each_item().nth(line - 1) } else { None };
                row.unwrap_or(json)
                    .invalid(format_args!("at line {line}, column {column} {complaint}"))
            }
        }
    }
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}
