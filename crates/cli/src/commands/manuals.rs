//! `ways completions` and `ways manpage`, made from the argument definitions.

use std::io;

use clap_mangen::Man;

use crate::arguments::definitions;
use crate::failure::Outcome;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Completions {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

impl Completions {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definitions(), "ways", &mut script);
        output.bytes(script).flush()
    }
}

pub(crate) fn manpage(output: &mut Output) -> Outcome {
    output.bytes(whole_manual().expect("writing to memory succeeds")).flush()
}

/// One page, with a section for each command, since only one can go to standard output.
fn whole_manual() -> io::Result<Vec<u8>> {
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
        let section = String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
        page.extend(format!(".SH \"WAYS {}\"\n{section}", command.get_name().to_uppercase()).bytes());
    }
    man.render_extra_section(&mut page)?;
    man.render_version_section(&mut page)?;
    Ok(page)
}
