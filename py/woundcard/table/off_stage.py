"""Off stage: encounters prepared ahead, and characters who may come back."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from attrs import evolve

from woundcard.engine import Action, Activity, Referee, Refused, Standing, Tone
from woundcard.engine.fields import Values
from woundcard.engine.records import check_limits
from woundcard.engine.words import counted, duration, listed
from woundcard.table import (
    catching_up,
    corrections,
    countdown,
    effect_timing,
    effects,
    jobs,
    names,
    profiles,
    queues,
    ties,
    turns,
)
from woundcard.table.commands import EditOffStage
from woundcard.table.model import (
    ITS_OWN,
    MAX_CARDS,
    MAX_ENCOUNTERS,
    MAX_OFF_STAGE,
    Effect,
    Encounter,
    Table,
    TableCard,
    check_room,
    new_id,
    rows_of,
)
from woundcard.table.progress import Progress
from woundcard.table.transaction import Transaction


def check_room_for(encounters: Sequence[Encounter]) -> None:
    sizes = [len(each.cards) for each in encounters]
    if len(sizes) > MAX_ENCOUNTERS:
        raise Refused(f"At most {MAX_ENCOUNTERS} encounters can wait off stage. Delete some first.")
    if sum(sizes) > MAX_OFF_STAGE:
        raise Refused(f"At most {MAX_OFF_STAGE:,} cards can wait off stage. Delete some first.")
    if max(sizes, default=0) > MAX_CARDS:
        raise Refused(f"An encounter holds at most {MAX_CARDS} cards.")


def find(tx: Transaction, encounter_id: str) -> Encounter:
    if (encounter := tx.header.encounter(encounter_id)) is None:
        raise Refused("That encounter is no longer off stage.")
    return encounter


def card_ids(encounters: Iterable[Encounter]) -> set[str]:
    return {card.id for encounter in encounters for card in encounter.cards}


def names_and_counts(cards: Iterable[TableCard]) -> str:
    """`Zombie × 3, Wight`."""
    kinds = by_kind(cards)
    told = [
        f"{kind} × {len(same)}" if len(same) > 1 else same[0].name
        for kind, same in list(kinds.items())[:6]
    ]
    return ", ".join(told) + ("…" if len(kinds) > 6 else "")


def by_kind(cards: Iterable[TableCard]) -> dict[str, list[TableCard]]:
    kinds: dict[str, list[TableCard]] = {}
    for card in cards:
        kinds.setdefault(card.group or names.split(card.name)[0], []).append(card)
    return kinds


def copies(encounter: Encounter) -> tuple[TableCard, ...]:
    """The encounter's cards as new characters, with no time to catch up on at this table."""
    ids = {card.id: new_id() for card in encounter.cards}

    def among_copies(effect: Effect) -> Effect:
        source = ITS_OWN if effect.source == ITS_OWN else ids.get(effect.source, "")
        return evolve(effect, anchor=ids.get(effect.anchor, ""), source=source)

    return tuple(
        TableCard(
            ids[card.id],
            card.name,
            card.state,
            card.enemy,
            card.group,
            card.notes,
            tuple(map(among_copies, card.effects)),
            card.queue,
        )
        for card in encounter.cards
    )


def put(tx: Transaction, *changed: Encounter) -> None:
    """Add encounters, or replace those with their ids."""
    encounters = {each.id: each for each in (*tx.header.off_stage, *changed)}
    tx.set(off_stage=tuple(encounters.values()))
    check_room_for(tx.header.off_stage)


def add_encounter(tx: Transaction, encounter: Encounter) -> None:
    here = card_ids(tx.header.off_stage) | tx.cards.keys()
    if tx.header.encounter(encounter.id) or not here.isdisjoint(card_ids([encounter])):
        raise Refused(f"{encounter.name} is here already.")
    put(tx, encounter)
    tx.say_hidden(f"{encounter.name} waits off stage.")


def add_cards(tx: Transaction, encounter_id: str, cards: Sequence[TableCard]) -> None:
    encounter = find(tx, encounter_id)
    put(tx, evolve(encounter, cards=(*encounter.cards, *cards)))
    tx.say_hidden(f"Added to {encounter.name}: {names_and_counts(cards)}.")


def rename(tx: Transaction, encounter_id: str, name: str) -> None:
    encounter = find(tx, encounter_id)
    put(tx, evolve(encounter, name=name))
    tx.say_hidden(f"{encounter.name} is now named {name}.")


