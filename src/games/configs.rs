//! Puts together the config that the options, and a position's opcodes, call for.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::header::Header;
use super::options::Options;
use super::resources::Resources;
use crate::common::{Eval, GameState};
use crate::crossword::cgp::Cgp;
use crate::crossword::{Crossword, GameConfig, Net, Rules, Sources, Variant};
use crate::error::{Error, quoted};
use crate::files::FileError;
use crate::lexicon::WordList;

/// The opcodes that change a config: the game, its board, the tiles, the word list, the bingo bonus,
/// the fewest tiles for an exchange, the scoreless turns that end the game, and the variant.
const OPCODES: [&str; 8] = ["game", "bdn", "ld", "lex", "bb", "etl", "mcnz", "var"];
/// The values of `var` that are played.
const VARIANTS: [&str; 2] = ["classic", "classic_super"];

/// One game's configs. They hold until an option changes.
#[derive(Clone)]
pub struct Configs {
    pub variant: Variant,
    usual: Option<Arc<GameConfig>>,
    /// The last config that opcodes or a saved game's own rules called for. Its `salt` is a hash of
    /// those, by which it is found again.
    special: Option<Arc<GameConfig>>,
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

    pub fn forget_special(&mut self) {
        self.special = None;
    }

    pub fn by_options(&mut self, resources: &mut Resources) -> Result<Arc<GameConfig>, Error> {
        if let Some(config) = &self.usual {
            return Ok(config.clone());
        }
        let words = resources.words(None, &self.variant.source)?;
        let tiles = tiles_for(&self.variant, &words, resources)?;
        let rules = rules_with(&self.variant, tiles.as_ref())?;
        let config = assemble(&self.variant, tiles.as_ref(), rules, words, resources)?;
        Ok(self.usual.insert(config.into()).clone())
    }

    /// A new game, or the position of a CGP.
    pub fn open(
        &mut self,
        text: Option<&str>,
        resources: &mut Resources,
    ) -> Result<Crossword, Error> {
        let cgp = text.map_or(Ok(Cgp::of_opcodes(Vec::new())), Cgp::split)?;
        let seats = text.is_none().then_some(resources.options.players);
        self.set_up(&cgp, None, seats, resources)
    }

    /// A new game for `new_seats`, or else the position of the CGP.
    fn set_up(
        &mut self,
        cgp: &Cgp,
        own_rules: Option<&str>,
        new_seats: Option<usize>,
        resources: &mut Resources,
    ) -> Result<Crossword, Error> {
        let (config, opcodes) = self.by_opcodes(cgp, own_rules, resources)?;
        let config =
            seated(config, new_seats.map_or_else(|| cgp.seats(), Ok)?, cgp, &resources.options)?;
        let mut crossword = Crossword::new(config, new_seats.is_none().then_some(cgp), &opcodes)?;
        resources.remarks.extend(crossword.remark_on_last_move(cgp));
        if let (Some(layout), Some(_)) = (cgp.opcode("layout"), new_seats) {
            crossword.set_layout(layout)?;
        }
        Ok(crossword)
    }

    /// The config of a new game, with the seats that the options give it.
    pub fn for_players(&mut self, resources: &mut Resources) -> Result<Arc<GameConfig>, Error> {
        let config = self.by_options(resources)?;
        seated(config, resources.options.players, &Cgp::of_opcodes(Vec::new()), &resources.options)
    }

    /// The same for self-play. A network takes many times as long, so it plays only if it is asked for.
    pub fn for_self_play(&mut self, resources: &mut Resources) -> Result<GameConfig, Error> {
        let config = self.for_players(resources)?;
        let is_asked_for = resources.options.asks_for_net();
        Ok(config.with_net(config.evaluation.net.clone().filter(|_| is_asked_for)))
    }

