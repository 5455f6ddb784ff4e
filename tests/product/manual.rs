//! The examples in the manual are what the program does.
//!
//! The moves and figures of a search change with its strength, so only their form is compared.

use std::fs;

use crate::client::{Conversation, Desk, in_project, program, start, text};

/// A command of an example, and the lines that are shown below it.
struct Step {
    command: String,
    shown: Vec<String>,
}

/// The blocks of a page that have commands, each of which follows `prompt`.
fn examples(page: &str, prompt: &str) -> Vec<Vec<Step>> {
    let steps_of = |block: &str| {
        let mut steps: Vec<Step> = Vec::new();
        for line in block.lines() {
            if let Some(command) = line.strip_prefix(prompt) {
                steps.push(Step { command: command.into(), shown: Vec::new() });
            } else if let Some(step) = steps.last_mut() {
                step.shown.push(line.into());
            }
        }
        steps
    };
    let page = fs::read_to_string(in_project(page)).unwrap();
    let examples: Vec<_> =
        page.split("```").skip(1).step_by(2).map(steps_of).filter(|it| !it.is_empty()).collect();
    assert!(!examples.is_empty(), "no example starts with {prompt:?}");
    examples
}

/// The lowercase words of a line, which name its fields, without its moves and figures.
fn form(line: &str) -> Vec<&str> {
    let is_name = |word: &&str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()) && *word != "pass"
    };
    line.split(' ').filter_map(|word| word.split(['=', ':']).next()).filter(is_name).collect()
}

impl Step {
    /// Each line that is shown must be among those said, though only by its form if it `varies`.
    #[track_caller]
    fn check(&self, said: &str, varies: impl Fn(&str) -> bool) {
        for shown in self.shown.iter().filter(|line| *line != "…") {
            let fits = |line: &str| match varies(shown) {
                true => varies(line) && form(line) == form(shown),
                false => line.split_whitespace().eq(shown.split_whitespace()),
            };
            assert!(said.lines().any(fits), "{}\nlacks: {shown}\nsaid:\n{said}", self.command);
        }
    }
}

#[test]
fn the_protocol_answers_as_its_examples_show() {
    for example in examples("protocol.md", "> ") {
        let mut engine = Conversation::start();
        for step in example {
            // A refusal waits its turn behind a search, so it marks the end of the replies.
            let script = format!("{}\nend", step.command);
            let mut replies = engine.ask(&script, "info string error unknown-command \"end\"").0;
            replies.pop();
            let is_search = replies.last().is_some_and(|line| line.starts_with("bestmove"));
            assert!(is_search || replies.len() == step.shown.len(), "{replies:#?}");
            step.check(&replies.join("\n"), |line| {
                is_search || line.starts_with("id name") || line.starts_with("option name Threads")
            });
        }
    }
}

#[test]
fn the_walks_in_the_readme_give_the_answers_that_they_show() {
    for step in examples("README.md", "$ cazique ").into_iter().flatten() {
        let output = program().args(step.command.split(' ')).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        step.check(text(&output.stdout), |line| line.contains('%'));
    }
}

#[test]
fn the_prompt_takes_every_command_that_the_manual_types() {
    for page in ["docs/repl.md", "docs/games.md", "docs/study.md", "docs/table.md"] {
        for example in examples(page, "cazique> ") {
            let script: Vec<&str> = example.iter().map(|step| step.command.as_str()).collect();
            let desk = Desk::new();
            let repl = start(desk.program().arg("repl"), &script.join("\n"));
            let output = repl.wait_with_output().unwrap();
            let said = [text(&output.stdout), text(&output.stderr)].concat();
            // An explanation may speak of the search's error.
            let is_refused = said.contains("error: ") || said.contains("info string error");
            assert!(output.status.success() && !is_refused, "{page}: {said}");
        }
    }
}
