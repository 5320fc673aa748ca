//! The live link: takes runs from a game over TCP, for the window and the command line alike.

mod connection;
mod take_files;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread;
use std::time::{Duration, Instant};

use connection::Connection;
pub use jamscope_clients::PORT;
use jamscope_engine::recording::{Columns, Recorded};
use jamscope_formats::{StreamError, Summary};
pub use take_files::{KeptTake, Surplus, TakeFolder};

/// How long it goes without looking for a connection, or asking whether to stop.
const POLL: Duration = Duration::from_millis(10);
const LAST_READ: Duration = Duration::from_millis(500);

/// The port that the clients use too, unless they are given another.
pub fn usual_port() -> u16 {
    std::env::var("JAMSCOPE_PORT").ok().and_then(|port| port.trim().parse().ok()).unwrap_or(PORT)
}

/// One run of a game, as far as it has come.
#[derive(Clone)]
pub struct Take {
    /// It counts from 1, for as long as the program runs.
    pub number: u64,
    /// Its path is that of its file in the [`TakeFolder`], if one could be written.
    pub recorded: Recorded,
    pub stage: LinkStage,
    /// Of the take as it was when it was last worked through as a whole.
    pub summary: Summary,
    /// Whether it follows on from the take before, in one connection.
    pub is_sequel: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkStage {
    Growing,
    /// The game has sent nothing for a while. Like one that has ended, it is just what its file gives.
    Paused,
    Ended,
}

pub enum Event {
    /// A game has sent its first row.
    Connected,
    Take(Box<Take>),
    Warning(String),
    /// A game has gone, or was cut off for this reason.
    Disconnected(Option<String>),
}

/// Which stages of a take are of interest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Updates {
    AsItGrows,
    AtItsEnd,
}

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("port {0} is in use, perhaps by another Jamscope")]
    InUse(u16),
    #[error("cannot listen on port {0}: {1}")]
    Other(u16, io::Error),
}

pub struct Listener {
    socket: TcpListener,
    pub address: SocketAddr,
    pub columns: Columns,
}

impl Listener {
    /// Only programs on this computer can reach it. Port 0 is any that is free.
    pub fn bind(port: u16) -> Result<Self, ListenError> {
        let bound = || {
            let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            socket.set_nonblocking(true)?;
            Ok(Self { address: socket.local_addr()?, socket, columns: Columns::default() })
        };
        bound().map_err(|error: io::Error| match error.kind() {
            ErrorKind::AddrInUse => ListenError::InUse(port),
            _ => ListenError::Other(port, error),
        })
    }

    /// Serves one game after another for as long as that is wanted. The last take ends with it.
    pub fn serve(
        self,
        (folder, updates): (&TakeFolder, Updates),
        is_wanted: impl Fn() -> bool,
        tell: &mut impl FnMut(Event),
    ) {
        let (mut game, mut newcomers) = (None::<Connection>, Vec::<Connection>::new());
        while is_wanted() {
            let accepted =
                std::iter::from_fn(|| self.socket.accept().ok()).take(Connection::MOST_WAITING);
            newcomers
                .extend(accepted.flat_map(|(socket, _)| Connection::new(socket, &self.columns)));
            // Browsers open connections that they never use.
            newcomers.drain(..newcomers.len().saturating_sub(Connection::MOST_WAITING));
            match &mut game {
                Some(connection) => {
                    if let Some(end) = connection.serve(folder, updates, tell) {
                        game.take()
                            .into_iter()
                            .for_each(|ended| ended.close(end.clone(), folder, tell));
                    }
                }
                None => thread::sleep(POLL),
            }
            if !game.as_ref().is_some_and(Connection::is_catching_up) {
                greet(&mut newcomers, &mut game, folder, tell);
            }
        }
        if let Some(mut connection) = game {
            // What the game has sent already belongs to the take, but a busy game must not hold up the end.
            let deadline = Instant::now() + LAST_READ;
            let mut end = connection.serve(folder, updates, tell);
            while end.is_none() && connection.is_catching_up() && Instant::now() < deadline {
                end = connection.serve(folder, updates, tell);
            }
            connection.close(end.unwrap_or(Ok(())), folder, tell);
        }
    }
}

/// Reads each new connection until it shows what it is.
fn greet(
    newcomers: &mut Vec<Connection>,
    game: &mut Option<Connection>,
    folder: &TakeFolder,
    tell: &mut impl FnMut(Event),
) {
    for mut newcomer in std::mem::take(newcomers) {
        match (newcomer.read_opening(), &game) {
            (Some(Err(error @ StreamError::Http)), _) => {
                tell(Event::Warning(format!("A connection was turned away: {error}.")));
            }
            // A game that has restarted may be quicker than the end of its last connection.
            (_, Some(_)) if newcomer.is_young() => newcomers.push(newcomer),
            (_, Some(_)) if newcomer.has_begun() => tell(Event::Warning(
                "A second game was turned away: one is connected already.".into(),
            )),
            (Some(Err(error)), Some(_)) => {
                tell(Event::Warning(format!("A second connection was turned away: {error}.")));
            }
            (Some(Ok(())), Some(_)) => {}
            (_, None) if newcomer.has_begun() => {
                tell(Event::Connected);
                *game = Some(newcomer);
            }
            (Some(end), None) if newcomer.has_sent_anything() => newcomer.close(end, folder, tell),
            (Some(_), None) => {}
            (None, _) => newcomers.push(newcomer),
        }
    }
}
