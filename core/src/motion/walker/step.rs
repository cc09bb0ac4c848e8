//! One step of a walker: being carried and pushed, being freed, and then making its own move.

use glam::{BVec2, DVec2};

use super::platforms::Carried;
use super::probes::Probes;
use super::rules::Rules;
use super::seating::Leeway;
use super::surroundings::{List, Surroundings};
use super::walk::{Walk, kept_in_range, sign};
use super::{Platform, Stance, Surfaces, Walker, freeing, platforms};
use crate::geom::{difference, pixel_corner, precise, saturate, sum, widen};
use crate::motion::obstacles::{Gathered, NORMAL_RADIUS, gather};
use crate::{Mask, Placed};

impl Walker {
    /// Moves the character, whose mask is `body`, by `motion`, and returns the surfaces that it then touches. If it
    /// starts inside `obstacle`, it is pushed out first. Fractions of a pixel carry over to the next call. A NaN or
    /// infinite motion is treated as zero.
    pub fn walk(&mut self, body: &Mask, motion: impl Into<[f32; 2]>, obstacle: Placed<'_>) -> Surfaces {
        self.walk_on(body, motion.into(), obstacle)
    }

    fn walk_on(&mut self, body: &Mask, motion: [f32; 2], obstacle: Placed) -> Surfaces {
        self.walk_list(body, motion, &[obstacle], |&obstacle| obstacle)
    }

    /// Like [`Walker::walk`], but among a list of obstacles. `obstacle` maps each item to a [`Placed`], or to an
    /// `Option<Placed>` so that `None` can skip an item.
    pub fn walk_list<'a, 'm, T, P: Into<Option<Placed<'m>>>>(
        &mut self,
        body: &Mask,
        motion: impl Into<[f32; 2]>,
        items: &'a [T],
        obstacle: impl Fn(&'a T) -> P,
    ) -> Surfaces {
        self.walk_among(body, motion.into(), &List(&gather(items, obstacle)))
    }

    pub(crate) fn walk_among(&mut self, mask: &Mask, motion: [f32; 2], around: &dyn Surroundings) -> Surfaces {
        let motion = Some(motion).filter(|[x, y]| x.is_finite() && y.is_finite()).unwrap_or_default();
        let (rules, start) = (Rules::of(self, motion), mask.at(self.position));
        // Usually no platform touches the body and it stands as it did, so one query for nearby obstacles is enough.
        if let Some(surfaces) = self.make_own_move(start, motion, rules, around, Start::IfUndisturbed) {
            return surfaces;
        }
        let Carried { by, squeezed_toward, leeway } = platforms::ride(start, self.stance, rules, around);
        let (mut body, mut seating) = (start.moved(by), None);
        // A body stays where it is for as long as the solid that crushed it holds it. Any other may have room by now.
        let was_toward = self.crushed_toward.filter(|&toward| toward != [0, 0]);
        self.crushed_toward = squeezed_toward.or(was_toward.filter(|&toward| freeing::is_held(body, toward, around)));
        if self.crushed_toward.is_none() {
            // One that is let go steps out only if that is near, or it would jump out of a solid that passes over it.
            let bounds = body.pixel_bounds();
            let near = bounds.width().min(bounds.height()) / 2;
            let max_push = if was_toward.is_some() { rules.max_push.min(near) } else { rules.max_push };
            match freeing::escape(body, Rules { max_push, ..rules }, around) {
                Some(by) => (body, seating) = (body.moved(by), leeway.filter(|_| by != [0, 0])),
                None => self.crushed_toward = was_toward.or(Some([0, 0])),
            }
        }
        let mut surfaces = self.make_own_move(body, motion, rules, around, Start::Anyhow(seating)).unwrap_or_default();
        surfaces.crushed |= squeezed_toward.is_some();
        Surfaces {
            pushed: saturate(sum(difference(body.position, start.position), widen(surfaces.pushed))),
            ..surfaces
        }
    }

