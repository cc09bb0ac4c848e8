//! The built program, run with no display in a folder of its own.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use image::{Rgba, RgbaImage};
use tempfile::tempdir;

use crate::art::{self, field};

pub fn run(folder: &Path, args: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_demo"))
        .args(args.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .output()
        .unwrap()
}

pub fn summary(folder: &Path, args: &str) -> String {
    let output = run(folder, args);
    assert!(output.status.success(), "{args}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_same_seed_gives_the_same_bytes() {
    let folder = tempdir().unwrap();
    let [first, again, other] = [7, 7, 8].map(|seed| {
        summary(folder.path(), &format!("--headless --seed {seed} --screenshot out.png"));
        fs::read(folder.path().join("out.png")).unwrap()
    });
    assert!(first == again);
    assert!(first != other);
}

#[test]
fn the_other_scenes_play_headless_and_repeatably() {
    let folder = tempdir().unwrap();
    for (scene, progress) in [
        ("ball", "wall steps"),
        ("boat", "buoys"),
        ("inspect", "shared pixels"),
        ("terrain", "craters"),
        ("stealth", "pixels uncovered"),
    ] {
        let [first, again] = [(); 2].map(|()| {
            let summary = summary(folder.path(), &format!("{scene} --headless --seed 7 --screenshot out.png"));
            assert_eq!(field(&summary, "steps"), "600");
            assert_ne!(field(&summary, progress), "0");
            fs::read(folder.path().join("out.png")).unwrap()
        });
        assert!(first == again, "{scene}");
    }
}

// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_and_saves_a_screenshot() {
    let folder = tempdir().unwrap();
    let summary = summary(folder.path(), "");
    assert!(summary.starts_with("No display"), "{summary}");
    assert_eq!(field(&summary, "steps"), "600");
    let size = image::image_dimensions(folder.path().join("target/demo.png"));
    assert_eq!(size.unwrap(), (800, 600));
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_library_that_does_not_load_is_named_as_the_cause() {
    // The C library stands in for an X library: it loads, but has none of X's functions. A broken file would not do,
    // because the loader would skip it and use the system's copy.
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    let stand_in = maps.split_whitespace().find(|word| word.contains("/libc.so") || word.contains("/libc-")).unwrap();
    let report_without = |library: &str| {
        let folder = tempdir().unwrap();
        std::os::unix::fs::symlink(stand_in, folder.path().join(library)).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_demo"));
        // This value has no colon, so it cannot be the address of an X server.
        command.env("DISPLAY", "none").env("LD_LIBRARY_PATH", folder.path());
        let output = command.args(["--frames", "5"]).current_dir(folder.path()).output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{report}");
        assert_eq!(field(&report, "steps"), "5");
        report
    };
    assert!(report_without("libX11.so.6").starts_with("The library libX11 is missing"));
    // libX11 is loaded first, so it is the cause on a machine that lacks it.
    let has_xlib = !report_without("unused.so").starts_with("The library libX11 ");
    let cause = if has_xlib { "The library libXcursor is missing" } else { "The library libX11 is missing" };
    assert!(report_without("libXcursor.so.1").starts_with(cause));
}

#[test]
fn help_lists_every_flag() {
    let help = summary(tempdir().unwrap().path(), "--help");
    for flag in "SCENE --player --tree --trees --seed --headless --frames --screenshot".split(' ') {
        assert!(help.contains(flag), "{flag}");
    }
}

#[test]
fn a_bad_flag_or_file_gets_one_line_that_names_it() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    art::write_diamonds(folder);
    let png = fs::read(folder.join("tree.png")).unwrap();
    fs::write(folder.join("cut.png"), &png[..png.len() / 2]).unwrap();
    fs::write(folder.join("text.png"), "not an image").unwrap();
    fs::create_dir(folder.join("folder.png")).unwrap();
    for (args, cause) in [
        ("--wrong", "--wrong"),
        ("moon", "moon"),
        ("--seed", "--seed"),
        ("--frames many", "many"),
        ("--trees -1", "-1"),
        ("--trees 10000001", "10000000"),
        ("--screenshot out.jpg", ".png"),
        ("--screenshot nowhere/out.png", "nowhere"),
        ("--screenshot folder.png", "folder.png"),
        ("ball --trees 5", "--trees is for the scene 'trees', not 'ball'"),
        ("boat --player person.png", "--player"),
        ("boat --tree tree.png", "--tree"),
        ("ball tree.png", "is for the scene 'inspect', not 'ball'"),
        ("inspect missing.png", "missing.png"),
        ("inspect tree.png cut.png", "cut.png"),
        ("inspect tree.png tree.png third.png", "third.png"),
        ("--player missing.png", "missing.png"),
        ("--player folder.png", "folder.png"),
        ("--tree cut.png", "cut.png"),
        ("--tree text.png", "text.png"),
    ] {
        let output = run(folder, &format!("--headless {args}"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{args}: {message}");
        assert_eq!(message.lines().count(), 1, "{args}: {message}");
        assert!(message.contains(cause), "{args}: {message}");
    }
}

#[test]
fn the_users_art_is_drawn_and_collided() {
    let folder = tempdir().unwrap();
    art::write_diamonds(folder.path());
    let args = "trees --headless --seed 1 --player person.png --tree tree.png --screenshot out.png";
    let summary = summary(folder.path(), args);
    let picture = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
    assert!(art::count(&picture, art::PERSON) > 0);
    assert!(art::count(&picture, art::TREE) > 0);
    let touches = art::hidden_pixels(&picture) > 0;
    assert_eq!(art::is_red(&picture), touches);
    assert_eq!(field(&summary, "touching") != "0", touches);
}

#[test]
fn inspect_takes_one_image_or_two() {
    let folder = tempdir().unwrap();
    art::write_diamonds(folder.path());
    for (images, b_size) in [("person.png", "150x84"), ("person.png tree.png", "61x61")] {
        let summary = summary(folder.path(), &format!("inspect {images} --headless"));
        assert_eq!(field(&summary, "A solid"), art::AREA.to_string());
        assert_eq!(field(&summary, "B size"), b_size);
        assert_ne!(field(&summary, "shared pixels"), "0");
    }
}

#[test]
fn art_too_large_for_a_hit_map_still_collides() {
    let folder = tempdir().unwrap();
    for (name, width, height) in [("wide.png", 20_000, 1), ("tall.png", 1, 20_000)] {
        let line = RgbaImage::from_pixel(width, height, Rgba([0, 0, 0, 255]));
        line.save(folder.path().join(name)).unwrap();
    }
    let summary = summary(folder.path(), "--headless --seed 1 --player wide.png --tree tall.png");
    assert_eq!(field(&summary, "hit maps"), "0 of 1");
    assert_ne!(field(&summary, "touching"), "0");
}

#[test]
fn a_storm_keeps_a_million_trees() {
    let summary = summary(tempdir().unwrap().path(), "--headless --seed 1 --trees 1000000");
    assert_eq!(field(&summary, "trees"), "1000000");
    assert_eq!(field(&summary, "hit maps"), "3 of 3");
    assert_ne!(field(&summary, "red steps"), "0");
}

#[test]
fn a_swarm_is_repeatable_and_its_count_is_checked() {
    let folder = tempdir().unwrap();
    let [first, again] = [(); 2].map(|()| {
        let summary = summary(folder.path(), "swarm --count 3000 --headless --seed 7 --frames 30 --screenshot out.png");
        assert_eq!(field(&summary, "sprites"), "3000");
        assert_ne!(field(&summary, "pairs"), "0");
        fs::read(folder.path().join("out.png")).unwrap()
    });
    assert!(first == again);
    for args in ["swarm --count 4000001", "swarm --count 0", "ball --count 5"] {
        let output = run(folder.path(), args);
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert!(String::from_utf8(output.stderr).unwrap().contains("--count"), "{args}");
    }
}
