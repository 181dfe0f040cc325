//! A bounding volume hierarchy: finds the rectangles near a place without looking at the others.

use super::rectangle::Rectangle;
use super::square::Square;

const RECTANGLES_PER_LEAF: usize = 8;

/// Node 1 holds all the rectangles. Nodes `2 n` and `2 n + 1` hold the two halves of node `n`.
#[derive(Debug, Default)]
pub struct RectangleTree {
    rectangles: Vec<Rectangle>,
    bounds: Vec<Rectangle>,
}

fn node_count(rectangles: usize) -> usize {
    2 * rectangles.div_ceil(RECTANGLES_PER_LEAF).next_power_of_two()
}

impl RectangleTree {
    /// The memory of a tree of this many rectangles.
    pub fn bytes_for(rectangles: usize) -> usize {
        (rectangles + node_count(rectangles)) * size_of::<Rectangle>()
    }

    pub fn bytes(&self) -> usize {
        (self.rectangles.len() + self.bounds.len()) * size_of::<Rectangle>()
    }

    pub fn rectangles(&self) -> &[Rectangle] {
        &self.rectangles
    }

    pub fn new(mut rectangles: Vec<Rectangle>) -> Self {
        let Some(&first) = rectangles.first() else { return Self::default() };
        let mut bounds = vec![first; node_count(rectangles.len())];
        split(1, &mut rectangles, &mut bounds);
        Self { rectangles, bounds }
    }

    pub fn overlaps(&self, area: Rectangle) -> bool {
        self.overlapping(area).is_some()
    }

    /// Any one of the rectangles that overlap `area`.
    pub fn overlapping(&self, area: Rectangle) -> Option<Rectangle> {
        let mut hit = None;
        self.search(&mut hit, &|hit, it| hit.is_none() && it.overlaps(area), &|hit, it| {
            *hit = Some(it);
        });
        hit
    }

    /// Calls `each` with the rectangles that `matters` accepts. If it refuses an area, it must
    /// refuse every part of that area.
    pub fn search<S>(
        &self,
        state: &mut S,
        matters: &impl Fn(&S, Rectangle) -> bool,
        each: &impl Fn(&mut S, Rectangle),
    ) {
        if !self.rectangles.is_empty() {
            self.search_node(1, &self.rectangles, state, matters, each);
        }
    }

    fn search_node<S>(
        &self,
        node: usize,
        rectangles: &[Rectangle],
        state: &mut S,
        matters: &impl Fn(&S, Rectangle) -> bool,
        each: &impl Fn(&mut S, Rectangle),
    ) {
        if !matters(state, self.bounds[node]) {
            return;
        }
        if rectangles.len() > RECTANGLES_PER_LEAF {
            let (first, second) = rectangles.split_at(rectangles.len() / 2);
            self.search_node(2 * node, first, state, matters, each);
            return self.search_node(2 * node + 1, second, state, matters, each);
        }
        for &rectangle in rectangles {
            if matters(state, rectangle) {
                each(state, rectangle);
            }
        }
    }
}

/// Halves the rectangles along the axis on which their centres are spread most.
fn split(node: usize, rectangles: &mut [Rectangle], bounds: &mut [Rectangle]) {
    if rectangles.len() <= RECTANGLES_PER_LEAF {
        bounds[node] = rectangles.iter().copied().fold(rectangles[0], Rectangle::union);
        return;
    }
    let centres = rectangles.iter().map(|it| Rectangle::of(it.centre()));
    let spread = centres.fold(Rectangle::of(rectangles[0].centre()), Rectangle::union).diagonal();
    let along = |Square { x, y }| if spread.x >= spread.y { x } else { y };
    let middle = rectangles.len() / 2;
    rectangles.select_nth_unstable_by_key(middle, |it| along(it.centre()));
    let (first, second) = rectangles.split_at_mut(middle);
    split(2 * node, first, bounds);
    split(2 * node + 1, second, bounds);
    bounds[node] = bounds[2 * node].union(bounds[2 * node + 1]);
}
