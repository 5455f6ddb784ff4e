//! The REPL's commands, as `help` and completion know them.

use crate::cli::draw;

pub struct Entry {
    pub usage: &'static str,
    does: &'static str,
    example: &'static str,
}

impl Entry {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

const fn entry(usage: &'static str, does: &'static str, example: &'static str) -> Entry {
    Entry { usage, does, example }
}

#[rustfmt::skip]
pub const ENTRIES: &[Entry] = &[
    entry("new [GAME] [PLAYERS]", "Start an empty board", "new crossplay, new 3"),
    entry("play [GAME] [1-10] [second]", "Play the computer", "play scrabble 4"),
    entry("play clock MINUTES", "The same, against the clock", "play 4 clock 25"),
    entry("clock [MINUTES|off]", "Show or set your clock", "clock 12:30"),
    entry("play me|computer…", "Seat up to four, in order", "play me cpu me"),
    entry("duplicate [GAME] [PLAYERS]", "All play one rack", "duplicate 2"),
    entry("reveal", "Show the top of that rack", "reveal"),
    entry("top [MOVE]", "List the equal tops, or choose one", "top 8d pearl"),
    entry("load FILE", "Open a game or a screenshot", "load round3.gcg"),
    entry("scan FILE", "Add the moves in a later screenshot", "scan shot.png"),
    entry("save FILE", "Save as .json, .gcg, .html or .svg", "save tuesday.json"),
    entry("resume [NAME]", "Reopen the last game, or one by name", "resume"),
    entry("games", "List the games that are kept", "games"),
    entry("cgp [POSITION]", "Set or print the position", "cgp"),
    entry("rack [TURN] TILES", "Give the mover's rack, or a turn's", "rack aeinrs?"),
    entry("holds SEAT TILES", "Give any player's present rack", "holds 1 aeinrs?"),
    entry("board", "Draw the board", "board"),
    entry("move MOVE|ROW", "Make a move; `move` is optional", "8g quiz, H8 (Q)UIZ, 2"),
    entry("exchange TILES", "Exchange tiles", "exchange uuv"),
    entry("pass", "Pass", "pass"),
    entry("challenge", "Challenge the last play", "challenge"),
    entry("resign [SEAT]", "Give up", "resign"),
    entry("undo", "Take back a move", "undo"),
    entry("revert", "Undo the last change of any kind", "revert"),
    entry("next [N]", "Step forward; also n", "next 2"),
    entry("prev [N]", "Step back; also p", "prev"),
    entry("turn N|end", "Go to before a turn", "turn 12"),
    entry("back", "Leave another line", "back"),
    entry("sheet", "Show the scoresheet", "sheet"),
    entry("variations", "List the other lines", "variations"),
    entry("variation N", "Show one of them", "variation 2"),
    entry("explore MOVE…", "Add moves as a variation", "explore 8G.QUIZ J8.ZOO"),
    entry("promote", "Make this line the main one", "promote"),
    entry("discard", "Delete this variation", "discard"),
    entry("name SEAT NAME", "Name a player", "name 1 Ann Lee"),
    entry("note TEXT", "Note the last move", "note missed QUIZ"),
    entry("unnote", "Remove its notes", "unnote"),
    entry("correct TURN MOVE", "Replace a move, and keep the rest", "correct 3 8g quiz"),
    entry("insert TURN MOVE", "Add a move that was left out", "insert 3 pass"),
    entry("remove TURN", "Take out a turn", "remove 3"),
    entry("score TURN POINTS|computed", "Enter the sheet's score", "score 3 42"),
    entry("total SEAT POINTS", "Enter the sheet's total", "total 2 103"),
    entry("withdraw", "The last play came off", "withdraw"),
    entry("bonus POINTS", "It stood, and earned points", "bonus 5"),
    entry("penalty SEAT POINTS", "Take points off for overtime", "penalty 2 10"),
    entry("count transferred|doubled", "How the last tiles count", "count doubled"),
    entry("layout [ROWS|SIZE|default]", "Print or set this game's board", "layout 15x15"),
    entry("premium KIND SQUARE…", "Set squares of it", "premium 3W a1 h1"),
    entry("setup tile|score|mover|held|turns …", "Edit the first position", "setup tile h8 Q"),
    entry("moves [N]", "List moves without lookahead", "moves 20"),
    entry("analyse [SECONDS|LIMITS]", "Search; Ctrl-C stops", "analyse 30"),
    entry("more [SECONDS|LIMITS]", "Go on with that search", "more 5"),
    entry("add MOVE|ROW, …", "Add moves to its table", "add j8 za"),
    entry("drop ROW…", "Take moves out of it", "drop 4 5"),
    entry("plies", "Its moves, turn by turn", "plies"),
    entry("weigh challenge|MOVE [RULE]", "Challenge, or risk a word?", "weigh challenge double"),
    entry("hint", "Suggest a move", "hint"),
    entry("why [MOVE|ROW] [vs MOVE|ROW]", "Compare a move with the best", "why 8g quiz, why 2 vs 3"),
    entry("draws [ROW]", "The draws that win a pre-endgame", "draws 2"),
    entry("line [ROW]", "Step through an endgame", "line"),
    entry("infer", "Guess the opponent's tiles", "infer"),
    entry("review [SECONDS|LIMITS]", "Grade every turn", "review"),
    entry("check WORD…", "Look up words", "check qi zo"),
    entry("anagram TILES", "Words from all the tiles, with hooks", "anagram retin?s"),
    entry("build TILES", "Words from any of them", "build qzaei"),
    entry("pattern PATTERN", "? a letter, * any, [AEI] one of", "pattern q[^u]*"),
    entry("hooks WORD", "Letters that extend a word", "hooks are"),
    entry("leave TILES", "What keeping them is worth", "leave ers"),
    entry("lexicon [NAME]", "Choose the word list, for good", "lexicon CSW24"),
    entry("ban [WORD…]", "Take words out of the list", "ban zo"),
    entry("allow [WORD…]", "Put words in", "allow selfie"),
    entry("forget WORD…", "Undo ban and allow", "forget zo"),
    entry("set OPTION VALUE", "Set an engine option", "set ChallengeRule double"),
    entry("help [COMMAND]", "Show this", "help play"),
    entry("quit", "Leave; also Ctrl-D", "quit"),
];

/// All commands, or those that start so.
pub fn text(start: &str) -> String {
    let is_asked = |entry: &&Entry| entry.name().starts_with(start);
    let is_unknown = !ENTRIES.iter().any(|entry| is_asked(&entry));
    let rows = ENTRIES.iter().filter(|entry| is_unknown || is_asked(entry));
    let rows = rows.map(|entry| [entry.usage, entry.does, entry.example].map(String::from).into());
    let more = "\nThe commands of the protocol work too, such as: go movetime 500";
    draw::table(&["Command", "Does", "Example"], rows) + if start.is_empty() { more } else { "" }
}
