//! Levels that load through the asset server.

use std::path::Path;

use bevy::asset::LoadState;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::prelude::*;
use bevy_hitmask::hitmask::{Collides, Property, Solid};
use bevy_hitmask::prelude::*;

use crate::game::{Game, at, logged};

const SET: &str = r#"<tileset name="set" tilewidth="2" tileheight="2" tilecount="2" columns="2">
 <image source="gone.png" width="4" height="2"/><tile id="1" type="ledge"/></tileset>"#;

fn map(cells: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2">
 <tileset firstgid="1" source="../sets/set.tsx"/>
 <layer name="ground" class="rock" width="3" height="2"><data encoding="csv">{cells}</data></layer>
 <objectgroup name="things" offsetx="1">
  <object id="7" name="door" type="exit" x="7" y="0" width="3" height="1" rotation="90">
   <properties><property name="to" value="cave"/></properties></object>
  <object id="8" name="start" type="spawn" x="2" y="3"><point/></object>
  <object id="9" name="note" x="0" y="0" width="9" height="9"/>
 </objectgroup></map>"#
    )
}

const PROJECT: &str = r#"{"jsonVersion": "1.5.3", "defs": {"tilesets": [], "layers": [
  {"uid": 1, "identifier": "Walls", "type": "IntGrid", "__type": "IntGrid", "gridSize": 2, "intGridValues": [{"value": 1}]}]},
 "levels": [{"identifier": "Cave", "worldX": 4, "worldY": 2, "pxWid": 4, "pxHei": 2, "layerInstances": [
  {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 2, "layerDefUid": 1,
   "intGridCsv": [0, 1]}]}]}"#;

fn rule(part: LevelPart) -> ColliderRole {
    match part.class() {
        "ledge" => ColliderRole::OneWay(Collides::Cell),
        "exit" => ColliderRole::Sensor(Collides::Cell),
        "spawn" => ColliderRole::Marker,
        class if class == "rock" || part.layer().name() == "Walls" => ColliderRole::Solid(Collides::Cell),
        _ => ColliderRole::Ignored,
    }
}

#[derive(Resource, Default)]
struct Spawns(usize);

fn game_with(files: &[(&str, &str)]) -> (Game, Dir) {
    let dir = Dir::default();
    files.iter().for_each(|(path, text)| dir.insert_asset_text(Path::new(path), text));
    let root = dir.clone();
    let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    let mut game =
        Game::prepared(HitmaskPlugin::default(), |app| _ = app.register_asset_source(AssetSourceId::Default, source));
    game.init_resource::<Spawns>().add_observer(|_: On<LevelSpawned>, mut spawns: ResMut<Spawns>| spawns.0 += 1);
    (game, dir)
}

fn load(game: &Game, path: &'static str) -> Handle<LevelFile> {
    game.world().resource::<AssetServer>().load(path)
}

