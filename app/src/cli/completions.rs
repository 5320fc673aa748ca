use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Failure};
use crate::terminal;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    shell: Shell,
}

pub fn execute(args: &CompletionsArgs) -> Result<(), Failure> {
    // Given standard output itself, the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "jamscope", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end()).map_err(Failure::Print)
}
