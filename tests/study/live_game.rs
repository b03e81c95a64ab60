//! A game between two seats, through the library.

use pentad::format::Replay;
use pentad::opening::{Action, OpeningRule, Player};
use pentad::play::{DrawAnswer, LiveGame, Phase, PlayError, Seat, Setup, Step};
use pentad::{Color, Game, IllegalMove, Level, Limits, Options, Outcome, Point, Rule, Size};

const ENGINE: Seat = Seat::Engine(Level::Beginner);

fn point(label: &str) -> Point {
    label.parse().unwrap()
}

fn setup(black: Seat, white: Seat) -> Setup {
    Setup::new(black, white).options(Options::new().seed(1)).limits(Limits::new().nodes(500))
}

fn start(black: Seat, white: Seat, opening: &str) -> LiveGame {
    let game = Game::from_moves(Rule::Freestyle, Size::STANDARD, Point::parse_list(opening).unwrap()).unwrap();
    setup(black, white).start(&game).unwrap()
}

#[test]
fn each_seat_moves_only_in_its_turn() {
    let mut game = start(Seat::Person, ENGINE, "");
    assert!(matches!(game.play_engine(), Err(PlayError::OutOfTurn)));
    game.play(point("h8")).unwrap();
    assert_eq!(game.phase(), Phase::Engine(Color::White));
    assert!(matches!(game.play(point("a1")), Err(PlayError::OutOfTurn)));
    game.play_engine().unwrap();
    assert_eq!((game.phase(), game.game().moves().len()), (Phase::Person(Color::Black), 2));
}

#[test]
fn undo_goes_back_to_a_persons_turn_and_leaves_the_opening() {
    let mut game = start(Seat::Person, ENGINE, "h8 i9 j7");
    game.play_engine().unwrap();
    assert!(matches!(game.undo(), Err(PlayError::NothingToUndo)));
    game.play(point("a1")).unwrap();
    assert_eq!(game.undo().unwrap(), [point("a1")]);
    game.play(point("a2")).unwrap();
    let Ok(Step::Move(answer)) = game.play_engine() else { panic!("there is no opening rule") };
    assert_eq!(game.undo().unwrap(), [answer, point("a2")]);
    assert_eq!(game.game().moves().len(), 4);
}

#[test]
fn an_offer_of_a_draw_waits_for_its_answer() {
    let mut game = start(Seat::Person, Seat::Person, "h8 i9");
    assert!(matches!(game.offer_draw(Color::Black), Err(PlayError::TooEarlyForDraw)));
    assert!(matches!(game.answer_draw(true), Err(PlayError::NoOffer)));
    game.play(point("a1")).and_then(|()| game.play(point("a2"))).unwrap();

    assert_eq!(game.offer_draw(Color::Black).unwrap(), DrawAnswer::Pending);
    assert_eq!(game.phase(), Phase::DrawOffered(Color::White));
    assert!(matches!(game.play(point("a3")), Err(PlayError::OutOfTurn)));
    // Offering twice is not accepting.
    assert_eq!(game.offer_draw(Color::Black).unwrap(), DrawAnswer::Pending);
    assert_eq!(game.answer_draw(false).unwrap(), DrawAnswer::Declined);
    assert_eq!(game.phase(), Phase::Person(Color::Black));

    game.offer_draw(Color::White).unwrap();
    assert_eq!(game.offer_draw(Color::Black).unwrap(), DrawAnswer::Accepted);
    assert_eq!(game.view().result, Some(Outcome::Draw));
    assert!(matches!(game.resign(Color::Black), Err(PlayError::Illegal(IllegalMove::GameOver))));
}

#[test]
fn two_engines_play_to_the_end_and_the_record_resumes_there() {
    let mut game = setup(Seat::Engine(Level::Master), ENGINE).deal(Rule::Renju, Size::square(11).unwrap()).unwrap();
    let dealt = game.game().moves().len();
    while let Phase::Engine(_) = game.phase() {
        game.play_engine().unwrap();
    }
    let record = game.record();
    assert_eq!((record.imposed_moves(), record.result()), (dealt, game.outcome()));
    assert_eq!(Color::BOTH.map(|color| Seat::in_record(&record, color)), [Seat::Engine(Level::Master), ENGINE]);
    assert_eq!(setup(ENGINE, ENGINE).resume(Replay::new(record, None).unwrap()).view(), game.view());
}

#[test]
fn a_limit_on_the_stones_holds() {
    let mut short = Game::new(Rule::Freestyle, Size::STANDARD);
    short.set_max_moves(Some(1));
    let mut game = setup(Seat::Person, ENGINE).start(&short).unwrap();
    game.play(point("h8")).unwrap();
    assert_eq!(game.phase(), Phase::Over(Outcome::Draw));
}

#[test]
fn under_swap2_the_seats_follow_the_colours_that_are_taken() {
    let mut game = setup(ENGINE, Seat::Person).open(OpeningRule::Swap2, Rule::Standard, Size::STANDARD).unwrap();
    game.play_engine().unwrap();
    assert_eq!((game.phase(), game.game().moves().len()), (Phase::Person(Color::White), 3));
    assert!(matches!(game.play(game.game().legal_points()[0]), Err(PlayError::Opening(_))));
    game.play(Action::Take(Color::Black)).unwrap();
    assert_eq!((game.holder(Color::Black), game.phase()), (Player::Second, Phase::Engine(Color::White)));
    assert!(game.opening().is_none() && matches!(game.undo(), Err(PlayError::NothingToUndo)));

    let step = game.clone().think().unwrap();
    game.play_for_engine(step).unwrap();
    assert_eq!((game.phase(), game.record().imposed_moves()), (Phase::Person(Color::Black), 3));
}
