//! Looking into JavaScript's values, and making them. A getter or an iterator may throw, so every look can fail.

use js_sys::{Array, Function, Object, Reflect, Symbol};
use wasm_bindgen::prelude::*;

use crate::errors::{Failure, Result};

/// `None` for `null` and `undefined`.
pub(crate) fn given(value: &JsValue) -> Option<&JsValue> {
    (!value.is_null() && !value.is_undefined()).then_some(value)
}

/// Reads the value, unless it is `null` or `undefined`.
pub(crate) fn optional<T>(value: &JsValue, read: impl FnOnce(&JsValue) -> Result<T>) -> Result<Option<T>> {
    given(value).map(read).transpose()
}

pub(crate) fn flag(value: &JsValue) -> Result<bool> {
    given(value).map_or(Some(false), JsValue::as_bool).ok_or_else(|| Failure::wrong_type("true or false", value))
}

pub(crate) fn text(value: &JsValue) -> Result<String> {
    value.as_string().ok_or_else(|| Failure::wrong_type("a string", value))
}

/// Whether it is an object such as `{ value: 5 }`, as opposed to a collection, a date or a promise.
pub(crate) fn is_record(value: &JsValue) -> bool {
    value.is_object() && class(value) == "Object" && !Reflect::has(value, &Symbol::iterator()).unwrap_or(true)
}

/// The prototypes of an object, without that of every object.
fn prototypes(object: &JsValue) -> impl Iterator<Item = Object> {
    /// A proxy could make the chain endless.
    const MOST: usize = 100;
    let parent = |child: &JsValue| Reflect::get_prototype_of(child).ok().filter(|parent| parent.is_object());
    let chain = std::iter::successors(parent(object), move |child| parent(child)).take(MOST);
    chain.take_while(move |prototype| parent(prototype).is_some())
}

/// Whether an object has a prototype other than that of every object.
pub(crate) fn inherits(object: &JsValue) -> bool {
    prototypes(object).next().is_some()
}

/// What `String(value)` gives, or the value's class if that throws.
pub(crate) fn as_text(value: &JsValue) -> String {
    let convert = Reflect::get(&js_sys::global(), &"String".into()).unwrap_or_default();
    let text = convert.unchecked_ref::<Function>().call1(&JsValue::UNDEFINED, value);
    text.ok().and_then(|text| text.as_string()).unwrap_or_else(|| class(value))
}

/// The kind of an object, such as `Map`. Unlike `instanceof`, it knows the objects of other frames and contexts too.
pub(crate) fn class(value: &JsValue) -> String {
    thread_local! {
        static TO_STRING: JsValue = Reflect::get(&Object::new(), &"toString".into()).unwrap_or_default();
    }
    let tag = TO_STRING.with(|to_string| Reflect::apply(to_string.unchecked_ref::<Function>(), value, &Array::new()));
    let tag = tag.ok().and_then(|tag| tag.as_string()).unwrap_or_default();
    tag.trim_start_matches("[object ").trim_end_matches(']').into()
}

/// The field with this name, which is `undefined` if there is none.
pub(crate) fn field(record: &JsValue, name: &str) -> Result<JsValue> {
    Ok(Reflect::get(record, &name.into())?)
}

/// The name and the value of each field of a record: its own, and the getters and other fields of its class.
pub(crate) fn fields(record: &JsValue) -> Result<Vec<(String, JsValue)>> {
    let field = |name: JsValue| Ok((text(&name)?, Reflect::get(record, &name)?));
    let mut fields: Vec<_> = Object::keys(record.unchecked_ref::<Object>()).iter().map(field).collect::<Result<_>>()?;
    for name in prototypes(record).flat_map(|prototype| Object::get_own_property_names(&prototype)) {
        let (name, value) = field(name)?;
        if !value.is_function() && fields.iter().all(|known| known.0 != name) {
            fields.push((name, value));
        }
    }
    Ok(fields)
}

/// The items of an iterable other than a string. `wanted` says what should have been given instead of anything else.
pub(crate) fn items(value: &JsValue, wanted: &str) -> Result<impl Iterator<Item = Result<JsValue>> + use<>> {
    let items = if value.is_object() { js_sys::try_iter(value)? } else { None };
    Ok(items.ok_or_else(|| Failure::wrong_type(wanted, value))?.map(|item| Ok(item?)))
}

/// An object with these fields.
pub(crate) fn object<'a>(fields: impl IntoIterator<Item = (&'a str, JsValue)>) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        // Setting a field of a plain object cannot fail.
        _ = Reflect::set(&object, &name.into(), &value);
    }
    object.into()
}

pub(crate) fn array(items: impl IntoIterator<Item: Into<JsValue>>) -> JsValue {
    items.into_iter().map(Into::<JsValue>::into).collect::<Array>().into()
}

pub(crate) fn or_null(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::NULL, Into::into)
}
