//! Projects from LDtk.

use fastrand::Rng;
use hitmask::{Circle, Collides, Property, Rect, TileMap};
use serde_json::{Value, json};

use super::{ART, assert_refused, open, sheet, try_open};

const PROJECT: &str = include_str!("../../maps/everything.ldtk");

fn project() -> Value {
    PROJECT.parse().unwrap()
}

fn auto_tiles(project: &Value, collides: Collides) -> Result<TileMap, hitmask::Error> {
    open(&project.to_string()).layer("Walls")?.auto_tiles().unwrap().tile_map(|_| collides)
}

#[test]
fn an_int_grid_has_a_tile_for_each_value() {
    let level = open(PROJECT);
    let (grid, mut asked) = (level.layer("First/Walls").unwrap(), Vec::new());
    let map = grid.tile_map(|value| {
        asked.push((value.id(), value.class()));
        if value.class() == "rock" { Collides::Cell } else { Collides::Nothing }
    });
    assert_eq!(asked, [(1, "rock"), (3, "ladder")]);
    assert_eq!(map.unwrap().at([0, 0]).overlap_area(Rect::new([0, 0], [24, 16])), 3 * 64);
    let icy = grid.auto_tiles().unwrap().tile(hitmask::Tile::new(1)).unwrap();
    assert_eq!(
        (icy.property("Icy"), icy.property("data").unwrap().as_str()),
        (Some(&Property::Bool(true)), Some("slow"))
    );
}

#[test]
fn stacked_and_stray_tiles_count_where_they_are_drawn_even_when_dug_and_saved() {
    let sheet = sheet();
    for seed in 0..60 {
        let (rng, mut project) = (&mut Rng::with_seed(seed), project());
        let (step, grid) = ([1, 8][rng.usize(..2)], [8, 8, 5, 16][rng.usize(..4)]);
        // The last row of tiles reaches past the sheet.
        let tiles = Vec::from_iter(
            (0..12).map(|_| ([(); 2].map(|()| rng.i32(-9..30) / step * step), rng.i32(0..12), rng.u8(..4))),
        );
        let layer = &mut project["levels"][0]["layerInstances"][1];
        (layer["__gridSize"], layer["__pxTotalOffsetX"]) = (grid.into(), 3.into());
        layer["autoLayerTiles"] =
            tiles.iter().map(|(px, t, f)| json!({"px": px, "t": t, "f": f, "src": [t % 4 * 8, t / 4 * 8]})).collect();
        let topmost = |[x, y]: [i32; 2]| {
            let has_pixel = |&&([left, top], id, flips): &&([i32; 2], i32, u8)| {
                let [x, y] = [(x - 3 - left, 1), (y - top, 2)]
                    .map(|(along, bit)| if flips & bit != 0 { 7 - along } else { along });
                (0..8).contains(&x) && (0..8).contains(&y) && sheet.get([id % 4 * 8 + x, id / 4 * 8 + y])
            };
            tiles.iter().rev().find(has_pixel).map(|tile| tile.1 as u32)
        };
        let whole = auto_tiles(&project, ART).unwrap();
        let (mut dug, hole) = (whole.clone(), Rect::new([rng.i32(0..20), rng.i32(0..20)], [11, 6]));
        dug.erase(hole);
        let loaded: TileMap = postcard::from_bytes(&postcard::to_stdvec(&dug).unwrap()).unwrap();
        assert_eq!(loaded, dug);
        for pixel in (-12..44).flat_map(|y| (-12..44).map(move |x| [x, y])) {
            let seen = |map: &TileMap| map.at([0, 0]).tile_at(pixel).map(|(_, tile)| tile.index());
            let left = topmost(pixel).filter(|_| !hole.overlaps(Rect::new(pixel, [1, 1])));
            assert_eq!([&whole, &dug, &loaded].map(seen), [topmost(pixel), left, left], "{pixel:?}, seed {seed}");
        }
    }
}

