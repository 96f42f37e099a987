"""Notebooks -> figures and claims -> report. See docs/notebooks.md."""

import os
import sys

from spokenword import InputError
from spokenword.study.jobs import outputs, versions
from spokenword.study.plan import REPORT_FILES, Plan, model_digest, report_digest


configfile: "config.yaml"


try:
    plan = Plan(config)  # checks the configuration and finds the notebooks
except InputError as error:
    sys.exit(str(error))


onstart:
    plan.save()


rule all:
    input:
        expand("reports/{file}", file=REPORT_FILES),
        [[*outputs(name), f"figures/{name}"] for name in plan.jobs],


# A report is written aside first, so that a run that fails leaves the last one in place.
rule publish_report:
    input:
        expand("build/report/{file}", file=REPORT_FILES),
    output:
        expand("reports/{file}", file=REPORT_FILES),
    log:
        "build/logs/publish.log",
    shell:
        "cp {input:q} reports 2> {log:q}"


rule write_report:
    input:
        [outputs(name) for name in plan.jobs],
    output:
        expand("build/report/{file}", file=REPORT_FILES),
    log:
        "build/logs/report.log",
    params:
        python=sys.executable,
        config=repr(plan.config),
        layout=report_digest(),
    shell:
        "{params.python:q} -m spokenword.study.report {output:q} > {log:q}"


rule run_notebook:
    input:
        lambda wildcards: plan.data(wildcards.name),
        kernels="build/kernels.txt",
    output:
        outputs("{name}"),
        figures=directory("figures/{name}"),
    log:
        "build/logs/{name}.log",
    params:
        python=sys.executable,
        reads=lambda wildcards: plan.fingerprint(wildcards.name),
    shell:
        "{params.python:q} -m spokenword.study.execute {wildcards.name:q} > {log:q}"


rule compile_kernels:
    output:
        stamp="build/kernels.txt",
    log:
        "build/logs/kernels.log",
    params:
        python=sys.executable,
        model=model_digest(),
        versions=versions(),
    threads: 2
    shell:
        "{params.python:q} -m spokenword.study.warm > {log:q} && date > {output.stamp:q}"


if os.path.exists("stimuli/recipes/lexicons.smk"):  # only in the project's own repository
    # These rules call `python`, which must be this one even if the environment is not activated.
    os.environ.update(PATH=os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]))

    include: "stimuli/recipes/lexicons.smk"

    # It edits the README in place, which Snakemake would delete first if it were an output.
    rule readme:
        input:
            rules.all.input,
        log:
            "build/logs/readme.log",
        shell:
            "python -m spokenword.study.report.readme README.md docs/findings.svg > {log:q}"