    fn make_own_move(
        &mut self,
        body: Placed,
        motion: [f32; 2],
        rules: Rules,
        around: &dyn Surroundings,
        start: Start,
    ) -> Option<Surfaces> {
        let wanted = DVec2::from(self.owed) + precise(motion);
        let whole = kept_in_range(body.position, [(wanted.x as i32).into(), (wanted.y as i32).into()]);
        let leeway = if let Start::Anyhow(leeway) = start { leeway } else { None };
        let (area, mut outcome) =
            (rules.reach(body.pixel_bounds().grown([0, leeway.map_or(0, Leeway::most)]), whole), None);
        around.near(area.grown([NORMAL_RADIUS + 1; 2]), &mut |gather, platforms| {
            let (gathered, probes) = (&mut Gathered::default(), &mut Probes::new());
            let obstacles = gathered.read(gather, area, |_| true);
            probes.survey(body, obstacles);
            let mut walk = Walk::new(body, obstacles, rules).remembering(probes);
            let is_stuck = walk.hits_solid([0, 0]);
            // A body that has just shrunk may no longer touch the platform that it stood on.
            let foothold = self.stance.and_then(|stance| stance.foothold).map(widen);
            let disturbs =
                |it: &Platform| foothold.is_some_and(|at| it.start.raster.has(at)) || it.touches(body, rules);
            if matches!(start, Start::IfUndisturbed)
                && (is_stuck || self.has_lost_its_stance(&walk) || platforms.iter().any(disturbs))
            {
                return;
            }
            let seated = leeway.and_then(|leeway| walk.seat(leeway)).unwrap_or_default();
            walk.take(seated);
            let toward = self.crushed_toward.unwrap_or_default().map(i64::from);
            let rest = if is_stuck { walk.wriggle(whole, toward) } else { Some(whole) };
            let (surfaces, owed) = match rest {
                None => (Surfaces { crushed: true, ..Surfaces::default() }, wanted % 1.0),
                Some(rest) if self.is_top_down => walk.slide(pixel_corner(rest) + wanted % 1.0, motion, around),
                Some(rest) => {
                    if self.is_dropping {
                        walk.drop_through();
                    }
                    let surfaces = walk.travel(rest, motion.map(sign), around);
                    let ahead = if wanted.y * rules.down as f64 > 0.0 { surfaces.ground } else { surfaces.ceiling };
                    (
                        surfaces,
                        DVec2::select(BVec2::new(surfaces.wall.is_some(), ahead.is_some()), DVec2::ZERO, wanted % 1.0),
                    )
                }
            };
            let passing = walk.passing_row().and_then(|row| i32::try_from(row).ok());
            outcome = Some((walk.body.position, owed, passing, Surfaces { pushed: saturate(seated), ..surfaces }));
        });
        let (position, owed, passing, surfaces) = outcome?;
        (self.position, self.owed, self.is_dropping) = (saturate(position), owed.into(), false);
        self.crushed_toward = self.crushed_toward.filter(|_| surfaces.crushed);
        let stance = Stance::of(body.mask, rules.down, surfaces.ground.map(|ground| ground.point));
        self.stance = stance.filter(|_| !self.is_top_down && !surfaces.crushed).map(|it| Stance { passing, ..it });
        Some(surfaces)
    }

    /// Whether the body is off the ground that it stood on, or may have grown into a ledge.
    fn has_lost_its_stance(&self, walk: &Walk) -> bool {
        self.stance.is_some_and(|stance| {
            stance.foothold.is_some() && !walk.is_blocked(walk.down())
                || walk.has_one_way && stance.growth(walk.body.mask, walk.rules.down) > 0
                || stance.is_deeper(walk.passing_row(), walk.rules.down)
        })
    }
}

#[derive(Clone, Copy)]
enum Start {
    IfUndisturbed,
    /// With the leeway to put a body that has been freed back on its ground.
    Anyhow(Option<Leeway>),
}
