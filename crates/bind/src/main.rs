//! `denumerant-bind MODULE PATH` runs wasm-bindgen on the module, and writes PATH.wasm and PATH.js.
//!
//! wasm-bindgen's own command takes minutes to compile, and must be of just the version in Cargo.lock. Its JavaScript
//! also serves a single instance, whereas the package starts a new one whenever the last has run out of memory.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, path] = &Vec::from_iter(env::args_os().map(PathBuf::from))[..] else {
        return Err("usage: denumerant-bind MODULE PATH".into());
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .no_modules(true)?
        .omit_default_module_path(true)
        .demangle(false)
        .remove_name_section(env::var_os("KEEP_NAMES").is_none())
        .remove_producers_section(true)
        .generate_output()?;
    // The script keeps all its state in its own scope, so each call of a function round it makes a separate instance.
    let script = format!(
        "export default function instantiate(module) {{\n{}\n\
         const {{ memory }} = wasm_bindgen.initSync({{ module }});\n\
         return {{ ...wasm_bindgen, memory }};\n}}\n",
        output.js()
    );
    fs::write(path.with_extension("js"), script)?;
    Ok(fs::write(path.with_extension("wasm"), output.wasm_mut().emit_wasm())?)
}
