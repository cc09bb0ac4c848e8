//! Floats that come back as they were.

use std::fmt::Debug;
use std::num::ParseFloatError;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A float that text formats store as a string, since JSON has no NaN or infinity, and its parsers may round.
#[derive(Clone, Copy)]
pub(super) struct Exact<F>(pub F);

/// A point or a vector.
pub(super) type Pair<F = f32> = [Exact<F>; 2];

pub(super) fn exact<F, const N: usize>(values: [F; N]) -> [Exact<F>; N] {
    values.map(Exact)
}

pub(super) fn plain<F, const N: usize>(values: [Exact<F>; N]) -> [F; N] {
    values.map(|value| value.0)
}

impl<F: Debug + Serialize> Serialize for Exact<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            // Unlike `Display`, `Debug` gives very large and very small numbers an exponent.
            true => serializer.collect_str(&format_args!("{:?}", self.0)),
            false => self.0.serialize(serializer),
        }
    }
}

impl<'de, F: FromStr<Err = ParseFloatError> + Deserialize<'de>> Deserialize<'de> for Exact<F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return F::deserialize(deserializer).map(Self);
        }
        let text = String::deserialize(deserializer)?;
        text.parse().map(Self).map_err(|_| D::Error::custom(format_args!("{text:?} is not a number")))
    }
}
