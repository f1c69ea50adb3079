//! `sike completions` and `sike man`.

use crate::args::{Args, WARNING};
use anyhow::Result;
use clap::{Arg, Command, CommandFactory, builder::PossibleValuesParser};
use clap_complete::Shell;
use clap_mangen::Man;
use sike_kem::{Backend, any::Set};
use std::io::{self, Write};

/// The command line with the names of sets and back ends, which their own parsers do not list.
fn described() -> Command {
    let with_names = |arg: Arg| match arg.get_id().as_str() {
        "set" => arg.value_parser(PossibleValuesParser::new(Set::all().map(Set::name))),
        "backend" => arg.value_parser(PossibleValuesParser::new(Backend::NAMES)),
        _ => arg,
    };
    Args::command().mut_args(with_names).mut_subcommands(|command| command.mut_args(with_names))
}

pub(crate) fn completions(shell: Shell, out: &mut impl Write) -> Result<()> {
    // Into memory, because the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut described(), "sike", &mut script);
    Ok(out.write_all(&script)?)
}

/// One page, with a subsection for each command.
pub(crate) fn man(out: &mut impl Write) -> Result<()> {
    let command = described();
    let page = Man::new(command.clone().long_about(WARNING));
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_description_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    for command in command.get_subcommands() {
        let name = format!("sike {}", command.get_name());
        writeln!(out, ".SS \"{name}\"")?;
        let page = Man::new(command.clone().bin_name(name).disable_help_flag(true));
        for section in [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
        ] {
            write_body(&page, section, out)?;
        }
    }
    Ok(writeln!(out, ".SH \"EXIT STATUS\"\n1 for a failure or a mismatch, and 2 for wrong usage.")?)
}

/// A section as a paragraph, without its heading.
fn write_body(
    page: &Man,
    section: fn(&Man, &mut dyn Write) -> io::Result<()>,
    out: &mut impl Write,
) -> Result<()> {
    let mut roff = Vec::new();
    section(page, &mut roff)?;
    for line in String::from_utf8(roff)?.lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    Ok(())
}
