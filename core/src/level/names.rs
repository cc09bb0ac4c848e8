//! Finding a layer by its name.

use super::document::{Content, LayerData};
use crate::Error;

/// The place of the only layer that `name` means, among those that are `wanted`. `what` describes those, for an error.
///
/// A whole path is preferred to the end of one, and a layer to a group.
pub(super) fn find(
    layers: &[LayerData],
    name: &str,
    what: &'static str,
    wanted: &dyn Fn(&LayerData) -> bool,
) -> Result<usize, Error> {
    let (ending, wanted) = (format!("/{name}"), || layers.iter().enumerate().filter(|(_, layer)| wanted(layer)));
    let rank = |layer: &LayerData| (matches!(layer.content, Content::Group(_)), layer.path != name, layer.name != name);
    let named = || wanted().filter(|(_, layer)| layer.path == name || layer.path.ends_with(&ending));
    let best = named().map(|(_, layer)| rank(layer)).min();
    let found: Vec<_> = named().filter(|(_, layer)| Some(rank(layer)) == best).collect();
    match found[..] {
        [(place, _)] => Ok(place),
        _ => {
            let layers = wanted().map(|(_, layer)| layer.path.clone()).collect();
            Err(Error::NoSuchLayer { name: name.into(), matches: found.len(), layers, what })
        }
    }
}
