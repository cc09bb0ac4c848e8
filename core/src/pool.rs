//! Scratch memory that each thread keeps between queries, so that repeated queries do not allocate.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// A type that has a per-thread pool of spare values. Implement it with [`pooled`].
pub(crate) trait Pool: Default + 'static {
    const SPARES: &'static LocalKey<RefCell<Vec<Box<Self>>>>;
}

macro_rules! pooled {
    ($type:ty) => {
        impl $crate::pool::Pool for $type {
            const SPARES: &'static std::thread::LocalKey<std::cell::RefCell<Vec<Box<Self>>>> = {
                thread_local!(static SPARES: std::cell::RefCell<Vec<Box<$type>>> = const { std::cell::RefCell::new(Vec::new()) });
                &SPARES
            };
        }
    };
}
pub(crate) use pooled;

/// A value borrowed from this thread's pool, and returned when dropped. It still holds its last user's contents.
pub(crate) struct Pooled<T: Pool>(Option<Box<T>>);

impl<T: Pool> Pooled<T> {
    pub fn take() -> Self {
        Self(Some(T::SPARES.try_with(|spares| spares.borrow_mut().pop()).ok().flatten().unwrap_or_default()))
    }
}

impl<T: Pool> Deref for Pooled<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0.as_deref().expect("it is emptied only when dropped")
    }
}

impl<T: Pool> DerefMut for Pooled<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_deref_mut().expect("it is emptied only when dropped")
    }
}

impl<T: Pool> Drop for Pooled<T> {
    fn drop(&mut self) {
        // While a thread is ending, its pool may be gone already.
        _ = T::SPARES.try_with(|spares| spares.borrow_mut().extend(self.0.take()));
    }
}

/// A type that borrows, together with the same type borrowing nothing, in whose name its memory is kept.
pub(crate) trait Borrowing {
    type Kept: 'static;
}

/// A list of borrowing items whose memory comes from this thread's pool, once it has an item.
pub(crate) struct Scratch<T: Borrowing>
where
    Vec<T::Kept>: Pool,
{
    items: Vec<T>,
    home: Option<Pooled<Vec<T::Kept>>>,
}

/// An empty list in the memory of `items`. Collecting a `Vec` into one of the same layout reuses its allocation.
fn recycled<A, B>(mut items: Vec<A>) -> Vec<B> {
    items.clear();
    items.into_iter().filter_map(|_| None).collect()
}

impl<T: Borrowing> Scratch<T>
where
    Vec<T::Kept>: Pool,
{
    #[inline]
    pub fn push(&mut self, item: T) {
        if self.home.is_none() {
            self.items = recycled(std::mem::take(&mut **self.home.insert(Pooled::take())));
        }
        self.items.push(item);
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }
}

impl<T: Borrowing> Default for Scratch<T>
where
    Vec<T::Kept>: Pool,
{
    fn default() -> Self {
        Self { items: Vec::new(), home: None }
    }
}

impl<T: Borrowing> Deref for Scratch<T>
where
    Vec<T::Kept>: Pool,
{
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Borrowing> DerefMut for Scratch<T>
where
    Vec<T::Kept>: Pool,
{
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T: Borrowing> Drop for Scratch<T>
where
    Vec<T::Kept>: Pool,
{
    fn drop(&mut self) {
        if let Some(home) = &mut self.home {
            **home = recycled(std::mem::take(&mut self.items));
        }
    }
}

/// Lets a type with one lifetime be kept in a [`Scratch`].
macro_rules! scratch {
    ($type:ident) => {
        impl $crate::pool::Borrowing for $type<'_> {
            type Kept = $type<'static>;
        }

        $crate::pool::pooled!(Vec<$type<'static>>);
    };
}
pub(crate) use scratch;
