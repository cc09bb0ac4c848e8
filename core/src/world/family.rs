//! Which colliders are parts of which. Only those that have a parent or parts are listed.

use glam::DMat2;
use rustc_hash::FxHashMap;

use super::body::Linear;
use crate::geom::{precise, rounded};

/// A part's own numbers, which are in its parent's frame.
#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    pub parent: u32,
    pub position: [f32; 2],
    pub linear: Linear,
}

/// The parts of one parent form a linked list, so that attaching and detaching take constant time.
#[derive(Clone, Copy)]
struct Ties {
    attachment: Option<Attachment>,
    /// The ancestor that has no parent, or the collider itself.
    head: u32,
    first_part: Option<u32>,
    previous: Option<u32>,
    next: Option<u32>,
}

#[derive(Clone, Default)]
pub(crate) struct Families(FxHashMap<u32, Ties>);

impl Families {
    /// The parts must be distinct, and make no circle.
    pub fn of(parts: &mut dyn Iterator<Item = (u32, Attachment)>) -> Self {
        let mut families = Self::default();
        parts.for_each(|(part, attachment)| families.link(part, attachment));
        let heads = Vec::from_iter(families.0.iter().filter(|(_, it)| it.attachment.is_none()).map(|(&slot, _)| slot));
        heads.into_iter().for_each(|head| families.set_head(head, head));
        families
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, slot: u32) -> bool {
        self.0.contains_key(&slot)
    }

    pub fn attachment(&self, slot: u32) -> Option<Attachment> {
        self.0.get(&slot)?.attachment
    }

    pub fn attachment_mut(&mut self, slot: u32) -> Option<&mut Attachment> {
        self.0.get_mut(&slot)?.attachment.as_mut()
    }

    pub fn parent(&self, slot: u32) -> Option<u32> {
        Some(self.attachment(slot)?.parent)
    }

    pub fn head(&self, slot: u32) -> u32 {
        self.0.get(&slot).map_or(slot, |ties| ties.head)
    }

    /// The collider, and then each of its ancestors.
    pub fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(slot), |&slot| self.parent(slot))
    }

    /// The collider after `slot` among `top` and its descendants. Each parent comes before its parts.
    pub fn after(&self, slot: u32, top: u32) -> Option<u32> {
        let sibling = || self.lineage(slot).take_while(|&it| it != top).find_map(|it| self.0[&it].next);
        self.0.get(&slot)?.first_part.or_else(sibling)
    }

    /// `top`, and then its descendants.
    pub fn subtree(&self, top: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(top), move |&slot| self.after(slot, top))
    }

    /// Whether attaching `part` to `parent` would make it its own ancestor.
    pub fn would_circle(&self, part: u32, parent: u32) -> bool {
        self.head(part) == self.head(parent) && self.lineage(parent).any(|it| it == part)
    }

    /// The part must have no parent, and this must not make a circle.
    pub fn attach(&mut self, part: u32, attachment: Attachment) {
        self.link(part, attachment);
        self.set_head(part, self.head(attachment.parent));
    }

    fn link(&mut self, part: u32, attachment: Attachment) {
        let next = self.ties(attachment.parent).first_part.replace(part);
        next.into_iter().for_each(|next| self.ties(next).previous = Some(part));
        let ties = self.ties(part);
        (ties.attachment, ties.next) = (Some(attachment), next);
    }

    /// Returns what the part had, if it had a parent.
    pub fn detach(&mut self, part: u32) -> Option<Attachment> {
        let ties = self.0.get_mut(&part)?;
        let (attachment, previous, next) = (ties.attachment.take()?, ties.previous.take(), ties.next.take());
        next.into_iter().for_each(|next| self.ties(next).previous = previous);
        match previous {
            Some(previous) => self.ties(previous).next = next,
            None => self.ties(attachment.parent).first_part = next,
        }
        self.set_head(part, part);
        for slot in [part, attachment.parent] {
            if let Ties { attachment: None, first_part: None, .. } = self.0[&slot] {
                self.0.remove(&slot);
            }
        }
        Some(attachment)
    }

    fn ties(&mut self, slot: u32) -> &mut Ties {
        self.0.entry(slot).or_insert(Ties {
            attachment: None,
            head: slot,
            first_part: None,
            previous: None,
            next: None,
        })
    }

    fn set_head(&mut self, top: u32, head: u32) {
        let mut next = Some(top);
        while let Some(slot) = next {
            self.ties(slot).head = head;
            next = self.after(slot, top);
        }
    }
}

impl Attachment {
    /// The part's position and linear part in the world, given its parent's.
    pub fn resolved(&self, position: [f32; 2], linear: Linear, matrix: DMat2) -> ([f32; 2], Linear) {
        let position = (precise(position) + matrix * precise(self.position)).as_vec2().into();
        let linear = match (linear, self.linear) {
            _ if matrix == DMat2::IDENTITY => self.linear,
            // Two poses make a pose, unless an uneven scale shears the part.
            (Linear::Pose { rotation, scale: [x, y], .. }, Linear::Pose { pivot, rotation: own, scale })
                if x.abs() == y.abs() || own == 0.0 =>
            {
                Linear::Pose { pivot, rotation: rotation + own * (x * y).signum(), scale: [x * scale[0], y * scale[1]] }
            }
            _ => self.linear.with_matrix(matrix * self.linear.matrix()),
        };
        (position, linear)
    }

    /// The position in a parent's frame that lies at `point`. `None` if the frame has no area.
    pub fn position_for(point: [f32; 2], position: [f32; 2], matrix: DMat2) -> Option<[f32; 2]> {
        let local = matrix.try_inverse()? * (precise(point) - precise(position));
        local.is_finite().then(|| rounded(local))
    }
}
