//! Plays a game in a window, at a fixed time step.

use std::{
    env,
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    },
    thread,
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
/// minifb tells only whether a mouse button is down now, so it must be asked several times during the shortest click.
const POLL_INTERVAL: Duration = Duration::from_millis(1);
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
        // Each operating system has its own scroll unit, so one step sees at most one notch.
        input.scroll((input.wheel() + amount).clamp(-1.0, 1.0) - input.wheel());
    }
}

fn lock(input: &Mutex<Input>) -> MutexGuard<'_, Input> {
    input.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns whether the player wants to quit. Must follow every update of the window, since the next one overwrites the
/// mouse's state.
fn read_controls(window: &mut Window, key_events: &Receiver<(Key, bool)>, input: &mut Input) -> bool {
    let mut wants_to_quit = !window.is_open();
    for (key, is_down) in key_events.try_iter() {
        match button_for(key) {
            Some(button) if is_down => input.press(button),
            Some(button) => input.release(button),
            None => wants_to_quit |= key == Key::Escape && is_down,
        }
    }
    input.set_focus(window.is_active());
    read_mouse(window, input);
    wants_to_quit
}

/// Fails when there is no display, or a library is missing.
pub fn open() -> minifb::Result<Window> {
    Window::new("hitmask demo", WIDTH, HEIGHT, WindowOptions::default())
}

/// Why [`open`] failed, as the start of a sentence.
pub fn cause_of(error: &minifb::Error) -> &'static str {
    // minifb loads the libraries before it looks for a display, and only its messages tell the failures apart.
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
///
/// The game has a thread of its own, so that this one sees each click, however long a frame takes.
pub fn play(window: Window, game: &mut Game, canvas: &mut Canvas, step_limit: u64) -> Result<()> {
    let (input, (sender, frames)) = (Mutex::default(), mpsc::sync_channel(0));
    thread::scope(|scope| {
        scope.spawn(|| run_game(game, canvas, step_limit, &input, sender));
        run_window(window, &input, frames)
    })
}

/// Shows frames and gathers input, until the player quits or the frames end.
fn run_window(mut window: Window, input: &Mutex<Input>, frames: Receiver<Vec<u32>>) -> Result<()> {
    let (sender, key_events) = mpsc::channel();
    window.set_input_callback(Box::new(KeyEvents(sender)));
    // minifb would sleep through clicks, so the loop below does the waiting.
    window.set_target_fps(0);
    loop {
        let frame = frames.recv_timeout(POLL_INTERVAL);
        window.update();
        let mut wants_to_quit = read_controls(&mut window, &key_events, &mut lock(input));
        if let Ok(frame) = &frame {
            window.update_with_buffer(frame, WIDTH, HEIGHT).context("cannot update the window")?;
            wants_to_quit |= read_controls(&mut window, &key_events, &mut lock(input));
        }
        if wants_to_quit || frame == Err(RecvTimeoutError::Disconnected) {
            return Ok(());
        }
    }
}

/// Steps and draws, until `step_limit` or until no one takes the frames.
fn run_game(game: &mut Game, canvas: &mut Canvas, step_limit: u64, input: &Mutex<Input>, frames: SyncSender<Vec<u32>>) {
    let (mut last_frame, mut lag) = (Instant::now(), Duration::ZERO);
    loop {
        game.draw_with_timing(canvas);
        let frame = canvas.image().pixels().map(|pixel| u32::from_be_bytes(pixel.0) >> 8).collect();
        if frames.send(frame).is_err() || game.steps() >= step_limit {
            return;
        }
        thread::sleep(STEP.saturating_sub(lag + last_frame.elapsed()));

        let now = Instant::now();
        lag = (lag + (now - last_frame)).min(STEP * MAX_STEPS_PER_FRAME);
        last_frame = now;
        while lag >= STEP && game.steps() < step_limit {
            let seen = {
                let mut input = lock(input);
                let seen = input.clone();
                input.end_step();
                seen
            };
            game.step(&seen);
            lag -= STEP;
        }
    }
}
