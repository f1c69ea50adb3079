//! BAR 0 through the function's files in sysfs.

use super::{Bar, explain_code, open_for_mapping};
use crate::Error;
use sike_device::registers::WINDOW_BYTES;
use std::path::{Path, PathBuf};
use std::{fs, io};

const LOCKDOWN: &str = "the kernel forbids this mapping, as it does in lockdown, which Secure Boot \
                        turns on; bind the device to vfio-pci and use vfio: instead of pcie:";

pub(super) fn folder(function: &str) -> PathBuf {
    Path::new("/sys/bus/pci/devices").join(function)
}

pub(crate) fn through_sysfs(function: &str) -> Result<Bar, Error> {
    map(&folder(function), page_bytes())
}

#[expect(unsafe_code, reason = "the standard library does not tell the size of a page")]
fn page_bytes() -> u64 {
    // SAFETY: the call takes an integer and changes nothing. For this name it cannot fail.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

fn map(folder: &Path, page_bytes: u64) -> Result<Bar, Error> {
    let (path, list) = (folder.join("resource0"), folder.join("resource"));
    let file = open_for_mapping(&path)?;
    // Linux maps from the start of the page that holds the BAR. A BAR that is smaller than a page
    // may lie further in, behind the registers of another device.
    let offset = first_address(&list).map_err(|error| Error::at(&list, error))? % page_bytes;
    Bar::map(file, offset)
        .map_err(|error| Error::at(&path, explain_code(error, libc::EPERM, LOCKDOWN)))
}

/// The physical address of BAR 0. Each line of the list has a BAR's start, end and flags.
fn first_address(list: &Path) -> io::Result<u64> {
    let text = fs::read_to_string(list)?;
    let digits = text.split_whitespace().next().and_then(|start| start.strip_prefix("0x"));
    let address = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
    // A BAR is aligned to its size, and the accesses to the mapping rely on that.
    address.filter(|address| address.is_multiple_of(WINDOW_BYTES as u64)).ok_or_else(|| {
        io::Error::new(io::ErrorKind::InvalidData, "gives BAR 0 no address at a multiple of 4 KiB")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Transport;
    use std::os::fd::{AsRawFd, FromRawFd};
    use tempfile::TempDir;

    fn function_at(start: &str) -> TempDir {
        let folder = TempDir::new().unwrap();
        let list = format!("{start} 0x00000000ffffffff 0x0000000000040200\n0x0 0x0 0x0\n");
        fs::write(folder.path().join("resource"), list).unwrap();
        // Each word holds its own offset.
        let page: Vec<u8> = (0..0x1_0000u32).step_by(4).flat_map(u32::to_le_bytes).collect();
        fs::write(folder.path().join("resource0"), page).unwrap();
        folder
    }

    fn failure(folder: &TempDir) -> String {
        map(folder.path(), page_bytes()).err().unwrap().to_string()
    }

    #[test]
    fn a_small_bar_is_found_inside_a_large_page() {
        let folder = function_at("0x00000060fe127000");
        for (page_bytes, offset) in [(0x1000, 0), (0x4000, 0x3000), (0x1_0000, 0x7000)] {
            let mut words = [0; 2];
            map(folder.path(), page_bytes).unwrap().read(0xff8, &mut words).unwrap();
            assert_eq!(words, [offset + 0xff8, offset + 0xffc]);
        }
    }

    #[test]
    fn a_bar_without_a_usable_address_is_refused() {
        for start in ["0xfe127002", "none"] {
            assert!(failure(&function_at(start)).contains("resource: gives BAR 0 no address"));
        }
    }

    /// A file that is sealed against writing opens, and then fails to map with EPERM, as a BAR
    /// does in lockdown.
    #[test]
    #[expect(unsafe_code, reason = "the standard library cannot seal a file")]
    fn lockdown_is_named() {
        // SAFETY: the call reads a C string, which is static.
        let descriptor = unsafe { libc::memfd_create(c"bar".as_ptr(), libc::MFD_ALLOW_SEALING) };
        assert!(descriptor >= 0);
        // SAFETY: the descriptor is new, and nothing else owns it.
        let sealed = unsafe { fs::File::from_raw_fd(descriptor) };
        sealed.set_len(0x1000).unwrap();
        // SAFETY: the descriptor is open, and `F_ADD_SEALS` takes an integer.
        assert_eq!(unsafe { libc::fcntl(descriptor, libc::F_ADD_SEALS, libc::F_SEAL_WRITE) }, 0);

        let folder = function_at("0xfe120000");
        let path = folder.path().join("resource0");
        fs::remove_file(&path).unwrap();
        std::os::unix::fs::symlink(format!("/proc/self/fd/{}", sealed.as_raw_fd()), path).unwrap();
        let message = failure(&folder);
        assert!(message.contains("lockdown") && message.contains("use vfio:"), "{message}");
    }
}
