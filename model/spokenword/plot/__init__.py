"""Figures of runs and results, in one theme. Only `use_theme` changes global settings."""

from spokenword.plot.curves import lines, time_course
from spokenword.plot.playback import play_shortlist, play_trace
from spokenword.plot.shortlist_diagram import shortlist_network, shortlist_network_data
from spokenword.plot.state import trace_state, trace_state_data
from spokenword.plot.svg import to_svg
from spokenword.plot.theme import figure, use_theme
from spokenword.plot.trace_diagram import trace_network
from spokenword.plot.trace_links import trace_network_data
from spokenword.plot.verdicts import verdict_map

__all__ = [
    "figure",
    "lines",
    "play_shortlist",
    "play_trace",
    "shortlist_network",
    "shortlist_network_data",
    "time_course",
    "to_svg",
    "trace_network",
    "trace_network_data",
    "trace_state",
    "trace_state_data",
    "use_theme",
    "verdict_map",
]
