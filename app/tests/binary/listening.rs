use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, ChildStderr, Stdio};

use serde_json::Value;

use crate::shell::{Outcome, Shell};

/// `jamscope listen`, on a port of its own.
pub struct Listening {
    pub child: Child,
    pub port: u16,
    stderr: BufReader<ChildStderr>,
}

impl Listening {
    pub fn start(shell: &Shell, arguments: &str) -> Self {
        let mut command = shell.command(&format!("listen --port 0 --json {arguments}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stderr, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        stderr.read_line(&mut line).unwrap();
        let port = line.split_once("127.0.0.1:").expect(&line).1.trim().parse().unwrap();
        Self { child, port, stderr }
    }

    /// Jamscope may hang up before all is sent.
    pub fn send(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut game = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        _ = game.write_all(bytes.as_ref());
        game
    }

    pub fn wait_for(&mut self, message: &str) {
        let mut lines = (&mut self.stderr).lines();
        assert!(lines.any(|line| line.unwrap().contains(message)), "it never said `{message}`");
    }

    pub fn finish(mut self) -> Outcome {
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.child.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
        self.stderr.read_to_string(&mut stderr).unwrap();
        Outcome { status: self.child.wait().unwrap().code(), stdout, stderr }
    }

    /// Its result, and its messages.
    #[track_caller]
    pub fn result(self) -> (Value, String) {
        let outcome = self.finish();
        assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
        (untimed(serde_json::from_str(&outcome.stdout).unwrap()), outcome.stderr)
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn untimed(mut run: Value) -> Value {
    run["sim_ms"].take();
    run
}
