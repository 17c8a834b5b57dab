"""Links: cards, their queues and their rulings, deflated into a URL's fragment."""

import base64
import re
import zlib
from urllib.parse import unquote

from attrs import evolve

from woundcard.engine import Refused
from woundcard.storage import reader, shapes
from woundcard.storage.formats import MAX_BYTES, decode, encode, fits
from woundcard.table import ancestry, jobs
from woundcard.table.exports import encounter_for_export, for_export
from woundcard.table.model import Table
from woundcard.table.viewers import EVERYTHING

MAX_LINK = 64 * 1024
MARK = "#card="
INVITE_MARK = "#live="
ONE_CARD = 450
"""A card's link drops the oldest of its past to stay this short, so that with an address it
takes under 500 characters."""
_MARKS_SENT = 6
_FEWEST_MARKS = 2
"""However long the link, a card's past keeps two marks: the sender's and the receiver's."""

# Mail and chat programs break a link with spaces, quote marks, escapes and invisible characters.
_GAP = r"[^A-Za-z0-9_-]"
_START = re.compile(f"{_GAP}{{0,20}}?".join(MARK))


def make_link(table: Table) -> str:
    """The `#…` part of a link to these cards."""
    for marks in range(_MARKS_SENT, _FEWEST_MARKS - 1, -1):
        cards = (evolve(card, past=ancestry.shortened(card.past, marks)) for card in table.cards)
        text = encode({"table": shapes.write(evolve(table, cards=tuple(cards)))})
        deflated = zlib.compress(text.encode(), 9)
        # Chat apps trim a final - or _ from a link. A spare zero byte makes it end in a letter.
        link = MARK + base64.urlsafe_b64encode(deflated + b"\0").decode().rstrip("=")
        if len(table.cards) > 1 or len(link) <= ONE_CARD:
            break
    if len(link) > MAX_LINK or not fits(text):
        raise Refused("These cards are too many for a link, which holds 64 KB. Send a file.")
    return link


def read_link(text: str) -> Table:
    """The cards in a link, whatever stands before or after it, and however it was wrapped.

    It may hold none, if its rulings are the definition of a game.
    """
    if not isinstance(text, str):
        raise Refused("A link is text.")
    text = unquote(text[: 4 * MAX_LINK])
    start = _START.search(text)
    if start is None:
        raise Refused(f"This isn't a link to a card: it has no “{MARK}” part.")
    # Words after the link join it too. They do no harm, since deflated data marks its own end.
    pieces = re.split(f"{_GAP}+", text[start.end() :])
    if len(MARK + pieces[0]) > MAX_LINK:
        raise Refused("This link is longer than the 64 KB that a link may be.")
    data = decode(_inflate("".join(pieces)[:MAX_LINK], any(pieces[1:])), "This link").data
    with reader.refusing("This link can't be used. "):
        table = reader.read_table(shapes.only(data, "table", what="It")["table"])
        for card in table.cards:
            if card.queue and not jobs.waiting_on(table.rules, table.rulings, card):
                raise Refused(f"{card.name} waits for a roll that the rules don't ask for.")
    if encounter := table.sent_encounter:
        return encounter_for_export(table, encounter, notes=True)
    if not table.cards and table.rules.named_by:
        return Table(table.game, rulings=table.rulings)
    if not table.cards:
        raise Refused("This link holds no card.")
    return for_export(table, EVERYTHING)


def _inflate(payload: str, in_pieces: bool) -> str:
    # A lone character past a group of four holds no whole byte, and base64 would reject it.
    payload = payload[:-1] if len(payload) % 4 == 1 else payload
    inflater = zlib.decompressobj()
    try:
        inflated = inflater.decompress(base64.urlsafe_b64decode(payload + "=="), MAX_BYTES + 1)
        if len(inflated) > MAX_BYTES:
            raise Refused("This link unpacks to more than the 10 MB that Woundcard reads.")
        if not inflater.eof:
            raise Refused("This link was cut short. Ask for it again, and copy all of it.")
        return inflated.decode()
    except (zlib.error, UnicodeDecodeError):
        if in_pieces:
            # Words that follow half a link can't be told from a wrapped link's damaged rest.
            raise Refused("This link was cut short or damaged. Ask for it again.") from None
        raise Refused("This link is damaged: some of its characters have changed.") from None
