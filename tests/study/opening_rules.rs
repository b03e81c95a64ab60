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
        (Stage::OfferFifths, First, Action::Offer(points("g9 g8"))),
        (Stage::PickFifth, Second, Action::Pick(points("g8")[0])),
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
fn taraguchi_offers_a_swap_after_each_move_and_then_forks() {
    let mut opening = after(OpeningRule::Taraguchi10, []);
    for (outside, inside) in [("h9", "h8"), ("h10", "h9"), ("h11", "j10"), ("h12", "k11")] {
        assert_refused(&opening, place(outside), OpeningError::OutsideArea(points(outside)[0]));
        let mover = opening.decider();
        opening.act(place(inside)).unwrap();
        assert_ne!(opening.decider(), mover);
        if inside != "k11" {
            // Whoever swaps leaves the next move to the other.
            opening.act(Action::Take(!opening.game().to_move())).unwrap();
            assert_eq!(opening.decider(), mover);
        }
    }
    let mut ten = opening.clone();
    assert_refused(&ten, Action::Offer(points("a1 a2")), OpeningError::OfferCount(10));
    ten.act(Action::Offer(points("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10"))).unwrap();
    ten.act(Action::Pick(points("a7")[0])).unwrap();
    assert_eq!((ten.stage(), ten.holder(Color::Black)), (None, Player::Second));

    opening.act(Action::Take(Color::Black)).unwrap();
    assert_refused(&opening, place("h13"), OpeningError::OutsideArea(points("h13")[0]));
    opening.act(place("h12")).and_then(|()| opening.act(Action::Take(Color::Black))).unwrap();
    assert_eq!((opening.stage(), opening.holder(Color::Black)), (None, Player::First));
}

#[test]
fn rif_asks_for_two_fifth_moves_and_yamaguchi_for_those_declared() {
    for (rule, first, due) in [
        (OpeningRule::Rif, place("h8 h9 h10"), 2),
        (OpeningRule::Yamaguchi, Action::Declare(points("h8 h9 h10"), 12), 12),
    ] {
        let opening = after(rule, [first, Action::Take(Color::White), place("a1")]);
        assert_refused(&opening, Action::Offer(points("b2")), OpeningError::OfferCount(due));
    }
}

#[test]
fn pro_keeps_the_third_move_from_the_centre() {
    for (rule, near, far) in [(OpeningRule::Pro, "j10", "k8"), (OpeningRule::LongPro, "k11", "l8")] {
        let mut opening = after(rule, [place("h8"), place("a1")]);
        assert_refused(&opening, place(near), OpeningError::OutsideArea(points(near)[0]));
        opening.act(place(far)).unwrap();
        assert_eq!((opening.stage(), opening.holder(Color::Black)), (None, Player::First));
    }
}

#[test]
fn each_stage_is_found_again_from_its_stones_and_circumstances() {
    for (seed, &rule) in (0..).zip(OpeningRule::ALL.iter().cycle().take(24)) {
        let (mut opening, mut engine) = (after(rule, []), Engine::new(Options::new().seed(seed)));
        while let Some(advice) = advise(&mut engine, &opening, &Limits::new().nodes(1_000)).unwrap() {
            let found = Opening::at(rule, opening.game(), &opening.circumstances()).unwrap();
            assert_eq!(
                (found.stage(), found.declared(), found.offers()),
                (opening.stage(), opening.declared(), opening.offers())
            );
            assert_eq!(opening.read_action(&advice.action.to_string()).as_ref(), Some(&advice.action));
            opening.act(advice.action).unwrap();
        }
    }
}
