"""Synthesise the Piper syllables of stimuli/recordings.

Usage: python synthetic_recordings.py FOLDER. Needs piper-tts 1.8.0 and huggingface_hub.
"""

import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperVoice
from recordings import Token, write_tokens
from scipy.signal import resample_poly

from spokenword.trace1.acoustics import RATE

VOICE = "en/en_US/john/medium/en_US-john-medium.onnx"
VOWELS = {"a": "ɑː", "i": "iː", "u": "uː", "e": "eɪ"}
SERIES = {"ptk": "aiu", "bdg": "aiue"}
TOKENS = 10
MORE_DE = 110
"""Further tokens of /de/, on which the test of a new vowel rests."""


def synthesise() -> Iterator[Token]:
    onnxruntime.set_seed(1986)
    files = [hf_hub_download("rhasspy/piper-voices", VOICE + suffix) for suffix in ("", ".json")]
    voice = PiperVoice.load(*files)
    syllables = [
        (series, stop, vowel)
        for series, vowels in SERIES.items()
        for stop, vowel, _ in product(series, vowels, range(TOKENS))
    ]
    for series, stop, vowel in syllables + MORE_DE * [("bdg", "d", "e")]:
        phonemes = f"{stop}ˈ{VOWELS[vowel]}.".replace("g", "ɡ")
        sound = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(list(phonemes)))
        samples = resample_poly(sound, RATE, voice.config.sample_rate)
        yield f"synthetic-{series}", stop + vowel, samples


if __name__ == "__main__":
    write_tokens(synthesise(), Path(sys.argv[1]))
