//! Runs a scene in a window, or headless on autopilot.

mod args;
mod window;

use std::{
    fs,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, Result};
use demo::{
    ball::Ball,
    boat::Boat,
    bullets::Bullets,
    canvas::Canvas,
    game::Game,
    inspect::{Inspect, InspectLevel},
    level::Level,
    scene::Scene,
    stealth::Stealth,
    swarm::{DEFAULT_COUNT, Swarm},
    terrain::Terrain,
    trees::{self, Trees},
};

use crate::args::{Args, HEADLESS_FRAMES, SceneName};

const NO_DISPLAY_FOLDER: &str = "target";
const NO_DISPLAY_SCREENSHOT: &str = "demo.png";

fn main() -> ExitCode {
    let args = match Args::read() {
        Ok(args) => args,
        Err(error) if error.use_stderr() => {
            eprintln!("{}", args::one_line(&error));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    match run(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn load_scene(name: SceneName, args: &Args, seed: u64) -> Result<Box<dyn Scene>> {
    Ok(match name {
        SceneName::Trees => Box::new(Trees::new(trees::Options {
            player: args.player.as_deref(),
            tree: args.tree.as_deref(),
            storm: args.trees,
            seed,
        })?),
        SceneName::Ball => Box::new(Ball::new()?),
        SceneName::Boat => Box::new(Boat::new(seed)?),
        SceneName::Bullets => Box::new(Bullets::new(seed)?),
        SceneName::Inspect => match args.map() {
            Some(map) => Box::new(args.load_map(|read| InspectLevel::with_rules(map, &args.rules, read))?),
            None => Box::new(Inspect::new([args.a.as_deref(), args.b.as_deref()])?),
        },
        SceneName::Level => Box::new(match &args.own_map {
            Some(map) => args.load_map(|read| Level::with_rules(map, &args.rules, read))?,
            None => Level::new()?,
        }),
        SceneName::Stealth => Box::new(Stealth::new(seed)),
        SceneName::Swarm => Box::new(Swarm::new(args.count.unwrap_or(DEFAULT_COUNT), seed)?),
        SceneName::Terrain => Box::new(Terrain::new(seed)?),
    })
}

fn run(args: Args) -> Result<()> {
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let mut game = Game::new(load_scene(args.scene, &args, seed)?);
    let mut canvas = Canvas::default();
    let mut screenshot = args.screenshot.clone();
    let mut out = io::stdout();

    match (!args.headless).then(window::open) {
        Some(Ok(opened)) => {
            for name in args.scene.others() {
                game.add_scene(load_scene(name, &args, seed)?);
            }
            window::play(opened, &mut game, &mut canvas, args.frames.unwrap_or(u64::MAX))?;
        }
        Some(Err(error)) => {
            writeln!(out, "{}, so running headless ({error}).", window::cause_of(&error))?;
            if screenshot.is_none() {
                fs::create_dir_all(NO_DISPLAY_FOLDER).with_context(|| format!("cannot create {NO_DISPLAY_FOLDER}/"))?;
                let path = Path::new(NO_DISPLAY_FOLDER).join(NO_DISPLAY_SCREENSHOT);
                args.check_screenshot(&path)?;
                screenshot = Some(path);
            }
            play_headless(&mut game, &mut canvas, args.frames);
        }
        None => play_headless(&mut game, &mut canvas, args.frames),
    }

    if let Some(path) = screenshot {
        canvas.save_png(&path)?;
        writeln!(out, "screenshot: {}", path.display())?;
    }
    writeln!(out, "seed: {seed}\n{}", game.summary())?;
    Ok(())
}

fn play_headless(game: &mut Game, canvas: &mut Canvas, frames: Option<u64>) {
    for _ in 0..frames.unwrap_or(HEADLESS_FRAMES) {
        game.step_on_autopilot();
    }
    game.draw(canvas);
}
