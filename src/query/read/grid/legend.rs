//! What each cell of a grid stands for, by the fields `walls`, `free` and `costs`, and the request's marks.

use foldhash::HashMap;

use super::header::Size;
use crate::board::{MAX_COST, Terrain, table_entry_bytes};
use crate::query::error::Error;
use crate::query::read::cell::{Cell, characters, normalised, starts_with_number};
use crate::query::read::json::{Field, Json};
use crate::query::read::marks::Marks;
use crate::solve::{Budget, Claim};

const LIST: &str = r#"characters such as "X*", or an array of integers such as [395]"#;
const ZERO: &str = r#"Programs differ on whether 0 is a wall: send "walls": [0] if it is, or "walls": [] if it costs nothing."#;
const NUMBER: &str = r#"Programs differ on which number is blocked: list every blocked cell in `walls`, as in "walls": "1" or "walls": [395], or every other one in `free`."#;
const CHARACTER: &str = r#"Only `.`, the space, `#` and the request's marks, as in "source": "S", are known. List every blocked cell in `walls`, `#` too, or every other one in `free`."#;
const NO_COST: &str = r#"With "costs": "cells", a free cell is a number from 0 to 10000. If this one is blocked, list it in `walls`."#;
const LONG_NUMBER: &str = "A string in `walls` or `free` lists single characters: for a longer number, write an array such as [395].";

/// The cost of landing on a cell, or one of the two constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning(pub u16);

impl Meaning {
    pub const WALL: Self = Self(Terrain::WALL);
    pub const UNDECIDED: Self = Self(Terrain::WALL - 1);
}

/// Which of `walls`, `free` and `costs` has a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Listing {
    Wall,
    Free,
    Cost(u16),
}

/// What a cell is, if it is not listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Others {
    /// `.` and the space are free, `#` is blocked, and the rest are refused.
    Usual,
    /// `.`, `G` and `S` are free, and the rest are blocked.
    MovingAi,
    Free,
    Blocked,
    Refused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CostSource {
    None,
    ByCell,
    OwnNumber,
}

pub struct Legend<'a> {
    /// The meaning of each ASCII character. Marks, refused characters and other bytes are undecided.
    pub bytes: [Meaning; 256],
    pub budget: &'a Budget<'a>,
    listed: HashMap<Cell, Listing>,
    marks: &'a Marks<'a>,
    pub others: Others,
    pub costs: CostSource,
    header: Option<Size>,
    /// Whether `walls` or `free` is a string such as "395", which may be meant as one number.
    has_digit_run: bool,
    claim: Claim<'a>,
}

