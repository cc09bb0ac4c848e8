//! An app to test in.

use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::ecs::system::RunSystemOnce;
use bevy::image::TextureAtlasPlugin;
use bevy::log::tracing::field::Field;
use bevy::log::tracing::{Event, Subscriber, subscriber};
use bevy::log::tracing_subscriber::layer::{Context, SubscriberExt};
use bevy::log::tracing_subscriber::{Layer, Registry};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::time::TimeUpdateStrategy;
use bevy_hitmask::prelude::*;

/// A frame lasts this long, so a walker's speed of 64 is one unit a frame.
pub const STEP: Duration = Duration::from_micros(15_625);

#[derive(Deref, DerefMut)]
pub struct Game(pub App);

impl Game {
    pub fn new() -> Self {
        Self::with(HitmaskPlugin::default())
    }

    pub fn with(plugin: HitmaskPlugin) -> Self {
        Self::prepared(plugin, |_| {})
    }

    /// `prepare` runs before any plugin is added.
    pub fn prepared(plugin: HitmaskPlugin, prepare: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        prepare(&mut app);
        app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), ImagePlugin::default()))
            .add_plugins((TextureAtlasPlugin, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
        // Run the systems on this thread, because `logged` captures only this thread's messages.
        app.edit_schedule(PostUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        app.edit_schedule(PreUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        app.update();
        Self(app)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.world().get::<C>(entity).unwrap().clone()
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.xy()
    }

    pub fn move_to(&mut self, entity: Entity, x: f32, y: f32) {
        self.entity(entity).get_mut::<Transform>().unwrap().translation = Vec3::new(x, y, 0.0);
    }

    pub fn sprite(&mut self, rows: &str) -> Sprite {
        Sprite::from_image(self.world_mut().add_asset(image(rows)))
    }

    /// Runs a frame, and returns how many collisions started and how many ended.
    pub fn step(&mut self) -> (usize, usize) {
        self.update();
        let starts = self.world_mut().resource_mut::<Messages<CollisionStart>>().drain().count();
        (starts, self.world_mut().resource_mut::<Messages<CollisionEnd>>().drain().count())
    }

    /// Takes the messages that have been written since the last call.
    pub fn messages<M: Message>(&mut self) -> Vec<M> {
        self.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    /// Gives a walker a motion, in units for each frame.
    pub fn steer(&mut self, walker: Entity, motion: Vec2) {
        self.entity(walker).get_mut::<Walker>().unwrap().velocity = 64.0 * motion;
    }

    pub fn steps(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.update());
    }

    pub fn ask<T: 'static>(&mut self, question: impl Fn(&SpatialQuery, &Collisions) -> T + Send + Sync + 'static) -> T {
        let system = move |space: SpatialQuery, collisions: Collisions| question(&space, &collisions);
        self.world_mut().run_system_once(system).unwrap()
    }

    /// Runs a frame, and returns a text picture of what collides, on a grid that extends right and down from `corner`.
    pub fn picture(&mut self, corner: [f32; 2], [columns, rows]: [u8; 2], square: f32) -> String {
        self.update();
        self.ask(move |space, _| {
            let center =
                |x: u8, y: u8| Vec2::from(corner) + Vec2::new(f32::from(x) + 0.5, -f32::from(y) - 0.5) * square;
            let letter = |x, y| if space.point_intersections(center(x, y), &default()).is_empty() { '.' } else { '#' };
            (0..rows).map(|y| (0..columns).map(|x| letter(x, y)).collect()).collect::<Vec<String>>().join(" ")
        })
    }
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// Builds an image from rows separated by spaces. `#` is opaque, `+` is half transparent and `.` is transparent.
pub fn image(rows: &str) -> Image {
    let (width, height) = (rows.split(' ').next().unwrap().len() as u32, rows.split(' ').count() as u32);
    let alpha = |letter: char| [0, 128, 255][".+#".find(letter).unwrap()];
    let bytes = rows.replace(' ', "").chars().flat_map(|letter| [255, 255, 255, alpha(letter)]).collect();
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all())
}

struct Listener(Arc<Mutex<Vec<String>>>);

impl<S: Subscriber> Layer<S> for Listener {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        if event.metadata().target().starts_with("bevy_hitmask") {
            let mut line = String::new();
            event.record(&mut |_: &Field, value: &dyn Debug| write!(line, "{value:?}").unwrap());
            self.0.lock().unwrap().push(line);
        }
    }
}

/// What the plugin logs during `work`.
pub fn logged(work: impl FnOnce()) -> Vec<String> {
    let lines = Arc::default();
    subscriber::with_default(Registry::default().with(Listener(Arc::clone(&lines))), work);
    lines.lock().unwrap().clone()
}

#[track_caller]
pub fn assert_logs_once(words: &[&str], work: impl FnOnce()) {
    let lines = logged(work);
    assert!(lines.len() == 1 && words.iter().all(|word| lines[0].contains(word)), "{lines:?}");
}
