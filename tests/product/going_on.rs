//! Searches that go on from an earlier one, pre-endgames of a larger bag, and bets on a word.

use cazique::{Analysis, ChallengeRule, Engine, Game, Limits, Mode, Position, Setting, Stop};

/// The first game without lookahead that comes to a bag of this size, stopped there.
pub fn game_with_bag(engine: &mut Engine, bag: usize) -> Game {
    let play = |seed| {
        engine.set(Setting::Seed(seed)).unwrap();
        let mut game = engine.deal(None).unwrap();
        while game.position().view().bag > bag {
            let best = engine.analyse(game.position(), &Limits::mode(Mode::Gen)).unwrap().best;
            game.play(&best.unwrap()).unwrap();
        }
        game
    };
    (0..).map(play).find(|game| game.position().view().bag == bag).unwrap()
}

/// The tiles that the mover cannot see, in order.
pub fn unseen(position: &Position) -> String {
    position.view().unseen.iter().map(|(face, count)| face.label.repeat(*count)).collect()
}

fn after_quiz(engine: &mut Engine) -> Position {
    let mut position = engine.start_position().unwrap();
    position.play("8G QUIZ").unwrap();
    position.set_rack("ADEGLOW").unwrap();
    position
}

#[test]
fn two_halves_of_a_search_make_the_whole() {
    let mut engine = Engine::new();
    engine.set(Setting::Narrowing(false)).unwrap();
    engine.set(Setting::Inference(false)).unwrap();
    let position = after_quiz(&mut engine);
    let limits = |iterations| {
        let mut limits = Limits::iterations(iterations);
        limits.search_moves =
            ["9I DOW", "9H GOAL"].map(|text| position.parse_move(text).unwrap()).into();
        limits
    };
    let whole = engine.analyse(&position, &limits(400)).unwrap();
    let half = engine.analyse(&position, &limits(200)).unwrap();
    let both = engine.analyse(&position, &half.continued(Limits::iterations(200))).unwrap();
    assert_eq!(both.candidates.len(), 2);
    for (one, other) in whole.candidates.iter().zip(&both.candidates) {
        assert_eq!((&one.action, one.worlds), (&other.action, other.worlds));
        assert!((one.equity - other.equity).abs() < 1e-6, "{one:?} {other:?}");
        assert!((one.equity_error.unwrap() / other.equity_error.unwrap() - 1.0).abs() < 0.05);
    }
}

#[test]
fn a_search_goes_on_with_moves_added_and_dropped_and_only_in_its_own_position() {
    let mut engine = Engine::new();
    let position = after_quiz(&mut engine);
    let more = |engine: &mut Engine, earlier: &Analysis, limits: Limits| {
        engine.analyse(&position, &earlier.continued(limits)).unwrap()
    };
    let first = engine.analyse(&position, &Limits::iterations(1000)).unwrap();
    let (leader, poor) = (first.best.clone().unwrap(), position.parse_move("-AE").unwrap());
    let worlds = |analysis: &Analysis, action| analysis.candidate(action).unwrap().worlds;

    let mut limits = Limits::iterations(500);
    limits.also_search_moves = vec![poor.clone()];
    let second = more(&mut engine, &first, limits);
    assert!(worlds(&second, &leader) > worlds(&first, &leader));
    assert_eq!(second.candidates.last().unwrap().action, poor);
    let third = more(&mut engine, &second, Limits::iterations(500));
    assert!(worlds(&third, &poor) > worlds(&second, &poor));

    let mut limits = Limits::iterations(100);
    limits.search_moves = vec![leader.clone()];
    let fourth = more(&mut engine, &third, limits);
    assert_eq!(
        (fourth.candidates.len(), worlds(&fourth, &leader)),
        (1, worlds(&third, &leader) + 100)
    );

    let mut other = position.clone();
    other.set_rack("AEINRST").unwrap();
    let afresh = engine.analyse(&other, &Limits::iterations(300)).unwrap();
    let misled = engine.analyse(&other, &first.continued(Limits::iterations(300))).unwrap();
    assert_eq!(afresh.candidates, misled.candidates);
}

