//! What the counts of a range of lengths leave for the later ones.

use std::any::{Any, TypeId};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use std::sync::Arc;

/// Each engine keeps a state of its own type here.
#[derive(Default)]
pub struct Series(Mutex<FxHashMap<TypeId, Arc<dyn Any + Send + Sync>>>);

impl Series {
    pub fn state<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let state = self.0.lock().entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default())).clone();
        state.downcast().expect("it is kept under its type")
    }
}
