//! Self-play for programs that learn, through the library.

use cazique::{Engine, Error, Experience, Limits, Policy, SelfPlayOptions, Setting, Stop};

fn play(engine: &mut Engine, options: SelfPlayOptions) -> Result<Experience, Error> {
    engine.self_play_with(3, options, &Stop::default())
}

fn by_policy(policy: &mut Policy) -> Result<Experience, Error> {
    let mut policy = |turns: &Experience| policy(turns);
    let options = SelfPlayOptions { candidates: 4, policy: Some(&mut policy), search: None };
    play(&mut Engine::new(), options)
}

#[test]
fn games_that_are_played_in_step_are_those_that_are_played_apart() {
    let engine = &mut Engine::new();
    let apart = play(engine, SelfPlayOptions { candidates: 4, ..Default::default() }).unwrap();
    assert_eq!(by_policy(&mut |turns| Ok(vec![0; turns.moves.len()])).unwrap(), apart);
    assert_eq!(engine.self_play(3, &Stop::default()).unwrap().moves, apart.moves);
}

#[test]
fn a_policy_must_choose_a_candidate_in_each_game() {
    let refusal =
        |places: Vec<usize>| by_policy(&mut |_| Ok(places.clone())).unwrap_err().to_string();
    assert_eq!(refusal(vec![0]), "the policy chose 1 moves for 3 turns");
    assert_eq!(refusal(vec![0, 4, 0]), "game 1 has no candidate at place 4");
}

#[test]
fn a_search_values_every_candidate_and_sometimes_overrules_the_first() {
    let mut search = Limits::default();
    search.iterations = Some(60);
    let options = SelfPlayOptions { candidates: 3, search: Some(search), policy: None };
    let found = play(&mut Engine::new(), options).unwrap().candidates;
    for (values, count) in found.values.chunks(3).zip(found.counts) {
        assert_eq!(values.iter().filter(|value| value.is_finite()).count(), usize::from(count));
    }
    assert!(found.choices.iter().all(|&place| place >= 0) && found.choices.contains(&1));
}

#[test]
fn leaves_can_be_given_in_memory() {
    let mut engine = Engine::new();
    engine.set(Setting::LeaveValues(&[("?", 3000), ("Q", -1250), ("QU", -200)])).unwrap();
    let mut position = engine.start_position().unwrap();
    position.set_rack("ABCQU?Z").unwrap();
    let worth = |text| position.leave(&position.parse_move(text).unwrap()).unwrap().1;
    assert_eq!([worth("ex.ABCUZ"), worth("ex.ABC?Z")], [17.5, -2.0]);
}
