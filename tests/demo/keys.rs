//! Short clicks, and held keys as the window's focus comes and goes.

use demo::input::{Button, Input};

/// Returns whether a key is still held. `before` and `after` give the window's focus in each frame before and after the
/// key goes down.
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

#[test]
fn a_click_between_two_steps_is_seen_by_exactly_one() {
    for button in [Button::LeftMouse, Button::RightMouse] {
        let mut input = Input::default();
        for polls_down in 1..10 {
            (0..polls_down).for_each(|_| input.press(button));
            input.release(button);
            assert!(input.was_pressed(button) && input.is_down(button));
            input.end_step();
            assert!(!input.is_down(button));
        }
    }
}
