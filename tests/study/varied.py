"""The small study, with a claim of every kind and verdict, a main figure and a map added."""

import shutil
from functools import cache

START = "import spokenword as sw\nstudy = sw.Study(settings)"
CLAIMS = """
def claim(id, kind, holds, source="Fig 1", **more):
    return sw.Claim(id, source, f"Claim {id}", "So", "", "0.5", holds, kind=kind, **more)

def experiment(model):
    feedback, off = model.parameters.word_to_phoneme, sw.Control("No feedback", word_to_phoneme=0)
    return [
        claim("trace-rate", "prose", {"left": True, "right": False}, "Norris §3"),
        claim("trace-ganong", "simulation", {"strong": feedback > 0.02}, control=off),
        claim("trace-trading", "simulation", {"always": True}, control=off),
        claim("shortlist-catalog", "simulation", {"never": False}),
        claim("shortlist-weak", "ours", {"some": True}, inconclusive="only 3 words"),
    ]

claims = study.check(experiment, study.trace())
"""
SAMPLED = """
tosses = iter(range(99))

def sampled():
    study.seeds("coin", 1)
    return claim("trace-coin é", "check", {"heads": next(tosses) < 2})

claims = study.check(sampled)
"""
EXHIBITS = """
study.say("The *cat* was too strong.", about="shortlist-catalog")
study.say("Printed, it [loses](plug.ipynb) 8.", about="printed-trace")
figure, ax = sw.plot.figure()
ax.plot([1, 2])
for name in ("shortlist-catalog", "line"):
    study.show(figure, {"y": [1, 2]}, name, caption=f"The {name}.", alt="A rising line")
"""
MAP = """
rows = study.results("robustness").query("kind == 'parameter'")
for model, cells in rows.groupby("model"):
    study.verdicts(cells, model, "The map.")
"""


@cache
def varied(finished):
    """Its fixtures are in two files, and it is run once."""
    study = type(finished)(shutil.copytree(finished.root, finished.root.with_name("varied")))
    study.notebook("trace/varied", START, CLAIMS, SAMPLED, EXHIBITS, text="# Varied")
    study.notebook("robustness/map", START, MAP, text="# Map")
    study.snakemake()
    return study
