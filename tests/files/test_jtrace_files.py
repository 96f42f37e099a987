"""jTRACE's lexicons and parameters, and the C program's parameter file."""

import math

import pytest

import spokenword as sw
from spokenword import Entry, files

pytestmark = pytest.mark.filterwarnings("error::spokenword.files.FileWarning")
START = "<?xml version='1.0'?>\r<lexicon xmlns='http://xml.netbeans.org/examples/targetNS'>\r"
LEXEME = "<lexeme> <phonology> bit </phonology> <frequency> 1.001</frequency></lexeme>\r"


def test_a_lexicon_keeps_its_order_repeats_and_labels(saved):
    more = "<lexeme><phons>tʃi</phons><label>chi</label></lexeme>"
    lexicon = sw.read_lexicon(saved(START + LEXEME + more + LEXEME + "</lexicon>", "a.jt"))
    bit = Entry("bit", ("b", "i", "t"), 1.001)
    assert lexicon.entries == (bit, Entry("chi", ("t", "ʃ", "i"), 0), bit)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (START + LEXEME, "line 3: The closing tag </lexicon> is missing"),
        (START + LEXEME.replace("1.001", "i") + "</lexicon>", "line 3: .*'i' is not a number"),
        (START + "<lexeme><age>3</age></lexeme></lexicon>", "line 3: <age> is not supported"),
        (START + "</lexicon>", "line 2: <lexicon> holds no <lexeme>"),
        ('<!DOCTYPE a [\n<!ENTITY b "bit">]><lexicon>&b;</lexicon>', "line 2: .*not expanded"),
        ("<?xml version='1.0' encoding='none'?><lexicon/>", "line 1: The declared encoding"),
        ("<phonology/>", "line 1: .*no <lexicon>"),
        ("bit 3", "line 1: The XML is broken"),
    ],
)
def test_a_broken_lexicon(saved, content, message):
    with pytest.raises(sw.InputError, match=rf"a\.xml, {message}"):
        sw.read_lexicon(saved(content, "a.xml"))


def block(settings, extra=""):
    rows = [
        f"<Param><name>{name}</name><V>{value.replace('/', '</V><V>')}</V></Param>"
        for name, value in (setting.split("=") for setting in settings.split())
    ]
    return "\n".join(["<parameters>", *rows, extra, "</parameters>"])


def test_every_option_reaches_its_parameter(saved):
    settings = """alpha.IF=1 alpha.fp=.11 alpha.pw=.12 alpha.wp=.13 alpha.pf=0 gamma.f=.21
        gamma.p=.22 gamma.w=.23 decay.f=.31 decay.p=.32 decay.w=.33 rest.f=-.01 rest.p=-.02
        rest.w=-.03 min=-.4 max=.9 noiseSD=.5 stochasticity=.02 atten=.8 bias=.1
        lengthNormalization=1 FETSPREAD=3/6/6/6/6/6/9 spreadScale=1/1 nreps=1 user=me
        resting_frq_on=true resting_frq_scale=.06 resting_frq_constant=2
        weight_frq_on=true weight_frq_scale=.13 post_frq_on=true post_frq_constant=15
        resting_prim_on=true resting_prim_scale=.05 resting_prim_constant=2
        weight_prim_on=true weight_prim_scale=.14 post_prim_on=true post_prim_constant=16"""
    arguments = sw.read_parameters(saved(block(settings), "a.jt"))
    assert arguments["preset"] == "jtrace"
    assert sw.TraceParameters.create(**arguments) == sw.TraceParameters(
        feature_to_phoneme=0.11,
        phoneme_to_word=0.12,
        word_to_phoneme=0.13,
        feature_inhibition=0.21,
        phoneme_inhibition=0.22,
        word_inhibition=0.23,
        feature_decay=0.31,
        phoneme_decay=0.32,
        word_decay=0.33,
        floor=-0.4,
        ceiling=0.9,
        feature_rest=-0.01,
        phoneme_rest=-0.02,
        word_rest=-0.03,
        rest_constant=2,
        input_noise=0.5,
        processing_noise=0.02,
        attention_gain=0.8,
        attention_bias=0.1,
        length_normalization=True,
        spread=(3, 6, 6, 6, 6, 6, 9),
        frequency_rest=0.06,
        frequency_weight=0.13,
        frequency_decision=15,
        prime_rest=0.05,
        prime_weight=0.14,
        prime_decision=16,
        substeps=1,
    )


