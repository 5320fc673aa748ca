//! One connection, from its first byte to its last take.

use std::io::{self, ErrorKind, Read};
use std::net::TcpStream;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use jamscope_engine::recording::{Columns, Recorded};
use jamscope_formats::{RecordingStream, StreamError, StreamEvent, Summary};

use super::take_files::TakeFile;
use super::{Event, LinkStage, Take, TakeFolder, Updates};

const READ_BYTES: usize = 256 << 10;
const IDLE: Duration = Duration::from_millis(2);
const YOUNG: Duration = Duration::from_millis(200);
/// A game has paused once it has sent no tick for this long, or for three of its own intervals.
const PAUSE: Duration = Duration::from_millis(500);
const SHORTEST_UPDATE: Duration = Duration::from_millis(10);
/// Until its text is this long, a take is worked through whenever that has doubled.
const SETTLED_BYTES: usize = 16 << 20;
/// Rows that go agent by agent would make a take of each.
const MOST_BRIEF_TAKES: u32 = 20;
const BRIEF: Duration = Duration::from_secs(1);

/// How a connection ended.
type ConnectionEnd = Result<(), StreamError>;

pub(super) struct Connection {
    socket: TcpStream,
    opened: Instant,
    buffer: Vec<u8>,
    stream: RecordingStream,
    received: usize,
    is_catching_up: bool,
    end: Option<ConnectionEnd>,
    takes: TakeReceiver,
}

#[derive(Default)]
struct TakeReceiver {
    present: Option<TakeProgress>,
    ended: u32,
    brief: u32,
}

/// A take that is under way.
struct TakeProgress {
    number: u64,
    file: TakeFile,
    begun: Instant,
    bytes: usize,
    /// When its latest tick came, and how long after the one before.
    latest: (Instant, Duration),
    /// Its length and summary when it was last settled.
    settled: Option<(usize, Summary)>,
    /// Its length when it was last told of, and as what.
    told: (usize, LinkStage),
    next_update: Instant,
}

impl Connection {
    pub const MOST_WAITING: usize = 8;

    pub fn new(socket: TcpStream, columns: &Columns) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket,
            opened: Instant::now(),
            buffer: vec![0; READ_BYTES],
            stream: RecordingStream::new(columns.clone()),
            received: 0,
            is_catching_up: false,
            end: None,
            takes: TakeReceiver::default(),
        })
    }

    pub fn is_young(&self) -> bool {
        self.opened.elapsed() < YOUNG
    }

    pub fn has_begun(&self) -> bool {
        self.stream.has_begun()
    }

    pub fn has_sent_anything(&self) -> bool {
        self.received > 0
    }

    /// Whether more is waiting to be read, perhaps up to its end.
    pub fn is_catching_up(&self) -> bool {
        self.is_catching_up
    }

    fn read(&mut self) {
        self.is_catching_up = false;
        match self.socket.read(&mut self.buffer) {
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            // A game that crashes resets its connection.
            Ok(0) | Err(_) => self.end = Some(Ok(())),
            Ok(length) => {
                (self.received, self.is_catching_up) = (self.received + length, true);
                self.end = self.stream.feed(&self.buffer[..length]).err().map(Err);
            }
        }
    }

    /// Reads what has come, unless that has shown it to be a game already.
    pub fn read_opening(&mut self) -> Option<ConnectionEnd> {
        if self.end.is_none() && !self.has_begun() {
            self.read();
        }
        self.end.clone()
    }

    /// Reads on, and tells of what is new.
    pub fn serve(
        &mut self,
        folder: &TakeFolder,
        updates: Updates,
        tell: &mut impl FnMut(Event),
    ) -> Option<ConnectionEnd> {
        if self.end.is_none() {
            self.read();
        }
        self.takes.take_in(self.stream.events(), folder, tell);
        if self.takes.brief > MOST_BRIEF_TAKES {
            let cause = format!("its time has run backwards {MOST_BRIEF_TAKES} times in a row");
            return Some(Err(StreamError::Unreadable(cause)));
        }
        if let Some(take) = self.takes.present.as_mut().filter(|_| updates == Updates::AsItGrows) {
            let update = take.update(&mut self.stream, self.takes.ended > 0);
            update.into_iter().for_each(|take| tell(Event::Take(take.into())));
        }
        if !self.is_catching_up && self.end.is_none() {
            std::thread::sleep(IDLE);
        }
        self.end.clone()
    }

    pub fn close(mut self, end: ConnectionEnd, folder: &TakeFolder, tell: &mut impl FnMut(Event)) {
        drop(self.socket);
        let finished = self.stream.finish().map(|events| self.takes.take_in(events, folder, tell));
        tell(Event::Disconnected(end.and(finished).err().map(|error| error.to_string())));
    }
}

