# The study's settings. Edit them here, or override one for a run:
#   snakemake --cores 4 --config seed=7 trace='{word_to_phoneme: 0}'
# docs/notebooks.md has the details.

# Every random sample in the study follows from this number.
seed: 1986
# An experiment that samples is run with this many seeds, counting up from that one.
repeats: 5

# trace, british6k, british26k or english, or the path of your own lexicon file.
trace_lexicon: trace
shortlist_lexicon: british6k

# Changes to the published parameters, such as {word_inhibition: 0.02} or {preset: jtrace}.
# Your own rules go here too, as {rules: my_rules.py:Biased, bias: 0.02}.
trace: {}
# Changes to the model of the paper's figures, such as {candidates: 10} or {preset: recognizer}.
shortlist: {}

# false skips the robustness map and its chapter, for a quicker run.
robustness: true

# Values for a notebook's parameters cell, under chapter/name.
# A list runs the notebook once for each of its items.
notebooks:
  shortlist/05-mid-class: [{phonemes: 3}, {phonemes: 6}]
