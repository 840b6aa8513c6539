//! `ways completions` and `ways manpage`, made from the argument definitions.

use std::io;

use clap_mangen::Man;

use crate::arguments::definitions;

pub(super) fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definitions(), "ways", &mut script);
    script
}

/// One page, with a section for each command, since only one can go to standard output.
pub(super) fn manpage() -> io::Result<Vec<u8>> {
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
        let (mut section, man) = (Vec::new(), Man::new(command.clone()));
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        if command.get_after_help().is_some() {
            man.render_extra_section(&mut section)?;
        }
        let section = String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
        page.extend(format!(".SH \"WAYS {}\"\n{section}", command.get_name().to_uppercase()).bytes());
    }
    man.render_extra_section(&mut page)?;
    man.render_version_section(&mut page)?;
    Ok(page)
}
