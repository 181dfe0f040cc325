//! What each cell of a grid stands for, by the fields `walls`, `free` and `costs`.

use foldhash::HashMap;

use super::cell::{Cell, NUMBERS, starts_with_number};
use crate::board::{MAX_COST, Terrain, table_entry_bytes};
use crate::query::error::Error;
use crate::query::read::json::{Field, Json};
use crate::solve::{Budget, Claim};

const LIST: &str = r#"characters such as "X*", or an array of integers such as [395]"#;

/// The cost of landing on a cell, or one of the two constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning(pub u16);

impl Meaning {
    pub const WALL: Self = Self(Terrain::WALL);
    pub const REFUSED: Self = Self(Terrain::WALL - 1);
}

/// What a cell is, if it is not listed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Others {
    /// Except for `.` and `#`.
    Refused,
    Free,
    Blocked,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Costs {
    None,
    ByCell,
    OwnNumber,
}

pub struct Legend<'a> {
    /// The meaning of every cell that is one byte.
    pub bytes: [Meaning; 256],
    /// Each has a cost, or is a wall, or is `None` if it is only listed as free.
    listed: HashMap<Cell, Option<Meaning>>,
    others: Others,
    costs: Costs,
    /// The error for a string such as "395" in `walls` or `free`, which stands if the grid has such long cells.
    pub ambiguity: Option<Error>,
    budget: &'a Budget<'a>,
    claim: Claim<'a>,
}

impl<'a> Legend<'a> {
    pub fn read(
        [walls, free, costs]: [Field<'_>; 3],
        budget: &'a Budget<'a>,
    ) -> Result<Self, Error> {
        let mut legend = Self {
            bytes: [Meaning::REFUSED; 256],
            listed: HashMap::default(),
            others: Others::Refused,
            costs: Costs::None,
            ambiguity: None,
            budget,
            claim: budget.claim(),
        };
        legend.others = match (walls.optional(), free.optional()) {
            (None, None) => Others::Refused,
            (Some(walls), None) => {
                legend.read_list(walls, Some(Meaning::WALL)).map(|()| Others::Free)?
            }
            (None, Some(free)) => legend.read_list(free, None).map(|()| Others::Blocked)?,
            (Some(_), Some(free)) => {
                return Err(free.invalid("and `walls` each say which cells are blocked. Keep one."));
            }
        };
        legend.costs = costs.read(|json| legend.read_costs(json))?.unwrap_or(Costs::None);
        for byte in 0..=u8::MAX {
            let meaning = Cell::of_byte(byte).and_then(|cell| legend.explain(cell).ok());
            legend.bytes[usize::from(byte)] = meaning.unwrap_or(Meaning::REFUSED);
        }
        Ok(legend)
    }

    pub fn has_costs(&self) -> bool {
        self.costs != Costs::None
    }

    /// The cell's meaning, or advice on why it has none.
    #[inline]
    pub fn explain(&self, cell: Cell) -> Result<Meaning, &'static str> {
        let is_free = match (self.listed.get(&cell), self.others, cell) {
            (Some(&Some(meaning)), ..) => return Ok(meaning),
            (Some(None), ..)
            | (_, Others::Free, _)
            | (_, Others::Refused, Cell::Character(b'.')) => true,
            (_, Others::Blocked, _) | (.., Cell::Character(b'#')) => false,
            (.., Cell::Number(0)) if self.costs == Costs::OwnNumber => {
                return Err(
                    r#"Programs differ on whether 0 is a wall: send "walls": [0] if it is, or "walls": [] if it costs nothing."#,
                );
            }
            (.., Cell::Number(_)) if self.costs == Costs::OwnNumber => true,
            (.., Cell::Number(_)) => {
                return Err(
                    r#"Programs differ on which number is blocked: give it in `walls`, as in "walls": "1" or "walls": [395], or list the others in `free`."#,
                );
            }
            (.., Cell::Character(_)) => {
                return Err(
                    "Use `.` for free and `#` for blocked, or list the blocked characters in `walls`, or the others in `free`.",
                );
            }
        };
        match (is_free, self.costs) {
            (false, _) => Ok(Meaning::WALL),
            (_, Costs::None | Costs::ByCell) => Ok(Meaning(1)),
            _ => cell.number().filter(|&cost| cost <= MAX_COST).map(Meaning).ok_or(r#"With "costs": "cells", a free cell is a number from 0 to 10000. If this one is blocked, list it in `walls`."#),
        }
    }

    fn read_list(&mut self, json: Json<'_>, meaning: Option<Meaning>) -> Result<(), Error> {
        if !json.is_string() {
            return json.items(LIST, |item| {
                self.list(Cell::Number(item.integer(NUMBERS)?), meaning).map(drop)
            });
        }
        let text = json.string()?;
        for byte in text.bytes() {
            let wanted = r#"ASCII characters with no space or comma, such as "X*", or an array of integers such as [1, 2]"#;
            self.list(Cell::of_byte(byte).ok_or_else(|| json.expected(wanted))?, meaning)?;
        }
        let mut runs = text.split(|it: char| it != '-' && !it.is_ascii_digit());
        self.ambiguity = runs.find(|run| run.len() > 1 && starts_with_number(run)).map(|run| {
            json.invalid(format_args!(
                "is a string, which lists single characters, but the grid has longer cells. For one number, write [{run:.20}]."
            ))
        });
        Ok(())
    }

    fn read_costs(&mut self, json: Json<'_>) -> Result<Costs, Error> {
        if json.string().is_ok_and(|text| text == "cells") {
            return Ok(Costs::OwnNumber);
        }
        json.entries(r#"an object such as {"T": 3, "395": 5}, or "cells""#, |key, value| {
            let cell = Cell::parse(key).ok_or_else(|| {
                value.invalid("is for no cell. Name each by one ASCII character or by an integer.")
            })?;
            match self.list(cell, Some(Meaning(value.cost(0)?)))?.flatten() {
                Some(Meaning::WALL) => {
                    Err(value.invalid("is for a cell that is also in `walls`. Keep it in one."))
                }
                Some(_) => Err(value.invalid("is given twice. Keep one.")),
                None => Ok(()),
            }
        })?;
        Ok(Costs::ByCell)
    }

    /// Returns what the cell was listed as before.
    #[expect(clippy::option_option, reason = "a cell may be listed with no meaning of its own")]
    fn list(
        &mut self,
        cell: Cell,
        meaning: Option<Meaning>,
    ) -> Result<Option<Option<Meaning>>, Error> {
        self.budget.spend(1)?;
        self.claim
            .resize((self.listed.len() + 1) * table_entry_bytes::<Cell, Option<Meaning>>())?;
        Ok(self.listed.insert(cell, meaning))
    }
}
