"""Messages, their catalogue, and the command line's language."""

import json
import marshal
import pickle
import re
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from string import Formatter

import pytest
import update_catalogues

from unshuffle import ParseError, Problem, Solution, Stage, UnsolvableError, cube, tiles
from unshuffle.batch import solve_all
from unshuffle.errors import OptionError, VerificationError, within
from unshuffle.messages import (
    LANGUAGES,
    _,
    lines,
    listing,
    message_in,
    ngettext,
    pgettext,
    sentences,
    translate,
    user_language,
)
from unshuffle.messages.catalogue import catalogue
from unshuffle.messages.identities import identified, identity_of
from unshuffle.text import without_options

CANCELLED = _("Cancelled.")
EXAMPLES = [
    (CANCELLED, "Cancelled.", "中止しました。"),
    (pgettext("table", "built"), "built", "作成済み"),
    (ngettext("{count:,} move", "{count:,} moves", 1), "1 move", "1手"),
    (ngettext("{count:,} move", "{count:,} moves", 1200), "1,200 moves", "1,200手"),
    (_("In {part}:"), "In {part}:", "{part}："),
    (_("In {part}:").format(part=_("memory"), unused=1), "In memory:", "メモリ："),
    (_("In {part}:", part="memory {x}"), "In memory {x}:", "memory {x}："),
    (_("Wrote {path}.", path=Path("a.csv")), "Wrote a.csv.", "a.csv に書き出しました。"),
    (sentences(CANCELLED, None, "A.", "", "B."), "Cancelled. A. B.", "中止しました。A. B."),
    (sentences(_("In {part}:"), "A.").format(part=_("memory")), "In memory: A.", "メモリ：A."),
    (lines(CANCELLED, "", "^"), "Cancelled.\n^", "中止しました。\n^"),
    (listing("U", "R", _("memory")), "U, R and memory", "U、Rとメモリ"),
    (_("Not in the catalogue: {n}", n=1), "Not in the catalogue: 1", "Not in the catalogue: 1"),
    ("Cancelled.", "Cancelled.", "Cancelled."),
]


@pytest.mark.parametrize(("message", "english", "japanese"), EXAMPLES)
def test_a_message_is_english_that_can_be_translated(message, english, japanese):
    stored = identified(english, json.loads(json.dumps(identity_of(message))))
    for each in (message, pickle.loads(pickle.dumps(message)), stored):
        assert (each, translate(each, "en"), translate(each, "ja")) == (english, english, japanese)


def test_errors_keep_their_messages_and_records_are_plain():
    with pytest.raises(ParseError) as caught, within(_("memory")):
        raise ParseError.at("R U", 2, CANCELLED)
    unsolvable = UnsolvableError([Problem(CANCELLED), Problem(CANCELLED)])
    for error, japanese in (
        (caught.value, "メモリ：3文字目：中止しました。"),
        (unsolvable, "中止しました。中止しました。"),
        (VerificationError(CANCELLED), "中止しました。表か証明に"),
    ):
        copy = pickle.loads(pickle.dumps(error))
        assert translate(copy.message, "ja").startswith(japanese)
        assert (str(copy), type(str(copy))) == (error.message, str)
    solution = Solution(moves="", length=0, stages=(Stage(CANCELLED, "", CANCELLED),))
    assert {type(text) for text in solution.to_dict()["stages"][0].values()} == {str, type(None)}
    assert type(unsolvable.to_dict()["problems"][0]["message"]) is str


def test_a_message_survives_a_batch_s_processes():
    with pytest.raises(OptionError) as caught:
        list(solve_all(tiles.solve, ["1 2/3 0"], workers=1, tables="huge"))
    assert "'huge' は使えません" in translate(caught.value.message, "ja")


def test_options_are_dropped_by_msgid_and_not_by_a_user_s_text():
    kept = without_options(sentences(_("Wrote {path}.", path="a. --b"), _("See --help.")))
    assert translate(kept, "ja") == "a. --b に書き出しました。"
    alone = sentences(_("Column {column}:", column=1), _("See --help."))
    assert without_options(alone) == alone


