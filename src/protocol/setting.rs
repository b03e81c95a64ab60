//! The INFO keys.

use std::time::Duration;

use super::error::CommandError;
use super::words::first_word;

/// What a client has asked to see, besides the reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    /// `MESSAGE REALTIME` lines.
    pub marks: bool,
    /// Bare `INFO` lines, which some clients cannot bear.
    pub blocks: bool,
}

/// One INFO line that the engine acts on. `None` lifts a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    MoveTime(Duration),
    GameTime(Option<Duration>),
    TimeLeft(Duration),
    Increment(Duration),
    Depth(Option<u32>),
    Nodes(Option<u64>),
    MaxMoves(Option<usize>),
    ProcessBytes(Option<usize>),
    TableBytes(Option<usize>),
    Threads(usize),
    RuleMask(u8),
    Detail(Detail),
    Pondering(bool),
    Strength(u32),
    Variety(bool),
    Seed(u64),
    UseDatabase(bool),
    ReadOnlyDatabase(bool),
}

impl Setting {
    /// Parses what follows `INFO`. A key that the engine has no use for gives `None`.
    pub fn parse(text: &str) -> Result<Option<Self>, CommandError> {
        let (key, value) = first_word(text);
        let error = |expected| CommandError::BadInfo { key: key.clone(), expected, got: value.into() };
        let number = |range: std::ops::RangeInclusive<i64>, expected| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.map(|number: i64| number.max(0) as u64).ok_or_else(|| error(expected))
        };
        let time = || number(0..=i64::MAX, "milliseconds").map(Duration::from_millis);
        let limit = || number(-1..=i64::MAX, "a number, or 0 for no limit").map(|n| Some(n).filter(|&n| n > 0));
        let size = |unit: u64| limit().map(|n| n.map(|n| n.saturating_mul(unit).try_into().unwrap_or(usize::MAX)));
        Ok(Some(match key.as_str() {
            "timeout_turn" => Self::MoveTime(time()?),
            "timeout_match" => Self::GameTime(Some(time()?).filter(|time| !time.is_zero())),
            "time_left" => Self::TimeLeft(Duration::from_millis(number(i64::MIN..=i64::MAX, "milliseconds")?)),
            "time_increment" => Self::Increment(time()?),
            "max_depth" => Self::Depth(limit()?.map(|plies| plies.try_into().unwrap_or(u32::MAX))),
            "max_node" => Self::Nodes(limit()?),
            "max_moves" => Self::MaxMoves(size(1)?),
            "max_memory" => Self::ProcessBytes(size(1)?),
            "hash_size" => Self::TableBytes(size(1024)?),
            "thread_num" => Self::Threads(number(1..=i64::MAX, "1 or more")?.try_into().unwrap_or(usize::MAX)),
            "rule" => Self::RuleMask(number(0..=15, "a mask from 0 to 15")? as u8),
            "show_detail" => {
                let mask = number(0..=i64::MAX, "a mask")?;
                Self::Detail(Detail { marks: mask & 1 != 0, blocks: mask & 2 != 0 })
            }
            "pondering" => Self::Pondering(number(0..=1, "0 or 1")? == 1),
            "strength" => Self::Strength(number(0..=100, "a number from 0 to 100")? as u32),
            "variety" => Self::Variety(number(0..=1, "0 or 1")? == 1),
            "usedatabase" => Self::UseDatabase(number(0..=1, "0 or 1")? == 1),
            "database_readonly" => Self::ReadOnlyDatabase(number(0..=1, "0 or 1")? == 1),
            "seed" => Self::Seed(value.parse::<i128>().map_err(|_| error("a whole number"))? as u64),
            _ => return Ok(None),
        }))
    }
}
