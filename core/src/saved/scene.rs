//! A saved world without its keys: its colliders, their moves, and the last update's pairs.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::bodies::{self, SavedBody};
use super::exact::{Exact, Pair, exact, plain};
use super::linear::SavedLinear;
use super::maps::SavedMap;
use super::masks::SavedMask;
use super::polygons::{SavedPolygon, ring_bytes};
use super::shared::{Table, check_uses, load_shared};
use super::{Refusal, limit};
use crate::sort::sort_by;
use crate::world::body::{Kind, Linear};
use crate::world::members::Member;
use crate::world::oval::arc_sides;
use crate::world::slot_world::SlotWorld;
use crate::{Capsule, Circle, Collider, Rect};

/// Shapes that colliders can share are stored once, and are referred to by their indices in these lists. No list has a
/// `None`, which TOML lacks.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedScene {
    pub masks: Vec<SavedMask>,
    pub polygons: Vec<SavedPolygon>,
    pub maps: Vec<SavedMap>,
    /// One for each key that is not `removed`.
    pub colliders: Vec<SavedCollider>,
    /// The indices of the keys that have been removed, and whose pairs have yet to stop.
    pub removed: Vec<u32>,
    pub pairs: Vec<[u32; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCollider {
    pub shape: SavedShape,
    pub position: Pair,
    pub linear: SavedLinear,
    /// Where its move started, and what it had then if that was different.
    pub start: Pair,
    pub start_shape: Option<SavedShape>,
    pub start_linear: Option<SavedLinear>,
    pub layers: [u32; 2],
    pub swept: bool,
    pub one_way: bool,
    pub body: Option<SavedBody>,
}

/// No variant holds another enum directly, which YAML cannot write.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum SavedShape {
    Mask(u32),
    Rect { position: [i32; 2], size: [u32; 2] },
    Circle { center: Pair, radius: Exact<f32> },
    Capsule { start: Pair, end: Pair, radius: Exact<f32> },
    Polygon(u32),
    Map(u32),
    Rectangle { corner: Pair, size: Pair },
}

impl SavedCollider {
    fn shapes(&self) -> impl Iterator<Item = &SavedShape> {
        self.start_shape.iter().chain([&self.shape])
    }

    /// The memory for its own transformed outlines: one for each end of its move.
    fn outline_bytes(&self, polygon_bytes: &[u64]) -> u64 {
        let bytes = |shape: &SavedShape, linear: &SavedLinear| match *shape {
            SavedShape::Polygon(number) if !linear.is_upright() => polygon_bytes[number as usize],
            SavedShape::Circle { radius, .. } | SavedShape::Capsule { radius, .. } => linear
                .uneven_stretch()
                .map_or(0, |stretch| ring_bytes(arc_sides(f64::from(radius.0) * stretch) as u64 + 2)),
            _ => 0,
        };
        let linears = self.start_linear.iter().chain([&self.linear]);
        2 * linears.flat_map(|linear| self.shapes().map(move |shape| bytes(shape, linear))).max().unwrap_or(0)
    }
}

impl SavedScene {
    pub fn of(world: &SlotWorld, slots: &[u32]) -> Self {
        let (mut masks, mut polygons, mut maps) = (Table::default(), Table::default(), Table::default());
        let mut shape = |shape: Kind| match shape {
            Kind::Mask(mask) => SavedShape::Mask(masks.number(mask)),
            Kind::Rect(Rect { position, size }) => SavedShape::Rect { position, size },
            Kind::Box(corner, size) => SavedShape::Rectangle { corner: exact(corner), size: exact(size) },
            Kind::Circle(it) => SavedShape::Circle { center: exact(it.center()), radius: Exact(it.radius()) },
            Kind::Capsule(it) => {
                SavedShape::Capsule { start: exact(it.start()), end: exact(it.end()), radius: Exact(it.radius()) }
            }
            Kind::Polygon(polygon) => SavedShape::Polygon(polygons.number(polygon)),
            Kind::Map(map) => SavedShape::Map(maps.number(map)),
        };
        let collider = |member: Member| {
            let (saved_body, Member { at_start, now: Collider { body, placement, .. }, .. }) =
                (SavedBody::of(&member), member);
            let (start, start_linear) = (at_start.body, at_start.placement.given);
            SavedCollider {
                start: exact(start.position),
                start_shape: (!start.shape.is(&body.shape)).then(|| shape(start.shape)),
                start_linear: (start_linear != placement.given).then(|| SavedLinear::of(start_linear)),
                shape: shape(body.shape),
                position: exact(body.position),
                linear: SavedLinear::of(placement.given),
                layers: [body.layers.is_in, body.layers.meets],
                swept: body.is_swept,
                one_way: body.is_one_way,
                body: saved_body,
            }
        };
        let places: HashMap<u32, u32> = slots.iter().copied().zip(0..).collect();
        let colliders =
            slots.iter().filter_map(|&slot| world.member(slot, &|slot| places[&slot])).map(collider).collect();
        let removed = (0..).zip(slots).filter(|&(_, &slot)| !world.is_alive(slot)).map(|(place, _)| place).collect();
        let ordered = |[a, b]: [u32; 2]| [a.min(b), a.max(b)];
        let mut pairs: Vec<[u32; 2]> = world.pairs().map(|pair| ordered(pair.map(|slot| places[&slot]))).collect();
        sort_by(&mut pairs, &Ord::cmp);
        let (masks, polygons) = (masks.mirrors(SavedMask::of), polygons.mirrors(SavedPolygon::of));
        Self { masks, polygons, maps: maps.mirrors(SavedMap::of), colliders, removed, pairs }
    }

