"""Hypothesis strategies that play any game at random, from its declared fields alone."""

from contextlib import contextmanager, suppress
from unittest import mock

from hypothesis import strategies as st

from woundcard import games
from woundcard.engine import Check, Choice, Game, Refused
from woundcard.engine.fields import Kind
from woundcard.engine.prompts import total
from woundcard.engine.records import cells_of
from woundcard.table import acts, effects, queues, roster, skips, turns
from woundcard.table.model import Effect, Table, Until


def values_of(field, card_ids=()):
    match field.kind:
        case Kind.NUMBER:
            one = st.integers(max(field.low, -8), max(field.low, min(field.high, 35)))
        case Kind.FLAG:
            one = st.booleans()
        case Kind.TEXT:
            one = st.sampled_from(["Kara", "Zoë 龍 🐉", "<b>&"])
        case Kind.PICK:
            one = st.sampled_from(list(field.options))
        case Kind.TARGET:
            one = st.sampled_from(["", *card_ids])
    many = st.lists(one, unique=True, max_size=3) if field.several else one
    return many | st.none() if field.optional else many


def filled(fields, card_ids=()):
    return st.fixed_dictionaries(
        {each.id: values_of(each, card_ids) for each in fields if each.required},
        optional={each.id: values_of(each, card_ids) for each in fields if not each.required},
    )


def rulings_of(game):
    def value(ruling):
        size = len(ruling.slots) or 1
        picks = st.lists(st.sampled_from(list(ruling.options)), min_size=size, max_size=size)
        return picks.map(",".join)

    chosen = st.fixed_dictionaries({}, optional={each.id: value(each) for each in game.rulings})
    return chosen.map(game.accept_rulings)


def answers_to(prompt):
    choices = []
    if dice := prompt.dice:
        choices.append(st.tuples(*[st.integers(1, dice.sides)] * dice.thrown))
    if prompt.takes_total:
        choices.append(st.integers(-5, 30).map(total))
    if isinstance(prompt, Check):
        choices.append(st.sampled_from([result.value for result in prompt.results()]))
    if isinstance(prompt, Choice):
        choices.append(st.sampled_from(list(prompt.open_options())))
    return st.one_of(choices)


@st.composite
def fresh_tables(draw, game_id, most_cards=3):
    game = games.load(game_id)
    cards = []
    for number in range(draw(st.integers(1, most_cards))):
        presets = st.sampled_from([each.setup for each in (game.sample, *game.enemies)])
        try:
            state = game.make(draw(presets | filled(game.setup)))
        except Refused:
            state = game.make({})
        cards.append(roster.TableCard(f"card{number}", f"Name {number}", state))
    return Table(game_id, "table", rulings=draw(rulings_of(game)), cards=tuple(cards))


def offers_of(sheet):
    """Every button on a sheet, those behind its explanations included."""
    elements = (*sheet.meters, *sheet.counters, *sheet.tracks, *sheet.stats, *sheet.chips)
    found = [*sheet.offers, sheet.quick, sheet.add_chip]
    for element in (sheet, *elements, *sheet.notes):
        found += element.why.offers
    for counter in sheet.counters:
        found += [counter.less, counter.more]
    found += [chip.remove for chip in sheet.chips]
    found += [offer for note in sheet.notes for offer in note.offers]
    return [offer for offer in found if offer]


@contextmanager
def rules_keep_their_invariants():
    """The table refuses a rule's invalid result. In a test, that is the rule's fault."""
    check = Game.check

    def insist(game, state):
        try:
            return check(game, state)
        except Refused as refusal:
            raise AssertionError(f"A rule made an invalid state: {refusal} {state}") from None

    with mock.patch.object(Game, "check", insist):
        yield


def draw_deed(data, table):
    """One thing that a player might do next, as a function of a `Transaction`."""
    game, ids = table.rules, [card.id for card in table.cards]
    card = data.draw(st.sampled_from(table.cards))
    need = queues.waiting_on(game, table.rulings, card)
    kinds = ["dock"] * 4 + ["action"] * 4 + ["offer"] * 3 + ["turn", "round", "round"]
    kinds += ["correct", "effect", "ruling"] + ["answer"] * 40 * bool(need) + ["drop"] * bool(need)
    kind = data.draw(st.sampled_from(kinds + ["resume"] * bool(table.skip)))
    preset = {}
    match kind:
        case "answer":
            given = data.draw(answers_to(need.prompt))
            return lambda play: queues.answer(play, card.id, given)
        case "drop":
            return lambda play: queues.drop(play, card.id)
        case "turn" | "round" | "resume":
            return {"turn": turns.next_turn, "round": turns.next_round, "resume": skips.resume}[
                kind
            ]
        case "effect":
            effect = Effect("Blessed", data.draw(st.sampled_from(Until)), 2, ids[0])
            return lambda play: effects.add(play, [card.id], effect)
        case "ruling":
            rulings = data.draw(rulings_of(game))
            return lambda play: roster.set_rulings(play, rulings)
        case "correct":
            field = data.draw(st.sampled_from([cell.field for cell in cells_of(card.state)]))
            values = {field.id: data.draw(values_of(field))}
            return Correction(card.id, values)
        case "offer" if offers := offers_of(game.sheet(card.state, table.rulings)):
            offer = data.draw(st.sampled_from(offers))
            action, preset = game.action(offer.action), offer.values
        case "dock":
            key = data.draw(st.sampled_from(game.dock))
            action, preset = game.action(key.action), key.values
        case _:
            action = data.draw(st.sampled_from(game.actions))
    values = {**data.draw(filled(action.fields, ids)), **preset}
    if "minutes" in values and data.draw(st.booleans()):
        values["minutes"] *= 60
    players = ids if action.for_party else [card.id]
    return lambda play: acts.act(play, action.id, dict.fromkeys(players, values))


class Correction:
    def __init__(self, card_id, values):
        self.card_id, self.values = card_id, values

    def __call__(self, play):
        roster.correct(play, self.card_id, self.values)


def attempt(table, deed, step=0):
    """The finished `Transaction`, or None if the deed was refused."""
    with suppress(Refused):
        if isinstance(deed, Correction):
            return acts.perform(table, deed, step)
        with rules_keep_their_invariants():
            return acts.perform(table, deed, step)
    return None


def play_at_random(data, table, moves):
    """Yield each table with the deed done to it and the `Transaction` that came of that."""
    for _ in range(moves):
        deed = draw_deed(data, table)
        if play := attempt(table, deed):
            yield table, deed, play
            table = play.table
