//! `solve`.

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    common: super::common::Common,
}

impl Arguments {
    pub fn run(&self, _: crate::Options, _: &mut impl std::io::Write) -> anyhow::Result<()> {
        anyhow::bail!("not written yet")
    }
}
