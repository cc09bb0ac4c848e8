//! From a `Sprite` to a mask and its place: `quad` says what is drawn where, `picture` makes the mask, and `alpha` reads
//! the image. This file keeps the masks.

mod alpha;
mod picture;
mod quad;

use std::sync::Arc;

pub use alpha::{ImageError, image_mask};
use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_ecs::name::NameOrEntityItem;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_image::{Image, TextureAtlasLayout};
use bevy_log::{error, warn};
use bevy_math::Rect;
use bevy_platform::collections::HashMap;
use bevy_sprite::{Anchor, Sprite};
use hitmask::Mask;
use picture::{Flaw, Picture};
use quad::Quad;

use crate::placement::LocalShape;

/// An image keeps at least this many pixels of masks that are not in use, which is 2 MiB.
const LEAST_BUDGET: u64 = 1 << 24;

/// What keeping a mask costs besides its pixels, in bits.
const OVERHEAD: u64 = 4096;

/// An entry for each image that a sprite has asked for, loaded or not.
#[derive(Resource, Default)]
pub(crate) struct SpriteMasks(HashMap<AssetId<Image>, Masks>);

#[derive(Default)]
struct Masks {
    /// `None` if the mask cannot be made.
    by_picture: HashMap<Picture, Option<Arc<Mask>>>,
    cost: u64,
    cost_in_use: u64,
    flaws_told: Vec<Flaw>,
    has_told_error: bool,
}

impl SpriteMasks {
    /// Gives the image, if its sprites need looking at.
    pub fn follow(&mut self, event: &AssetEvent<Image>) -> Option<AssetId<Image>> {
        match *event {
            AssetEvent::Added { id } => self.0.contains_key(&id).then_some(id),
            AssetEvent::Modified { id } => self.0.get_mut(&id).map(|masks| masks.keep(|_| false)).map(|()| id),
            AssetEvent::Removed { id } => self.0.remove(&id).map(|_| id),
            // An image that never loaded is not removed.
            AssetEvent::Unused { id } => self.0.remove(&id).and(None),
            AssetEvent::LoadedWithDependencies { .. } => None,
        }
    }
}

impl Masks {
    fn keep(&mut self, is_kept: fn(&Arc<Mask>) -> bool) {
        self.by_picture.retain(|_, mask| mask.as_ref().is_some_and(is_kept));
        self.cost = self.by_picture.values().map(cost_of).sum();
        self.cost_in_use = self.cost;
    }

    fn get(&mut self, picture: Picture, image: &Image, name: &dyn Fn() -> String) -> Option<Arc<Mask>> {
        if let Some(mask) = self.by_picture.get(&picture) {
            return mask.clone();
        }
        // A sprite that scrolls, or is sliced and grows, has a new picture in every frame. An atlas's frames, with all
        // their flips, stay within the budget.
        let area = u64::from(image.width()) * u64::from(image.height());
        if self.cost > LEAST_BUDGET + 64 * area + 2 * self.cost_in_use {
            self.keep(|mask| Arc::strong_count(mask) > 1);
        }
        let mask = match picture.mask(image) {
            Ok((mask, flaw)) => {
                if let Some(flaw) = flaw.filter(|flaw| !self.flaws_told.contains(flaw)) {
                    self.flaws_told.push(flaw);
                    warn!("{} cannot collide exactly as drawn: {flaw}", name());
                }
                Some(Arc::new(mask))
            }
            Err(error) => {
                self.tell_error(&error, name);
                None
            }
        };
        self.cost += cost_of(&mask);
        self.by_picture.insert(picture, mask.clone());
        mask
    }

    fn tell_error(&mut self, error: &dyn std::fmt::Display, name: &dyn Fn() -> String) {
        if !std::mem::replace(&mut self.has_told_error, true) {
            error!("{} will not collide: {error}", name());
        }
    }
}

fn cost_of(mask: &Option<Arc<Mask>>) -> u64 {
    OVERHEAD + mask.as_ref().map_or(0, |mask| u64::from(mask.width()) * u64::from(mask.height()))
}

/// The assets are optional, since a server with only geometric shapes has none.
#[derive(SystemParam)]
pub(crate) struct SpriteShapes<'w> {
    masks: ResMut<'w, SpriteMasks>,
    images: Option<Res<'w, Assets<Image>>>,
    layouts: Option<Res<'w, Assets<TextureAtlasLayout>>>,
}

impl SpriteShapes<'_> {
    /// `None` while an asset is missing, and if the sprite has no pixels that can be read.
    pub fn local_shape(&mut self, sprite: &Sprite, anchor: Anchor, owner: &NameOrEntityItem) -> Option<LocalShape> {
        let masks = self.masks.0.entry(sprite.image.id()).or_default();
        let name = || match sprite.image.path() {
            Some(path) => format!("the sprite of {owner} ({path})"),
            None => format!("the sprite of {owner}"),
        };
        let Some(images) = &self.images else {
            masks.tell_error(&"the app has no images; add AssetPlugin and ImagePlugin", &name);
            return None;
        };
        let image = images.get(&sprite.image)?;
        let frame = match &sprite.texture_atlas {
            Some(atlas) => {
                let frames = &self.layouts.as_ref()?.get(&atlas.layout)?.textures;
                // Bevy draws the last frame for an index past the end.
                frames.get(atlas.index).or(frames.last())?.as_rect()
            }
            None => Rect::from_corners(Default::default(), image.size_f32()),
        };
        let Quad { picture, size, center } = Quad::of(sprite, anchor, frame)?;
        Some(LocalShape::quad(masks.get(picture, image, &name)?, size, center))
    }
}
