//! Reading the fields of a JSON object. Tiled's XML is converted to the same form, so a number may also be text.

use std::borrow::Cow;

use glam::DVec2;
use serde_json::Value;

use super::files::damaged;
use crate::Error;

/// No coordinate or size in a level may be larger, so that each fits in `i32`.
const MAX_NUMBER: f64 = 1e9;

pub(super) fn parse(text: &str) -> Result<Value, Error> {
    text.parse().map_err(|cause| damaged(format_args!("it is neither XML nor JSON: {cause}")))
}

pub(super) fn number_of(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

pub(super) fn whole_of<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    T::try_from(number_of(value).filter(|number| number.fract() == 0.0)? as i64).ok()
}

/// A missing field, or a null, is empty or zero.
pub(super) trait Fields {
    fn has(&self, name: &str) -> bool;
    fn text(&self, name: &str) -> Cow<'_, str>;
    fn flag(&self, name: &str) -> Option<bool>;
    fn list(&self, name: &str) -> &[Value];
    fn number(&self, name: &str) -> Result<f64, Error>;
    fn count(&self, name: &str) -> Result<u32, Error>;
    fn whole(&self, name: &str) -> Result<i32, Error>;

    fn vector(&self, [x, y]: [&str; 2]) -> Result<DVec2, Error> {
        Ok(DVec2::new(self.number(x)?, self.number(y)?))
    }

    fn counts(&self, [x, y]: [&str; 2]) -> Result<[u32; 2], Error> {
        Ok([self.count(x)?, self.count(y)?])
    }

    fn wholes(&self, [x, y]: [&str; 2]) -> Result<[i32; 2], Error> {
        Ok([self.whole(x)?, self.whole(y)?])
    }

    /// A field that is a list of two numbers.
    fn pair(&self, name: &str) -> Result<DVec2, Error> {
        let number = |value| number_of(value).filter(|number| number.abs() <= MAX_NUMBER);
        let pair = if let [x, y] = self.list(name) { number(x).zip(number(y)) } else { None };
        pair.map(DVec2::from).ok_or_else(|| damaged(format_args!("{name} is not two numbers within ±{MAX_NUMBER:e}")))
    }
}

impl Fields for Value {
    fn has(&self, name: &str) -> bool {
        !self[name].is_null()
    }

    fn text(&self, name: &str) -> Cow<'_, str> {
        match &self[name] {
            Self::String(text) => text.into(),
            Self::Number(number) => number.to_string().into(),
            _ => "".into(),
        }
    }

    fn flag(&self, name: &str) -> Option<bool> {
        self.has(name).then(|| self[name] != false && self[name] != "false" && number_of(&self[name]) != Some(0.0))
    }

    fn list(&self, name: &str) -> &[Value] {
        self[name].as_array().map_or(&[], Vec::as_slice)
    }

    fn number(&self, name: &str) -> Result<f64, Error> {
        let number = number_of(&self[name]).filter(|number| number.abs() <= MAX_NUMBER);
        checked(self, name, number, "a number within ±1e9")
    }

    fn count(&self, name: &str) -> Result<u32, Error> {
        checked(self, name, whole_of(&self[name]), "a whole number from 0 to 4294967295")
    }

    fn whole(&self, name: &str) -> Result<i32, Error> {
        let whole = whole_of(&self[name]).filter(|&whole: &i32| f64::from(whole).abs() <= MAX_NUMBER);
        checked(self, name, whole, "a whole number within ±1e9")
    }
}

fn checked<T: Default>(object: &Value, name: &str, value: Option<T>, wanted: &str) -> Result<T, Error> {
    let absent = (!object.has(name) || object[name] == "").then(T::default);
    value
        .or(absent)
        .ok_or_else(|| damaged(format_args!("{name} is {:.40}, and not {wanted}", object[name].to_string())))
}
