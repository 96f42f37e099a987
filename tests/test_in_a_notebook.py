"""What a student sees in a notebook: each cell's result, and a short message for a slip."""

import math
import pickle
import re
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

import spokenword as sw

QUICKSTART = (Path(__file__).parents[1] / "docs/quickstart.md").read_text("utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", QUICKSTART, re.DOTALL)
SLIP = "def hear(stimulus):\n    return trace.run(stimulus, cycle=60)\n\nhear('-pl^g-')"


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """Those of each block of the quickstart in a fresh kernel, and then of a slip."""
    folder = tmp_path_factory.mktemp("quickstart")
    cells = [nbformat.v4.new_code_cell(source) for source in (*BLOCKS, SLIP)]
    kernel = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), transport="ipc", ip=f"{folder}/k"
    )
    client = NotebookClient(nbformat.v4.new_notebook(cells=cells), kernel, allow_errors=True)
    return [cell.outputs for cell in client.execute(cwd=folder, cleanup_kc=True).cells]


def test_every_cell_of_the_quickstart_shows_its_result(outputs):
    for block, shown in zip(BLOCKS, outputs, strict=False):
        assert shown[-1].output_type == "execute_result", block
        assert ("image/png" in shown[-1].data) == ("plot" in block)
    assert any("Decision(choice='plug'" in shown[-1].data["text/plain"] for shown in outputs[:-1])


def test_a_slip_shows_only_the_users_line_and_the_message(outputs):
    [error] = outputs[-1]
    place, line, message = "\n".join(error.traceback).splitlines()
    assert place == f"Cell In[{len(outputs)}], line 2"
    assert line.strip() == "return trace.run(stimulus, cycle=60)"
    assert message == f"InputError: {error.evalue}" and "Did you mean 'cycles'?" in message


@pytest.fixture(scope="module")
def names():
    trace = sw.Trace()
    run = trace.run("-pl^g-")
    courses = run.activations(["plug", "blush"])
    never = sw.time_to_threshold(courses.sel(word="blush"), 0.9)
    table = pd.DataFrame({"step": [1, 2], "time": [30, never], "word": ["plug", "blush"]})
    return {"sw": sw, "lexicon": trace.lexicon, **locals()}


@pytest.mark.parametrize(
    ("code", "remedy"),
    [
        ("trace.run('-pl^g-', word_decay=0)", "model.replace"),
        ("sw.Shortlist('trace').run('pl^g', cycles=3)", "run.parse"),
        ("sw.Shortlist('trace').run('pl^g', seed=3)", "Valid: context$"),
        ("sw.Cohort('trace').run('pl^g', 3)", "It takes: stimulus, implausible"),
        ("sw.Trace.run('-pl^g-')", "one that you have made"),
        ("lexicon.sample(30, 1, length=12)", r"its lengths \(1, 2"),
        ("lexicon.shuffled(1, 12, 14)", "12 to 14 phonemes"),
        ("lexicon.sample(3, 1, length='4')", "whole number"),
        ("lexicon.sample(3, -1)", "seed must be"),
        ("run.parse(cycle=never)", "never reached: lower it, or run longer"),
        ("run.winner(int(never))", "never reached"),
        ("sw.plot.trace_state(run, sw.decide(courses, 0.99).time)", "never reached"),
        ("trace.run('-pl^g-', sw.settling_time(courses[:, 1] > 0.9))", "never reached"),
        ("sw.time_to_threshold(run.phonemes('p').sel(cycle=60), 0.5)", "only one cycle"),
        ("sw.plot.time_course(courses.sel(cycle=60))", "only one cycle"),
        ("sw.fixations(run.choices(['plug', 'blush']))", "not probabilities"),
        ("sw.mean_interval(table[['step', 'time']])", "one column"),
        ("sw.sweep(sw.Trace, ['-pl^g-'])", "not the class Trace"),
        ("sw.sweep(trace, ['-pl^g-'], [0, 1])", "must be a dict"),
        ("sw.sweep(trace, ['-pl^g-'], measure=lambda run: run.winner)", "Call it"),
        ("sw.plot.lines(table, 'step', 'word')", "must hold numbers"),
        ("sw.plot.lines(table, table.step, table.time)", "column's name"),
        ("sw.plot.lines(courses, 'cycle', 'activation')", "use time_course"),
        ("run.plot(ax=sw.plot.figure(1, 2)[1])", "one axes"),
        ("sw.plot.shortlist_network(run)", "a run of Shortlist"),
    ],
)
def test_a_slip_is_refused_with_its_remedy(names, code, remedy):
    with pytest.raises(sw.InputError, match=remedy):
        eval(code, names)


@pytest.mark.parametrize(
    ("code", "remedy"),
    [
        ("sw.mean_interval(table.time)", "1 of 2 values are NaN.*lower the threshold"),
        ("sw.means_by(table, 'word', 'time')", "lower the threshold"),
        ("sw.plot.lines(table, 'step', 'time')", "1 of 2 points.*lower the threshold"),
        ("trace.run('-plug-')", r"transcribe\('-plug-'\)"),
    ],
)
def test_a_doubtful_result_warns_at_the_users_line(names, code, remedy):
    with pytest.warns(UserWarning, match=remedy) as caught:
        eval(compile(code, "cell.py", "eval"), names)
    assert caught[0].filename == "cell.py"


def test_a_time_that_never_came_is_still_nan(names):
    never = names["never"]
    assert math.isnan(never) and math.isnan(pickle.loads(pickle.dumps(never)))
    assert f"{never} {never:.0f}" == "nan nan" and names["table"].time.dtype == float


def test_a_fault_inside_a_users_model_is_not_taken_for_a_slip():
    class Faulty(sw.Cohort):
        def run(self, stimulus):
            return len(None)

    with pytest.raises(TypeError, match="NoneType"):
        Faulty("trace").run("pl^g")


def test_a_sweeps_plot_names_its_measure_and_its_parameter(names):
    def peak_activation(run):
        return run.winner().activation

    grid = {"word_to_phoneme": [0, 0.03]}
    table = sw.sweep(names["trace"], ["-pl^g-"], grid, measure=peak_activation)
    [ax] = sw.plot.lines(table, "stimulus", "value", "word_to_phoneme").axes
    assert ax.get_ylabel() == "Peak activation"
    assert ax.lines[1].get_label() == "word_to_phoneme = 0.03"
