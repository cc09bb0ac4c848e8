//! Handles a body that is inside a solid: pushes it out or, if it is crushed, limits how it can move.

use super::Surroundings;
use super::rules::Rules;
use super::walk::{Walk, next_step};
use crate::Placed;
use crate::bitmap::slab::{SLAB_ROWS, slab_of};
use crate::geom::{Bounds, Point, difference, pixel_at};
use crate::motion::obstacles::{Gather, Gathered, Obstacle, Obstacles};
use crate::motion::push::{MAX_PUSH, escape_within, mark_blocked, reaches};
use crate::motion::search::BlockedStep;
use crate::motion::sweep::first_block;
use crate::shape::{Form, Raster, intersection};

/// The shortest move within `max_push` that frees `body`.
///
/// The move may not pass through a solid that the body does not already overlap, nor down through a one-way platform.
/// When the shortest move would, only moves along the four axis directions are tried.
///
/// A body whose middle is clear has only grown or turned into a solid. It stays on its own side, and near where it is.
/// If there is no room there, a character is crushed, and a walker on its own is treated as if it were buried.
pub(super) fn escape(body: Placed, rules: Rules, around: &dyn Surroundings) -> Option<Point> {
    let (body, mut middle) = (Raster::from(body), None);
    let bounds = body.bounds();
    around.near(bounds, &mut |gather, _| {
        let gathered = &mut Gathered::default();
        middle = clear_middle(body, gathered.read_only(gather, bounds, |obstacle| !obstacle.is_one_way));
    });
    let nearby = middle.and_then(|_| search(body, middle, bounds.width().max(bounds.height()), rules, around));
    let must_stay = middle.is_some() && around.moves_a_character();
    if nearby.is_some() || must_stay { nearby } else { search(body, None, MAX_PUSH.into(), rules, around) }
}

fn search(
    body: Raster,
    middle: Option<Point>,
    farthest: i64,
    rules: Rules,
    around: &dyn Surroundings,
) -> Option<Point> {
    for reach in reaches(rules.max_push.min(farthest) as u32) {
        let (area, mut outcome) = (body.bounds().grown([reach; 2]), Outcome::LookFarther);
        around.near(area, &mut |gather, _| outcome = look(body, middle, reach, gather, rules));
        match outcome {
            Outcome::Freed(by) => return Some(by),
            Outcome::Trapped => return None,
            Outcome::LookFarther => {}
        }
    }
    None
}

enum Outcome {
    Freed(Point),
    Trapped,
    LookFarther,
}

/// The pixel of `body` that is nearest to the middle of its box, if no solid has it or is between it and that middle.
fn clear_middle(body: Raster, solids: Obstacles) -> Option<Point> {
    let [first, last] = body.bounds().centers();
    let (center, pixel) =
        (pixel_at(first.midpoint(last)), intersection::nearest(&[body], first.midpoint(last), f64::INFINITY)?);
    free_steps(pixel, difference(center, pixel), solids).is_none().then_some(pixel)
}

/// How many steps a single pixel can take toward `by`, or `None` if it gets there.
fn free_steps(pixel: Point, by: Point, solids: Obstacles) -> Option<i64> {
    let dot = Form::of_bounds(Bounds::new(pixel, [1, 1]));
    first_block((&dot).into(), by, solids).map(|block| block.from[0].abs() + block.from[1].abs())
}

fn look(body: Raster, middle: Option<Point>, reach: i64, gather: Gather, rules: Rules) -> Outcome {
    let (area, [solids, others, with_ledges]) = (body.bounds().grown([reach; 2]), &mut <[Gathered; 3]>::default());
    let solids = solids.read_only(gather, area, |obstacle| !obstacle.is_one_way);
    if !solids.block(body) {
        return Outcome::Freed([0, 0]);
    }
    let Some(shortest) = escape_within(reach, body, solids, 1) else { return Outcome::LookFarther };
    let others = others.read_only(gather, area, |obstacle| !obstacle.is_one_way && !body.overlaps(obstacle.raster));
    let with_ledges = with_ledges.read_only(gather, area, |obstacle| !body.overlaps(obstacle.raster));
    let in_the_way = |by: Point| if by[1] * rules.down > 0 && !rules.is_top_down { with_ledges } else { others };
    let middle_steps = |by: Point| free_steps(middle?, by, solids);
    // In a tight spot, a short move that ends clear may graze a neighbour on the way.
    let is_short = 2 * shortest[0].abs().max(shortest[1].abs()) <= body.bounds().width().min(body.bounds().height());
    let may_graze =
        |block: BlockedStep| is_short && middle.is_some() && (rules.is_top_down || !block.obstacle.is_one_way);
    if middle_steps(shortest).is_none() && first_block(body, shortest, in_the_way(shortest)).is_none_or(may_graze) {
        return Outcome::Freed(shortest);
    }
    let ways = [[0, -1], [-1, 0], [1, 0], [0, 1]].map(|step: Point| {
        let way = step.map(|along| along * reach);
        let steps = first_block(body, way, in_the_way(step)).map(|block| block.from[0].abs() + block.from[1].abs());
        let room = steps.into_iter().chain(middle_steps(way)).min();
        (first_free(body, step, room.unwrap_or(reach), solids), room.is_some())
    });
    match ways.iter().filter_map(|&(way, _)| way).min_by_key(|[x, y]| x.abs() + y.abs()) {
        Some(by) => Outcome::Freed(by),
        None if ways.iter().all(|&(_, is_shut)| is_shut) => Outcome::Trapped,
        None => Outcome::LookFarther,
    }
}

