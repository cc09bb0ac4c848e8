//! The obstacles near a move. A long list gets a bounding volume hierarchy, so that a step costs what is near it.

use std::ops::Range;

use smallvec::SmallVec;

use crate::Placed;
use crate::geom::Bounds;
use crate::shape::Raster;

/// This many need no allocation, and are as quickly scanned as searched.
const FEW: usize = 64;

/// Obstacles in a leaf of the hierarchy.
const LEAF: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Obstacle<'a> {
    /// Its place in the caller's list, or its slot in a world.
    pub index: usize,
    /// Ties go to the least.
    pub rank: usize,
    pub raster: Raster<'a>,
    /// Only a walker minds this.
    pub is_one_way: bool,
}

impl<'a> Obstacle<'a> {
    #[inline(always)]
    pub fn new(index: usize, raster: Raster<'a>) -> Self {
        Self { index, rank: index, raster, is_one_way: false }
    }
}

/// Nodes are stored parents first, so a search needs no stack: it goes on to the next node, or skips to `after`.
#[derive(Clone)]
struct Node {
    bounds: Bounds,
    /// Empty unless this is a leaf.
    obstacles: Range<usize>,
    after: usize,
}

/// Some obstacles, in no order.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    list: &'a [Obstacle<'a>],
    /// None for a short list.
    nodes: &'a [Node],
}

impl<'a> Obstacles<'a> {
    #[inline(always)]
    pub fn one(obstacle: &'a Obstacle<'a>) -> Self {
        Self { list: std::slice::from_ref(obstacle), nodes: &[] }
    }

    #[inline(always)]
    pub fn are_few(self) -> bool {
        self.nodes.is_empty()
    }

    /// At least the obstacles whose boxes pass `is_near`, which must pass any box round one that does.
    #[inline(always)]
    pub fn matching(self, is_near: impl Fn(Bounds) -> bool) -> impl Iterator<Item = &'a Obstacle<'a>> {
        let (mut leaf, mut next) = (if self.are_few() { self.list.iter() } else { [].iter() }, 0);
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                if let Some(obstacle) = leaf.next() {
                    return Some(obstacle);
                }
                let node = self.nodes.get(next)?;
                if is_near(node.bounds) {
                    (leaf, next) = (self.list[node.obstacles.clone()].iter(), next + 1);
                } else {
                    next = node.after;
                }
            },
        )
    }

    /// At least the obstacles whose boxes meet `area`.
    #[inline(always)]
    pub fn near(self, area: Bounds) -> impl Iterator<Item = &'a Obstacle<'a>> {
        self.matching(move |bounds| area.may_meet(bounds))
    }

    pub fn has_one_way(self) -> bool {
        self.list.iter().any(|obstacle| obstacle.is_one_way)
    }

    /// Whether `mover` overlaps a solid one.
    #[inline]
    pub fn block(self, mover: Raster) -> bool {
        self.near(mover.bounds()).any(|obstacle| !obstacle.is_one_way && mover.overlaps(obstacle.raster))
    }

    /// The first solid one that `mover` overlaps.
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
    list: SmallVec<[Obstacle<'a>; FEW]>,
    nodes: Vec<Node>,
}

/// Adds the obstacles of the caller's list whose boxes meet an area.
pub(crate) type Gather<'g, 'a> = &'g dyn Fn(Bounds, &mut Gathered<'a>);

/// The only code of a list query that is compiled for each closure.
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

    /// The obstacles that can matter to a move within `area`, or to a normal there, and whose boxes pass `is_near`.
    pub fn read(&mut self, gather: Gather<'_, 'a>, area: Bounds, is_near: impl Fn(Bounds) -> bool) -> Obstacles<'_> {
        let margin = [super::normal::RADIUS + 1; 2];
        self.list.clear();
        gather(area.grown(margin), self);
        if self.list.len() > FEW {
            self.list.retain(|obstacle| is_near(obstacle.raster.bounds().grown(margin)));
        }
        self.indexed()
    }

    /// Those whose boxes meet `area`, and that pass `test`.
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

    fn indexed(&mut self) -> Obstacles<'_> {
        self.nodes.clear();
        if self.list.len() > FEW {
            build(&mut self.list, 0, &mut self.nodes);
        }
        Obstacles { list: &self.list, nodes: &self.nodes }
    }
}

/// Splits at the median of the axis on which the boxes are more spread. `first` is the place of `obstacles[0]`.
fn build(obstacles: &mut [Obstacle], first: usize, nodes: &mut Vec<Node>) {
    let doubled_center = |obstacle: &Obstacle| {
        let bounds = obstacle.raster.bounds();
        [bounds.left + bounds.right, bounds.top + bounds.bottom]
    };
    let (node, count) = (nodes.len(), obstacles.len());
    nodes.push(Node { bounds: Bounds::EMPTY, obstacles: 0..0, after: 0 });
    if count <= LEAF {
        nodes[node].bounds = obstacles.iter().map(|it| it.raster.bounds()).fold(Bounds::EMPTY, Bounds::union);
        nodes[node].obstacles = first..first + count;
    } else {
        let centers = obstacles.iter().map(|obstacle| Bounds::new(doubled_center(obstacle), [1, 1]));
        let spread = centers.fold(Bounds::EMPTY, Bounds::union);
        let axis = usize::from(spread.height() > spread.width());
        obstacles.select_nth_unstable_by_key(count / 2, |obstacle| doubled_center(obstacle)[axis]);
        let (low, high) = obstacles.split_at_mut(count / 2);
        build(low, first, nodes);
        let second = nodes.len();
        build(high, first + count / 2, nodes);
        nodes[node].bounds = nodes[node + 1].bounds.union(nodes[second].bounds);
    }
    nodes[node].after = nodes.len();
}
