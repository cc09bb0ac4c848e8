//! Turns a `Sprite` into a mask and a transform. `quad` works out what is drawn where, `picture` builds the mask, and
//! `alpha` reads the image. This file caches the masks.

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

/// Each image may cache at least this many pixels (2 MiB) of masks before the unused ones are dropped.
const LEAST_BUDGET: u64 = 1 << 24;

/// The memory that a cached mask takes in addition to its pixels, in bits.
const OVERHEAD: u64 = 4096;

/// The cache of masks. It has an entry for each image that a sprite has asked for, even if it has not loaded.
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
    has_told_layout: bool,
}

impl SpriteMasks {
    /// Updates the cache for an asset event. Returns the image's id if the sprites that use it need new masks.
    pub fn follow(&mut self, event: &AssetEvent<Image>) -> Option<AssetId<Image>> {
        match *event {
            AssetEvent::Added { id } => self.0.contains_key(&id).then_some(id),
            AssetEvent::Modified { id } => self.0.get_mut(&id).map(|masks| masks.keep(|_| false)).map(|()| id),
            AssetEvent::Removed { id } => self.0.remove(&id).map(|_| id),
            // An image that never loaded gets no `Removed` event, so its entry is dropped here.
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
        // The cache needs a limit, because a sprite that scrolls, or a sliced one that grows, needs a new mask every
        // frame. The limit is high enough for all the frames of an atlas, with all their flips.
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

/// Builds the shapes of sprites. The assets are optional, since a server with only geometric shapes has none.
#[derive(SystemParam)]
pub(crate) struct SpriteShapes<'w> {
    masks: ResMut<'w, SpriteMasks>,
    images: Option<Res<'w, Assets<Image>>>,
    layouts: Option<Res<'w, Assets<TextureAtlasLayout>>>,
}

impl SpriteShapes<'_> {
    /// Returns `None` while an asset is missing, or if the sprite has no pixels that can be read.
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
                let layout = self.layouts.as_ref().and_then(|layouts| layouts.get(&atlas.layout));
                // One that has a path is still loading, or the asset server has said why it cannot.
                if layout.is_none()
                    && atlas.layout.path().is_none()
                    && !std::mem::replace(&mut masks.has_told_layout, true)
                {
                    warn!("{} hits nothing until its TextureAtlas has a layout", name());
                }
                let frames = &layout?.textures;
                // Bevy draws the last frame for an index past the end.
                frames.get(atlas.index).or(frames.last())?.as_rect()
            }
            None => Rect::from_corners(Default::default(), image.size_f32()),
        };
        let Quad { picture, size, center } = Quad::of(sprite, anchor, frame)?;
        Some(LocalShape::quad(masks.get(picture, image, &name)?, size, center))
    }
}
