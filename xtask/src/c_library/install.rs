//! Builds the libraries, and lays them out with the header and the pkg-config file.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

/// What a linked program asks for. Every release keeps the functions of the last, so it stays at 0.
pub(super) const SONAME: &str = "libsike.so.0";
/// Whether shared libraries are ELF files, with a SONAME.
const HAS_SONAMES: bool = cfg!(all(unix, not(target_vendor = "apple")));

pub(crate) fn install(prefix: &Path, profile: &str) -> Result<()> {
    let (libraries, native_libraries) = build(profile)?;
    let source = crate::workspace_root().join("crates/sike-ffi");
    for library in libraries {
        let name = library.file_name().context("a library has no name")?;
        let (path, content) = (prefix.join("lib").join(name), fs::read(&library)?);
        #[cfg(unix)]
        if HAS_SONAMES && name == "libsike.so" {
            put_with_links(&path, &content)?;
            continue;
        }
        put(&path, &content)?;
    }
    put(&prefix.join("include/sike.h"), &fs::read(source.join("include/sike.h"))?)?;
    let description = fs::read_to_string(source.join("sike.pc.in"))?
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@NATIVE_LIBRARIES@", &native_libraries);
    put(&prefix.join("lib/pkgconfig/sike.pc"), description.as_bytes())
}

/// The files that Cargo has built, and the system's libraries that the static one needs.
fn build(profile: &str) -> Result<(Vec<PathBuf>, String)> {
    let output = Command::new(env!("CARGO"))
        .current_dir(crate::workspace_root())
        .args(["rustc", "--quiet", "--package", "sike-ffi", "--profile", profile])
        .args(["--message-format=json", "--", "--print=native-static-libs"])
        // Not in a build script, because nothing in Cargo's own folder has that name.
        .args(HAS_SONAMES.then(|| format!("-Clink-arg=-Wl,-soname,{SONAME}")))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start Cargo")?;
    ensure!(output.status.success(), "`cargo build --package sike-ffi` fails");
    let (mut libraries, mut native) = (Vec::new(), None);
    for line in String::from_utf8(output.stdout)?.lines() {
        let message: Value = serde_json::from_str(line)?;
        let note = message["message"]["message"].as_str();
        if let Some(list) = note.and_then(|note| note.strip_prefix("native-static-libs: ")) {
            native = Some(list.to_owned());
        }
        if message["reason"] == "compiler-artifact" && message["target"]["name"] == "sike" {
            libraries = serde_json::from_value(message["filenames"].clone())?;
        }
    }
    Ok((libraries, native.context("rustc named no system libraries")?))
}

/// The library under its whole version, and links to it for the loader and for the linker.
#[cfg(unix)]
fn put_with_links(path: &Path, content: &[u8]) -> Result<()> {
    let versioned = concat!("libsike.so.", env!("CARGO_PKG_VERSION"));
    put(&path.with_file_name(versioned), content)?;
    for (link, target) in [(&*path.with_file_name(SONAME), versioned), (path, SONAME)] {
        replace(link, &|partial| std::os::unix::fs::symlink(target, partial))?;
    }
    Ok(())
}

fn put(path: &Path, content: &[u8]) -> Result<()> {
    replace(path, &|partial| fs::write(partial, content))
}

/// By renaming, because writing into a library would crash the programs that have it loaded.
fn replace(path: &Path, create: &dyn Fn(&Path) -> io::Result<()>) -> Result<()> {
    let partial = path.with_added_extension("partial");
    // An interrupted run may have left one.
    let _ = fs::remove_file(&partial);
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| create(&partial))
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    println!("installed {}", path.display());
    Ok(())
}
