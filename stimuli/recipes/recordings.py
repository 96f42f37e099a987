"""Cut stimuli/recordings from Debian's gcin-voice, klettres-data and festvox-ru.

Usage: python recordings.py FOLDER. Needs apt-get and dpkg-deb, and installs nothing.
"""

import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray
from scipy.signal.windows import tukey

from spokenword.trace1.acoustics import RATE, find_release
from spokenword.trace1.recordings import read_samples

PACKAGES = ("gcin-voice=0~20170223-3", "klettres-data=4:22.12.3-1", "festvox-ru=0.5+dfsg-6")
SECONDS_BEFORE, SECONDS_AFTER = 0.12, 0.42

# Pinyin's b, d and g are unaspirated, and its p, t and k aspirated. Its ei begins with [e].
MANDARIN_STOPS = dict(zip("bdgptk", "ㄅㄉㄍㄆㄊㄎ", strict=True))
# A vowel is taken alone or before a nasal: pinyin's a, an, ang; i, in, ing; u, ong; and ei.
MANDARIN_FINALS = {"a": "ㄚ ㄢ ㄤ", "i": "ㄧ ㄧㄣ ㄧㄥ", "u": "ㄨ ㄨㄥ", "e": "ㄟ"}
# The second speaker's tones share one recording of the stop, so only one of them is a token.
MANDARIN = {
    "mandarin1-bdg": ("3.ogg", "aiue", None),
    "mandarin1-ptk": ("3.ogg", "aiu", None),
    "mandarin2-bdg": ("5.ogg", "aiue", 1),
}
TONES = ("", "1", "2", "3", "4")

# A bare name is a file that is named as its syllable; otherwise syllable=file.
# Malayalam's gae.ogg is left out: it holds only noise.
KLETTRES = {
    ("spanish-bdg", "es"): "ba bi bu be da di du de ga gi=gui gu ge=gue",
    ("italian-bdg", "it"): "ba bi bu be da di du de ga gu",
    ("malayalam-bdg", "ml"): (
        "ba ba=baa bi bi=bii bu bu=buu be be=beae da da=daa di di=dii du du=duu de de=deae "
        "ga ga=gaa gi gi=gee gu gu=goo ge"
    ),
    ("malayalam-ptk", "ml"): (
        "pa pa=paa pi pi=pii pu pu=puu ta ta=taa ti ti=tii tu tu=tuu ka ka=kaa ki ki=kee ku ku=kuu"
    ),
}

# The most tokens of a syllable, of which those with the longest vowels are taken. Every /de/ is.
RUSSIAN = {
    "russian-ptk": dict.fromkeys(map("".join, product("ptk", "aiu")), 20),
    "russian-bdg": dict.fromkeys(map("".join, product("bdg", "aiue")), 20) | {"de": None},
    "russian-fricatives": dict.fromkeys(["sa", "su", "sha", "shu"], 11),
}
# As much of a fricative as lies under the model's consonant units, so that the vowel does not.
FRICATIVE_SECONDS = 0.08

Token = tuple[str, str, NDArray]


def mandarin(root: Path) -> Iterator[Token]:
    for corpus, (file, vowels, most) in MANDARIN.items():
        for stop, vowel in product(corpus[-3:], vowels):
            endings = product(MANDARIN_FINALS[vowel].split(), TONES)
            names = [MANDARIN_STOPS[stop] + final + tone for final, tone in endings]
            paths = [root / "usr/share/gcin-voice/ogg" / name / file for name in names]
            for path in [path for path in paths if path.exists()][:most]:
                yield corpus, stop + vowel, read_samples(path)


def klettres(root: Path) -> Iterator[Token]:
    for (corpus, language), entries in KLETTRES.items():
        for entry in entries.split():
            syllable, _, file = entry.partition("=")
            # The syllab folder sorts last; only Malayalam's short /a/ has to come from alpha.
            found = root.glob(f"usr/share/klettres/{language}/*/{file or syllable}.ogg")
            yield corpus, syllable, read_samples(max(found))


def russian_syllables(voice: Path) -> dict[str, list[tuple[Path, float, float, float]]]:
    """Each consonant + stressed vowel: its sentence, and the times at which the three sounds end.

    The labels double a stressed vowel, and a palatalised consonant, which comes before /i/ and /e/.
    """
    found = defaultdict(list)
    for labels in sorted(voice.glob("lab/*.lab")):
        rows = [line.split() for line in labels.read_text().splitlines()[1:]]
        for (start, *_), (middle, _, consonant), (end, _, vowel) in zip(
            rows, rows[1:], rows[2:], strict=False
        ):
            is_palatalised = consonant == 2 * consonant[0]
            if vowel in (("ii", "ee") if is_palatalised else ("aa", "uu")):
                syllable = (consonant[0] if is_palatalised else consonant) + vowel[0]
                times = float(start), float(middle), float(end)
                found[syllable].append((voice / "wav" / f"{labels.stem}.wav", *times))
    return found


def russian(root: Path) -> Iterator[Token]:
    """Syllables cut from read sentences. A stop's token starts halfway through its label."""
    found = russian_syllables(root / "usr/share/festival/voices/russian/msu_ru_nsh_clunits")
    for corpus, syllables in RUSSIAN.items():
        for syllable, most in syllables.items():
            longest = sorted(found[syllable], key=lambda each: round(each[2] - each[3], 3))
            for path, start, middle, end in longest[:most]:
                cut = middle - FRICATIVE_SECONDS if syllable[0] == "s" else (start + middle) / 2
                samples, _ = soundfile.read(path, start=round(cut * RATE), stop=round(end * RATE))
                # Fading over 5 ms keeps the cuts from sounding like bursts.
                fade = tukey(len(samples), 0.01 * RATE / len(samples))
                yield corpus, syllable, fade * (samples - samples.mean())


def write_tokens(tokens: Iterable[Token], folder: Path) -> None:
    """Save the part of each token that the model can hear, as CORPUS/SYLLABLE-NUMBER.flac."""
    counts: Counter[tuple[str, str]] = Counter()
    for corpus, syllable, samples in tokens:
        counts[corpus, syllable] += 1
        release = find_release(samples)
        start, end = release - int(SECONDS_BEFORE * RATE), release + int(SECONDS_AFTER * RATE)
        kept = samples[max(start, 0) : end]
        path = folder / corpus / f"{syllable}-{counts[corpus, syllable]}.flac"
        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, 0.25 * kept / np.abs(kept).max(), RATE, "PCM_16")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        subprocess.run(["apt-get", "download", *PACKAGES], cwd=root, check=True)
        for package in root.glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
        write_tokens([*mandarin(root), *klettres(root), *russian(root)], Path(sys.argv[1]))
