//! Answers the page: a request in JSON goes in, and typed JSON comes out.
//!
//! The saved game is the only truth. Each request names a game and a turn of it, and each change is
//! saved before it is answered. So a desk can be thrown away at any time, and any number can share
//! one data folder. `page_types.rs` writes the page's side of each message.

mod backup;
mod duplicate;
mod edit;
mod failure;
#[cfg(all(any(test, fuzzing), feature = "fs"))]
mod fuzzing;
mod games;
mod lists;
mod moves;
mod new_game;
#[cfg(test)]
mod page_types;
mod pictures;
mod reviews;
mod scene;
mod search;
mod shelf;
mod study;
mod summary;
#[cfg(all(test, feature = "fs"))]
mod tests;
mod trial;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::common::{Contribution, Seat, Square};
use crate::engine::Engine;
use crate::files;
use crate::games::ChallengeRule;
use crate::record::FolderStore;
use crate::search::Stop;
use crate::session::{Attempt, Edit, Session, Settings, Verdict};
use failure::Failure;
use games::{Bookmark, Open};

type Answer<T> = Result<T, Failure>;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Home,
    Prefer {
        #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
        preferences: serde_json::Map<String, Value>,
    },
    New(new_game::Choices),
    Import(new_game::Import),
    Export {
        game: String,
        format: games::Format,
    },
    Rename {
        game: String,
        title: String,
    },
    Delete {
        game: String,
    },
    Undelete {
        game: String,
    },
    Forget {
        game: String,
    },

    Show {
        bookmark: Bookmark,
    },
    Edit {
        bookmark: Bookmark,
        edit: Edit,
        /// The milliseconds that the clock has run since the last edit.
        spent: Option<u32>,
    },
    /// Gives the user a seat, or none.
    Sit {
        game: String,
        seat: Option<Seat>,
    },
    /// The user has checked a square that a picture left in doubt.
    Settle {
        game: String,
        row: usize,
        column: usize,
    },
    Try {
        bookmark: Bookmark,
        attempt: Attempt,
        is_correction: bool,
    },

    /// With no time, it ranks the moves without lookahead.
    Analyse {
        bookmark: Bookmark,
        milliseconds: Option<u32>,
    },
    /// The same in other worlds, for a browser's worker that helps another.
    Help {
        bookmark: Bookmark,
        milliseconds: u32,
        number: u8,
    },
    /// Adds what helpers have found to the search that has just ended.
    Pool {
        contributions: Vec<Contribution>,
    },
    Choose {
        bookmark: Bookmark,
    },
    Explain {
        bookmark: Bookmark,
        #[serde(rename = "move")]
        action: String,
        /// What it is compared with, or else the best other move.
        other: Option<String>,
    },
    Infer {
        bookmark: Bookmark,
    },
    /// Whether to challenge the last play. A dealt game keeps to its own rule.
    Weigh {
        bookmark: Bookmark,
        rule: ChallengeRule,
    },
    Words {
        bookmark: Bookmark,
        look_up: String,
        text: String,
    },

    /// The stored grades of a line, or else that of one `turn`, which is searched for if need be.
    Review {
        bookmark: Bookmark,
        turn: Option<usize>,
    },
    Season,
    Puzzles,
    /// With no attempt, the user gives up.
    Solve {
        bookmark: Bookmark,
        attempt: Option<Attempt>,
    },

    Judge {
        list: String,
        word: String,
        verdict: Verdict,
    },
    /// A piece of a file, in base64. A whole one may be larger than a message can be.
    Upload {
        piece: String,
        is_first: bool,
    },
    AddList(lists::NewList),
    RemoveList {
        list: String,
    },
    Backup,
    Restore,
}

#[derive(Deserialize)]
struct Numbered {
    id: u64,
}

/// Answers the requests of the web board. It is for Cazique's own page, and may change with it.
pub struct Desk {
    session: Session,
    /// The user's data folder, if there is one.
    folder: Result<PathBuf, Failure>,
    /// As they were when the words in use were read.
    settings: Settings,
    report: Arc<dyn Fn(String) + Send + Sync>,
    /// The number of the request in hand, and its signal to stop.
    request: (u64, Stop),
    /// The saved game that was read last.
    open: Open,
    /// Whether the session has just that, so that it need not be read again while its file is the same.
    is_current: bool,
    /// By the name of its game, the last review of the user's own turns.
    reviews: HashMap<String, reviews::OwnReview>,
    upload: Vec<u8>,
}

impl Desk {
    /// A desk that works with this engine, and gives `report` what it finds on the way to an answer.
    pub fn new(engine: Engine, report: impl Fn(String) + Send + Sync + 'static) -> Self {
        Self::in_folder(engine, files::user_folder().map_err(Failure::from), report)
    }

    /// A desk whose data folder is this one, and which reports nothing on the way.
    pub fn with_folder(engine: Engine, folder: &Path) -> Self {
        Self::in_folder(engine, Ok(folder.into()), drop)
    }

