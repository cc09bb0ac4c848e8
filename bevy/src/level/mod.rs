//! Levels from Tiled and LDtk. `file` loads one as an asset, `rule` says how its parts collide, and `spawn` makes their
//! entities.

mod file;
mod rule;
mod spawn;

use bevy_app::{App, PreUpdate};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Assets, UnapprovedPathMode};
pub use file::{LevelFile, LevelSettings};
pub use rule::{ColliderRole, LevelColliders, LevelPart};
pub use spawn::{LevelInfo, LevelSpawned};

/// Does nothing if the app has no assets, or if this has been done already.
pub(crate) fn add_to(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() && !app.world().contains_resource::<Assets<LevelFile>>() {
        let allows = |plugin: &&AssetPlugin| matches!(plugin.unapproved_path_mode, UnapprovedPathMode::Allow);
        let loader = file::Loader { allows_unapproved: app.get_added_plugins().iter().any(allows) };
        app.init_asset::<LevelFile>().register_asset_loader(loader).add_systems(PreUpdate, spawn::follow_files);
    }
}
