//! The `sike` command in a Linux guest without a network, whose PCI bus has the simulated device.

use super::command_line::{Owned, build_sike};
use super::{answers, pci_function};
use crate::files::{hardware_directory, output_directory};
use crate::simulator::Simulator;
use anyhow::{Context, Result, ensure};
use sike_process::{output, spawn};
use std::fs::{self, File};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// The longest that the guest may leave the device alone, as it does while it boots.
const PATIENCE: Duration = Duration::from_secs(300);

pub(super) fn check(simulator: &mut Simulator) -> Result<()> {
    let kernel = output_directory().join("kernel");
    ensure!(kernel.join("vmlinuz").exists(), "the guest has no kernel: run hw/sim/fetch-kernel.sh");
    let directory = tempfile::tempdir_in(output_directory())?;
    let directory = directory.path();
    write_initramfs(File::create(directory.join("initramfs"))?, &directory.join("root"), &kernel)?;

    let (socket, qemu_end) = UnixStream::pair()?;
    socket.set_read_timeout(Some(PATIENCE))?;
    let qemu = Owned(spawn(
        Command::new("qemu-system-x86_64")
            .current_dir(directory)
            .args(["-nodefaults", "-no-reboot", "-display", "none", "-accel", "tcg", "-m", "512"])
            .args(["-object", "memory-backend-memfd,id=ram,size=512M"])
            .args(["-machine", "q35,memory-backend=ram", "-device", "intel-iommu,intremap=on"])
            .args(["-device", "x-pci-proxy-dev,id=sike,addr=4.0,fd=0"])
            .args(["-serial", "file:console", "-serial", "file:report", "-initrd", "initramfs"])
            .args([
                "-append",
                "console=ttyS0 quiet panic=-1 intel_iommu=on no_timer_check",
                "-kernel",
            ])
            .arg(kernel.join("vmlinuz"))
            .stdin(OwnedFd::from(qemu_end)),
    )?);
    let served = pci_function::serve(socket, simulator);
    drop(qemu);

    let read = |name: &str| fs::read_to_string(directory.join(name)).unwrap_or_default();
    let outcome = served.and_then(|()| check_report(&read("report").replace('\r', "")));
    outcome.with_context(|| format!("the guest's console:\n{}", read("console")))
}

/// hw/sim/guest-init.sh starts each section of its report with a line `== name`.
fn check_report(report: &str) -> Result<()> {
    let section = |name: &str| {
        let text = report.split("== ").find_map(|text| text.strip_prefix(name));
        text.with_context(|| format!("the guest reports nothing on {name}:\n{report}"))
    };
    for route in ["sysfs", "vfio"] {
        answers::check_first_record(section(route)?).context(route)?;
    }
    let complaint = section("link down")?;
    ensure!(complaint.contains("unplugged"), "a link that is down gave: {complaint}");
    Ok(())
}

/// Fills a folder with the guest's files, and packs it into an archive.
fn write_initramfs(archive: File, root: &Path, kernel: &Path) -> Result<()> {
    let install = |source: &Path, name: &str| -> Result<()> {
        let target = root.join(name.trim_start_matches('/'));
        fs::create_dir_all(target.parent().expect("it is inside the root"))?;
        fs::copy(source, target).with_context(|| format!("cannot copy {}", source.display()))?;
        Ok(())
    };
    install(&hardware_directory().join("sim/guest-init.sh"), "init")?;
    for (program, name) in
        [(build_sike()?, "bin/sike"), (PathBuf::from("/bin/busybox"), "bin/busybox")]
    {
        install(&program, name)?;
        // This fails on a static program, which needs no libraries.
        let ldd =
            spawn(Command::new("ldd").arg(&program).stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let libraries = String::from_utf8(ldd.wait_with_output()?.stdout)?;
        for library in libraries.split_whitespace().filter(|word| word.starts_with('/')) {
            install(library.as_ref(), library)?;
        }
    }
    output(Command::new("strip").arg(root.join("bin/sike")))?;
    for module in fs::read_dir(kernel.join("modules"))? {
        let module = module?;
        install(&module.path(), &format!("modules/{}", module.file_name().display()))?;
    }
    let pack = "find . | busybox cpio -o -H newc 2>/dev/null";
    sike_process::run(Command::new("sh").args(["-c", pack]).current_dir(root).stdout(archive))
}
