//! The names of devices.

use crate::serial::Port;
use crate::{Device, Error, Timeouts, Transport, Uart};
use sike_device::frame::DEFAULT_BAUD;
use std::{fmt, str::FromStr};

/// Where a device is. Nothing is ever searched for.
///
/// | text | device |
/// | --- | --- |
/// | `uart:/dev/ttyUSB0`, `uart:COM3@921600` | a serial port, at 115,200 baud or the given rate |
/// | `pcie:0000:01:00.0`, `pcie:01:00.0` | BAR 0 of a PCI function, through sysfs |
/// | `vfio:0000:01:00.0` | the same, of a function that is bound to `vfio-pci` |
/// | `xdma:/dev/xdma0_user` | the user device of Xilinx's XDMA driver |
///
/// `pcie:` and `xdma:` map the registers into memory. A lost link usually reads as all ones, which
/// gives [`Error::Unplugged`], but a host that makes it a bus error kills the process with SIGBUS.
/// `vfio:` maps nothing, and also works under kernel lockdown.
///
/// An FTDI serial adapter holds each reply back for up to 16 ms, which adds about a quarter of a
/// second to an operation. On Linux, `setserial /dev/ttyUSB0 low_latency` lowers that timer to
/// 1 ms. On Windows, it is the "Latency Timer" in the port's advanced settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(Route);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Route {
    Uart { path: String, baud: u32 },
    Sysfs { function: String },
    Vfio { function: String },
    Xdma { path: String },
}

impl Address {
    /// Opens and locks the device, and checks its identity.
    pub fn open(&self, timeouts: Timeouts) -> Result<Device, Error> {
        let transport: Box<dyn Transport + Send> = match &self.0 {
            Route::Uart { path, baud } => Box::new(Uart::new(Port::open(path, *baud)?, timeouts)),
            #[cfg(target_os = "linux")]
            Route::Sysfs { function } => Box::new(crate::pcie::through_sysfs(function)?),
            #[cfg(target_os = "linux")]
            Route::Vfio { function } => Box::new(crate::pcie::through_vfio(function)?),
            #[cfg(target_os = "linux")]
            Route::Xdma { path } => Box::new(crate::pcie::through_xdma(path.as_ref())?),
            #[cfg(not(target_os = "linux"))]
            _ => {
                let kind = std::io::ErrorKind::Unsupported;
                return Err(std::io::Error::new(kind, "PCIe devices need Linux").into());
            }
        };
        Device::new(transport, timeouts)
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let route = match text.split_once(':').filter(|(_, place)| !place.is_empty()) {
            Some(("uart", place)) => serial_route(place)?,
            Some(("pcie", place)) => Route::Sysfs { function: pci_function(place)? },
            Some(("vfio", place)) => Route::Vfio { function: pci_function(place)? },
            Some(("xdma", path)) => Route::Xdma { path: path.into() },
            _ => {
                return Err(AddressError(
                    "uart:PATH, uart:PATH@BAUD, pcie:ADDRESS, vfio:ADDRESS or xdma:PATH",
                ));
            }
        };
        Ok(Self(route))
    }
}

fn serial_route(place: &str) -> Result<Route, AddressError> {
    let Some((path, baud)) = place.rsplit_once('@') else {
        return Ok(Route::Uart { path: place.into(), baud: DEFAULT_BAUD });
    };
    match baud.parse() {
        Ok(baud @ 1..) if !path.is_empty() => Ok(Route::Uart { path: path.into(), baud }),
        _ => Err(AddressError("a path and a baud rate, as in uart:/dev/ttyUSB0@115200")),
    }
}

/// The name that Linux gives the function. Built from numbers, it cannot lead to another folder.
fn pci_function(place: &str) -> Result<String, AddressError> {
    let number = |digits: &str, limit: u32| {
        let is_plain = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|&value| is_plain && value <= limit)
    };
    let name = || {
        let (rest, function) = place.rsplit_once('.')?;
        let (rest, slot) = rest.rsplit_once(':')?;
        let (domain, bus) = rest.split_once(':').unwrap_or(("0", rest));
        let (domain, bus) = (number(domain, u32::MAX)?, number(bus, 0xff)?);
        let (slot, function) = (number(slot, 0x1f)?, number(function, 7)?);
        Some(format!("{domain:04x}:{bus:02x}:{slot:02x}.{function}"))
    };
    name().ok_or(AddressError("a PCI address such as 0000:01:00.0, as `lspci -D` prints it"))
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Route::Uart { path, baud: DEFAULT_BAUD } if !path.contains('@') => {
                write!(f, "uart:{path}")
            }
            Route::Uart { path, baud } => write!(f, "uart:{path}@{baud}"),
            Route::Sysfs { function } => write!(f, "pcie:{function}"),
            Route::Vfio { function } => write!(f, "vfio:{function}"),
            Route::Xdma { path } => write!(f, "xdma:{path}"),
        }
    }
}

/// Why text is no [`Address`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AddressError(&'static str);

impl fmt::Display for AddressError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.0)
    }
}

impl std::error::Error for AddressError {}
