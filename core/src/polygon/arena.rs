//! Sliding a circle among obstacles.

use std::fmt;

use glam::DVec2;

use super::Polygon;
use super::bvh::Index;
use super::probe::Cast;
use super::tolerance::{BLOCKING_GAP, NEGLIGIBLE_GAP, PARALLEL_SINE, skin};
use crate::geom::{Circle, Segment, precise, rounded};

/// The most times that one slide can change direction. A slide that needs more stops early, which is always safe.
const MAX_TURNS: usize = 64;

/// The most walls that a slide reports.
const MAX_WALLS: usize = 4;

/// A fixed set of polygon obstacles among which circles move and slide. An optional frame keeps the circles inside it.
///
/// ```
/// use hitmask::{Arena, Circle, Polygon};
///
/// let floor = Polygon::new([[0.0, 100.0], [200.0, 100.0], [200.0, 120.0], [0.0, 120.0]])?;
/// let slide = Arena::new([floor]).slide(Circle::new([50.0, 80.0], 10.0), [30.0, 500.0]);
/// assert!(slide.center[0] == 80.0 && (89.99..90.0).contains(&slide.center[1]));
/// assert_eq!(slide.walls()[0].normal, [0.0, -1.0]);
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone)]
pub struct Arena {
    obstacles: Vec<Polygon>,
    pub(super) index: Index,
    frame: Option<Polygon>,
    /// The largest absolute value of any coordinate.
    pub(super) magnitude: f32,
}

/// The result of [`Arena::slide`]: where the circle ended up, and which walls it hit.
///
/// ```
/// use hitmask::{Arena, Circle, Polygon};
///
/// let wall = Polygon::new([[100.0, 0.0], [120.0, 0.0], [120.0, 200.0], [100.0, 200.0]])?;
/// let slide = Arena::new([wall]).slide(Circle::new([50.0, 100.0], 10.0), [80.0, 0.0]);
/// assert!(!slide.stuck && slide.center[0] < 90.0);
/// assert_eq!(slide.walls()[0].obstacle, Some(0));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// The circle's new centre.
    pub center: [f32; 2],
    /// Whether the circle started out overlapping something and no free position was found. If so, it has not moved.
    pub stuck: bool,
    walls: [Wall; MAX_WALLS],
    wall_count: usize,
}

/// A wall that a circle hit during a [`Slide`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// The obstacle's index, or `None` for the frame.
    pub obstacle: Option<usize>,
    /// The point of contact, on the boundary of the obstacle or frame.
    pub point: [f32; 2],
    /// The unit normal, which points from the wall toward the circle.
    pub normal: [f32; 2],
}

impl Slide {
    /// The walls that the circle hit, in order. If it hit more than four, the later ones may be left out.
    pub fn walls(&self) -> &[Wall] {
        &self.walls[..self.wall_count]
    }

    fn touch(&mut self, wall: Wall) {
        let is_new = self.walls().iter().all(|seen| (seen.obstacle, seen.normal) != (wall.obstacle, wall.normal));
        if is_new && self.wall_count < MAX_WALLS {
            self.walls[self.wall_count] = wall;
            self.wall_count += 1;
        }
    }
}

impl Arena {
    /// Builds an arena from obstacles, which may touch or overlap each other.
    pub fn new(obstacles: impl IntoIterator<Item = Polygon>) -> Self {
        Self::indexing(Vec::from_iter(obstacles))
    }

    fn indexing(obstacles: Vec<Polygon>) -> Self {
        let index = Index::new(obstacles.len(), |obstacle| obstacles[obstacle].extent);
        Self { magnitude: index.extent().magnitude(), obstacles, index, frame: None }
    }

    /// Adds a frame: a polygon that circles must stay inside.
    #[must_use]
    pub fn with_frame(self, frame: Polygon) -> Self {
        Self { magnitude: self.index.extent().magnitude().max(frame.magnitude), frame: Some(frame), ..self }
    }

    /// The obstacles, in the order given.
    pub fn obstacles(&self) -> &[Polygon] {
        &self.obstacles
    }

    /// The frame, if there is one.
    pub fn frame(&self) -> Option<&Polygon> {
        self.frame.as_ref()
    }

