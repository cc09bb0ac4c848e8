//! The results of contact queries and casts.

/// Where two shapes overlap, and how to separate them.
///
/// ```
/// use hitmask::Circle;
///
/// let contact = Circle::new([0.0, 0.0], 5.0).contact(Circle::new([8.0, 0.0], 5.0)).unwrap();
/// assert!(contact.normal[0] > 0.99); // Push the second circle to the right...
/// assert!((contact.depth - 2.0).abs() < 1e-3); // ...by 2 pixels.
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A point of the first shape, where the two overlap. In a pixel test, it is the centre of a shared pixel.
    pub point: [f32; 2],
    /// A unit vector that points out of the first shape. It is zero if the second is more than 256 pixels deep in it.
    pub normal: [f32; 2],
    /// The penetration depth: how far the second shape must move along `normal` to be clear, or just touching.
    pub depth: f32,
}

/// The first hit of a ray or a moving shape on an obstacle.
///
/// ```
/// use hitmask::Circle;
///
/// let (ball, post) = (Circle::new([0.0, 0.0], 1.0), Circle::new([12.0, 0.0], 1.0));
/// let strike = ball.cast([20.0, 0.0], post).unwrap();
/// assert!((strike.t - 0.5).abs() < 1e-3); // It hits halfway through the motion.
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The time of impact: the fraction of the motion completed before the hit, from 0 to 1.
    pub t: f32,
    /// The point of the obstacle that was hit. In a pixel test, it is the centre of the pixel that blocks the next
    /// step. If `started_inside` is true, it is a point of the moving shape instead.
    pub point: [f32; 2],
    /// A unit vector that points out of the obstacle, or zero if `started_inside` is true.
    pub normal: [f32; 2],
    /// The displacement completed before the hit. Add it to the shape's position, without rounding, and a shape that
    /// started free is still free.
    ///
    /// In a pixel test, it may lie a little to one side of the motion, so it need not equal `t * motion`. It is whole
    /// for a [`Placed`](crate::Placed), but may have a fraction for a shape with a fractional position or motion.
    pub moved: [f32; 2],
    /// Whether the ray or shape already overlapped the obstacle at the start. Merely touching does not count.
    pub started_inside: bool,
}

impl Strike {
    pub(crate) fn inside_at(point: [f32; 2]) -> Self {
        Self { t: 0.0, point, normal: [0.0; 2], moved: [0.0; 2], started_inside: true }
    }
}
