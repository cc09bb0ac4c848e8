//! Pairs, poses, lists and crowds.

use arbitrary::Arbitrary;
use hitmask::{Baked, HitMap, Hits, PairFinder, Placed, Shape};
use hitmask_tests::{PixelSet, first_of};

use crate::masks::{Sprite, Sprites};
use crate::values::{Origin, Posture, Vector, floats};

#[derive(Arbitrary, Debug)]
pub enum Query {
    Pair(Origin, [(u8, [i8; 2]); 2]),
    Posed(u8, [i8; 2], u8, Posture),
    Transformed(u8, [i8; 2], u8, [Vector; 3]),
    BothPosed([(u8, Posture); 2]),
    List(Origin, [u8; 2], Vec<[i8; 2]>),
    Crowd(u8, Vec<Option<(u8, Origin, [i8; 2])>>),
}

/// Buffers that are reused between calls, as in a game, to catch stale data from one call affecting the next.
#[derive(Default)]
pub struct Buffers {
    pub baked: Baked,
    finder: PairFinder,
    hits: Hits,
}

/// Checks every pair query between a sprite and `shape`. `holds` says whether the shape covers a world pixel.
pub fn check_shape(sprite: &Sprite, at: [i32; 2], shape: impl Shape, holds: impl Fn([i32; 2]) -> bool) {
    let world = sprite.picture.solid().map(|[x, y]| [x + at[0], y + at[1]]);
    check_shared(sprite.mask.at(at), shape, &world.filter(|&pixel| holds(pixel)).map(|p| p.map(i64::from)).collect());
}

fn check_shared(placed: Placed, shape: impl Shape, shared: &PixelSet) {
    assert_eq!(placed.overlaps(shape), !shared.is_empty());
    assert_eq!((placed.overlap_area(shape), placed.first_overlap(shape)), (shared.len() as u64, first_of(shared)));
    assert_eq!(placed.overlap_mask(shape).unwrap().mask().count(), shared.len() as u64);
}

impl Query {
    pub fn check(self, sprites: &Sprites, Buffers { baked, finder, hits }: &mut Buffers) {
        match self {
            Self::Pair(origin, pair) => {
                let [(a, here), (b, there)] = pair.map(|(slot, at)| (sprites.get(slot), origin.plus(at)));
                check_shared(a.mask.at(here), b.mask.at(there), &a.picture.shared(here, &b.picture, there).collect());
            }
            Self::Posed(slot, at, other, posture) => {
                let posed = sprites.get(other).mask.posed(posture.pose());
                check_shape(sprites.get(slot), at.map(i32::from), posed, |pixel| posed.contains(pixel));
            }
            Self::Transformed(slot, at, other, columns) => {
                let [[a, b], [c, d], [x, y]] = columns.map(floats);
                let posed = sprites.get(other).mask.transformed([a / 32.0, b / 32.0, c / 32.0, d / 32.0, x, y]);
                check_shape(sprites.get(slot), at.map(i32::from), posed, |pixel| posed.contains(pixel));
            }
            Self::BothPosed([(a, first), (b, second)]) => {
                // A query's cost grows with the area that the two share, so one of them must be small.
                if first.is_small() {
                    let (a, b) = (sprites.get(a).mask.posed(first.pose()), sprites.get(b).mask.posed(second.pose()));
                    a.bake_into(baked).unwrap();
                    let placed = baked.placed();
                    let right = (placed.overlaps(b), placed.overlap_area(b), placed.first_overlap(b));
                    assert_eq!((a.overlaps(b), a.overlap_area(b), a.first_overlap(b)), right);
                    assert_eq!((b.overlaps(a), b.overlap_area(a), b.first_overlap(a)), right);
                }
            }
            Self::List(origin, slots, offsets) => {
                let ([a, b], here) = (slots.map(|slot| sprites.get(slot)), origin.plus([0, 0]));
                let list: Vec<[i32; 2]> = offsets.into_iter().take(70).map(|offset| origin.plus(offset)).collect();
                let right: Vec<usize> =
                    (0..list.len()).filter(|&index| a.picture.overlaps(here, &b.picture, list[index])).collect();
                a.mask.at(here).hits(&list, |&there| b.mask.at(there), hits);
                assert_eq!(hits.iter().collect::<Vec<_>>(), right);
                let map = HitMap::new(&a.mask, &b.mask).unwrap();
                map.hits(here, &list, |&there| there, hits);
                assert_eq!(hits.iter().collect::<Vec<_>>(), right);
                assert_eq!(map.hits_any(here, &list, |&there| there), !right.is_empty());
                assert_eq!(a.mask.at(here).hits_any(&list, |&there| b.mask.at(there)), !right.is_empty());
            }
            Self::Crowd(split, members) => {
                let place = |(slot, origin, at): (u8, Origin, _)| sprites.get(slot).mask.at(origin.plus(at));
                let crowd: Vec<Option<Placed>> = members.into_iter().take(150).map(|item| item.map(place)).collect();
                let (count, split) = (crowd.len() as u32, u32::from(split).min(crowd.len() as u32));
                let mut right: Vec<[u32; 2]> = (0..count).flat_map(|i| (i + 1..count).map(move |j| [i, j])).collect();
                right.retain(|&[i, j]| crowd[i as usize].is_some_and(|a| a.overlaps(crowd[j as usize])));
                assert_eq!(finder.within(&crowd, |&placed| placed), right);
                right.retain(|&[i, j]| i < split && j >= split);
                right.iter_mut().for_each(|[_, j]| *j -= split);
                let (first, second) = crowd.split_at(split as usize);
                assert_eq!(finder.between(first, |&placed| placed, second, |&placed| placed), right);
            }
        }
    }
}
