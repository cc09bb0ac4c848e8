//! What is loaded once: a map's layers, the things on it, and the art.

use std::{
    io::{self, Cursor},
    path::Path,
};

use anyhow::{Context, Result};
use glam::{IVec2, UVec2, Vec2, ivec2, vec2};
use hitmask::{Collider, Filter, Mask, Rect, Solid, TileMap, World};
use image::RgbaImage;

use super::play::{BEETLE, HAZARD, HERO, Key, PRIZE, SOLID};
use crate::{
    map_art::{MapArt, Read},
    sprite::Sprite,
};

pub const BODY: IVec2 = ivec2(14, 30);
const MAP: &str = "meadow.tmx";

macro_rules! asset {
    ($name:literal) => {
        include_bytes!(concat!("../../assets/level/", $name))
    };
}

pub struct Stage {
    /// As it is before the first step.
    pub world: World<Key>,
    /// From the back to the front.
    pub layers: Vec<(TileMap, MapArt)>,
    /// The corners of the ground's box.
    pub bounds: [IVec2; 2],
    pub start: IVec2,
    /// Each beetle's start, and how far right of it it goes.
    pub patrols: Vec<(IVec2, i32)>,
    pub body: Mask,
    pub hero: RgbaImage,
    pub beetle: Sprite,
    pub coin: Sprite,
    pub lift: Sprite,
    pub press: Sprite,
    pub flag: Sprite,
}

fn read_embedded(path: &Path) -> io::Result<Vec<u8>> {
    match path.to_str() {
        Some(MAP) => Ok(asset!("meadow.tmx").to_vec()),
        Some("tiles.png") => Ok(asset!("tiles.png").to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    }
}

fn open_layer(path: &Path, name: &str, read: Read<'_>) -> Result<(TileMap, MapArt)> {
    let map = TileMap::open_tiled_with(path, name, Solid::Visible, read)?;
    let art = MapArt::load(path, name, &map, read).with_context(|| format!("cannot draw {}", path.display()))?;
    Ok((map, art))
}

impl Stage {
    pub fn built_in() -> Result<Self> {
        let open = |name| open_layer(Path::new(MAP), name, &read_embedded);
        let mut stage = Self::open(Path::new(MAP), "ground", &read_embedded)?;
        let (ledges, spikes) = (open("ledges")?, open("spikes")?);
        stage.world.insert(Key::Ledges, Collider::new(ledges.0.clone()).with_layers(SOLID, 0).one_way());
        stage.world.insert(Key::Spikes, Collider::new(spikes.0.clone()).with_layers(HAZARD, HERO));
        stage.layers.splice(0..0, [open("scenery")?, ledges, spikes]);

        let source =
            tiled::Loader::with_reader(|path: &Path| read_embedded(path).map(Cursor::new)).load_tmx_map(MAP)?;
        for thing in source.layers().filter_map(|layer| layer.as_object_layer()).flat_map(|layer| layer.objects()) {
            let width = if let tiled::ObjectShape::Rect { width, .. } = thing.shape { width } else { 0.0 };
            stage.place(&thing.name, thing.id(), vec2(thing.x, thing.y), width as i32);
        }
        Ok(stage)
    }

    fn place(&mut self, name: &str, id: u32, at: Vec2, width: i32) {
        let collider = |sprite: &Sprite, is_in, meets| {
            Collider::new(sprite.mask.clone()).with_position(at.to_array()).with_layers(is_in, meets)
        };
        let (key, collider) = match name {
            "coin" => (Key::Coin(id), collider(&self.coin, PRIZE, HERO)),
            "flag" => (Key::Flag, collider(&self.flag, PRIZE, HERO)),
            "lift" => (Key::Lift, collider(&self.lift, SOLID, 0).one_way()),
            "press" => (Key::Press, collider(&self.press, SOLID, 0)),
            "beetle" => {
                self.patrols.push((at.as_ivec2(), width));
                (Key::Beetle(self.patrols.len() - 1), collider(&self.beetle, BEETLE, 0))
            }
            "start" => return self.start = at.as_ivec2(),
            _ => return,
        };
        self.world.insert(key, collider);
    }

    /// One layer as the ground, between two unseen walls.
    pub fn open(path: &Path, layer: &str, read: Read<'_>) -> Result<Self> {
        let (map, art) = open_layer(path, layer, read)?;
        let nothing = || format!("the layer '{layer}' of {} has nothing to stand on", path.display());
        let solid = map.at([0, 0]).bounds().with_context(nothing)?;
        let min = IVec2::from(solid.position);
        let max = min + UVec2::from(solid.size).as_ivec2();

        let mut world = World::new();
        world.insert(Key::Ground, Collider::new(map.clone()).with_layers(SOLID, 0));
        for x in [min.x - 32, max.x] {
            let wall = Rect::new([x, min.y - 512], [32, solid.size[1] + 1024]);
            world.insert(Key::Edge(x), Collider::new(wall).with_layers(SOLID, 0));
        }

        // The lowest floor near the left end, since in a closed room the highest is the roof.
        let body = Mask::from_fn(BODY.x as u32, BODY.y as u32, |_| true)?;
        let has_room = |at: IVec2| world.has_room(&body, at, Filter::ALL);
        let columns = (min.x + ((max.x - min.x) / 4).min(96)..max.x).step_by(8);
        let start = columns
            .flat_map(|x| (min.y - BODY.y..max.y).step_by(4).rev().map(move |y| ivec2(x, y)))
            .find(|&at| has_room(at) && !has_room(at + ivec2(0, 4)))
            .with_context(nothing)?;
        Ok(Self {
            world,
            layers: vec![(map, art)],
            bounds: [min, max],
            start,
            patrols: Vec::new(),
            body,
            hero: image::load_from_memory(asset!("hero.png"))?.into_rgba8(),
            beetle: Sprite::from_encoded(asset!("beetle.png"))?,
            coin: Sprite::from_encoded(asset!("coin.png"))?,
            lift: Sprite::from_encoded(asset!("lift.png"))?,
            press: Sprite::from_encoded(asset!("press.png"))?,
            flag: Sprite::from_encoded(asset!("flag.png"))?,
        })
    }
}
