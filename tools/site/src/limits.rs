//! Every limit that the manual states, and the quotas that hold an address to them.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::{NonZeroU16, NonZeroU32};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use axum::http::StatusCode;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::refusal::{Refusal, Result};

pub const GAMES: usize = 100_000;
pub const IDLE_GAME: Duration = Duration::from_secs(30 * 24 * 60 * 60);
pub const EVENTS_IN_A_GAME: usize = 1_000;
pub const NAME_LETTERS: usize = 24;
pub const SOCKETS: usize = 5_000;
const STUDY_BOARDS: usize = 100;
/// A post, or a message about a game.
pub const MESSAGE_BYTES: usize = 2 << 10;
pub const FILE_MIB: u32 = 1;
/// A file in Base64.
pub const STUDY_MESSAGE_BYTES: usize = 2 << 20;
pub const TREE_NODES: usize = 50_000;
pub const PROOF_BYTES: usize = 512 << 10;

pub const MOVE_TIME: Duration = Duration::from_secs(1);
pub const STUDY_TIME: Duration = Duration::from_secs(30);
pub const THINKING_BYTES: usize = 64 << 20;

/// So many at once, and then so many a minute.
struct Rate(u32, u32);

const NEW_GAMES: Rate = Rate(60, 10);
const REQUESTS: Rate = Rate(120, 600);
const MESSAGES: Rate = Rate(100, 1_800);
const SOCKETS_OF_AN_ADDRESS: usize = 40;
const STUDY_BOARDS_OF_AN_ADDRESS: usize = 8;

impl Rate {
    fn quota(&self, times: NonZeroU16) -> Quota {
        let scaled = |count| NonZeroU32::new(count * u32::from(times.get())).unwrap_or(NonZeroU32::MIN);
        Quota::per_minute(scaled(self.1)).allow_burst(scaled(self.0))
    }
}

/// For the messages on one socket.
pub fn message_quota() -> Quota {
    MESSAGES.quota(NonZeroU16::MIN)
}

pub fn too_fast(what: &str) -> Refusal {
    Refusal::new(StatusCode::TOO_MANY_REQUESTS, format!("too many {what}: please wait a moment"))
}

pub struct Quotas {
    new_games: DefaultKeyedRateLimiter<IpAddr>,
    requests: DefaultKeyedRateLimiter<IpAddr>,
    pub sockets: Places,
    pub study_boards: Places,
}

impl Quotas {
    pub fn new(crowd: NonZeroU16) -> Self {
        let places = |what, all, each: usize| Places {
            what,
            all: Arc::new(Semaphore::new(all)),
            each: each * usize::from(crowd.get()),
            by_address: Mutex::default(),
        };
        Self {
            new_games: RateLimiter::keyed(NEW_GAMES.quota(crowd)),
            requests: RateLimiter::keyed(REQUESTS.quota(crowd)),
            sockets: places("open games", SOCKETS, SOCKETS_OF_AN_ADDRESS),
            study_boards: places("study boards", STUDY_BOARDS, STUDY_BOARDS_OF_AN_ADDRESS),
        }
    }

    pub fn count_new_game(&self, address: IpAddr) -> Result<()> {
        self.new_games.check_key(&address).map_err(|_| too_fast("new games"))
    }

    pub fn count_request(&self, address: IpAddr) -> Result<()> {
        self.requests.check_key(&address).map_err(|_| too_fast("requests"))
    }

    pub fn sweep(&self) {
        self.new_games.retain_recent();
        self.requests.retain_recent();
        for places in [&self.sockets, &self.study_boards] {
            places.by_address.lock().unwrap_or_else(PoisonError::into_inner).retain(|_, own| own.strong_count() > 0);
        }
    }
}

/// What only so many may hold at once, in all and from one address.
pub struct Places {
    what: &'static str,
    all: Arc<Semaphore>,
    each: usize,
    by_address: Mutex<HashMap<IpAddr, Weak<Semaphore>>>,
}

impl Places {
    /// The place is free again when the permits are dropped.
    pub fn take(&self, address: IpAddr) -> Result<[OwnedSemaphorePermit; 2]> {
        let mut by_address = self.by_address.lock().unwrap_or_else(PoisonError::into_inner);
        let own = by_address.get(&address).and_then(Weak::upgrade).unwrap_or_else(|| Semaphore::new(self.each).into());
        by_address.insert(address, Arc::downgrade(&own));
        let own = own.try_acquire_owned().map_err(|_| too_fast(&format!("{} from your address", self.what)))?;
        let any = self.all.clone().try_acquire_owned();
        Ok([own, any.map_err(|_| Refusal::busy(format!("the server has all the {} that it can hold", self.what)))?])
    }
}
