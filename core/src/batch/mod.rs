//! Queries on many shapes in one call. This is the only module that uses rayon.

mod against;
mod hit_map;
mod hits;
pub(crate) mod list;
mod pairs;
mod scan;
#[cfg(all(test, feature = "rayon"))]
mod tests;
pub(crate) mod threads;

pub use hit_map::HitMap;
pub use hits::Hits;
pub use pairs::PairFinder;