def test_an_option_whose_switch_is_off_is_off(saved):
    settings = "resting_prim_on=false resting_prim_scale=.06 post_frq_on=false post_frq_constant=15"
    with pytest.warns(files.FileWarning, match="resting_prim_scale = .06 is not applied"):
        arguments = sw.read_parameters(saved(block(settings), "a.jt"))
    assert arguments == {"preset": "jtrace", "prime_rest": 0, "frequency_decision": None}


@pytest.mark.parametrize(
    "settings",
    [
        *("alpha.if=0.5", "spreadScale=1/2", "deltaSlices=5", "slicesPerPhon=1", "nreps=2"),
        *("learningRate=0.1", "novelty=1", "min=low", "max=1/2", "post_frq_on=maybe"),
        "post_frq_constant=0 post_frq_on=true",
        "weight_frq_constant=2 weight_frq_on=true",
        "resting_prim_constant=2 resting_prim_on=true resting_frq_on=true",
    ],
)
def test_a_setting_that_cannot_be_used_is_named(saved, settings):
    with pytest.raises(sw.InputError, match=f"line 2: .*{settings.partition('=')[0]}"):
        sw.read_parameters(saved(block(settings), "a.jt"))


def test_a_script_gives_its_lexicon_and_names_the_rest(saved):
    lexicon = "<lexicon><lexeme><phonology>bit</phonology><prime>9</prime></lexeme></lexicon>"
    path = saved(
        f"<jt><script><action><set-parameters>{block('modelInput=-bit- fSlices=99', lexicon)}"
        "</set-parameters></action><iterate><arg><lexeme><phonology>pit</phonology></lexeme></arg>"
        "<instruction><action><set-k-value><exponent>7</exponent></set-k-value></action>"
        "</instruction></iterate></script></jt>",
        "a.jt",
    )
    with pytest.warns(files.FileWarning) as caught:
        arguments = sw.read_parameters(path)
    said = " ".join(str(warning.message) for warning in caught)
    for name in ("modelInput = -bit-", "fSlices = 99", "<set-k-value> 7", "primes of bit"):
        assert name in said
    assert [entry.word for entry in sw.Trace(**arguments).lexicon] == ["bit"]
    assert files.read_primes(path) == {"bit": 9}


PUBLISHED = """1 -0.3 3 0 0.3 0.1 1 1 15
1 1 1 1 1 1 1
-0.1 -0.1 -0.01
0.01 0.03 0.05
0 0 0.04
1 0 0.02 0 0.05 0 0.03 0 0
0.04 0.04 0.03
"""


def test_the_c_programs_file(saved):
    with pytest.warns(files.FileWarning, match="Luce k = 15.*thresholds 0, 0, 0.04"):
        published = sw.read_parameters(saved(PUBLISHED, "params"))
        scaled = sw.read_parameters(saved(PUBLISHED.replace("3 0 0.3", "3 0.02 0.3"), "params"))
    assert sw.TraceParameters(**published) == sw.Trace().parameters
    assert scaled["frequency_rest"] * math.log10(50) == pytest.approx(0.02 * math.log(50))
    with pytest.raises(sw.InputError, match="line 6: Not supported: gain FF = 2"):
        sw.read_parameters(saved(PUBLISHED.replace("1 0 0.02", "1 2 0.02"), "params"))
    with pytest.raises(sw.InputError, match="37 numbers, not 36"):
        sw.read_parameters(saved(PUBLISHED[:-5], "params"))


