//! What the page sends, for `tests/fuzz`. Each input has an empty data folder.

use serde_json::Value;
use tempfile::TempDir;

use super::Desk;
use crate::engine::Engine;
use crate::files::DataPath;
use crate::search::Stop;

fn empty_desk(mut engine: Engine) -> (Desk, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    engine.resources.options.data_path = DataPath::parse(&folder.path().to_string_lossy()).unwrap();
    (Desk::in_folder(engine, Ok(folder.path().into()), drop), folder)
}

impl Desk {
    /// Restores a backup, and lists its games.
    pub(crate) fn try_backup(engine: Engine, text: &str) {
        let (mut desk, _folder) = empty_desk(engine);
        desk.upload = text.into();
        let _ = desk.restore().and_then(|_| desk.home()).and_then(|_| desk.backup());
    }

    /// Each line is a request, in which `@` stands for the bookmark of the game that was shown last.
    pub(crate) fn try_requests(engine: Engine, text: &str) {
        let (mut desk, _folder) = empty_desk(engine);
        let (mut bookmark, stop) = (String::new(), Stop::default());
        stop.stop();
        for line in text.lines().take(20) {
            let answer = desk.answer(&line.replace('@', &bookmark), &stop);
            let scene = &serde_json::from_str::<Value>(&answer).unwrap()["result"];
            if let Some(revision) = scene.get("revision") {
                bookmark = format!(r#"{{"game":{},"revision":{revision}}}"#, scene["name"]);
            }
        }
    }
}
