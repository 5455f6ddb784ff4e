//! Reading a file, with what the caller and the engine's own data know.

use std::cell::LazyCell;

use super::crossword::GAMES;
use super::picture::Picture;
use super::{Knowledge, Scan, apps};
use crate::crossword::Variant;
use crate::error::{Error, ErrorKind, quoted};
use crate::lexicon::{ENGLISH, WordList};

/// What the caller knows of a picture. Anything else is told from the picture itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints<'a> {
    /// `crossplay`, `wordfeud`, `wwf` or `letterpress`.
    pub game: Option<&'a str>,
    /// A set of tiles that ships, such as `wordfeud-swedish`.
    pub tiles: Option<&'a str>,
}

impl Scan {
    /// Reads the bytes of a PNG or a JPEG. It is refused if it shows no whole board.
    ///
    /// ```
    /// use cazique::{Engine, Hints, Scan};
    ///
    /// let scan = Scan::read(&std::fs::read("tests/pictures/crossplay.png")?, &Hints::default())?;
    /// assert_eq!((scan.game, scan.doubtful.len()), ("crossplay", 0));
    /// let game = Engine::new().read_picture(&scan)?;
    /// assert_eq!(Some(game.position().view().bag as u32), scan.bag);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(file: &[u8], hints: &Hints) -> Result<Self, Error> {
        let find = |name| {
            let unknown = format!("no set of tiles that ships is called {}", quoted(name));
            Variant::shipped_as(name).ok_or_else(|| ErrorKind::BadOption.because(unknown))
        };
        Self::read_with(file, hints.game, hints.tiles.map(find).transpose()?.as_ref())
    }

    /// The same with any set of tiles.
    pub(crate) fn read_with(
        file: &[u8],
        game: Option<&str>,
        tiles: Option<&Variant>,
    ) -> Result<Self, Error> {
        // A few words are looked up at most, which is not worth loading the list's index.
        let list = WordList::from(&ENGLISH);
        let english = LazyCell::new(|| {
            let mut words: Vec<_> = list.as_file().0.split(|&byte| byte == b'\n').collect();
            words.sort();
            words
        });
        let is_english =
            |word: &str| english.binary_search(&word.to_lowercase().as_bytes()).is_ok();
        let known = Knowledge {
            game: game.map(app_named).transpose()?,
            tiles: tiles.map(apps::tile_set),
            // With no list in the picture's language, every word is as good as any other.
            is_word: &|tiles, word| {
                tiles.is_some_and(|it| !it.ends_with("english")) || is_english(word)
            },
        };
        let mut scan = Self::of_picture(&Picture::decode(file)?, &known)?;
        let found = scan.tiles.as_deref().and_then(Variant::shipped_as);
        match scan.whole_text(tiles.or(found.as_ref())) {
            Ok(text) => scan.position = text,
            Err(error) => scan.remarks.push(format!("that cannot be the position: {error}")),
        }
        Ok(scan)
    }
}

fn app_named(name: &str) -> Result<&'static str, Error> {
    let known = GAMES.into_iter().chain(["letterpress"]).find(|it| it.eq_ignore_ascii_case(name));
    known.ok_or_else(|| {
        refusal!(
            Unsupported,
            "pictures can be of crossplay, wordfeud, wwf or letterpress, and not of {}",
            quoted(name)
        )
    })
}
