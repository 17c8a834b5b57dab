"""Numbers, spans of time and lists, as the card writes them."""

from collections.abc import Iterable
from fractions import Fraction

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY


def figure(number: int) -> str:
    """`-2` with a true minus sign."""
    return str(number) if number >= 0 else f"−{-number}"


def signed(number: int) -> str:
    """A modifier: `+3`, `+0` or `−2`."""
    return f"+{number}" if number >= 0 else figure(number)


def added(number: int) -> str:
    """A term that follows another in a sum: ` + 3`, ` − 2`, or nothing for 0."""
    return f" {'+' if number > 0 else '−'} {abs(number)}" if number else ""


def change(before: int, after: int) -> str:
    """`5 → −2`."""
    return f"{figure(before)} → {figure(after)}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 round`, `3 rounds`."""
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *leading, final = list(items) or [""]
    return f"{', '.join(leading)} {last} {final}" if leading else final


def titled(identifier: str) -> str:
    """`broken_arm` as `Broken arm`."""
    return identifier.replace("_", " ").capitalize()


def duration(seconds: int) -> str:
    """A span in its two largest units: `2 days 3 h`, `1 h 30 min`, `8 hours`, `12 s`."""
    days, hours = seconds // DAY, seconds % DAY // HOUR
    minutes = seconds % HOUR // MINUTE
    if days:
        return counted(days, "day") + (f" {hours} h" if hours else "")
    if hours:
        return f"{hours} h {minutes} min" if minutes else counted(hours, "hour")
    if minutes:
        return f"{minutes} min" + (f" {seconds % MINUTE} s" if seconds % MINUTE else "")
    return f"{seconds} s"


def ordinal(number: int) -> str:
    """`fourth`, or `23rd` past the tenth."""
    names = "first second third fourth fifth sixth seventh eighth ninth tenth"
    if 1 <= number <= 10:
        return names.split()[number - 1]
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def percent(share: Fraction) -> str:
    """A chance to one decimal. Only a certainty reads 0% or 100%."""
    thousandths = (share * 2000 + 1) // 2  # A half rounds up, as people do it.
    if thousandths == 0 and share > 0:
        return "<0.1%"
    if thousandths == 1000 and share < 1:
        return ">99.9%"
    return f"{thousandths / 10:g}%"