def lexicon_of(*lexemes):
    return f"<lexicon><lexeme>{'</lexeme><lexeme>'.join(lexemes)}</lexeme></lexicon>"


def test_a_dash_is_no_label(saved):
    path = saved(lexicon_of("<phonology>blat</phonology><label>-</label>"), "a.xml")
    assert sw.read_lexicon(path).entries[0].word == "blat"


@pytest.mark.parametrize("preset", [None, "jtrace"])
def test_a_letter_that_jtrace_lacks_is_not_taken_for_ipa(saved, preset):
    path = saved(lexicon_of("<phonology>blxkit</phonology>"), "a.jt")
    with pytest.raises(sw.InputError, match="no features for x"):
        sw.Trace(path, preset=preset)
    assert sw.Shortlist(path).run("blxkit").winner().word == "blxkit"


def test_older_files_have_lambdas_of_0(saved):
    assert sw.read_parameters(saved(block("lambda.f=0.0 lambda.w=0"), "a.jt")) == {
        "preset": "jtrace"
    }
    with pytest.raises(sw.InputError, match=r"lambda\.p = 0\.1 \(only 0\)"):
        sw.read_parameters(saved(block("lambda.p=0.1"), "a.jt"))


def test_frequency_settings_saved_under_the_primes_names_are_not_the_primes(saved):
    settings = "weight_frq_on=true weight_frq_scale=.13 resting_frq_on=false resting_frq_scale=0"
    path = saved(block(f"{settings} {settings.replace('frq', 'prim')}"), "a.jt")
    with pytest.warns(files.FileWarning, match="primes' settings are not applied"):
        k = sw.Trace(**sw.read_parameters(path)).parameters
    assert (k.frequency_weight, k.prime_weight, k.prime_rest) == (0.13, 0, 0.06)


def test_the_preset_scales_the_input_by_the_ceiling():
    ours = sw.Trace(phonology="table1", ceiling=0.8)
    scaled = ours.run(0.8 * ours.speech("-ba-").values, 40, 48)
    theirs = sw.Trace(preset="jtrace", ceiling=0.8).run("-ba-", 40, 48)
    assert (theirs.phonemes().values == scaled.phonemes().values).all()


LOOP = """<over-items-in-a-lexicon><use-a-newly-specified-lexicon>
<target-parameter>modelInput</target-parameter><arg><lexeme><phonology>1lat</phonology></lexeme>
<lexeme><phonology>grup</phonology></lexeme></arg></use-a-newly-specified-lexicon>
</over-items-in-a-lexicon>"""
SILENCES = "<instruction><action><add-silence-to-input-edges/></action></instruction>"
STEPS = "<from>d</from><to>t</to><number-of-steps>2</number-of-steps>"


def script(saved, loop):
    align = "<instruction><set-alignment><alignment>3</alignment></set-alignment></instruction>"
    settings = block("modelInput=-?ul- continuumSpec=pb3")
    return saved(f"<jt><script>{settings}<iterate>{loop}{align}</iterate></script></jt>", "a.jt")


@pytest.mark.parametrize(
    ("loop", "stimuli"),
    [
        ("", ["-?ul-"]),
        (LOOP, ["[p/b 0.5]lat", "grup"]),
        (LOOP + SILENCES, ["-[p/b 0.5]lat-", "-grup-"]),
        (
            f"<over-phoneme-continuum>{STEPS}</over-phoneme-continuum>",
            ["-[d/t 0]ul-", "-[d/t 1]ul-"],
        ),
    ],
)
def test_a_script_gives_the_stimuli_that_it_presents(saved, loop, stimuli):
    path = script(saved, loop)
    assert files.read_stimuli(path) == stimuli
    with pytest.warns(files.FileWarning) as caught:
        sw.read_parameters(path)
    assert f"modelInput = {', '.join(stimuli)} (" in str(caught[0].message)
    assert "align=9" in str(caught[0].message)
