//! The user's images: they are never overwritten, and awkward ones still play.

use std::{fs, path::Path};

use image::{Rgb, RgbImage, Rgba, RgbaImage};
use tempfile::tempdir;

use crate::{
    art::{self, field},
    program::{run, summary},
};

const WARNING_COLOR: [u8; 3] = [255, 205, 90];

fn assert_refused(folder: &Path, args: &str, image: &str, status: i32) {
    let before = fs::read(folder.join(image)).unwrap();
    let output = run(folder, args);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{args}: {message}");
    assert_eq!(message.lines().count(), 1, "{args}: {message}");
    assert!(message.contains("would overwrite") && message.contains("--screenshot"), "{args}: {message}");
    assert!(fs::read(folder.join(image)).unwrap() == before, "{args}");
}

#[test]
fn a_screenshot_never_overwrites_an_image_that_is_read() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    art::write_diamonds(folder);
    fs::create_dir(folder.join("art")).unwrap();
    fs::hard_link(folder.join("tree.png"), folder.join("hard.png")).unwrap();
    #[cfg(unix)]
    for (target, link) in [("tree.png", "soft.png"), (".", "here")] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    let links: &[&str] = if cfg!(unix) { &["soft.png", "here/tree.png"] } else { &[] };
    for &name in ["tree.png", "./tree.png", "art/../tree.png", "hard.png"].iter().chain(links) {
        for reader in ["--player", "--tree", "inspect", "inspect person.png"] {
            for (read, written) in [(name, "tree.png"), ("tree.png", name)] {
                assert_refused(folder, &format!("{reader} {read} --headless --screenshot {written}"), "tree.png", 2);
            }
        }
    }

    fs::copy(folder.join("tree.png"), folder.join("art/tree.png")).unwrap();
    summary(folder, "--tree tree.png --headless --frames 1 --screenshot art/tree.png");
    assert_eq!(image::image_dimensions(folder.join("art/tree.png")).unwrap(), (800, 600));
}

// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn the_screenshot_for_no_display_spares_an_image_too() {
    let folder = tempdir().unwrap();
    summary(folder.path(), "--frames 1");
    assert_refused(folder.path(), "inspect target/demo.png", "target/demo.png", 1);
}

#[test]
fn art_that_is_empty_or_wholly_solid_gets_a_warning_and_plays() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    art::write_diamonds(folder);
    RgbaImage::new(40, 30).save(folder.join("empty.png")).unwrap();
    let on_magenta = RgbImage::from_fn(40, 30, |x, y| Rgb(if x < y { art::TREE } else { [255, 0, 255] }));
    for name in ["photo.jpg", "keyed.png"] {
        on_magenta.save(folder.join(name)).unwrap();
    }
    let one_hole = RgbaImage::from_fn(40, 30, |x, y| Rgba([0, 0, 0, u8::from(x + y > 0)]));
    one_hole.save(folder.join("hole.png")).unwrap();
    for (name, cause) in [
        ("empty.png", Some("no solid pixel")),
        ("photo.jpg", Some("no clear pixel")),
        ("keyed.png", Some("no clear pixel")),
        ("hole.png", None),
        ("tree.png", None),
    ] {
        for flag in ["--player", "--tree"] {
            let summary = summary(folder, &format!("{flag} {name} --headless --seed 1 --screenshot out.png"));
            assert_eq!(field(&summary, "steps"), "600");
            let picture = image::open(folder.join("out.png")).unwrap().into_rgb8();
            assert_eq!(art::count(&picture, WARNING_COLOR) > 1000, cause.is_some(), "{flag} {name}");
            assert_eq!(summary.matches("warning").count(), usize::from(cause.is_some()), "{summary}");
            if let Some(cause) = cause {
                let warning = field(&summary, "warning");
                assert!([name, cause, "Export it"].iter().all(|part| warning.contains(part)), "{warning}");
            }
        }
    }
}

#[test]
fn large_dithered_art_is_tested_without_a_hit_map() {
    let folder = tempdir().unwrap();
    for (name, width, height) in [("small.png", 64, 64), ("wide.png", 8000, 300), ("large.png", 4000, 4000)] {
        let dither = RgbaImage::from_fn(width, height, |x, y| Rgba([0, 0, 0, ((x + y) % 2 * 255) as u8]));
        dither.save(folder.path().join(name)).unwrap();
    }
    for (player, tree, hit_maps) in
        [("small", "small", 1), ("small", "large", 1), ("wide", "wide", 0), ("large", "large", 0)]
    {
        let args = format!("--headless --seed 1 --frames 300 --player {player}.png --tree {tree}.png");
        let summary = summary(folder.path(), &args);
        assert_eq!(field(&summary, "hit maps"), format!("{hit_maps} of 1"), "{args}");
        // The autopilot can dodge only the small trees.
        assert!(tree == "small" || field(&summary, "red steps") != "0", "{args}");
    }
}