#[test]
fn a_pre_endgame_takes_seven_tiles_and_any_part_of_the_other_rack() {
    let mut engine = Engine::new();
    for bag in [5, 7] {
        let position = game_with_bag(&mut engine, bag).position().clone();
        let (mine, unseen) = (position.rack(position.mover()), unseen(&position));
        for (known, is_sampled) in [(0, true), (2, true), (7, false)] {
            let told = position
                .to_string()
                .replace(&format!(" {mine}/"), &format!(" {mine}/{}", &unseen[..known]));
            let (told, mut limits) = (
                engine.read_position(&told).unwrap(),
                Limits::iterations(if is_sampled { 300 } else { 3 }),
            );
            limits.mode = Mode::Peg;
            let analysis = engine.analyse(&told, &limits).unwrap();
            let best = &analysis.candidates[0];
            let draws = best.draws.as_ref().unwrap();
            assert_eq!(analysis.remarks.concat().contains("too many racks"), is_sampled);
            assert!(best.spread.is_some() && !analysis.is_proven);
            let all: Vec<_> =
                [&draws.wins, &draws.ties, &draws.losses].into_iter().flatten().collect();
            let in_bag = position.parse_rack(&unseen[7..]).unwrap();
            assert!(
                !all.is_empty()
                    && (is_sampled
                        || all
                            .iter()
                            .all(|draw| position.parse_rack(&draw.to_string()).unwrap() == in_bag))
            );
        }
    }
    let eight = game_with_bag(&mut engine, 8);
    let refusal = engine.analyse(eight.position(), &Limits::mode(Mode::Peg)).unwrap_err();
    assert!(refusal.to_string().contains("1 to 7 tiles"));
}

#[test]
fn what_a_challenge_needs_follows_from_the_rule() {
    let mut engine = Engine::new();
    let mut game = Game::new(engine.start_position().unwrap());
    game.play("8B QUIZzER").unwrap();
    game.set_rack("ADEGLOW").unwrap();
    let before = game.to_json();
    let mut weigh =
        |rule| engine.weigh_challenge(&game, rule, &Limits::iterations(300), &Stop::default());
    use ChallengeRule::*;
    let [single, five, ten, double, triple] =
        [Single, FivePoint, TenPoint, Double, Triple].map(|rule| weigh(rule).unwrap());
    assert_eq!((single.break_even, &single.words[..]), (Some(0.0), &["QUIZZER".to_owned()][..]));
    assert!(single.if_right > single.declined + 0.15, "{single:?}");
    assert!(
        [&single, &five, &ten, &double]
            .map(|one| one.break_even.unwrap())
            .is_sorted_by(|a, b| a < b)
    );
    assert_eq!((triple.if_right, triple.if_wrong), (1.0, 0.0));
    assert!((triple.break_even.unwrap() - triple.declined).abs() < 1e-9);
    assert!(weigh(Void).unwrap_err().to_string().contains("void"));
    assert_eq!(game.to_json(), before);
}

#[test]
fn a_last_play_is_worth_a_challenge_to_the_player_who_has_lost() {
    let mut engine = Engine::new();
    engine.set(Setting::ChallengeRule(ChallengeRule::Double)).unwrap();
    let mut game = game_with_bag(&mut engine, 0);
    while let Some(best) = engine.analyse(game.position(), &Limits::mode(Mode::Gen)).unwrap().best {
        game.play(&best).unwrap();
    }
    let decision = engine
        .weigh_challenge(&game, ChallengeRule::Void, &Limits::default(), &Stop::default())
        .unwrap();
    let has_won = game.position().winner() == Some(game.position().mover());
    assert_eq!((decision.declined, decision.if_wrong), (f64::from(has_won), f64::from(has_won)));
    assert!(decision.rule == ChallengeRule::Double && decision.if_right >= decision.declined);
}

#[test]
fn a_risk_is_weighed_against_the_best_move_without_its_word() {
    let mut engine = Engine::new();
    let position = after_quiz(&mut engine);
    let mut weigh = |text, rule| {
        let action = position.parse_move(text).unwrap();
        engine.weigh_risk(&position, &action, rule, &Limits::iterations(600), &Stop::default())
    };
    let bingo = weigh("H7 GULEDOWA", ChallengeRule::Double).unwrap();
    assert_eq!(bingo.words, ["GULEDOWA"]);
    assert!(bingo.if_wrong < bingo.declined && bingo.declined < bingo.if_right, "{bingo:?}");
    let share = bingo.break_even.unwrap();
    assert!(
        (share * bingo.if_right + (1.0 - share) * bingo.if_wrong - bingo.declined).abs() < 1e-9
    );
    assert_eq!(weigh("H7 GULEDOWA", ChallengeRule::Void).unwrap().break_even, Some(0.0));
    assert_eq!(weigh("H7 GUL", ChallengeRule::Double).unwrap().break_even, None);
    assert!(weigh("pass", ChallengeRule::Double).is_err());
}
