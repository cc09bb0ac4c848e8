//! The rules. Everything that changes is in [`Battle`], so a clone of one is a saved game.

use std::{
    collections::BTreeMap,
    f32::consts::{FRAC_PI_2, TAU},
    time::{Duration, Instant},
};

use fastrand::Rng;
use glam::{Vec2, vec2};
use hitmask::{Capsule, Circle, Collider, Events, Filter, Pose, World};
use image::Rgba;

use super::{
    art::{Art, CYAN, Figure, GOLD, PINK, WHITE},
    attack::{self, Bullet},
};
use crate::canvas::SIZE;

pub const SHIP_SPEED: f32 = 3.0;
pub const HALO_RADIUS: f32 = 30.0;
pub const LASER_RADIUS: f32 = 8.0;
pub const BOSS_HEALTH: u32 = 2400;
pub const FULL_CHARGE: u32 = 120;
pub const SHIELDS: u32 = 5;
/// Where the turrets are, from the boss's centre.
pub const TURRETS: [Vec2; 2] = [vec2(-84.0, 88.0), vec2(84.0, 88.0)];
const TURRET_HEALTH: u32 = 90;
const SHIELD_ORBIT: f32 = 155.0;
pub const SPARK_LIFE: u32 = 18;
const TURN_RATE: f32 = 0.06;
/// Several times the thickness of a shield.
const SHOT_SPEED: f32 = 64.0;
const SAFE_STEPS: u32 = 120;

/// The collision layers.
const PLAYER: u32 = 1;
const WEAPONS: u32 = 2;
const ENEMIES: u32 = 4;
pub const BULLETS: u32 = 8;

/// Each pair has its smaller key first, so the patterns in [`Battle::react`] depend on the order of these variants.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Ship,
    Halo,
    Laser,
    Boss,
    Turret(usize),
    /// A part of the boss that has no shape. It turns, and the shields are its parts.
    Hub,
    Shield(u32),
    Shot(u32),
    Bullet(u32),
}

#[derive(Clone)]
pub struct Shot {
    pub center: Vec2,
    pub heading: Vec2,
}

#[derive(Clone)]
pub struct Spark {
    pub center: Vec2,
    pub radius: f32,
    pub color: Rgba<u8>,
    pub born: u32,
}

#[derive(Clone, Default)]
pub struct Tally {
    pub score: u32,
    pub grazes: u32,
    pub burnt: u32,
    pub shots_landed: u32,
    pub shots_blocked: u32,
    pub shots_lost: u32,
    pub turrets_destroyed: u32,
}

#[derive(Clone)]
pub struct Battle {
    pub world: World<Key>,
    rng: Rng,
    twist: f32,
    next_id: u32,
    pub clock: u32,
    pub wave: u32,
    pub boss_health: u32,
    turret_health: [u32; TURRETS.len()],
    pub ship: Vec2,
    pub heading: Vec2,
    pub lives: u32,
    pub safe_until: u32,
    pub charge: u32,
    pub laser_end: Option<Vec2>,
    pub bullets: BTreeMap<u32, Bullet>,
    pub shots: BTreeMap<u32, Shot>,
    pub sparks: Vec<Spark>,
    pub tally: Tally,
}

impl Battle {
    pub fn new(art: &Art, seed: u64) -> Self {
        let (mut rng, ship) = (Rng::with_seed(seed), vec2(400.0, 500.0));
        let mut battle = Self {
            world: World::new(),
            twist: TAU * rng.f32(),
            rng,
            next_id: 0,
            clock: 0,
            wave: 0,
            boss_health: BOSS_HEALTH,
            turret_health: [0; TURRETS.len()],
            ship,
            heading: Vec2::NEG_Y,
            lives: 3,
            safe_until: 0,
            charge: FULL_CHARGE / 2,
            laser_end: None,
            bullets: BTreeMap::new(),
            shots: BTreeMap::new(),
            sparks: Vec::new(),
            tally: Tally::default(),
        };
        let halo = Collider::new(Circle::new(Vec2::ZERO, HALO_RADIUS));
        battle.world.insert(Key::Ship, art.ship.collider(ship, -FRAC_PI_2).with_layers(PLAYER, BULLETS | ENEMIES));
        battle.add_part(Key::Halo, Key::Ship, halo.with_layers(PLAYER, BULLETS));
        let boss = art.boss[0].collider(battle.boss(), 0.0);
        battle.world.insert(Key::Boss, boss.with_layers(ENEMIES, PLAYER | WEAPONS));
        battle.add_part(Key::Hub, Key::Boss, Collider::empty());
        for index in 0..SHIELDS {
            let angle = TAU * index as f32 / SHIELDS as f32;
            let shield = art.shield.collider(Vec2::from_angle(angle) * SHIELD_ORBIT, angle);
            battle.add_part(Key::Shield(index), Key::Hub, shield.with_layers(ENEMIES, PLAYER | WEAPONS));
        }
        battle.mount_turrets(art);
        battle
    }

