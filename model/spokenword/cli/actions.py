"""What `run`, `recognize` and `check` do."""

from __future__ import annotations

import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import yaml

import spokenword as sw
from spokenword import files
from spokenword.base.model import WordModel
from spokenword.cli.messages import one_line, warn
from spokenword.cli.models import set_up, transcribe
from spokenword.errors import InputError
from spokenword.files.output import STANDARD_OUTPUT, check_output, replacing
from spokenword.files.spreadsheet import table_rows, write_csv
from spokenword.phonemes import SILENCE
from spokenword.registry import WORD_MODELS, model_type
from spokenword.study.choice import Choice

if TYPE_CHECKING:
    import pandas as pd

MOST_ACTIVE = 10
"""How many words' time courses are written when none is named."""


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = (part.strip() for part in text.partition("="))
    if not equals or not value:
        raise InputError(f"--set takes NAME=VALUE, such as word_decay=0.04, not {text!r}.")
    try:
        return name, yaml.load(value, yaml.BaseLoader)
    except yaml.YAMLError:
        forms = "a number, true, false, [a, list] or {word: number}"
        raise InputError(f"Cannot read the value in --set {text!r}. Write {forms}.") from None


def _prepare(
    settings: tuple[str, ...], cycles: int | None, **chosen: Any
) -> tuple[WordModel, dict[str, Any]]:
    """The model, and the options for its `run`."""
    choice = Choice(parameters=dict(map(_setting, settings)), **chosen)
    if cycles is not None:
        if "cycles" not in model_type(choice.model).run_options():
            names = [name for name in WORD_MODELS if "cycles" in model_type(name).run_options()]
            raise InputError(f"--cycles is for the model {' or '.join(names)}, not {choice.model}.")
        choice.parameters["cycles"] = cycles
    setup, seed = set_up(choice, Path()), choice.seed
    built = setup.build()
    if seed is not None and not built.is_noisy and "seed" not in setup.arguments:
        warn("--seed has no effect, as the model has no noise.")
    return built, setup.options | ({"seed": seed} if built.is_noisy else {})


def _sources(chosen: dict[str, Any]) -> list[str | None]:
    return [chosen[name] for name in ("lexicon", "phonology", "parameter_file")]


def _csv_path(name: str | None, inputs: list[str | None]) -> Path | None:
    return None if name in (None, STANDARD_OUTPUT) else check_output(str(name), [".csv"], inputs)


def run(
    stimulus: str,
    spelled: bool,
    details: bool,
    csv: str | None,
    plot: str | None,
    watch: tuple[str, ...],
    **chosen: Any,
) -> None:
    inputs, words = _sources(chosen), list(watch) or None
    table = _csv_path(csv, inputs)
    picture = None if plot is None else check_output(plot, [".png", ".svg", ".pdf"], inputs)
    if words and csv is None and plot is None:
        raise InputError("--watch chooses the words for --csv or --plot. Give one of those too.")
    model, options = _prepare(**chosen)
    if spelled and words:
        words = [model.lexicon.spelt(word).name for word in words]
    result: Any = model.run(transcribe(model, [stimulus])[0] if spelled else stimulus, **options)
    if model.is_noisy and chosen["seed"] is None:
        click.echo(f"To repeat this noise, add --seed {result.seed}", err=True)

    courses = None if csv is None else _time_courses(result, words)
    with ExitStack() as drafts:  # the plot takes its place only if the table does
        if picture:
            result.plot(words).savefig(drafts.enter_context(replacing(picture)))
        if courses is not None and table:
            write_csv(table_rows(courses), table)
    if courses is not None and not table:
        write_csv(table_rows(courses), None)
    else:
        _print_parse(result.parse(), details)


def _time_courses(result: Any, words: list[str] | None) -> pd.DataFrame:
    courses = result.activations(words)
    if words is None:
        peaks = courses.to_numpy().max(0)
        names = courses["word"].to_numpy()
        ranked = [at for at in (-peaks).argsort(kind="stable") if names[at] != SILENCE]
        courses = courses.isel(word=ranked[:MOST_ACTIVE])
    return courses.to_dataframe().reset_index()


def _print_parse(picks: list[Any], details: bool) -> None:
    if not picks:
        click.echo("No word was recognised.", err=True)
    elif details:
        width = max(len("word"), *(len(pick.word) for pick in picks))
        click.echo(f"{'word':{width}}  onset  activation  pronunciation")
        for word, onset, activation, pronunciation in picks:
            click.echo(f"{word:{width}}  {onset:5}  {activation:10.3f}  {pronunciation}")
    else:
        click.echo(" ".join(pick.word for pick in picks))


def recognize(
    file: str,
    spelled: bool,
    sheet: str | None,
    encoding: str | None,
    output: str | None,
    threads: int | None,
    **chosen: Any,
) -> None:
    table = _csv_path(output, [file, *_sources(chosen)])
    texts = files.read_stimuli(file, sheet=sheet, encoding=encoding)
    model, options = _prepare(**chosen)
    try:
        stimuli = transcribe(model, texts) if spelled else texts
        rows = model.recognize(stimuli, threads or os.cpu_count() or 1, **options)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if spelled:
        rows.insert(0, "words", texts)
    write_csv(table_rows(rows), table)


def _column(text: str | None) -> Any:
    if text and text.isdecimal():
        return int(text)
    return False if text == "none" else text


def check(file: str, convert: str | None, **keywords: Any) -> None:
    if convert is not None:
        suffixes = [".csv", ".tsv", ".txt", ".jt", ".xml"]
        check_output(convert, suffixes, [file, keywords["phonology"]])
    columns = {name: _column(keywords[name]) for name in ("word", "pronunciation", "frequency")}
    lexicon = sw.read_lexicon(file, **keywords | columns)
    if convert is not None:
        sw.write_lexicon(lexicon, convert)

    low, high = (f"{end(entry.frequency for entry in lexicon):g}" for end in (min, max))
    facts = {
        "entries": f"{len(lexicon):,}",
        "units": f"{len(lexicon.units):,} (one for each pronunciation)",
        "phonemes": f"{len(lexicon.phonemes)}: {' '.join(lexicon.phonemes)}",
        "frequencies": f"all {low}" if low == high else f"{low} to {high}",
        "stress": f"marked in {sum(bool(entry.strong) for entry in lexicon):,} entries",
        "first words": ", ".join(f"{e.word} /{e.pronunciation}/" for e in lexicon.words[:3]),
    }
    for name in WORD_MODELS:
        model = model_type(name)
        untrained = {"updates": 0} if "updates" in model.parameter_type().names() else {}
        try:
            model(lexicon=lexicon, **untrained)
            facts[name] = "accepts it"
        except InputError as error:
            facts[name] = f"refuses it. {error}"
    for name, fact in facts.items():
        click.echo(f"{name:13}{one_line(fact)}")
    if convert is not None:
        click.echo(f"Wrote {convert}")
