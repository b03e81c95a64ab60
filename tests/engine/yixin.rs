//! The two Yixin-Boards, in their own order and spelling. Pairs are row first, and labels count from the bottom.

use std::collections::BTreeSet;

use pentad::Point;

use crate::client::{Client, binary, parse_move};
use crate::positions::{point, points};

/// Black, to move, has an open three from H8 to J8.
const OUR_THREE: &str = "h8 a1 i8 a15 j8 o1";
/// White, to move, must block at L8.
const THEIR_FOUR: &str = "h8 g8 i8 g9 j8 h9 k8";

fn launch(detail: u8, start: &str, rule: u8) -> Client {
    let mut client = Client::launch(binary().arg("--force-utf8"));
    client.send(&format!(
        "info show_detail {detail}\nyxshowinfo\n{start}\nINFO max_node -1\nINFO timeout_match 100000000\n\
         INFO time_left 100000000\nINFO timeout_turn 2000000\nINFO max_depth 225\nINFO time_increment 0\n\
         INFO caution_factor 1\nINFO thread_num 1\nINFO hash_size 16384\nINFO pondering 0\nINFO vcthread 0\n\
         INFO rule {rule}\n{start}\nyxboard\ndone\nyxshowforbid\nyxquerydatabaseallt\ndone"
    ));
    let replies = [(); 5].map(|()| client.reply());
    assert_eq!(replies, ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 25", "OK", "OK", "FORBID ."]);
    client
}

/// The fork on 15x15, at a level with a limit of nodes.
pub fn fork(rule: u8) -> Client {
    let mut client = launch(3, "START 15", rule);
    client.send("INFO max_node 10000");
    client
}

pub fn pair(label: &str) -> String {
    format!("{},{}", 14 - point(label).y(), point(label).x())
}

pub fn point_of(pair: &str) -> Point {
    let turned = parse_move(pair);
    Point::new(turned.y(), 14 - turned.x()).unwrap()
}

/// The lines of a list, with its `done`.
pub fn list(moves: &str) -> String {
    points(moves).iter().map(|point| pair(&point.to_string()) + "\n").collect::<String>() + "done"
}

pub fn set_up(client: &mut Client, moves: &str) {
    let moves = points(moves);
    let stone = |(ply, at): (usize, &Point)| format!("{},{}\n", pair(&at.to_string()), 1 + (moves.len() - ply) % 2);
    let stones: String = moves.iter().enumerate().map(stone).collect();
    assert_eq!(client.ask(&format!("start 15\nyxboard\n{stones}done")), "OK");
    client.analysis.clear();
}

fn answer(client: &mut Client, moves: &str, command: &str) -> Point {
    set_up(client, moves);
    point_of(&client.ask(command))
}

fn values<'a>(client: &'a Client, start: &str) -> Vec<&'a str> {
    client.analysis.iter().filter_map(|line| line.strip_prefix(start)).collect()
}

/// The score and the line of each block of the last depth.
fn last_blocks(client: &Client) -> Vec<(&str, &str)> {
    let count: usize = values(client, "INFO NUMPV ").last().unwrap().parse().unwrap();
    let mut blocks: Vec<_> = values(client, "INFO EVAL ").into_iter().zip(values(client, "INFO BESTLINE ")).collect();
    blocks.split_off(blocks.len() - count)
}

#[test]
fn the_fork_plays_renju_and_undoes_during_a_search() {
    let mut client = launch(3, "START 15", 2);
    set_up(&mut client, "h8h9i7i9h10i6i11i12");
    assert_eq!(client.ask("yxshowforbid"), "FORBID 0606.");

    assert_eq!(client.ask("start 15\nboard\n7,7,1\n6,9,2\ndone\nINFO time_left 100000000"), "OK");
    let answer = point_of(&client.ask("yxquerydatabaseallt\n7,7\n6,9\ndone\nyxstop\nyxquerydatabaseallt\n7,7\ndone"));
    assert!(client.report.contains(&format!(" pv {}", answer.to_string().to_uppercase())), "{}", client.report);
    assert_eq!(values(&client, "MESSAGE REALTIME BEST ").last().map(|best| point_of(best)), Some(answer));
    client.end();
}

