//! Tables that strategies compute from a rule set, kept with it so that each is computed once.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

type Slot = Arc<OnceLock<Box<dyn Any + Send + Sync>>>;

#[derive(Debug, Default)]
pub(crate) struct Cache(Mutex<BTreeMap<(TypeId, String), Slot>>);

impl Cache {
    /// The value of this type and key. `compute` may itself ask for other values.
    pub fn get<T: Clone + Send + Sync + 'static>(
        &self,
        key: &str,
        compute: impl FnOnce() -> T,
    ) -> T {
        let slot = {
            let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let key = (TypeId::of::<T>(), key.to_owned());
            slots.entry(key).or_default().clone()
        };
        let value = slot.get_or_init(|| Box::new(compute())).downcast_ref::<T>();
        value.expect("the type is part of the key").clone()
    }
}
