//! Loads a level, and the files that it names, through the asset server.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use hitmask::Level;
use serde::{Deserialize, Serialize};

/// A map from Tiled (feature `tiled`) or a project from LDtk (feature `ldtk`), as an asset. Give its handle to
/// [`LevelColliders`](crate::LevelColliders).
///
/// The files of its images are loaded with it, and kept, since a rule may ask for their pixels.
#[derive(Asset, TypePath, Debug)]
pub struct LevelFile {
    level: Level<'static>,
    /// Differs each time that any level is loaded.
    pub(super) version: u64,
}

impl LevelFile {
    /// The level, for reading its layers, objects and properties. Its coordinates are pixels, with y down.
    pub fn level(&self) -> &Level<'static> {
        &self.level
    }
}

/// Settings for loading a [`LevelFile`].
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn load(assets: &AssetServer) -> Handle<LevelFile> {
///     let with_project = |settings: &mut LevelSettings| settings.project = Some("game.tiled-project".into());
///     assets.load_builder().with_settings(with_project).load("maps/cave.tmx")
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// The asset path of a Tiled project. Without it, a property that still has its class's default is missing, because
    /// Tiled does not store it in the map.
    pub project: Option<PathBuf>,
}

/// The contents of each file that has been read, or why it could not be.
type Files = BTreeMap<PathBuf, Result<Arc<[u8]>, String>>;

/// It claims no extensions, so that a crate that draws the same files can.
#[derive(TypePath)]
pub(super) struct Loader {
    /// Whether a level may name files outside the asset folder. Bevy does not check that for files that a loader reads.
    pub allows_unapproved: bool,
}

impl AssetLoader for Loader {
    type Asset = LevelFile;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelFile, BevyError> {
        static VERSIONS: AtomicU64 = AtomicU64::new(0);
        let (path, source, mut bytes) =
            (context.path().path().to_owned(), context.path().source().clone_owned(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let mut files = Files::from([(path.components().collect(), Ok(bytes.into()))]);
        // A level cannot wait for a file, so it is opened again once those that it asked for have arrived.
        loop {
            let (level, wanted) = open(&path, settings, files.clone());
            if wanted.is_empty() {
                return Ok(LevelFile { level: level?, version: VERSIONS.fetch_add(1, Ordering::Relaxed) });
            }
            for path in wanted {
                let asset = AssetPath::from_path_buf(path.clone()).with_source(source.clone());
                let bytes = match asset.is_unapproved() && !self.allows_unapproved {
                    true => Err("it is outside the asset folder, which UnapprovedPathMode does not allow".into()),
                    false => context.read_asset_bytes(asset).await.map_err(|error| error.to_string()),
                };
                files.insert(path, bytes.map(Arc::from));
            }
        }
    }
}

/// Opens a level from `files`, and lists the others that it needs. Those include its images, which a rule may ask for.
fn open(path: &Path, settings: &LevelSettings, files: Files) -> (Result<Level<'static>, hitmask::Error>, Vec<PathBuf>) {
    let (asked, known) = (Arc::new(Mutex::new(Vec::new())), Vec::from_iter(files.keys().cloned()));
    let noted = Arc::clone(&asked);
    let level = Level::open_with(path, move |path: &Path| match files.get(path) {
        Some(file) => file.as_deref().map(<[u8]>::to_vec).map_err(|cause| io::Error::other(cause.clone())),
        None => {
            noted.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
            Err(io::ErrorKind::NotFound.into())
        }
    });
    let level = match &settings.project {
        #[cfg(feature = "tiled")]
        Some(project) => level.and_then(|level| level.with_project(project)),
        _ => level,
    };
    let mut wanted = Vec::from_iter(level.iter().flat_map(Level::images));
    wanted.append(&mut asked.lock().unwrap_or_else(PoisonError::into_inner));
    wanted.sort_unstable();
    wanted.dedup();
    wanted.retain(|path| known.binary_search(path).is_err());
    (level, wanted)
}
