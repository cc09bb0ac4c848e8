//! Maps from Tiled. `.ci/tiled` checks their pixels against what Tiled itself draws.

use std::path::Path;

use hitmask::{Error, Solid, Tile, TileMap};

const MAP: &str = r#"<map version="1.8" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="3" name="s" tilewidth="8" tileheight="8" tilecount="8"><image source="../sheet.png"/></tileset>
<tileset firstgid="900000" name="c" tilewidth="8" tileheight="8">
<tile id="0" x="8" y="0" width="8" height="8"><image source="../sheet.png"/></tile><tile id="1"><image source="gone.png"/></tile></tileset>
<group name="g"><layer name="a" width="2" height="1"><data encoding="csv">4,900000</data></layer></group><objectgroup name="o"/></map>"#;

fn open(text: &str, layer: &str) -> Result<TileMap, Error> {
    TileMap::open_tiled_with("maps/m.tmx", layer, Solid::Visible, |path| match path {
        _ if path == Path::new("maps/m.tmx") => Ok(text.as_bytes()),
        _ if path == Path::new("sheet.png") => Ok(&include_bytes!("../maps/sheet.png")[..]),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    })
}

#[test]
fn tiles_keep_their_ids_and_rectangles() {
    let map = open(MAP, "a").unwrap();
    assert_eq!([map.get([0, 0]), map.get([1, 0])], [Some(Tile::new(3)), Some(Tile::new(65_536))]);
    assert!(map.tiles()[3].count() > 0 && map.tiles()[3] == map.tiles()[65_536]);
    let windows = format!("\u{feff}{}", MAP.replace('\n', "\r\n"));
    for text in [windows, MAP.replace(r#"count="8""#, r#"count="4000000000" columns="1""#)] {
        assert_eq!(open(&text, "g/a").unwrap(), map);
    }
}

#[test]
fn what_cannot_be_placed_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("orthogonal", "isometric", "isometric"),
        ("<map", "{", "JSON"),
        ("4,900000", "4", "too little"),
        ("4,900000", "4,4,4", "too much"),
        ("4,900000", "4,1", "in no tile set"),
        ("4,900000", "4,11", "no tile 8"),
        ("4,900000", "4,900001", "gone.png"),
        (r#""a" width="2""#, r#""a" width="70000""#, "too large"),
        (r#"1" tilewidth="8""#, r#"1" tilewidth="0""#, "0x8"),
        (r#""s" tilewidth="8""#, r#""s" tilewidth="0""#, "not a whole"),
        (r#""s" tilewidth="8""#, r#""s" tilerendersize="grid" tilewidth="9""#, "scaled"),
        (r#""8" tilecount"#, r#""0" tilecount"#, "not a whole"),
        (r#""g""#, r#""g" offsetx="0.5""#, "whole pixels"),
        (r#""a""#, r#""b""#, r#"["g/b"]"#),
        ("</group>", r#"<layer name="a" width="1" height="1"/></group>"#, "more than one tile layer"),
    ] {
        let message = open(&MAP.replace(from, to), "a").unwrap_err().to_string();
        assert!(message.contains(cause), "{to}: {message}");
    }
    assert!(open(MAP, "o").unwrap_err().to_string().contains("object layer"));
    // Every truncated map must fail, except one that lacks only the last bracket, since it has lost no data.
    for length in 0..MAP.len() - 1 {
        assert!(open(&MAP[..length], "a").is_err(), "cut to {length}");
    }
}

#[test]
fn tiles_that_the_layer_does_not_use_have_their_pixels() {
    let text = MAP.replace("900000", "20");
    let all = open(&text, "a").unwrap();
    // An unused sheet, an unused collection, and both.
    for cells in ["20,20", "4,4", "0,0"] {
        let mut map = open(&text.replace("4,20", cells), "a").unwrap();
        for (column, index) in [(0, 3), (1, 19)] {
            map.set([column, 0], Some(Tile::new(index))).unwrap();
            assert!(map.tiles()[index as usize].count() > 0, "{cells}");
        }
        assert_eq!(map, all, "{cells}");
    }
}

#[test]
fn a_missing_sheet_spoils_only_a_layer_that_uses_it() {
    let text = MAP.replacen("../sheet.png", "lost.png", 1);
    assert!(open(&text, "a").unwrap_err().to_string().contains("lost.png"));
    assert!(open(&text.replace("4,900000", "0,900000"), "a").unwrap().tiles()[65_536].count() > 0);
}
