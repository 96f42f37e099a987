"""Invented rows in the shapes of real dictionaries and of other programs' output."""

import openpyxl
import pytest

import spokenword as sw
from spokenword import files, limits
from spokenword.language.stimulus import write

pytestmark = pytest.mark.filterwarnings("error::spokenword.files.FileWarning")
HEADER = "word\tpronunciation\n"
DISC, SAMPA = {"notation": "disc"}, {"notation": "x-sampa"}


def described(lexicon):
    return "|".join(f"{e.word}={write(e.phonemes, e.strong)}*{e.frequency:g}" for e in lexicon)


SHAPES = {
    "ipa-dict, with joiners": (
        "blime\t/blˈa\u200dɪm/\nchabe\t/t\u200dʃˈe\u200dɪb/",
        "blime=ˈb l aɪ m*1|chabe=ˈtʃ eɪ b*1",
    ),
    "ipa-dict, with variants": (
        "glop\t/ˈɡlɒp/\nsnath\t/snæθ/, /snɑːθ/",
        "glop=ˈg l ɒ p*1|snath=s n æ θ*1|snath=s n ɑː θ*1",
    ),
    "CLEARPOND": (HEADER + "blime\tb.l.aI.m\nchope\ttS.oU.p", "blime=b l aI m*1|chope=tS oU p*1"),
    "tones": (HEADER + "a\tm ao1\nb\tm ao2\nc\tsh ao3", "a=m ao1*1|b=m ao2*1|c=sh ao3*1"),
    "tones in capitals": (HEADER + "a\tM AO1\nb\tM AO3", "a=M AO1*1|b=M AO3*1"),
    "Montreal Forced Aligner": (
        "blime\t0.99\t0.1\t1.0\t1.0\tb l aj m\nsnib\ts n ɪ b",
        "blime=b l aj m*1|snib=s n ɪ b*1",
    ),
    "Kaldi": ("blime 0.2 b l aj m\nsnib 1.0 s n ɪ b", "blime=b l aj m*1|snib=s n ɪ b*1"),
    "Kaldi's noises": (
        "!SIL sil\n<unk> spn\ncat K AE1 T\ndog D AO1 G",
        "cat=ˈK AE T*1|dog=ˈD AO G*1",
    ),
    "two tones": (HEADER + "a\tb ao1\nb\tb ao2", "a=b ao1*1|b=b ao2*1"),
    "R's table with no header": ('"cat" "k æ t" 3\n"dog" "d ɒ g" 4', "cat=k æ t*3|dog=d ɒ g*4"),
    "Azerbaijani, which spells with ə": ("əl æl\nət æt", "əl=æ l*1|ət=æ t*1"),
    "a joiner in a spelling": (HEADER + "a\u200cb\u200e\tæ\u200cb", "a\u200cb=æ b*1"),
    "the C program": ("pl^g 23 plug\nbl^S 4", "plug=p l ^ g*23|bl^S=b l ^ S*4"),
    "R's write.table": (
        '"word" "ipa" "frequency"\n"1" "cat" "k æ t" 3\n"2" "dog" "d ɒ g" 1e+05',
        "cat=k æ t*3|dog=d ɒ g*100000",
    ),
    "R's write.table, with tabs": ("word\tipa\n7\tcat\tkæt\n9\tgo\tgəʊ", "cat=k æ t*1|go=g əʊ*1"),
    "R's write.csv2": ('"";"word";"ipa";"freq"\n"1";"cat";"kæt";3,5', "cat=k æ t*3.5"),
}


@pytest.mark.parametrize(("content", "expected"), SHAPES.values(), ids=SHAPES)
def test_a_known_shape_needs_no_help(saved, content, expected):
    assert described(sw.read_lexicon(saved(content))) == expected


NAMED = {
    "CELEX": (HEADER + "a\t'bl2-m@\nb\trI-'tr1p", DISC, "a=ˈb l aɪ m ə*1|b=r ɪ ˈt r eɪ p*1"),
    "CELEX's signs": (HEADER + "a\tgl#p\nb\t_$J", DISC, "a=g l ɑː p*1|b=dʒ ɔː tʃ*1"),
    "marks on vowels": (
        HEADER + 'a\tbl"aIm\nb\trIl"eIb\nc\t%Vnd@"leIb',
        SAMPA,
        "a=ˈb l aɪ m*1|b=r ɪ ˈl eɪ b*1|c=ˈʌ n d ə ˈl eɪ b*1",
    ),
    "a leading quote": (HEADER + 'a\t"tS@Up\nb\t"n{t-SEl', SAMPA, "a=ˈtʃ əʊ p*1|b=ˈn æ t ʃ ɛ l*1"),
    "CMUdict 0.7b": (
        "CAFÉ  K AE0 F EY1\nBUY  B AY1".encode("latin-1"),
        {"encoding": "latin-1"},
        "CAFÉ=K AE ˈF EY*1|BUY=ˈB AY*1",
    ),
    "no frequency": (
        "word,ipa,freq\na,ə,NA\nb,biː,\nc,siː,3",
        {"missing_frequency": 0.5},
        "a=ə*0.5|b=b iː*0.5|c=s iː*3",
    ),
}