#[test]
fn the_original_undoes_during_a_search_and_gets_no_bare_info() {
    let mut client = launch(1, "start 15 12", 0);
    assert_eq!(client.ask("start 15 12\nboard\n7,7,1\n11,14,2\ndone\nyxquerydatabaseall\n7,7\n11,14\ndone"), "OK");
    client.send("start 15 12\nyxboard\n7,7,2\ndone\nyxshowforbid\nyxquerydatabaseall\n7,7\ndone\nyxstop");
    parse_move(&client.reply());
    assert_eq!([client.reply(), client.reply()], ["OK", "FORBID ."]);
    assert!(values(&client, "INFO").is_empty() && !values(&client, "MESSAGE REALTIME BEST").is_empty());
    client.assert_silent();
    client.end();
}

#[test]
fn the_unlimited_level_analyses_a_forced_reply_until_it_is_stopped() {
    let mut client = launch(3, "START 15", 0);
    set_up(&mut client, THEIR_FOUR);
    client.send("begin");
    while !client.any_line().unwrap().starts_with("MESSAGE depth 13") {}
    assert_eq!(client.ask("yxresign"), pair("l8"));
    assert!(last_blocks(&client)[0].1.starts_with(&(pair("l8") + " ")));
}

#[test]
fn three_lines_come_in_well_formed_blocks() {
    let mut client = fork(0);
    let best = answer(&mut client, "h8 j9", "yxnbest 3");
    let firsts: Vec<_> =
        last_blocks(&client).iter().map(|(_, line)| point_of(line.split(' ').next().unwrap())).collect();
    assert_eq!((firsts[0], firsts.iter().collect::<BTreeSet<_>>().len()), (best, 3));
    assert!(values(&client, "INFO PV ").chunks(6).all(|depth| depth == ["0", "DONE", "1", "DONE", "2", "DONE"]));
    assert!(values(&client, "INFO WINRATE ").iter().all(|rate| (0.0..=1.0).contains(&rate.parse::<f64>().unwrap())));
    assert!(!client.report.contains("multipv"), "{}", client.report);
}

#[test]
fn searchdefend_marks_every_move_but_the_block() {
    let mut client = fork(0);
    assert_eq!(answer(&mut client, THEIR_FOUR, "yxsearchdefend"), point("l8"));
    assert!(last_blocks(&client)[1..].iter().all(|&(score, _)| score == "-M2"));
    let lost = values(&client, "MESSAGE REALTIME LOSE ");
    assert!(lost.len() == 225 - 8 && !lost.contains(&pair("l8").as_str()));
}

#[test]
fn blocks_outlast_start_and_leave_no_trace() {
    let mut client = fork(0);
    for (command, expected) in [
        (format!("yxblock\n{}", list("g8")), "k8"),
        (format!("yxblockundo\n{}\nyxblock\n{}", list("g8"), list("k8")), "g8"),
        (format!("yxblockreset\nyxblockpath\n{}", list(&format!("{OUR_THREE} g8"))), "k8"),
        (format!("yxblockpathreset\nyxforbid add {} 0", pair("k8").replace(',', " ")), "g8"),
        ("yxforbid del 7 10 0\nyxforbid add 7 6 0\nyxforbid add 7 10 1".into(), "k8"),
    ] {
        client.send(&command);
        assert_eq!(answer(&mut client, OUR_THREE, "begin"), point(expected), "{command}");
    }
    client.send(&format!("yxblock\n{}", list("l8")));
    assert_ne!(answer(&mut client, THEIR_FOUR, "begin"), point("l8"));
    let everything: String = (0..225).map(|n| format!("{},{}\n", n / 15, n % 15)).collect();
    assert_eq!(answer(&mut client, THEIR_FOUR, &format!("yxblock\n{everything}done\nbegin")), point("l8"));
}