def edit_card(tx: Transaction, command: EditOffStage) -> None:
    encounter = find(tx, command.encounter)
    (before,) = _chosen(encounter, [command.which])
    state = corrections.correct(tx.game, before.state, Referee(tx.header.rulings), command.values)
    after = evolve(before, state=state, **command.details)
    check_limits(after)
    cards = tuple(after if each is before else each for each in encounter.cards)
    put(tx, evolve(encounter, cards=cards))
    tx.say_hidden(f"{after.name} is edited, in {encounter.name}.")


def mend(tx: Transaction, encounter_id: str) -> None:
    encounter = find(tx, encounter_id)
    cards = tuple(mended(tx.header, card) for card in encounter.cards)
    put(tx, evolve(encounter, cards=cards))
    for card in cards:
        queues.cut_ties(tx, card.id)
    for card, before in zip(cards, encounter.cards, strict=True):
        if card != before and card.enemy:
            tx.say("Back to full strength.", card)
        elif card != before:
            tx.say_hidden(f"{card.name} is back to full strength.")


def mended(table: Table, card: TableCard) -> TableCard:
    game = table.rules
    if game.standing(card.state, table.rulings) is Standing.DEAD:
        return card
    whole = game.make(profiles.setup_of(game, card.state))
    return evolve(card, state=game.keep_scars(card.state, whole), effects=(), queue=())


def what_goes_on(table: Table, card: TableCard) -> str:
    """Any harm that the time off stage will do to a card, in the words of its row."""
    state = catching_up.after_what_it_missed(table.rules, table.rulings, card)
    sheet = table.rules.sheet(state, table.rulings)
    clock = table.rules.clock
    timed = clock.due(card.state, Activity()) or clock.needs_rounds(card.state, table.rulings)
    if timed and table.rules.standing(card.state, table.rulings) is Standing.DYING:
        # With no track of failures, the state's name may not say that death is near.
        return sheet.status if sheet.tally or not sheet.due else sheet.due
    hurting = (each.name for each in card.effects if effect_timing.hurts(table.rules, each))
    worrying = any(note.tone in (Tone.WARN, Tone.BAD) for note in sheet.notes)
    # In a game without timers, nothing falls due by time alone.
    due = sheet.due if worrying and clock.has_timers else ""
    ending = table.rules.fight_ending
    if catching_up.dies_of_what_it_missed(table.rules, table.rulings, card):
        fate = "May die" if catching_up.is_in_doubt(table.rules, card) else "Dies"
        due = f"{fate} on returning, unless mended"
    elif ending and ending.off_stage_too:
        urgent = any(note.title == sheet.due for note in sheet.notes if note.tone is Tone.BAD)
        harms = catching_up.harms_from_what_it_missed(table.rules, table.rulings, card)
        harmed = f"On returning, unless mended: {listed(sorted(harms))}" if harms else ""
        due = sheet.due if urgent else harmed or due
    return " · ".join(filter(None, (due, listed(hurting))))


def miss(tx: Transaction, action: Action, values: Values) -> None:
    """If the act passes off stage too, whoever has left is to play it on their return."""
    if warning := warning_of_missing(tx.header, action, values):
        tx.say_hidden(warning)
    for encounter in tx.header.off_stage if action.off_stage_too else ():
        cards = tuple(_missing(tx.header, card, action, values) for card in encounter.cards)
        if cards != encounter.cards:
            put(tx, evolve(encounter, cards=cards))


def warning_of_missing(table: Table, action: Action, values: Values) -> str:
    """Who off stage would die of this act, or be harmed by it for good. Blank for nobody."""
    dies = partial(catching_up.dies_of_what_it_missed, table.rules, table.rulings)
    harms = partial(catching_up.harms_from_what_it_missed, table.rules, table.rulings)
    fates: dict[str, list[TableCard]] = {}
    for encounter in table.off_stage if action.off_stage_too else ():
        for card in encounter.cards:
            after = _missing(table, card, action, values)
            if dies(after) and not dies(card):
                fate = "may die" if catching_up.is_in_doubt(table.rules, card) else "to die"
                fates.setdefault(fate, []).append(card)
            elif not dies(after) and (new := harms(after) - harms(card)):
                fates.setdefault(f"to be left with {listed(sorted(new))}", []).append(card)
    return " ".join(
        f"Off stage, {fate} on returning unless mended: {names_and_counts(cards)}."
        for fate, cards in fates.items()
    )


def _missing(table: Table, card: TableCard, action: Action, values: Values) -> TableCard:
    if card.left_at is None or not jobs.touches(action, card, table.rulings):
        return card
    act = evolve(jobs.job_for(table.rules, action.id, values), sent=True)
    return catching_up.having_missed(card, act, table.seconds - card.left_at)


