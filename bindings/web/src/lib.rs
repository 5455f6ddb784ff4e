//! Cazique as WebAssembly: the protocol for the npm package, and the desk for the static site.
//!
//! Each runs in a worker, whose `host.js` keeps the files and hears what is said on the way.

use std::io::{self, Cursor, Write};

use cazique::web::{self, Disk};
use cazique::{Engine, Session, Setting, Stop};
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone has little memory to spare, and a module never gives any back.
const PAGE_HASH_MEGABYTES: usize = 8;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn list(folder: &str) -> Vec<String>;
    fn size(path: &str) -> Option<usize>;
    fn read(path: &str, from: usize, into: &mut [u8]) -> Option<usize>;
    fn draft(piece: &[u8]);
    #[wasm_bindgen(js_name = endDraft)]
    fn end_draft(path: Option<&str>);
    fn remove(path: &str);
    fn say(text: &str);
}

struct Host;

impl Disk for Host {
    fn list(&self, folder: &str) -> Vec<String> {
        list(folder)
    }

    fn size(&self, path: &str) -> Option<usize> {
        size(path)
    }

    fn read(&self, path: &str, from: usize, into: &mut [u8]) -> Option<usize> {
        read(path, from, into)
    }

    fn draft(&self, piece: &[u8]) {
        draft(piece);
    }

    fn end_draft(&self, path: Option<&str>) {
        end_draft(path);
    }

    fn remove(&self, path: &str) {
        remove(path);
    }
}

/// Passes text on to the host in whole characters.
#[derive(Default)]
struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend(bytes);
        if self.0.ends_with(b"\n") {
            say(&String::from_utf8_lossy(&std::mem::take(&mut self.0)));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn engine() -> Engine {
    web::mount(Host);
    Engine::new()
}

/// An engine that speaks the protocol.
#[wasm_bindgen]
pub struct Protocol(Session);

#[wasm_bindgen]
impl Protocol {
    pub fn create() -> Self {
        Self(Session::new(engine()))
    }

    /// Obeys each line in turn, and says its answers to the host.
    pub fn send(&mut self, commands: String) {
        // Neither stream can fail.
        let _ = self.0.serve(Cursor::new(commands), Output::default());
    }
}

/// Answers the requests of the page.
#[wasm_bindgen]
pub struct Desk(web::Desk);

#[wasm_bindgen]
impl Desk {
    pub fn create() -> Self {
        let mut engine = engine();
        let _ = engine.set(Setting::EndgameHash(PAGE_HASH_MEGABYTES));
        Self(web::Desk::new(engine, |report| say(&report)))
    }

    /// Nothing can signal a worker that is busy, so the page stops a search by ending its worker.
    pub fn answer(&mut self, request: &str) -> String {
        self.0.answer(request, &Stop::default())
    }
}
