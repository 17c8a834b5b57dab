"""A definition as a link, which is a table with no cards: sending one, and keeping one."""

from woundcard import games
from woundcard.engine import Rulings
from woundcard.storage.links import make_link
from woundcard.table.importing import ruling_differences
from woundcard.table.model import Table
from woundcard.ui import known_definitions
from woundcard.ui.card import prices
from woundcard.ui.definitions import keeping
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.known_definitions import OWN
from woundcard.ui.session import Session
from woundcard.ui.sharing.share import CHAT_LIMIT, qr_for

_REPLACING = "@replacing"


def share(
    session: Session, _form: Form, *, game: str, which: str = "", rulings: Rulings | None = None
) -> Dialog:
    rules = games.load(game)
    if rulings is None:
        rulings = known_definitions.find(session.workspace, rules, which)
    link = session.host.address() + make_link(Table(game, rulings=dict(rulings)))
    too_long = len(link) > CHAT_LIMIT
    context = {"link": link, "too_long": too_long, **qr_for(session, "" if too_long else link)}
    return Dialog(f"Share {rules.variant(rulings)}", "definitions/share.html", context)


def arrival(session: Session, form: Form, *, game: str, sent: Table) -> Dialog:
    """A preview. Its main button never replaces anything."""
    rules, workspace, rulings = games.load(game), session.workspace, sent.rulings
    name = rules.variant(rulings)
    mine = known_definitions.by_key(workspace, rules).get(OWN + name, rulings)
    differences = list(ruling_differences(sent, Table(game, rulings=mine)))
    tables = keeping.playing(session, rules, mine) if differences else []
    ticks = [keeping.update_tick(tables)] if tables else []

    def keep() -> None:
        replacing, kept = form.draft.pop(_REPLACING, None), rulings
        if differences and not replacing:
            kept = keeping.with_a_free_name(session, rules, rulings)
        elif ticks and form.value(ticks[0]):
            keeping.update(session, rules, tables, rulings)
        if differences and replacing and name in known_definitions.kept(workspace, rules):
            known_definitions.delete(workspace, rules, mine)
        known_definitions.keep(workspace, rules, kept)
        session.open("definition", game=game, which=OWN + rules.variant(kept))

    context = {
        "differences": differences,
        "ticks": ticks,
        "prices": prices.of_a_change(session, rules, mine, rulings, at_the_table=False),
        "entries": rules.under(rulings).entries,
    }
    return Dialog(
        name, "definitions/arrival.html", context, keep, "Keep both" if differences else "Keep"
    )
