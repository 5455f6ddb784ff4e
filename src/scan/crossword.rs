//! Reads a crossword game from its grid, its rack and the numbers around them.

use std::collections::BTreeSet;

use super::edges::Edges;
use super::grid::{CENTRE, Grid, SIDE, is_missing, neighbours};
use super::model::Reading;
use super::numbers::{self, Number};
use super::picture::{Picture, Rect, distance, median};
use super::premiums::Premiums;
use super::rack::{RACK, Rack};
use super::tiles::{self, Tile, TileSet};
use super::{Knowledge, SURE, Scan, apps, laid, square_name};
use crate::error::{Error, counted};

pub const GAMES: [&str; 3] = ["crossplay", "wwf", "wordfeud"];
/// A bubble or a finger may hide this many squares, which are then in doubt.
const MOST_HIDDEN: usize = 6;
const MOST_DOUBTFUL: usize = 40;
/// Even a full board leaves this many premiums bare.
const FEWEST_PREMIUMS: usize = 10;
/// Another set of tiles must fit this much better than the game's own, as a logarithm.
const OWN_TILES_LEAD: f32 = 1.0;

pub fn read(
    picture: &Picture,
    edges: &Edges,
    outlines: &[Rect],
    grid: &Grid,
    known: &Knowledge,
) -> Result<Scan, Error> {
    let Squares { tiles, bare, mut doubtful } = Squares::of(grid)?;
    let premiums = Premiums::read(&bare);
    let (game, layout) = game_of(&premiums, known.game)?;
    match &layout {
        Some(layout) => doubtful.extend(premiums.misfits(layout)),
        None => doubtful.extend((0..SIDE * SIDE).filter(|&at| premiums.chances[at] < 0.75)),
    }
    let mut scan = Scan::of(game, &grid.frame);
    scan.layout = (layout.is_none() && game == "wordfeud").then(|| premiums.rows());

    let rack = Rack::find(picture, edges, grid);
    let held = rack.as_ref().map_or(&[][..], |rack| &rack.tiles);
    let lettered = tiles.iter().flatten().copied().chain(held).filter(|tile| tile.no_letter < 0.5);
    let set = known.tiles.clone().unwrap_or_else(|| likeliest_set(game, lettered.collect()));
    let mut board: Vec<_> =
        tiles.iter().map(|tile| tile.map(|tile| Tile::on_board(tile, &set))).collect();
    let mut held: Vec<_> = held.iter().map(|tile| Tile::on_rack(tile, &set)).collect();
    tiles::weigh_words(&mut board, &|word| (known.is_word)(set.name.as_deref(), word));
    tiles::weigh_counts(board.iter_mut().flatten().chain(&mut held).collect(), &set);

    let frames = || rack.iter().map(|rack| &rack.frame).chain([&grid.frame]);
    let around = outlines.iter().filter(|it| !frames().any(|frame| frame.has_middle_of(it)));
    let mut numbers = numbers::read(picture, around.copied(), grid.pitch());
    let scores = numbers::scores(&numbers, &grid.frame);
    numbers.retain(|number| scores.iter().flatten().all(|score| score.bounds != number.bounds));
    scan.scores = scores.map(|scores| scores.map(|score| score.value as i32));

    // While the bag has tiles both racks are full, so a short rack means that tiles are laid.
    let (on_board, short) = (board.iter().flatten().count(), RACK - held.len());
    let bag_if = |laid: usize| (set.total + laid).saturating_sub(on_board + 2 * RACK) as u32;
    scan.bag = bag(&numbers, [bag_if(short), bag_if(0)], &grid.frame, set.total);
    let laid = match scan.bag {
        _ if bag_if(short) == 0 => Some(laid::loose(&board, &[])).filter(|it| it.len() <= short),
        Some(bag) if bag == bag_if(0) => None,
        Some(bag) if bag == bag_if(short) => laid::find(&board, short, true),
        _ => rack.as_ref().and_then(|_| laid::find(&board, short, false)),
    };
    let laid = laid.unwrap_or_default();
    scan.laid = laid.iter().filter_map(|&at| board[at].take()).map(|it| it.rack_text()).collect();
    scan.remarks = remarks(&scan, &held, laid.len(), bag_if(laid.len()));
    if layout.is_none() && scan.layout.is_none() {
        scan.remarks.push(format!("the premiums in the picture are not those of {game}"));
    }

    let has_rack = rack.is_some() || laid.len() == RACK;
    doubtful.extend(laid);
    // A tile that is hidden may be what joins the others.
    if !grid.squares.iter().any(is_missing) {
        doubtful.extend(laid::loose(&board, &[]));
    }
    let is_unsure = |&at: &usize| board[at].as_ref().is_some_and(|tile| !tile.is_sure_on_board());
    doubtful.extend((0..board.len()).filter(is_unsure));
    if doubtful.len() > MOST_DOUBTFUL {
        let count = doubtful.len();
        bail!(BadPosition, "the picture is too unclear: {count} squares are in doubt");
    }
    scan.doubtful = doubtful.into_iter().map(|square| square_name(square, SIDE)).collect();
    let text = |tile: &Option<Tile>| tile.as_ref().map_or(".".into(), Tile::board_text);
    scan.board = board.chunks(SIDE).map(|row| row.iter().map(text).collect()).collect();
    scan.rack = has_rack.then(|| held.iter().map(Tile::rack_text).collect());
    scan.tiles = set.name;
    Ok(scan)
}