def test_no_catalogue_is_read_for_english():
    script = (
        "import sys; from unshuffle import cube; from unshuffle.cli import main;"
        "main.run(['cube', 'solve', 'R']); main.run(['cube', 'solve', 'R?']);"
        "print({'unshuffle.messages.catalogue', 'psutil'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "R'\nset()\n"


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ("", "en"),
        ("LANG=ja_JP.UTF-8", "ja"),
        ("LANG=ja.UTF-8 LC_MESSAGES=", "ja"),
        ("LANG=ja_JP LC_MESSAGES=de_DE", "en"),
        ("LC_MESSAGES=en_GB LC_ALL=ja_JP", "ja"),
        ("LANG=en_US LANGUAGE=fr:ja:en", "ja"),
        ("LANG=ja_JP LANGUAGE=en:ja", "en"),
        ("LC_ALL=C LANGUAGE=ja", "en"),
    ],
)
def test_the_user_s_language(monkeypatch, settings, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for setting in settings.split():
        monkeypatch.setenv(*setting.split("="))
    assert user_language() == language


@pytest.mark.parametrize(
    ("encoding", "told"),
    [("utf-8", "'nil' というファイルはありません。\n"), ("ascii", "There is no file 'nil'.\n")],
)
def test_a_command_speaks_the_user_s_language_if_it_can(spawn, tmp_path, encoding, told):
    env = {"LANGUAGE": "ja", "LC_ALL": "C.UTF-8", "PYTHONIOENCODING": encoding}
    command = spawn("cube", "solve", "--batch", "nil", env=env, cwd=tmp_path, encoding="utf-8")
    assert command.communicate() == ("", told)


def test_json_stays_english(cli, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    assert "秒数" in cli("cube", "solve", "R", "--time", 0).stderr
    record = json.loads(cli("cube", "solve", "R", "--time", 0, "--json").stdout)
    assert record["problems"][0]["message"].startswith("time must be a number of seconds")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(*templates):
    """Text with a lone brace is never formatted, and so has none."""
    try:
        fields = {field[1:] for each in templates for field in Formatter().parse(each)}
    except ValueError:
        return set()
    return {field for field in fields if field[0] is not None}


@pytest.fixture(scope="module")
def in_source():
    return update_catalogues.extract()


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_catalogue_matches_the_source(in_source, language):
    """scripts/update_catalogues.py adds what is missing, and drops what is obsolete."""
    po = update_catalogues.read(update_catalogues.PACKAGE / f"messages/{language}.po")
    done = [each for each in po if each.id and update_catalogues.is_translated(each)]
    assert {(each.context, each.id) for each in done} == {
        (each.context, each.id) for each in in_source
    }
    assert len(done) == len(po)
    assert not po.obsolete
    for each in done:
        assert not each.fuzzy, each.id
        expected = placeholders(*forms(each.id))
        assert all(placeholders(form) == expected for form in forms(each.string)), each.id
    as_babel_reads = {(each.context, forms(each.id)[0]): forms(each.string) for each in done}
    assert {key: each.forms for key, each in catalogue(language).entries.items()} == as_babel_reads


def test_a_sentence_that_names_an_option_is_a_message_of_its_own(in_source):
    """The app drops such a message whole."""
    mixed = [
        text
        for message in in_source
        if Path(message.locations[0][0]).parent.name != "cli"
        for text in forms(message.id)
        if re.search(r"(?<!\S)--[a-z]", text) and re.search(r"\. \S", text)
    ]
    assert not mixed


def test_public_values_hold_plain_strings_and_keep_their_messages_through_a_pickle():
    seen = []
    verdict = cube.check("Y" + cube.Cube().colours[1:])
    solution = cube.solve("R U", method="beginner", progress=seen.append)
    # marshal, like YAML and XML-RPC, refuses a subclass of str.
    marshal.dumps(
        [asdict(verdict), verdict.suggestion, verdict.advice, asdict(solution), seen[0].task]
    )
    copy = pickle.loads(pickle.dumps(verdict.problems[0]))
    assert vars(copy) == {"message": verdict.problems[0].message, "stickers": copy.stickers}
    assert type(copy.message) is str
    assert "枚" in translate(message_in(copy), "ja")
