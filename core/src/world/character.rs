//! What a world keeps for a collider that walks, and the pixels that it walks with.

use crate::geom::{Bounds, Point};
use crate::pool::Pooled;
use crate::shape::Form;
use crate::{Baked, Placed, Walker};

#[derive(Clone, Copy)]
pub(crate) struct Character {
    /// Its position is the corner that the body's pixels had after the last walk.
    pub walker: Walker,
    /// The collider's position after that walk. If it is elsewhere now, the game has moved it.
    pub origin: [i32; 2],
}

impl Character {
    /// Forgets the walker's position and its footing.
    pub fn new(mut walker: Walker) -> Self {
        walker.set_position([0, 0]);
        Self { walker, origin: [0, 0] }
    }
}

/// Calls `work` with a character's pixels, unless they are too many for a mask or lie outside the range of `i32`.
pub(super) fn with_body(form: &Form, origin: Point, work: &mut dyn FnMut(Placed)) {
    let mut work = |body: Placed| Bounds::I32.contains(body.position).then(|| work(body));
    if let Form::Placed(placed, _) = form {
        work(*placed);
        return;
    }
    let (form, mut baked) =
        (form.figure().map_or(*form, |it| Form::Figure(it.with_room_for_rounding())), Pooled::<Baked>::take());
    if baked.set_to(&[(&form).into()]).is_ok() {
        work(Placed {
            position: if baked.mask.bitmap.bounds().is_empty() { origin } else { baked.position },
            mask: &baked.mask,
        });
    }
}
