//! Many shapes in one call. The only user of rayon.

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
