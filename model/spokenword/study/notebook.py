"""What a notebook calls to get its models, show its results and record its verdicts."""

from __future__ import annotations

import warnings
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pandas as pd
from IPython.display import HTML, display

import spokenword as sw
from spokenword import files
from spokenword.base.model import Model, WordModel, spawn_seeds
from spokenword.errors import InputError
from spokenword.files.scripts import read_script
from spokenword.study import config, exhibits, robustness
from spokenword.study.claims import COLUMNS, Claim

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from spokenword.shortlist.model import Shortlist
    from spokenword.trace.model import Trace

Experiment = Callable[..., Claim | Sequence[Claim]]
Built = TypeVar("Built", bound=WordModel)
RESULTS = Path("build/results")


class Study:
    """One notebook's part in the study.

    The workflow passes `settings`: the configuration, with `output` naming the folders to write to.
    With None, as in JupyterLab, the nearest config.yaml applies and nothing is written.
    """

    def __init__(self, settings: Mapping[str, Any] | None = None) -> None:
        self.root = config.find_root() if settings is None else Path.cwd()
        self.settings = config.read_config(self.root) if settings is None else settings
        self._output: Mapping[str, Any] = self.settings.get("output", {})
        self._claims: list[dict[str, Any]] = []
        self._repeats: list[dict[str, Any]] = []
        self._shown: set[str] = set()
        sw.plot.use_theme()

    def path(self, relative: str) -> Path:
        """A file in the study, such as "stimuli/continuum-gk.csv"."""
        return self.root / relative

    def seeds(self, purpose: str, count: int) -> list[int]:
        """Seeds that follow from the study's seed and a name. Fewer are the start of more."""
        return spawn_seeds((self.settings["seed"] << 32) + zlib.crc32(purpose.encode()), count)

    def _build(
        self, model: type[Built], words: Mapping[str, str], changes: dict[str, Any]
    ) -> Built:
        name = model.__name__.lower()
        lexicon = self.settings[f"{name}_lexicon"]
        source = lexicon if lexicon in files.SHIPPED_LEXICONS else self.path(lexicon)
        configured = {"lexicon": source, **self.settings[name]}
        for given in (configured, changes):
            if isinstance(given.get("rules"), str):
                given["rules"] = read_script(given["rules"], self.root)
        if configured.get("rules") and "rules" in changes:  # their parameters go with them
            built = model(**configured).replace(**changes)
        else:
            built = model(**configured | changes)
        present = {entry.phonemes for entry in built.lexicon}
        if missing := [
            each for each in built.lexicon.as_own(words) if each.phonemes not in present
        ]:
            added = ", ".join(entry.word for entry in missing)
            print(f"Added to the lexicon for this experiment: {added}.")
            return built.replace(lexicon=built.lexicon.with_words(missing))
        return built

    def trace(self, words: Mapping[str, str] | None = None, **changes: Any) -> Trace:
        """TRACE with the configured lexicon and parameters, and then these changes.

        words: the spellings and pronunciations that the experiment needs; any missing are added.
        """
        return self._build(sw.Trace, words or {}, changes)

    def shortlist(self, words: Mapping[str, str] | None = None, **changes: Any) -> Shortlist:
        """Shortlist as in the paper's figures, with no reset, configured in the same way."""
        return self._build(sw.Shortlist, words or {}, changes)

    def show(self, figure: Figure, data: Any, name: str, caption: str, alt: str) -> None:
        """Show a figure, and save it with the data (a frame or labelled array) that it plots."""
        self._exhibit(name, exhibits.figure(figure, data, name, caption, alt, bool(self._output)))

    def table(self, frame: pd.DataFrame, name: str, caption: str) -> None:
        """Show a table, and save its data."""
        self._exhibit(name, exhibits.table(frame, name, caption))

    def _exhibit(self, name: str, exhibit: exhibits.Exhibit) -> None:
        if self._output:
            if name in self._shown or Path(name).name != name:
                raise InputError(f"Each figure or table needs a plain name of its own: {name!r}.")
            self._shown.add(name)
            for suffix, content in exhibit.files.items():
                Path(self._output["figures"], name + suffix).write_bytes(content)
        display(HTML(exhibit.html))

    def check(
        self, experiment: Experiment, *models: Model, subsample: Mapping[str, Any] | None = None
    ) -> list[Claim]:
        """Run experiment(*models), and show and record the verdicts of the claims that it returns.

        In the workflow the experiment is also repeated with each model varied in turn, for the
        robustness map. The map's runs get `subsample` as keyword arguments, to keep them quick.
        """
        claims = _as_claims(experiment(*models))
        display(HTML(exhibits.verdicts(claims)))
        if self._output:
            self._claims += [claim.to_row() for claim in claims]
            self._write("claims", pd.DataFrame(self._claims, columns=list(COLUMNS)))
            if self.settings["robustness"] and models:
                with warnings.catch_warnings(action="ignore", category=sw.OscillationWarning):
                    self._repeat(experiment, models, claims, subsample or {})
                self._write("robustness", pd.DataFrame(self._repeats))
        return claims

    def _repeat(
        self,
        experiment: Experiment,
        models: Sequence[Model],
        claims: list[Claim],
        subsample: Mapping[str, Any],
    ) -> None:
        small = _as_claims(experiment(*models, **subsample)) if subsample else claims
        stated = ", ".join(f"{name} = {value}" for name, value in subsample.items())
        for place, model in enumerate(models):
            for kind, setting, factor, value, varied in robustness.conditions(model):
                in_map = kind == "parameter"
                found = small if in_map else claims
                if varied is not model:
                    lineup = [*models[:place], varied, *models[place + 1 :]]
                    found = _as_claims(experiment(*lineup, **(subsample if in_map else {})))
                condition = {"kind": kind, "setting": setting, "factor": factor, "value": value}
                self._repeats += [
                    {
                        "id": claim.id,
                        "model": robustness.family(model),
                        **condition,
                        "verdict": claim.verdict,
                        "measured": claim.measured,
                        "quantitative": claim.quantitative,
                        "subsample": stated if in_map else "",
                    }
                    for claim in found
                ]

    def _write(self, name: str, frame: pd.DataFrame) -> None:
        Path(self._output["results"], f"{name}.json").write_text(frame.to_json(orient="records"))

    def results(self, name: str) -> pd.DataFrame:
        """The other notebooks' "claims" or "robustness" rows, from the last run of the workflow."""
        if self._output:
            paths = [Path(folder, f"{name}.json") for folder in self._output["joins"]]
        else:
            paths = sorted(self.path(str(RESULTS)).rglob(f"{name}.json"))
        frames = [read_rows(path) for path in paths if path.exists()]
        if not frames:
            raise InputError(
                f"There are no {name} rows yet. Run the workflow first: snakemake -c 4"
            )
        return pd.concat(frames, ignore_index=True)


def read_rows(path: Path) -> pd.DataFrame:
    return pd.read_json(
        path, orient="records", dtype=False, convert_dates=False, precise_float=True
    )


def _as_claims(result: Claim | Sequence[Claim]) -> list[Claim]:
    claims = list(result) if isinstance(result, list | tuple) else [result]
    if not claims or not all(isinstance(claim, Claim) for claim in claims):
        raise InputError(f"An experiment returns a Claim or a list of them, not {result!r:.80}.")
    return claims  # type: ignore[return-value]
