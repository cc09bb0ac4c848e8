//! Shapes that several colliders share, which are stored once.

use std::collections::HashMap;
use std::sync::Arc;

use super::Refusal;

/// Checks that the colliders' `numbers` name each of `count` shapes, and no others.
pub(super) fn check_uses(what: &str, count: usize, numbers: impl Iterator<Item = u32>) -> Result<(), Refusal> {
    let mut is_used = vec![false; count];
    for number in numbers {
        let missing = || format!("a collider names shape {number} of {count}");
        *is_used.get_mut(number as usize).ok_or_else(missing)? = true;
    }
    match is_used.iter().position(|is_used| !is_used) {
        Some(number) => Err(format!("no collider uses {what} {number}").into()),
        None => Ok(()),
    }
}

pub(super) fn load_shared<M, T>(
    what: &str,
    mirrors: Vec<M>,
    load: fn(M) -> Result<T, Refusal>,
) -> Result<Vec<Arc<T>>, String> {
    let shared = |(number, mirror)| load(mirror).map(Arc::new).map_err(|cause| format!("{what} {number}: {cause}"));
    mirrors.into_iter().enumerate().map(shared).collect()
}

/// Gives each distinct shape a number. Shapes are told apart by address.
pub(super) struct Table<T> {
    shapes: Vec<Arc<T>>,
    numbers: HashMap<*const T, u32>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { shapes: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T> Table<T> {
    pub fn number(&mut self, shape: Arc<T>) -> u32 {
        *self.numbers.entry(Arc::as_ptr(&shape)).or_insert_with(|| {
            self.shapes.push(shape);
            self.shapes.len() as u32 - 1
        })
    }

    pub fn mirrors<M>(&self, of: fn(&T) -> M) -> Vec<M> {
        self.shapes.iter().map(|shape| of(shape)).collect()
    }
}
