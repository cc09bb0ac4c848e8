//! The obstacles near a move. A long list is put in an R-tree, so that each step tests only the obstacles close to it.

use crate::Placed;
use crate::geom::{Bounds, Extent, pixel_at, pixel_corner};
use crate::pool::{Pooled, Scratch, pooled, scratch};
use crate::rtree::{Entry, Layers, RTree};
use crate::shape::Raster;

/// Up to this many obstacles, a linear scan is as fast as a tree.
const FEW: usize = 64;

/// How far around the mover obstacles are sampled to estimate a normal. It is wide enough to see a step on a slope of 1
/// in 8, and narrow enough for a row of the sampled disc to fit in 16 bits.
pub(crate) const NORMAL_RADIUS: i64 = 7;

#[derive(Clone, Copy)]
pub(crate) struct Obstacle<'a> {
    /// Its index in the caller's list, or its slot in a world.
    pub index: usize,
    /// The smallest rank wins a tie.
    pub rank: usize,
    pub raster: Raster<'a>,
    /// Only the character controller uses this.
    pub is_one_way: bool,
}

impl<'a> Obstacle<'a> {
    #[inline(always)]
    pub fn new(index: usize, raster: Raster<'a>) -> Self {
        Self { index, rank: index, raster, is_one_way: false }
    }
}

/// Some obstacles, in no order.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    list: &'a [Obstacle<'a>],
    /// None for a short list.
    tree: Option<&'a RTree>,
}

impl<'a> Obstacles<'a> {
    pub const NONE: Self = Self { list: &[], tree: None };

    #[inline(always)]
    pub fn one(obstacle: &'a Obstacle<'a>) -> Self {
        Self { list: std::slice::from_ref(obstacle), tree: None }
    }

    #[inline(always)]
    pub fn are_few(self) -> bool {
        self.tree.is_none()
    }

    /// The obstacles whose bounding boxes pass `is_near`, and possibly others. If `is_near` accepts a box, it must also
    /// accept every box that contains it.
    #[inline(always)]
    pub fn matching(self, is_near: impl Fn(Bounds) -> bool) -> impl Iterator<Item = &'a Obstacle<'a>> {
        let (mut few, mut cursor) = (self.list.iter(), self.tree.map_or(0, RTree::first_lane));
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let Some(tree) = self.tree else { return few.next() };
                let is_near = |extent: Extent| {
                    let [[left, top], [right, bottom]] = extent.corners().map(pixel_at);
                    is_near(Bounds { left, right, top, bottom })
                };
                Some(&self.list[tree.next_matching(&mut cursor, &is_near)? as usize])
            },
        )
    }

    /// The obstacles whose bounding boxes overlap `area`, and possibly others.
    #[inline(always)]
    pub fn near(self, area: Bounds) -> impl Iterator<Item = &'a Obstacle<'a>> {
        self.matching(move |bounds| area.may_meet(bounds))
    }

    pub fn all(self) -> &'a [Obstacle<'a>] {
        self.list
    }

    /// The obstacle, if there is exactly one.
    pub fn only(self) -> Option<&'a Obstacle<'a>> {
        if let [only] = self.list { Some(only) } else { None }
    }

    pub fn has_one_way(self) -> bool {
        self.list.iter().any(|obstacle| obstacle.is_one_way)
    }

    /// Whether `mover` overlaps any obstacle.
    pub fn meet(self, mover: Raster) -> bool {
        let bounds = mover.bounds();
        self.near(bounds).any(|obstacle| bounds.may_meet(obstacle.raster.bounds()) && mover.overlaps(obstacle.raster))
    }

    /// Whether `mover` overlaps any obstacle that is not one-way.
    #[inline]
    pub fn block(self, mover: Raster) -> bool {
        self.near(mover.bounds()).any(|obstacle| !obstacle.is_one_way && mover.overlaps(obstacle.raster))
    }

    /// The lowest-ranked obstacle that `mover` overlaps, ignoring one-way obstacles.
    pub fn blocker(self, mover: Raster) -> Option<Obstacle<'a>> {
        self.near(mover.bounds()).fold(None, |first: Option<Obstacle>, &obstacle| {
            let is_earlier = first.is_none_or(|first| obstacle.rank < first.rank);
            if is_earlier && !obstacle.is_one_way && mover.overlaps(obstacle.raster) { Some(obstacle) } else { first }
        })
    }
}

