//! A world together with its oracle, which keeps the colliders in a map and tests every pair.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use hitmask::{Circle, Collider, Contact, Events, Filter, OwnedShape, Pose, Strike, World};

use crate::passage::{Passage, moved};
use crate::{Point, Specimen, gap, scatter};

#[derive(Clone)]
struct Member {
    collider: Collider,
    start: Point,
    /// Whether it may have been rotated, scaled or reshaped since the last update.
    is_altered: bool,
}

/// Applies each change to both the world and the oracle, and asserts that their answers agree.
#[derive(Clone, Default)]
pub struct CheckedWorld {
    pub world: World<u32>,
    pub events: Events<u32>,
    members: BTreeMap<u32, Member>,
    pairs: BTreeSet<[u32; 2]>,
}

/// The parameters of a random sequence of changes.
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

/// A random point on a grid of quarter pixels, so that the oracle's sums are exact and there are many ties.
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
        let (shape, anywhere) = (specimen.owned(), spot([0.0; 2], habits.reach, rng));
        let (world, action) = (&mut self.world, rng.u8(..20));
        let Some(member) = self.members.get_mut(&key).filter(|_| action > 0) else {
            assert_eq!(world.set_position(key, anywhere), self.members.contains_key(&key));
            let mut collider = Collider::new(shape).with_position(anywhere).with_layers(is_in, meets);
            collider = if rng.u8(..100) < habits.swept { collider.swept() } else { collider };
            let old =
                self.members.insert(key, Member { collider: collider.clone(), start: anywhere, is_altered: false });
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
            7 if here[0].is_finite() => (world.set_shape(key, shape.clone()), remade(shape)),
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
        member.is_altered |= matches!(action, 4 | 5 | 7 | 8);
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
                let strike = self.events.strikes(i).find(|&(other, _)| other == j).map(|(_, strike)| strike);
                let has_met = strike.is_some();
                assert_eq!(self.events.strikes(j).any(|(other, _)| other == i), has_met, "{i} and {j}");
                if a.collider.is_swept() || b.collider.is_swept() {
                    check_meeting(a, b, self.pairs.contains(&[i, j]), strike);
                } else {
                    assert_eq!(strike, None);
                }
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
            (member.start, member.is_altered) = (member.collider.position(), false);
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
        let mover = Collider::new(Specimen::random(rng.u8(..Specimen::KINDS), 25, rng).owned()).with_position(from);
        let (probe, limit) = (mover.shape(), habits.reach * rng.f32());
        assert!(world.overlapping(probe, filter).eq(seen().filter(|(_, it)| it.overlaps(probe)).map(|(key, _)| key)));
        assert!(world.at_point(to, filter).eq(seen().filter(|(_, it)| it.contains_point(to)).map(|(key, _)| key)));

        let (mut right, mut hits) =
            (Vec::from_iter(seen().filter_map(|(key, it)| Some((key, it.raycast(from, to)?)))), Vec::new());
        right.sort_by(|a, b| a.1.t.partial_cmp(&b.1.t).expect("times are numbers"));
        world.raycast_all(from, to, filter, &mut hits);
        assert_eq!(hits, right);
        // Together, two colliders also close the corner between them, which a ray passes when it meets either alone.
        let (hit, first) = (world.raycast(from, to, filter), right.first().map_or(f32::INFINITY, |(_, hit)| hit.t));
        assert!(hit.map_or(f32::INFINITY, |(_, hit)| hit.t) <= first, "{hit:?} for {right:?}");
        if let Some((key, hit)) = hit {
            let is_at_corner = gap(hit.point, hit.point.map(f32::round)) < 1e-3;
            let is_on_it = seen().any(|(other, it)| other == key && it.nearest_to(hit.point, 1e-2).is_some());
            let is_first = right.iter().any(|(other, it)| (*other, it.t) == (key, hit.t));
            assert!(is_on_it && (is_first || is_at_corner), "{hit:?} for {right:?}");
        }
        let obstacles = seen().map(|(key, _)| (key, &self.members[&key].collider)).collect();
        check_cast(&mover, to, &obstacles, world.cast(probe, to, filter));
        if let Some((key, it)) = seen().find(|(_, it)| probe.cast(to, *it).is_some()) {
            let alone = Filter::ALL.matching(|other| other == key);
            assert_eq!(world.cast(probe, to, alone), probe.cast(to, it).map(|strike| (key, strike)));
        }
        if let Some(&(key, hit)) = right.first() {
            assert_eq!(world.raycast(from, to, Filter::ALL.matching(|other| other == key)), Some((key, hit)));
        }
        let points = seen().filter_map(|(key, it)| Some((key, it.nearest_to(to, limit)?)));
        assert_eq!(
            world.nearest(to, limit, filter),
            points.reduce(|a, b| if gap(to, b.1) < gap(to, a.1) { b } else { a })
        );
    }
}

