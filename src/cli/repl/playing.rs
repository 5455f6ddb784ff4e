//! Making moves, and playing the computer.

use super::{LAST_GAME, Outcome, Repl, say, usage};
use crate::cli::{Failure, draw, interrupt};
use crate::engine::Engine;
use crate::engine::Go;
use crate::error::{Error, ErrorKind, quoted};
use crate::games::Family;
use crate::random;
use crate::tools::Study;

impl Repl<'_> {
    /// Chooses the game if one is named, and a new seed unless the user gave one.
    fn prepare(&mut self, game: &str) -> Outcome {
        if !game.is_empty() {
            self.session.set_option("Game", game)?;
        }
        if !self.is_seeded {
            self.session.set_option("Seed", &random::fresh_seed().to_string())?;
        }
        Ok(())
    }

    pub(super) fn start(&mut self, game: &str) -> Outcome {
        self.prepare(game)?;
        self.set_position(None)
    }

    pub(super) fn play_computer(&mut self, choices: &str) -> Outcome {
        let (mut game, mut computer) = ("", 1);
        for word in choices.split_whitespace() {
            match word.to_lowercase().as_str() {
                "first" => computer = 1,
                "second" => computer = 0,
                _ if word.parse::<i64>().is_ok() => self.session.set_option("Strength", word)?,
                _ if game.is_empty() => game = word,
                _ => return Err(usage("play")),
            }
        }
        self.prepare(game)?;
        let computer =
            Some(computer).filter(|_| self.session.engine.game.family() != Family::Backwords);
        self.session.study = Some(Study::deal(self.session.engine, computer)?);
        self.answer_and_draw()
    }

    /// The move that the text means, which the user settles if it is in doubt.
    pub(super) fn read_move(&mut self, text: &str) -> Result<Option<String>, Failure> {
        let readings = self.engine()?.situation()?.readings(text);
        let mut readings = readings
            .map_err(|why| ErrorKind::BadMove.because(format!("{}: {why}", quoted(text))))?;
        if readings.len() < 2 {
            return Ok(readings.pop());
        }
        for (number, reading) in (1..).zip(&readings) {
            let score = self.engine()?.situation()?.score(reading).unwrap_or_default().score;
            say(format!("{number:>2}  {} {score:+}", draw::spoken(reading)))?;
        }
        let answer =
            self.editor.read(&format!("Which one, 1 to {}? ", readings.len()))?.unwrap_or_default();
        let chosen = answer
            .trim()
            .parse::<usize>()
            .ok()
            .and_then(|number| readings.into_iter().nth(number.checked_sub(1)?));
        chosen.map_or_else(|| say("None was chosen.").map(|()| None), |chosen| Ok(Some(chosen)))
    }

    pub(super) fn make_move(&mut self, text: &str) -> Outcome {
        self.with_study(|_, _| Ok(()))?;
        self.read_move(text)?
            .map_or(Ok(()), |action| self.change(|study, engine| study.play(engine, &action)))
    }

    pub(super) fn change(
        &mut self,
        change: impl FnOnce(&mut Study, &mut Engine) -> Result<(), Error>,
    ) -> Outcome {
        self.with_study(change)?;
        self.answer_and_draw()
    }

    /// The computer's move at its level in this game. The option keeps the level of the next.
    fn choose(&mut self, strength: u8) -> Result<Option<String>, Error> {
        let engine = self.engine()?;
        let usual = engine.resources.options.strength;
        engine.set_option("Strength", &strength.to_string())?;
        let best = engine.go(&Go::default(), &interrupt::stop(), drop);
        engine.resources.options.strength = usual;
        best
    }

    /// Lets the computer move for as long as it is on turn, and keeps a game that is being played.
    pub(super) fn answer_and_draw(&mut self) -> Outcome {
        loop {
            let scene = self.with_study(Study::scene)?;
            let Some(dealer) = scene.record.dealer else { break };
            let kept =
                self.with_study(|study, engine| study.save(engine, &Study::shelf(LAST_GAME)?));
            if let Err(error) = kept {
                self.session.engine.note(format!("the game is not kept for `resume`: {error}"));
            }
            if scene.over
                || dealer.computer != Some(scene.mover)
                || scene.turn < scene.record.moves().count()
            {
                break;
            }
            self.say_notes()?;
            let Some(action) = self.choose(dealer.strength)? else { break };
            let score = self.engine()?.check(&action)?.unwrap_or_default().score;
            let exchanged = action.strip_prefix("ex.").map(|tiles| {
                self.engine().and_then(|engine| Ok(engine.situation()?.faces(tiles).len()))
            });
            self.with_study(|study, engine| study.play(engine, &action))?;
            let scene = self.with_study(Study::scene)?;
            say(match exchanged.transpose()? {
                Some(count) => format!("Cazique exchanges {count}."),
                None if action == "pass" => "Cazique passes.".into(),
                None => format!(
                    "Cazique plays {} for {score}, and has {}.",
                    draw::spoken(&action),
                    scene.scores[1 - scene.mover]
                ),
            })?;
        }
        self.draw()
    }
}
