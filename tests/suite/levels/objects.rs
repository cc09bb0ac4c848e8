//! Objects lie where the editor draws them.

use fastrand::Rng;
use hitmask::{Collides, Mask};

use super::{ART, SET, SIDE, assert_covers, assert_refused, map, open, picture, sheet, try_open};

type Point = [f64; 2];

fn number(rng: &mut Rng, low: i32, high: i32) -> f64 {
    f64::from(rng.i32(low * 100..high * 100)) / 100.0
}

/// An object's attributes, and a function that takes a point of the level to the object's own coordinates.
fn placement(rng: &mut Rng) -> (String, impl Fn(Point) -> Point + use<>) {
    let [x, y] = [(); 2].map(|()| number(rng, 55, 65));
    let degrees = [0.0, 90.0, -180.0, number(rng, -400, 400), number(rng, 0, 90)][rng.usize(..5)];
    let (sin, cos) = degrees.to_radians().sin_cos();
    (format!(r#"x="{x}" y="{y}" rotation="{degrees}""#), move |point: Point| {
        let [x, y] = [point[0] - x - 3.25, point[1] - y + 1.5];
        [x * cos + y * sin, y * cos - x * sin]
    })
}

/// The offsets add up to (3.25, −1.5).
fn in_layer(set: &str, object: &str) -> String {
    let layer = format!(r#"<objectgroup offsetx="-2" offsety="0.5">{object}</objectgroup>"#);
    map(&format!(r#"{set}<group offsetx="5.25" offsety="-2" parallaxx="3">{layer}</group>"#))
}

fn distance([x, y]: Point, [ax, ay]: Point, [bx, by]: Point) -> f64 {
    let (dx, dy) = (bx - ax, by - ay);
    let along = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(1e-12)).clamp(0.0, 1.0);
    (x - ax - along * dx).hypot(y - ay - along * dy)
}

/// By the even-odd rule.
fn is_in_outline([x, y]: Point, points: &[Point]) -> bool {
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    let crossed =
        edges.filter(|([ax, ay], [bx, by])| (*ay > y) != (*by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax));
    crossed.count() % 2 == 1
}

/// The attributes and contents of a shape, and whether a point is in it.
fn shape(kind: u64, rng: &mut Rng) -> (String, Box<dyn Fn(Point) -> bool>) {
    let [width, height] = [(); 2].map(|()| number(rng, 2, 30));
    let points = Vec::from_iter((0..rng.usize(3..7)).map(|_| [(); 2].map(|()| number(rng, -25, 25))));
    let list = Vec::from_iter(points.iter().map(|[x, y]| format!("{x},{y}"))).join(" ");
    let (size, radius) = (format!(r#"width="{width}" height="{height}">"#), width.min(height) / 2.0);
    match kind % 5 {
        0 => (size, Box::new(move |[x, y]| (0.0..width).contains(&x) && (0.0..height).contains(&y))),
        1 => (size + "<ellipse/>", Box::new(move |[x, y]| (x / width - 0.5).hypot(y / height - 0.5) < 0.5)),
        2 => (
            size + "<capsule/>",
            Box::new(move |point| distance(point, [radius; 2], [width - radius, height - radius]) < radius),
        ),
        3 => (format!(r#"><polygon points="{list}"/>"#), Box::new(move |point| is_in_outline(point, &points))),
        _ => (
            format!(r#"><polyline points="{list}"/>"#),
            Box::new(move |point| points.windows(2).any(|ends| distance(point, ends[0], ends[1]) < 1.0)),
        ),
    }
}

#[test]
fn every_shape_lies_where_it_is_drawn() {
    let mut pixels = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let ((place, to_own), (shape, is_inside)) = (placement(rng), shape(seed, rng));
        let text = in_layer("", &format!("<object {place} {shape}</object>"));
        let level = open(&text);
        let object = level.objects().next().unwrap();
        let collider = object.collider(Collides::Nothing).unwrap().unwrap();
        assert_eq!(collider.position(), object.position());
        pixels += assert_covers(&collider, |point| is_inside(to_own(point)), &text);
    }
    assert!(pixels > 10_000);
}

#[test]
fn tile_objects_follow_their_alignment_flips_scale_and_offset() {
    let names = ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
    let (sheet, mut pixels) = (sheet(), 0);
    for seed in 0..108 {
        let rng = &mut Rng::with_seed(seed);
        let ((place, to_own), (shape, in_shape)) = (placement(rng), shape(seed % 4, rng));
        let (alignment, flips) = (seed as usize % 9, rng.u32(..4));
        let [width, height] = [(); 2].map(|()| number(rng, 4, 20));
        let second = if rng.bool() { r#"<object x="5" y="6" width="9" height="1"/>"# } else { "" };
        let set = format!(
            r#"<tileset firstgid="1" tilewidth="8" tileheight="8" objectalignment="{}"><tileoffset x="2" y="-1"/>
            <image source="sheet.png"/><tile id="1"><objectgroup><object x="1" y="2" rotation="30" {shape}</object>
            {second}</objectgroup></tile></tileset>"#,
            names[alignment]
        );
        let object = format!(r#"<object gid="{}" width="{width}" height="{height}" {place}/>"#, 2 | flips << 30);
        let text = in_layer(&set, &object);
        let to_tile = |point| {
            let [x, y]: Point = to_own(point);
            let x = (x / width + (alignment % 3) as f64 / 2.0) * 8.0 - 2.0;
            let y = (y / height + (alignment / 3) as f64 / 2.0) * 8.0 + 1.0;
            [if flips & 2 != 0 { 8.0 - x } else { x }, if flips & 1 != 0 { 8.0 - y } else { y }]
        };
        let in_cell = |point: Point| point.iter().all(|along| (0.0..8.0).contains(along));
        let in_art = |[x, y]: Point| in_cell([x, y]) && sheet.get([8 + x as i32, y as i32]);
        let (sin, cos) = 30_f64.to_radians().sin_cos();
        let in_shapes = |[x, y]: Point| {
            in_shape([(x - 1.0) * cos + (y - 2.0) * sin, (y - 2.0) * cos - (x - 1.0) * sin])
                || !second.is_empty() && (5.0..14.0).contains(&x) && (6.0..7.0).contains(&y)
        };
        let level = open(&text);
        let object = level.objects().next().unwrap();
        let ways: [(_, &dyn Fn(Point) -> bool); 3] =
            [(Collides::Cell, &in_cell), (ART, &in_art), (Collides::Shapes, &in_shapes)];
        for (collides, is_inside) in ways {
            let collider = object.collider(collides).unwrap().unwrap();
            pixels += assert_covers(&collider, |point| is_inside(to_tile(point)), &format!("{collides:?} {text}"));
        }
        assert!(object.collider(Collides::Nothing).unwrap().is_none());
    }
    assert!(pixels > 10_000);
}

#[test]
fn what_has_no_area_has_no_collider() {
    let polygons = ["", "0,0", "0,0 5,5", "0,0 5,5 9,9"].map(|points| format!(r#"><polygon points="{points}"/>"#));
    let others = ["><point/>", r#"width="9" height="9"><text>a</text>"#, ">", r#"width="9"><ellipse/>"#];
    for object in polygons.iter().map(String::as_str).chain(others) {
        // Without an offset, the diagonal runs through the centres of pixels.
        let object = format!("<object {object}</object>");
        for text in [in_layer("", &object), map(&format!("<objectgroup>{object}</objectgroup>"))] {
            assert!(open(&text).objects().next().unwrap().collider(ART).unwrap().is_none(), "{text}");
        }
    }
}

#[test]
fn polygons_that_touch_or_retrace_themselves_are_filled() {
    for (points, pixels) in [
        ("0,0 20,21 20,0 0,21", 200),
        ("0,0 21,20 0,20 21,0", 200),
        ("0,0 10,0 10,0 10,10 0,10 0,0", 100),
        ("0,0 10,0 30,0 10,0 10,10 0,10", 100),
        ("0,0 10,0 10,10 20,10 20,20 10,20 10,10 0,10", 200),
    ] {
        let level = open(&map(&format!(r#"<objectgroup><object><polygon points="{points}"/></object></objectgroup>"#)));
        let collider = level.objects().next().unwrap().collider(ART).unwrap().expect(points);
        let numbers = Vec::from_iter(points.split([' ', ',']).map(|number| number.parse().unwrap()));
        let outline = Vec::from_iter(numbers.chunks(2).map(|pair| [pair[0], pair[1]]));
        let plain = Mask::from_fn(SIDE, SIDE, |pixel| is_in_outline(pixel.map(|at| f64::from(at) + 0.5), &outline));
        let picture = picture(collider.shape());
        assert_eq!((picture.count(), picture), (pixels, plain.unwrap()), "{points}");
    }
}

#[test]
fn a_crossing_polygon_that_no_mask_can_span_is_refused() {
    for far in ["999999999,0", "9,-999999999", "900000,900000"] {
        let level =
            open(&in_layer("", &format!(r#"<object><polygon points="0,0 {far} 0,9 9,9 -4,3 -4,8"/></object>"#)));
        assert_refused(level.objects().next().unwrap().collider(ART), &["too large"]);
    }
}

#[test]
fn an_object_takes_what_it_does_not_state_from_its_template() {
    let set = r#"{"type": "tileset", "tilewidth": 8, "tileheight": 8, "image": "../sheet.png"}"#;
    let xml = r#"<template><tileset firstgid="5" source="s.tsj"/>
        <object name="n" type="c" gid="6" width="20" height="11" rotation="15"/></template>"#;
    let json = r#"{"type": "template", "tileset": {"firstgid": 5, "source": "s.tsj"},
        "object": {"name": "n", "type": "c", "gid": 6, "width": 20, "height": 11, "rotation": 15}}"#;
    let text = in_layer(
        SET,
        r#"<object x="40" y="50" name="n" type="c" gid="2" width="31" height="11" rotation="15"/>
        <object x="40" y="50" width="31" template="t/a.tx"/><object x="40" y="50" width="31" template="t/a.tj"/>"#,
    );
    let level = try_open(&[("m", &*text), ("t/s.tsj", set), ("t/a.tx", xml), ("t/a.tj", json)]).unwrap();
    let seen = level.objects().map(|it| (it.name(), it.class(), picture(it.collider(ART).unwrap().unwrap().shape())));
    let seen = Vec::from_iter(seen);
    assert!(seen.len() == 3 && seen[0].2.count() > 0 && seen.iter().all(|one| *one == seen[0]));
}

#[test]
fn a_missing_or_circular_template_spoils_only_its_objects() {
    let template = |next: &str| format!(r#"<template><object template="{next}"/></template>"#);
    let objects = r#"<object template="a.tx"/><object template="gone.tx"/><object width="3" height="3"/>"#;
    let level = try_open(&[("m", in_layer("", objects)), ("a.tx", template("b.tx")), ("b.tx", template("x/../a.tx"))]);
    let level = level.unwrap();
    let mut colliders = level.objects().map(|object| object.collider(ART));
    assert_refused(colliders.next().unwrap(), &["a.tx", "cycle"]);
    assert_refused(colliders.next().unwrap(), &["gone.tx"]);
    assert!(colliders.next().unwrap().unwrap().is_some() && level.flaws().count() == 2);
}

#[test]
fn points_are_where_the_editor_draws_them() {
    let line = r#"<object id="1" x="10" y="20" rotation="90"><polyline points="0,0 4,0 4,3"/></object>"#;
    let level =
        open(&map(&format!(r#"<group name="a" offsetx="5"><objectgroup name="o">{line}</objectgroup></group>"#)));
    let points = level.objects().flat_map(|object| object.points()).map(|point| point.map(f32::round));
    assert!(points.eq([[15.0, 20.0], [15.0, 24.0], [12.0, 24.0]]));
    assert!(level.groups().map(|group| group.name()).eq(["a"]));
}

#[test]
fn a_group_that_has_only_damaged_layers_is_refused() {
    let level = open(&map(r#"<group name="a"><objectgroup name="o" offsetx="x"><object/></objectgroup></group>"#));
    assert_refused(level.layer("a"), &["offsetx"]);
}
