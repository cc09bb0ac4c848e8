//! Saves what only some of a world's colliders have: flags, a character, a parent, a trail and a rebound.

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::exact::{Exact, Pair, exact, plain};
use super::linear::SavedLinear;
use crate::Walker;
use crate::geom::precise;
use crate::world::bouncer::{Bouncer, Rebound};
use crate::world::character::Character;
use crate::world::family::Attachment;
use crate::world::members::Member;
use crate::world::trails::Trail;

/// Other colliders are named by the indices of their keys.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedBody {
    sensor: bool,
    turning: bool,
    character: Option<SavedCharacter>,
    attachment: Option<SavedAttachment>,
    trail: Option<SavedTrail>,
    rebound: Option<SavedRebound>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedCharacter {
    walker: Walker,
    origin: [i32; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedAttachment {
    parent: u32,
    position: Pair,
    linear: SavedLinear,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTrail {
    points: Vec<Pair>,
    solids: Vec<u32>,
    bumped: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRebound {
    speed: Exact<f32>,
    settling: bool,
    end: Pair,
}

impl SavedBody {
    /// `None` if the collider has nothing of this.
    pub fn of(Member { now, attachment, trail, bouncer, .. }: &Member) -> Option<Self> {
        let has_any = now.character.is_some() || attachment.is_some() || trail.is_some() || bouncer.is_some();
        (has_any || now.is_sensor() || now.is_turning()).then(|| Self {
            sensor: now.is_sensor(),
            turning: now.is_turning(),
            character: now.character.map(|Character { walker, origin }| SavedCharacter { walker, origin }),
            attachment: attachment.map(|Attachment { parent, position, linear }| SavedAttachment {
                parent,
                position: exact(position),
                linear: SavedLinear::of(linear),
            }),
            trail: trail.as_ref().map(|trail| SavedTrail {
                points: trail.points.iter().map(|&(point, _)| exact(point)).collect(),
                solids: trail.solids.clone(),
                bumped: trail.bumped.clone(),
            }),
            rebound: bouncer.map(|Bouncer { rebound, end, .. }| SavedRebound {
                speed: Exact(rebound.speed),
                settling: rebound.is_settling,
                end: exact(end),
            }),
        })
    }

    pub fn add_to(self, member: &mut Member) {
        for collider in [&mut member.at_start, &mut member.now] {
            (collider.body.is_sensor, collider.body.is_turning) = (self.sensor, self.turning);
            collider.character = self.character.as_ref().map(|it| Character { walker: it.walker, origin: it.origin });
        }
        member.attachment = self.attachment.map(|it| Attachment {
            parent: it.parent,
            position: plain(it.position),
            linear: it.linear.load(),
        });
        member.trail = self.trail.map(|SavedTrail { points, solids, bumped }| {
            let mut trail = Trail { points: Vec::new(), solids, bumped };
            points.into_iter().for_each(|point| trail.pass(plain(point)));
            trail
        });
        member.bouncer = self.rebound.map(|it| Bouncer {
            rebound: Rebound { speed: it.speed.0, is_settling: it.settling },
            end: plain(it.end),
            rest: None,
        });
    }
}

/// Checks that members name only members, and that no parents make a circle.
pub(super) fn check(members: &[Option<Member>]) -> Result<(), Refusal> {
    let member = |place: u32| members.get(place as usize).and_then(Option::as_ref);
    let parent = |place: u32| Some(member(place)?.attachment?.parent);
    // For each member, the first whose line of ancestors reached it.
    let mut reached_from = vec![None; members.len()];
    for (place, own) in (0..).zip(members).filter_map(|(place, it)| Some((place, it.as_ref()?))) {
        let in_trail = own.trail.iter().flat_map(|trail| trail.solids.iter().chain(&trail.bumped).copied());
        if let Some(other) = in_trail.chain(parent(place)).find(|&other| member(other).is_none()) {
            return Err(format!("collider {place} names collider {other}, which is not there").into());
        }
        if own.trail.iter().flat_map(|trail| &trail.points).any(|&(point, _)| !precise(point).is_finite()) {
            return Err(format!("the trail of collider {place} is not finite").into());
        }
        for ancestor in std::iter::successors(Some(place), |&it| parent(it)).take_while(|&it| member(it).is_some()) {
            match reached_from[ancestor as usize] {
                Some(first) if first == place => return Err(format!("collider {ancestor} is its own ancestor").into()),
                Some(_) => break,
                None => reached_from[ancestor as usize] = Some(place),
            }
        }
    }
    Ok(())
}
