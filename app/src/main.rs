fn main() -> std::process::ExitCode {
    jamscope::cli::main()
}
