"""The commands, their options and their help. `actions` does the work."""

import os
import shlex
from collections.abc import Callable
from typing import Any

import click

from spokenword.cli.arguments import StimulusCommand
from spokenword.registry import MODELS, WORD_MODELS

Command = Callable[..., None]
_phonology = click.option(
    "--phonology",
    metavar="NAME|FILE",
    help="The phonemes and their features: authors, table1, chapter, gk, english or a file.",
)
_sheet = click.option("--sheet", metavar="NAME", help="The sheet to read in a workbook.")
_encoding = click.option("--encoding", metavar="NAME", help="Such as latin-1. Default: UTF-8.")
_MODEL_OPTIONS = [
    click.option(
        "--model",
        type=click.Choice(list(MODELS), case_sensitive=False),
        metavar="NAME",
        default=WORD_MODELS[0],
        help=f"{', '.join(WORD_MODELS)}. Default: the first.",
    ),
    click.option(
        "--lexicon",
        metavar="NAME|FILE",
        help="trace, british6k, british26k, english or a file. Default: the model's own.",
    ),
    _phonology,
    click.option(
        "--preset",
        metavar="NAME",
        help="jtrace, chapter or frequency for TRACE; 1994 or metrical for Shortlist.",
    ),
    click.option("--rules", metavar="FILE.py:CLASS", help="Your subclass of the model's Rules."),
    click.option(
        "--parameter-file", metavar="FILE", help="TRACE's parameters, from jTRACE or the C program."
    ),
    click.option(
        "--set",
        "settings",
        metavar="NAME=VALUE",
        multiple=True,
        help="A parameter, or an option of the run such as durations. Repeat it for more.",
    ),
    click.option("--cycles", type=int, help="How long TRACE runs. Default: 30 past the input."),
    click.option("--seed", type=int, help="For TRACE's noise, or a recurrent network's training."),
    click.option("--spelled", is_flag=True, help="Read spelled words in place of phonemes."),
]


def _model_options(command: Command) -> Command:
    for option in reversed(_MODEL_OPTIONS):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="spokenword", message="%(prog)s %(version)s")
def spokenword() -> None:
    """TRACE, Shortlist and their relatives: models of spoken word recognition.

    \b
    Examples:
      spokenword run "-[b/p]l^g-"
      spokenword run --model shortlist --spelled "ship inquiry" --plot ship.png
      spokenword check words.xlsx
      spokenword recognize stimuli.txt --lexicon words.xlsx -o results.csv
      spokenword sweep feedback.yaml
      spokenword init study

    `spokenword COMMAND --help` says more. A model's first run compiles it, in about 20 s.
    """


@spokenword.command(cls=StimulusCommand)
@click.argument("stimulus")
@_model_options
@click.option("--details", is_flag=True, help="Print each word's onset and activation too.")
@click.option("--csv", metavar="FILE", help="Write time courses; - prints them, not the parse.")
@click.option("--plot", metavar="FILE", help="Draw the run as .png, .svg or .pdf.")
@click.option(
    "--watch",
    metavar="WORD",
    multiple=True,
    help="A word for the CSV and the plot. Repeat it for more. Default: the most active.",
)
def run(**given: Any) -> None:
    """Run one stimulus through a model, and print the parse.

    STIMULUS is phonemes, spaced or run together. - or # is silence, ? is noise, [b/p] is halfway
    from /b/ to /p/, and <nasal> is a mid-class. Quote it unless it is only letters and dashes.

    \b
    Examples:
      spokenword run "-pl^g-"
      spokenword run "-[b/p]l^g-" --set word_to_phoneme=0 --plot ganong.png
      spokenword run "-pl^g-" --csv courses.csv --watch plug --watch blood
      spokenword run --model shortlist --spelled "ship inquiry" --details
    """
    from spokenword.cli import actions

    actions.run(**given)


