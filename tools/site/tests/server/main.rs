//! What the server guards against and what it keeps, through its sockets. `tests/browser/` has the pages.

mod client;

use client::{Page, Server, command};
use serde_json::{Value, json};
use tempfile::TempDir;

fn server(options: &[&str]) -> (Server, TempDir) {
    let folder = TempDir::new().unwrap();
    (Server::start(folder.path(), options), folder)
}

/// The host, the friend and a watcher, and the path of their game.
async fn friends(server: &Server) -> ([Page; 3], String) {
    let (path, mut pages) = (server.visitor(0).new_game("link").await, Vec::new());
    for number in 0..3 {
        pages.push(server.visitor(number).open(&path).await.unwrap());
        pages[number].until("type", "state").await;
    }
    (pages.try_into().ok().unwrap(), path)
}

async fn assert_refused(page: &mut Page, request: Value, cause: &str) {
    page.send(request).await;
    let refusal = page.until("type", "refusal").await;
    assert!(refusal["message"].as_str().unwrap().contains(cause), "{refusal}");
}

#[tokio::test]
async fn nobody_acts_out_of_turn_or_for_another() {
    let (server, _folder) = server(&[]);
    let ([mut host, mut friend, mut watcher], _) = friends(&server).await;
    let step = |point| json!({"type": "step", "step": point});
    assert_refused(&mut friend, step("h8"), "not your turn").await;
    for request in [step("h8"), json!({"type": "resign"}), json!({"type": "settle", "name": "x"})] {
        assert_refused(&mut watcher, request, "watching").await;
    }
    assert_refused(&mut host, step("p1"), "off the board").await;
    host.play("h8").await;
    friend.until("events", 1).await;
    assert_refused(&mut friend, step("h8"), "taken").await;
    friend.play("h9").await;
    host.until("events", 2).await;
    for (kind, cause) in [("undo", "no undo"), ("hint", "no hint"), ("coach", "not over"), ("rematch", "not over")] {
        assert_refused(&mut host, json!({"type": kind}), cause).await;
    }
    host.send(json!({"type": "offer_draw"})).await;
    assert_refused(&mut host, json!({"type": "answer_draw", "accept": true}), "offered to you").await;
    assert_refused(&mut host, json!({"type": "offer_draw"}), "since the last move").await;
    assert_refused(&mut host, json!({"type": "settle", "name": "x".repeat(25)}), "24 letters").await;
    assert_refused(&mut host, json!([]), "missing").await;
    assert_refused(&mut host, json!("x".repeat(3_000)), "too long").await;
}

#[tokio::test]
async fn an_acknowledged_move_and_its_seat_survive_a_kill() {
    let (server, folder) = server(&[]);
    let ([mut host, mut friend, _], path) = friends(&server).await;
    host.play("h8").await;
    friend.until("events", 1).await;
    friend.play("h9").await;
    friend.until("events", 2).await;
    drop(server);

    let server = Server::start(folder.path(), &[]);
    for (number, is_seated) in [(2, false), (1, true)] {
        let state = server.visitor(number).open(&path).await.unwrap().until("type", "state").await;
        assert_eq!((&state["position"]["position"], &state["white"]["yours"]), (&json!("h8h9"), &json!(is_seated)));
    }
}

#[tokio::test]
async fn a_stored_game_of_version_1_opens_and_an_idle_one_expires() {
    let (server, folder) = server(&[]);
    let path = server.visitor(0).new_game("link").await;
    drop(server);
    let log = r#"{"terms":{"rule":"renju","size":"11x11","start":"swap2","opponent":"link","color":"black"},"dealt":[],
        "guests":[{"key":"00","name":"Ann","is_settled":true},null],"wants_rematch":[false,false],"rematch":null,
        "events":[{"step":{"place":["a1","b2","c3"]}},{"step":{"take":"black"}},{"step":"d4"},{"resign":"black"}]}"#;
    let database = rusqlite::Connection::open(folder.path().join("games.sqlite")).unwrap();
    database.execute("UPDATE games SET touched = touched - 31 * 86400", []).unwrap();
    database.execute("INSERT INTO games VALUES (?1, unixepoch() - 29 * 86400, ?2)", [&"a".repeat(32), log]).unwrap();
    drop(database);

    let server = Server::start(folder.path(), &[]);
    let sgf = server.visitor(0).request(&format!("GET /api/games/{}/sgf", "a".repeat(32)), "").await;
    assert!(["PW[Ann]", "RE[W+]", ";W[dh]"].iter().all(|part| sgf.contains(part)), "{sgf}");
    assert_eq!(server.visitor(0).open(&path).await.unwrap().until("type", "refusal").await["temporary"], false);
}

