"""A table as people save it gives the lexicon of a clean one, or an error with its line."""

import os
import subprocess
import sys
import unicodedata
import zipfile

import openpyxl
import pytest

import spokenword as sw
from spokenword import Entry, files
from spokenword.files import text

CLEAN = "word,pronunciation,frequency\ncafé,k æ f eɪ,1234.5\nnull,n ʌ l,0.25\ngo,g əʊ,23248\n"
ENTRIES = (
    Entry("café", ("k", "æ", "f", "eɪ"), 1234.5),
    Entry("null", ("n", "ʌ", "l"), 0.25),
    Entry("go", ("g", "əʊ"), 23248),
)
SEMICOLONS = CLEAN.replace(",", ";")
BODY = CLEAN.partition("\n")[2]
SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "NFD": unicodedata.normalize("NFD", CLEAN),
    "no-break spaces": CLEAN.replace(" ", "\xa0").replace("null", "null\xa0"),
    "script g": CLEAN.replace("g əʊ", "ɡ əʊ"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "point groups": SEMICOLONS.replace("1234.5", "1.234,5").replace("0.25", "0,25"),
    "comma groups": CLEAN.replace("1234.5", '"1,234.5"').replace("23248", '"23,248"'),
    "space groups": CLEAN.replace("23248", "23\u202f248"),
    "title": "My words, with pronunciation\nSaved,1 May\n\n" + CLEAN,
    "separator hint": "sep=;\n" + SEMICOLONS,
    "blank rows": CLEAN.replace("\n", "\n,,\n\n"),
    "comments": "# my words\n" + CLEAN + "# the end\n",
    "padding": CLEAN.replace(",", " , ").replace("\n", ",,\n"),
    "synonyms": "Spelling,IPA,Freq (per million)\n" + BODY,
    "header twice": CLEAN.replace("null", "word,pronunciation,frequency\nnull"),
    "order and extras": ",FREQUENCY,Notes,Pronunciation,Word\n"
    '0,1234.5,"a\nb",kæfeɪ,café\n1,0.25,,nʌl,null\n2,23248,,gəʊ,go',
    "slashes": "word,ipa,freq\ncafé,/kæ.feɪ/,1234.5\nnull,[nʌl],.25\ngo,/ɡəʊ/,2.3248E+04\n",
    "no header": BODY,
    "no header, swapped": "k æ f eɪ\tcafé\t1234.5\nn ʌ l\tnull\t0.25\ng əʊ\tgo\t23248\n",
    "bars, no header": BODY.replace(",", "|").replace(".", ","),
    "spaces": CLEAN.replace(",", "  "),
    "spaces, no header": BODY.replace(",", " ").replace(".", ","),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_saved_table_is_the_clean_one(saved, content):
    assert sw.read_lexicon(saved(content)).entries == ENTRIES


HEADER = "word,pronunciation,frequency\n"
BROKEN = {
    "legacy encoding": ((HEADER + "a,a,1\ncafé,kafe,1").encode("cp1252"), "line 3: .*UTF-8"),
    "UTF-16 with no mark": (HEADER.encode("utf-16-le"), "line 1: .*UTF-8"),
    "IPA lost on saving": (HEADER + "ship,? ? p,1", "line 2: .*turns IPA into"),
    "empty": ("", "no rows"),
    "header only": (HEADER, "no rows"),
    "no pronunciation": (HEADER + "a,a,1\n\nb,,1", "line 4: 'b' has no pronunciation"),
    "not a number": (HEADER + "a,a,1\nb,b,nan", "line 3: .*'nan' is not a number"),
    "no frequency": (HEADER + "a,a,1\nb,b", "line 3: The frequency is missing"),
    "negative": (HEADER + "a,a,-1", "line 2: .*negative"),
    "overflow": (HEADER + "a,a,1e999", "line 2: .*too large"),
    "bare decimal comma": (HEADER + "a,a,1,5", "line 2: The row has 4 cells"),
    "unclear mark": ("word;ipa;freq\na;a;7\nb;b;1.234", "line 3: .*decimal="),
    "two marks": ("word;ipa;freq\na;a;1.5\nb;b;2,5\nc;c;3.5", "line 3: .*decimal mark"),
    "open quote": (HEADER + 'a,a,1\n"b,b,1\nc,c,1', "line 3: A quotation mark"),
    "two pronunciations": (HEADER + 'a,"ə, eɪ",1', "line 2: .*row of its own"),
    "line break": (HEADER + 'a,"ə\neɪ",1', "line 2: .*line break"),
    "word or phoneme": ("sh i p\nch a t", "line 1: Lines may start"),
    "pronunciation first": ("flæg flag\ntɜːn turn", "line 1: .*before the word.*pronunciation="),
    "too wide": (HEADER + "a," * 1001, "line 2: Too many columns"),
    "long word": (HEADER + f"a,{'a' * 65},1", "line 2: .*at most 64"),
    "rival columns": ("word,ipa,arpabet\na,ə,AH", "line 1: 'ipa' and 'arpabet'"),
    "unknown header": ("Wort,Lautung,Anzahl\nja,j a,3", "line 1: .*pronunciation="),
    "either column": ("cat,kat\ndog,dog", "line 1: .*several ways"),
    "formula damage": (HEADER + "#NAME?,ɪ ʃ,1", "line 2: A spreadsheet"),
    "spaced or not": (HEADER + "a,sh i p,1\nb,kat,1", "line 3: .*spaced="),
}


@pytest.mark.parametrize(("content", "message"), BROKEN.values(), ids=BROKEN)
def test_an_error_gives_the_file_the_line_and_the_cause(saved, content, message):
    with pytest.raises(sw.InputError, match=rf"file\.csv.*{message}"):
        sw.read_lexicon(saved(content))


def test_arguments_settle_what_a_file_leaves_open(saved):
    path = saved("Wort;Lautung;Anzahl\nja;j a;1.234\n")
    names = {"word": "Wort", "pronunciation": "lautung", "frequency": "Anzahl"}
    assert sw.read_lexicon(path, **names, decimal=",").entries == (Entry("ja", ("j", "a"), 1234),)
    assert sw.read_lexicon(path, **names, decimal=".").entries[0].frequency == 1.234
    with pytest.raises(sw.InputError, match="Did you mean 'Lautung'"):
        sw.read_lexicon(path, pronunciation="Lautng")
    swapped = sw.read_lexicon(saved("kat,cat\n"), pronunciation=1, word=2)
    assert swapped.entries == (Entry("cat", ("k", "a", "t")),)
    assert sw.read_lexicon(saved(CLEAN), frequency=False).entries[0].frequency == 1


def test_a_column_that_may_be_the_frequency_is_named(saved):
    with pytest.warns(files.FileWarning, match=r"'Freq \(Zipf\)'"):
        lexicon = sw.read_lexicon(saved("word,ipa,Freq (Zipf)\na,ə,7.3\n"))
    assert lexicon.entries[0].frequency == 1


def test_a_title_with_no_header_under_it_is_named(saved):
    with pytest.warns(files.FileWarning, match="'My words', is taken for a title"):
        assert sw.read_lexicon(saved("My words\n" + BODY)).entries == ENTRIES


def test_words_that_look_like_values_or_column_names_stay_words(saved):
    words = ["null", "nan", "true", "NA", "007", "pronunciation", "word", "'em"]
    body = "".join(f"{word},n ʌ l\n" for word in words)
    for content in (body, "word,pronunciation\n" + body):
        assert [entry.word for entry in sw.read_lexicon(saved(content))] == words


def test_a_word_with_no_spelling_is_named_by_its_pronunciation(saved):
    lexicon = sw.read_lexicon(saved("^br^pt 37\nSip 2\nSip 3\n- 1000\n", "slex"))
    assert [(e.word, e.frequency) for e in lexicon] == [
        ("^br^pt", 37),
        ("Sip", 2),
        ("Sip", 3),
        ("-", 1000),
    ]
    lexicon = sw.read_lexicon(saved("k æ t\nk eɪ t\n#\n"))
    assert [entry.word for entry in lexicon] == ["kæt", "k eɪ t", "-"]


def test_a_pronouncing_dictionary_with_numbered_variants(saved):
    lexicon = sw.read_lexicon(saved(';;; notes\nA  AH0\nA(2)  EY1\n"QUOTE  K W OW1 T # rare\n'))
    assert [entry[:2] for entry in lexicon] == [
        ("A", ("AH",)),
        ("A", ("EY",)),
        ('"QUOTE', ("K", "W", "OW", "T")),
    ]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook(tmp_path):
    rows = [["Title"], [], [None, "Word", "IPA", "Freq"], [None, True, "truː", 1.234]]
    path = workbook(tmp_path / "a.xlsx", notes=[["By me"]], words=rows)
    assert sw.read_lexicon(path).entries == (Entry("true", ("t", "r", "uː"), 1.234),)
    path = workbook(path, first=rows, second=[*rows, [None, "x", None, 2]])
    with pytest.raises(sw.InputError, match="'first', 'second'"):
        sw.read_lexicon(path)
    with pytest.raises(sw.InputError, match="line 5: 'x' has no"):
        sw.read_lexicon(path, sheet="second")


def test_a_damaged_or_swollen_workbook_is_refused(saved):
    path = saved(CLEAN, "a.xlsx")
    with pytest.raises(sw.InputError, match="not a readable"):
        sw.read_lexicon(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(text.FILE_BYTES + 1))
    with pytest.raises(sw.InputError, match="64,000,000 bytes when unpacked"):
        sw.read_lexicon(path)


def test_an_oversized_file_is_refused(saved):
    path = saved(CLEAN)
    os.truncate(path, text.FILE_BYTES + 1)
    with pytest.raises(sw.InputError, match="64,000,000 bytes"):
        sw.read_lexicon(path)
    with pytest.raises(sw.InputError, match="1,100,000 lines"):
        sw.read_lexicon(saved("a 1\n" * (text.LINES + 1)))


def test_a_wrong_name_suggests_the_right_one(saved):
    with pytest.raises(sw.InputError, match="Did you mean 'english'"):
        sw.read_lexicon("Englsh")
    path = saved(CLEAN, "my-words.csv")
    with pytest.raises(sw.InputError, match=r"Did you mean .*my-words\.csv"):
        sw.read_lexicon(path.with_name("mywords.csv"))
    with pytest.raises(sw.InputError, match="is a folder"):
        sw.read_lexicon(path.parent)


@pytest.mark.parametrize("name", ["trace", "british6k"])
def test_a_shipped_lexicon_reads_the_same_by_name_and_by_path(name):
    path = files.shipped.DATA / f"lexicons/{name}.tsv"
    assert sw.read_lexicon(path).entries == sw.read_lexicon(name).entries


def test_reading_text_imports_nothing_heavy(saved):
    code = (
        "import sys, spokenword as sw; sw.read_lexicon('trace'); sw.read_lexicon(sys.argv[1]);"
        "assert not {'pandas', 'numba', 'openpyxl'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code, saved(CLEAN)], check=True)


def test_an_unknown_header_is_not_read_as_a_word_when_columns_are_numbered(saved):
    path = saved("Wort;Aussprache\nSchaf;ʃaːf\nFall;fal\n")
    with pytest.raises(sw.InputError, match="line 1: 'Aussprache' looks like a heading"):
        sw.read_lexicon(path, word=1, pronunciation=2)
    assert len(sw.read_lexicon(path, word="Wort", pronunciation="Aussprache")) == 2
