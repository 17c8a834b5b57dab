"""A GM and their players at a live table, each on a page without a browser."""

from unittest import mock

from support.headless import at_a_table
from support.live_tabs import Network


def words(tab):
    return " ".join(tab.front.text.split())


def hp(tab, name):
    cards = (card for table in tab.tables.values() for card in table.cards)
    return next(card.state.hp for card in cards if card.name == name)


class Evening:
    def __init__(self, game="fifth-edition"):
        self.network, prepared = Network(), at_a_table(game)
        prepared.wire = mock.Mock(notes={})
        self.gm = self.network.tab(prepared, place=prepared.details["place"])
        self.invite = self.gm.tap("share").tap("go-live").facts["invite"]
        self.ids = {card.name: card.id for card in self.gm.app.session.table.cards}
        self.gm.tap("close")

    def visitor(self, device=None):
        phone = self.network.tab(device, link=self.invite).tap("join")
        self.network.run()
        return phone

    def admit(self):
        self.network.run()
        self.gm.tap("admit")
        self.network.run(1)

    def player(self, name, device=None):
        phone = self.visitor(device).tap("claim", hero=self.ids[name])
        self.admit()
        return phone

    def hit(self, name, amount):
        self.gm.send(action="card", card=self.ids[name]).hit(amount)
        self.network.run()


def own_device(tab):
    tab.wire = mock.Mock(notes={})
    return tab
