//! The stages that have one number of events, and when each is first entered by each of its events.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::board::table_entry_bytes;
use crate::solve::budget::{Budget, Claim, Halt};
use crate::solve::graph::{Event, Stage};

const NEVER: u16 = u16::MAX;

/// A million stages must fit the default limit, so each takes little more than its row.
pub struct Level<'a> {
    /// In the order in which they were entered.
    stages: Vec<Stage>,
    /// For each stage, a row with a number of moves for each of its events.
    rows: Vec<u16>,
    /// Indexes of `stages`.
    indexes: HashTable<u32>,
    hasher: RandomState,
    claim: Claim<'a>,
}

impl<'a> Level<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self {
            stages: Vec::new(),
            rows: Vec::new(),
            indexes: HashTable::new(),
            hasher: RandomState::default(),
            claim: budget.claim(),
        }
    }

    /// Each event leads into a stage from only one other, so this is called once for the two.
    pub fn enter(&mut self, stage: Stage, event: Event, moves: u32) -> Result<(), Halt> {
        let moves = u16::try_from(moves).ok().filter(|&it| it != NEVER);
        let index = match self.find(stage) {
            Some(index) => index,
            None => self.add(stage)?,
        };
        self.rows[index * stage.size() + stage.index_of(event)] = moves.ok_or(Halt::OutOfMemory)?;
        Ok(())
    }

    fn add(&mut self, stage: Stage) -> Result<usize, Halt> {
        let Self { stages, rows, indexes, hasher, claim } = self;
        let index = stages.len();
        claim.reserve(stages, 1)?;
        claim.lengthen(rows, (index + 1) * stage.size(), || NEVER)?;
        claim.add(table_entry_bytes::<u32, ()>())?;
        stages.push(stage);
        let short_index = u32::try_from(index).map_err(|_| Halt::OutOfMemory)?;
        let hash_of = |&index: &u32| hasher.hash_one(stages[index as usize]);
        indexes.insert_unique(hasher.hash_one(stage), short_index, hash_of);
        Ok(index)
    }

    /// Gives back the room for more stages.
    pub fn finish(&mut self) -> Result<(), Halt> {
        self.stages.shrink_to_fit();
        self.rows.shrink_to_fit();
        let lists = size_of_val(&self.stages[..]) + size_of_val(&self.rows[..]);
        self.claim.resize(lists + self.indexes.allocation_size())
    }

    pub fn find(&self, stage: Stage) -> Option<usize> {
        let is_stage = |&index: &u32| self.stages[index as usize] == stage;
        self.indexes.find(self.hasher.hash_one(stage), is_stage).map(|&index| index as usize)
    }

    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// Each event of the stage with this index, and the moves after which it leads into that stage, if it does.
    pub fn entrances(&self, index: usize) -> impl Iterator<Item = (Event, Option<u32>)> {
        let stage = self.stages[index];
        let row = &self.rows[index * stage.size()..];
        let moves = row.iter().map(|&moves| (moves != NEVER).then_some(moves.into()));
        stage.events().zip(moves)
    }
}
