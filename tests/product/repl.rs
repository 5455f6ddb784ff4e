//! The REPL, through a real pseudo-terminal.

use rexpect::session::{PtySession, spawn_command};

use crate::client::{Desk, in_project, sample};

const PROMPT: &str = "cazique> ";

struct Terminal(PtySession);

impl Terminal {
    fn open(desk: &Desk, has_colour: bool) -> Self {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cazique"));
        command.args(["--seed", "7"]).env_clear().env("TERM", "xterm").current_dir(desk.path(""));
        command.envs(desk.program().get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.envs((!has_colour).then_some(("NO_COLOR", "1")));
        let mut terminal = Self(spawn_command(command, Some(120_000)).unwrap());
        terminal.0.exp_string(PROMPT).unwrap();
        terminal
    }

    /// Types a line, and returns what follows it up to `until`.
    fn type_until(&mut self, line: &str, until: &str) -> String {
        self.0.send_line(line).unwrap();
        self.0.exp_string("\n").unwrap();
        self.0.exp_string(until).unwrap()
    }

    fn ask(&mut self, line: &str) -> String {
        self.type_until(line, PROMPT)
    }

    #[track_caller]
    fn expect(&mut self, line: &str, wanted: &str) {
        let answer = self.ask(line);
        assert!(answer.contains(wanted), "{line} gave no {wanted:?} in:\n{answer}");
    }
}

#[test]
fn a_whole_game_against_the_computer_is_played_and_saved() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, false);
    let mut board = terminal.ask("play 3 second");
    assert!(board.contains("Cazique plays "), "{board}");
    terminal.expect("hint", "Try ");
    terminal.expect("pass", "Cazique ");
    terminal.expect("undo", "Last: ");
    while !board.contains("Game over") {
        let listed = terminal.ask("moves 1");
        let best = listed
            .lines()
            .nth(1)
            .unwrap()
            .split_whitespace()
            .skip(1)
            .take(2)
            .collect::<Vec<_>>()
            .join(" ");
        board = terminal.ask(if best.starts_with("pass") { "pass" } else { &best });
        assert!(!board.contains("error"), "{best}: {board}");
    }
    assert!(board.contains("won by You"), "{board}");
    terminal.expect("sheet", "tiles left");
    terminal.expect("save game.gcg", "Saved");
    let result = board.lines().find(|line| line.contains("Game over")).unwrap().trim();
    let mut later = Terminal::open(&desk, false);
    later.expect("resume", result);
    later.expect("load game.gcg", result);
}

#[test]
fn ctrl_c_stops_the_analysis_and_not_the_program() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, false);
    terminal.ask("rack aeinrst");
    terminal.type_until("analyse infinite", "Ctrl-C stops");
    terminal.0.send_control('c').unwrap();
    assert!(terminal.0.exp_string(PROMPT).unwrap().contains("Equity"));
    terminal.expect("check quiz", "QUIZ is in english");
    terminal.0.send_control('d').unwrap();
    terminal.0.exp_eof().unwrap();
}

#[test]
fn moves_are_read_as_people_write_them() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, false);
    terminal.expect("8h qat", "Last: 8H QAT +24");
    for spelling in ["h8 quiz", "H8 QUIZ", "H8 (Q)UIZ", "H8 .UIZ", "move h8.(q)uiz"] {
        terminal.expect(spelling, "Last: H8 QUIZ +22");
        terminal.ask("undo");
    }
    terminal.expect("H8 QUIz", "Last: H8 QUIz +12");
    terminal.ask("undo");
    terminal.ask("rack ?uiopst");
    terminal.expect("h8 quiz", "Last: H8 QUIz");
    terminal.ask("undo");
    assert!(terminal.type_until("j8 tops", PROMPT).contains("J8 TOPS"));
    terminal.ask("undo");
    assert!(terminal.type_until("j8 topps", "Which one, 1 to 2? ").contains("J8 TOpPS"));
    terminal.expect("2", "Last: J8 TOPpS");
    terminal.expect("frobnicate", "not a command or a move");
}

#[test]
fn a_game_is_stepped_through_and_a_move_explained() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, false);
    terminal.expect(&format!("load {}", sample("club.gcg")), "Game over");
    terminal.expect("turn 1", "Turn 1 of");
    let why = terminal.ask("why");
    assert!(
        ["total", "It keeps", "Without lookahead it ranks", "gives up"]
            .iter()
            .all(|part| why.contains(part)),
        "{why}"
    );
    terminal.expect("next 2", "withdrawn");
    terminal.expect("pass", "Another line");
    terminal.expect("back", "Turn 3 of");
    terminal.expect("go gen", "bestmove ");
}

