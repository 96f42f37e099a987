"""Run one of the plan's jobs with papermill: python -m spokenword.study.execute CHAPTER/NAME."""

import json
import logging
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from spokenword.errors import InputError
from spokenword.study import jobs
from spokenword.study.source import has_tag, parameters_cell

_KERNEL_OPTIONS = [
    "--HistoryManager.enabled=False",  # kernels that run together would queue for its database
    "--InteractiveShell.colors=nocolor",
]
_ADDED = "added-by-the-workflow"
_START = "from spokenword.study.reads import Recorder as _Recorder\n_recorder = _Recorder{!r}"
_IN_ITS_FOLDER = "A notebook runs in its own folder, as it does in JupyterLab."
_REMEDIES = {
    "FileNotFoundError": f'{_IN_ITS_FOLDER} For a file elsewhere, write study.path("stimuli/...").',
    "ModuleNotFoundError": f"{_IN_ITS_FOLDER} Keep a module of your own beside it.",
}


def _clear(job: jobs.Job) -> None:
    for folder in (jobs.figures_of(job.name), jobs.results_of(job.name)):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    for rows in jobs.RESULTS:
        jobs.result(job.name, rows).write_text("[]")


def execute(job: jobs.Job) -> None:
    # jsonschema would spend a second building this optional parser, which notebooks never need.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    import nbformat
    import papermill
    from jupyter_client import AsyncKernelManager
    from jupyter_client.kernelspec import KernelSpecManager
    from nbclient.exceptions import DeadKernelError

    name = f"{job.notebook} ({job.label})" if job.label else job.notebook
    sockets = TemporaryDirectory()

    class OwnKernel(AsyncKernelManager):
        """This environment's Python, whatever kernels the user has installed."""

        def __init__(self, **options: object) -> None:
            only_this = KernelSpecManager(kernel_dirs=[])
            address = f"{sockets.name}/kernel"  # kernels that start together would race for ports
            super().__init__(**options, kernel_spec_manager=only_this, transport="ipc", ip=address)

    logging.basicConfig(stream=sys.stdout)  # papermill's warnings belong in the log
    notebook = nbformat.read(job.notebook, as_version=4)
    cells, opening = notebook.cells, 0
    if cell := parameters_cell(cells):
        opening = cells.index(cell) + 1
        if not has_tag(cell, "parameters"):
            cell.metadata.setdefault("tags", []).append("parameters")
    start, configure, finish = (
        nbformat.v4.new_code_cell(source, metadata={"tags": [_ADDED]})
        for source in (
            _START.format((str(Path.cwd()), job.name)),
            "settings = _recorder.settings",
            "_recorder.save()",
        )
    )
    notebook.cells = [start, *cells[:opening], configure, *cells[opening:], finish]
    _clear(job)
    try:
        done = papermill.execute_notebook(
            notebook,
            None,
            job.overrides,
            cwd=Path(job.notebook).parent,
            kernel_name="python3",
            language="python",
            progress_bar=False,
            autosave_cell_every=0,
            request_save_on_cell_execute=False,
            stdout_file=sys.stdout,
            stderr_file=sys.stdout,
            kernel_manager_class=OwnKernel,
            extra_arguments=_KERNEL_OPTIONS,
            shutdown_kernel="immediate",
            start_timeout=300,
        )
    except papermill.PapermillExecutionError as error:
        print(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error.traceback)))
        # Count from 1, without the cells that follow the parameters: papermill's and ours.
        number = error.cell_index - (error.cell_index > opening) * (1 + bool(job.overrides))
        cause = f"{error.source}\n\n{error.ename}: {error.evalue}\n{_REMEDIES.get(error.ename, '')}"
        raise InputError(f"{name} failed in cell {number}:\n\n{cause}".strip()) from None
    except DeadKernelError:
        raise InputError(f"Python died while running {name}, perhaps for lack of memory.") from None
    done.cells = [cell for cell in done.cells if not has_tag(cell, _ADDED)]
    jobs.executed(job.name).write_text(json.dumps(done))


if __name__ == "__main__":
    try:
        execute(jobs.load_plan()[1][sys.argv[1]])
    except InputError as failure:
        sys.exit(str(failure))