#[test]
fn a_database_that_is_in_use_or_not_ours_is_refused_and_left_alone() {
    let (server, folder) = server(&[]);
    let (path, refusal) = (folder.path().join("games.sqlite"), || command(folder.path()).output().unwrap().stderr);
    assert!(String::from_utf8(refusal()).unwrap().contains("another server"));
    drop(server);
    for (pragma, cause) in [("user_version", "has version 9"), ("application_id", "another program")] {
        rusqlite::Connection::open(&path).unwrap().pragma_update(None, pragma, 9).unwrap();
        let before = std::fs::read(&path).unwrap();
        assert!(String::from_utf8(refusal()).unwrap().contains(cause), "{cause}");
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}

#[tokio::test]
async fn other_sites_are_kept_out() {
    let (server, _folder) = server(&["--origin", "https://Five.example:443/"]);
    let page = server.visitor(0).request("GET /", "").await;
    assert!(["default-src 'none'", "HttpOnly", "SameSite=Lax", "Secure"].iter().all(|part| page.contains(part)));
    for (host, origin, is_let_in) in [
        (server.host.as_str(), "https://five.example", true),
        (&server.host, "http://five.example", false),
        (&server.host, "null", false),
        ("rebound.example", "http://rebound.example", false),
    ] {
        let mut visitor = server.visitor(0);
        visitor.headers.splice(..2, [("Host", host.into()), ("Origin", origin.into())]);
        assert_eq!(visitor.ask_for_game("link").await.contains("200 OK"), is_let_in, "{origin}");
        assert_eq!(visitor.open("/api/study/socket").await.is_ok(), is_let_in, "{origin}");
    }
}

#[tokio::test]
async fn an_address_is_held_to_its_quotas_whatever_it_claims() {
    let (server, _folder) = server(&[]);
    let mut boards = Vec::new();
    for _ in 0..8 {
        boards.push(server.visitor(0).open("/api/study/socket").await.unwrap());
    }
    for board in &mut boards {
        board.send(json!({"type": "go", "ply": 0})).await;
        board.until("type", "place").await;
    }
    let mut ninth = server.visitor(1).open("/api/study/socket").await.unwrap();
    assert_eq!(ninth.until("type", "refusal").await["temporary"], true);

    let mut refused = 0;
    for number in 0..100 {
        let mut visitor = server.visitor(number);
        visitor.headers.push(("X-Forwarded-For", format!("192.0.2.{number}")));
        refused += usize::from(visitor.ask_for_game("link").await.contains("too many new games"));
    }
    assert!((1..=40).contains(&refused), "{refused}");
}

#[tokio::test]
async fn a_tree_that_is_too_large_is_refused_and_the_old_one_stays() {
    let (server, _folder) = server(&[]);
    let mut page = server.visitor(0).open("/api/study/socket").await.unwrap();
    page.send(json!({"type": "open", "text": "h8 i9", "size": "20x12", "rule": "caro5"})).await;
    for (text, cause) in [("(;B[aa])".repeat(50_000), "50000 nodes"), (" ".repeat(1 << 20), "limit of 1 MiB")] {
        assert_refused(&mut page, json!({"type": "open", "text": format!("(;SZ[9]{text})")}), cause).await;
    }
    page.send(json!({"type": "go", "ply": 1})).await;
    let position = &page.until("type", "place").await["position"];
    assert_eq!(json!([position["rule"], position["height"], position["black"]]), json!(["caro5", 12, ["h8"]]));
}

#[tokio::test]
async fn analyses_fill_their_lane_while_games_go_on_and_free_it_when_they_leave() {
    let (server, _folder) = server(&["--crowd", "4"]);
    let (mut analysts, analyse) = (Vec::new(), json!({"type": "work", "task": "analyse"}));
    let mut late = loop {
        let mut page = server.visitor(0).open("/api/study/socket").await.unwrap();
        page.send(analyse.clone()).await;
        if page.until("type", "working").await["task"].is_null() {
            break page;
        }
        analysts.push(page);
    };
    assert!(analysts.len() >= 2 && late.until("type", "refusal").await["temporary"] == true);
    let mut game = server.visitor(0).open(&server.visitor(0).new_game("Beginner").await).await.unwrap();
    game.play("h8").await;
    game.until("events", 2).await;

    // The tries end before an analysis would end by itself.
    analysts.clear();
    for _ in 0..100 {
        late.send(analyse.clone()).await;
        if late.until("type", "working").await["task"] == "analyse" {
            return;
        }
        late.until("type", "refusal").await;
        tokio::time::sleep(std::time::Duration::from_millis(200)).await;
    }
    panic!("the analyses went on without their pages");
}

#[tokio::test]
async fn the_database_is_edited_only_from_the_servers_own_machine() {
    let annotate = json!({"type": "annotate", "annotation": {"comment": "mine"}});
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("notes.db");
    for (options, header) in
        [(&[][..], ("X-Forwarded-For", "192.0.2.1")), (&["--origin", "https://five.example"], ("Accept", "*/*"))]
    {
        let server = Server::start(folder.path(), &[&["--db", path.to_str().unwrap()], options].concat());
        let mut visitor = server.visitor(0);
        visitor.headers.push((header.0, header.1.into()));
        assert_refused(&mut visitor.open("/api/study/socket").await.unwrap(), annotate.clone(), "own machine").await;
        assert!(!path.exists());
    }
    let server = Server::start(folder.path(), &["--db", path.to_str().unwrap()]);
    let mut page = server.visitor(0).open("/api/study/socket").await.unwrap();
    page.send(annotate).await;
    assert_eq!(page.until("type", "place").await["stored"]["comment"], "mine");
    assert!(path.exists());
}
