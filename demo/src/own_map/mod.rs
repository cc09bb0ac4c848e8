//! The user's own Tiled map or LDtk project, as the colliders that the flags ask for, and its art.

mod layers;
mod rules;

use std::{collections::HashMap, path::Path};

use anyhow::{Context, Result};
use glam::{IVec2, Vec2};
use hitmask::{Collider, Collides, Layer, Level, LevelObject, Solid, Tile};
use image::Rgba;

pub use self::{
    layers::Unnamed,
    rules::{Part, Pick, Role, Rules},
};
use self::{
    layers::{Layers, is_int_grid},
    rules::Item,
};
use crate::{
    canvas::{Canvas, SIZE},
    map_art::{MapArt, Read},
    rect::Rect,
};

const SPAWN_NAMES: [&str; 5] = ["spawn", "spawn point", "start", "player", "playerstart"];

#[derive(Default)]
pub struct OwnMap {
    pub bodies: Vec<Body>,
    pub art: MapArt,
    /// Whether a solid layer has no art to show where it is.
    pub has_unseen_solids: bool,
    /// The middle of the object that marks where the player starts.
    pub spawn: Option<Vec2>,
    /// The paths of the solid and the one-way layers.
    pub layers: Vec<String>,
    pub warnings: Vec<String>,
}

pub struct Body {
    pub collider: Collider,
    pub role: Role,
    area: Rect,
    label: String,
    /// For a tile map, the label of each tile, by its index.
    tiles: HashMap<u32, String>,
}

impl Body {
    /// What it has at a pixel, if it is solid there.
    pub fn describe(&self, pixel: IVec2) -> Option<String> {
        match self.collider.tile_map() {
            Some(map) => {
                let (cell, tile) = map.at([0, 0]).tile_at(pixel)?;
                Some(format!("cell {cell:?}, {}", self.tiles.get(&tile.index()).unwrap_or(&self.label)))
            }
            None => self.collider.shape().contains_point(pixel.as_vec2() + 0.5).then(|| self.label.clone()),
        }
    }

    /// Tints its pixels in the colour of its role.
    pub fn draw(&self, canvas: &mut Canvas, camera: IVec2) {
        let color = match self.role {
            Role::Solid => Rgba([255, 45, 70, 110]),
            Role::OneWay => Rgba([255, 215, 40, 140]),
            Role::Other => Rgba([60, 170, 255, 90]),
        };
        let (view, shape) = (Rect::new(camera, SIZE), self.collider.shape());
        if self.area.overlaps(view) {
            let Rect { min, max } = self.area.intersection(view);
            let is_inside = |pixel: IVec2| shape.contains_point((pixel + camera).as_vec2() + 0.5);
            canvas.fill_where(Rect::new(min - camera, max - min), color, is_inside);
        }
    }
}

impl OwnMap {
    pub fn open(path: &Path, rules: &Rules, unnamed: Unnamed, read: Read<'_>) -> Result<Self> {
        let level = Level::open_with(path, read)?;
        let layers = Layers::new(&level, rules.level.as_deref()).with_context(|| path.display().to_string())?;
        let mut chosen = Vec::new();
        for (names, role) in [(&rules.one_way, Role::OneWay), (&rules.layers, Role::Solid)] {
            for name in names {
                chosen.extend(layers.named(name)?.into_iter().map(|layer| (layer, role)));
            }
        }
        if rules.layers.is_empty() {
            chosen.extend(layers.usual(unnamed).map(|layer| (layer, Role::Solid)));
        }

        let mut map = Self::default();
        let shows_objects = rules.layers.is_empty() && unnamed == Unnamed::Lowest;
        for &layer in &layers.all {
            let role = chosen.iter().find(|(other, _)| other.z_index() == layer.z_index()).map(|&(_, role)| role);
            if let Some(role) = role {
                map.layers.push(layer.path().into());
                map.add_layer(layer, role, rules)?;
            } else if shows_objects {
                layer.objects().for_each(|object| map.add_object(object, Role::Other, rules));
            }
            if layer.is_visible() || role.is_some() {
                let is_seen = map.art.add(layer, read).unwrap_or_else(|error| {
                    map.warn("Some art is not shown", &format!("{error:#}"));
                    false
                });
                let has_shapes = layer.objects().any(|object| object.tile().is_none());
                map.has_unseen_solids |= role.is_some() && (!is_seen || has_shapes);
            }
        }
        map.spawn = layers.all.iter().flat_map(|layer| layer.objects()).find(is_spawn).map(middle_of);
        Ok(map)
    }

