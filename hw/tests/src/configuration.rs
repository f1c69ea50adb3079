//! The configurations of the co-processor, and the files that each is built from.

use crate::files::{self, hardware_directory, output_directory};
use crate::riscv;
use crate::simulator::ROM_DIRECTORY;
use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use sike_device::registers::{ENGINE_RISCV, ENGINE_RTL, ENGINE_SYSTOLIC, SET_NAMES};
use sike_microcode::Machine;
use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Configuration {
    /// The unconventional-radix arithmetic under the SIKE controller.
    Unconventional,
    /// The systolic arithmetic under the same controller, for the set with this number.
    Systolic(usize),
    /// The unconventional-radix arithmetic under firmware.
    RiscV,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Multiplier {
    /// Feed-forward, for all four final sets
    Unconventional,
    /// Montgomery, for one set
    Systolic,
}

#[derive(clap::Args)]
pub(crate) struct Design {
    /// The arithmetic
    #[arg(long, default_value = "unconventional")]
    multiplier: Multiplier,
    /// One parameter set, such as SIKEp434. The systolic multiplier needs it
    #[arg(long, value_name = "S")]
    set: Option<String>,
    /// Put a RISC-V core with its firmware in the place of the SIKE controller
    #[arg(long)]
    riscv: bool,
}

impl Design {
    pub(crate) fn riscv(set: Option<String>) -> Self {
        Self { multiplier: Multiplier::Unconventional, set, riscv: true }
    }

    /// The number of the set that was asked for.
    pub(crate) fn set(&self) -> Result<Option<usize>> {
        let Some(set) = &self.set else { return Ok(None) };
        let number = SET_NAMES.iter().position(|name| name.eq_ignore_ascii_case(set));
        number.map(Some).with_context(|| format!("the co-processor has {}", SET_NAMES.join(", ")))
    }

    pub(crate) fn configuration(&self) -> Result<Configuration> {
        Ok(match (self.multiplier, self.riscv, self.set()?) {
            (Multiplier::Unconventional, false, _) => Configuration::Unconventional,
            (Multiplier::Unconventional, true, _) => Configuration::RiscV,
            (Multiplier::Systolic, false, Some(set)) => Configuration::Systolic(set),
            (Multiplier::Systolic, false, None) => bail!("the systolic multiplier needs --set"),
            (Multiplier::Systolic, true, _) => bail!("the firmware needs the other multiplier"),
        })
    }
}

impl Configuration {
    /// The numbers of its sets.
    pub(crate) fn sets(self) -> Range<usize> {
        if let Self::Systolic(set) = self { set..set + 1 } else { 0..SET_NAMES.len() }
    }

    /// The value of its register SETS.
    pub(crate) fn sets_register(self) -> u32 {
        self.sets().map(|set| 1 << set).sum()
    }

    /// The value of its register ENGINE.
    pub(crate) fn engine(self) -> u32 {
        match self {
            Self::Unconventional => ENGINE_RTL,
            Self::Systolic(_) => ENGINE_SYSTOLIC,
            Self::RiscV => ENGINE_RISCV,
        }
    }

    pub(crate) fn machine(self) -> Machine {
        if let Self::Systolic(set) = self {
            Machine::systolic(set)
        } else {
            Machine::UNCONVENTIONAL
        }
    }

    /// Where everything that is built for it goes.
    pub(crate) fn directory(self) -> Result<PathBuf> {
        let directory = output_directory().join(match self {
            Self::Unconventional => "unconventional".into(),
            Self::Systolic(set) => format!("systolic-{}", SET_NAMES[set]),
            Self::RiscV => "riscv".into(),
        });
        fs::create_dir_all(&directory)?;
        Ok(directory)
    }

    /// The sources of `sike_core`, packages first.
    pub(crate) fn sources(self) -> Result<Vec<PathBuf>> {
        match self {
            Self::Unconventional => files::sources(&["rtl/core.f"]),
            Self::Systolic(_) => files::sources(&["rtl/systolic.f"]),
            Self::RiscV => Ok([files::sources(&["rtl/riscv.f"])?, vec![riscv::core()?]].concat()),
        }
    }

    /// What the tools need before the sources.
    pub(crate) fn definitions(self) -> Vec<String> {
        match self {
            Self::Unconventional => Vec::new(),
            Self::Systolic(set) => vec![format!("-DSIKE_PRIME={set}")],
            Self::RiscV => vec!["-DSIKE_RISCV".into()],
        }
    }

    /// The arguments with which Verilator reads `sike_core`.
    pub(crate) fn verilator_arguments(self) -> Result<Vec<OsString>> {
        let waivers =
            (self == Self::RiscV).then(|| hardware_directory().join("rtl/riscv/picorv32.vlt"));
        let files = waivers.into_iter().chain(self.sources()?);
        Ok(self.definitions().into_iter().map(Into::into).chain(files.map(Into::into)).collect())
    }

    /// Writes the ROM images, and returns their folder.
    pub(crate) fn write_roms(self) -> Result<PathBuf> {
        let directory = self.directory()?.join(ROM_DIRECTORY);
        fs::create_dir_all(&directory)?;
        let images = if self == Self::RiscV {
            let (mut images, _schedule) = sike_microcode::for_firmware();
            images.push(riscv::firmware()?);
            images
        } else {
            sike_microcode::for_controller(self.machine(), self.sets())
        };
        for image in images {
            files::update(&directory.join(image.name), &image.text()?)?;
        }
        Ok(directory)
    }
}
