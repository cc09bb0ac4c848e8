//! Which layers of a map the flags mean.

use anyhow::{Result, bail};
use hitmask::{Layer, Level};

/// How the name of a solid layer often starts, with the likeliest first.
const SOLID_NAMES: [&str; 7] = ["colli", "solid", "ground", "terrain", "wall", "world", "floor"];
const BACKDROP_NAMES: [&str; 3] = ["back", "bg", "sky"];

/// What is solid when no layer is named. An IntGrid is preferred to the lowest layer.
#[derive(Clone, Copy, PartialEq)]
pub enum Unnamed {
    /// The lowest tile layer. Every object is shown too.
    Lowest,
    /// `ground`, or else a layer whose name suggests that it is solid, or else the lowest that is no backdrop.
    Ground,
}

/// The layers of a Tiled map, or those of one level of an LDtk project.
pub(super) struct Layers<'a> {
    level: &'a Level<'a>,
    pub ldtk_level: Option<Layer<'a>>,
    /// From the back to the front.
    pub all: Vec<Layer<'a>>,
}

pub(super) fn is_int_grid(layer: Layer<'_>) -> bool {
    layer.class() == "IntGrid"
}

impl<'a> Layers<'a> {
    pub fn new(level: &'a Level<'a>, name: Option<&str>) -> Result<Self> {
        let is_ldtk = level.size() == [0, 0];
        let levels = Vec::from_iter(level.groups().filter(|group| is_ldtk && group.class() == "Level"));
        let is_meant = |group: &Layer<'_>| name.is_none_or(|name| name == group.name() || name == group.path());
        let ldtk_level = levels.iter().copied().find(is_meant);
        let mut all: Vec<_> = match (ldtk_level, name) {
            (Some(group), _) => group.layers().collect(),
            (None, None) => level.layers().collect(),
            (None, Some(_)) if levels.is_empty() => bail!("--level is for an LDtk project, and this map has no levels"),
            (None, Some(name)) => {
                bail!("there is no level {name:?}; there are {:?}", Vec::from_iter(levels.iter().map(|it| it.path())))
            }
        };
        all.sort_by_key(|layer| layer.z_index());
        Ok(Self { level, ldtk_level, all })
    }

    /// The layers that `name` means: one, those of a group, or all that have the same path.
    pub fn named(&self, name: &str) -> Result<Vec<Layer<'a>>> {
        let twins = Vec::from_iter(self.all.iter().copied().filter(|layer| layer.path() == name));
        if twins.len() > 1 {
            return Ok(twins);
        }
        let path = self.ldtk_level.map_or(name.into(), |group| format!("{}/{name}", group.path()));
        let layer = self.level.layer(&path)?;
        Ok(if layer.is_group() { layer.layers().collect() } else { vec![layer] })
    }

    pub fn usual(&self, unnamed: Unnamed) -> Option<Layer<'a>> {
        let find = |is_meant: &dyn Fn(Layer<'a>) -> bool| self.all.iter().copied().find(|&layer| is_meant(layer));
        let starts = |layer: Layer<'_>, start| layer.name().to_lowercase().starts_with(start);
        let has_content = |layer: Layer<'_>| layer.has_tiles() || layer.objects().next().is_some();
        let by_name = || {
            find(&|layer| layer.name() == "ground" && layer.has_tiles())
                .or_else(|| SOLID_NAMES.iter().find_map(|start| find(&|it| starts(it, start) && has_content(it))))
        };
        let in_front = || find(&|it| it.has_tiles() && !BACKDROP_NAMES.iter().any(|start| starts(it, start)));
        let ground = if unnamed == Unnamed::Ground { by_name().or_else(in_front) } else { None };
        let int_grid = || SOLID_NAMES.iter().find_map(|start| find(&|it| is_int_grid(it) && starts(it, start)));
        int_grid().or_else(|| find(&is_int_grid)).or(ground).or_else(|| find(&Layer::has_tiles))
    }
}
