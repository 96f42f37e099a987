"""Random models, and random changes to their rules."""

import numpy as np

FORMS = [
    *("{} + {}", "{} - {}", "{} * {}", "2 * {}", "1 - {}", "-{}", "{} ** 2", "abs({})"),
    *("{} / (1 + {} ** 2)", "max({}, {})", "min({}, {})", "np.exp(-abs({}))", "np.tanh({})"),
    *("np.log(1 + {} ** 2)", "(0.1 + abs({})) ** 0.7", "np.sqrt(1 + abs({}))"),
    *("np.clip({}, -0.2, 0.4)", "2 ** -abs({})"),
]
"""All are continuous, so that rounding cannot tip a result."""
ON_ARRAYS = {"np": np, "max": np.maximum, "min": np.minimum}


def expression(rng, names, depth):
    if depth == 0:
        return rng.choice(names)
    form = rng.choice(FORMS)
    parts = (expression(rng, names, rng.integers(depth)) for _ in range(form.count("{}")))
    return f"({form.format(*parts)})"


def edited(base, bodies, names):
    """A subclass whose rules, each given as "name(arguments)", return these expressions."""
    lines = [f"    def {h.replace('(', '(self, ')}: return {body}" for h, body in bodies.items()]
    namespace = {"Base": base, **names}
    exec("\n".join(["class Edited(Base):", *lines]), namespace)
    return namespace["Edited"]


def random_world(rng, phonemes, dimensions, values, words, longest):
    shape = (phonemes, dimensions, values)
    weights = rng.random(shape) * (rng.random(shape) < 0.3)
    weights[np.arange(phonemes), 0, rng.integers(values, size=phonemes)] = 1
    symbols = [*(f"p{index}" for index in range(phonemes - 1)), "-"]
    drawn = (rng.choice(symbols, rng.integers(1, longest + 1)).tolist() for _ in range(words))
    lexicon = list(dict.fromkeys(map(tuple, drawn)))
    segments = ["-", *lexicon[0], *lexicon[-1], "-"][: rng.integers(1, 20)]
    return dict(zip(symbols, weights, strict=True)), lexicon, segments