impl Member {
    /// The collider where its move starts, and its motion. With an end that is not finite, it has none.
    fn start_and_motion(&self) -> (Collider, Point) {
        let end = self.collider.position();
        if !(self.start[0] + end[0]).is_finite() {
            return (self.collider.clone(), [0.0; 2]);
        }
        (self.collider.clone().with_position(self.start), [0, 1].map(|axis| end[axis] - self.start[axis]))
    }
}

/// Checks the first strike of `a` on `b`, or that there was none. At least one of them is swept.
fn check_meeting(a: &Member, b: &Member, was_pair: bool, strike: Option<Strike>) {
    let ((mover, own), (obstacle, theirs)) = (a.start_and_motion(), b.start_and_motion());
    let motion = [0, 1].map(|axis| own[axis] - theirs[axis]);
    let passage = Passage { mover: &mover, obstacle: &obstacle, motion };
    let case = || format!("{mover:?} by {own:?} and {obstacle:?} by {theirs:?}: {strike:?}");
    let (is_inside, is_altered) = (passage.starts_overlapping(), a.is_altered || b.is_altered);
    let overlaps_now = a.collider.shape().overlaps(b.collider.shape());
    let Some(strike) = strike else {
        let start_counts = !(is_inside && (was_pair || is_altered));
        assert!(was_pair || !overlaps_now, "a pair starts with no strike: {}", case());
        assert!(!(is_inside && start_counts && passage.is_on_pixels()), "{}", case());
        return assert!(!passage.must_hit(start_counts), "{}", case());
    };
    if strike.started_inside {
        assert!(is_inside && !was_pair, "{}", case());
    } else if passage.is_on_pixels() {
        assert!(overlaps_now || passage.may_hit(), "{}", case());
        assert!(is_altered || !is_inside || [own, theirs] != [[0.0; 2]; 2], "{}", case());
    } else {
        let point = [0, 1].map(|axis| strike.point[axis] - theirs[axis] * strike.t);
        assert!(is_inside && is_altered || passage.touches_at(strike.t, point), "{}", case());
    }
}

/// Checks a cast among `seen`: it passes through nothing, ends free, and strikes only what is near its way.
fn check_cast(mover: &Collider, motion: Point, seen: &BTreeMap<u32, &Collider>, hit: Option<(u32, Strike)>) {
    let case = || format!("{mover:?} by {motion:?}: {hit:?}");
    if let Some((key, strike)) = hit {
        let passage = Passage { mover, obstacle: seen[&key], motion };
        if strike.started_inside {
            return assert!(passage.starts_overlapping(), "{}", case());
        }
        let is_near =
            if passage.is_on_pixels() { passage.may_hit() } else { passage.touches_at(strike.t, strike.point) };
        assert!(is_near, "{}", case());
    }
    // It may start inside one collider while another, with a smaller key, stops it at once.
    if hit.is_some_and(|(_, strike)| strike.t == 0.0 && strike.moved == [0.0; 2]) {
        return;
    }
    let motion = hit.map_or(motion, |(_, strike)| strike.moved);
    let end = moved(mover, motion);
    for obstacle in seen.values() {
        let passage = Passage { mover, obstacle, motion };
        let is_free = |it: Contact| !passage.is_on_pixels() && it.depth < 0.01;
        assert!(!passage.must_hit(true) && obstacle.shape().contact(end.shape()).is_none_or(is_free), "{}", case());
    }
}
