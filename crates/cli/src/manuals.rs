//! `ways completions` and `ways manpage`, made from the argument definitions.

use std::io;

use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::definitions::{EXIT_CODES, definitions};

pub(crate) fn completions(shell: Shell) -> String {
    let root = definitions();
    if shell != Shell::Zsh {
        return script(shell, root);
    }
    // In zsh's script a TARGET before the command would take the command's name, and its options would never be
    // offered. So the targets are left out, and a first word that is a number stands for `count`.
    let without_targets = clap::Command::new("ways")
        .version(env!("CARGO_PKG_VERSION"))
        .args(root.get_arguments().filter(|argument| argument.get_id() != "targets"))
        .subcommands(root.get_subcommands());
    script(shell, without_targets)
        .replacen("(count)\n", "(count|[^a-z]*)\n", 1)
        // After the command's name, an option such as --format is that command's own.
        .replacen(r#""${_arguments_options[@]}" :"#, r#""${_arguments_options[@]}" -A '-*' :"#, 1)
        // With two colons, zsh would take every word after the first target for another target.
        .replace("'*::targets", "'*:targets")
}

fn script(shell: Shell, mut root: clap::Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "ways", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One page, with a section for each command, since only one can go to standard output.
pub(crate) fn manpage() -> io::Result<Vec<u8>> {
    let about = definitions().get_about().map(ToString::to_string).unwrap_or_default();
    // Indented lines keep their layout in roff, and the name's line has room for the summary alone.
    let mut root = definitions().about(about.lines().next().unwrap_or_default().to_owned()).long_about(about);
    root = root.disable_help_subcommand(true);
    root.build();
    let (mut page, man) = (Vec::new(), Man::new(root.clone()));
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    for command in root.get_subcommands() {
        let paragraphs = [command.get_about(), command.get_after_help()].into_iter().flatten();
        let description = paragraphs.map(ToString::to_string).collect::<Vec<_>>().join(".\n\n");
        let (mut section, man) = (Vec::new(), Man::new(command.clone().long_about(description)));
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let section = String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
        page.extend(format!(".SH \"WAYS {}\"\n{section}", command.get_name().to_uppercase()).bytes());
    }
    let mut statuses = Roff::new();
    statuses.control("SH", ["EXIT STATUS"]);
    for (code, meaning) in EXIT_CODES.into_iter().enumerate() {
        statuses.control("TP", []).text([bold(code.to_string())]).text([roman(meaning)]);
    }
    statuses.to_writer(&mut page)?;
    man.render_version_section(&mut page)?;
    Ok(page)
}
