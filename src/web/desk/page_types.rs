//! Writes the page's types from those of the requests and the answers, so that the two cannot drift apart.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::{Request, backup, games, lists, reviews, scene::Scene, search, study, trial};
use crate::common::{Contribution, Seat, Square, Tiles};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page/desk/types.ts");
const HEADING: &str = "// Generated from the Rust types by `cargo test --lib page_types`. Do not edit.\n\
    // Seats count from 0, and turns from 1.\n";

/// By the name of a request, what answers it. The others are answered with nothing.
#[derive(TS)]
#[expect(dead_code, reason = "only its type is read")]
struct Answers {
    home: games::Home,
    new: Scene,
    import: Scene,
    export: String,
    delete: String,
    show: Scene,
    edit: Scene,
    r#try: trial::Trial,
    analyse: search::Findings,
    help: Contribution,
    pool: search::Findings,
    choose: String,
    explain: study::Explanation,
    infer: study::Inference,
    weigh: String,
    words: study::LookedUp,
    review: Vec<reviews::Graded>,
    season: reviews::Season,
    puzzles: Vec<reviews::DuePuzzle>,
    solve: reviews::Solved,
    add_list: lists::AddedList,
    backup: String,
    restore: backup::Restored,
}

/// For a type that is written as a plain value.
macro_rules! written_as {
    ($own:ty, $name:literal) => {
        impl TS for $own {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &Config) -> String {
                $name.into()
            }

            fn inline(config: &Config) -> String {
                <Self as TS>::name(config)
            }
        }
    };
}
written_as!(Seat, "number");
written_as!(Tiles, "string");

/// The declaration of each type that has been reached, by its name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            // Examples and links are for readers of the Rust.
            let summary =
                T::docs().and_then(|docs| Some(docs.lines().nth(1)?[2..].trim().to_owned()));
            let summary =
                summary.filter(|line| line.ends_with('.')).map(|line| format!("/** {line} */\n"));
            let text = format!("\n{}export {}\n", summary.unwrap_or_default(), T::decl(&self.0));
            if let Some(other) = self.1.insert(T::ident(&self.0), text.clone()) {
                return assert_eq!(other, text, "two types have one name");
            }
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_pages_types_are_current() {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    all.visit::<Request>();
    all.visit::<Answers>();
    all.visit::<Square>();
    let text: String = all.1.into_values().collect();
    let text = text.lines().fold(String::from(HEADING), |text, line| text + line.trim_end() + "\n");
    if std::fs::read_to_string(FILE).ok().as_ref() != Some(&text) {
        std::fs::write(FILE, text).unwrap();
        panic!("{FILE} was out of date, and has been written anew; check the page against it");
    }
}