@spokenword.command()
@click.argument("file")
@_model_options
@_sheet
@_encoding
@click.option("-o", "--output", metavar="FILE", help="A CSV file. Default: standard output.")
@click.option("--threads", type=click.IntRange(1, 1024), help="Default: one for each core.")
def recognize(**given: Any) -> None:
    """Run a list of stimuli, and give a CSV row for each.

    FILE has one stimulus a line, or is a table (CSV, TSV, Excel) with a `stimulus` column, or a
    jTRACE script. A row holds the stimulus, the winner, its onset and activation, and the parse.

    \b
    Examples:
      spokenword recognize stimuli.txt
      spokenword recognize words.txt --spelled --lexicon english -o results.csv
      spokenword recognize stimuli.txt --set input_noise=0.5 --seed 1 --threads 4
    """
    from spokenword.cli import actions

    actions.recognize(**given)


@spokenword.command()
@click.argument("file")
@_phonology
@click.option("--word", metavar="COLUMN", help="The column of spellings.")
@click.option("--pronunciation", metavar="COLUMN", help="The column of pronunciations.")
@click.option("--frequency", metavar="COLUMN", help="The column of frequencies.")
@click.option("--spaced/--unspaced", default=None, help="Whether spaces alone divide phonemes.")
@click.option("--decimal", metavar="MARK", help="The decimal mark: . or ,")
@_sheet
@_encoding
@click.option("--notation", metavar="NAME", help="x-sampa or disc, to be read as IPA.")
@click.option("--missing-frequency", type=float, help="For the words that have none.")
@click.option("--convert", metavar="FILE", help="Save it as .csv, .tsv, or jTRACE's .jt or .xml.")
def check(**given: Any) -> None:
    """Read a lexicon, and say which models accept it.

    FILE is a table (CSV, TSV, text, Excel), a lexicon of jTRACE's or of the C program's, or a
    shipped name. The options are for a table that could be read in several ways. A COLUMN is a
    name, a number from 1, or `none`.

    \b
    Examples:
      spokenword check words.xlsx
      spokenword check corpus.csv --pronunciation DISC --notation disc --convert words.csv
      spokenword check trace --convert lexicon.jt
    """
    from spokenword.cli import actions

    actions.check(**given)


@spokenword.command(context_settings={"ignore_unknown_options": True})
@click.argument("spec")
@click.argument("options", nargs=-1, metavar="[-- SNAKEMAKE OPTIONS]")
def sweep(spec: str, options: tuple[str, ...]) -> None:
    """Run a large sweep in shards, here or on a cluster.

    Run the same command again to resume after a kill. SPEC is a YAML file such as:

    \b
      model: trace                  # also: lexicon, phonology, preset, rules, parameter_file
      parameters: {input_noise: 0.5, cycles: 80}
      stimuli: ["-pl^g-", "-bl^d-"] # or a file; with `spelled: true`, words
      grid: {word_to_phoneme: [0, 0.015, 0.03]}
      repetitions: 100
      seed: 1
      shards: 4
      measure: summary              # or [plug, blood] for time courses, or file.py:function
      output: feedback.csv

    \b
    Examples:
      spokenword sweep feedback.yaml
      spokenword sweep feedback.yaml -- --dry-run
      spokenword sweep feedback.yaml -- --executor slurm --jobs 50
    """
    from spokenword.cli.shards.launch import launch
    from spokenword.cli.shards.spec import read_spec

    if written := launch(read_spec(spec), options):
        click.echo(f"Wrote {written}")


@spokenword.command()
@click.argument("folder", metavar="DIR")
def init(folder: str) -> None:
    """Lay out the whole replication study in a folder.

    It gets the notebooks, the stimuli, the configuration and the workflow that makes the report.
    If any file would be overwritten, nothing is written.

    \b
    Example:
      spokenword init study && cd study && snakemake --cores 4
    """
    from spokenword.study import scaffold

    path = os.path.expanduser(folder)
    click.echo(f"Wrote {len(scaffold.init(path))} files in {path}. Next, run:\n")
    click.echo(f"  cd {shlex.quote(path)}\n  snakemake --cores 4\n")
    click.echo("Then open reports/index.html.")
