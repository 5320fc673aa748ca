//! The program is a console's on Windows, or a shell would neither wait for a command nor show what it
//! prints. Started from the desktop, it is given a console that nobody wants.

/// Closes the console if no shell shares it, and says whether it did.
#[cfg(windows)]
#[expect(unsafe_code, reason = "no safe crate wraps these two calls")]
pub fn close_if_own() -> bool {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the list has the length given, and the standard streams look their handles up anew.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 }
}

#[cfg(not(windows))]
pub fn close_if_own() -> bool {
    false
}
