//! A closed pipe, a full disk, no home folder, a kill and a crowd: nothing is lost and nothing panics.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use crate::client::{Desk, QUIZ, in_project, program, sample, start, text};

/// Every command that prints, each with a quick job.
fn commands(desk: &Desk) -> Vec<Command> {
    let suite = in_project("positions/plays-wwf.cgp").display().to_string();
    let game = sample("club.gcg");
    let grid = desk.file("grid.txt", "2\n.. ..\n.. ..\nat");
    let script = desk.file("script.txt", "show\nhelp\n");
    let arguments: [&[&str]; 9] = [
        &["protocol"],
        &["repl"],
        &["suite", &suite],
        &["review", &game, "--go", "gen"],
        &["solve", &grid],
        &["selfplay", "--games", "1"],
        &["match", "--pairs", "1", "--go", "gen"],
        &["lexicon", "list"],
        &["completions", "bash"],
    ];
    let command = |arguments| {
        let mut command = desk.program();
        command.args(arguments).stdin(File::open(&script).unwrap());
        command
    };
    arguments.map(command).into()
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for mut command in commands(&Desk::new()) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command.stdout(writer).output().unwrap();
        assert!(
            output.status.success() && !text(&output.stderr).contains("error"),
            "{command:?} {output:?}"
        );
    }
}

#[test]
fn a_full_disk_is_an_error_in_every_command() {
    for mut command in commands(&Desk::new()) {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let output = command.stdout(full).output().unwrap();
        assert!(
            output.status.code() == Some(2) && text(&output.stderr).contains("No space left"),
            "{command:?} {output:?}"
        );
    }
}

#[track_caller]
fn answers(child: Child) -> String {
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    assert!(status.success() && stderr.is_empty(), "{}", text(&stderr));
    let lines = text(&stdout).lines().filter(|line| !line.starts_with("info depth"));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn without_a_home_folder_only_saving_fails() {
    let desk = Desk::new();
    // Nothing can be made below a file, even by root.
    let home = desk.file("file", "");
    let homeless = || {
        let mut command = program();
        command.env("HOME", &home).env_remove("CAZIQUE_CACHE").env_remove("XDG_CACHE_HOME");
        command.args(["--lexicon", &desk.file("words.txt", "at\nto\n".repeat(10_000))]);
        command
    };
    let said = answers(start(&mut homeless(), "game deal\ngame save mine\ngo gen"));
    assert!(
        said.contains("error bad-option")
            && said.contains("mine.json")
            && said.contains("bestmove")
    );
    let said = answers(start(homeless().arg("repl"), "play 1\npass"));
    assert!(said.contains("the game is not kept for `resume`") && said.contains("Cazique "));
}

#[test]
fn a_cache_survives_a_kill_and_a_crowd() {
    let desk = Desk::new();
    let cache = desk.0.path().join("cache");
    let script = format!("{QUIZ}\ngo gen");
    let begin = || start(program().env("CAZIQUE_CACHE", &cache), &script);
    let mut victim = begin();
    // Beside the lock comes the draft.
    while fs::read_dir(&cache).map_or(0, Iterator::count) < 2
        && victim.try_wait().unwrap().is_none()
    {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    let _ = (victim.kill(), victim.wait());
    let wanted = answers(start(&mut program(), &script));
    for child in [begin(), begin(), begin()] {
        assert_eq!(answers(child), wanted);
    }
}

/// The bytes of each file below a folder, but for drafts.
fn files_below(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let of_entry = |path: PathBuf| match path.is_dir() {
        true => files_below(&path),
        false => BTreeMap::from([(path.clone(), fs::read(path).unwrap())]),
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_draft = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with(".tmp");
    paths.filter(|path| !is_draft(path)).flat_map(of_entry).collect()
}

#[test]
fn a_kill_during_any_kind_of_save_leaves_every_file_as_it_was() {
    // `#` stands for a letter or a number that differs from run to run.
    let saves = [
        ("protocol", "game deal\ngame name 1 P#\ngame save mine"),
        ("repl --seed #", "play 1\npass"),
        ("repl", "allow zz#"),
        ("review club.gcg --go gen --seed # --out review.html", ""),
        ("drill --anagrams 2 --count 1", "?"),
        ("lexicon add words.txt --name list#", ""),
        ("match --pairs 1 --go gen --journal journal.json --fresh", ""),
        ("selfplay --games 1 --save games", ""),
        ("train leaves --games 2", ""),
    ];
    for (arguments, script) in saves {
        let desk = Desk::new();
        desk.file("club.gcg", fs::read(sample("club.gcg")).unwrap());
        desk.file("words.txt", "at\nto");
        // With no room for any file, the system kills the program at its first write.
        let save = |run: u8, room: &str| {
            let arguments = arguments.replace('#', &run.to_string());
            let script = script.replace('#', &char::from(b'a' + run).to_string());
            let mut shell = Command::new("sh");
            let usual = desk.program();
            shell.envs(usual.get_envs().filter_map(|(name, value)| Some((name, value?))));
            shell.env_remove("XDG_DATA_HOME").current_dir(desk.0.path());
            shell.args(["-c", &format!("ulimit -f {room}; exec \"$0\" {arguments}")]);
            shell.arg(usual.get_program()).stdin(Stdio::piped()).stdout(Stdio::null());
            start(shell.stderr(Stdio::null()), &script).wait().unwrap().code()
        };
        assert_eq!(save(1, "unlimited"), Some(0), "{arguments}");
        let before = files_below(desk.0.path());
        assert_eq!(save(2, "0"), None, "{arguments}");
        let after = files_below(desk.0.path());
        for (path, bytes) in &before {
            assert!(after.get(path) == Some(bytes), "{arguments}: {}", path.display());
        }
        assert_eq!(save(2, "unlimited"), Some(0), "{arguments}");
    }
}

#[test]
fn two_prompts_keep_each_others_settings() {
    let desk = Desk::new();
    let words = desk.file("words.txt", "at\nto");
    let scripts = [format!("lexicon {words}\n").repeat(10), "allow zo\n".repeat(10)];
    let children =
        scripts.map(|script| start(desk.program().args(["repl", "--lexicon", &words]), &script));
    children.into_iter().for_each(|child| drop(answers(child)));
    let settings = fs::read_to_string(desk.path(".local/share/cazique/settings.toml")).unwrap();
    assert!(settings.contains("words.txt") && settings.contains("ZO"), "{settings}");
}

#[test]
fn a_named_pipe_is_written_to_and_not_replaced() {
    let desk = Desk::new();
    let pipe = desk.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = Command::new("cat").arg(&pipe).stdout(Stdio::piped()).spawn().unwrap();
    let review = ["review", &sample("club.gcg"), "--go", "gen", "--out", &pipe];
    assert!(program().args(review).output().unwrap().status.success());
    assert!(!fs::metadata(&pipe).unwrap().is_file());
    assert!(text(&reader.wait_with_output().unwrap().stdout).contains("graded with"));
}
