//! The flags that say what is solid in the user's own map.

use std::fs;

use clap::{Args, Command, FromArgMatches};
use demo::{
    input::Input,
    level::{Key, Level},
    own_map::Rules,
    scene::Scene,
};
use image::{Rgba, RgbaImage};
use tempfile::{TempDir, tempdir};

use crate::{art::field, program};

/// A shaft with a floor every 64 px. A tile's art is its lower half, and its shape is its lowest quarter.
const SHAFT: &str = r#"<map orientation="orthogonal" width="1" height="6" tilewidth="64" tileheight="64">
 <tileset firstgid="1" name="set" tilewidth="64" tileheight="64">
  <image source="tiles.png" width="192" height="64"/>
  <tile id="0"><objectgroup><object x="0" y="48" width="64" height="16"/></objectgroup></tile>
  <tile id="1" type="rock"><properties><property name="hard" type="int" value="3"/></properties></tile>
  <tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 </tileset>
 <layer name="sky" width="1" height="6"><data encoding="csv">0,0,0,0,0,3</data></layer>
 <layer name="Terrain" width="1" height="6"><data encoding="csv">0,0,1,2,3,0</data></layer>
 <objectgroup name="boxes"><object id="1" type="shelf" x="0" y="100" width="64" height="9.5"/></objectgroup>
 <objectgroup name="marks"><object id="2" name="Player" x="32" y="20"><point/></object></objectgroup>
</map>"#;

fn ldtk_project() -> String {
    let level = |name: &str, cells: &str| {
        format!(
            r#"{{"identifier": "{name}", "worldX": 512, "worldY": 0, "pxWid": 64, "pxHei": 192, "layerInstances": [
            {{"__identifier": "Grid", "__type": "IntGrid", "__cWid": 1, "__cHei": 3, "__gridSize": 64, "layerDefUid": 1,
            "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "visible": true, "intGridCsv": [{cells}],
            "autoLayerTiles": [], "gridTiles": [], "entityInstances": []}}]}}"#
        )
    };
    format!(
        r#"{{"jsonVersion": "1.5.3", "defs": {{"tilesets": [], "entities": [], "enums": [], "layers": [{{"uid": 1,
        "__type": "IntGrid", "type": "IntGrid", "gridSize": 64,
        "identifier": "Grid", "intGridValues": [{{"value": 1, "identifier": "ladder"}}, {{"value": 2, "identifier":
        "dirt"}}]}}]}}, "levels": [{}, {}]}}"#,
        level("First", "0, 1, 2"),
        level("Second", "0, 0, 1")
    )
}

fn maps() -> TempDir {
    let folder = tempdir().unwrap();
    let art = RgbaImage::from_fn(192, 64, |_, y| Rgba([0, 255, 0, if y < 32 { 0 } else { 255 }]));
    art.save(folder.path().join("tiles.png")).unwrap();
    fs::write(folder.path().join("shaft.tmx"), SHAFT).unwrap();
    fs::write(folder.path().join("bare.tmx"), SHAFT.replace("tiles.png", "lost.png")).unwrap();
    fs::write(folder.path().join("world.ldtk"), ldtk_project()).unwrap();
    folder
}

#[test]
fn the_hero_lands_on_what_the_flags_make_solid() {
    let folder = maps();
    for (flags, floor) in [
        ("shaft.tmx", 160),
        ("shaft.tmx --by cell", 128),
        ("shaft.tmx --by shapes", 176),
        ("shaft.tmx --only rock", 224),
        ("shaft.tmx --only hard=3", 224),
        ("shaft.tmx --only collides", 288),
        ("shaft.tmx --only 1-2,9", 224),
        ("shaft.tmx --only 2 --ledges rock", 224),
        ("shaft.tmx --layer sky", 352),
        ("shaft.tmx --layer sky --layer boxes", 100),
        ("shaft.tmx --layer sky --layer boxes --only 2", 352),
        ("shaft.tmx --one-way boxes", 100),
        ("bare.tmx", 128),
        ("world.ldtk", 64),
        ("world.ldtk --only dirt", 128),
        ("world.ldtk --level Second --layer Grid", 128),
    ] {
        // The autopilot jumps at walls, so the hero is left to fall with no keys.
        let args = ["demo"].into_iter().chain(flags.split(' ').skip(1));
        let command = Rules::augment_args(Command::new("demo"));
        let rules = Rules::from_arg_matches(&command.get_matches_from(args)).unwrap();
        let path = folder.path().join(flags.split(' ').next().unwrap());
        let mut level = Level::with_rules(&path, &rules, &|path| fs::read(path)).unwrap();
        (0..90).for_each(|_| _ = level.step(&Input::default()));
        let hero = level.world().get(Key::Hero).unwrap().shape().bounds().unwrap();
        assert_eq!(hero.position[1] + hero.size[1] as i32, floor, "{flags}");
    }
}

#[test]
fn the_inspector_counts_each_kind_of_collider_and_does_without_art() {
    let folder = maps();
    for (flags, counts, warns) in [
        ("shaft.tmx", ["1", "0", "1"], false),
        ("shaft.tmx --layer Terrain --ledges 0 --one-way boxes", ["1", "2", "0"], false),
        ("bare.tmx --layer Terrain --layer boxes", ["2", "0", "0"], true),
        ("world.ldtk --ledges ladder", ["1", "1", "0"], false),
    ] {
        let summary = program::summary(folder.path(), &format!("inspect {flags} --headless --frames 1"));
        assert_eq!(["solid colliders", "one-way colliders", "other objects"].map(|it| field(&summary, it)), counts);
        assert_eq!(summary.contains("lost.png"), warns, "{summary}");
    }
}

#[test]
fn a_flag_that_cannot_be_followed_is_refused_with_the_cause() {
    let folder = maps();
    for (args, status, cause) in [
        ("level --by cell", 2, "--by needs a map"),
        ("inspect tiles.png --only 1", 2, "--only needs a map"),
        ("inspect shaft.tmx --only 5-2", 2, "lower id"),
        ("inspect shaft.tmx --one-way lava", 1, "Terrain"),
        ("inspect shaft.tmx --level First", 1, "LDtk"),
        ("inspect world.ldtk --level Third", 1, "Second"),
        ("inspect bare.tmx --by art", 1, "lost.png"),
        ("level --map shaft.tmx --only 77", 1, "nothing to stand on"),
        ("level --map shaft.tmx --by cell --screenshot tiles.png", 1, "overwrite"),
    ] {
        let output = program::run(folder.path(), &format!("{args} --headless"));
        assert_eq!(output.status.code(), Some(status), "{args}: {output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{args}: {output:?}");
    }
}
