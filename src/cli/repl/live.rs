//! Text that is drawn over as it changes. Only a terminal gets it.

use console::Term;

#[derive(Default)]
pub struct Live {
    /// How many lines are on show.
    shown: usize,
}

impl Live {
    pub fn draw(&mut self, text: impl FnOnce() -> String) {
        let terminal = Term::stdout();
        if !terminal.is_term() {
            return;
        }
        let (height, width) = terminal.size();
        let _ = terminal.clear_line().and(terminal.clear_last_lines(self.shown));
        self.shown = 0;
        // A line that wraps, or scrolls away, could not be cleared.
        for line in text().lines().take(usize::from(height).saturating_sub(2)) {
            let _ = terminal.write_line(&console::truncate_str(line, width.into(), ""));
            self.shown += 1;
        }
    }
}