    /// Checks that the colliders use exactly the listed shapes, and that the whole is within the limit on memory.
    pub fn check(&self) -> Result<(), Refusal> {
        let Self { masks, polygons, maps, colliders, .. } = self;
        let used = |number: fn(&SavedShape) -> Option<u32>| {
            colliders.iter().flat_map(SavedCollider::shapes).filter_map(number)
        };
        check_uses("mask", masks.len(), used(|it| if let SavedShape::Mask(n) = *it { Some(n) } else { None }))?;
        check_uses(
            "polygon",
            polygons.len(),
            used(|it| if let SavedShape::Polygon(n) = *it { Some(n) } else { None }),
        )?;
        check_uses("map", maps.len(), used(|it| if let SavedShape::Map(n) = *it { Some(n) } else { None }))?;
        let polygon_bytes: Vec<u64> = polygons.iter().map(SavedPolygon::bytes).collect();
        let outlines = colliders.iter().map(|collider| collider.outline_bytes(&polygon_bytes));
        let masks = masks.iter().map(|mask| Ok(mask.bytes()?[0]));
        SavedMap::check_all(maps, limit::total(masks.chain(outlines.chain(polygon_bytes.iter().copied()).map(Ok)))?)
    }

    pub fn load(self, keys: usize) -> Result<SlotWorld, Refusal> {
        self.check()?;
        let Self { masks, polygons, maps, colliders, removed, pairs } = self;
        if colliders.len() + removed.len() != keys {
            return Err(format!("it has {keys} keys for {} colliders", colliders.len() + removed.len()).into());
        }
        if !pairs.is_sorted_by(|a, b| a < b) || pairs.iter().any(|&[a, b]| a >= b || b as usize >= keys) {
            return Err(format!("its pairs must be sorted, each of two of its {keys} colliders").into());
        }
        let mut is_paired = vec![false; keys];
        pairs.as_flattened().iter().for_each(|&place| is_paired[place as usize] = true);
        if !removed.is_sorted_by(|a, b| a < b) {
            return Err("its removed colliders must be sorted".into());
        }
        if let Some(place) = removed.iter().find(|&&place| is_paired.get(place as usize) != Some(&true)) {
            return Err(format!("collider {place} is removed, but is in no pair").into());
        }
        let masks = load_shared("mask", masks, SavedMask::load)?;
        let polygons = load_shared("polygon", polygons, SavedPolygon::load)?;
        let maps = load_shared("map", maps, SavedMap::load)?;
        let shape = |shape: SavedShape| match shape {
            SavedShape::Mask(number) => Kind::Mask(masks[number as usize].clone()),
            SavedShape::Rect { position, size } => Kind::Rect(Rect::new(position, size)),
            SavedShape::Rectangle { corner, size } => Kind::Box(plain(corner), plain(size)),
            SavedShape::Circle { center, radius } => Kind::Circle(Circle::new(plain(center), radius.0)),
            SavedShape::Capsule { start, end, radius } => {
                Kind::Capsule(Capsule::new(plain(start), plain(end), radius.0))
            }
            SavedShape::Polygon(number) => Kind::Polygon(polygons[number as usize].clone()),
            SavedShape::Map(number) => Kind::Map(maps[number as usize].clone()),
        };
        let member = |saved: SavedCollider| {
            let collider = |shape: Kind, position: Pair, linear: Linear| {
                let mut collider =
                    Collider::of(shape).placed(plain(position), linear).with_layers(saved.layers[0], saved.layers[1]);
                (collider.body.is_swept, collider.body.is_one_way) = (saved.swept, saved.one_way);
                collider
            };
            let (kind, linear) = (shape(saved.shape), saved.linear.load());
            let start_kind = saved.start_shape.map_or(kind.clone(), shape);
            let at_start = collider(start_kind, saved.start, saved.start_linear.map_or(linear, SavedLinear::load));
            let now = collider(kind, saved.position, linear);
            let mut member = Member { at_start, now, attachment: None, trail: None, bouncer: None };
            saved.body.unwrap_or_default().add_to(&mut member);
            member
        };
        let mut members = colliders.into_iter().map(member);
        let members = (0..keys as u32).map(|place| removed.binary_search(&place).err().and_then(|_| members.next()));
        let members = Vec::from_iter(members);
        bodies::check(&members)?;
        Ok(SlotWorld::restored(members, &pairs))
    }
}