impl TakeReceiver {
    fn take_in(
        &mut self,
        events: Vec<StreamEvent>,
        folder: &TakeFolder,
        tell: &mut impl FnMut(Event),
    ) {
        for event in events {
            match event {
                _ if self.brief > MOST_BRIEF_TAKES => {}
                StreamEvent::Text(text) => {
                    let take = self.present.get_or_insert_with(TakeProgress::new);
                    take.bytes += text.len();
                    take.latest = (Instant::now(), take.latest.0.elapsed());
                    if let Err(cause) = take.file.append(&text, folder) {
                        tell(Event::Warning(format!("This take cannot be kept on disk: {cause}.")));
                    }
                }
                StreamEvent::Warning(warning) => tell(Event::Warning(warning)),
                StreamEvent::Take(ended) => {
                    let Some(take) = self.present.take() else { continue };
                    self.brief = if take.begun.elapsed() < BRIEF { self.brief + 1 } else { 0 };
                    tell(Event::Take(take.with(*ended, LinkStage::Ended, self.ended > 0).into()));
                    self.ended += 1;
                }
            }
        }
    }
}

impl TakeProgress {
    fn new() -> Self {
        static TAKES: AtomicU64 = AtomicU64::new(1);
        let now = Instant::now();
        Self {
            number: TAKES.fetch_add(1, Relaxed),
            file: TakeFile::default(),
            begun: now,
            bytes: 0,
            latest: (now, Duration::ZERO),
            settled: None,
            told: (0, LinkStage::Growing),
            next_update: now,
        }
    }

    fn with(
        &self,
        (mut recorded, summary): (Recorded, Summary),
        stage: LinkStage,
        is_sequel: bool,
    ) -> Take {
        recorded.path = self.file.path().map(Into::into);
        Take { number: self.number, recorded, stage, summary, is_sequel }
    }

    /// The take, if there is news of it. Telling takes at most an eighth of the time.
    fn update(&mut self, stream: &mut RecordingStream, is_sequel: bool) -> Option<Take> {
        let (start, (latest, interval)) = (Instant::now(), self.latest);
        let has_paused = start - latest > PAUSE.max(3 * interval.min(PAUSE * 2));
        let stage = if has_paused { LinkStage::Paused } else { LinkStage::Growing };
        if self.told == (self.bytes, stage) || start < self.next_update {
            return None;
        }
        let is_recent = |(bytes, _): &&(usize, Summary)| {
            !has_paused && (self.bytes < 2 * bytes || *bytes > SETTLED_BYTES)
        };
        let contents = match self.settled.as_ref().filter(is_recent) {
            Some((_, summary)) => {
                let recorded = stream.so_far()?;
                self.next_update = start + SHORTEST_UPDATE.max(8 * start.elapsed());
                (recorded, summary.clone())
            }
            None => {
                let (recorded, summary) = stream.settled()?;
                self.settled = Some((self.bytes, summary.clone()));
                (recorded, summary)
            }
        };
        self.told = (self.bytes, stage);
        Some(self.with(contents, stage, is_sequel))
    }
}
