//! Damage gets an error that names it, spoils only what needs it, and costs little.

use fastrand::Rng;
use hitmask::Collides;
use hitmask_tests::use_damaged_level;

use super::{ART, LAYER, SET, assert_refused, layer_picture, map, open, try_open};

#[test]
fn a_file_that_cannot_be_a_level_is_refused_with_its_cause() {
    for kind in ["isometric", "staggered", "hexagonal", "oblique"] {
        assert_refused(try_open(&[("a.tmx", map("").replace("orthogonal", kind))]), &["a.tmx", kind]);
    }
    for (text, cause) in [
        (&*map(&"<group>".repeat(9999)), "128 deep"),
        (&"[".repeat(9999), "recursion"),
        ("<map>", "cut short"),
        ("", "neither XML nor JSON"),
        (SET, "tileset"),
        (r#"{"layerInstances": []}"#, ".ldtk"),
    ] {
        assert_refused(try_open(&[("a.tmx", text)]), &["a.tmx", cause]);
    }
}

#[test]
fn a_bad_layer_spoils_only_itself_and_allocates_little() {
    let chunk = |x: i32| format!(r#"<chunk x="{x}" y="{x}" width="1" height="1">1</chunk>"#);
    for (from, to, cause) in [
        ("1,2", "1", "too little"),
        ("1,2", "1,x", "x is not"),
        ("1,2", r#"<layer width="9" height="9"/>"#, "too little"),
        ("1,2", &(chunk(0) + &chunk(900_000_000)), "too large"),
        ("csv", "morse", "morse"),
        (r#""2" height="1""#, r#""60000" height="60000""#, "too large"),
        (r#""2" height="1""#, r#""8000" height="8000""#, "too little"),
        ("width", r#"offsetx="1e30" width"#, "offsetx"),
    ] {
        let bad = LAYER.replace(r#""g""#, r#""bad""#).replace(from, to);
        let allocations = allocation_counter::measure(|| {
            let level = open(&map(&format!("{SET}{bad}{LAYER}")));
            assert_refused(level.layer("bad").and_then(|layer| layer.tile_map(|_| ART)), &["level", "bad", cause]);
            assert_eq!(layer_picture(&level, "g", Collides::Cell).count(), 128);
        });
        assert!(allocations.bytes_max < 1 << 20, "{to}");
    }
}

#[test]
fn art_that_is_no_raster_is_named_and_still_has_cells() {
    for name in ["a.svg", "a.aseprite", "a.tmx"] {
        let text = map(&format!("{SET}{LAYER}")).replace("sheet.png", name);
        let level = try_open(&[("m", &*text), (name, "<svg>not pixels, but long enough to be some</svg>")]).unwrap();
        assert_refused(level.layer("g").unwrap().tile_map(|_| ART), &[name, "not a raster image"]);
        assert_eq!(layer_picture(&level, "g", Collides::Cell).count(), 128);
    }
}

#[test]
fn damaged_levels_neither_panic_nor_take_much_memory() {
    let mut opened = 0;
    for seed in 0..900 {
        let mut rng = Rng::with_seed(seed);
        let edits = Vec::from_iter((0..rng.usize(1..5)).map(|_| (rng.u16(..), rng.u8(..))));
        let allocations = allocation_counter::measure(|| opened += u32::from(use_damaged_level(seed as u8, &edits)));
        assert!(allocations.bytes_max < 64 << 20, "seed {seed} took {} bytes", allocations.bytes_max);
    }
    assert!((300..900).contains(&opened), "{opened}");
}
