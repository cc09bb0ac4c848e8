//! Every saved type, through other formats and through serde's buffer.

use hitmask::{Circle, Collider, Events, Rect, Tile, TileMap, Walker, World};
use hitmask_tests::Picture;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{assert_saves_alike, fixture, game, opened, standing_walker, world_in_mid_move};

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    PackedArrays,
    PackedMaps,
    Cbor,
    Toml,
    Yaml,
}

impl Format {
    fn trip<T: DeserializeOwned>(self, value: &impl Serialize) -> T {
        match self {
            Self::Json => serde_json::from_slice(&serde_json::to_vec(value).unwrap()).unwrap(),
            Self::PackedArrays => rmp_serde::from_slice(&rmp_serde::to_vec(value).unwrap()).unwrap(),
            Self::PackedMaps => rmp_serde::from_slice(&rmp_serde::to_vec_named(value).unwrap()).unwrap(),
            Self::Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes).unwrap();
                ciborium::from_reader(&bytes[..]).unwrap()
            }
            Self::Toml => toml::from_str(&toml::to_string(value).unwrap()).unwrap(),
            Self::Yaml => serde_norway::from_str(&serde_norway::to_string(value).unwrap()).unwrap(),
        }
    }
}

const BUFFERED: [Format; 5] = [Format::Json, Format::PackedArrays, Format::PackedMaps, Format::Cbor, Format::Toml];

#[derive(Serialize, Deserialize)]
struct Field<T> {
    value: T,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged<T> {
    Save { value: T },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Save(T),
}

#[derive(Serialize, Deserialize)]
struct Flattened<T> {
    #[serde(flatten)]
    inner: T,
}

/// Holds one of each saved type, so that the formats are compiled once.
#[derive(Serialize, Deserialize)]
struct Everything {
    game: super::Game,
    maps: Vec<(TileMap, Tile)>,
    walker: Walker,
    noise: hitmask::Mask,
    circles: Vec<Circle>,
    worlds: Vec<World<u16>>,
}

fn everything() -> Everything {
    let mut rng = fastrand::Rng::with_seed(3);
    let awkward = [f32::NAN, f32::INFINITY, -0.0, f32::MAX, 1e-45, 7.038531e-26, 0.1];
    Everything {
        game: game(),
        maps: opened("map-v1").into(),
        walker: standing_walker().0,
        // Larger than a CBOR reader's scratch buffer.
        noise: hitmask::Mask::from_fn(256, 256, |_| rng.bool()).unwrap(),
        circles: awkward.map(|value| Circle::new([value, 1.0], value)).into(),
        worlds: opened("world-v1").into_iter().chain([world_in_mid_move(), World::new()]).collect(),
    }
}

#[test]
fn every_type_survives_every_format() {
    let value = everything();
    for format in BUFFERED.into_iter().chain([Format::Yaml]) {
        assert_saves_alike(&format.trip::<Everything>(&value), &value);
    }
}

#[test]
fn every_type_survives_inside_tagged_untagged_and_flattened_types() {
    let value = &everything();
    for format in BUFFERED {
        let Tagged::<Everything>::Save { value: tagged } = format.trip(&Tagged::Save { value });
        let Untagged::<Everything>::Save(untagged) = format.trip(&Untagged::Save(value));
        let flattened: Flattened<Field<Everything>> = format.trip(&Flattened { inner: Field { value } });
        [tagged, untagged, flattened.inner.value].iter().for_each(|loaded| assert_saves_alike(loaded, value));
        let circle = Circle::new([0.1, -2.0], 3.5);
        assert_eq!(format.trip::<Flattened<Circle>>(&Flattened { inner: circle }).inner, circle);
    }
}

/// Turns the floats of a text save into the numbers that a binary format holds.
fn with_numbers(value: Value) -> Value {
    match value {
        Value::String(text) => text.parse::<f64>().map_or(json!(text), |number| json!(number)),
        Value::Array(items) => items.into_iter().map(with_numbers).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, field)| (name, with_numbers(field))).collect(),
        other => other,
    }
}

#[test]
fn earlier_versions_load_from_inside_a_tagged_binary_save() {
    fn check<T: Serialize + DeserializeOwned>(name: &str) {
        let saved = with_numbers(serde_json::from_slice(&std::fs::read(fixture(name, "json")).unwrap()).unwrap());
        for format in [Format::PackedArrays, Format::PackedMaps, Format::Cbor] {
            let Tagged::<T>::Save { value } = format.trip(&Tagged::Save { value: &saved });
            assert_saves_alike(&value, &opened::<T>(name)[0]);
        }
    }
    check::<World<u16>>("world-v1");
    check::<Walker>("walker-v2");
}

#[test]
fn plain_numbers_can_be_typed() {
    for center in ["[1.0, -2.0]", "[1, -2]", r#"["1", -2e0]"#] {
        let text = format!(r#"{{"V1": {{"center": {center}, "radius": 0.1}}}}"#);
        assert_eq!(serde_json::from_str::<Circle>(&text).unwrap(), Circle::new([1.0, -2.0], 0.1));
    }
    let error = serde_json::from_str::<Circle>(r#"{"V1": {"center": [true, 0], "radius": 1}}"#).unwrap_err();
    assert!(error.to_string().contains("expected a number"), "{error}");
}

#[test]
fn a_world_with_a_rect_and_a_removal_goes_on_after_yaml_and_toml() {
    let mut world = World::<u16>::new();
    world.insert(1, Collider::new(Rect::new([0, 0], [9, 9])));
    world.insert(2, Collider::new(Picture::full(4, 4).mask()));
    world.update(&mut Events::new());
    world.remove(2);
    for format in [Format::Yaml, Format::Toml] {
        let (mut loaded, mut events) = (format.trip::<World<u16>>(&world), Events::new());
        loaded.update(&mut events);
        assert!(events.stopped() == [[1, 2]] && loaded.get(1) == world.get(1), "{format:?}");
    }
}
