"""How far ahead of a fight a card is, when it comes back in a link."""

from attrs import evolve

from woundcard.engine import round_seconds
from woundcard.engine.words import listed
from woundcard.table import ancestry, effect_timing, rounds_ahead
from woundcard.table.ancestry import Relation
from woundcard.table.model import (
    ROUND_JOBS,
    Effect,
    JobKind,
    NextUp,
    Table,
    TableCard,
    Tally,
    Until,
)
from woundcard.table.progress import Progress
from woundcard.table.rounds_ahead import (
    OWN_RULES,
    PHASES,
    is_ahead_with_no_fight,
    name_of,
    tally_of,
)


def _fight_so_far(table: Table, place: int) -> Tally:
    """A fight has no id, so its tally is named by its table and the time at which it began."""
    began = table.seconds - (table.round - 1) * round_seconds(table.rulings)
    name = ancestry.name_from(f"{table.id} {began}") if table.fight else rounds_ahead.NO_FIGHT
    return evolve(rounds_ahead.played_by_the_fight(table, place), of=name)


def _furthest(first: Tally, other: Tally | None) -> Tally:
    return Tally(first.of, *map(max, first.counts, other.counts)) if other else first


def leaving(table: Table) -> Table:
    """Each card of a fight, with a note of how far through it that card has got."""
    if table.fight is None:
        unmarked = (
            evolve(card, ahead=(), reached=None) if is_ahead_with_no_fight(card) else card
            for card in table.cards
        )
        return evolve(table, cards=tuple(unmarked))
    place = Progress(table).place
    cards = (
        evolve(card, reached=_furthest(_fight_so_far(table, place(card.id)), card.reached))
        for card in table.cards
    )
    return evolve(table, cards=tuple(cards))


def has_kept_up(table: Table, sent: TableCard) -> bool:
    """Whether the card left this fight, and has played at least as far as the fight has."""
    here, told = _fight_so_far(table, Progress(table).place(sent.id)), sent.reached
    return bool(
        table.fight and told and told.of == here.of and sum(told.counts) >= sum(here.counts)
    )


def _reached(
    table: Table, here: Tally, place: int, mine: TableCard | None, sent: TableCard
) -> Tally:
    """How far through this fight the card has got."""
    found, told = mine and ancestry.relation(sent, mine), sent.reached
    if told and told.of == here.of and sum(here.counts) - sum(told.counts) < len(PHASES):
        reached = _furthest(here, told)
        # A player doesn't tap through rounds in which the card has nothing to do, as a table does.
        in_doubt = found is Relation.NEWER and place >= 0
    else:
        # An older link's waiting turn is past, unless the table has still to catch up with it.
        unspent = mine and is_ahead_with_no_fight(mine) and rounds_ahead.leads(table, mine)
        in_doubt = found is not Relation.OLDER or bool(unspent)
        reached = _furthest(here, mine.reached if mine and in_doubt else None)
    if not (in_doubt and any(job.stage in ROUND_JOBS for job in sent.queue)):
        return reached
    # A turn that is still waiting is the present one, or else the next.
    return _furthest(reached, Tally("", here.starts + bool(place), here.ends + 1, here.rounds + 1))


def rejoined(table: Table, mine: TableCard | None, sent: TableCard) -> TableCard:
    """The card, with tallies of only what it has played and this fight has not."""
    # Even a link that changes nothing tells a lone card which fight it is in, and how far.
    tells_a_fight = table.lone and sent.reached
    if mine and not tells_a_fight and ancestry.relation(sent, mine) is Relation.SAME:
        return evolve(sent, ahead=mine.ahead, reached=mine.reached)
    if table.card(sent.id) is None:
        return sent
    if table.fight is None and not _brings_a_turn(table, mine, sent):
        if mine and mine.state == sent.state and is_ahead_with_no_fight(mine):
            return evolve(sent, ahead=mine.ahead, reached=mine.reached)
        return sent
    place = Progress(table).place(sent.id)
    here = _fight_so_far(table, place)
    reached = _reached(table, here, place, mine, sent)
    lead = [there - now for there, now in zip(reached.counts, here.counts, strict=True)]
    tallies = {each.of: Tally(each.of, *map(min, each.counts, lead)) for each in sent.ahead}
    ahead = {OWN_RULES: tallies.get(OWN_RULES, Tally())}
    # Effects that have only a name share its tally, and each turn that counts some takes one off.
    for effect in {(name_of(each), each.anchor): each for each in sent.effects}.values():
        tally = tallies.get(name_of(effect), Tally(name_of(effect)))
        counted = _counted_ahead(table, mine, sent, effect, tally)
        counted += ahead.get(tally.of, Tally()).rounds
        in_turns = effect.repeat or effect.save
        ahead[tally.of] = evolve(tally if in_turns else Tally(tally.of), rounds=counted)
    timers = (tallies[each.of] for each in rounds_ahead.of_timers(sent))
    kept = rounds_ahead.worth_keeping([*ahead.values(), *timers])
    effects = tuple(_in_step_here(mine, each, ahead[name_of(each)]) for each in sent.effects)
    queue = (*sent.queue, *effect_timing.counts(_outlived(here, sent)))
    return evolve(sent, effects=effects, queue=queue, ahead=kept, reached=reached if kept else None)