    fn in_folder(
        mut engine: Engine,
        folder: Result<PathBuf, Failure>,
        report: impl Fn(String) + Send + Sync + 'static,
    ) -> Self {
        if let Ok(folder) = &folder {
            engine.set_store(Arc::new(FolderStore::new(folder.join("games"))));
        }
        let report = Arc::new(report);
        let tell = report.clone();
        engine.confine();
        engine.resources.cache.watcher = Some(Arc::new(move |task, done| {
            tell(json!({ "task": task, "done": done }).to_string());
        }));
        Self {
            session: Session::personal(engine, folder.clone().ok()),
            folder,
            settings: Settings::default(),
            report,
            request: Default::default(),
            open: Open::default(),
            is_current: false,
            reviews: HashMap::new(),
            upload: Vec::new(),
        }
    }

    /// Answers a request with its `id`, and either a `result` or an `error`.
    pub fn answer(&mut self, request: &str, stop: &Stop) -> String {
        let id = serde_json::from_str(request).map_or(0, |Numbered { id }| id);
        self.request = (id, stop.clone());
        self.session.engine.resources.quit = stop.clone();
        let unread = |error| Failure::new(format!("the request cannot be read: {error}"));
        let asked = serde_json::from_str(request).map_err(unread);
        let answer = asked.and_then(|asked| self.obey(asked, stop));
        // These are about indexes and tiles, which the page shows in its own way.
        self.session.take_remarks();
        match answer {
            Ok(result) => format!(r#"{{"id":{id},"result":{result}}}"#),
            Err(error) => json!({ "id": id, "error": error }).to_string(),
        }
    }

    /// Returns the result as JSON.
    fn obey(&mut self, request: Request, stop: &Stop) -> Answer<String> {
        match request {
            Request::Home => value(self.home()?),
            Request::Prefer { preferences } => {
                value(self.session.change_settings(|settings| settings.prefer(preferences))?)
            }
            Request::New(new) => value(self.start(new)?),
            Request::Import(import) => value(self.import(import)?),
            Request::Export { game, format } => value(self.export(&game, format)?),
            Request::Rename { game, title } => value(self.games()?.rename(&game, &title)?),
            Request::Delete { game } => value(self.games()?.move_to(&self.deleted()?, &game)?),
            Request::Undelete { game } => value(self.deleted()?.move_to(&self.games()?, &game)?),
            Request::Forget { game } => value(self.deleted()?.remove(&game)?),
            Request::Show { bookmark } => value(self.visit(&bookmark)?.scene(Vec::new())?),
            Request::Edit { bookmark, edit, spent } => {
                value(self.at(&bookmark)?.edit(edit, spent)?)
            }
            Request::Sit { game, seat } => value(self.games()?.mark(&game, |card| card.me = seat)?),
            Request::Settle { game, row, column } => {
                let name = Square { row, column }.to_string();
                value(self.games()?.mark(&game, |card| card.doubtful.retain(|own| *own != name))?)
            }
            Request::Try { bookmark, attempt, is_correction } => {
                value(self.at(&bookmark)?.try_move(&attempt, is_correction)?)
            }
            Request::Analyse { bookmark, milliseconds } => {
                value(self.at(&bookmark)?.analyse(milliseconds)?)
            }
            Request::Help { bookmark, milliseconds, number } => {
                value(self.at(&bookmark)?.help(number, milliseconds)?)
            }
            Request::Pool { contributions } => value(self.pool(&contributions)?),
            Request::Choose { bookmark } => value(self.at(&bookmark)?.session.computer_move(stop)?),
            Request::Explain { bookmark, action, other } => {
                value(self.at(&bookmark)?.explain(&action, other.as_deref())?)
            }
            Request::Infer { bookmark } => value(self.at(&bookmark)?.infer()?),
            Request::Weigh { bookmark, rule } => value(self.at(&bookmark)?.weigh(rule)?),
            Request::Words { bookmark, look_up, text } => {
                value(self.visit(&bookmark)?.look_up(&look_up, &text)?)
            }
            Request::Review { bookmark, turn } => value(self.at(&bookmark)?.review(turn)?),
            Request::Season => value(self.season()?),
            Request::Puzzles => value(self.puzzles()?),
            Request::Solve { bookmark, attempt } => value(self.at(&bookmark)?.solve(attempt)?),
            Request::Judge { list, word, verdict } => value(self.judge(&list, &word, verdict)?),
            Request::Upload { piece, is_first } => value(self.take_piece(&piece, is_first)?),
            Request::AddList(new) => value(self.add_list(&new)?),
            Request::RemoveList { list } => value(self.remove_list(&list)?),
            Request::Backup => value(self.backup()?),
            Request::Restore => value(self.restore()?),
        }
    }

    /// A folder or a file in the data folder.
    fn path(&self, below: &str) -> Result<PathBuf, Failure> {
        Ok(self.folder.clone()?.join(below))
    }

    /// Sends the page a part of the answer in hand.
    fn reporter(&self) -> impl Fn(search::Findings) + Send + Sync + use<> {
        let (id, report) = (self.request.0, self.report.clone());
        move |part| report(json!({ "id": id, "part": part }).to_string())
    }
}

fn value(result: impl Serialize) -> Answer<String> {
    serde_json::to_string(&result).map_err(Failure::new)
}
