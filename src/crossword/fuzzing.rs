//! The files of a crossword game, for `tests/fuzz`. Whatever loads is played with.

use std::sync::LazyLock;

use xxhash_rust::xxh3::xxh3_64;

use super::eval::Leaves;
use super::{GameConfig, Net, Rules, SelfPlayer, TileSet, Variant, WinTable};
use crate::common::SelfPlay;
use crate::lexicon::{Lexicon, WordList};
use crate::random;

static POCKET: LazyLock<GameConfig> = LazyLock::new(|| {
    config_of(Rules::parse(include_str!("../../tests/samples/pocket-v1.toml")).unwrap())
});

/// Its words are some runs of its alphabet.
fn config_of(rules: Rules) -> GameConfig {
    let alphabet = &rules.tiles.alphabet;
    let labels = alphabet.letters().map(|letter| format!("[{}]", alphabet.upper(letter)));
    let labels: Vec<String> = labels.collect::<Vec<_>>().into_iter().cycle().take(12).collect();
    let words = (2..5).flat_map(|length| labels.windows(length)).map(|word| word.concat() + "\n");
    let lexicon = Lexicon::of(&WordList::new("runs".into(), words.collect()), alphabet);
    let evaluation = Variant::default().evaluation(&rules);
    GameConfig::new(rules.into(), lexicon.into(), evaluation)
}

fn play(config: &GameConfig) {
    // Larger games are no different, only slower.
    if config.rules.tiles.all.len() < 120 && config.rules.tiles.all.count(super::Tile::BLANK) < 4 {
        SelfPlayer::new(config).play(&mut random::stream(0, 0));
    }
}

fn play_with(leaves: Result<Leaves, impl Sized>) {
    if let Ok(leaves) = leaves {
        play(&POCKET.with_leaves(Some(leaves.into())));
    }
}

pub fn text_files(text: &str) {
    let with_tiles =
        TileSet::from_csv(text).ok().and_then(|tiles| POCKET.rules.with_tiles(&tiles).ok());
    for rules in [Rules::parse(text).ok(), with_tiles].into_iter().flatten() {
        play(&config_of(rules));
    }
    let _ = (TileSet::from_quackle(text), super::setup::layout::read(text));
    play_with(Leaves::from_csv("", text, &POCKET.rules));
    let _ = WinTable::read("", text);
}

/// Our own files get their checksums here, or no change to one would get past that.
pub fn binary_files(bytes: &[u8]) {
    play_with(Leaves::from_klv("", bytes, &POCKET.rules));
    let body = |sum: usize| &bytes[..bytes.len().saturating_sub(sum)];
    play_with(Leaves::read(
        "",
        &[body(8), &xxh3_64(body(8)).to_le_bytes()].concat(),
        &POCKET.rules,
    ));

    let mut crc = flate2::Crc::new();
    crc.update(body(4));
    if let Ok(net) = Net::read("", &[body(4), &crc.sum().to_le_bytes()].concat())
        && net.serves(&POCKET.rules)
    {
        play(&POCKET.with_net(Some(net.into())));
    }
}