    /// Moves `circle` by `motion`, sliding along whatever it hits. It never tunnels through a wall, at any speed.
    ///
    /// A circle that starts inside something is pushed out first. The circle stops just short of a wall, so that it
    /// overlaps nothing. This gap, the skin, is at most 0.01 for coordinates up to ±32,768.
    ///
    /// A motion that is not finite counts as zero. An invalid circle, such as one with a negative radius, moves without
    /// colliding.
    #[must_use]
    pub fn slide(&self, circle: Circle, motion: impl Into<[f32; 2]>) -> Slide {
        self.slide_by(circle, motion.into())
    }

    fn slide_by(&self, circle: Circle, motion: [f32; 2]) -> Slide {
        let motion = Some(precise(motion)).filter(|motion| motion.is_finite()).unwrap_or_default();
        let (start, radius) = (precise(circle.center()), f64::from(circle.radius()));
        let walls = [Wall { obstacle: None, point: [0.0; 2], normal: [0.0; 2] }; MAX_WALLS];
        let mut slide = Slide { center: circle.center(), stuck: false, walls, wall_count: 0 };
        if !circle.is_valid() {
            return Slide { center: rounded(start + motion), ..slide };
        }
        let Some((start, clearance)) = self.free(start, radius) else { return Slide { stuck: true, ..slide } };
        let end = precise(rounded(self.glide(start, radius, clearance, motion, &mut slide)));
        // Rounding to `f32` may have eaten into the skin.
        Slide { center: rounded(self.free(end, radius).map_or(start, |(end, _)| end)), ..slide }
    }

    /// Moves for one whole time step, always at the velocity nearest to `motion` that the touching walls allow.
    fn glide(&self, mut center: DVec2, radius: f64, clearance: f64, motion: DVec2, slide: &mut Slide) -> DVec2 {
        let (mut velocity, mut time_left, mut last_normal) = (motion, 1.0, None);
        for _ in 0..MAX_TURNS {
            let (step, skin) = (velocity * time_left, skin(center));
            if step == DVec2::ZERO {
                break;
            }
            let blocking =
                (radius + BLOCKING_GAP * skin).min(clearance - NEGLIGIBLE_GAP * skin).max(NEGLIGIBLE_GAP * skin);
            let Some((obstacle, segment, blocked_at)) = self.first_wall(center, step, blocking) else {
                return center + step;
            };
            let time = segment.time_of_impact(center, step, radius + skin).unwrap_or(0.0).min(blocked_at);
            // Take the normal at the point where the wall blocks. One skin earlier, the wall's nearest point may be its
            // end vertex, which gives the wrong normal at a seam.
            let foot = segment.foot(center + step * blocked_at);
            center += step * time;
            time_left *= 1.0 - time;

            slide.touch(Wall { obstacle, point: rounded(foot.point), normal: rounded(foot.direction) });
            let still_touched = last_normal.filter(|_| step.length() * time <= skin);
            velocity = allowed(motion, foot.direction, still_touched);
            last_normal = Some(foot.direction);
        }
        center
    }

    fn first_wall(&self, from: DVec2, motion: DVec2, radius: f64) -> Option<(Option<usize>, Segment, f64)> {
        let (mut cast, mut owner) = (Cast::new(from, motion, radius, self.magnitude), None);
        if let Some(frame) = &self.frame {
            frame.probe(&mut cast);
        }
        self.index.search(&mut cast, |cast, obstacle| {
            let before = (cast.time, cast.found.is_some());
            self.obstacles[obstacle].probe(cast);
            if before != (cast.time, cast.found.is_some()) {
                owner = Some(obstacle);
            }
        });
        Some((owner, cast.found?, cast.time))
    }
}

/// The velocity nearest to `motion` that goes into neither wall.
fn allowed(motion: DVec2, normal: DVec2, other: Option<DVec2>) -> DVec2 {
    let along = |normal: DVec2| motion - normal * motion.dot(normal).min(0.0);
    let other = other.unwrap_or(normal);
    let clears = |velocity: DVec2, normal: DVec2| velocity.dot(normal) >= -PARALLEL_SINE * motion.length();
    let options = [(along(normal), other), (along(other), normal)];
    options.into_iter().find(|&(velocity, wall)| clears(velocity, wall)).map_or(DVec2::ZERO, |(velocity, _)| velocity)
}

/// An arena with no obstacles and no frame.
impl Default for Arena {
    fn default() -> Self {
        Self::indexing(Vec::new())
    }
}

impl PartialEq for Arena {
    fn eq(&self, other: &Self) -> bool {
        self.obstacles == other.obstacles && self.frame == other.frame
    }
}

impl fmt::Debug for Arena {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Arena").field("obstacles", &self.obstacles).field("frame", &self.frame).finish()
    }
}
