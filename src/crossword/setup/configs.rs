//! Puts together the config that the options, and a position's opcodes, call for.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::crossword::cgp::Cgp;
use crate::crossword::config::Sources;
use crate::crossword::{GameConfig, Net, Rules, Variant};
use crate::error::{Error, ErrorKind, quoted};
use crate::files::FileError;
use crate::games::{Eval, Options, Resources};
use crate::lexicon::WordList;

/// The opcodes that change a config.
const OPCODES: [&str; 8] = ["game", "bdn", "ld", "lex", "bb", "etl", "mcnz", "var"];

/// One game's configs. They hold until an option changes.
#[derive(Clone)]
pub struct Configs {
    pub variant: Variant,
    usual: Option<Arc<GameConfig>>,
    /// The last that opcodes called for, with those opcodes.
    special: Option<(Arc<GameConfig>, String)>,
}

impl Configs {
    pub fn new(variant: Variant) -> Self {
        Self { variant, usual: None, special: None }
    }

    pub fn name(&self) -> &str {
        &self.variant.name
    }

    pub fn forget(&mut self) {
        (self.usual, self.special) = (None, None);
    }

    pub fn by_options(&mut self, resources: &mut Resources) -> Result<Arc<GameConfig>, Error> {
        if let Some(config) = &self.usual {
            return Ok(config.clone());
        }
        let tiles = tiles_for(&self.variant, &resources.options.words.clone(), resources)?;
        let config = rules_with(&self.variant, tiles.as_ref()).and_then(|rules| {
            assemble(
                &self.variant,
                tiles.as_ref(),
                rules,
                resources.options.words.clone(),
                resources,
            )
        });
        let config = config?;
        Ok(self.usual.insert(config.into()).clone())
    }

    /// The config of a position, and the opcodes that chose it.
    pub fn by_opcodes(
        &mut self,
        cgp: &Cgp,
        resources: &mut Resources,
    ) -> Result<(Arc<GameConfig>, String), Error> {
        let write = |name: &&str| Some(format!(" {name} {};", cgp.opcode(name)?));
        let opcodes: String = OPCODES.iter().filter_map(write).collect();
        if opcodes.is_empty() {
            return Ok((self.by_options(resources)?, opcodes));
        }
        if let Some(special) = self.special.as_ref().filter(|special| special.1 == opcodes) {
            return Ok(special.clone());
        }
        if let Some(name) = cgp.opcode("var").filter(|name| !name.eq_ignore_ascii_case("classic")) {
            return Err(
                ErrorKind::Unsupported.because(format!("var {} is not supported", quoted(name)))
            );
        }
        let config = self.special(cgp, resources).map_err(FileError::of_position)?;
        let config = GameConfig { salt: xxh3_64(opcodes.as_bytes()), ..config };
        Ok(self.special.insert((config.into(), opcodes)).clone())
    }

    fn special(&self, cgp: &Cgp, resources: &mut Resources) -> Result<GameConfig, FileError> {
        let options = &resources.options;
        let game = cgp.opcode("game").or(cgp.opcode("bdn").map(game_of_board));
        let variant =
            match game.filter(|&name| name != self.variant.name && name != self.variant.source) {
                Some(name) => Variant::find(name, &options.data_path)?,
                None => self.variant.clone(),
            };
        let tiles = cgp.opcode("ld").map(|name| match &options.tiles {
            Some(tiles) if tiles.source == name => Ok(tiles.clone()),
            _ if name == variant.source => Ok(variant.clone()),
            _ => Variant::find_tiles(name, &options.data_path),
        });
        let words = resources.words(cgp.opcode("lex"))?;
        let tiles = match tiles.transpose()? {
            None => tiles_for(&variant, &words, resources)?,
            named => named,
        };
        let mut rules = rules_with(&variant, tiles.as_ref())?;
        let number = |name, least, most| {
            cgp.number(name, least, most).map_err(|e| FileError::new("opcode", e))
        };
        rules.bingo = number("bb", 0, 10_000)?.map_or(rules.bingo, |bonus| bonus as i32);
        rules.exchange_needs =
            number("etl", 0, 10_000)?.map_or(rules.exchange_needs, |n| n as usize);
        rules.scoreless_limit = number("mcnz", 1, 100)?.unwrap_or(rules.scoreless_limit);
        assemble(&variant, tiles.as_ref(), rules, words, resources)
    }
}

