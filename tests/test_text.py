import textwrap
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forensic_report.text.document import Document
from forensic_report.text.habits import parse_habit

PROSE = 'I didn\'t see Dr. Smith at the café. "Go home," he said -- so I went. It was a well-known place...\n\nThe end'


def sentences(text, unit="sentences"):
    return [text[sentence[0].start : sentence[-1].end] for sentence in Document(text, unit).sentences]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t re-enter", ["don't", "re-enter"]),
        ("at 3.30 p.m., £1,000", ["at", "3.30", "p.m", "1,000"]),
        ("yes—no--maybe - so", ["yes", "no", "maybe", "so"]),
        ("'the dogs' bowls'", ["the", "dogs", "bowls"]),
        ("ﬁne ex\u00adample", ["fine", "example"]),
        ("😀 ?! _", []),
    ],
)
def test_what_a_word_is(text, words):
    assert Document(text).words == words


def test_sentences_end_at_stops_and_blank_lines():
    assert sentences(PROSE) == [
        "I didn't see Dr. Smith at the café.",
        '"Go home," he said -- so I went.',
        "It was a well-known place...",
        "The end",
    ]


def test_lines_can_be_the_unit():
    assert sentences("One. Two\r\nthree\n\n***\nfour", "lines") == ["One. Two", "three\n\n***", "four"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: (
            text.replace("'", "’").replace('"Go', "“Go").replace(',"', ",”").replace("--", "—").replace("...", "…")
        ),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace(" ", "\u00a0").replace(".\u00a0", ".  "),
        lambda text: "\n\n".join(textwrap.fill(paragraph, 40) for paragraph in text.split("\n\n")),
    ],
)
def test_how_a_text_was_saved_changes_no_count(resave):
    clean, other = Document(PROSE), Document(resave(PROSE))
    assert other.words == clean.words
    assert other.sentence_lengths.tolist() == clean.sentence_lengths.tolist()
    assert other.word_tags == clean.word_tags


@pytest.mark.parametrize(
    ("habit", "counts"),
    [
        ("short-words", [3, 2]),  # The, old, an; I'm, in
        ("three-four-letters", [3, 1]),  # The, old, lady; café
        ("initial-vowel", [4, 3]),  # old, opened, an, envelope; I'm, in, a
        ("short-or-initial-vowel", [5, 3]),
        ("short-words + initial-vowel", [5, 3]),
        ("initial-vowel - short-words", [2, 1]),
        ("nouns", [2, 1]),
        ("articles", [2, 1]),
    ],
)
def test_habits_against_a_hand_count(habit, counts):
    document = Document("The old lady opened an envelope. I'm in a café.")
    assert parse_habit(habit, {"articles": ["a", "an", "the"]}).count(document).tolist() == counts


def test_the_tagger_reads_context():
    assert parse_habit("nouns", {}).count(Document("They will walk. The walk was long.")).tolist() == [0, 1]


@given(st.one_of(st.text(), st.text("ab.?! \n\r'’-\"…1,\u0301\u00ad")))
def test_any_text_is_cut_without_loss(text):
    document = Document(text)
    ends = [0, *(token.end for token in document.tokens)]
    assert all(end <= token.start < token.end for end, token in zip(ends, document.tokens, strict=False))
    assert document.sentence_lengths.sum() == len(document.words) == len(document.word_tags)
    assert (document.sentence_lengths > 0).all()
    if document.words:
        assert [token for sentence in document.sentences for token in sentence] == document.tokens
        assert len(parse_habit("short-or-initial-vowel", {}).count(document)) == len(document.sentences)


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Jones met D.C. Smith at 3 p.m. on Monday.| See No. 55 for it.",
        "At 3 p.m. I left.| He came at 4 p.m.| Then he went to bed.| Harker drove the car.| So did I.| What?",
        "i went home... then left.| it was late.| Well...| Nobody came.",
        '"Stop!" he said.| He said "go."| And I did.| See www.example.org or a.txt now.|The end.',
        "Det. Sgt. J. Maddox lives on High St.| He likes tea, cake, etc. and so do I.",
        "My account\n|I was at home all that evening and did not go out until the\nMonday morning.\n"
        "|Items\n|• a coat\n|• a hat",
        "on my way\n|did you remember to bring the keys for the van\n|ok\n|see you there",
        "He left. .|Then I did.",
        "he left.|nobody saw.|Why?|ask Mr.Smith,Ph.D or jo.lee@mail.example.com about .5 of it.|see notes.final.pdf",
    ],
)
def test_sentences_as_a_linguist_would_cut_them(marked):
    assert sentences(marked.replace("|", "")) == [sentence.strip() for sentence in marked.split("|")]


def test_a_long_statement_with_no_punctuation_is_cut_at_its_main_clauses():
    clauses = ["i went down the road", "and then he said that we should go home", "so we left when they came"] * 15
    assert sentences(" ".join(clauses)) == clauses


@given(st.integers(40, 130))
def test_wrapping_at_any_width_moves_no_boundary(width):
    text = (Path(__file__).parent / "real_files/statement.txt").read_text(encoding="utf-8")
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))
    assert Document(wrapped).sentence_lengths.tolist() == Document(text).sentence_lengths.tolist()
