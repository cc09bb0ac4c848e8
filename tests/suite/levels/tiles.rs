//! Tile layers and image layers from Tiled.

use std::sync::atomic::{AtomicU32, Ordering};

use hitmask::{Collider, Collides, Level, Solid, Tile};

use super::{ART, LAYER, SET, SHEET, assert_covers, assert_refused, layer_picture, map, open, sheet};

#[test]
fn cells_shapes_and_art_follow_every_flip_on_an_oblong_grid() {
    let sheet = sheet();
    for flips in 0..8_u32 {
        let text = format!(
            r#"<map orientation="orthogonal" tilewidth="12" tileheight="7">
            <tileset firstgid="1" tilewidth="10" tileheight="6"><tileoffset x="2" y="-3"/><image source="sheet.png"/>
            <tile id="1"><objectgroup><object x="-2.2" y="1.3" width="7.4" height="8"/></objectgroup></tile></tileset>
            <layer name="g" width="2" height="1" offsetx="20" offsety="30"><data encoding="csv">0,{}</data></layer>
            </map>"#,
            2 | flips << 29
        );
        let to_tile = |[x, y]: [f64; 2]| {
            let [width, height] = if flips & 1 != 0 { [6.0, 10.0] } else { [10.0, 6.0] };
            let [x, y] = [x - 34.0, y - 34.0 + height];
            let [x, y] = [if flips & 4 != 0 { width - x } else { x }, if flips & 2 != 0 { height - y } else { y }];
            if flips & 1 != 0 { [y, x] } else { [x, y] }
        };
        let within =
            |[x, y]: [f64; 2], [left, top, right, bottom]: [f64; 4]| left < x && x < right && top < y && y < bottom;
        let in_art = |[x, y]: [f64; 2]| within([x, y], [0.0, 0.0, 10.0, 6.0]) && sheet.get([10 + x as i32, y as i32]);
        let ways: [(_, &dyn Fn([f64; 2]) -> bool); 3] = [
            (Collides::Cell, &|point| within(point, [32.0, 30.0, 44.0, 37.0])),
            (Collides::Shapes, &|point| within(to_tile(point), [-2.2, 1.3, 5.2, 9.3])),
            (ART, &|point| in_art(to_tile(point))),
        ];
        for (collides, is_inside) in ways {
            let map = open(&text).layer("g").unwrap().tile_map(|_| collides).unwrap();
            assert!(assert_covers(&Collider::new(map), is_inside, &format!("{collides:?}, flips {flips}")) > 0);
        }
    }
}