#[test]
fn the_second_version_of_a_saved_map_opens() {
    let mut map = auto_tiles(&project(), ART).unwrap();
    map.erase(Circle::new([4.0, 6.0], 3.5));
    let read = |format| std::fs::read(format!("{}/fixtures/map-v2.{format}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert_eq!(serde_json::from_slice::<TileMap>(&read("json")).unwrap(), map);
    assert_eq!(postcard::from_bytes::<TileMap>(&read("postcard")).unwrap(), map);
    let saved: Value = serde_json::from_slice(&read("json")).unwrap();
    for (field, value) in
        [("tiles", json!([[99, 0, [0, 0]]])), ("tiles", json!([[0, 8, [0, 0]]])), ("places", json!([99]))]
    {
        let mut damaged = saved.clone();
        damaged["V2"]["stacks"][0][field] = value;
        assert!(serde_json::from_value::<TileMap>(damaged).is_err(), "{field}");
    }
}

#[test]
fn a_tile_that_was_not_loaded_stays_so_after_a_save() {
    let map = open(PROJECT).layer("Walls").unwrap().tile_map(|_| Collides::Cell).unwrap();
    let mut loaded: TileMap = serde_json::from_value(serde_json::to_value(&map).unwrap()).unwrap();
    assert_refused(loaded.set([0, 0], Some(hitmask::Tile::new(2))), &["tile 2"]);
}

#[test]
fn entities_have_their_pivots_and_fields() {
    let level = open(PROJECT);
    let door = level.objects().next().unwrap();
    assert_eq!((door.id(), door.iid(), door.class(), door.position()), (1, Some("a"), "Door", [12.0, 16.0]));
    assert_eq!(door.collider(ART).unwrap().unwrap().shape().bounds(), Some(Rect::new([9, 4], [6, 12])));
    let path = Property::List(vec![Property::Point([14.0, 4.0])]);
    let fields = [
        ("key", &Property::Object(2)),
        ("path", &path),
        ("solid", &Property::Bool(true)),
        ("speed", &Property::Float(2.0)),
    ];
    assert_eq!(Vec::from_iter(door.properties()), fields);
}

#[test]
fn levels_are_placed_in_their_worlds_and_may_have_files_of_their_own() {
    let mut project = project();
    let mut levels = project["levels"].take();
    let own = levels[0].to_string();
    (levels[0]["layerInstances"], levels[0]["externalRelPath"]) = (Value::Null, "w/0.ldtkl".into());
    (levels[1]["layerInstances"], levels[1]["externalRelPath"]) = (Value::Null, "w/gone.ldtkl".into());
    let world = |layout| json!({"identifier": layout, "worldLayout": layout, "levels": levels});
    project["worlds"] = ["LinearHorizontal", "LinearVertical", "Free"].map(world).into_iter().collect();
    let level = try_open(&[("p.ldtk", project.to_string()), ("w/0.ldtkl", own)]).unwrap();
    for (world, position) in [("LinearHorizontal", [24.0, 0.0]), ("LinearVertical", [0.0, 16.0]), ("Free", [-1.0; 2])] {
        let second = format!("{world}/Second");
        assert_eq!(level.groups().find(|group| group.path() == second).unwrap().position(), position);
        assert_refused(level.layer(&second), &["gone.ldtkl"]);
        assert_refused(level.layer(&format!("{world}/Second/Walls")), &["gone.ldtkl"]);
        let tiles = level.layer(&format!("{world}/First/Walls")).unwrap().auto_tiles().unwrap();
        assert_eq!(tiles.tile_map(|_| ART).unwrap(), auto_tiles(&self::project(), ART).unwrap());
    }
    assert!(level.objects().map(|entity| entity.id()).eq(1..=6));
}

#[test]
fn huge_tiles_on_a_fine_grid_are_refused() {
    let mut project = project();
    project["defs"]["tilesets"][0]["tileGridSize"] = 3000.into();
    project["levels"][0]["layerInstances"][1]["__gridSize"] = 1.into();
    assert_refused(auto_tiles(&project, Collides::Cell), &["Walls", "coarser grid"]);
}