/// A grid's squares, sorted into those with a tile and those without.
struct Squares<'a> {
    tiles: Vec<Option<&'a Reading>>,
    bare: Vec<Option<&'a Reading>>,
    doubtful: BTreeSet<usize>,
}

impl<'a> Squares<'a> {
    fn of(grid: &'a Grid) -> Result<Self, Error> {
        let all = 0..SIDE * SIDE;
        let readings = || grid.squares.iter().flatten();
        let plain = median(readings().filter(|it| it.empty > 0.5).map(|it| it.face));
        // Compression can wipe out the faint lines around an empty square here and there.
        let is_wiped = |at: usize, it: &Reading| {
            let missing = neighbours(at, SIDE).filter(|&other| is_missing(&grid.squares[other]));
            it.no_letter > SURE && distance(it.face, plain) < 5 && missing.count() < 2
        };
        let shown = |at: usize| {
            grid.squares[at]
                .as_ref()
                .filter(|it| !is_missing(&grid.squares[at]) || is_wiped(at, it))
        };
        let hidden = all.clone().filter(|&at| shown(at).is_none()).count();
        if hidden > MOST_HIDDEN {
            bail!(
                BadPosition,
                "the picture shows no whole board, as {hidden} of its squares are covered or cut \
                off; close any menu, zoom out, and take it again"
            );
        }
        let has_tile = |at| shown(at).is_some_and(|it| it.lettered_tile() > 0.5);
        // No word has one letter, so that is the app's mark on an empty board.
        let is_mark = |at| at == CENTRE && !neighbours(at, SIDE).any(has_tile);
        let is_tile = |at| has_tile(at) && !is_mark(at);
        let is_unclear = |it: &Reading| (1.0 - SURE..SURE).contains(&it.lettered_tile());
        Ok(Self {
            tiles: all.clone().map(|at| shown(at).filter(|_| is_tile(at))).collect(),
            bare: all.clone().map(|at| shown(at).filter(|_| !is_tile(at))).collect(),
            doubtful: all.filter(|&at| !is_mark(at) && shown(at).is_none_or(is_unclear)).collect(),
        })
    }
}

/// The game, with its layout if the board has that one.
fn game_of(
    premiums: &Premiums,
    given: Option<&'static str>,
) -> Result<(&'static str, Option<Vec<u8>>), Error> {
    let games = GAMES.into_iter().filter(|&game| given.is_none_or(|given| given == game));
    let fitting = games.map(|game| (game, apps::layout(game))).filter(|it| premiums.are(&it.1));
    match (fitting.min_by_key(|it| premiums.misfits(&it.1).len()), given) {
        (Some((game, layout)), _) => Ok((game, Some(layout))),
        (None, Some(game)) if premiums.count() >= FEWEST_PREMIUMS => Ok((game, None)),
        (None, None) if premiums.count() >= FEWEST_PREMIUMS && !premiums.are_symmetric() => {
            Ok(("wordfeud", None))
        }
        (None, _) => Err(refusal!(
            BadPosition,
            "the board in the picture is not that of Crossplay, Wordfeud or Words With Friends"
        )),
    }
}

fn likeliest_set(game: &str, tiles: Vec<&Reading>) -> TileSet {
    let fit = |set: &TileSet| {
        set.fit(tiles.iter().copied()) + if set.name.is_none() { OWN_TILES_LEAD } else { 0.0 }
    };
    let sets = apps::tile_sets(game).into_iter().map(|set| (fit(&set), set));
    sets.max_by(|a, b| a.0.total_cmp(&b.0)).expect("each game has its own tiles").1
}

/// The number that the count of tiles leads one to expect, or else one where apps show the bag:
/// in the middle above the board, or anywhere below it.
fn bag(numbers: &[Number], expected: [u32; 2], board: &Rect, total: usize) -> Option<u32> {
    let is_in_place = |Number { bounds, value, .. }: &&Number| {
        let is_central = (bounds.x() - board.x()).abs() < 0.02 * board.width();
        (bounds.top > board.top || is_central) && *value as usize + 2 * RACK <= total
    };
    let shown = || numbers.iter().filter(is_in_place).map(|number| number.value);
    let alone = shown().next().filter(|_| shown().count() == 1);
    expected.into_iter().find(|&count| shown().any(|value| value == count)).or(alone)
}

/// What a person should know beyond the doubtful squares.
fn remarks(scan: &Scan, rack: &[Tile], laid: usize, expected_bag: u32) -> Vec<String> {
    let mut remarks = Vec::new();
    if laid > 0 {
        let tiles = counted(laid, "tile");
        remarks.push(format!("{tiles} on the board, {}, seemed laid but not played", scan.laid));
    }
    if rack.len() + laid == 0 {
        remarks.push("no rack was found in the picture".into());
    } else if rack.len() + laid < RACK && expected_bag > 0 {
        let tiles = counted(rack.len(), "tile");
        remarks.push(format!("only {tiles} of the rack could be found, so check the rack"));
    }
    for (place, tile) in (1..).zip(rack).filter(|(_, tile)| !tile.is_sure_on_rack()) {
        remarks
            .push(format!("check tile {place} of the rack, which may not be {}", tile.rack_text()));
    }
    if scan.scores.is_none() {
        remarks.push("the scores could not be read from the picture".into());
    }
    if let Some(bag) = scan.bag.filter(|&bag| bag != expected_bag) {
        remarks.push(format!(
            "the picture shows {bag} in the bag, but the board as read leaves {expected_bag}, \
            so check the board"
        ));
    }
    remarks
}
