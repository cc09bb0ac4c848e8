//! Plays a game in a window, at a fixed time step.

use std::{
    env,
    sync::mpsc::{self, Sender},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use demo::{
    canvas::{Canvas, SIZE},
    game::Game,
    input::{Button, Input},
};
use minifb::{InputCallback, Key, MouseButton, MouseMode, Window, WindowOptions};

const STEPS_PER_SECOND: u32 = 60;
const STEP: Duration = Duration::from_nanos(1_000_000_000 / STEPS_PER_SECOND as u64);
/// After a stall, the game slows down rather than race through more steps than this.
const MAX_STEPS_PER_FRAME: u32 = 5;
const WIDTH: usize = SIZE.x as usize;
const HEIGHT: usize = SIZE.y as usize;

/// Forwards each key event, since polling misses a tap that is shorter than a frame.
struct KeyEvents(Sender<(Key, bool)>);

impl InputCallback for KeyEvents {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        // Sending fails only once the game is over.
        let _ = self.0.send((key, is_down));
    }
}

fn button_for(key: Key) -> Option<Button> {
    match key {
        Key::Left => Some(Button::Left),
        Key::Right => Some(Button::Right),
        Key::Up => Some(Button::Up),
        Key::Down => Some(Button::Down),
        Key::Tab => Some(Button::NextScene),
        Key::P => Some(Button::Pause),
        Key::R => Some(Button::Restart),
        Key::M => Some(Button::ShowModel),
        Key::C => Some(Button::NextMethod),
        Key::O => Some(Button::ShowOutlines),
        Key::Space => Some(Button::SelectOther),
        Key::Q => Some(Button::TurnLeft),
        Key::E => Some(Button::TurnRight),
        Key::W => Some(Button::Grow),
        Key::S => Some(Button::Shrink),
        Key::X => Some(Button::ZoomIn),
        Key::Z => Some(Button::ZoomOut),
        Key::H => Some(Button::FlipX),
        Key::V => Some(Button::FlipY),
        Key::A => Some(Button::LowerThreshold),
        Key::D => Some(Button::RaiseThreshold),
        Key::K => Some(Button::ColorKey),
        _ => None,
    }
}

fn read_mouse(window: &Window, input: &mut Input) {
    if let Some(pointer) = window.get_mouse_pos(MouseMode::Pass) {
        input.point_at(pointer.into());
    }
    for (mouse_button, button) in [(MouseButton::Left, Button::LeftMouse), (MouseButton::Right, Button::RightMouse)] {
        if window.get_mouse_down(mouse_button) {
            input.press(button);
        } else {
            input.release(button);
        }
    }
    if let Some((_, amount)) = window.get_scroll_wheel() {
        // Each system has its own unit, so a frame counts as one notch at most.
        input.scroll(amount.clamp(-1.0, 1.0));
    }
}

/// Fails when there is no display, or a library is missing.
pub fn open() -> minifb::Result<Window> {
    Window::new("hitmask demo", WIDTH, HEIGHT, WindowOptions::default())
}

/// Why [`open`] failed, as the start of a sentence.
pub fn cause_of(error: &minifb::Error) -> &'static str {
    // minifb loads the libraries before it looks for a display, and tells its failures apart only in words.
    let has_display = env::var_os("DISPLAY").is_some_and(|display| !display.is_empty());
    match error.to_string() {
        text if has_display && text.contains("failed to load Xlib") => {
            "The library libX11 is missing (Debian: libx11-6)"
        }
        text if has_display && text.contains("failed to load XCursor") => {
            "The library libXcursor is missing (Debian: libxcursor1)"
        }
        _ => "No display",
    }
}

/// Plays until Esc, the close button or `step_limit`. The last frame stays on `canvas`.
pub fn play(mut window: Window, game: &mut Game, canvas: &mut Canvas, step_limit: u64) -> Result<()> {
    let (sender, key_events) = mpsc::channel();
    window.set_input_callback(Box::new(KeyEvents(sender)));
    window.set_target_fps(STEPS_PER_SECOND as usize);
    let mut input = Input::default();
    let mut buffer = vec![0; WIDTH * HEIGHT];
    let mut last_frame = Instant::now();
    let mut lag = Duration::ZERO;
    loop {
        game.draw_with_timing(canvas);
        for (word, pixel) in buffer.iter_mut().zip(canvas.image().pixels()) {
            *word = u32::from_be_bytes(pixel.0) >> 8;
        }
        window.update_with_buffer(&buffer, WIDTH, HEIGHT).context("cannot update the window")?;
        if !window.is_open() || game.steps() >= step_limit {
            return Ok(());
        }

        for (key, is_down) in key_events.try_iter() {
            match button_for(key) {
                Some(button) if is_down => input.press(button),
                Some(button) => input.release(button),
                None if key == Key::Escape && is_down => return Ok(()),
                None => {}
            }
        }
        input.set_focus(window.is_active());
        read_mouse(&window, &mut input);

        let now = Instant::now();
        lag = (lag + (now - last_frame)).min(STEP * MAX_STEPS_PER_FRAME);
        last_frame = now;
        while lag >= STEP && game.steps() < step_limit {
            game.step(&input);
            input.end_step();
            lag -= STEP;
        }
    }
}