    fn add_part(&mut self, part: Key, parent: Key, collider: Collider) {
        self.world.insert(part, collider);
        self.world.attach(part, parent);
    }

    fn mount_turrets(&mut self, art: &Art) {
        self.turret_health.fill(TURRET_HEALTH);
        for (index, place) in TURRETS.into_iter().enumerate() {
            let turret = art.turret.collider(place, FRAC_PI_2).with_layers(ENEMIES, PLAYER | WEAPONS);
            self.add_part(Key::Turret(index), Key::Boss, turret);
        }
    }

    pub fn boss(&self) -> Vec2 {
        let time = self.clock as f32 / 240.0;
        vec2(400.0 + 50.0 * time.sin(), 215.0 + 12.0 * (2.0 * time).sin())
    }

    pub fn boss_frame<'a>(&self, art: &'a Art) -> &'a Figure {
        &art.boss[self.clock as usize / 3 % art.boss.len()]
    }

    /// Plays one step, and returns the time that `World::update` took.
    pub fn step(&mut self, art: &Art, events: &mut Events<Key>, steering: Vec2, wants_laser: bool) -> Duration {
        self.move_enemies(art);
        self.move_ship(art, steering);
        self.fire(art, wants_laser);
        let start = Instant::now();
        self.world.update(events);
        let time = start.elapsed();
        self.react(events);
        self.stop_shots(events);
        if self.boss_health == 0 {
            self.burst(self.boss(), 900.0, GOLD);
            (self.wave, self.boss_health, self.lives) = (self.wave + 1, BOSS_HEALTH, self.lives + 1);
            self.tally.score += 5000;
            self.mount_turrets(art);
        }
        self.clock += 1;
        self.sparks.retain(|spark| self.clock - spark.born < SPARK_LIFE);
        time
    }

    fn move_enemies(&mut self, art: &Art) {
        self.world.set_shape(Key::Boss, self.boss_frame(art).mask.clone());
        self.world.set_position(Key::Boss, self.boss());
        self.world.set_pose(Key::Hub, Pose::new(Vec2::ZERO).with_rotation(-(self.clock as f32) / 90.0));
        let mut volley = attack::volley(self.clock, self.wave, self.twist, self.boss(), self.ship, &mut self.rng);
        for (index, place) in TURRETS.into_iter().enumerate() {
            let aim = (self.ship - self.boss() - place).to_angle();
            if self.world.set_pose(Key::Turret(index), art.turret.pose(place, aim)) {
                volley.extend(attack::turret_shot(self.clock, self.boss() + place, aim));
            }
        }
        for bullet in volley {
            let collider = art.bullets[bullet.kind].collider(bullet.center, bullet.angle);
            self.world.insert(Key::Bullet(self.next_id), collider.with_layers(BULLETS, PLAYER | WEAPONS));
            self.bullets.insert(self.next_id, bullet);
            self.next_id += 1;
        }
        self.bullets.retain(|&id, bullet| {
            bullet.angle += bullet.curl;
            bullet.center += bullet.velocity();
            self.world.set_pose(Key::Bullet(id), art.bullets[bullet.kind].pose(bullet.center, bullet.angle));
            is_in_view(bullet.center) || self.world.remove(Key::Bullet(id)).is_none()
        });
    }

    fn move_ship(&mut self, art: &Art, steering: Vec2) {
        let margin = vec2(14.0, 44.0);
        self.ship = (self.ship + steering * SHIP_SPEED).clamp(margin, SIZE.as_vec2() - margin);
        let turn = self.heading.angle_to((self.boss() - self.ship).normalize_or(self.heading));
        self.heading = Vec2::from_angle(self.heading.to_angle() + turn.clamp(-TURN_RATE, TURN_RATE));
        self.world.set_pose(Key::Ship, art.ship.pose(self.ship, self.heading.to_angle()));
    }

    fn fire(&mut self, art: &Art, wants_laser: bool) {
        self.laser_end = (wants_laser && self.charge > 0).then(|| {
            let far = self.ship + self.heading * 1000.0;
            self.world.raycast(self.ship, far, Filter::layers(ENEMIES)).map_or(far, |(_, hit)| hit.point.into())
        });
        if let Some(end) = self.laser_end {
            self.charge -= 1;
            let laser = Collider::new(Capsule::new(self.ship, end, LASER_RADIUS));
            self.world.insert(Key::Laser, laser.with_layers(WEAPONS, ENEMIES | BULLETS));
        } else {
            self.world.remove(Key::Laser);
            if self.clock.is_multiple_of(2) {
                let angle = self.heading.to_angle() + 0.1 * (self.rng.f32() - 0.5);
                let collider = art.shot.collider(self.ship, angle).with_layers(WEAPONS, ENEMIES).swept();
                self.world.insert(Key::Shot(self.next_id), collider);
                self.shots.insert(self.next_id, Shot { center: self.ship, heading: Vec2::from_angle(angle) });
                self.next_id += 1;
            }
        }
        for (&id, shot) in &mut self.shots {
            shot.center += shot.heading * SHOT_SPEED;
            self.world.set_position(Key::Shot(id), shot.center);
        }
    }

    fn react(&mut self, events: &Events<Key>) {
        for &pair in events.started() {
            match pair {
                [Key::Halo, Key::Bullet(id)] => _ = self.bullets.entry(id).and_modify(|it| it.is_grazing = true),
                [Key::Laser, Key::Bullet(id)] => {
                    self.pop(id);
                    self.tally.burnt += 1;
                }
                _ => {}
            }
        }
        // A graze scores only once the bullet has passed.
        for &pair in events.stopped() {
            if let [Key::Halo, Key::Bullet(id)] = pair
                && let Some(bullet) = self.bullets.get_mut(&id)
            {
                bullet.is_grazing = false;
                self.charge = (self.charge + 1).min(FULL_CHARGE);
                self.tally.grazes += 1;
                self.tally.score += 20;
            }
        }
        let burning = self.world.touching(Key::Laser).find(|key| matches!(key, Key::Boss | Key::Turret(_)));
        if let Some(target) = burning {
            self.hurt(target, 4);
        }
        if self.clock >= self.safe_until && self.world.touching(Key::Ship).next().is_some() {
            (self.lives, self.safe_until) = (self.lives - 1, self.clock + SAFE_STEPS);
            self.burst(self.ship, 90.0, PINK);
        }
    }

    fn stop_shots(&mut self, events: &Events<Key>) {
        for (id, shot) in std::mem::take(&mut self.shots) {
            match events.strikes(Key::Shot(id)).next() {
                Some((target @ (Key::Boss | Key::Turret(_)), strike)) => {
                    self.tally.shots_landed += 1;
                    self.hurt(target, 2);
                    self.spark(strike.point.into(), 12.0, CYAN);
                }
                Some((_, strike)) => {
                    self.tally.shots_blocked += 1;
                    self.spark(strike.point.into(), 8.0, GOLD);
                }
                None if is_in_view(shot.center) => {
                    self.shots.insert(id, shot);
                    continue;
                }
                None => self.tally.shots_lost += 1,
            }
            self.world.remove(Key::Shot(id));
        }
    }

    fn hurt(&mut self, target: Key, damage: u32) {
        self.tally.score += damage;
        let Key::Turret(index) = target else {
            self.boss_health = self.boss_health.saturating_sub(damage);
            return;
        };
        self.turret_health[index] = self.turret_health[index].saturating_sub(damage);
        if self.turret_health[index] == 0 && self.world.remove(target).is_some() {
            self.burst(self.boss() + TURRETS[index], 70.0, GOLD);
            self.tally.turrets_destroyed += 1;
        }
    }

    /// Removes the bullets around a point.
    fn burst(&mut self, center: Vec2, radius: f32, color: Rgba<u8>) {
        let caught: Vec<Key> = self.world.overlapping(Circle::new(center, radius), Filter::layers(BULLETS)).collect();
        for key in caught {
            if let Key::Bullet(id) = key {
                self.pop(id);
            }
        }
        self.spark(center, radius, color);
    }

    fn pop(&mut self, id: u32) {
        self.world.remove(Key::Bullet(id));
        if let Some(bullet) = self.bullets.remove(&id) {
            self.spark(bullet.center, 6.0, WHITE);
        }
    }

    fn spark(&mut self, center: Vec2, radius: f32, color: Rgba<u8>) {
        self.sparks.push(Spark { center, radius, color, born: self.clock });
    }
}

fn is_in_view(point: Vec2) -> bool {
    point.cmpgt(Vec2::splat(-10.0)).all() && point.cmplt(SIZE.as_vec2() + 10.0).all()
}