/// The first of `room` steps along an axis at which `body` is free.
pub(super) fn first_free(body: Raster, step: Point, room: i64, solids: Obstacles) -> Option<Point> {
    let stretch = SLAB_ROWS as i64;
    (1..=room).step_by(SLAB_ROWS).find_map(|first| {
        let offset = |steps: i64| step.map(|along| along * steps);
        let offsets = Bounds::spanning(offset(first), offset(first + stretch - 1));
        let mut blocked = slab_of(offsets, offsets.corner()).map(|wanted| !wanted);
        for obstacle in solids.near(body.bounds().swept(offsets)) {
            mark_blocked(body.moved(offsets.corner()), obstacle.raster, &mut blocked);
        }
        (first..=room.min(first + stretch - 1)).map(offset).find(|&offset| {
            let [x, y] = difference(offset, offsets.corner());
            blocked[y as usize] >> x & 1 == 0
        })
    })
}

/// Twice the distance, along `step`, from the centre of `body` to the centre of its overlap with `solid`.
fn off_center(body: Raster, solid: Raster, step: Point) -> i64 {
    let doubled = |bounds: Bounds| if step[0] == 0 { bounds.top + bounds.bottom } else { bounds.left + bounds.right };
    (doubled(intersection::bounds(&[body, solid], |_| true)) - doubled(body.bounds())).abs()
}

/// Whether a step takes `body`, which has `count` pixels, farther into a solid or through it.
fn goes_deeper(body: Raster, count: u64, step: Point, obstacle: &Obstacle) -> bool {
    let [before, after] = [body, body.moved(step)].map(|body| intersection::area(&[body, obstacle.raster]));
    // The overlap with a thin wall stays the same size as it crosses the body, so compare positions too.
    let crosses = || off_center(body.moved(step), obstacle.raster, step) < off_center(body, obstacle.raster, step);
    !obstacle.is_one_way && (after > before || after == count || after == before && after > 0 && crosses())
}

/// Whether a body that was crushed by a push with the signs `toward` is still in a solid on the side that the push came from.
pub(super) fn is_held(body: Placed, toward: [i8; 2], around: &dyn Surroundings) -> bool {
    let (count, body, mut is_held) = (body.mask.count(), Raster::from(body), false);
    let backs = [[-i64::from(toward[0]), 0], [0, -i64::from(toward[1])]].into_iter().filter(|&step| step != [0, 0]);
    around.near(body.bounds(), &mut |gather, _| {
        let gathered = &mut Gathered::default();
        let overlapped = gathered.read_only(gather, body.bounds(), |it| body.overlaps(it.raster));
        is_held = overlapped.all().iter().any(|it| backs.clone().any(|step| goes_deeper(body, count, step, it)));
    });
    is_held
}

impl Walk<'_> {
    /// Moves a crushed body by up to `whole`, using only steps that enter no new solid, go no deeper, and do not oppose
    /// the push, whose signs are `toward`. If the body comes free, returns the motion that remains.
    pub fn wriggle(&mut self, whole: Point, toward: Point) -> Option<Point> {
        let (mut rest, buried) = (whole, self.body.mask.count());
        while rest != [0, 0] {
            let (body, step) = (Raster::from(self.body), next_step(rest, whole));
            let goes_deeper = |obstacle: &Obstacle| goes_deeper(body, buried, step, obstacle);
            let goes_back = step[0] * toward[0] + step[1] * toward[1] < 0;
            let lands = step == self.down() && self.catcher(step).is_some();
            if goes_back || lands || self.obstacles.near(body.bounds().grown([1, 1])).any(goes_deeper) {
                rest[usize::from(step[0] == 0)] = 0;
                continue;
            }
            self.take(step);
            rest = difference(rest, step);
            if !self.hits_solid([0, 0]) {
                return Some(rest);
            }
        }
        None
    }
}
