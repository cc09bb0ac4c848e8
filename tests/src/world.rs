//! A world beside its oracle: a map of colliders, and a test of every pair.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use hitmask::{AnyShape, Baked, Circle, Collider, Events, Filter, Mask, OwnedShape, Pose, Rect, World, snap};

use crate::{Point, Specimen, gap, scatter, stepped};

#[derive(Clone)]
struct Member {
    collider: Collider,
    has_pixels: bool,
    start: Point,
}

/// Each change is made to both, and each answer of the world is asserted.
#[derive(Clone, Default)]
pub struct CheckedWorld {
    pub world: World<u32>,
    pub events: Events<u32>,
    members: BTreeMap<u32, Member>,
    pairs: BTreeSet<[u32; 2]>,
}

/// What a history is made of.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    pub keys: u32,
    pub reach: f32,
    /// How many different layers colliders have, and the percentage that is swept.
    pub classes: u32,
    pub swept: u8,
}

impl Habits {
    pub fn random(rng: &mut Rng) -> Self {
        let mut any = |choices: [u32; 4]| choices[rng.u32(..4) as usize];
        let (keys, classes, swept) = (any([3, 20, 90, 150]), any([1, 2, 4, 40]), any([0, 0, 5, 60]) as u8);
        Self { keys, reach: (any([2, 10, 15, 30]) * keys.isqrt()) as f32, classes, swept }
    }
}

/// Whole quarters, so that the oracle's sums are exact and there are many ties.
fn spot(center: Point, reach: f32, rng: &mut Rng) -> Point {
    scatter(center, reach, rng).map(|value| (4.0 * value).round() / 4.0)
}

impl CheckedWorld {
    /// One random change of a random key, which may be unknown.
    pub fn change(&mut self, habits: Habits, rng: &mut Rng) {
        let key = rng.u32(..habits.keys).wrapping_mul(0x9e37_79b9);
        let class = rng.u32(..habits.classes);
        let (is_in, meets) = if habits.classes == 1 { (1, 1) } else { (1 + class % 5, (3 + class * 5) % 8) };
        let specimen = Specimen::random(rng.u8(..Specimen::KINDS), 20, rng);
        let (shape, has_pixels, anywhere) =
            (specimen.owned(), specimen.has_pixels(), spot([0.0; 2], habits.reach, rng));
        let (world, action) = (&mut self.world, rng.u8(..20));
        let Some(member) = self.members.get_mut(&key).filter(|_| action > 0) else {
            assert_eq!(world.set_position(key, anywhere), self.members.contains_key(&key));
            let mut collider = Collider::new(shape).with_position(anywhere).with_layers(is_in, meets);
            collider = if rng.u8(..100) < habits.swept { collider.swept() } else { collider };
            let old = self.members.insert(key, Member { collider: collider.clone(), has_pixels, start: anywhere });
            return assert_eq!(world.insert(key, collider).is_some(), old.is_some());
        };
        let (collider, reach) = (member.collider.clone(), [2.0, 9.0, 150.0][rng.u32(..3) as usize]);
        let here = collider.position();
        let near = if here[0].is_finite() { spot(here, reach, rng) } else { anywhere };
        let pose = Pose::new(near).with_pivot([3.0, 1.0]).with_rotation(rng.f32() * 7.0).with_scale([-1.0, 1.5]);
        let transform = [0.0, 1.0, -2.0, 0.5 * f32::from(rng.bool()), near[0], near[1]];
        let remade = |shape: OwnedShape| {
            let fresh = Collider::new(shape).with_layers(collider.layers().0, collider.layers().1);
            let fresh =
                collider.pose().map_or(fresh.clone().with_transform(collider.transform()), |it| fresh.with_pose(it));
            if collider.is_swept() { fresh.swept() } else { fresh }
        };
        let is_known;
        (is_known, member.collider) = match action {
            1 | 2 => {
                assert!(world.remove(key).is_some() && world.remove(key).is_none());
                return drop(self.members.remove(&key));
            }
            3 => {
                member.start = anywhere;
                (world.teleport(key, anywhere), collider.with_position(anywhere))
            }
            4 => (world.set_pose(key, pose), collider.with_pose(pose)),
            5 if here[0].is_finite() => (world.set_transform(key, transform), collider.with_transform(transform)),
            6 => (world.set_layers(key, is_in, meets), collider.with_layers(is_in, meets)),
            7 if here[0].is_finite() => {
                member.has_pixels = has_pixels;
                (world.set_shape(key, shape.clone()), remade(shape))
            }
            8 if here[0].is_finite() && collider.mask().is_some() => {
                let mask = world.mask_mut(key).expect("it has a mask");
                mask.erase(Circle::new(scatter([9.0; 2], 9.0, rng), 5.0));
                (true, remade(mask.clone().into()))
            }
            9 if collider.pose().is_some() && rng.bool() => {
                (world.set_position(key, [f32::NAN; 2]), collider.with_position([f32::NAN; 2]))
            }
            _ => (world.set_position(key, near), collider.with_position(near)),
        };
        assert!(is_known);
    }

