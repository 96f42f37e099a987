"""What a notebook calls to get its models, show its results and record its verdicts."""

from __future__ import annotations

import json
import sys
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd
from IPython.display import display

import spokenword as sw
from spokenword.base.model import Model, spawn_seeds
from spokenword.errors import InputError, unknown
from spokenword.study import config, exhibits, jobs, reads, robustness
from spokenword.study.cards import card
from spokenword.study.claims import COLUMNS, Claim
from spokenword.study.configured import Models, Needed
from spokenword.study.experiment import Experiment, controlled, quietly

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from spokenword.shortlist.model import Shortlist
    from spokenword.trace.model import Trace


class _Shown(NamedTuple):
    """What a notebook shows, and the plain words that a script prints in its place."""

    words: str
    bundle: dict[str, str]

    def __repr__(self) -> str:
        return self.words

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return self.bundle


class Study:
    """One notebook's part in the study.

    The workflow passes `settings`: the configuration, with `output` naming the folders to write to.
    With None, as in JupyterLab, or with some keys to change, the nearest config.yaml applies and
    nothing is written.
    """

    def __init__(self, settings: Mapping[str, Any] | None = None) -> None:
        self._output: Mapping[str, Any] = (settings or {}).get("output", {})
        self.root = Path(self._output.get("root") or config.find_root())
        self.settings = (self._output and settings) or config.read_config(self.root, settings)
        self._models = Models(self.settings, self.root)
        self._rows: dict[str, list[dict[str, Any]]] = {name: [] for name in jobs.RESULTS}
        self._shown: set[str] = set()
        self._repeat, self._has_sampled = 0, False
        sw.plot.use_theme()

    def path(self, relative: str) -> Path:
        """A file in the study, such as "stimuli/continuum-gk.csv"."""
        sys.audit(reads.NAMED, self.root / relative)
        return self.root / relative

    def seeds(self, purpose: str, count: int) -> list[int]:
        """Seeds that follow from the study's seed and a name. Fewer are the start of more.

        Within an experiment they differ for each of its repeats.
        """
        self._has_sampled = True
        seed = (self.settings["seed"] + self._repeat) % 2**31
        return spawn_seeds((seed << 32) + zlib.crc32(purpose.encode()), count)

    def trace(self, words: Needed = None, **changes: Any) -> Trace:
        """TRACE with the configured lexicon and parameters, and then these changes.

        words: those that the experiment needs. Given with their pronunciations, any that are
        missing are added.
        """
        return self._models.build("trace", words, changes)

    def shortlist(self, words: Needed = None, **changes: Any) -> Shortlist:
        """Shortlist as in the paper's figures, with no reset, configured in the same way."""
        return self._models.build("shortlist", words, changes)

    def show(self, figure: Figure, data: Any, name: str, caption: str, alt: str) -> None:
        """Show a figure, and save it with the data (a frame or labelled array) that it plots."""
        self._exhibit(name, exhibits.figure(figure, data, name, caption, alt, bool(self._output)))

    def table(self, frame: pd.DataFrame, name: str, caption: str) -> None:
        """Show a table, and save its data."""
        self._exhibit(name, exhibits.table(frame, name, caption))

    def verdicts(self, cells: pd.DataFrame, name: str, caption: str) -> None:
        """Show robustness rows as a grid of claims by settings, and save it."""
        self._exhibit(name, exhibits.verdict_grid(cells, name, caption))

    def say(self, text: str, about: str = "") -> None:
        """Show a paragraph of Markdown that was worked out from the run.

        about: the id of the claim whose verdict it explains, or a name to quote it by.
        """
        display(_Shown(text, {"text/markdown": text}))
        if about:
            self._record("findings", [{"about": about, "text": text}])

    def _exhibit(self, name: str, exhibit: exhibits.Exhibit) -> None:
        if self._output:
            if name in self._shown or Path(name).name != name:
                raise InputError(f"Each figure or table needs a plain name of its own: {name!r}.")
            self._shown.add(name)
            for suffix, content in exhibit.files.items():
                Path(self.root, self._output["figures"], name + suffix).write_bytes(content)
        display(_Shown(f"[{name}: run this in Jupyter to see it]", {"text/html": exhibit.html}))

    def check(
        self, experiment: Experiment, *models: Model, subsample: Mapping[str, Any] | None = None
    ) -> list[Claim]:
        """Run experiment(*models) and its controls, and show and record its claims' verdicts.

        An experiment that calls `seeds` is repeated with others. In the workflow it is also
        repeated for the robustness map, whose runs get `subsample` as keyword arguments.
        """
        self._has_sampled = False
        first = controlled(experiment, models, every_control=True)
        claims = self._reseeded(experiment, models, first) if self._has_sampled else first
        rows = [claim.to_row() for claim in claims]
        for row in rows:
            words = "{claim}: {verdict}. {measured}".format_map(row)
            display(_Shown(words, {"text/html": card(row)}), metadata={"claim": row["id"]})
        self._record("claims", named := [row for row in rows if row["id"]])
        if self._output and named and models and self.settings["robustness"]:
            cells = robustness.repeat(experiment, models, first, subsample or {}, self._models.swap)
            self._record("robustness", [cell for cell in cells if cell["id"]])
        return claims

    def _reseeded(
        self, experiment: Experiment, models: Sequence[Model], claims: list[Claim]
    ) -> list[Claim]:
        verdicts = {claim.id: [claim.verdict] for claim in claims}
        try:
            for self._repeat in range(1, self.settings["repeats"]):  # noqa: B020
                self._has_sampled = False
                with quietly():
                    repeated = controlled(experiment, models)
                if not self._has_sampled:  # it kept its first sample, so this proves nothing
                    break
                for claim in repeated:
                    verdicts.get(claim.id, []).append(claim.verdict)
        finally:
            self._repeat = 0
        return [
            replace(claim, reseeded=verdicts[claim.id]) if verdicts[claim.id][1:] else claim
            for claim in claims
        ]

    def _record(self, name: str, rows: list[dict[str, Any]]) -> None:
        if self._output:
            self._rows[name] += rows
            path = Path(self.root, self._output["results"], f"{name}.json")
            path.write_text(json.dumps(self._rows[name]))

    def results(self, name: str) -> pd.DataFrame:
        """The other notebooks' "claims" or "robustness" rows, from the last run of the workflow."""
        if name not in jobs.RESULTS:
            raise unknown("results", name, jobs.RESULTS)
        if self._output:
            paths = [self.root / folder / f"{name}.json" for folder in self._output["joins"]]
        else:
            paths = sorted((self.root / jobs.results_of("")).rglob(f"{name}.json"))
        rows = [row for path in paths if path.exists() for row in json.loads(path.read_bytes())]
        if not rows:
            print(f"There are no {name} rows yet. They come from the workflow: snakemake -c 4")
        columns = robustness.COLUMNS if name == "robustness" else COLUMNS
        return pd.DataFrame(rows, columns=None if rows else list(columns))