/// Obstacles that have been read from the caller's list.
#[derive(Default)]
pub(crate) struct Gathered<'a> {
    list: Scratch<Obstacle<'a>>,
    tree: Option<Pooled<ObstacleTree>>,
}

#[derive(Default)]
struct ObstacleTree {
    tree: RTree,
    entries: Vec<Entry>,
}

pooled!(ObstacleTree);
scratch!(Obstacle);

/// A callback that adds the caller's obstacles whose bounding boxes overlap an area.
pub(crate) type Gather<'g, 'a> = &'g dyn Fn(Bounds, &mut Gathered<'a>);

/// Wraps the caller's list as a [`Gather`]. This is the only part of a list query that is compiled for each closure.
pub(crate) fn gather<'i, 'a, T, P: Into<Option<Placed<'a>>>>(
    items: &'i [T],
    obstacle: impl Fn(&'i T) -> P,
) -> impl Fn(Bounds, &mut Gathered<'a>) {
    move |area, gathered| {
        let mut index = 0;
        while index < items.len() {
            if let Some(placed) = obstacle(&items[index]).into()
                && area.may_meet(placed.pixel_bounds())
            {
                gathered.push(Obstacle::new(index, placed.into()));
            }
            index += 1;
        }
    }
}

impl<'a> Gathered<'a> {
    pub fn push(&mut self, obstacle: Obstacle<'a>) {
        if !obstacle.raster.bounds().is_empty() {
            self.list.push(obstacle);
        }
    }

    /// Gathers the obstacles that can affect a move within `area`, or a normal there. A long list is filtered by
    /// `is_near`.
    pub fn read(&mut self, gather: Gather<'_, 'a>, area: Bounds, is_near: impl Fn(Bounds) -> bool) -> Obstacles<'_> {
        let margin = [NORMAL_RADIUS + 1; 2];
        self.list.clear();
        gather(area.grown(margin), self);
        if self.list.len() > FEW {
            self.list.retain(|obstacle| is_near(obstacle.raster.bounds().grown(margin)));
        }
        self.indexed()
    }

    /// Gathers the obstacles whose bounding boxes overlap `area` and that pass `test`.
    pub fn read_only(
        &mut self,
        gather: Gather<'_, 'a>,
        area: Bounds,
        test: impl Fn(&Obstacle) -> bool,
    ) -> Obstacles<'_> {
        self.list.clear();
        gather(area, self);
        self.list.retain(|obstacle| test(obstacle));
        self.indexed()
    }

    pub fn of(&mut self, obstacles: impl Iterator<Item = Obstacle<'a>>) -> Obstacles<'_> {
        self.list.clear();
        obstacles.for_each(|obstacle| self.push(obstacle));
        self.indexed()
    }

    /// Like [`Self::of`], for obstacles that will only be read in turn. They need have no pixels.
    pub fn unindexed(&mut self, obstacles: impl Iterator<Item = Obstacle<'a>>) -> Obstacles<'_> {
        self.list.clear();
        obstacles.for_each(|obstacle| self.list.push(obstacle));
        Obstacles { list: &self.list, tree: None }
    }

    fn indexed(&mut self) -> Obstacles<'_> {
        if self.list.len() <= FEW {
            return Obstacles { list: &self.list, tree: None };
        }
        let ObstacleTree { tree, entries } = &mut **self.tree.get_or_insert_with(Pooled::take);
        entries.clear();
        entries.extend(self.list.iter().zip(0..).map(|(obstacle, id)| {
            let Bounds { left, right, top, bottom } = obstacle.raster.bounds();
            let extent = Extent::round(pixel_corner([left, top]), pixel_corner([right, bottom]));
            Entry { extent, layers: Layers::ALL, id }
        }));
        tree.build(entries);
        Obstacles { list: &self.list, tree: Some(tree) }
    }
}