    /// The start of a saved game, whose game, tiles and word list act as opcodes.
    pub fn open_header(
        &mut self,
        header: &Header,
        resources: &mut Resources,
    ) -> Result<Crossword, Error> {
        let options = &resources.options;
        let mut cgp =
            header.start.as_deref().map_or(Ok(Cgp::of_opcodes(Vec::new())), Cgp::split)?;
        // Another list stands in for one that is not installed.
        cgp.opcodes.retain(|(name, list)| *name != "lex" || resources.has_words(list));
        let game = Some(&header.game).filter(|&game| *game != self.variant.source);
        // A game that names no tiles has its own, and not those of the options or of a word list.
        let has_others = options.tiles.is_some()
            || resources.tiles_of_list(&Variant::default(), header.lexicon.as_deref()).is_some();
        let tiles = header.tiles.as_ref().or(has_others.then_some(&header.game));
        let tiles = tiles
            .filter(|&tiles| options.tiles.as_ref().is_none_or(|usual| usual.source != *tiles));
        let named = [
            ("game", game.map(String::as_str)),
            ("ld", tiles.map(String::as_str)),
            ("layout", header.layout.as_deref()),
            ("lex", resources.other_words(header.lexicon.as_deref(), &header.game)),
        ];
        cgp.opcodes.splice(..0, named.into_iter().filter_map(|(name, value)| Some((name, value?))));
        let seats = header.start.is_none().then_some(header.seats.unwrap_or(2));
        let mut start = self.set_up(&cgp, header.rules.as_deref(), seats, resources)?;
        if let Some(seat) = header.first {
            ensure!(seat.index() < start.seats(), BadPosition, "it has no player {seat} to start");
            start.seat_mover(seat);
        }
        Ok(start)
    }

    /// The config of a position, and the opcodes that chose it. With the text of a saved game's
    /// `own_rules`, the opcodes for the game and the tiles are only their names.
    fn by_opcodes(
        &mut self,
        cgp: &Cgp,
        own_rules: Option<&str>,
        resources: &mut Resources,
    ) -> Result<(Arc<GameConfig>, String), Error> {
        let write = |name: &&str| Some(format!(" {name} {};", cgp.opcode(name)?));
        let opcodes: String = OPCODES.iter().filter_map(write).collect();
        if opcodes.is_empty() {
            let usual = self.by_options(resources)?;
            if own_rules.is_none() || own_rules == usual.sources.rules.as_deref() {
                return Ok((usual, opcodes));
            }
        }
        let salt = xxh3_64((opcodes.clone() + own_rules.unwrap_or_default()).as_bytes());
        if let Some(special) = self.special.as_ref().filter(|special| special.salt == salt) {
            return Ok((special.clone(), opcodes));
        }
        if let Some(name) = cgp.opcode("var") {
            let is_played = VARIANTS.iter().any(|known| known.eq_ignore_ascii_case(name));
            ensure!(is_played, Unsupported, "var {} is not supported", quoted(name));
        }
        let config = self.special(cgp, own_rules, resources).map_err(FileError::of_position)?;
        Ok((self.special.insert(GameConfig { salt, ..config }.into()).clone(), opcodes))
    }

    fn special(
        &self,
        cgp: &Cgp,
        own_rules: Option<&str>,
        resources: &mut Resources,
    ) -> Result<GameConfig, FileError> {
        let options = &resources.options;
        let own_rules = own_rules.map(Rules::parse).transpose();
        let own_rules =
            own_rules.map_err(|fault| FileError::new("its rules", fault))?.map(Arc::new);
        let game = cgp.opcode("game").or(cgp.opcode("bdn").map(game_of_board));
        // Macondo and Woogles name Super Scrabble only by its variant, or by its tiles.
        let has = |name, value: &str| {
            cgp.opcode(name).is_some_and(|found| found.eq_ignore_ascii_case(value))
        };
        let has_larger_board = cgp.rows() == 21 && self.variant.rules.size != 21;
        let is_super =
            has("var", "classic_super") || has("ld", "english_super") && has_larger_board;
        let game = game.or(is_super.then_some("superscrabble"));
        let game = game.filter(|&name| name != self.variant.name && name != self.variant.source);
        let variant = match (game, &own_rules) {
            (_, Some(rules)) => {
                Variant::of_record(game.unwrap_or(&self.variant.source), rules.clone())
            }
            (Some(name), None) => Variant::find(name, &options.data_path)?,
            (None, None) => self.variant.clone(),
        };
        let tiles = cgp.opcode("ld").map(|name| match &options.tiles {
            _ if name == variant.source || own_rules.is_some() => Ok(variant.clone()),
            Some(tiles) if tiles.source == name => Ok(tiles.clone()),
            _ => Variant::find_tiles(name, &options.data_path),
        });
        let words = resources.words(cgp.opcode("lex"), &variant.source)?;
        let tiles = match tiles.transpose()? {
            None if own_rules.is_none() => tiles_for(&variant, &words, resources)?,
            named => named,
        };
        let mut rules = rules_with(&variant, tiles.as_ref())?;
        let number = |name, least, most| {
            cgp.number(name, least, most).map_err(|e| FileError::new("opcode", e))
        };
        rules.bingo = number("bb", 0, 10_000)?.map_or(rules.bingo, |bonus| bonus as i32);
        rules.exchange_needs =
            number("etl", 0, 10_000)?.map_or(rules.exchange_needs, |n| n as usize);
        if let Some(limit) = number("mcnz", 1, 100)? {
            rules = rules.with_scoreless_limit(limit);
        }
        assemble(&variant, tiles.as_ref(), rules, words, resources)
    }
}