/// Files load on another thread.
fn run_until(game: &mut Game, is_done: impl Fn(&World) -> bool) {
    for _ in 0..60_000 {
        game.update();
        if is_done(game.world()) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("the level never loaded");
}

#[test]
fn a_map_spawns_by_the_rule_and_again_when_it_changes() {
    let (mut game, dir) = game_with(&[("maps/a.tmx", &map("2,0,0,0,1,1")), ("sets/set.tsx", SET)]);
    game.spawn((LevelColliders::new(load(&game, "maps/a.tmx"), rule), at(10.0, 20.0)));
    run_until(&mut game, |world| world.resource::<Spawns>().0 == 1);
    assert_eq!(game.picture([10.0, 20.0], [9, 4], 1.0), "##.....#. ##.....#. ..####.#. ..####...");
    let parts = |game: &mut Game| {
        let mut query =
            game.world_mut().query::<(&Name, &LevelInfo, &Transform, Has<OneWay>, Has<Sensor>, Has<Collider>)>();
        Vec::from_iter(query.iter(game.world()).map(|it| (it.0.to_string(), it.1.clone(), *it.2, [it.3, it.4, it.5])))
    };
    let found = parts(&mut game);
    let named = |name: &'static str| found.iter().filter(move |it| it.0 == name);
    assert_eq!((found.len(), named("ground").filter(|it| it.3[0]).count()), (4, 1));
    let (door, start) = (named("door").next().unwrap(), named("start").next().unwrap());
    assert_eq!((door.1.id, &*door.1.class, door.3), (Some(7), "exit", [false, true, true]));
    assert_eq!(door.1.properties["to"], Property::String("cave".into()));
    assert_eq!((start.2.translation.xy(), start.3), (Vec2::new(3.0, -3.0), [false; 3]));

    dir.insert_asset_text(Path::new("maps/a.tmx"), &map("0,0,1,0,0,0"));
    game.world().resource::<AssetServer>().reload("maps/a.tmx");
    run_until(&mut game, |world| world.resource::<Spawns>().0 == 2);
    assert_eq!(game.picture([10.0, 20.0], [9, 4], 1.0), "....##.#. ....##.#. .......#. .........");
    assert_eq!(parts(&mut game).len(), 3);
}

#[test]
fn each_level_of_a_project_lies_in_its_place() {
    for name in ["world.ldtk", "world.json"] {
        let (mut game, _) = game_with(&[(name, PROJECT)]);
        game.spawn(LevelColliders::new(load(&game, name), rule));
        run_until(&mut game, |world| world.resource::<Spawns>().0 == 1);
        assert_eq!(game.picture([0.0, 0.0], [5, 3], 2.0), "..... ...#. .....");
        assert_eq!(game.world_mut().query::<&LevelInfo>().single(game.world()).unwrap().layer, "Cave/Walls");
    }
}

#[test]
fn a_project_gives_its_defaults_and_an_objects_mask_can_be_dug() {
    let project = r#"{"propertyTypes": [{"type": "class", "name": "exit",
        "members": [{"name": "locked", "type": "bool", "value": true}]}]}"#;
    let map = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2"><objectgroup>
        <object id="1" type="exit" x="1" y="2"><polyline points="0,0 4,0 8,0"/></object></objectgroup></map>"#;
    let (mut game, _) = game_with(&[("maps/a.tmx", map), ("game.tiled-project", project)]);
    let with_project = |settings: &mut LevelSettings| settings.project = Some("game.tiled-project".into());
    let file = game.world().resource::<AssetServer>().load_builder().with_settings(with_project).load("maps/a.tmx");
    game.spawn(LevelColliders::new(file, rule));
    run_until(&mut game, |world| world.resource::<Spawns>().0 == 1);
    let info = game.world_mut().query::<&LevelInfo>().single(game.world()).unwrap();
    assert_eq!(info.properties["locked"], Property::Bool(true));

    assert_eq!(game.picture([0.0, -1.0], [10, 1], 1.0), "##########");
    Dig::new(Collider::rectangle(2.0, 9.0), Vec2::new(4.0, 0.0)).apply(game.world_mut());
    assert_eq!(game.picture([0.0, -1.0], [10, 1], 1.0), "###..#####");
}

#[test]
fn a_level_cannot_name_a_file_outside_the_assets() {
    let (mut game, _) = game_with(&[("a.tmx", &map("1,0,0,0,0,0")), ("../sets/set.tsx", SET)]);
    game.spawn(LevelColliders::new(load(&game, "a.tmx"), rule));
    let lines = logged(|| run_until(&mut game, |world| world.resource::<Spawns>().0 == 1));
    assert!(!lines.is_empty() && lines.iter().all(|line| line.contains("outside the asset folder")), "{lines:?}");
}

#[test]
fn a_bad_file_gives_its_cause() {
    let (mut game, _) =
        game_with(&[("cut.tmx", &map("")[..90]), ("maps/a.tmx", &map("1,0,0,0,0,0")), ("sets/set.tsx", SET)]);
    let cut = load(&game, "cut.tmx");
    run_until(&mut game, |world| world.resource::<AssetServer>().load_state(&cut).is_failed());
    let LoadState::Failed(error) = game.world().resource::<AssetServer>().load_state(&cut) else { unreachable!() };
    assert!(error.to_string().contains("not a whole level"), "{error}");

    let by_art = |part: LevelPart| {
        part.object().map_or(ColliderRole::Solid(Collides::Art(Solid::Visible)), |_| ColliderRole::Ignored)
    };
    game.spawn(LevelColliders::new(load(&game, "maps/a.tmx"), by_art));
    let lines = logged(|| run_until(&mut game, |world| world.resource::<Spawns>().0 == 1));
    assert!(lines.len() == 1 && lines[0].contains("gone.png"), "{lines:?}");
}
