//! An engine's process. Threads tend its pipes, so nothing that it does can block the arena.

use std::io::{BufRead, BufReader, Read, Write};
use std::path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::reply::EngineReply;
use crate::traffic::TrafficLog;
use crate::{EngineSpec, Thought};

/// Rapfi drops a command that comes straight after its move.
const PAUSE: Duration = Duration::from_millis(2);
/// How long [`Process::poll`] waits.
const POLL: Duration = Duration::from_millis(50);
/// How long an engine has to obey END.
const GRACE: Duration = Duration::from_millis(500);
const MAX_LINE_BYTES: u64 = 4096;
const MAX_QUEUED_REPLIES: usize = 64;

/// A reply, with what the engine has said of its search since the last, and when it came.
pub struct Heard {
    pub reply: EngineReply,
    pub thought: Thought,
    pub at: Instant,
}

pub enum Event {
    Reply(Heard),
    Silence,
    /// The engine can no longer answer, for this reason.
    Gone(String),
}

/// Dropping it kills the engine and its children.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    commands: Sender<String>,
    replies: Receiver<Heard>,
    log: Option<Arc<TrafficLog>>,
}

impl Process {
    pub fn spawn(spec: &EngineSpec, log: Option<TrafficLog>) -> Result<Self> {
        let program = path::absolute(&spec.program)?;
        let mut command = Command::new(&program);
        command.args(&spec.args).current_dir(program.parent().context("it has no folder")?);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if log.is_some() { Stdio::piped() } else { Stdio::null() });

        // In a group of its own the engine dies with its children, and Ctrl-C reaches only the arena.
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let (commands, to_write) = mpsc::channel::<String>();
        let (reply_sender, replies) = mpsc::sync_channel(MAX_QUEUED_REPLIES);
        let mut process = Self { child: command.spawn()?, commands, replies, log: log.map(Arc::new) };

        let mut stdin = process.child.stdin().take().context("it has no input")?;
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        let (stdout, log) = (process.child.stdout().take().context("it has no output")?, process.log.clone());
        thread::Builder::new().spawn(move || forward_replies(stdout, &reply_sender, log.as_deref()))?;
        if let (Some(stderr), Some(log)) = (process.child.stderr().take(), process.log.clone()) {
            thread::Builder::new()
                .spawn(move || lines(stderr).for_each(|line| log.received(&format!("(stderr) {line}"))))?;
        }
        Ok(process)
    }

    /// Sends whole lines, and returns when it did. A dead engine shows in [`Process::poll`].
    pub fn send(&mut self, commands: String) -> Instant {
        thread::sleep(PAUSE);
        if let Some(log) = &self.log {
            log.sent(&commands);
        }
        let now = Instant::now();
        _ = self.commands.send(commands);
        now
    }

    /// Waits briefly for a reply.
    pub fn poll(&mut self) -> Event {
        // Looked at first, so that last words are still read. A child may hold the pipe open.
        let had_exited = matches!(self.child.try_wait(), Ok(Some(_)));
        match self.replies.recv_timeout(POLL) {
            Ok(heard) => Event::Reply(heard),
            Err(RecvTimeoutError::Timeout) if !had_exited => Event::Silence,
            Err(_) => {
                // The pipe closes a moment before the exit status is known.
                thread::sleep(POLL);
                let status = self.child.try_wait().ok().flatten();
                Event::Gone(status.map_or("it closed its output".into(), |status| status.to_string()))
            }
        }
    }

    /// Forgets replies that nobody asked for.
    pub fn discard_replies(&mut self) {
        self.replies.try_iter().take(MAX_QUEUED_REPLIES).for_each(drop);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let asked = self.send("END\n".into());
        while asked.elapsed() < GRACE && self.replies.recv_timeout(POLL).err() != Some(RecvTimeoutError::Disconnected) {
        }
        _ = self.child.start_kill();
        _ = self.child.wait();
    }
}

fn forward_replies(output: impl Read, replies: &SyncSender<Heard>, log: Option<&TrafficLog>) {
    let mut thought = Thought::default();
    for line in lines(output) {
        let at = Instant::now();
        if let Some(log) = log {
            log.received(&line);
        }
        thought.hear(&line);
        let heard = EngineReply::parse(&line).map(|reply| Heard { reply, thought: std::mem::take(&mut thought), at });
        if heard.is_some_and(|heard| replies.send(heard).is_err()) {
            return;
        }
    }
}

/// The lines of `output`, trimmed, and cut short where they would exhaust memory.
fn lines(output: impl Read) -> impl Iterator<Item = String> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        if *line.last()? != b'\n' {
            output.skip_until(b'\n').ok()?;
        }
        Some(String::from_utf8_lossy(&line).trim().to_owned())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_replies_are_picked_from_the_output() {
        let output = b"ok\r\nMESSAGE 1,2\nDEBUG \xff\n\n 3, 4 \nUNKNOWN command\nswap\n1,2  5, 6 etc 7,8\n-1,-1";
        let replies: Vec<_> = lines(&output[..]).filter_map(|line| EngineReply::parse(&line)).collect();
        assert_eq!(
            replies,
            [
                EngineReply::Ok,
                EngineReply::Stones(vec![(3, 4)]),
                EngineReply::Refusal("UNKNOWN command".into()),
                EngineReply::Swap,
                EngineReply::Stones(vec![(1, 2), (5, 6)]),
                EngineReply::Stones(vec![(-1, -1)])
            ]
        );
    }

    #[test]
    fn a_long_line_is_cut_short() {
        let output = std::io::repeat(b'x').take(1 << 20).chain(&b"\n7,7\n"[..]);
        assert_eq!(lines(output).map(|line| line.len()).collect::<Vec<_>>(), [MAX_LINE_BYTES as usize, 3]);
    }
}
