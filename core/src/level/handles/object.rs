//! The public view of an object or an entity.

use std::fmt;
use std::sync::Arc;

use super::layer::Layer;
use super::tile::LevelTile;
use crate::geom::rounded;
use crate::level::document::{Content, Geometry, ObjectData};
use crate::level::property::Properties;
use crate::level::{Collides, Property, object_collider};
use crate::{Collider, Error};

impl<'a> Layer<'a> {
    /// Its objects, or those of all the layers in a group. Hidden ones are included.
    pub fn objects(self) -> impl Iterator<Item = LevelObject<'a>> {
        std::iter::once(self).chain(self.layers()).flat_map(|layer| {
            let objects = if let Content::Objects(objects) = &layer.data.content { &objects[..] } else { &[] };
            objects.iter().map(move |data| LevelObject { layer, data })
        })
    }
}

/// An object from Tiled or an entity from LDtk, in a [`Level`](crate::Level).
#[derive(Clone, Copy)]
pub struct LevelObject<'a> {
    layer: Layer<'a>,
    data: &'a ObjectData,
}

impl<'a> LevelObject<'a> {
    /// Its id in Tiled. Entities, and the objects of a map that is too old to have ids, are numbered from 1 in the
    /// file's order.
    pub fn id(self) -> u32 {
        self.data.id
    }

    /// LDtk's own unique name for an entity.
    pub fn iid(self) -> Option<&'a str> {
        self.data.iid.as_deref()
    }

    /// Its name, or its template's. For an entity, it is the same as the class.
    pub fn name(self) -> &'a str {
        &self.data.name
    }

    /// Its class, which older versions of Tiled call its type. If it has none, it is its template's or its tile's.
    pub fn class(self) -> &'a str {
        if self.data.class.is_empty() { self.tile().map_or("", LevelTile::class) } else { &self.data.class }
    }

    /// The point that the file gives for it, plus its layer's offset. That is a shape's top-left corner, a tile
    /// object's bottom-left corner unless its tile set says otherwise, and an entity's pivot.
    pub fn position(self) -> [f32; 2] {
        rounded(self.layer.data.position + self.data.position)
    }

    /// Its width and height, before any rotation.
    pub fn size(self) -> [f32; 2] {
        rounded(self.data.size)
    }

    /// The angle by which it is turned about its position, in radians from +x toward +y.
    pub fn rotation(self) -> f32 {
        self.data.degrees.to_radians() as f32
    }

    /// The vertices of a polygon or a polyline, where the editor draws them. Use them as a path for a platform.
    pub fn points(self) -> impl Iterator<Item = [f32; 2]> {
        let (Geometry::Polygon(points) | Geometry::Polyline(points)) = &self.data.geometry else {
            return Vec::new().into_iter();
        };
        let frame = self.data.frame(self.layer.data.position).affine();
        Vec::from_iter(points.iter().map(|&point| rounded(frame.transform_point2(point)))).into_iter()
    }

    /// Whether the editor shows it. An object in a hidden layer is hidden.
    pub fn is_visible(self) -> bool {
        !self.data.is_hidden && self.layer.is_visible()
    }

    /// The layer that it is in.
    pub fn layer(self) -> Layer<'a> {
        self.layer
    }

    /// Its tile, if it is a tile object.
    pub fn tile(self) -> Option<LevelTile<'a>> {
        let Geometry::Tile(tile, _) = self.data.geometry else { return None };
        Some(LevelTile { document: self.layer.source.document, tile })
    }

    /// One of its properties. If it has none of that name, this looks in its template, its tile and its class.
    pub fn property(self, name: &str) -> Option<&'a Property> {
        self.layer.source.document.inherited(self.class(), self.own_properties(), name)
    }

    /// All its properties, inherited ones included, sorted by name.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, &'a Property)> {
        self.layer.source.document.all_inherited(self.class(), self.own_properties())
    }

    fn own_properties(self) -> impl Iterator<Item = &'a Properties> {
        self.data.properties.iter().map(Arc::as_ref).chain(self.tile().and_then(LevelTile::own_properties))
    }

    /// Makes a collider that lies where the editor draws the object, and has the object's position. `collides` decides
    /// for a tile object, and makes no difference to any other.
    ///
    /// A point, a text and a shape with no area give `None`. A polyline has a radius of one pixel. A polygon that
    /// crosses itself is filled by the even-odd rule, as Tiled fills it.
    ///
    /// # Errors
    /// [`Error::File`], if the object, its template or its tile is missing or damaged, or it needs too large a mask.
    pub fn collider(self, collides: Collides) -> Result<Option<Collider>, Error> {
        let (source, layer) = (self.layer.source, self.layer.data);
        object_collider::build(source.art(), self.data, layer.position, collides)
            .map_err(|cause| source.document.blame_object(layer, self.data, cause))
    }
}

impl fmt::Debug for LevelObject<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("LevelObject").field(&self.id()).field(&self.name()).finish()
    }
}