#[test]
fn only_art_reads_an_image_and_reads_it_once() {
    let tiles = String::from_iter((0..100).map(|id| format!(r#"<tile id="{id}"><image source="sheet.png"/></tile>"#)));
    let ids = String::from_iter((1..=100).map(|id| format!("{id},")));
    let text = map(&format!(
        r#"<tileset firstgid="1" tilewidth="32" tileheight="22">{tiles}</tileset>
        <layer name="g" width="10" height="10"><data encoding="csv">{ids}</data></layer>
        <objectgroup><object gid="1"/></objectgroup>"#
    ));
    let images = AtomicU32::new(0);
    let level = Level::open_with("m", |path| match path.extension() {
        None => Ok(text.as_bytes()),
        Some(_) => Ok((images.fetch_add(1, Ordering::Relaxed), SHEET).1),
    });
    let level = level.unwrap();
    for (collides, reads) in [(Collides::Nothing, 0), (Collides::Cell, 0), (Collides::Shapes, 0), (ART, 1), (ART, 1)] {
        let mut asked = 0;
        level.layer("g").unwrap().tile_map(|_| (asked += 1, collides).1).unwrap();
        level.objects().next().unwrap().collider(collides).unwrap();
        assert_eq!((asked, images.load(Ordering::Relaxed)), (100, reads));
    }
}

#[test]
fn a_map_has_only_the_tiles_in_use_and_leads_back_to_them() {
    let far = SET.replace(r#""1" name="s""#, r#""900000" name="far""#);
    let level = open(&map(&format!("{far}{SET}{}", LAYER.replace("1,2", "3,900001"))));
    let layer = level.layer("g").unwrap();
    let mut map = layer.tile_map(|_| Collides::Cell).unwrap();
    let tiles = [[0, 0], [1, 0]].map(|cell| layer.tile(map.get(cell).unwrap()).unwrap());
    assert_eq!(tiles.map(|tile| (tile.tile_set(), tile.id())), [("s", 2), ("far", 1)]);
    assert_refused(map.set([0, 0], Some(Tile::new(1))), &["tile 1"]);
    map.set([1, 0], Some(Tile::new(2).flipped_x())).unwrap();
    assert_eq!(layer.tile_map(|_| Collides::Nothing).unwrap().get([0, 0]), None);
}

#[test]
fn a_high_id_takes_little_memory() {
    for (id, index) in [(9000, 8999), (65_536, 65_535), (65_537, 65_536), (200_000_000, 65_536)] {
        let far = SET.replace(r#""1" name="s""#, &format!(r#""{id}" name="far""#));
        let level = open(&map(&format!("{SET}{far}{}", LAYER.replace("1,2", &format!("1,{id}")))));
        for collides in [Collides::Cell, ART] {
            let allocations = allocation_counter::measure(|| {
                let map = level.layer("g").unwrap().tile_map(|_| collides).unwrap();
                assert_eq!(map.get([1, 0]), Some(Tile::new(index)));
            });
            assert!(allocations.bytes_max < 5 << 20, "{id}: {allocations:?}");
        }
    }
    let gapped = open(&map(&format!("{SET}{}", LAYER.replace("1,2", "4,2"))));
    let gapped = gapped.layer("g").unwrap().tile_map(|_| Collides::Cell).unwrap();
    assert_eq!(Vec::from_iter(gapped.tiles().iter().map(|tile| tile.count())), [0, 64, 0, 64]);
}

#[test]
fn layers_of_one_name_can_each_be_opened() {
    let level = open(&map(&format!("{SET}{LAYER}{}", LAYER.replace("1,2", "0,2"))));
    assert_refused(level.layer("g"), &["more than one"]);
    let firsts = level.layers().map(|layer| layer.tile_map(|_| ART).unwrap().get([0, 0]));
    assert_eq!(Vec::from_iter(firsts), [Some(Tile::new(0)), None]);
}

#[test]
fn an_image_layer_gives_its_mask_and_place() {
    let level = open(include_str!("../../maps/everything.tmx"));
    let layer = level.layer("front/picture").unwrap();
    assert_eq!((&*layer.mask(Solid::Visible).unwrap(), layer.position()), (&sheet(), [4.0, 6.0]));
    assert_refused(level.layer("csv").unwrap().mask(Solid::Visible), &["csv", "no image"]);
}

#[test]
fn quads_draw_what_collides_by_its_art() {
    let (level, sheet) = (open(include_str!("../../maps/everything.tmx")), sheet());
    let mut drawn = hitmask::Mask::new(super::SIDE, super::SIDE).unwrap();
    for quad in level.layer("csv").unwrap().quads().unwrap() {
        let ([left, top], [width, height]) = (quad.source.position, quad.source.size);
        let part = hitmask::Mask::from_fn(width, height, |[x, y]| sheet.get([left + x, top + y])).unwrap();
        drawn.draw(Collider::new(part).with_transform(quad.transform).shape());
    }
    assert_eq!(drawn, layer_picture(&level, "csv", ART));
}

#[test]
fn quads_are_in_the_editors_order_and_name_the_levels_images() {
    let things = |order: &str| {
        format!(r#"<objectgroup name="o" {order}><object gid="1" y="90"/><object gid="1" x="1" y="40"/></objectgroup>"#)
    };
    let set = super::SET.replace("sheet.png", "art/../sheet.png");
    for (order, render_order, right) in
        [("", "right-down", [1.0, 0.0]), (r#"draworder="index""#, "left-up", [0.0, 8.0])]
    {
        let text = super::map(&format!("{set}{}{}", super::LAYER, things(order)));
        let level = open(&text.replace("<map ", &format!(r#"<map renderorder="{render_order}" "#)));
        let first = ["o", "g"].map(|name| level.layer(name).unwrap().quads().unwrap().remove(0));
        assert_eq!(first.each_ref().map(|quad| quad.transform[4]), right);
        assert!(level.images().eq([first[0].image.to_path_buf()]));
    }
}

#[test]
fn an_image_that_arrives_late_can_be_asked_for_again() {
    let (text, mut tries) = (super::map(&format!("{}{}", super::SET, super::LAYER)), 0);
    let level = hitmask::Level::open_with("level", |path| {
        tries += 1;
        let file = if path.ends_with("level") { text.as_bytes() } else { super::SHEET };
        if tries == 2 { Err(std::io::ErrorKind::NotFound.into()) } else { Ok(file) }
    });
    let level = level.unwrap();
    let kinds = [(); 2].map(|()| level.layer("g").unwrap().tile_map(|_| ART).err().map(|error| error.kind()));
    assert_eq!(kinds, [Some(hitmask::ErrorKind::NotFound), None]);
    assert_eq!(level.layer("g").unwrap().mask(Solid::Visible).unwrap_err().kind(), hitmask::ErrorKind::InvalidInput);
}

#[test]
fn a_save_has_only_the_tiles_that_were_loaded() {
    let far = super::LAYER.replace("1,2", "60000,4000000");
    let map =
        open(&super::map(&format!("{}{far}", super::SET))).layer("g").unwrap().tile_map(|_| Collides::Cell).unwrap();
    let saved = serde_json::to_string(&map).unwrap();
    assert!(saved.len() < 1000 && serde_json::from_str::<hitmask::TileMap>(&saved).unwrap() == map, "{saved}");
    assert_refused(
        serde_json::from_str::<hitmask::TileMap>(&saved.replace("65536]", "4000000000]")),
        &["indices unused"],
    );
}

#[test]
fn scaled_tiles_are_refused_before_they_are_drawn() {
    let set = super::SET.replace("name=", r#"tilerendersize="grid" name="#);
    let text = super::map(&format!("{set}{}", super::LAYER)).replacen(
        r#"th="8" tileheight="8""#,
        r#"th="16384" tileheight="16384""#,
        1,
    );
    let read = |path: &std::path::Path| Ok(if path.ends_with("level") { text.as_bytes() } else { super::SHEET });
    let open = || assert_refused(hitmask::TileMap::open_tiled_with("level", "g", Solid::Visible, read), &["scaled"]);
    assert!(allocation_counter::measure(open).bytes_max < 1 << 20);
}
