//! Floats that survive saving and loading exactly.

use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{Error, Visitor};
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

impl<'de, F: Float + Deserialize<'de>> Deserialize<'de> for Exact<F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // serde buffers tagged, untagged and flattened types, and its buffer claims to be human-readable even when it
        // holds the floats of a binary format. So a number is accepted wherever a string is.
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(FloatVisitor(PhantomData)).map(Self),
            false => F::deserialize(deserializer).map(Self),
        }
    }
}

pub(super) trait Float: FromStr + From<f32> {
    fn nearest(value: f64) -> Self;
}

impl Float for f32 {
    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Float for f64 {
    fn nearest(value: f64) -> Self {
        value
    }
}

struct FloatVisitor<F>(PhantomData<F>);

impl<F: Float> Visitor<'_> for FloatVisitor<F> {
    type Value = F;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number, or a string that holds one")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<F, E> {
        text.parse().map_err(|_| E::custom(format_args!("{text:?} is not a number")))
    }

    fn visit_f32<E: Error>(self, value: f32) -> Result<F, E> {
        Ok(value.into())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<F, E> {
        Ok(F::nearest(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<F, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<F, E> {
        self.visit_f64(value as f64)
    }
}