/// The game that other programs mean by the name of a board.
pub fn game_of_board(name: &str) -> &str {
    match name.to_lowercase().as_str() {
        "crosswordgame" | "standard15" => "scrabble",
        "supercrosswordgame" | "standard21" => "superscrabble",
        _ => name,
    }
}

/// The tiles that the user chose, or else those that a word list calls for.
fn tiles_for(
    variant: &Variant,
    words: &WordList,
    resources: &mut Resources,
) -> Result<Option<Variant>, FileError> {
    match &resources.options.tiles {
        None => variant.tiles_of_list(words, &resources.options.data_path, &mut resources.notes),
        chosen => Ok(chosen.clone()),
    }
}

pub fn rules_with(variant: &Variant, tiles: Option<&Variant>) -> Result<Rules, FileError> {
    let Some(Variant { name, rules, .. }) = tiles else { return Ok(Rules::clone(&variant.rules)) };
    let refuse =
        |problem| FileError::new(format!("{} with the tiles of {name}", variant.name), problem);
    variant.rules.with_tiles(&rules.tiles).map_err(refuse)
}

fn assemble(
    variant: &Variant,
    tiles: Option<&Variant>,
    rules: Rules,
    words: Arc<WordList>,
    resources: &mut Resources,
) -> Result<GameConfig, FileError> {
    let mut evaluation = variant.evaluation(&rules);
    let options = &resources.options;
    let takes_its_own =
        options.leaves.is_none() && options.net.is_none() && options.eval != Eval::Net;
    let has_its_own =
        takes_its_own && evaluation.take_from_list(&words, &rules, &mut resources.notes);
    match (&options.leaves, options.eval) {
        (_, Eval::Score) => evaluation.leaves = None,
        (Some(file), _) => evaluation.leaves = Some(file.read(&rules)?.into()),
        (None, _) => {}
    }
    evaluation.winning = options.winning.clone().unwrap_or(evaluation.winning);
    evaluation.net = net_for(&rules, options)?.filter(|_| !has_its_own);
    let lexicon = resources.lexicon(&words, &rules.tiles.alphabet)?;
    let tiles = tiles
        .filter(|tiles| tiles.rules.tiles != variant.rules.tiles)
        .map(|tiles| tiles.source.clone());
    let sources = Sources {
        name: variant.name.clone(),
        game: variant.source.clone(),
        tiles,
        lexicon: words.source.clone(),
    };
    let config = GameConfig { sources, ..GameConfig::new(rules.into(), lexicon, evaluation) };
    if config.evaluation.net.is_some() {
        config.word_odds();
    }
    Ok(config)
}

/// A network corrects the leaves that it was trained with, so `auto` puts none on a user's own.
fn net_for(rules: &Rules, options: &Options) -> Result<Option<Arc<Net>>, FileError> {
    let refuse = |name: String, problem: &str| Err(FileError::new(name, problem));
    match (options.eval, &options.net) {
        (Eval::Leaves | Eval::Score, _) => Ok(None),
        (_, Some(net)) if net.serves(rules) => Ok(Some(net.clone())),
        (_, Some(net)) => refuse(
            format!("Net {}", net.name),
            "it was trained for another board, other tiles or other bonuses",
        ),
        (Eval::Auto, None) => {
            Ok(options.leaves.is_none().then(|| Net::shipped(rules)).flatten().map(Arc::new))
        }
        (Eval::Net, None) => match Net::shipped(rules) {
            Some(net) => Ok(Some(net.into())),
            None => refuse(
                "Eval net".into(),
                "networks ship only for scrabble and crossplay; make one with cazique train net, and give it as Net",
            ),
        },
    }
}
