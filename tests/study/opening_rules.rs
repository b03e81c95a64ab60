//! The opening rules as state machines, through the library.

use pentad::opening::{Action, Area, Choice, Opening, OpeningError, OpeningRule, Player, Stage, advise};
use pentad::{Color, Engine, Game, IllegalMove, Limits, Options, Point, Rule, Size};

fn points(labels: &str) -> Vec<Point> {
    Point::parse_list(labels).unwrap()
}

fn place(labels: &str) -> Action {
    Action::Place(points(labels))
}

fn after(rule: OpeningRule, actions: impl IntoIterator<Item = Action>) -> Opening {
    let mut opening = Opening::new(rule, Game::new(Rule::Renju, Size::STANDARD)).unwrap();
    actions.into_iter().for_each(|action| opening.act(action).unwrap());
    opening
}

#[track_caller]
fn assert_refused(opening: &Opening, action: Action, error: OpeningError) {
    let mut tried = opening.clone();
    assert_eq!(tried.act(action), Err(error));
    assert_eq!(&tried, opening);
}

#[test]
fn each_way_through_swap2_gives_the_colour_that_was_taken() {
    for color in Color::BOTH {
        let at_three = after(OpeningRule::Swap2, [place("h8 i9 j7"), Action::Take(color)]);
        assert_eq!((at_three.decider(), at_three.holder(color)), (None, Player::Second));
        let at_five = after(OpeningRule::Swap2, [place("h8 i9 j7"), place("a1 a2"), Action::Take(color)]);
        assert_eq!((at_five.decider(), at_five.holder(color)), (None, Player::First));
        assert_eq!(at_five.game().moves(), points("h8 i9 j7 a1 a2"));
        assert_refused(&at_five, Action::Take(color), OpeningError::NotAllowed);
    }
}

#[test]
fn swap2_refuses_what_it_does_not_list() {
    let three = after(OpeningRule::Swap2, [place("h8 i9 j7")]);
    assert_eq!(Vec::from_iter(three.choices()), [Choice::Take, Choice::Place(2, Area::Anywhere)]);
    assert_refused(&three, place("a1"), OpeningError::NotAllowed);
    assert_refused(&three, place("a1 h8"), IllegalMove::Taken(points("h8")[0]).into());
    assert_refused(&after(OpeningRule::Swap2, []), Action::Take(Color::Black), OpeningError::NotAllowed);
    assert_eq!(Opening::new(OpeningRule::Swap2, three.game().clone()), Err(OpeningError::StoneCount(0, 3)));
}

#[test]
fn soosyrv_passes_each_decision_to_the_right_player() {
    use Player::{First, Second};
    let mut opening = after(OpeningRule::Soosyrv8, []);
    for (stage, decider, action) in [
        (Stage::SoosyrvPlace, First, place("h8 h9 h10")),
        (Stage::SoosyrvFirstSwap, Second, Action::Take(Color::Black)),
        (Stage::SoosyrvFourth, First, Action::Declare(points("h7"), 2)),
        (Stage::SoosyrvSecondSwap, Second, Action::Take(Color::White)),
        (Stage::SoosyrvOffer, First, Action::Offer(points("g9 g8"))),
        (Stage::SoosyrvPick, Second, Action::Pick(points("g8")[0])),
    ] {
        assert_eq!((opening.stage(), opening.decider()), (Some(stage), Some(decider)));
        opening.act(action).unwrap();
    }
    assert_eq!((opening.stage(), opening.holder(Color::Black)), (None, First));
    assert_eq!(opening.game().moves(), points("h8 h9 h10 h7 g8"));
}

#[test]
fn soosyrv_holds_the_players_to_its_squares_and_offers() {
    let mut opening = after(OpeningRule::Soosyrv8, []);
    for (stones, outside) in [("h9 h8 h7", "h9"), ("h8 h10 h9", "h10"), ("h8 h9 k8", "k8")] {
        assert_refused(&opening, place(stones), OpeningError::OutsideArea(points(outside)[0]));
    }
    opening.act(place("h8 h9 h10")).and_then(|()| opening.act(Action::Take(Color::White))).unwrap();
    for offers in [0, 9] {
        assert_refused(&opening, Action::Declare(points("h7"), offers), OpeningError::BadDeclaration(8));
    }
    opening.act(Action::Declare(points("h7"), 2)).and_then(|()| opening.act(Action::Take(Color::Black))).unwrap();
    assert_refused(&opening, Action::Offer(points("g9")), OpeningError::OfferCount(2));
    assert_refused(&opening, Action::Offer(points("g9 i9")), OpeningError::AlikeOffers);
    assert_refused(&opening, Action::Offer(points("g9 g9")), OpeningError::AlikeOffers);
    assert_refused(&opening, Action::Offer(points("g9 h7")), IllegalMove::Taken(points("h7")[0]).into());
    opening.act(Action::Offer(points("g9 g8"))).unwrap();
    assert_refused(&opening, Action::Pick(points("i9")[0]), OpeningError::NotOffered(points("i9")[0]));
}

#[test]
fn the_rules_accept_all_the_engines_advice() {
    for (seed, (width, height)) in (0..).zip([(5, 5), (6, 9), (15, 15), (15, 15), (20, 20)]) {
        for rule in [OpeningRule::Swap2, OpeningRule::Soosyrv8] {
            let mut opening = Opening::new(rule, Game::new(Rule::Renju, Size::new(width, height).unwrap())).unwrap();
            let mut engine = Engine::new(Options::new().seed(seed));
            while let Some(advice) = advise(&mut engine, &opening, &Limits::new().nodes(1_000)).unwrap() {
                opening.act(advice.action).unwrap();
            }
            assert!(opening.game().moves().len() >= 3);
        }
    }
}
