//! A dynamic R-tree of bounding boxes with collision layers, used by worlds and for long lists of obstacles. Each node
//! has up to eight children, which are tested at once with SIMD. It also stores the union of the layers below it, so a
//! search skips subtrees that it cannot collide with.

mod layers;
mod node;
mod path;
mod search;
mod tree;

pub(crate) use layers::Layers;
pub(crate) use node::Entry;
pub(crate) use path::BoxPath;
pub(crate) use tree::RTree;