    /// The box around the bodies that `is_counted` accepts.
    pub(crate) fn bounds(&self, is_counted: impl Fn(&Body) -> bool) -> Option<Rect> {
        let areas = self.bodies.iter().filter(|body| is_counted(body)).map(|body| body.area);
        areas.reduce(|all, area| Rect { min: all.min.min(area.min), max: all.max.max(area.max) })
    }

    /// `name: value` lines.
    pub fn summary(&self) -> String {
        let count = |role| self.bodies.iter().filter(|body| body.role == role).count();
        let [solid, one_way, other] = [Role::Solid, Role::OneWay, Role::Other].map(count);
        let warnings = String::from_iter(self.warnings.iter().map(|warning| format!("\nwarning: {warning}")));
        format!(
            "layer: {}\nsolid colliders: {solid}\none-way colliders: {one_way}\nother objects: {other}{warnings}",
            self.layers.join(", ")
        )
    }

    fn add_layer(&mut self, layer: Layer<'_>, usual: Role, rules: &Rules) -> Result<()> {
        if layer.has_image() {
            let collider = Collider::new(layer.mask(Solid::Visible)?).with_position(layer.position());
            self.add(collider, usual, layer.name().into(), HashMap::new());
        }
        layer.objects().for_each(|object| self.add_object(object, usual, rules));
        let has_ledges = usual == Role::Solid && !rules.ledges.is_empty();
        for role in [usual].into_iter().chain(has_ledges.then_some(Role::OneWay)).filter(|_| layer.has_tiles()) {
            let is_wanted = |tile| rules.role_of(Item::Tile(tile), usual) == Some(role);
            let by = rules.by.or(is_int_grid(layer).then_some(Part::Cell));
            let tiles =
                self.by_part(by, |part| layer.tile_map(|it| if is_wanted(it) { part } else { Collides::Nothing }))?;
            let labels = (0..tiles.tiles().len() as u32).filter_map(|index| {
                let tile = layer.tile(Tile::new(index))?;
                Some((index, format!("tile {} {}", tile.id(), tile.class()).trim_end().into()))
            });
            let labels = labels.collect();
            self.add(Collider::new(tiles), role, layer.name().into(), labels);
        }
        Ok(())
    }

    fn add_object(&mut self, object: LevelObject<'_>, usual: Role, rules: &Rules) {
        let Some(role) = rules.role_of(Item::Object(object), usual) else { return };
        let name = if object.class().is_empty() { object.name() } else { object.class() };
        match self.by_part(rules.by, |part| object.collider(part)) {
            Ok(Some(collider)) => self.add(collider, role, format!("object {} {name}", object.id()), HashMap::new()),
            Ok(None) => {}
            Err(error) => self.warn("Some objects are left out", &error.to_string()),
        }
    }

    /// Builds from the part that was asked for. If none was, builds from the art, or from cells if that is missing.
    fn by_part<T>(
        &mut self,
        part: Option<Part>,
        build: impl Fn(Collides) -> Result<T, hitmask::Error>,
    ) -> Result<T, hitmask::Error> {
        match (build(part.unwrap_or(Part::Art).into()), part) {
            (Err(error), None) => {
                build(Collides::Cell).inspect(|_| self.warn("Whole cells are solid instead of art", &error.to_string()))
            }
            (built, _) => built,
        }
    }

    fn add(&mut self, collider: Collider, role: Role, label: String, tiles: HashMap<u32, String>) {
        if let Some(bounds) = collider.shape().bounds() {
            let area = Rect::new(bounds.position.into(), bounds.size.map(|side| side as i32).into());
            self.bodies.push(Body { collider, role, area, label, tiles });
        }
    }

    /// Keeps only the first cause of each effect, since one missing image can spoil every layer.
    fn warn(&mut self, effect: &str, cause: &str) {
        if !self.warnings.iter().any(|warning| warning.starts_with(effect)) {
            self.warnings.push(format!("{effect}: {cause}"));
        }
    }
}

fn is_spawn(object: &LevelObject<'_>) -> bool {
    SPAWN_NAMES.iter().any(|name| [object.class(), object.name()].iter().any(|own| own.eq_ignore_ascii_case(name)))
}

fn middle_of(object: LevelObject<'_>) -> Vec2 {
    let bounds = object.collider(Collides::Cell).ok().flatten().and_then(|collider| collider.shape().bounds());
    bounds.map_or(object.position().into(), |it| {
        IVec2::from(it.position).as_vec2() + Vec2::from(it.size.map(|side| side as f32 / 2.0))
    })
}
