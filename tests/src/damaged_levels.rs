//! Damages a level's file, and then asks the level for everything that it has.

use std::path::Path;

use hitmask::{Collides, Error, Level, Solid};

const FILES: [&str; 3] = [
    include_str!("../maps/everything.tmx"),
    include_str!("../maps/everything.tmj"),
    include_str!("../maps/everything.ldtk"),
];

/// Sizes that are large but allowed are left out, since they rightly take time and memory.
const WORDS: [&str; 20] = [
    "",
    "0",
    "1",
    "-1",
    "7",
    "300",
    "0.001",
    "-2.5",
    "1e-40",
    "900000",
    "999999999",
    "-1000000000",
    "2147483648",
    "4294967295",
    "1e300",
    "NaN",
    "null",
    "[]",
    "{}",
    "<group>",
];

/// Each edit replaces a number or a word of one of the files. Returns whether the level opened.
///
/// # Panics
/// If an error does not name the file.
pub fn use_damaged_level(file: u8, edits: &[(u16, u8)]) -> bool {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "-.".contains(letter);
    let letters = Vec::from_iter(FILES[usize::from(file) % FILES.len()].chars());
    let mut parts = Vec::from_iter(letters.chunk_by(|&a, &b| is_in_word(a) == is_in_word(b)).map(String::from_iter));
    let numbers = Vec::from_iter((0..parts.len()).filter(|&place| parts[place].parse::<f64>().is_ok()));
    for (place, word) in edits.iter().map(|&(place, word)| (usize::from(place), usize::from(word))) {
        // Most edits go to numbers, because those leave a file that can still be parsed.
        let place = if word < 200 { numbers[place % numbers.len()] } else { place % parts.len() };
        parts[place] = WORDS[word % WORDS.len()].into();
    }
    let text = parts.concat();
    let read = |path: &Path| match path.to_str() {
        Some("damaged") => Ok(text.as_bytes()),
        Some("sheet.png") => Ok(&include_bytes!("../maps/sheet.png")[..]),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    checked(Level::open_with("damaged", read)).map(|level| use_all(&level)).is_some()
}

fn use_all(level: &Level) {
    level.flaws().for_each(|flaw| _ = checked::<()>(Err(flaw)));
    let _ = (level.size(), level.images().count(), level.groups().map(|it| it.layers().count()).sum::<usize>());
    for object in level.objects() {
        let _ = (object.iid(), object.points().count(), object.tile().map(|tile| tile.properties().count()));
        assert!(object.properties().all(|(name, _)| object.property(name).is_some()));
    }
    for layer in level.layers().flat_map(|layer| [Some(layer), layer.auto_tiles()]).flatten() {
        let _ = (checked(layer.quads()), checked(layer.mask(Solid::Visible)));
        for collides in [Collides::Cell, Collides::Shapes, Collides::Art(Solid::Visible)] {
            if let Some(map) = checked(layer.tile_map(|_| collides))
                && let Some(hit) = map.at([0, 0]).raycast([-9.0, -7.0], [40.0, 30.0])
                && let Some((_, tile)) = map.at([0, 0]).tile_at(hit.pixel)
            {
                assert!(layer.tile(tile).is_some(), "a map's tile is one of its level's");
            }
            for collider in layer.objects().filter_map(|object| checked(object.collider(collides))?) {
                let _ = collider.shape().contains_point([5.5, 5.5]);
            }
        }
    }
}

fn checked<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert!(error.to_string().starts_with("damaged: "), "{error}")).ok()
}
