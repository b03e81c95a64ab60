//! Matches under the rules that go by `OPENINGBOARD`.

use crate::scratch::Scratch;

const YAMAGUCHI: &str = "--opening yamaguchi --games 2 --draw-at 7 --log";

#[test]
fn the_decisions_go_to_the_right_engine_and_are_kept() {
    let scratch = Scratch::new();
    scratch.play(&format!(
        "--engine name=one info.decisions=DECLARE_2_7,7_7,8_9,9+PLACE_6,6+KEEP_5,4 \
         --engine name=two arg=weak info.decisions=TAKE_BLACK+OFFER_5,5_5,4 {YAMAGUCHI}"
    ));
    let keep = "OPENINGBOARD yamaguchi 2 1 2|7,7|7,8|9,9|6,6|5,5|5,4|DONE";
    assert!(scratch.sent(1).contains(keep), "{}", scratch.sent(1));
    let sgf = scratch.read("out/games.sgf");
    let (first, second) = sgf.split_once('\n').unwrap();
    assert!(first.contains("RU[renju (Yamaguchi)]PB[two]PW[one]RE[0]"), "{first}");
    assert!(first.contains("two chooses to offer f6 f5") && first.contains(";B[fk]C[opening];W["), "{first}");
    // The second game is opened by an engine that takes a colour where it should place stones.
    assert!(second.contains("RE[W+F]") && second.contains("take Black: the opening rule does not allow"), "{second}");
}
