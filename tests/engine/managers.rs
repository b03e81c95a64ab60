//! Each client's commands, in its own order and spelling.

use pentad::{Engine, Game, Limits, Rule};

use crate::client::{Client, board, pair};
use crate::positions::{played, point};

/// Plays on from a request that has been sent, with `turn` as the text of each later one.
fn play_out(client: &mut Client, mut game: Game, turn: impl Fn(String) -> String) {
    let mut opponent = Engine::default();
    while game.play(client.read_move()).map(|()| game.outcome()).unwrap().is_none() {
        let reply = opponent.search(&game, &Limits::new().nodes(100)).unwrap().best_move;
        game.play(reply).unwrap();
        if game.outcome().is_some() {
            break;
        }
        client.send(&turn(pair(reply)));
    }
    client.assert_silent();
}

fn crlf(lines: &str) -> String {
    lines.replace('\n', "\r\n") + "\r"
}

#[test]
fn piskvork() {
    let info = crlf(
        "INFO max_memory 1048576000\nINFO timeout_match 100000\nINFO timeout_turn 20\nINFO game_type 0\n\
         INFO rule 1\nINFO time_left 100000\nINFO folder C:\\Users\\A B\\brains",
    );
    let mut client = Client::new();
    assert_eq!(client.ask("START 15\r"), "OK");
    client.send(&info);
    assert_eq!(client.ask_move("BEGIN\r"), point("h8"));
    let answer = client.ask_move("INFO evaluate 3,4\r\nINFO time_left 99000\r\nTURN 8,8\r");
    assert_eq!(client.ask(&format!("TAKEBACK {}\r", pair(answer))), "OK");
    assert_eq!(client.ask("TAKEBACK 8,8\r"), "OK");
    client.ask_move(&format!("TURN {}\r", pair(answer)));

    assert_eq!(client.ask("RESTART\r"), "OK");
    client.send(&format!("{info}\nTURN 7,7\r"));
    play_out(&mut client, played(Rule::Standard, "h8"), |at| crlf(&format!("INFO time_left 90000\nTURN {at}")));
    client.end();
}

#[test]
fn gomocup_judge() {
    let mut client = Client::new();
    let start = "START 15\nINFO timeout_turn 20\nINFO timeout_match 180000\nINFO max_memory 0\nINFO game_type 3\n\
                 INFO rule 4\nINFO folder f\nINFO time_left 180000";
    assert_eq!(client.ask(&crlf(&format!("{start}\n{}", board("h8j9j6")))), "OK");
    play_out(&mut client, played(Rule::Renju, "h8j9j6"), |at| crlf(&format!("INFO time_left 179499\nTURN {at}")));
    client.end();
}

#[test]
fn c_gomoku_cli() {
    let mut client = Client::new();
    let about = client.ask("ABOUT");
    assert!(about.starts_with(concat!("name=\"Pentad\", version=\"", env!("CARGO_PKG_VERSION"), "\", author=\"")));
    for (mask, rule, opening) in [(4, Rule::Renju, "h8j9j6g7"), (0, Rule::Freestyle, "")] {
        assert_eq!(client.ask("START 15"), "OK");
        client.send(&format!(
            "INFO rule {mask}\nINFO timeout_match 0\nINFO max_depth 6\nINFO max_node 50000\n\
             INFO max_memory 367001600\nINFO thread_num 2\nINFO show_detail 2\nINFO time_left 2147483647"
        ));
        client.send(&if opening.is_empty() { "BEGIN".into() } else { board(opening) });
        play_out(&mut client, played(rule, opening), |at| format!("INFO time_left 2147483647\nTURN {at}"));
    }
    client.end();
}

#[test]
fn qpiskvork() {
    let mut client = Client::new();
    client.send(&crlf(
        "START 15\nABOUT\nINFO timeout_match 900000\nINFO timeout_turn 20\nINFO max_memory 1073741824\n\
         INFO game_type 0\nINFO rule 8\nINFO time_left 898233",
    ));
    assert_eq!(client.ask(&format!("{}\r", board("h8h6j6"))), "OK");
    assert!(client.reply().starts_with("name="));
    play_out(&mut client, played(Rule::Caro6, "h8h6j6"), |at| crlf(&format!("INFO time_left 800000\nTURN {at}")));
    client.end();
}

#[test]
fn pygomo() {
    let mut client = Client::new();
    assert_eq!(client.ask("START 15"), "OK");
    client.send(
        "INFO TIMEOUT_TURN 20\nINFO TIMEOUT_MATCH 10000\nINFO RULE 1\nINFO THREAD_NUM 1\nINFO MAX_MEMORY 52428800",
    );
    let answer = client.ask_move("TURN 9,8");
    assert_eq!(client.ask(&format!("TAKEBACK {}", pair(answer))), "OK");
    assert_ne!(client.ask_move("YXNBEST 2"), point("j9"));
    assert_eq!(client.ask("STOP\nRESTART"), "OK");
    client.end();
}