impl<'a> Legend<'a> {
    /// `header` is that of a Moving AI map.
    pub fn read(
        [walls, free, costs]: [Field<'_>; 3],
        header: Option<Size>,
        marks: &'a Marks<'a>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Error> {
        let others = match (walls.optional(), free.optional()) {
            (None, None) if header.is_some() => Others::MovingAi,
            (None, None) => Others::Usual,
            (Some(_), None) => Others::Free,
            (None, Some(_)) => Others::Blocked,
            (Some(_), Some(_)) => Others::Refused,
        };
        let mut legend = Self {
            bytes: [Meaning::UNDECIDED; 256],
            budget,
            listed: HashMap::default(),
            marks,
            others,
            costs: CostSource::None,
            header,
            has_digit_run: false,
            claim: budget.claim(),
        };
        walls.read(|json| legend.read_list(json, Listing::Wall))?;
        free.read(|json| legend.read_list(json, Listing::Free))?;
        legend.costs = costs.read(|json| legend.read_costs(json))?.unwrap_or(CostSource::None);
        for byte in b' '..=b'~' {
            let cell = Cell::from(char::from(byte));
            let meaning = legend.explain(&cell).ok().filter(|_| legend.mark(&cell).is_none());
            legend.bytes[usize::from(byte)] = meaning.unwrap_or(Meaning::UNDECIDED);
        }
        Ok(legend)
    }

    pub fn lists(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.listed.contains_key(&cell) || self.marks.index(&cell).is_some()
    }

    /// The index of the mark that the cell is. A flipped tile is what its plain tile is, unless it is listed itself.
    pub fn mark(&self, cell: &Cell) -> Option<u32> {
        self.marks.index(cell).or_else(|| self.marks.index(&cell.unflipped()?))
    }

    /// The cell's meaning, or advice on why it has none.
    pub fn explain(&self, cell: &Cell) -> Result<Meaning, &'static str> {
        let listing = self.listed.get(cell).or_else(|| self.listed.get(&cell.unflipped()?));
        let is_mark = self.mark(cell).is_some();
        let is_free = match (listing, self.others, cell) {
            (.., Cell::Number(..0 | 10..)) if self.has_digit_run => return Err(LONG_NUMBER),
            (Some(&Listing::Cost(cost)), ..) => return Ok(Meaning(cost)),
            (Some(&listing), ..) => listing == Listing::Free,
            (.., Cell::Character('@' | 'O')) if self.header.is_some() => false,
            (_, Others::Usual, Cell::Character('#')) => false,
            _ if is_mark => true,
            (_, Others::Free, _)
            | (_, Others::Usual, Cell::Character('.' | ' '))
            | (_, Others::MovingAi, Cell::Character('.' | 'G' | 'S')) => true,
            (_, Others::Refused, _) => {
                return Err("It is in neither `walls` nor `free`. List it in one.");
            }
            (_, Others::Blocked | Others::MovingAi, _) => false,
            (.., Cell::Number(0)) if self.costs == CostSource::OwnNumber => return Err(ZERO),
            (.., Cell::Number(_)) if self.costs == CostSource::OwnNumber => true,
            (.., Cell::Number(_)) => return Err(NUMBER),
            _ => return Err(CHARACTER),
        };
        match (self.costs, cell.number().filter(|&cost| cost <= MAX_COST)) {
            _ if !is_free => Ok(Meaning::WALL),
            (CostSource::OwnNumber, Some(cost)) => Ok(Meaning(cost)),
            (CostSource::OwnNumber, None) if !is_mark => Err(NO_COST),
            _ => Ok(Meaning(1)),
        }
    }

    fn read_list(&mut self, json: Json<'_>, listing: Listing) -> Result<(), Error> {
        if !json.is_string() {
            return json.items(LIST, |item| self.list(&Cell::text_of(item)?, listing, item));
        }
        let text = normalised(json.string()?);
        // In "1, 2" or "X *", a comma or a space is more likely punctuation than a cell.
        if text.trim_matches([',', ' ']).contains([',', ' ']) {
            return Err(json.expected(r#"characters with nothing between them and any space or comma first or last, such as "X* "; or an array such as [1, 2]"#));
        }
        let mut runs = text.split(|it: char| it != '-' && !it.is_ascii_digit());
        self.has_digit_run |= runs.any(|run| run.len() > 1 && starts_with_number(run));
        characters(&text).try_for_each(|character| self.list(character, listing, json))
    }

    fn read_costs(&mut self, json: Json<'_>) -> Result<CostSource, Error> {
        if json.string().is_ok_and(|text| text == "cells") {
            return Ok(CostSource::OwnNumber);
        }
        json.entries(r#"an object such as {"T": 3, "395": 5}, or "cells""#, |key, value| {
            self.list(&normalised(key.into()), Listing::Cost(value.cost(0)?), value)
        })?;
        Ok(CostSource::ByCell)
    }

    /// `json` is to blame for a fault.
    fn list(&mut self, text: &str, listing: Listing, json: Json<'_>) -> Result<(), Error> {
        self.budget.spend(1)?;
        self.claim.resize((self.listed.len() + 1) * table_entry_bytes::<Cell, Listing>())?;
        let complaint = match Cell::parse(text).map(|cell| self.listed.insert(cell, listing)) {
            None => "is for no cell. Name each by one character or by an integer.",
            Some(Some(Listing::Wall)) if listing != Listing::Wall => {
                "has a cell that is also in `walls`. Keep it in one."
            }
            Some(Some(Listing::Cost(_))) => "is given twice. Keep one.",
            Some(_) => return Ok(()),
        };
        Err(json.invalid(complaint))
    }
}
