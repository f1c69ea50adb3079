//! BAR 0 through VFIO, by the calls of `linux/vfio.h`. No memory is opened to the device's DMA.
#![expect(unsafe_code, reason = "VFIO is driven by ioctl")]

use super::region::Region;
use super::{explain, open, sysfs, too_small};
use crate::Error;
use sike_device::registers::WINDOW_BYTES;
use std::ffi::{CString, c_int, c_ulong};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::path::Path;

const fn request(number: u32) -> libc::Ioctl {
    libc::_IO(b';' as u32, 100 + number)
}

const SET_IOMMU: libc::Ioctl = request(2);
const GROUP_SET_CONTAINER: libc::Ioctl = request(4);
const GROUP_GET_DEVICE_FD: libc::Ioctl = request(6);
const DEVICE_GET_REGION_INFO: libc::Ioctl = request(8);
const TYPE1_V2_IOMMU: c_ulong = 3;

/// `struct vfio_region_info`. Index 0 is BAR 0.
#[derive(Default)]
#[repr(C)]
struct RegionInfo {
    struct_bytes: u32,
    flags: u32,
    index: u32,
    capability_offset: u32,
    size: u64,
    offset: u64,
}

/// The kernel gives a group to one process at a time, so this needs no lock.
pub(crate) fn through_vfio(function: &str) -> Result<Region, Error> {
    let link = sysfs::folder(function).join("iommu_group");
    let target = fs::read_link(&link).map_err(|error| Error::at(&link, error))?;
    let path = Path::new("/dev/vfio").join(target.file_name().unwrap_or_default());
    let (group, container) = (open(&path)?, open(Path::new("/dev/vfio/vfio"))?);
    find_bar(function, group, container).map_err(|error| Error::at(&path, error))
}

fn find_bar(function: &str, group: File, container: File) -> io::Result<Region> {
    let descriptor: c_int = container.as_raw_fd();
    // SAFETY: the call reads one descriptor through the pointer.
    let status = unsafe { libc::ioctl(group.as_raw_fd(), GROUP_SET_CONTAINER, &descriptor) };
    check(status, "cannot use the group; are all its devices bound to vfio-pci?")?;
    // SAFETY: the call takes an integer.
    let status = unsafe { libc::ioctl(descriptor, SET_IOMMU, TYPE1_V2_IOMMU) };
    check(status, "cannot set up the IOMMU")?;

    let name = CString::new(function)?;
    // SAFETY: the call reads a C string, which outlives it.
    let status = unsafe { libc::ioctl(group.as_raw_fd(), GROUP_GET_DEVICE_FD, name.as_ptr()) };
    check(status, "cannot open the device; is it bound to vfio-pci?")?;
    // SAFETY: the call returned a new descriptor, which nothing else owns.
    let device = unsafe { File::from_raw_fd(status) };

    let mut region =
        RegionInfo { struct_bytes: size_of::<RegionInfo>() as u32, ..RegionInfo::default() };
    // SAFETY: the call reads and writes at most `struct_bytes` bytes of the structure.
    let status = unsafe { libc::ioctl(device.as_raw_fd(), DEVICE_GET_REGION_INFO, &mut region) };
    check(status, "cannot find BAR 0")?;
    if region.size < WINDOW_BYTES as u64 {
        return Err(too_small());
    }
    Ok(Region::new(device, region.offset, vec![group, container]))
}

fn check(status: c_int, failure: &str) -> io::Result<()> {
    if status >= 0 { Ok(()) } else { Err(explain(io::Error::last_os_error(), failure)) }
}
