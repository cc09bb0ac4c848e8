//! What is loaded once: a map's layers, the things on it, and the art.

use std::{io, path::Path};

use anyhow::{Context, Result};
use glam::{IVec2, UVec2, Vec2, ivec2, vec2};
use hitmask::{Collider, Collides, Filter, Level, LevelObject, Property, Rect, Solid, World};

use super::{
    animation::{FRAME_SIZE, Frame, cut_frames},
    colliders::{BEETLE, CHARACTERS, CRATE, HAZARD, HERO, Key, PRIZE, SOLID, character},
};
use crate::{
    map_art::{MapArt, Read},
    own_map::{OwnMap, Role, Rules, Unnamed},
    sprite::Sprite,
};

const MAP: &str = "meadow.tmx";
const ART: Collides = Collides::Art(Solid::Visible);
/// How far from a map's spawn point the hero may start, in pixels.
const SPAWN_REACH: f32 = 64.0;

macro_rules! asset {
    ($name:literal) => {
        include_bytes!(concat!("../../assets/level/", $name))
    };
}

pub struct Stage {
    /// The world as it is before the first step.
    pub world: World<Key>,
    /// The art behind the things that move, and the art in front of them.
    pub art: [MapArt; 2],
    pub own_map: Option<OwnMap>,
    /// The corners of the ground's bounding box.
    pub bounds: [IVec2; 2],
    pub start: IVec2,
    /// Each beetle's starting position, and how far to the right of that it patrols.
    pub patrols: Vec<(IVec2, i32)>,
    /// How far the lift swings to the left, and how far it rises.
    pub lift_reach: Vec2,
    pub press_drop: f32,
    /// How far the plank turns each way, in radians.
    pub plank_tilt: f32,
    pub hero: Vec<[Frame; 2]>,
    pub beetle: Sprite,
    pub coin: Sprite,
    pub lift: Sprite,
    pub press: Sprite,
    pub flag: Sprite,
    pub plank: Sprite,
    pub steel_crate: Sprite,
}

fn read_embedded(path: &Path) -> io::Result<Vec<u8>> {
    let bytes: &[u8] = match path.to_str() {
        Some(MAP) => asset!("meadow.tmx"),
        Some("tiles.png") => asset!("tiles.png"),
        Some("beetle.png") => asset!("beetle.png"),
        Some("coin.png") => asset!("coin.png"),
        Some("crate.png") => asset!("crate.png"),
        Some("plank.png") => asset!("plank.png"),
        Some("flag.png") => asset!("flag.png"),
        Some("lift.png") => asset!("lift.png"),
        Some("press.png") => asset!("press.png"),
        _ => return Err(io::ErrorKind::NotFound.into()),
    };
    Ok(bytes.to_vec())
}

/// The nearest place to `at` where the hero fits.
pub fn room_near(world: &World<Key>, at: IVec2) -> Option<IVec2> {
    let moved = world.nearest_room(Rect::new(at, FRAME_SIZE.as_uvec2()), SPAWN_REACH, Filter::ALL.except(Key::Hero))?;
    // Rounding away from zero keeps it clear of a slanted shape.
    Some(at + IVec2::from(moved.map(|along| along.abs().ceil().copysign(along) as i32)))
}

impl Stage {
    pub fn built_in() -> Result<Self> {
        let level = Level::open_with(MAP, read_embedded)?;
        let tiles = |name| level.layer(name)?.tile_map(|_| ART).map(Collider::new);
        let ground = tiles("ground")?;
        let solid = ground.shape().bounds().context("the meadow has no ground")?;
        let min = IVec2::from(solid.position);
        let mut stage = Self::between_walls([min, min + UVec2::from(solid.size).as_ivec2()])?;
        stage.world.insert(Key::Ground, ground.with_layers(SOLID, CHARACTERS));
        stage.world.insert(Key::Ledges, tiles("ledges")?.with_layers(SOLID, CHARACTERS).one_way());
        stage.world.insert(Key::Spikes, tiles("spikes")?.with_layers(HAZARD, HERO).sensor());

        let things = level.layer("things")?;
        things.objects().try_for_each(|object| stage.place(object))?;
        for layer in level.layers().filter(|layer| layer.has_tiles()) {
            stage.art[usize::from(layer.z_index() > things.z_index())].add(layer, &read_embedded)?;
        }
        Ok(stage)
    }