#[test]
fn a_ban_further_down_changes_the_result_and_does_not_poison_the_table() {
    // Black's three at J8 is stopped only at G8 or K8.
    let (mut client, two) = (fork(0), "h8 a1 i8 a15");
    let paths =
        |verb| ["f8", "g8", "k8", "l8"].map(|at| format!("{verb}\n{}", list(&format!("{two} j8 {at}")))).join("\n");
    let points = |verb| [5, 6, 10, 11].map(|column| format!("yxforbid {verb} 7 {column} 1")).join("\n");
    let others: String = (0..225).filter(|&n| n != 7 * 15 + 9).map(|n| format!("{},{}\n", n / 15, n % 15)).collect();
    client.send(&format!("INFO max_depth 3\nyxblock\n{others}done"));
    for (command, wins_in_five) in
        [(paths("yxblockpath"), true), (paths("yxblockpathundo"), false), (points("add"), true), (points("del"), false)]
    {
        assert_eq!(answer(&mut client, two, &format!("{command}\nyxnbest 1")), point("j8"));
        assert_eq!(last_blocks(&client)[0].0 == "+M5", wins_in_five, "{command}: {}", client.report);
    }
}

#[test]
fn balancing_answers_with_one_move_or_two() {
    let mut client = fork(0);
    assert_eq!(answer(&mut client, THEIR_FOUR, "yxbalanceone 0"), point("l8"));
    set_up(&mut client, "h8 j9 g8");
    let both = client.ask("INFO max_node -1\nyxbalancetwo 10\nyxstop");
    let stones: BTreeSet<_> = both.split(' ').map(point_of).chain(points("h8 j9 g8")).collect();
    assert_eq!(stones.len(), 5, "{both}");
    client.assert_silent();
}

#[test]
fn a_draw_is_accepted_only_when_worse_or_when_nobody_can_win() {
    let mut client = fork(0);
    for (moves, verdict) in [(OUR_THREE, "REJECT"), ("h8 a1 i8 a15 j8 o1 k8", "ACCEPT"), ("", "REJECT")] {
        set_up(&mut client, moves);
        assert_eq!(client.ask("yxdraw"), format!("MESSAGE DRAW {verdict}"), "{moves}");
    }
    // After our own move the opponent is to move, and it is still our stones that count.
    answer(&mut client, OUR_THREE, "begin");
    assert_eq!(client.ask("yxdraw"), "MESSAGE DRAW REJECT");
    let dead_cross: String = (0..5).map(|n| format!("{n},{n},3\n")).collect();
    assert_eq!(client.ask(&format!("start 5\nyxboard\n{dead_cross}done")), "OK");
    assert_eq!(client.ask("yxdraw"), "MESSAGE DRAW ACCEPT");
}

#[test]
fn database_commands_leave_a_search_alone_and_are_disowned_once() {
    let mut client = launch(3, "START 15", 0);
    set_up(&mut client, "h8 j9");
    let edit = "yxedittextdatabase \"a \\\"\nEND\ndone\n\"7,7\n6,9\ndone";
    assert_eq!(client.ask(&format!("yxnbest 2\n{edit}")), "MESSAGE no database is open, so nothing is stored");
    client.send_bytes(b"yxeditlabeldatabase 7,7 \xb0\xa1\n7,7\ndone\n");
    assert_eq!(client.reply(), "ERROR the line holds bytes that are not text");
    client.send(&format!("{edit}\nyxsavedatabase\nyxdbmerge\nend\nyxdeletedatabaseall w\n7,7\ndone"));
    client.assert_silent();
    point_of(&client.ask("yxstop"));
}

#[test]
fn the_toolbar_gets_messages() {
    let mut client = fork(0);
    for command in ["bench", "tracesearch", "reloadconfig config.toml"] {
        assert!(client.ask(command).starts_with("MESSAGE "), "{command}");
    }
    set_up(&mut client, "a15 b15 c1");
    assert_eq!(client.ask("yxprintfeature\ntraceboard"), "MESSAGE freestyle on 15x15, White to move; X is Black");
    let rows = [(); 15].map(|()| client.reply());
    assert!(rows[0].starts_with("MESSAGE 15  X  O  .") && rows[14].starts_with("MESSAGE  1  .  .  X"), "{rows:?}");
}

#[test]
fn a_path_that_ends_beyond_the_board_is_passed_over() {
    let mut client = fork(0);
    (0..22 * 22).for_each(|index| client.send(&format!("yxblockpath\n7,7\n{},{}\ndone", index / 22, index % 22)));
    client.assert_silent();
    assert!(client.ask("yxblockpath\n7,7\n22,0\ndone").starts_with("ERROR 22,0 is off"));
}
