//! Held keys, as the window's focus comes and goes.

use demo::input::{Button, Input};

/// Whether a key that goes down after the frames of `before` is still held after those of `after`.
fn is_held(before: &[bool], after: &[bool]) -> bool {
    let mut input = Input::default();
    before.iter().for_each(|&is_focused| input.set_focus(is_focused));
    input.press(Button::Left);
    for &is_focused in after {
        input.set_focus(is_focused);
        input.end_step();
    }
    input.is_down(Button::Left)
}

#[test]
fn keys_are_held_until_focus_is_lost() {
    assert!(is_held(&[false], &[true, true]));
    assert!(!is_held(&[true], &[true, false]));
    assert!(!is_held(&[true], &[false, true]));
}

#[test]
fn keys_are_held_where_focus_is_reported_inverted() {
    assert!(is_held(&[], &[false, false]));
    assert!(is_held(&[true, false], &[false, false]));
}
