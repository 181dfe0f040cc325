//! What a path in a played position has done so far.

use std::num::NonZeroU64;

use crate::board::set_bits;

/// The number of an event: the first landing on a capture or on a stop. It is under 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event(u8);

impl Event {
    /// The start of the path, which every stage has.
    pub const START: Self = Self(0);

    /// All the others, in order.
    pub fn after_start() -> impl ExactSizeIterator<Item = Self> {
        (1..64).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    fn bit(self) -> u64 {
        1 << self.0
    }
}

/// A set of events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stage(NonZeroU64);

impl Stage {
    /// It has only the start.
    pub const FIRST: Self = Self(NonZeroU64::MIN);

    pub fn with(self, event: Event) -> Self {
        Self(self.0 | event.bit())
    }

    /// `None` if it does not have the event, or that is the start.
    pub fn without(self, event: Event) -> Option<Self> {
        let others = NonZeroU64::new(self.0.get() & !event.bit())?;
        (event != Event::START && self.has(event)).then_some(Self(others))
    }

    pub fn has(self, event: Event) -> bool {
        self.0.get() & event.bit() != 0
    }

    pub fn has_all_of(self, other: Self) -> bool {
        self.0 | other.0 == self.0
    }

    /// The number of its events.
    pub fn size(self) -> usize {
        self.0.get().count_ones() as usize
    }

    /// In order.
    pub fn events(self) -> impl Iterator<Item = Event> {
        set_bits(self.0.get()).map(Event)
    }

    /// The index of one of its events among [`Self::events`].
    pub fn index_of(self, event: Event) -> usize {
        (self.0.get() & (event.bit() - 1)).count_ones() as usize
    }
}