    fn place(&mut self, object: LevelObject<'_>) -> Result<()> {
        let (id, at) = (object.id(), Vec2::from(object.position()).as_ivec2());
        let number = |name| {
            object.property(name).and_then(Property::as_float).with_context(|| format!("object {id} has no {name}"))
        };
        if object.class() == "spawn" {
            self.start = at;
            return Ok(());
        }
        let Some(collider) = object.collider(ART)? else { return Ok(()) };
        let (key, collider) = match object.class() {
            "coin" => (Key::Coin(id), collider.with_layers(PRIZE, HERO).sensor()),
            "flag" => (Key::Flag, collider.with_layers(PRIZE, HERO).sensor()),
            "lift" => {
                self.lift_reach = vec2(number("sway")?, number("rise")?);
                (Key::Lift, collider.with_layers(SOLID, CHARACTERS).one_way())
            }
            "press" => {
                self.press_drop = number("drop")?;
                (Key::Press, collider.with_layers(SOLID, CHARACTERS))
            }
            "plank" => {
                self.plank_tilt = number("tilt")?.to_radians();
                let plank = collider.with_pivot(self.plank.size().as_vec2() / 2.0).turning();
                (Key::Plank, plank.with_layers(SOLID, CHARACTERS))
            }
            "crate" => (Key::Crate, character(collider, CRATE)),
            "beetle" => {
                self.patrols.push((at, number("range")? as i32));
                (Key::Beetle(self.patrols.len() - 1), character(collider, BEETLE))
            }
            _ => return Ok(()),
        };
        self.world.insert(key, collider);
        Ok(())
    }

    /// Loads the user's own map.
    pub fn open(path: &Path, rules: &Rules, read: Read<'_>) -> Result<Self> {
        let mut map = OwnMap::open(path, rules, Unnamed::Ground, read)?;
        let nothing = format!("the layer '{}' of {} has nothing to stand on", map.layers.join("', '"), path.display());
        let bounds = map.bounds(|_| true).context(nothing.clone())?;
        let mut stage = Self::between_walls([bounds.min, bounds.max])?;
        for (index, body) in map.bodies.iter().enumerate() {
            let collider = body.collider.clone().with_layers(SOLID, CHARACTERS);
            let key = if index == 0 { Key::Ground } else { Key::Solid(index) };
            stage.world.insert(key, if body.role == Role::OneWay { collider.one_way() } else { collider });
        }
        stage.start = stage.find_start(map.spawn).context(nothing)?;
        stage.art[0] = std::mem::take(&mut map.art);
        stage.own_map = Some(map);
        Ok(stage)
    }

    /// The free place nearest to `spawn`, or else the lowest floor near the left end. In a closed room, the highest
    /// floor would be the top of the roof.
    fn find_start(&self, spawn: Option<Vec2>) -> Option<IVec2> {
        let ([min, max], body) = (self.bounds, |at| Rect::new(at, FRAME_SIZE.as_uvec2()));
        let is_free = |at: IVec2| self.world.overlapping(body(at), Filter::ALL).next().is_none();
        let wanted = spawn.map(|spawn| spawn.as_ivec2() - FRAME_SIZE / 2);
        let near_spawn = wanted.and_then(|at| room_near(&self.world, at));
        let near_spawn = near_spawn.filter(|at| (min.x..max.x).contains(&at.x) && at.y < max.y);
        let columns = (min.x + ((max.x - min.x) / 4).min(96)..max.x).step_by(8);
        let mut places = columns.flat_map(|x| (min.y - FRAME_SIZE.y..max.y).step_by(4).rev().map(move |y| ivec2(x, y)));
        near_spawn.or_else(|| places.find(|&at| is_free(at) && !is_free(at + ivec2(0, 4))))
    }

    /// A stage that has only an invisible wall at each end.
    fn between_walls(bounds @ [min, max]: [IVec2; 2]) -> Result<Self> {
        let mut world = World::new();
        for x in [min.x - 32, max.x] {
            let wall = Rect::new([x, min.y - 512], [32, max.y.abs_diff(min.y) + 1024]);
            world.insert(Key::Edge(x), Collider::new(wall).with_layers(SOLID, CHARACTERS));
        }
        Ok(Self {
            world,
            art: Default::default(),
            own_map: None,
            bounds,
            start: min,
            patrols: Vec::new(),
            lift_reach: Vec2::ZERO,
            press_drop: 0.0,
            plank_tilt: 0.0,
            hero: cut_frames(asset!("hero.png"))?,
            beetle: Sprite::from_encoded(asset!("beetle.png"))?,
            coin: Sprite::from_encoded(asset!("coin.png"))?,
            lift: Sprite::from_encoded(asset!("lift.png"))?,
            press: Sprite::from_encoded(asset!("press.png"))?,
            flag: Sprite::from_encoded(asset!("flag.png"))?,
            plank: Sprite::from_encoded(asset!("plank.png"))?,
            steel_crate: Sprite::from_encoded(asset!("crate.png"))?,
        })
    }
}
