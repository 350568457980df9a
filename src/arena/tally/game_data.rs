//! Values whose type only their game knows, which the runner still copies, compares and stores.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::counts::Merge;

/// Plain data of any type.
pub trait Data: Any + Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn to_json(&self) -> Box<RawValue>;
}

impl<T: Any + Debug + Send + Sync + PartialEq + Serialize> Data for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn to_json(&self) -> Box<RawValue> {
        serde_json::value::to_raw_value(self).expect("plain data has a JSON form")
    }
}

/// A value that a game keeps in one of the runner's types.
#[derive(Clone, Debug, Default)]
pub enum GameData {
    #[default]
    Empty,
    /// Read from `run.json`, and waiting for its game to [`decode`](GameData::decode) it.
    Json(Box<RawValue>),
    Value(Arc<dyn Data>),
}

impl GameData {
    pub fn new(value: impl Data) -> GameData {
        GameData::Value(Arc::new(value))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, GameData::Empty)
    }

    pub fn get<T: Data>(&self) -> Option<&T> {
        match self {
            GameData::Value(value) => (&**value as &dyn Any).downcast_ref(),
            GameData::Empty | GameData::Json(_) => None,
        }
    }

    /// The value to change. It starts as the default, and is copied first if it is shared.
    fn get_mut<T: Data + Clone + Default>(&mut self) -> &mut T {
        if !matches!(self, GameData::Value(value) if Arc::strong_count(value) == 1) {
            *self = GameData::new(self.get::<T>().cloned().unwrap_or_default());
        }
        let value = match self {
            GameData::Value(value) => Arc::get_mut(value),
            GameData::Empty | GameData::Json(_) => None,
        };
        let value = value.and_then(|value| (value as &mut dyn Any).downcast_mut());
        value.expect("a game keeps one type of value in each place")
    }

    pub fn decode<T: Data + DeserializeOwned>(&mut self) -> serde_json::Result<()> {
        if let GameData::Json(json) = self {
            *self = GameData::new(serde_json::from_str::<T>(json.get())?);
        }
        Ok(())
    }
}

impl PartialEq for GameData {
    fn eq(&self, other: &GameData) -> bool {
        match (self, other) {
            (GameData::Empty, GameData::Empty) => true,
            (GameData::Json(one), GameData::Json(other)) => one.get() == other.get(),
            (GameData::Value(one), GameData::Value(other)) => (**one).equals(&**other),
            _ => false,
        }
    }
}

impl Serialize for GameData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            GameData::Empty => serializer.serialize_none(),
            GameData::Json(json) => json.serialize(serializer),
            GameData::Value(value) => (**value).to_json().serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for GameData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GameData, D::Error> {
        Box::deserialize(deserializer).map(GameData::Json)
    }
}

/// What a game counts for one side beyond the common totals.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Details {
    totals: GameData,
    /// Set together with the totals, by code that knows their type.
    #[serde(skip)]
    add_to: Option<fn(&Details, &mut Details)>,
}

impl Details {
    pub fn is_empty(&self) -> bool {
        self.totals.is_empty()
    }

    /// `None` until a game has been counted.
    pub fn get<T: Data>(&self) -> Option<&T> {
        self.totals.get()
    }

    pub fn get_mut<T: Data + Clone + Default + Merge>(&mut self) -> &mut T {
        self.add_to = Some(|part, whole| {
            if let Some(part) = part.get::<T>() {
                whole.get_mut::<T>().merge(part);
            }
        });
        self.totals.get_mut()
    }

    pub fn decode<T>(&mut self) -> serde_json::Result<()>
    where
        T: Data + Clone + Default + Merge + DeserializeOwned,
    {
        if !self.is_empty() {
            self.totals.decode::<T>()?;
            self.get_mut::<T>();
        }
        Ok(())
    }
}

impl PartialEq for Details {
    fn eq(&self, other: &Details) -> bool {
        self.totals == other.totals
    }
}

impl Merge for Details {
    fn merge(&mut self, other: &Details) {
        if let Some(add_to) = other.add_to {
            add_to(other, self);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn details_merge_after_being_stored_and_a_copy_keeps_its_own() {
        let mut details = Details::default();
        *details.get_mut::<u64>() += 3;
        let json = serde_json::to_string(&details).unwrap();
        let mut stored: Details = serde_json::from_str(&json).unwrap();
        stored.decode::<u64>().unwrap();
        assert_eq!(stored, details);
        let mut total = details.clone();
        total.merge(&stored);
        assert_eq!((total.get(), details.get()), (Some(&6_u64), Some(&3_u64)));
    }
}