    pub fn update(&mut self) {
        self.world.update(&mut self.events);
        let mut now = BTreeSet::new();
        for (&i, a) in &self.members {
            for (&j, b) in self.members.range(i..).skip(1) {
                let ((a_in, a_meets), (b_in, b_meets)) = (a.collider.layers(), b.collider.layers());
                if a_in & b_meets == 0 || b_in & a_meets == 0 {
                    continue;
                }
                let is_swept = a.collider.is_swept() || b.collider.is_swept();
                let has_met = is_swept && met_on_the_way(a, b, self.pairs.contains(&[i, j]));
                assert_eq!(self.events.strikes(i).any(|(other, _)| other == j), has_met, "{i} and {j}");
                let is_new = !self.pairs.contains(&[i, j]) && a.collider.shape().overlaps(b.collider.shape());
                assert!(has_met || !(is_swept && is_new), "{i} and {j} start with no strike");
                now.extend((has_met || a.collider.shape().overlaps(b.collider.shape())).then_some([i, j]));
            }
        }
        assert_eq!(Vec::from_iter(self.world.pairs()), Vec::from_iter(now.iter().copied()));
        assert!(self.events.started().iter().eq(now.difference(&self.pairs)));
        assert!(self.events.stopped().iter().eq(self.pairs.difference(&now)));
        assert!(self.world.keys().eq(self.members.keys().copied()) && self.world.len() == self.members.len());
        for (&key, member) in &mut self.members {
            let partners = now.iter().filter(|pair| pair.contains(&key)).map(|[a, b]| a ^ b ^ key);
            assert!(self.world.touching(key).eq(BTreeSet::from_iter(partners)));
            assert!(self.events.strikes(key).is_sorted_by_key(|(_, strike)| strike.t));
            member.start = member.collider.position();
        }
        self.pairs = now;
    }

    /// Asks each kind of query once.
    pub fn query(&self, habits: Habits, rng: &mut Rng) {
        let (layers, except) = (rng.u32(1..8), rng.u32(..habits.keys).wrapping_mul(0x9e37_79b9));
        let (world, filter) = (&self.world, Filter::layers(layers).except(except).except(1));
        let seen = || {
            let members =
                self.members.iter().filter(|(key, it)| **key != except && it.collider.layers().0 & layers != 0);
            members.map(|(&key, member)| (key, member.collider.shape()))
        };
        let [from, to] = [(); 2].map(|()| spot([0.0; 2], habits.reach, rng));
        let probe = Collider::new(Specimen::random(rng.u8(..Specimen::KINDS), 25, rng).owned()).with_position(from);
        let (probe, limit) = (probe.shape(), habits.reach * rng.f32());
        assert!(world.overlapping(probe, filter).eq(seen().filter(|(_, it)| it.overlaps(probe)).map(|(key, _)| key)));
        assert!(world.at_point(to, filter).eq(seen().filter(|(_, it)| it.contains_point(to)).map(|(key, _)| key)));

        let (mut right, mut hits) =
            (Vec::from_iter(seen().filter_map(|(key, it)| Some((key, it.raycast(from, to)?)))), Vec::new());
        right.sort_by(|a, b| a.1.t.partial_cmp(&b.1.t).expect("times are numbers"));
        world.raycast_all(from, to, filter, &mut hits);
        assert_eq!((world.raycast(from, to, filter), &hits), (right.first().copied(), &right));
        let strikes = seen().filter_map(|(key, it)| Some((key, probe.cast(to, it)?)));
        assert_eq!(world.cast(probe, to, filter), strikes.reduce(|a, b| if b.1.t < a.1.t { b } else { a }));
        let points = seen().filter_map(|(key, it)| Some((key, it.nearest_to(to, limit)?)));
        assert_eq!(
            world.nearest(to, limit, filter),
            points.reduce(|a, b| if gap(to, b.1) < gap(to, a.1) { b } else { a })
        );
    }
}

fn met_on_the_way(a: &Member, b: &Member, was_pair: bool) -> bool {
    let ends = |it: &Member| {
        let end = it.collider.position();
        if (it.start[0] + end[0]).is_finite() { [it.start, end] } else { [[0.0; 2]; 2] }
    };
    let ([a_from, a_to], [b_from, b_to]) = (ends(a), ends(b));
    if !a.has_pixels && !b.has_pixels {
        let motion = [0, 1].map(|it| (a_to[it] - a_from[it]) - (b_to[it] - b_from[it]));
        if motion == [0.0; 2] {
            return !was_pair && a.collider.shape().overlaps(b.collider.shape());
        }
        let start = a.collider.clone().with_position([0, 1].map(|it| a.collider.position()[it] - motion[it]));
        let strike = start.shape().cast(motion, b.collider.shape());
        return strike.is_some_and(|strike| !(was_pair && strike.t == 0.0));
    }
    let motion = [0, 1].map(|it| (snap(a_to)[it] - snap(a_from)[it]) - (snap(b_to)[it] - snap(b_from)[it]));
    let (Some(first), Some(second)) = (a.collider.shape().bounds(), b.collider.shape().bounds()) else { return false };
    if (0..2).any(|it| first.position[it].abs_diff(second.position[it]) > motion[it].unsigned_abs() + 150) {
        return false;
    }
    let (first, second) = (pixels(a.collider.shape(), first), pixels(b.collider.shape(), second));
    let is_blocked =
        |by: [i32; 2]| first.mask().at([0, 1].map(|it| first.position()[it] - motion[it] + by[it])).overlaps(&second);
    if is_blocked([0, 0]) { !was_pair } else { stepped(motion, is_blocked).is_some() }
}

fn pixels(shape: AnyShape, bounds: Rect) -> Baked {
    let mut all = Mask::new(bounds.size[0], bounds.size[1]).expect("test shapes are small");
    all.fill();
    all.at(bounds.position).overlap_mask(shape).expect("test shapes are small")
}
