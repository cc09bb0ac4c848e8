//! Motion on pixels: rays, sweeps, push-out and walking.

mod line;
mod normal;
mod push;
mod ray;
mod search;
mod sweep;
mod walker;

pub use push::Push;
pub use ray::RayHit;
use smallvec::SmallVec;
pub use sweep::Impact;
pub use walker::{Surface, Surfaces, Walker};

use crate::Placed;
use crate::bounds::{Bounds, Point, sum};

/// An obstacle, and its index in the caller's list.
#[derive(Clone, Copy)]
struct Obstacle<'a> {
    index: usize,
    placed: Placed<'a>,
}

impl<'a> Obstacle<'a> {
    fn alone(placed: Placed<'a>) -> [Self; 1] {
        [Self { index: 0, placed }]
    }

    /// The obstacles that can matter to a move within `area`, or to a normal there. The list is read only here.
    fn near<'i, T, P: Into<Option<Placed<'a>>>>(
        area: Bounds,
        items: &'i [T],
        obstacle: impl Fn(&'i T) -> P,
    ) -> SmallVec<[Self; 64]> {
        let area = area.grown([normal::RADIUS + 1; 2]);
        let present =
            items.iter().enumerate().filter_map(|(index, item)| Some(Self { index, placed: obstacle(item).into()? }));
        present.filter(|obstacle| area.may_meet(obstacle.placed.bounds())).collect()
    }
}

impl<'a> Placed<'a> {
    #[inline(always)]
    fn moved(self, by: Point) -> Self {
        Self { position: sum(self.position, by), ..self }
    }

    /// The first of `obstacles` that this overlaps.
    #[inline]
    fn blocker<'o>(self, obstacles: &[Obstacle<'o>]) -> Option<Obstacle<'o>> {
        obstacles.iter().copied().find(|obstacle| self.overlaps(obstacle.placed))
    }
}