#[test]
fn word_tools_answer_and_choices_are_remembered() {
    let desk = Desk::new();
    desk.file("few.txt", "at\ncat\nact\ncats\nscat\nquiz");
    let mut terminal = Terminal::open(&desk, false);
    terminal.expect("lexicon few.txt", "6 words");
    terminal.expect("anagram ta?", "C: ACT, s CAT s\r\n2 words");
    terminal.expect("build tac", "ACT CAT AT");
    terminal.expect("pattern ?*at", "CAT SCAT\r\n");
    terminal.expect("hooks cat", "In front: S\r\nBehind: S");
    terminal.ask("ban cat");
    let mut later = Terminal::open(&desk, false);
    later.expect("check cat act", "CAT is not in few\r\nACT is in few");
    later.expect("\u{1B}[A\u{1B}[A", "Banned: CAT");
    later.expect("anag\tcta", "ACT\r\n1 word");
    later.expect("help anagram", "anagram retin?s");
}

#[cfg(target_os = "linux")]
#[test]
fn settings_of_version_1() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path(".local/share/cazique")).unwrap();
    std::fs::copy(sample("settings-v1.toml"), desk.path(".local/share/cazique/settings.toml"))
        .unwrap();
    Terminal::open(&desk, false)
        .expect("check quiz zq", "QUIZ is not in english\r\nZQ is in english");
}

#[test]
fn the_other_games_are_played_too() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, false);
    terminal.ask("play letterpress 2");
    terminal.expect("pass", "Cazique plays ");
    terminal.expect("resign", "won by Cazique by resignation");
    terminal.ask("new backwords");
    terminal.ask("rack stressedy");
    terminal.expect("stressed", "Last: STRESSED +383");
    terminal.expect("v", "Last: draw vowel");
}

#[test]
fn colour_is_used_unless_it_is_declined() {
    let desk = Desk::new();
    assert_eq!(
        [true, false]
            .map(|has_colour| Terminal::open(&desk, has_colour).ask("board").contains("[48;5;")),
        [true, false]
    );
}

#[test]
fn look_ups_are_spelt_with_the_tiles_and_show_definitions() {
    let desk = Desk::new();
    desk.file("french.txt", "cœur\torgane\nété\tsaison\ntee");
    let mut terminal = Terminal::open(&desk, false);
    terminal.expect("lexicon french.txt", "3 words");
    terminal.expect("check cœur", "COEUR is in french: organe");
    terminal.expect("anagram téé", "ETE: saison\r\nTEE\r\n2 words");
}

#[test]
fn a_path_that_tab_completes_opens() {
    let desk = Desk::new();
    std::fs::copy(sample("club.gcg"), desk.path("game (1) e\u{301}.gcg")).unwrap();
    let answer = Terminal::open(&desk, false).ask("load gam\t");
    assert!(answer.contains(" O") && !answer.contains("error"), "{answer}");
}

#[test]
fn a_game_is_followed_by_its_screenshots() {
    let desk = Desk::new();
    let picture = |name| in_project("tests/pictures").join(name).display().to_string();
    let mut terminal = Terminal::open(&desk, false);
    terminal.expect(&format!("scan {}", picture("crossplay.png")), "J  U  M  B  O");
    let later = format!("scan {}", picture("crossplay-later.png"));
    terminal.expect(&later, "Added 10I RATING, N5 FLYING.");
    terminal.expect(&later, "Added no move.");
    terminal.expect(&format!("scan {}", picture("wwf.jpg")), "`load` starts a new game");
    terminal.expect("sheet", "FLYING");
    terminal.expect(&format!("load {}", picture("wwf.jpg")), "so it starts a new one");
    terminal.expect("cgp", "QUARTZ");
}

#[test]
fn a_resumed_game_is_saved_over_its_own_gcg_and_no_other_game_is() {
    let cases: [[&[&str]; 2]; 3] = [
        [&["8g plum"], &["j8 moat"]],
        [&["8g plum"], &["rack 1 aelmpru"]],
        [&["set Seed 1", "play 3", "pass"], &["pass", "resign"]],
    ];
    for [first, later] in cases {
        let desk = Desk::new();
        for lines in [first, &[&["resume"], later].concat()] {
            let mut terminal = Terminal::open(&desk, false);
            lines.iter().for_each(|line| assert!(!terminal.ask(line).contains("error"), "{line}"));
            terminal.expect("save out.gcg", "Saved");
        }
        let mut terminal = Terminal::open(&desk, false);
        terminal.ask("8g quiz");
        terminal.expect("save out.gcg", "it holds another game");
    }
}
