//! How long the host waits.

use std::time::Duration;

/// How long the host waits before it gives up. The defaults suit emulated devices too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// For a valid reply to one request on a serial line, with its repetitions. 10 s by default.
    pub reply: Duration,
    /// For the end of one operation or wipe. 5 min by default.
    pub command: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { reply: Duration::from_secs(10), command: Duration::from_secs(300) }
    }
}
