//! Builds the libraries, and lays them out with the header and the pkg-config file.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub(crate) fn install(prefix: &Path, profile: &str) -> Result<()> {
    let (libraries, native_libraries) = build(profile)?;
    let source = crate::workspace_root().join("crates/sike-ffi");
    for library in libraries {
        let name = library.file_name().context("a library has no name")?;
        put(&prefix.join("lib").join(name), &fs::read(&library)?)?;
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

/// By renaming, because writing into a library would crash the programs that have it loaded.
fn put(path: &Path, content: &[u8]) -> Result<()> {
    let partial = path.with_added_extension("partial");
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&partial, content))
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    println!("installed {}", path.display());
    Ok(())
}
