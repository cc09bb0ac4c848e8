//! The command line.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, ValueEnum, error::ErrorKind, value_parser};
use demo::{map_art::Read, own_map::Rules, swarm::MAX_COUNT};
use same_file::is_same_file;

pub const HEADLESS_FRAMES: u64 = 600;
const MAX_TREES: i64 = 10_000_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SceneName {
    /// Dodge falling trees
    Trees,
    /// Move a ball around a square and a triangle
    Ball,
    /// Steer a boat through a harbour
    Boat,
    /// Drag, turn and scale two images, and see where their masks meet
    Inspect,
    /// Walk, jump and dig through hills and caves
    Terrain,
    /// Watch a crowd of sprites light up where they touch
    Swarm,
    /// Fight a boss through thousands of bullets, and rewind time
    Bullets,
    /// Run and jump through a platformer level, or your own map
    Level,
    /// Sneak past guards to a jewel, and uncover the map as you go
    Stealth,
}

impl SceneName {
    /// Every other scene, starting with the next.
    pub fn others(self) -> impl Iterator<Item = Self> {
        let all = Self::value_variants();
        all.iter().copied().cycle().skip(self as usize + 1).take(all.len() - 1)
    }
}

impl fmt::Display for SceneName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().expect("no scene is hidden").get_name())
    }
}

/// Playable scenes that show hitmask at work
#[derive(Parser)]
#[command(name = "demo")]
pub struct Args {
    /// The scene to play
    #[arg(value_enum, default_value_t = SceneName::Trees)]
    pub scene: SceneName,
    /// inspect: your own first image, or a map (.tmx, .tmj, .json, .ldtk) [default: built-in art]
    pub a: Option<PathBuf>,
    /// inspect: your own second image [default: built-in art]
    pub b: Option<PathBuf>,
    /// level: your own Tiled map or LDtk project
    #[arg(long = "map", value_name = "FILE")]
    pub own_map: Option<PathBuf>,
    /// trees: your own image for the person (PNG, GIF, BMP, TGA, WebP, QOI or JPEG)
    #[arg(long, value_name = "FILE")]
    pub player: Option<PathBuf>,
    /// trees: your own image for the trees
    #[arg(long, value_name = "FILE")]
    pub tree: Option<PathBuf>,
    /// trees: a storm of N trees, up to 10000000
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(..=MAX_TREES))]
    pub trees: Option<u32>,
    /// swarm: N sprites, from 1 to 4000000 [default: 20000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u32).range(1..=i64::from(MAX_COUNT)))]
    pub count: Option<u32>,
    /// The same seed gives the same game [default: random]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Open no window: an autopilot plays
    #[arg(long)]
    pub headless: bool,
    /// Stop after N steps [default: 600 headless, no limit in a window]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub frames: Option<u64>,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    pub screenshot: Option<PathBuf>,
    #[command(flatten)]
    pub rules: Rules,
}

impl Args {
    /// Reads the command line, and refuses a flag that belongs to another scene or would destroy an image.
    pub fn read() -> Result<Self, clap::Error> {
        let args = Self::try_parse()?;
        if let Some(path) = &args.screenshot {
            args.check_screenshot(path).map_err(|error| Self::command().error(ErrorKind::ArgumentConflict, error))?;
        }
        if let Some(flag) = args.rules.any_flag().filter(|_| args.own_map.is_none() && args.map().is_none()) {
            let message = format!("{flag} needs a map, as in: level --map MAP.tmx, or: inspect MAP.tmx");
            return Err(Self::command().error(ErrorKind::ArgumentConflict, message));
        }
        if args.map().is_some() && args.b.is_some() {
            let message = "a map is inspected alone, as in: inspect MAP.tmx --layer NAME";
            return Err(Self::command().error(ErrorKind::ArgumentConflict, message));
        }
        let scene_flags = [
            ("an image after the scene's name", args.a.is_some(), SceneName::Inspect),
            ("--player", args.player.is_some(), SceneName::Trees),
            ("--tree", args.tree.is_some(), SceneName::Trees),
            ("--trees", args.trees.is_some(), SceneName::Trees),
            ("--map", args.own_map.is_some(), SceneName::Level),
            ("--count", args.count.is_some(), SceneName::Swarm),
        ];
        match scene_flags.into_iter().find(|&(_, is_given, owner)| is_given && owner != args.scene) {
            Some((flag, _, owner)) => {
                let message = format!("{flag} is for the scene '{owner}', not '{}'", args.scene);
                Err(Self::command().error(ErrorKind::ArgumentConflict, message))
            }
            None => Ok(args),
        }
    }

    /// The map to inspect.
    pub fn map(&self) -> Option<&Path> {
        let is_map = |extension: &std::ffi::OsStr| {
            ["tmx", "tmj", "json", "xml", "ldtk"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        self.a.as_deref().filter(|path| path.extension().is_some_and(is_map))
    }

    /// Lets `load` read a map's files, and fails if the screenshot would replace one, even one that it can do without.
    pub fn load_map<T>(&self, load: impl FnOnce(Read<'_>) -> Result<T>) -> Result<T> {
        let at_risk = OnceLock::new();
        let loaded = load(&|path| {
            if self.screenshot.as_ref().is_some_and(|screenshot| is_same_file(screenshot, path).unwrap_or(false)) {
                at_risk.get_or_init(|| path.to_owned());
            }
            fs::read(path)
        });
        match at_risk.get() {
            Some(path) => bail!("the screenshot would overwrite {}; give --screenshot another name", path.display()),
            None => loaded,
        }
    }

    /// Refuses to save over an image that the command reads, by whatever path or link.
    pub fn check_screenshot(&self, screenshot: &Path) -> Result<()> {
        for image in [&self.a, &self.b, &self.player, &self.tree, &self.own_map].into_iter().flatten() {
            // A file that cannot be opened is new, or gets its own error later.
            if is_same_file(screenshot, image).unwrap_or(false) {
                bail!(
                    "the screenshot would overwrite {}, which this command reads; give --screenshot another name",
                    image.display()
                );
            }
        }
        Ok(())
    }
}

/// Refuses a bad path before the game is played, not after.
fn png_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err("the name must end in .png".into());
    }
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() && !folder.is_dir() => {
            Err(format!("there is no folder {}", folder.display()))
        }
        _ => Ok(path),
    }
}

/// The cause of a clap error on one line, without the usage that follows it.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause: Vec<&str> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
    format!("{} (see --help)", cause.join(" "))
}
