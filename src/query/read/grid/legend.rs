//! What each cell of a grid stands for, by the fields `walls`, `free` and `costs`.

use foldhash::HashMap;

use super::cell::{Cell, starts_with_number, without_invisibles};
use super::header::MovingAi;
use crate::board::{MAX_COST, Terrain, table_entry_bytes};
use crate::query::error::Error;
use crate::query::read::json::{Field, Json};
use crate::solve::{Budget, Claim};

const LIST: &str = r#"characters such as "X*", or an array of integers such as [395]"#;

/// Tiled keeps a tile's flips and turns in the bits above these.
const TILE_BITS: u32 = 28;

/// The cost of landing on a cell, or one of the two constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning(pub u16);

impl Meaning {
    pub const WALL: Self = Self(Terrain::WALL);
    pub const REFUSED: Self = Self(Terrain::WALL - 1);
}

/// Which of `walls`, `free` and `costs` has a cell.
#[derive(Clone, Copy)]
enum Listing {
    Wall,
    Free,
    Cost(u16),
}

/// What a cell is, if it is not listed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Others {
    /// Except for `.`, `#` and the space.
    Refused,
    /// `.`, `G` and `S` are free, and the rest are blocked.
    MovingAi,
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
    /// The meaning of each ASCII character. Other bytes are refused.
    pub bytes: [Meaning; 256],
    listed: HashMap<Cell, Listing>,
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
        header: Option<MovingAi>,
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
            (None, None) if header.is_some() => Others::MovingAi,
            (None, None) => Others::Refused,
            (Some(walls), None) => legend.read_list(walls, Listing::Wall).map(|()| Others::Free)?,
            (None, Some(free)) => {
                legend.read_list(free, Listing::Free).map(|()| Others::Blocked)?
            }
            (Some(_), Some(free)) => {
                return Err(free.invalid("and `walls` each say which cells are blocked. Keep one."));
            }
        };
        legend.costs = costs.read(|json| legend.read_costs(json))?.unwrap_or(Costs::None);
        for byte in 0..0x80_u8 {
            let meaning =
                Cell::of_character(byte.into()).and_then(|cell| legend.explain(cell).ok());
            legend.bytes[usize::from(byte)] = meaning.unwrap_or(Meaning::REFUSED);
        }
        Ok(legend)
    }

    pub fn gives_costs(&self) -> bool {
        self.costs != Costs::None
    }

    pub fn lists(&self, cell: Cell) -> bool {
        self.listed.contains_key(&cell)
    }

    /// What the cell is listed as; or if it is a flipped tile of Tiled, what its plain tile is.
    fn listing(&self, cell: Cell) -> Option<Listing> {
        let flipped = cell.number::<u32>().filter(|number| number >> TILE_BITS > 0);
        let plain = flipped.map(|number| number % (1 << TILE_BITS)).filter(|&it| it > 0);
        let of_plain = || self.listed.get(&Cell::Number(plain?.into()));
        self.listed.get(&cell).or_else(of_plain).copied()
    }

    /// The cell's meaning, or advice on why it has none.
    pub fn explain(&self, cell: Cell) -> Result<Meaning, &'static str> {
        let is_free = match (self.listing(cell), self.others, cell) {
            (Some(Listing::Wall), ..) => false,
            (Some(Listing::Cost(cost)), ..) => return Ok(Meaning(cost)),
            (Some(Listing::Free), ..)
            | (_, Others::Free, _)
            | (_, Others::Refused, Cell::Character('.' | ' '))
            | (_, Others::MovingAi, Cell::Character('.' | 'G' | 'S')) => true,
            (_, Others::Blocked, _)
            | (.., Cell::Character('#'))
            | (_, Others::MovingAi, Cell::Character(_)) => false,
            (.., Cell::Number(0)) if self.costs == Costs::OwnNumber => {
                return Err(
                    r#"Programs differ on whether 0 is a wall: send "walls": [0] if it is, or "walls": [] if it costs nothing."#,
                );
            }
            (.., Cell::Number(_)) if self.costs == Costs::OwnNumber => true,
            (_, Others::MovingAi, _) => false,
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

    fn read_list(&mut self, json: Json<'_>, listing: Listing) -> Result<(), Error> {
        if !json.is_string() {
            return json.items(LIST, |item| self.list(Cell::read(item)?, listing).map(drop));
        }
        let text = json.string()?;
        // In "1, 2" or "X *", a comma or a space is more likely punctuation than a cell.
        if text.trim_matches([',', ' ']).contains([',', ' ']) {
            return Err(json.expected(r#"characters with nothing between them and any space or comma first or last, such as "X* "; or an array such as [1, 2]"#));
        }
        for character in without_invisibles(&text).chars() {
            self.list(Cell::of_character(character).ok_or_else(|| json.expected(LIST))?, listing)?;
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
            let cell = Cell::parse(&without_invisibles(key)).ok_or_else(|| {
                value.invalid("is for no cell. Name each by one character or by an integer.")
            })?;
            match self.list(cell, Listing::Cost(value.cost(0)?))? {
                Some(Listing::Wall) => {
                    Err(value.invalid("is for a cell that is also in `walls`. Keep it in one."))
                }
                Some(Listing::Cost(_)) => Err(value.invalid("is given twice. Keep one.")),
                Some(Listing::Free) | None => Ok(()),
            }
        })?;
        Ok(Costs::ByCell)
    }

    /// Returns what the cell was listed as before.
    fn list(&mut self, cell: Cell, listing: Listing) -> Result<Option<Listing>, Error> {
        self.budget.spend(1)?;
        self.claim.resize((self.listed.len() + 1) * table_entry_bytes::<Cell, Listing>())?;
        Ok(self.listed.insert(cell, listing))
    }
}