@pytest.mark.parametrize(("content", "options", "expected"), NAMED.values(), ids=NAMED)
def test_an_error_says_what_to_pass_and_that_reads_the_file(saved, content, options, expected):
    [(name, value)] = options.items()
    with pytest.raises(sw.InputError, match=f"{name}={repr(value) * isinstance(value, str)}"):
        sw.read_lexicon(saved(content))
    assert described(sw.read_lexicon(saved(content), **options)) == expected


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("blati\nS  W\ngrup\nS", {}, "line 2: .*pattern of stress"),
        ('"1" "cat" "kæt"\n"2" "dog" "dɒg"', {}, "line 1: .*several ways"),
        ("cat kæt noun\ndog dɒg noun", {}, "line 1: 'kæt noun' may be one column or several"),
        ("word ipa\ncat kæt\nhot dog hɒtdɒg", {}, "line 3: .*one column or several"),
        ("words\ncat\ndog", {}, "line 1: These may be spellings"),
        (HEADER + "either\taɪðə or iːðə", {}, "line 2: .*row of its own"),
        ("My words\nipa\nkæt", {}, "line 2: 'ipa' may be a header or a word"),
        (HEADER + "a\tk{t\nb\tkæt", SAMPA, "line 3: .*'æ' is not x-sampa"),
        (HEADER + "a\tkat", {"notation": "celex"}, "Valid: x-sampa, disc"),
        (HEADER + "a\tkat", {"encoding": "hex"}, "Unknown encoding"),
    ],
)
def test_a_refusal_names_its_cause(saved, content, options, message):
    with pytest.raises(sw.InputError, match=message):
        sw.read_lexicon(saved(content), **options)


@pytest.mark.parametrize("name", ["Frequency (Lg10WF)", "Freq (ln)", "frequency [log10]"])
def test_a_logarithm_is_not_a_frequency(saved, name):
    with pytest.warns(files.FileWarning, match="not a logarithm"):
        assert described(sw.read_lexicon(saved(f"word,ipa,{name}\na,ə,3.2"))) == "a=ə*1"


def test_columns_that_are_left_out_of_a_file_with_no_header_are_named(saved):
    with pytest.warns(files.FileWarning) as caught:
        sw.read_lexicon(saved("cat,kæt,10"), pronunciation=2)
    word, frequency = (str(warning.message) for warning in caught)
    assert "one of 1, pass word=" in word and "one of 3, pass frequency=" in frequency


def test_a_column_that_was_declined_is_not_offered_as_the_spelling(saved):
    assert described(sw.read_lexicon(saved("pl^g 23"), frequency=False)) == "pl^g=p l ^ g*1"


def test_a_formula_needs_its_stored_value_only_in_a_column_that_is_used(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["word", "ipa", "frequency"])
    book.active.append(["cat", "kæt", "=2*3"])
    book.save(path := tmp_path / "words.xlsx")
    with pytest.raises(sw.InputError, match="line 2: A formula here has no stored value"):
        sw.read_lexicon(path)
    assert described(sw.read_lexicon(path, frequency=False)) == "cat=k æ t*1"


def test_american_ipa_runs_in_trace(saved):
    model = sw.Trace(saved("blot\t/ˈbɫɑt/\nsnawb\t/ˈsnɔb/\nglerk\t/ˈɡɫɝk/"))
    assert list(model.recognize(["-bɫɑt-", "-snɔb-"]).parse) == ["blot", "snawb"]


def test_the_first_releases_files_open_with_whatever_symbols_they_hold(saved):
    path = saved(
        '\ufeffword,pronunciation,frequency\r\na,"b l "" a I m",2\r\nb,ˈ% V - n ˈa !,1\r\n'
    )
    assert described(sw.read_lexicon(path)) == 'a=b l " a I m*2|b=ˈ% V - n ˈa !*1'


def test_a_lexicon_may_be_as_large_as_the_limit(saved, monkeypatch):
    monkeypatch.setattr(limits, "WORDS", 3)
    assert len(sw.Trace(saved("ba 1\nbi 1\nbu 1\n")).lexicon) == 4
    assert len(sw.read_lexicon(saved("ba 1\nbi 1\nbu 1\n- 1\n"))) == 4
    with pytest.raises(sw.InputError, match="The limit is 3"):
        sw.read_lexicon(saved("ba 1\nbi 1\nbu 1\nda 1\n"))
