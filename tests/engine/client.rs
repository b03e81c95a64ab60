//! Drives the real binary through pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use pentad::Point;

use crate::positions::points;

/// Only to turn a hang into a failure. No test measures time.
const HANG: Duration = Duration::from_secs(60);

/// Limits that no search reaches, so that only a command can end it.
pub const ENDLESS: &str = "INFO timeout_turn 100000000\nINFO hash_size 16384";

pub fn binary() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-pentad"));
    command.env_remove("PENTAD_THREADS").env_remove("PENTAD_PONDER");
    command
}

pub struct Client {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    /// The last search report that was read.
    pub report: String,
    /// The marks and blocks that were read. They are taken for replies until `show_detail` asks for them.
    pub analysis: Vec<String>,
    expects_analysis: bool,
}

impl Client {
    pub fn launch(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self {
            input: child.stdin.take(),
            child,
            lines,
            report: String::new(),
            analysis: Vec::new(),
            expects_analysis: false,
        }
    }

    pub fn new() -> Self {
        Self::launch(&mut binary())
    }

    /// On 15x15, with quick searches.
    pub fn started(rule: u8) -> Self {
        let mut client = Self::new();
        assert_eq!(client.ask(&format!("START 15\nINFO rule {rule}\nINFO max_node 20000")), "OK");
        client
    }

    #[cfg(target_os = "linux")]
    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, lines: &str) {
        self.expects_analysis |= lines.contains("show_detail");
        self.send_bytes(format!("{lines}\n").as_bytes());
    }

    pub fn any_line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(HANG) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            line => line.ok(),
        }
    }

    fn next_reply(&mut self) -> Option<String> {
        loop {
            match self.any_line()? {
                line if line.starts_with("MESSAGE depth ") => self.report = line,
                line if self.expects_analysis
                    && (line.starts_with("INFO ") || line.starts_with("MESSAGE REALTIME ")) =>
                {
                    self.analysis.push(line);
                }
                line => return Some(line),
            }
        }
    }

    /// The next line that is not a search report.
    pub fn reply(&mut self) -> String {
        self.next_reply().expect("the engine has exited")
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.reply()
    }

    /// The next reply, which must be a move that the last report describes.
    pub fn read_move(&mut self) -> Point {
        let point = parse_move(&self.reply());
        let first = self.report.split(" pv ").nth(1).and_then(|line| line.split(' ').next());
        assert_eq!(first, Some(point.to_string().to_uppercase().as_str()), "{}", self.report);
        point
    }

    pub fn ask_move(&mut self, lines: &str) -> Point {
        self.send(lines);
        self.read_move()
    }

    /// Checks that nothing but reports has been said since the last reply.
    pub fn assert_silent(&mut self) {
        let reply = self.ask("ABOUT");
        assert!(reply.starts_with("name="), "unexpected {reply:?}");
    }

    /// Sends END, and expects a quiet exit although the input is still open.
    pub fn end(mut self) {
        self.send("END");
        assert_eq!(self.last_replies(), [""; 0]);
    }

    /// Closes the input, and returns what is said before the exit.
    pub fn hang_up(mut self) -> Vec<String> {
        self.input = None;
        self.last_replies()
    }

    fn last_replies(&mut self) -> Vec<String> {
        let replies = std::iter::from_fn(|| self.next_reply()).collect();
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!((self.child.wait().unwrap().code(), errors.as_str()), (Some(0), ""));
        replies
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn parse_move(line: &str) -> Point {
    let point = line.split_once(',').and_then(|(x, y)| Point::new(x.parse().ok()?, y.parse().ok()?));
    point.unwrap_or_else(|| panic!("{line:?} is not a move"))
}

pub fn pair(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// The stone lines of a game in which the engine is to move.
pub fn stone_lines(moves: &[Point]) -> Vec<String> {
    moves.iter().enumerate().map(|(ply, &at)| format!("{},{}", pair(at), 1 + (moves.len() - ply) % 2)).collect()
}

pub fn board(moves: &str) -> String {
    format!("BOARD\n{}\nDONE", stone_lines(&points(moves)).join("\n"))
}
