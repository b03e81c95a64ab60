//! Properties of all the readers, over samples of each format that are cut up at random.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::sgf::{self, Purpose};
use super::{Move, Node, ReadOptions, Record, Replay, read};

const SAMPLES: [&[u8]; 13] = [
    b"Mail\n(;GM[1]SZ[15]RU[RIF]DT[2020]AB[aa:bb]AE[aa]PL[W]C[a\\]b];W[hh]LB[aa:x\\:y](;B[];W[ii])(;)(;B[zz]C[c]))(;SZ[9:7];B[tt])",
    b"(;CA[Big5]C[\xa6n\xb4\xd1 (\xa4]\xa5i)];B[hh])(;CA[gb2312]LB[aa:\xba];B[hh]W[ii])",
    b"Piskvorky 15x15, 0:0, 1\n8,8,0\n9,7,0\n3,12,7\nanna\nbj\xf6rn\n-1\n0,Caro\nPiskvorky 20x20, 0:0, 0\n0,0\n",
    b"anna\nbert\n7,7,0\n8,6,10\n0\n",
    b"15\n15\n3\n7 7\n6 8\n11 2\n",
    b"\x03\x70\x7e\x29",
    b"Round 2\n1) h8 i9 2) j7 pass\n3. k8 1-0\n\nh8-i9_j7;a1\nh8 h9 h10\nBlack resigns\n",
    b"https://www.gomocalc.com/#/h8i9j8\nplayok.com/p/?g=gm+h8i9#2 playok.com/p/?g=gm.MS4gaDggaTk= renju.net/game/1/",
    b"[Black \"a\"]\n[GameType \"61,15\"]\n\n1. h8 i9 2. j8 i7 3. g8 -- 4. white -- 5. j9 -- 0-1\n[Result \"1-0\"]\n1. h8",
    b"{[C5][a][b][\xcf\xc8\xca\xd6\xca\xa4][2020.01.01 c][d];B(H,8)MARK[1];W(H,9)}",
    b"<?xml version=\"1.0\"?><database><rule id=\"1\" name=\"x\" category=\"2\"/><player id=\"1\" name=\"&amp;\"/>\
      <game id=\"1\" rule=\"1\" black=\"1\" bresult=\"0.5\" alt=\"i8\"><move>h8 i9</move><info>a&lt;</info></game></database>",
    b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\0\x08a\x08b\0\x78\0\x68\xc1\0\x01W7\0\0\x69\x60a\xfb",
    b"\xff\xfeh\x008\0 \0i\x009\0",
];
const NAMES: [&str; 6] = ["a.txt", "a.sgf", "a.psq", "a.rec", "a.sav", "a.pos"];

fn records(bytes: &[u8], name: &str) -> Vec<Record> {
    let options = ReadOptions { name: Some(Path::new(name)), ..ReadOptions::default() };
    read(bytes, options).into_iter().flatten().flatten().collect()
}

/// Each node that holds anything, depth first, with the number of moves before it.
fn contents(record: &Record) -> Vec<(usize, Node)> {
    let (mut found, mut due) = (Vec::new(), vec![(0, Record::ROOT)]);
    while let Some((ply, id)) = due.pop() {
        let mut node = Node::default();
        (node.play, node.comment) =
            (record[id].play.clone(), record[id].comment.replace("\r\n", "\n").replace('\r', "\n"));
        node.properties.extend(record[id].properties.iter().filter(|property| property.name != "GM").cloned());
        if let Some((_, next @ (Move::OffBoard(_) | Move::Unreadable(_)))) = &mut node.play {
            *next = Move::Unreadable("".into());
        }
        due.extend(record[id].children().iter().rev().map(|&child| (ply + usize::from(node.play.is_some()), child)));
        found.extend((node != Node::default()).then_some((ply, node)));
    }
    found
}

/// Reads `bytes`, and checks that each game reads back the same once it is written. Returns the number of games.
fn check(bytes: &[u8], name: &str) -> usize {
    let games = records(bytes, name);
    for record in &games {
        let replay = Replay::new(record.clone(), None).ok();
        let record = replay.as_ref().map_or(record, |replay| &replay.record);
        let mut written = Vec::new();
        sgf::write(&mut written, record, Purpose::Game).unwrap();
        let [again] = &records(&written, "a.sgf")[..] else { panic!("{}", String::from_utf8_lossy(&written)) };
        assert_eq!((again.size(), contents(again)), (record.size(), contents(record)));
        let end = |replay: &Replay| (replay.end.clone(), replay.turns.len(), replay.bad_move.is_some());
        assert_eq!(Replay::new(again.clone(), None).ok().as_ref().map(end), replay.as_ref().map(end));
    }
    games.len()
}

/// A sample in which a few stretches are dropped, or replaced with a byte or with a stretch of any sample.
fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let stretch = |bytes: &[u8], start: Index, length: usize| {
        let start = start.index(bytes.len() + 1);
        start..bytes.len().min(start + length)
    };
    let piece = (select(&SAMPLES[..]), any::<Index>(), 0..12_usize)
        .prop_map(move |(sample, start, length)| sample[stretch(sample, start, length)].to_vec());
    let edit = (any::<Index>(), 0..4_usize, prop_oneof![piece, prop::collection::vec(any::<u8>(), 0..2)]);
    (select(&SAMPLES[..]), prop::collection::vec(edit, 1..5)).prop_map(move |(sample, edits)| {
        let mut bytes = sample.to_vec();
        for (start, length, new) in edits {
            bytes.splice(stretch(&bytes, start, length), new);
        }
        bytes
    })
}

#[test]
fn every_sample_reads_back_the_same() {
    let names = NAMES.into_iter().chain(["a"; 6]);
    let games: Vec<_> = SAMPLES.into_iter().zip(names).map(|(sample, name)| check(sample, name)).collect();
    assert_eq!(games, [2, 2, 2, 1, 1, 1, 3, 3, 2, 1, 1, 1]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_input_never_panics_and_what_is_read_reads_back_the_same(bytes in damaged(), name in select(&NAMES[..])) {
        check(&bytes, "a");
        check(&bytes, name);
    }
}
