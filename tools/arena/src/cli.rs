//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use arena::{Adjudication, Agreement, EngineSpec, Match, OpeningMoves, Pairing, Sprt, Variant, read_openings};
use clap::{CommandFactory, FromArgMatches, Parser};
use humantime::parse_duration;
use pentad::opening::OpeningRule;
use pentad::{Rule, Size};

const ENGINE_HELP: &str = "\
Engine settings (times carry a unit, as in 20ms, 1.5s or 3m):
  cmd=PATH        The program, which runs in its own folder
  arg=TEXT        One argument for it; may be repeated
  name=TEXT       Its name in the results [default: the file's name]
  time=TIME       Limit for a move
  clock=TIME      Limit for a game
  increment=TIME  Added to the clock after each move
  nodes=N         Nodes for a move
  threads=N       Search threads [default: 1]
  memory=MB       Memory [default: 100]
  tolerance=TIME  Overrun that does not yet lose on time [default: 100ms and a tenth of the limit, up to 1s]
  hang=TIME       Further silence that counts as a hang [default: 30s]
  info.KEY=VALUE  Sent as INFO KEY VALUE before each game

Example:
  arena --engine cmd=new/pbrain-pentad name=new --engine cmd=old/pbrain-pentad name=old \\
        --each time=20ms --openings openings.txt --games 400 --out results";

/// Plays matches between piskvork engines. The same command resumes a stopped match, and extends it with more games or engines.
#[derive(Parser)]
#[command(name = "arena", after_help = ENGINE_HELP)]
struct ArenaArgs {
    /// An engine and its settings; give two or more
    #[arg(long, required = true, num_args = 1.., value_name = "KEY=VALUE")]
    engine: Vec<String>,
    /// Settings for every engine, which its own override
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    each: Vec<String>,
    /// The folder for the results
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Games for each two engines that meet; an even number
    #[arg(long, default_value_t = 100, value_name = "N")]
    games: u32,
    /// Play the first engine against the rest, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// freestyle, standard, renju, caro5 or caro6 [default: freestyle, or what --opening implies]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board's side, or WIDTHxHEIGHT
    #[arg(long, default_value = "15")]
    size: Size,
    /// Draw a game at this many stones
    #[arg(long, value_name = "STONES")]
    draw_at: Option<NonZeroUsize>,
    /// Openings in pos or offset form, one a line, up to 16 MiB [default: the empty board]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Let the engines take turns to open by this rule, such as swap2 or taraguchi10
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,
    /// The same as --opening swap2
    #[arg(long, conflicts_with = "opening")]
    swap2: bool,
    /// End a game once both engines give one side SCORE or more, for MOVES moves each
    #[arg(long, num_args = 2, value_names = ["SCORE", "MOVES"], action = clap::ArgAction::Set)]
    adjudicate_win: Vec<u32>,
    /// Draw a game of STONES or more once both engines are within SCORE of zero, for MOVES moves each
    #[arg(long, num_args = 3, value_names = ["SCORE", "MOVES", "STONES"], action = clap::ArgAction::Set)]
    adjudicate_draw: Vec<u32>,
    /// Shuffle the openings with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop once it is clear whether the first engine leads by ELO0 or by ELO1
    #[arg(long, num_args = 2, value_names = ["ELO0", "ELO1"], allow_negative_numbers = true, action = clap::ArgAction::Set)]
    sprt: Vec<f64>,
    /// The SPRT's chance of wrongly accepting ELO1
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The SPRT's chance of wrongly accepting ELO0
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    beta: f64,
    /// Games played at once
    #[arg(long, default_value = "1", value_name = "N")]
    concurrency: NonZeroUsize,
    /// Log each engine's traffic in the output folder
    #[arg(long)]
    log: bool,
    /// Write each game as a psq file too
    #[arg(long)]
    psq: bool,
}

/// The match that the program's arguments describe.
pub fn parse() -> Result<Match> {
    let matches = ArenaArgs::command().get_matches();
    let cli = ArenaArgs::from_arg_matches(&matches)?;
    // `cli.engine` has lost track of where one engine ends and the next begins.
    let engines = (1..)
        .zip(matches.get_occurrences::<String>("engine").into_iter().flatten())
        .map(|(number, own)| parse_engine(cli.each.iter().chain(own)).with_context(|| format!("engine {number}")))
        .collect::<Result<_>>()?;
    let opening = cli.opening.or(cli.swap2.then_some(OpeningRule::Swap2));
    let rule = opening.map_or(Ok(cli.rule.unwrap_or_default()), |opening| opening.game_rule(cli.rule))?;
    let variant = Variant { rule, size: cli.size, draw_at: cli.draw_at.map(NonZeroUsize::get) };
    Ok(Match {
        engines,
        pairing: if cli.gauntlet { Pairing::Gauntlet } else { Pairing::RoundRobin },
        variant,
        openings: cli.openings.map_or(Ok(vec![OpeningMoves::new()]), |path| read_openings(path, variant))?,
        opening,
        adjudication: Adjudication {
            win: cli.adjudicate_win.as_array().map(|&[score, moves]| Agreement { score, moves, stones: 0 }),
            draw: cli.adjudicate_draw.as_array().map(|&[score, moves, stones]| Agreement { score, moves, stones }),
        },
        seed: cli.seed,
        games: cli.games,
        sprt: cli.sprt.as_array().map(|&[elo0, elo1]| Sprt { elo0, elo1, alpha: cli.alpha, beta: cli.beta }),
        folder: cli.out,
        concurrency: cli.concurrency,
        log: cli.log,
        psq: cli.psq,
    })
}

fn parse_engine<'a>(settings: impl Iterator<Item = &'a String>) -> Result<EngineSpec> {
    let mut spec = EngineSpec::new("");
    for setting in settings {
        apply(&mut spec, setting).with_context(|| format!("{setting:?}"))?;
    }
    ensure!(!spec.program.as_os_str().is_empty(), "it needs cmd=PATH");
    if spec.name.is_empty() {
        spec.name = EngineSpec::new(&spec.program).name;
    }
    Ok(spec)
}

fn apply(spec: &mut EngineSpec, setting: &str) -> Result<()> {
    let (key, value) = setting.split_once('=').context("expected KEY=VALUE, such as cmd=PATH")?;
    match key {
        "cmd" => spec.program = value.into(),
        "arg" => spec.args.push(value.into()),
        "name" => spec.name = value.into(),
        "time" => spec.limits.time = Some(parse_duration(value)?),
        "clock" => spec.limits.clock = Some(parse_duration(value)?),
        "increment" => spec.limits.increment = parse_duration(value)?,
        "nodes" => spec.limits.nodes = Some(value.parse()?),
        "threads" => spec.threads = value.parse()?,
        "memory" => spec.memory_mb = value.parse()?,
        "tolerance" => spec.limits.tolerance = Some(parse_duration(value)?),
        "hang" => spec.limits.hang = parse_duration(value)?,
        _ if let Some(key) = key.strip_prefix("info.") => spec.info.push((key.into(), value.into())),
        _ => bail!("no such setting; --help lists them"),
    }
    Ok(())
}