/// A config for two, as one for so many.
fn seated(
    config: Arc<GameConfig>,
    seats: usize,
    cgp: &Cgp,
    options: &Options,
) -> Result<Arc<GameConfig>, Error> {
    if seats == 2 {
        return Ok(config);
    }
    if options.eval == Eval::Net {
        bail!(Unsupported, "Eval net needs two players, and this game has {seats}");
    }
    let refuse =
        |fault| refusal!(BadPosition, "{seats} cannot play {}: {fault}", config.sources.name);
    let mut rules = config.rules.with_seats(seats).map_err(refuse)?;
    // That opcode counts turns, however many play.
    if cgp.opcode("mcnz").is_some() {
        rules.scoreless_limit = config.rules.scoreless_limit;
    }
    Ok(config.with_rules(rules).into())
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
        None => variant.tiles_of_list(words, &resources.options.data_path, &mut resources.remarks),
        chosen => Ok(chosen.clone()),
    }
}

pub fn rules_with(variant: &Variant, tiles: Option<&Variant>) -> Result<Rules, FileError> {
    let Some(tiles) = tiles else { return Ok(Rules::clone(&variant.rules)) };
    let refuse =
        |fault| FileError::of(format!("{} with the tiles of {}", variant.name, tiles.name), fault);
    variant.with_tiles_of(tiles).map_err(refuse)
}

fn assemble(
    variant: &Variant,
    tiles: Option<&Variant>,
    rules: Rules,
    words: Arc<WordList>,
    resources: &mut Resources,
) -> Result<GameConfig, FileError> {
    let mut evaluation = variant.evaluation_with(&words, &rules);
    let options = &resources.options;
    let takes_its_own = options.leaves.is_none() && options.net.is_none();
    let has_its_own =
        takes_its_own && evaluation.take_from_list(&words, &rules, &mut resources.remarks);
    match (&options.leaves, options.eval) {
        (_, Eval::Score) => evaluation.leaves = None,
        (Some(file), _) => evaluation.leaves = Some(file.read(&rules)?.into()),
        (None, _) => {}
    }
    evaluation.winning = options.winning.clone().unwrap_or(evaluation.winning);
    evaluation.net = net_for(&rules, options, has_its_own)?;
    let lexicon = resources.lexicon(&words, &rules.tiles.alphabet)?;
    let needs_files = [variant].into_iter().chain(tiles).any(|one| !one.is_shipped());
    let tiles = tiles
        .filter(|tiles| tiles.rules.tiles != variant.rules.tiles)
        .map(|tiles| tiles.source.clone());
    let sources = Sources {
        name: variant.name.clone(),
        game: variant.source.clone(),
        tiles,
        lexicon: words.source.clone(),
        rules: needs_files.then(|| rules.to_toml()),
    };
    let config = GameConfig { sources, ..GameConfig::new(rules.into(), lexicon, evaluation) };
    // Both are made when first needed, which must not be during a timed search.
    if config.evaluation.net.is_some() {
        config.word_odds();
    }
    config.lexicon.likely();
    Ok(config)
}

/// A network corrects the leaves that it was trained with, so `auto` puts none on a user's own.
fn net_for(
    rules: &Rules,
    options: &Options,
    has_fitted_leaves: bool,
) -> Result<Option<Arc<Net>>, FileError> {
    let shipped = || if has_fitted_leaves { Net::general(rules) } else { Net::shipped(rules) };
    let refuse = |name: String, problem: &str| Err(FileError::new(name, problem));
    match (options.eval, &options.net) {
        (Eval::Leaves | Eval::Score, _) => Ok(None),
        (_, Some(net)) if net.serves(rules) => Ok(Some(net.clone())),
        (_, Some(net)) => refuse(
            format!("Net {}", net.name),
            "it was trained for another board, other tiles or other bonuses",
        ),
        (Eval::Auto, None) => Ok(options.leaves.is_none().then(shipped).flatten().map(Arc::new)),
        (Eval::Net, None) => match shipped() {
            Some(net) => Ok(Some(net.into())),
            None => refuse(
                "Eval net".into(),
                "no network ships for so small a board, or for this size of rack; make one with cazique train net, and give it as Net",
            ),
        },
    }
}