def _brings_a_turn(table: Table, mine: TableCard | None, sent: TableCard) -> bool:
    """For a table with no fight: whether the card waits on a turn that the table has yet to have.

    Such a link doesn't say how far the card has got, which an effect's turns would need.
    """
    if table.lone or table.skip or sent.reached or effect_timing.have_turns(sent.effects):
        return False
    here, there = (
        any(job.stage in ROUND_JOBS for job in queue)
        for queue in (mine.queue if mine else (), sent.queue)
    )
    return there and not here


def _in_step_here(mine: TableCard | None, effect: Effect, tally: Tally) -> Effect:
    """A new effect's whole round on a lone card, its save included, stands for a whole one here."""
    whole = tally.starts == tally.ends > 0 and copy_here(mine, effect) is None
    return evolve(effect, next_up=NextUp.EITHER) if whole else effect


def _outlived(here: Tally, sent: TableCard) -> list[Effect]:
    """Effects that last until the end of a turn that the card began, and this fight has ended."""
    told = sent.reached
    if not (told and told.of == here.of and told.ends < told.starts <= here.ends):
        return []
    return [
        effect
        for effect in sent.effects
        if (effect.until, effect.anchor) == (Until.TURN_END, sent.id)
        and tally_of(sent, effect.key).starts
        and _left(sent, effect) == 1
    ]


def copy_here(mine: TableCard | None, effect: Effect) -> Effect | None:
    """The same effect on the card here. Of several with only one name, the likeliest."""
    same = (each for each in (mine.effects if mine else ()) if name_of(each) == name_of(effect))
    return min(same, key=lambda each: (each.left < effect.left, each.left), default=None)


def _counted_ahead(
    table: Table, mine: TableCard | None, sent: TableCard, effect: Effect, tally: Tally
) -> int:
    """How many of the times that this fight will count an effect down have been counted already."""
    here = copy_here(mine, effect)
    if effect.until is Until.ENDED:
        return 0
    if effect.repeat and effect.until is Until.ROUNDS and here is None:
        return rounds_ahead.count(tally, effect_timing.repeats_in(effect))
    if table.card(effect.anchor) is None:
        return tally.rounds
    as_here = here and (here.anchor, here.counted) == (effect.anchor, effect.counted)
    if effect.anchor == sent.id and not (as_here and effect.until is Until.ROUNDS):
        return rounds_ahead.count(tally, effect_timing.counted_in(effect)[0])
    if not (mine and here):
        return max(tally.counts)
    # Only the copy here shows whether the turn that counts it has come.
    to_count = _left(mine, here) + tally_of(mine, tally.of).rounds
    return max(0, min(max(tally_of(sent, tally.of).counts), to_count - _left(sent, effect)))


def _left(card: TableCard, effect: Effect) -> int:
    """Once the counts that wait in its card's queue have landed."""
    counts = (job for job in card.queue if job.stage is JobKind.EFFECT_COUNTS)
    return effect.left - sum(job.effect == effect.key for job in counts)


def notice(table: Table, card: TableCard) -> str:
    """For a card that has rejoined."""
    if not (table.card(card.id) and (leads := rounds_ahead.leads(table, card))):
        return ""
    own = table.rules.clock.needs_rounds(card.state, table.rulings)
    names = {OWN_RULES: own} | {name_of(each): each.name for each in card.effects}
    found = [name for name in dict.fromkeys(map(names.get, leads)) if name]
    # An effect may be what the card's own rules count: `being Suffocating`.
    found = [name for name in found if name == own or own not in found or name not in own]
    more = rounds_ahead.TIME in leads and len(table.rules.clock.running(card.state)) > 1
    what = listed([*found, *["its other clocks"] * (more and bool(found))])
    for_what = f" for {what}" if what else ""
    lead = rounds_ahead.in_words(table, card)
    where = "this fight" if table.fight else "the table"
    return f"It has played {lead} of {where}, so that time won't count again{for_what}."
