//! How a body bounces, and what a world remembers of one between steps.

use glam::DVec2;

use crate::Strike;
use crate::geom::precise;

/// A surface whose normal has at least this much of "up" in it is ground.
const GROUND: f64 = 0.3;

/// How a body bounces, for [`World::bounce`](crate::World::bounce).
///
/// At a strike, the speed into the surface is reversed and multiplied by the *restitution*. The speed along the surface
/// falls by the *friction* times that change of speed, to no less than zero. With both at zero, the body slides.
///
/// ```
/// let grenade = hitmask::Bounce::new(0.4, 0.6).with_rest_speed(0.5);
/// assert_eq!(grenade.restitution(), 0.4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounce {
    restitution: f32,
    friction: f32,
    rest_speed: f32,
    is_y_up: bool,
}

impl Bounce {
    /// Sets the restitution and the friction. A negative value counts as zero.
    pub const fn new(restitution: f32, friction: f32) -> Self {
        Self { restitution, friction, rest_speed: 1.0, is_y_up: false }
    }

    /// With a restitution under 1, a rebound that is slower than this is dropped, so that a body comes to rest. By default
    /// it is one pixel a step. It should be more than the speed that gravity adds in a step.
    #[must_use]
    pub const fn with_rest_speed(self, rest_speed: f32) -> Self {
        Self { rest_speed, ..self }
    }

    /// Sets it up for a world in which y points up. That decides what a body rides on, and how one-way platforms catch it.
    #[must_use]
    pub const fn with_y_up(self) -> Self {
        Self { is_y_up: true, ..self }
    }

    /// The share of its speed into a surface that a body keeps.
    pub const fn restitution(self) -> f32 {
        self.restitution
    }

    /// The coefficient of friction. A body stays on a slope whose gradient is less than this.
    pub const fn friction(self) -> f32 {
        self.friction
    }

    /// See [`with_rest_speed`](Self::with_rest_speed).
    pub const fn rest_speed(self) -> f32 {
        self.rest_speed
    }

    /// Whether it was made [`with_y_up`](Self::with_y_up).
    pub const fn is_y_up(self) -> bool {
        self.is_y_up
    }

    pub(super) fn is_usable(self) -> bool {
        self.restitution.is_finite() && !self.friction.is_nan() && !self.rest_speed.is_nan()
    }

    pub(super) fn up(self) -> DVec2 {
        if self.is_y_up { DVec2::Y } else { DVec2::NEG_Y }
    }

    pub(super) fn is_ground(self, normal: [f32; 2]) -> bool {
        precise(normal).dot(self.up()) >= GROUND
    }

    /// Whether a body is too slow to have rebounded.
    pub(super) fn is_slow(self, velocity: DVec2) -> bool {
        self.restitution < 1.0 && velocity.length() < self.rest_speed.into()
    }

    /// The velocity along a surface, and the speed away from it, after a strike. `velocity` must go into the surface.
    pub(super) fn respond(self, velocity: DVec2, normal: DVec2) -> (DVec2, f64) {
        let (into, restitution) = (-velocity.dot(normal), f64::from(self.restitution.max(0.0)));
        let is_dropped = restitution < 1.0 && restitution * into < f64::from(self.rest_speed);
        let (away, tangent) = (if is_dropped { 0.0 } else { restitution * into }, normal.perp());
        let along = velocity.dot(tangent);
        let kept = (along.abs() - f64::from(self.friction.max(0.0)) * (into + away)).max(0.0);
        (tangent * kept.copysign(along), away)
    }
}

/// A body's last rebound from the ground.
///
/// A game adds a whole step's gravity at once, so a strike early in a step gains a little energy. With a high restitution
/// that can make up for the loss, and the body would hop for ever. Once its rebounds stop slowing it is *settling*, and
/// starts each hop at the next step instead, which gains nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Rebound {
    pub speed: f32,
    pub is_settling: bool,
}

impl Rebound {
    /// The memory after a rebound from the ground at `speed`.
    pub(super) fn after(self, speed: f64, rules: Bounce) -> Self {
        let (speed, Bounce { restitution, rest_speed, .. }) = (speed as f32, rules);
        let loses_little = restitution < 1.0 && speed * (1.0 - restitution) < restitution * rest_speed;
        let has_not_slowed = (self.speed * restitution.midpoint(1.0)..self.speed + rest_speed).contains(&speed);
        Self { speed, is_settling: speed > 0.0 && loses_little && (self.is_settling || has_not_slowed) }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Bouncer {
    pub rebound: Rebound,
    /// Where its last bounce left it. If it is elsewhere now, the game has moved it.
    pub end: [f32; 2],
    pub rest: Option<Rest>,
}

/// A bounce that left the body where it was. While nothing near it changes, the same call gives the same result.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    pub frame: u32,
    /// The velocity before, the rules, and a hash of the solids nearby.
    pub cause: ([f32; 2], Bounce, u64),
    pub velocity: [f32; 2],
    pub strike: (u32, Strike),
    /// It may be wedged between two solids.
    pub other_bump: u32,
}
