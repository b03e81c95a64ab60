//! Bad input gets one line that names the cause, and changes nothing.

use proptest::prelude::*;

use crate::client::{Client, board};
use crate::positions::{point, seeded};

/// Runs `abuse` on a renju game, and checks that the game and the rule are as they were.
fn with_a_game(abuse: impl FnOnce(&mut Client)) {
    let mut client = Client::started(4);
    client.send(&format!("YX{}", board("h8h9i7i9h10i6i11i12")));
    abuse(&mut client);
    assert_eq!(client.ask("YXSHOWFORBID"), "FORBID 0608.");
    client.end();
}

#[test]
fn each_fault_is_named_once() {
    with_a_game(|client| {
        for (input, reply) in [
            ("TURN 15,0", "ERROR 15,0 is off the 15x15 board"),
            ("TURN -1,-1", "ERROR -1,-1 is off the 15x15 board"),
            ("TURN 7,7", "ERROR 7,7 is already taken"),
            ("TURN 7", r#"ERROR expected a point as two numbers x,y, got "7""#),
            ("TURN 7,,7", r#"ERROR expected a point as two numbers x,y, got "7,,7""#),
            ("TURN 99999999999999999999,1", "ERROR expected a point"),
            ("TAKEBACK 0,0", "ERROR there is no stone on 0,0"),
            ("START 23", "ERROR unsupported board size 23x23"),
            ("RECTSTART 15,4", "ERROR unsupported board size 15x4"),
            ("START -15", r#"ERROR expected a board size from 5 to 22, got "-15""#),
            ("BOARD\n1,1,1\n1,1,2\n1,1,2\nDONE", "ERROR 1,1 is already taken"),
            ("BOARD\n1,1,1\n1,40,2\nDONE", "ERROR 1,40 is off"),
            ("BOARD\n1,1,4\nnonsense\n2,2,1\nDONE", "ERROR expected DONE, or a stone"),
            ("DONE", r#"UNKNOWN command "done""#),
            ("INFO rule 99", "MESSAGE ignored INFO rule: expected a mask"),
            ("INFO max_node lots", "MESSAGE ignored INFO max_node"),
            ("INFO thread_num 0", "MESSAGE ignored INFO thread_num"),
            ("INFO strength 101", "MESSAGE ignored INFO strength: expected a number from 0 to 100"),
            ("SWAP2BOARD\n1,1\n2,2\nDONE", "ERROR this step of the opening needs 0, 3 or 5 stones, got 2"),
            ("SWAP2BOARD\n1,1\n2,2\n1,1\nDONE", "ERROR 1,1 is already taken"),
            ("SWAP2BOARD\n1,1,1\n2,2,2\nDONE", "ERROR expected a point"),
            ("yxswap2step2", "ERROR this step of the opening needs 3 stones, got 8"),
            ("yxsoosorvstep4 many\n1,1\ndone", "ERROR expected a number of moves"),
            ("yxsoosorvstep6\n1,1\n2,2\n3,3\n4,4\n1,1\ndone", "ERROR 1,1 is already taken"),
            ("yxbalanceone even", "ERROR expected a score"),
            ("yxblock\n1,1\n1,40\ndone", "ERROR 1,40 is off"),
            ("yxforbid add 1 1 2", "ERROR expected add or del"),
            ("yxhashload\nEND", r#"ERROR cannot load the table from "END""#),
            ("yxhashdump\n", "ERROR expected a file name"),
        ] {
            let got = client.ask(input);
            assert!(got.starts_with(reply), "{input:?} got {got:?}");
            client.assert_silent();
        }
    });
}

#[test]
fn nothing_can_be_played_before_start() {
    let mut client = Client::new();
    for input in ["BEGIN", "TURN 1,1", "BOARD\n1,1,2\nDONE", "RESTART", "TAKEBACK 1,1", "YXSHOWFORBID"] {
        assert_eq!(client.ask(input), "ERROR there is no board yet: send START first");
    }
    client.end();
}

#[test]
fn bytes_that_are_not_text_are_refused_except_in_an_info() {
    with_a_game(|client| {
        for bytes in [&b"\xff\xfeT\0\n"[..], b"TURN 1,1\x80\n", b"foo\r7,7\n"] {
            client.send_bytes(bytes);
            assert_eq!(client.reply(), "ERROR the line holds bytes that are not text");
        }
        client.send_bytes(b"INFO folder C:\\Ji\xf8\xed\nINFO\nINFO novel 1\n");
    });
}

#[test]
fn echoed_text_cannot_start_a_line() {
    with_a_game(|client| {
        assert!(client.ask("INFO rule x\r7,7").ends_with(r#"got "x\r7,7""#));
        assert!(client.ask("TURN x\u{2028}OK").ends_with(r#"got "x\u{2028}OK""#));
    });
}

#[test]
fn a_long_line_or_block_is_refused_before_it_ends() {
    with_a_game(|client| {
        let (long, stones) = ("7".repeat(5_000), "1,1,1\n".repeat(1_025));
        for (start, rest, reply) in [
            (format!("TURN {long}"), "\n", "ERROR the line is longer than 4096 bytes"),
            (format!("INFO folder {long}"), "\n", "MESSAGE ignored an INFO line of more than 4096 bytes"),
            (format!("BOARD\n{long}"), "\n1,1,1\nDONE\n", "ERROR the line is longer than 4096 bytes"),
            (format!("BOARD\n{stones}"), "\nDONE\n", "ERROR the block is longer than 1024 lines"),
        ] {
            client.send_bytes(start.as_bytes());
            assert_eq!(client.reply(), reply);
            client.send_bytes((long.repeat(100) + rest).as_bytes());
            client.assert_silent();
        }
    });
}

#[test]
fn a_lost_done_does_not_make_the_engine_deaf() {
    let mut client = Client::started(0);
    assert_eq!(client.ask("BOARD\n1,1,2\nBEGIN"), "ERROR the block ended without DONE");
    assert_eq!(client.read_move(), point("h8"));
    client.send("BOARD\n1,1,2");
    client.end();
}

#[test]
fn input_as_people_type_it_is_understood() {
    let mut client = Client::new();
    assert_eq!(client.ask("\u{feff}  start\t15 \r\n\r\n"), "OK");
    assert_eq!(client.ask_move("Board\n\n 0, 0, 1\n0 1 1\n0,2,1\r\n0,3,1\n done "), point("a5"));
}

fn noisy_line() -> impl Strategy<Value = Vec<u8>> {
    let command = "(START|RECTSTART|RESTART|BEGIN|TURN|BOARD|YXBOARD|DONE|TAKEBACK|STOP|YXSHOWFORBID|yxshowinfo|yxblock\
                   |yxblockpath|yxnbest|yxsearchdefend|yxbalanceone|yxbalancetwo|yxswap2step[1-3]|yxsoosorvstep[1-6]\
                   |INFO (rule|max_moves|max_depth|time_left|timeout_match|hash_size|max_memory|strength|pondering)|)";
    let number = "([0-9]|1[0-5]|-1|-?922337203685477580[78])";
    let line = prop::string::string_regex(&format!("{command} ({number}(,{number}(,[1-3])?)?)?")).unwrap();
    prop_oneof![9 => line.prop_map(String::into_bytes), 1 => prop::collection::vec(any::<u8>(), 0..40)]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_bytes_get_only_well_formed_lines(lines in prop::collection::vec(noisy_line(), 0..60)) {
        let input = [b"INFO max_node 100\nSTART 12\n".to_vec(), lines.join(&b'\n'), b"\nDONE\nABOUT".to_vec()].concat();
        let mut output = Vec::new();
        pentad::serve(&input[..], &mut output, pentad::Options::new()).unwrap();
        let output = String::from_utf8(output).unwrap();
        prop_assert!(output.contains("\nname="));
        for line in output.split_terminator('\n') {
            let is_pair = |pair: &str| pair.split_once(',').is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok());
            let is_move = line.split(' ').all(is_pair);
            let is_known = ["ERROR ", "UNKNOWN ", "MESSAGE ", "FORBID ", "name="].iter().any(|start| line.starts_with(start));
            prop_assert!((line == "OK" || is_move || is_known) && !line.contains(char::is_control), "{:?}", line);
        }
    }
}
