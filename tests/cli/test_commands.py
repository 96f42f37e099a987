import io
import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pandas as pd
import pytest

import spokenword as sw
from spokenword.files.spreadsheet import unprotect, write_csv

WORDS = "word,pronunciation,frequency\nship,ʃ ɪ p,9\n=sum(a1),s ʌ m,5\nnull,n ʌ l,1\nsome,s ʌ m,4\n"
COMMAND = [sys.executable, "-m", "spokenword.cli"]


def write(name, text):
    Path(name).write_text(text, "utf-8")


def test_version(cli):
    assert cli("--version") == (0, f"spokenword {version('spokenword')}\n", "")


@pytest.mark.parametrize("command", ["", "run", "recognize", "check", "sweep", "init"])
def test_help_has_examples(cli, command):
    result = cli(*command.split(), "--help")
    assert result.status == 0
    assert f"  spokenword {command}" in result.out.partition("Example")[2]


def test_a_misspelt_command_gets_one_line(cli):
    assert "'recognise'" in cli("recognise").error


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "numba"}),
        (["run", "-pl^g-"], {"pandas", "xarray", "matplotlib", "pydantic"}),
    ],
)
def test_only_what_is_needed_is_imported(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & unwanted


def test_a_registered_model_needs_no_edit_to_the_command(tmp_path):
    package = shutil.copytree(Path(sw.__file__).parent, tmp_path / "spokenword")
    registry = package / "registry.py"
    entry = '"cohort": "Cohort",'
    write(registry, registry.read_text("utf-8").replace(entry, f'{entry} "mine": "MyOwn",'))
    (package / "mine").mkdir()
    write(package / "mine/model.py", "import spokenword as sw\nclass MyOwn(sw.Cohort): ...")
    write(tmp_path / "spec.yaml", "{model: mine, stimuli: [kæt], output: out.csv}")

    def printed(*arguments):
        return subprocess.check_output([*COMMAND, *arguments], cwd=tmp_path, text=True)

    assert "mine" in printed("run", "--help")
    assert "trace1" not in printed("run", "--help")
    assert printed("run", "kæt#", "--model", "mine") == "cat\n"
    assert "mine         accepts it" in printed("check", "trace")
    printed("sweep", "spec.yaml", "--", "--dry-run")


def test_recognize_agrees_with_python_at_any_thread_count(cli):
    stimuli = ["-pl^g-", "-[b/p]l^d-", "#bar ti#"]
    write("list.txt", "\n".join(stimuli))
    noisy = ["recognize", "list.txt", "--set", "input_noise=0.3", "--seed", "5", "--threads"]
    result = cli(*noisy, "1")
    assert cli(*noisy, "3") == result
    table = pd.read_csv(io.StringIO(result.out), converters={"stimulus": unprotect})
    pd.testing.assert_frame_equal(table, sw.Trace(input_noise=0.3).recognize(stimuli, seed=5))


def test_an_exported_table_keeps_ipa_and_text_in_excel(cli):
    write("words.csv", WORDS)
    write("list.txt", "ship\n=sum(a1)\nnull\n")
    options = ["--spelled", "--lexicon", "words.csv", "--model", "cohort", "-o", "out.csv"]
    assert cli("recognize", "list.txt", *options) == (0, "", "")
    assert Path("out.csv").read_text("utf-8").splitlines() == [
        "\ufeffwords,stimulus,winner,onset,activation,parse",
        "ship,ʃ ɪ p,ship,0,1,ship",
        "'=sum(a1),s ʌ m,'=sum(a1),0,1,'=sum(a1)",
        "null,n ʌ l,null,0,1,null",
    ]


def test_an_input_is_never_the_output(cli):
    write("words.csv", WORDS)
    Path("link.csv").symlink_to("words.csv")
    for arguments in (
        ["recognize", "words.csv", "-o", "./words.csv"],
        ["run", "ʃɪp", "--lexicon", "words.csv", "--csv", "link.csv"],
        ["check", "link.csv", "--convert", "words.csv"],
    ):
        assert "one of the inputs" in cli(*arguments).error
    assert Path("words.csv").read_text("utf-8") == WORDS


def test_a_failed_run_leaves_the_old_output(cli):
    write("list.txt", "-pl^g-\n-plxg-\n")
    write("out.csv", "old")
    assert "list.txt: Stimulus 2 of 2" in cli("recognize", "list.txt", "-o", "out.csv").error

    def rows():
        yield ["new"]
        raise OSError(28, "No space left on device")

    with pytest.raises(sw.InputError, match=r"Cannot write out\.csv: No space"):
        write_csv(rows(), Path("out.csv"))
    assert Path("out.csv").read_text() == "old"
    assert sorted(os.listdir()) == ["list.txt", "out.csv"]


def test_a_closed_pipe_gets_one_line():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "--help"], stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert done.returncode == 1
    assert done.stderr == "Error: The output is cut short, as the program reading it has stopped.\n"


def test_ipa_is_printed_whatever_the_locale():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [*COMMAND, "run", "--model=cohort", "--spelled", "ship", "--details"]
    assert "ʃ ɪ p".encode() in subprocess.check_output(command, env=environment)


def facts(result):
    return {line[:13].strip(): line[13:] for line in result.out.splitlines()}


def test_check_describes_a_lexicon_and_converts_it(cli):
    write("words.csv", WORDS)
    found = facts(cli("check", "words.csv", "--convert", "words.tsv"))
    assert (found["entries"], found["units"][0]) == ("4", "3")
    assert found["phonemes"] == "8: l m n p s ɪ ʃ ʌ"
    assert {found[name] for name in ("trace", "shortlist", "cohort", "recurrent")} == {"accepts it"}
    assert sw.read_lexicon("words.tsv").entries == sw.read_lexicon("words.csv").entries


def test_check_says_why_a_model_refuses(cli):
    write("words.csv", "word,pronunciation\nich,ɪ ç\n")
    found = facts(cli("check", "words.csv"))
    assert found["shortlist"] == "accepts it"
    assert found["trace"].startswith("refuses it. TRACE has no features for ç")
    assert "--phonology" in found["trace"]


def test_check_takes_the_readers_keywords(cli):
    write("words.csv", "word;pronunciation;cobfreq\nbat;bat;1.234\ntab;tab;2.345\n")
    unnamed = cli("check", "words.csv")
    [warning] = unnamed.err.splitlines()
    assert warning.startswith("Warning: words.csv")
    assert "--frequency" in warning
    assert "--decimal ','" in cli("check", "words.csv", "--frequency", "cobfreq").error
    chosen = cli("check", "words.csv", "--frequency", "3", "--decimal", ",", "--word", "none")
    assert facts(chosen)["frequencies"] == "1234 to 2345"


def test_init_says_what_is_next_and_never_overwrites(cli):
    assert "cd 'my study'\n  snakemake --cores 4" in cli("init", "my study").out
    write("my study/config.yaml", "mine")
    assert "Nothing was written" in cli("init", "my study").error
    assert Path("my study/config.yaml").read_text() == "mine"