def discard(tx: Transaction, encounter_id: str, only: Collection[str]) -> None:
    """Delete some cards of an encounter, or with none named the whole of it."""
    encounter = find(tx, encounter_id)
    gone = _take(tx, encounter, only, keep_empty=bool(only))
    what = f"{names_and_counts(gone)}, from {encounter.name}" if only else encounter.name
    tx.say_hidden(f"Deleted: {what}.")


def take_from_the_stage(tx: Transaction, leaving: Iterable[str]) -> list[TableCard]:
    """The cards as they wait. A roll that one of them owes is asked when it returns."""
    cards = [tx.card(card_id) for card_id in dict.fromkeys(leaving)]
    rows = rows_of(tx.table.cards)
    ended = Progress(tx.table).ended
    for card in cards:
        del tx.cards[card.id]
        tx.waiting.discard(card.id)
    ties.hand_back(tx, cards)
    effects.outlive(tx, rows)
    return [
        evolve(
            card,
            initiative="",
            left_at=tx.header.seconds,
            missed=(),
            had_turn=card.id in ended,
            queue=tuple(evolve(job, id="", turn="") for job in card.queue),
        )
        for card in cards
    ]


def keep(tx: Transaction, cards: Sequence[TableCard]) -> None:
    """Give each kind among these cards an entry of its own, so that it can come back alone."""
    entries = []
    for kind, same in by_kind(cards).items():
        entry = Encounter(f"e{same[0].id[-19:]}", kind if len(same) > 1 else same[0].name)
        entry = tx.header.encounter(entry.id) or entry
        entries.append(evolve(entry, cards=(*entry.cards, *same)))
    if entries:
        put(tx, *entries)
        tx.say_hidden(f"Off stage: {names_and_counts(cards)}.")
    for same in by_kind(card for card in cards if what_goes_on(tx.header, card)).values():
        going_on = what_goes_on(tx.header, same[0])
        tx.say_hidden(f"The clock runs on for {names_and_counts(same)}: {going_on}.")


def send_off(tx: Transaction, leaving: Sequence[str], encounter_id: str) -> None:
    if not leaving:
        raise Refused("There is nobody to send off stage.")
    turns.end_before_leaving(tx, leaving)
    with turns.rearranging(tx):
        cards = take_from_the_stage(tx, leaving)
    if encounter_id:
        add_cards(tx, encounter_id, cards)
    else:
        keep(tx, cards)


def bring_on(
    tx: Transaction, encounter_id: str, only: Collection[str], *, peaceful: bool = False
) -> list[TableCard]:
    """Seat an encounter's cards, or some of them, at the end of the order and up to date."""
    encounter = find(tx, encounter_id)
    if not encounter.cards:
        raise Refused(f"{encounter.name} has nobody in it yet.")
    cards = names.told_apart(_take(tx, encounter, only, keep_empty=False), tx.cards.values())
    if here := [card.name for card in cards if card.id in tx.cards]:
        raise Refused(f"On stage already: {listed(here[:3])}.")
    check_room(cards=len(tx.cards) + len(cards))
    for card in cards:
        back = evolve(card, left_at=None, missed=(), had_turn=False, ahead=(), reached=None)
        tx.seat(evolve(back, peaceful=peaceful and card.enemy))
    ties.take_up_again(tx, cards)
    tx.say(f"Enter {names_and_counts(cards)}.")
    for card in cards:
        queues.settle(tx, card.id)
        if card.left_at is not None:
            _catch_up(tx, card, max(0, tx.header.seconds - card.left_at))
    return cards


def _catch_up(tx: Transaction, card: TableCard, seconds: int) -> None:
    if seconds:
        tx.say_hidden(f"{card.name} is back after {duration(seconds)}.")
        countdown.was_away(tx, card.id, seconds)
    if card.missed:
        tx.say_hidden(f"{card.name} catches up on what passed at the table.")
    if steps := catching_up.jobs_for(tx.game, tx.header.rulings, card, seconds):
        queues.enqueue(tx, card.id, *steps)


def _chosen(encounter: Encounter, only: Collection[str]) -> list[TableCard]:
    wanted = set(only)
    cards = [card for card in encounter.cards if card.id in wanted or not wanted]
    if missing := len(wanted) - len(cards) if wanted else 0:
        raise Refused(f"{encounter.name} no longer has {counted(missing, 'card')} of those.")
    return cards


def _take(
    tx: Transaction, encounter: Encounter, only: Collection[str], *, keep_empty: bool
) -> list[TableCard]:
    cards = _chosen(encounter, only)
    taken = {card.id for card in cards}
    left = tuple(card for card in encounter.cards if card.id not in taken)
    if left or keep_empty:
        put(tx, evolve(encounter, cards=left))
    else:
        tx.set(off_stage=tuple(each for each in tx.header.off_stage if each is not encounter))
    return cards
