import math

import pytest
import xarray as xr

import spokenword as sw


def course(*values):
    return xr.DataArray(list(values), {"cycle": range(1, len(values) + 1)})


def test_run_past_counts_from_a_peak():
    trace = sw.Trace("trace")
    run = sw.run_past(trace, "-par-ti--", 5)  # /i/ is the seventh segment, and peaks at 42
    assert run.cycles == 47 and run.stimulus == "-par-ti--"
    assert run.leaders() == trace.run("-par-ti--", cycles=47).leaders()
    assert sw.run_past(trace, "-par-", 0, segment=1).cycles == 12


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("--", 5), "all silence"), (("-ti-", -1), "delay"), (("-ti-", 5, 4), "segment")],
)
def test_run_past_refuses(arguments, message):
    with pytest.raises(sw.InputError, match=message):
        sw.run_past(sw.Trace(["ti"]), *arguments)


def test_run_past_is_for_trace():
    with pytest.raises(sw.InputError, match="not a Cohort"):
        sw.run_past(sw.Cohort(["ti"]), "ti", 5)


def test_settling_time_ignores_a_lead_that_is_lost():
    assert sw.settling_time(course(0.9, 0.1, 0.6, 0.7) > 0.5) == 3
    assert sw.settling_time(course(True, True)) == 1
    assert math.isnan(sw.settling_time(course(True, True, False)))
    assert sw.settling_time(course(False, True).expand_dims("word")) == 2
    for wrong in (course(0.9, 0.1), course(True).expand_dims(word=2), [True]):
        with pytest.raises(sw.InputError):
            sw.settling_time(wrong)
