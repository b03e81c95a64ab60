//! Five in a row in the browser. `docs/site.md` is the manual.

mod app;
mod assets;
mod game;
mod guard;
mod limits;
mod pool;
mod position;
mod puzzles;
mod refusal;
mod routes;
mod socket;
mod store;
mod study;
mod token;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::serve::ListenerExt;
use clap::Parser;
use tokio::net::TcpListener;

use app::App;
use guard::{Guard, PublicOrigin};
use limits::Quotas;
use pool::Pool;
use store::Store;
use study::Library;

/// Five in a row in the browser: the computer, daily puzzles, a friend by link, and a study board.
#[derive(Parser)]
#[command(version)]
struct SiteArgs {
    /// The port to listen on; 0 takes a free one
    #[arg(long, default_value_t = 5555)]
    port: u16,

    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into(), value_parser = address)]
    host: IpAddr,

    /// Where games are kept [default: pentad-site in your folder for applications' data]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,

    /// The address that visitors use, if a reverse proxy stands between, such as `https://five.example`
    #[arg(long, value_name = "URL")]
    origin: Option<PublicOrigin>,

    /// A position database for the study board to show; this machine's own visitors may edit it
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,

    /// Multiplies what one network address may do, for a school or a club that shares one
    #[arg(long, value_name = "N", default_value_t = NonZeroU16::MIN)]
    crowd: NonZeroU16,
}

fn address(text: &str) -> Result<IpAddr> {
    Ok(if text == "localhost" { Ipv4Addr::LOCALHOST.into() } else { text.parse()? })
}

#[tokio::main]
async fn main() -> ExitCode {
    let Err(error) = SiteArgs::parse().serve().await else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

impl SiteArgs {
    async fn serve(self) -> Result<()> {
        // Each visitor is an open file, and the usual allowance is 1,024.
        rlimit::increase_nofile_limit(2 * limits::SOCKETS as u64).context("cannot allow more open files")?;
        let folder = self.data.or_else(|| Some(dirs::data_dir()?.join("pentad-site")));
        let folder = folder.context("there is no usual folder for data here: give --data")?;
        let store = Store::open(&folder).with_context(|| format!("cannot keep games in {}", folder.display()))?;
        let guard = Guard::new(self.origin, self.host.is_loopback());
        let open = |path: PathBuf| Library::open(&path).with_context(|| format!("cannot open {}", path.display()));
        let library = self.db.map(open).transpose()?;
        let app = Arc::new(App::new(store, Pool::new()?, guard, Quotas::new(self.crowd), library));
        tokio::spawn(app.clone().sweep());

        let address = SocketAddr::new(self.host, self.port);
        let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
        println!("Pentad is at http://{}/", listener.local_addr()?);
        println!("Games are kept in {}", folder.display());
        // A move is one small packet, which must not wait for company.
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        Ok(axum::serve(listener, routes::router(app).into_make_service_with_connect_info::<SocketAddr>()).await?)
    }
}
