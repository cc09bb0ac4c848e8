//! The caller's slice and closure, behind a trait object.
//!
//! These few loops are the only part of a list query that is compiled in the game's crate, which is often unoptimised.
//! They use `while` and indices, because iterators would cost function calls there.

use std::marker::PhantomData;

use crate::Shape;
use crate::geom::Bounds;
use crate::shape::Form;
use crate::simd::Addresses;

pub(crate) trait List: Sync {
    fn forms<'s>(&'s self, indices: &[u32], forms: &mut [Form<'s>]);
    /// Fills `boxes` with the items' bounding boxes, starting at item `first`.
    fn measure(&self, first: usize, boxes: &mut [Bounds]);
    /// The items' addresses, for prefetching them before their forms are needed.
    fn addresses(&self) -> Addresses;
}

impl dyn List + '_ {
    pub fn len(&self) -> usize {
        self.addresses().len()
    }

    pub fn form(&self, index: usize) -> Form<'_> {
        let mut forms = [Form::Nothing];
        self.forms(&[index as u32], &mut forms);
        forms[0]
    }
}

/// A list that one shape is tested against.
pub(super) trait Targets: Sync {
    /// Returns a bit for each of `count` items from `first`, set if its box may overlap `area`. The last item is bit 0.
    fn near(&self, first: usize, count: usize, area: &Bounds) -> u64;
    fn form(&self, index: usize) -> Form<'_>;
}

pub(super) struct Items<'a, T, S, F> {
    items: &'a [T],
    shape: F,
    shapes: PhantomData<S>,
}

impl<'a, T, S, F: Fn(&'a T) -> S> Items<'a, T, S, F> {
    #[inline(always)]
    pub fn new(items: &'a [T], shape: F) -> Self {
        Self { items, shape, shapes: PhantomData }
    }
}

impl<'a, T: Sync, S: Shape, F: Fn(&'a T) -> S + Sync> List for Items<'a, T, S, F> {
    fn forms<'s>(&'s self, indices: &[u32], forms: &mut [Form<'s>]) {
        let (forms, mut place) = (&mut forms[..indices.len()], 0);
        while place < indices.len() {
            forms[place] = (self.shape)(&self.items[indices[place] as usize]).form();
            place += 1;
        }
    }

    fn measure(&self, first: usize, boxes: &mut [Bounds]) {
        let (items, mut index) = (&self.items[first..first + boxes.len()], 0);
        while index < boxes.len() {
            boxes[index] = (self.shape)(&items[index]).form().bounds();
            index += 1;
        }
    }

    fn addresses(&self) -> Addresses {
        Addresses::of(self.items)
    }
}

impl<'a, T: Sync, S: Shape, F: Fn(&'a T) -> S + Sync> Targets for Items<'a, T, S, F> {
    fn near(&self, first: usize, count: usize, area: &Bounds) -> u64 {
        let (items, mut index, mut near) = (&self.items[first..first + count], 0, 0);
        // The first item ends up in the highest bit. Looping backward would avoid that, but defeat the prefetcher.
        while index < items.len() {
            near = near << 1 | area.may_meet((self.shape)(&items[index]).form().bounds()) as u64;
            index += 1;
        }
        near
    }

    fn form(&self, index: usize) -> Form<'_> {
        (self.shape)(&self.items[index]).form()
    }
}
