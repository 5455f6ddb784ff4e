//! `cazique-bindgen WASM FOLDER` does what the `wasm-bindgen` program would, and is far quicker to build.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: cazique-bindgen WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("cazique").web(true)?.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
