//! A map that is saved in another way gives the same colliders.

use hitmask::{Collides, Level};

use super::{ART, LAYER, SET, layer_picture, map, open, picture, try_open};

const XML: &str = include_str!("../../maps/everything.tmx");
/// Tiled exported this from the XML.
const JSON: &str = include_str!("../../maps/everything.tmj");

fn assert_alike(a: &Level, b: &Level) {
    let paths = |level: &Level| Vec::from_iter(level.layers().map(|it| (it.path().to_string(), it.position())));
    assert_eq!((paths(a), a.objects().count()), (paths(b), b.objects().count()));
    for collides in [Collides::Cell, Collides::Shapes, ART] {
        for layer in b.layers().filter(|layer| layer.has_tiles()) {
            assert_eq!(layer_picture(a, "csv", collides), layer_picture(b, layer.path(), collides), "{layer:?}");
        }
        for (a, b) in a.objects().zip(b.objects()) {
            let [first, second] = [a, b].map(|it| {
                let picture = it.collider(collides).unwrap().map(|collider| picture(collider.shape()));
                (it.id(), it.name(), it.class(), Vec::from_iter(it.properties()), picture)
            });
            assert_eq!(first, second);
        }
    }
}

#[test]
fn every_encoding_of_cells_and_of_text_reads_alike() {
    let first = open(XML);
    assert!(first.layers().count() == 8 && layer_picture(&first, "csv", Collides::Shapes).count() > 0);
    for text in [XML, JSON] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(windows.encode_utf16().flat_map(bytes));
        for bytes in [text.into(), windows.clone().into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            assert_alike(&first, &try_open(&[("level", bytes)]).unwrap());
        }
    }
}

#[test]
fn oddities_that_tiled_accepts_are_accepted() {
    let plain = map(&format!("{SET}{LAYER}"));
    let expected = layer_picture(&open(&plain), "g", ART);
    for (from, to) in [
        ("1,2", "1,\n2,\n"),
        ("1,2", "268435457,2"),
        (r#""csv">1,2"#, "\"base64\" compression=\"\">\n AQAA\n AAIAAAA=\n"),
        ("<data", "<!-- <data> --><data"),
        ("<map", r#"<map infinite="1" backgroundcolor="f00""#),
        ("<image", r#"<tileoffset y="0"/><image"#),
        ("<tileset", r#"<tileset firstgid="99" source="gone.tsx"/><tileset"#),
        ("<tileset", r#"<tileset xmlns:a="a" a:tilecount="4000000000""#),
        ("<layer", r#"<layer name="other" width="2" height="1"><data encoding="csv"/></layer><layer"#),
        ("<layer", r#"<imagelayer><image format="png"><data encoding="base64">AAAA</data></image></imagelayer><layer"#),
    ] {
        assert_eq!(layer_picture(&open(&plain.replace(from, to)), "g", ART), expected, "{to}");
    }
}
