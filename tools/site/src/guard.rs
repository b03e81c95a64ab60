//! Who a request is from, and whether it may come in.

use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use axum::http::header::{COOKIE, HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};

use crate::refusal::{Refusal, Result};
use crate::token::{KeyHash, Token};

const KEY_COOKIE: &str = "pentad_key";
const PROXY_HEADERS: [&str; 4] = ["forwarded", "via", "x-forwarded-for", "x-real-ip"];

/// A scheme and a host, as a browser sends them.
#[derive(Clone)]
pub struct PublicOrigin(String);

impl FromStr for PublicOrigin {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let origin = || {
            let url = text.to_lowercase().parse::<Uri>().ok().filter(|url| url.path() == "/")?;
            let usual_port =
                [("http", ":80"), ("https", ":443")].into_iter().find(|usual| url.scheme_str() == Some(usual.0));
            let ((scheme, port), host) = (usual_port?, url.authority()?.as_str());
            Some(Self(format!("{scheme}://{}", host.strip_suffix(port).unwrap_or(host))))
        };
        origin().ok_or("expected a scheme and a host with no path, such as https://five.example")
    }
}

/// The sender of a request that came in.
#[derive(Clone)]
pub struct Visitor {
    pub address: IpAddr,
    /// Sits at the server's own machine, with no sign of a proxy between.
    pub is_local: bool,
    key: Option<KeyHash>,
}

impl Visitor {
    /// What holds a seat.
    pub fn key(&self) -> Result<KeyHash> {
        self.key.clone().ok_or_else(|| Refusal::invalid("a seat needs this site's one cookie: allow it, and reload"))
    }
}

pub struct Guard {
    public: Option<PublicOrigin>,
    is_on_loopback: bool,
}

impl Guard {
    pub fn new(public: Option<PublicOrigin>, is_on_loopback: bool) -> Self {
        Self { public, is_on_loopback }
    }

    pub fn visitor(&self, peer: IpAddr, headers: &HeaderMap) -> Visitor {
        // The proxy adds the last address. Those before it are the visitor's own word.
        let forwarded = || headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?.rsplit(',').next();
        let address = self.public.as_ref().and_then(|_| forwarded()?.trim().parse().ok()).unwrap_or(peer);
        let address = match address.to_canonical() {
            // One household has 2^64 of these.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()?.parse::<Authority>().ok());
        let is_relayed = self.public.is_some() || PROXY_HEADERS.iter().any(|&name| headers.contains_key(name));
        let is_local = peer.to_canonical().is_loopback() && !is_relayed && host.is_some_and(|host| is_loopback(&host));
        Visitor { address, is_local, key: key(headers).map(|key| key.hash()) }
    }

    /// Refuses a post or a socket that another site's page has made.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<()> {
        let [origin, host] = [ORIGIN, HOST].map(|name| headers.get(name).and_then(|value| value.to_str().ok()));
        let is_public = self.public.as_ref().is_some_and(|public| origin == Some(&public.0));
        // Any site can point a name of its own at a private address, but it cannot be served from a bare one.
        let is_direct = host.is_some_and(|host| {
            origin == Some(&format!("http://{host}")) && host.parse().is_ok_and(|host| self.is_own(&host))
        });
        let advice =
            "this request comes from another site: behind a proxy or under a name, start the server with --origin";
        if is_public || is_direct { Ok(()) } else { Err(Refusal::new(StatusCode::FORBIDDEN, advice)) }
    }

    fn is_own(&self, host: &Authority) -> bool {
        let name = host.host().trim_matches(['[', ']']);
        name == "localhost" || name.parse::<IpAddr>().is_ok() || !self.is_on_loopback && name.ends_with(".local")
    }

    /// Keeps the visitor's key for another year, or gives a new one. Scripts cannot read it.
    pub fn cookie(&self, headers: &HeaderMap) -> Result<String> {
        let key = key(headers).map_or_else(Token::random, Ok)?;
        let cookie = Cookie::build((KEY_COOKIE, key.to_string())).path("/").max_age(Duration::days(365));
        let is_secure = self.public.as_ref().is_some_and(|public| public.0.starts_with("https:"));
        Ok(cookie.http_only(true).same_site(SameSite::Lax).secure(is_secure).to_string())
    }
}

fn is_loopback(host: &Authority) -> bool {
    let name = host.host().trim_matches(['[', ']']);
    name == "localhost" || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

fn key(headers: &HeaderMap) -> Option<Token> {
    let lines = headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    Token::parse(lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == KEY_COOKIE)?.value())
}
