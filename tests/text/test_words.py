import json
import re

import pytest

from tenphases import BadRecord, Game, IllegalMove
from tenphases.engine.record_file import read_record_bytes
from tenphases.text import LANGUAGES, explain, messages, pick_language, plural_form, say
from tenphases.web.files import page_files
from tests.needs import ROOT

PACKAGE = ROOT / "src" / "tenphases"


def forms(message):
    return list(message.values()) if isinstance(message, dict) else [message]


def arguments(message):
    return {name for form in forms(message) for name in re.findall(r"\{(\w+)", form)}


def source(folder, pattern):
    return "\n".join(file.read_text("utf-8") for file in (PACKAGE / folder).rglob(pattern))


def test_both_languages_have_every_key_with_the_same_arguments():
    english, russian = map(messages, LANGUAGES)
    assert english.keys() == russian.keys()
    differing = [
        k for k in english if arguments(english[k]) - {"count"} != arguments(russian[k]) - {"count"}
    ]
    assert differing == []


@pytest.mark.parametrize(
    ("language", "needed"), [("en", {"one", "other"}), ("ru", {"one", "few", "many"})]
)
def test_every_plural_has_its_languages_forms(language, needed):
    plurals = [message for message in messages(language).values() if isinstance(message, dict)]
    assert plurals
    assert all(message.keys() == needed for message in plurals)


def test_russian_plurals():
    counts = [0, 1, 2, 4, 5, 11, 12, 14, 21, 22, 111, 101]
    expected = "many one few few many many many many one few many one"
    assert [plural_form("ru", count) for count in counts] == expected.split()


def test_no_russian_line_puts_a_player_in_the_gendered_past_tense():
    past = re.compile(r"\{(name|target)\} (не |уже )?[а-яё]+(л|ла|лся|лась)\b")
    assert [
        key for key, message in messages("ru").items() if any(map(past.search, forms(message)))
    ] == []


@pytest.mark.parametrize(
    "retired",
    [
        r"(?<!по )\bкруг(а|у|е|и|ом|ов|ам|ами|ах)?\b",  # players say it for a round, not a circle
        r"основател",  # with «компания», the founder of a firm
        r"\bвы(ходит|ходят|ходите|шел|шла|йдет|йдете)\b",  # going out would read as quitting
        r"\bвыход за\b|\bбез выхода\b|\bвыйдите(?! из)",
        r"\bвойти\b|\bвхода?\b",  # there is no login
        r"поблажк",
    ],
)
def test_no_russian_line_has_a_retired_word(retired):
    found = re.compile(retired, re.IGNORECASE).search
    assert [key for key, message in messages("ru").items() if any(map(found, forms(message)))] == []


def test_every_refusal_has_words():
    kinds = "Refusal IllegalMove BadRecord UnknownToken Forbidden NotFound Conflict Damaged "
    kinds += "Question Rate rate TooOften"
    raised = rf'(?:{kinds.replace(" ", "|")})\(\s*(?:\w+, )?"(\w+)"'
    codes = set(re.findall(raised, source("", "*.py")))
    assert len(codes) > 110
    assert {f"refusal.{code}" for code in codes} - messages("en").keys() == set()


def test_the_page_and_its_words_match():
    page = source("web", "*.js")
    named = set(re.findall(r'"(page\.[\w.]+)"', page))
    families = tuple(re.findall(r"`(page\.[\w.]+)\$\{", page))
    written = {key for key in messages("en") if key.startswith("page.")}
    assert named - written == set()
    assert {key for key in written - named if not key.startswith(families)} == set()


def test_the_page_fills_in_every_argument_of_the_words_that_it_names():
    calls = re.findall(r'say\(\s*"([\w.]+)"(?:,\s*\{([^{}]*)\})?,?\s*\)', source("web", "*.js"))
    assert len(calls) > 500
    unfilled = {
        key
        for key, given in calls
        if "..." not in given and arguments(messages("en")[key]) - {*re.findall(r"\w+", given)}
    }
    assert unfilled == set()


def test_a_refusal_teaches_the_game():
    refusal = IllegalMove("run_needs", numbers=[2, 8])
    assert explain("en", refusal) == "That run needs a 2 or an 8."
    assert explain("ru", refusal) == "К этому порядку подходит 2 или 8."


def test_a_card_that_was_worth_keeping_is_said_to_wait_for_another_of_its_number():
    details = {"card": "R12", "wanted": ["9", "12"]}
    assert [say(language, "review.why.narrower", **details) for language in LANGUAGES] == [
        "The red 12 could still have helped the phase, together with a 9 or another 12.",
        "Для фазы могла пригодиться красная 12, если бы к ней пришла 9 или ещё одна 12.",
    ]


def test_a_bad_record_is_explained_with_its_place():
    refusal = BadRecord("not_in_hand", round=3, move=14, card="R7")
    assert explain("en", refusal) == (
        "This record is damaged, at move 14 of round 3. That move is refused: “You have no red 7.”"
    )


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        (["ru-RU"], "ru"),
        ([None, "ru_RU.UTF-8"], "ru"),
        (["Russian_Russia"], "ru"),
        (["de", "en"], "en"),
        ([], "en"),
    ],
)
def test_the_language_is_picked_from_tags_and_locales(wishes, language):
    assert pick_language(wishes) == language


def test_the_page_is_sent_every_family_of_words_that_it_picks_from():
    picked = set(re.findall(r"say\(\s*`(\w+)\.", source("web", "*.js")))
    sent = json.loads(page_files()["text/en.json"])
    assert {key for key in messages("en") if key.partition(".")[0] in picked} <= sent.keys()
    assert "refusal.draw_first" in sent and "help.hint" not in sent


@pytest.mark.parametrize(
    ("saved", "start"),
    [
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "This is not a game record"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00", "This is not a game record"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "This is not a game record"),
        (b"%PDF-1.1\n1 0 obj", "This is not a game record"),
        (b'{"name": "a package", "version": "1.0.0"}', "This is not a game record"),
        (b"{\\rtf1\\ansi Hello}", "This is not a game record"),
        (b"{}", "This is not a game record"),
        (b"", "This is not a game record"),
        (b" " * 2_000_001, "This is not a game record"),
        ('{"version": 1, "players": ["Аня"'.encode("cp1251"), "This is not a game record, or"),
        (b'{"version": 1, "players": [', "This is not a game record, or it is damaged or cut"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_file_is_first_said_to_be_no_record_or_a_damaged_one(saved, start):
    with pytest.raises(BadRecord) as raised:
        Game.from_record(read_record_bytes(saved))
    assert explain("en", raised.value).startswith(start)
