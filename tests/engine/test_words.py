from fractions import Fraction

import pytest

from woundcard.engine import words


def test_figures_take_a_true_minus():
    assert (words.change(5, -2), words.signed(0), words.signed(-1)) == ("5 → −2", "+0", "−1")
    assert [words.added(term) for term in (3, 0, -2)] == [" + 3", "", " − 2"]


def test_lists_and_counts():
    assert [words.listed("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [words.counted(size, "die", "dice") for size in (1, 2)] == ["1 die", "2 dice"]


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (0, "0 s"),
        (66, "1 min 6 s"),
        (3_600, "1 hour"),
        (5_400, "1 h 30 min"),
        (183_660, "2 days 3 h"),
    ],
)
def test_durations(seconds, text):
    assert words.duration(seconds) == text


def test_ordinals():
    assert [words.ordinal(n) for n in (4, 11, 21, 23, 112)] == [
        "fourth",
        "11th",
        "21st",
        "23rd",
        "112th",
    ]


def test_only_a_certainty_reads_as_none_or_all():
    shares = (0, Fraction(1, 10**6), Fraction(1, 8), 1 - Fraction(1, 10**6), 1)
    assert list(map(words.percent, shares)) == ["0%", "<0.1%", "12.5%", ">99.9%", "100%"]
