//! The WebAssembly module. `js/` wraps it, and `docs/wasm.md` is the manual.

mod game;
mod thinker;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// As the commands would print it.
fn to_js(value: &impl Serialize) -> Result<JsValue> {
    value.serialize(&Serializer::json_compatible()).map_err(|error| JsError::new(&error.to_string()))
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| JsError::new(error.to_string().trim_start_matches("Error: ")))
}
