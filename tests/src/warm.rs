//! Brings a mask to the state that it has after much use.

use hitmask::Mask;

/// Tests the mask in enough pairs that it draws its sketch, which then decides most of them. A mask that has lost a
/// sketch to an edit waits longer, unless it is cloned.
pub fn warm_up(mask: &Mask) {
    let words = (mask.width() as usize / 64 + 1) * (mask.height() as usize + 32);
    for _ in 0..1010 + words / 16 {
        assert_eq!(mask.at([0, 0]).overlaps(mask.at([0, 0])), mask.solid_bounds().is_some());
    }
}
