"""Commands land in the order entered, as if each roll had been answered at once.

An act on one card simply joins that card's queue, so a waiting roll holds up nobody else. A
command whose result a waiting roll could change is held at the table, and so is all that follows.
"""

import random
from contextlib import suppress
from typing import Any

from attrs import evolve

from woundcard.engine import Choice, Game, Refused, Working
from woundcard.engine.fields import accept_all
from woundcard.engine.records import check_limits
from woundcard.table import (
    acts,
    corrections,
    effect_commands,
    fights,
    helpers,
    initiative,
    jobs,
    labels,
    merging,
    off_stage,
    profiles,
    queues,
    roster,
    roster_imports,
    skips,
    ties,
    turns,
)
from woundcard.table import commands as c
from woundcard.table.model import ITS_OWN, MAX_HELD, Command, Encounter, Job, JobKind, Table
from woundcard.table.transaction import Transaction

_NEVER_HELD = (
    c.AnswerPrompt,
    c.RollTheRest,
    c.TakeBack,
    c.SetRulings,
    c.RenameTable,
    c.Receive,
    c.ReplaceTable,
    c.CreateTable,
    c.DeleteTable,
    c.CloseTable,
    c.Undo,
    c.Redo,
)
"""These commands answer or drop what is waiting, or change nothing that a roll could affect."""
_SEAT = {"enemy", "group"}
_DETAILS = {"name", "notes", *_SEAT}


def checked(game: Game[Any], command: Command) -> Command:
    """The command as a save holds it, or `Refused` for bad input, whatever the table's state."""
    check_limits(command)
    match command:
        case c.Act():
            return acts.checked(game, command)
        case c.AddEffect(effect=effect):
            return evolve(command, effect=effect_commands.checked(game, effect))
        case c.Correct():
            return evolve(command, values=corrections.storable(command.values))
        case c.AddCards():
            for differs in ({}, *command.each[: command.count]):
                game.make(command.setup | differs)
            each = tuple(map(corrections.storable, command.each[: command.count]))
            return evolve(command, setup=corrections.storable(command.setup), each=each)
        case c.ImportCards():
            for profile in command.profiles:
                profiles.card_of(game, profile, "")
        case c.StartFight() | c.SetInitiative():
            scores = {card: initiative.accept(each, card) for card, each in command.scores.items()}
            return evolve(command, scores=scores)
        case c.EndFight(values=values):
            if ending := game.fight_ending:
                return evolve(command, values=jobs.without_defaults(game, ending.id, values))
            accept_all((), values)
        case c.EditOffStage():
            checked(game, c.EditCard(command.which, command.details))
            return evolve(command, values=corrections.storable(command.values))
        case c.SetRulings(changes=changes):
            return evolve(command, changes=game.accept_each(changes))
        case c.EditCard():
            if unknown := command.details.keys() - _DETAILS:
                raise Refused(f"A card has no “{min(unknown)[:40]}” to edit.")
            roster.new_card(game, **{"name": "Anyone", "setup": {}, **command.details})
    return command


def can_be_held(command: Command) -> bool:
    if isinstance(command, c.EditCard):
        return not _SEAT.isdisjoint(command.details)
    return not isinstance(command, _NEVER_HELD)


def enter(tx: Transaction, command: Command, stopped: skips.Stop = skips.never) -> Working[None]:
    """Play a command or hold it, and then play whatever can now go on."""
    if isinstance(command, c.RollTheRest):
        yield from _roll_the_rest(tx, random.Random(command.seed), stopped)
    elif isinstance(command, c.StopSkip) and command.pause:
        skips.pause(tx)
    elif isinstance(command, c.StopSkip) and tx.header.skipping:
        _stop_the_clock(tx, command)
    elif can_be_held(command) and (tx.header.held or _must_wait(tx, command)):
        if len(tx.header.held) >= MAX_HELD:
            raise Refused("Too many acts are waiting. Answer the rolls that hold them up first.")
        if not any(
            isinstance(each, c.AddCards | c.ImportCards | c.BringOn) for each in tx.header.held
        ):
            for card_id in c.cards_named(command):
                tx.card(card_id)
        tx.set(held=(*tx.header.held, command))
    elif isinstance(command, c.SetRulings) and not _is_a_standing_answer(tx, command):
        with roster.refusing_deaths(tx):
            _play(tx, command)
            yield from run_on(tx, stopped)
    else:
        _play(tx, command)
    yield from run_on(tx, stopped)
    tx.check_room()


def _is_a_standing_answer(tx: Transaction, command: c.SetRulings) -> bool:
    """Whether it settles a waiting choice for good, which may well be meant to kill."""
    asked = (queues.asked(tx, card_id) for card_id in tx.waiting)
    choices = (each.prompt for each in asked if each and isinstance(each.prompt, Choice))
    return any(each.standing and each.standing.id in command.changes for each in choices)


def _stop_the_clock(tx: Transaction, command: c.StopSkip) -> None:
    """Time stops at once, ahead of anything held. What it has earned may wait for a helper."""
    if skips.helper_is_waiting(tx):
        tx.pause_skip()
        tx.set(held=(command, *tx.header.held))
    else:
        skips.stop(tx)


def run_on(tx: Transaction, stopped: skips.Stop = skips.never) -> Working[None]:
    """Play on until only a roll, or nothing at all, is left to wait for."""
    while True:
        header = tx.header
        if header.skipping and not tx.waiting:
            yield from skips.run(tx, stopped)
        elif header.round_over and not tx.waiting:
            turns.begin_round(tx)
        elif header.held and not _must_wait(tx, header.held[0]):
            _release(tx)
            yield
        else:
            return


def as_things_stand(table: Table) -> Table:
    """For a warning of what an act would do, even though it has to wait."""
    if not is_held_up(table):
        return table
    skip = None if table.skipping else table.skip
    tx = Transaction(evolve(table, held=(), round_over=False, skip=skip))
    # The changes to cards that are held come first, and may be what decides it.
    for command in table.held:
        tx.command_id = command.id
        with suppress(Refused), tx.all_or_nothing():
            if isinstance(command, c.Correct | c.AddEffect | c.EndEffect | c.SendOff) or (
                isinstance(command, c.Act) and not tx.game.action(command.action).moves_the_story
            ):
                _play(tx, command)
    return tx.table


def is_held_up(table: Table) -> bool:
    """Whether even an act on a card with no roll of its own would have to wait."""
    return bool(table.held) or _busy(Transaction(table))


def _busy(tx: Transaction) -> bool:
    queued = (job for card_id in tx.waiting for job in tx.cards[card_id].queue)
    return (
        tx.header.skipping
        or tx.header.round_over
        or any(jobs.reaches_others(tx.game, job) for job in queued)
    )


def _must_wait(tx: Transaction, command: Command) -> bool:
    if _busy(tx) or _hangs_on_concentration(tx, command):
        return True
    match command:
        case c.AddEffect(cards=cards, effect=effect):
            return not tx.waiting.isdisjoint(cards if effect.source == ITS_OWN else [effect.source])
        case c.Act():
            action = tx.game.action(command.action)
            if action.moves_the_story:
                return bool(tx.waiting)
            values = (value for plan in command.plans.values() for value in plan.values())
            return not tx.waiting.isdisjoint(map(helpers.helper_in, values))
        case c.NextTurn():
            return turns.next_is_undecided(tx) or fights.start_is_undecided(tx)
        case c.EndTurn():
            return turns.end_is_undecided(tx, command.card) or fights.start_is_undecided(tx)
        case c.NextRound() | c.GiveTurn():
            return fights.start_is_undecided(tx)
        case c.SendOff():
            return not tx.waiting.isdisjoint(command.cards) or turns.next_is_undecided(tx)
        case c.ImportCards():
            return roster_imports.must_wait(tx, command)
        case c.BringOn():
            return bool(tx.waiting) and fights.opens_a_fight(tx, command)
        case c.StopSkip():
            return skips.helper_is_waiting(tx)
        case c.CarryOn() | c.StartFight() | c.EndFight():
            return bool(tx.waiting)
    return False


def _hangs_on_concentration(tx: Transaction, command: Command) -> bool:
    """Whether it involves a card whose effect a waiting roll may end, or takes that roll away.

    A trial shows which cards it reaches, so that the rest of the table plays on.
    """
    if not (doubtful := ties.in_doubt(tx)):
        return False
    plans = command.plans.values() if isinstance(command, c.Act) else ()
    lenders = (helpers.helper_in(value) for plan in plans for value in plan.values())
    if not doubtful.keys().isdisjoint((*c.cards_named(command), *lenders)):
        return True
    trial = Transaction(tx.table, command.id)
    with suppress(Refused):
        _play(trial, command)
    return any(
        trial.cards.get(card_id) is not tx.cards.get(card_id) or not trial.cards.keys() >= sources
        for card_id, sources in doubtful.items()
    )


def _release(tx: Transaction) -> None:
    command, *behind = tx.header.held
    tx.set(held=tuple(behind))
    # Its jobs bear its own id, which is how the table knows who entered them.
    releasing, tx.command_id = tx.command_id, command.id
    try:
        with tx.all_or_nothing():
            _play(tx, command)
            tx.check_room()
    except Refused as refusal:
        named = c.cards_named(command)
        card = tx.cards.get(named[0]) if len(named) == 1 else None
        tx.say_failed(command.id, labels.act_of(command, tx.table), refusal, card)
        _hide_last_line(tx, command)
    tx.command_id = releasing


def _hide_last_line(tx: Transaction, command: Command) -> None:
    if c.is_hidden(command):
        tx.say_hidden(str(tx.lines.pop()))


def _play(tx: Transaction, command: Command) -> None:
    match command:
        case c.Act():
            acts.act(tx, command)
        case c.Correct(card=card, values=values):
            queues.enqueue(tx, card, Job(JobKind.CORRECT, values=values), strict=True)
        case c.AddEffect():
            effect_commands.add(tx, command)
        case c.EndEffect():
            effect_commands.remove(tx, command)
        case c.AnswerPrompt(card=card, prompt=prompt, answer=answer, for_all=True):
            queues.answer_for_all(tx, card, prompt, answer)
        case c.AnswerPrompt(card=card, prompt=prompt, answer=answer):
            queues.answer(tx, card, prompt, answer)
        case c.TakeBack():
            _take_back(tx, command)
        case c.NextTurn():
            turns.next_turn(tx)
        case c.NextRound():
            turns.next_round(tx)
        case c.EndTurn(card=card):
            turns.end_turn(tx, card)
        case c.GiveTurn(card=card):
            turns.give_turn(tx, card)
        case c.Reorder(leaders=leaders):
            roster.reorder(tx, leaders)
        case c.CarryOn():
            skips.carry_on(tx)
        case c.StopSkip():
            skips.stop(tx)
        case c.AddCards():
            roster.add(tx, command)
        case c.ImportCards():
            roster_imports.take(tx, command)
        case c.RemoveCards(cards=cards):
            roster.remove(tx, cards)
        case c.EditCard(card=card, details=details):
            roster.relabel(tx, card, details)
        case c.RenameTable(name=name):
            roster.rename(tx, name)
        case c.SetRulings(changes=changes):
            roster.set_rulings(tx, changes)
        case c.Receive():
            merging.receive(tx, command)
            for source in ties.broken(tx):
                queues.cut_ties(tx, source)
        case _:
            _play_staging(tx, command)


def _play_staging(tx: Transaction, command: Command) -> None:
    match command:
        case c.StartFight():
            fights.start(tx, command)
        case c.SetInitiative(scores=scores):
            fights.set_initiative(tx, scores)
        case c.EndFight(values=values):
            fights.end(tx, values)
        case c.BringOn():
            fights.bring_on(tx, command)
        case c.SendOff(cards=cards, encounter=encounter):
            off_stage.send_off(tx, cards, encounter)
        case c.AddEncounter(name=name, cards=arriving):
            off_stage.add_encounter(tx, Encounter(command.id, name, arriving))
        case c.RenameEncounter(encounter=encounter, name=name):
            off_stage.rename(tx, encounter, name)
        case c.EditOffStage():
            off_stage.edit_card(tx, command)
        case c.Mend(encounter=encounter):
            off_stage.mend(tx, encounter)
        case c.Discard(encounter=encounter, only=only):
            off_stage.discard(tx, encounter, only)
        case _:
            raise Refused("That can't be played at a table.")


def _take_back(tx: Transaction, command: c.TakeBack) -> None:
    held = next((each for each in tx.header.held if each.id == command.act), None)
    if held is not None:
        tx.say(f"Taken back: {labels.label_of(held, tx.table)}.")
        _hide_last_line(tx, held)
        tx.set(held=tuple(each for each in tx.header.held if each is not held))
    elif command.card:
        queues.take_back(tx, command.card, command.act)
    else:
        raise Refused("That act has landed already. Undo takes it back.")


def _roll_the_rest(tx: Transaction, dice: random.Random, stopped: skips.Stop) -> Working[None]:
    rolled = True
    while rolled and not stopped(tx.header):
        rolled = False
        for card_id in [each for each in tx.cards if each in tx.waiting]:
            if (asked := queues.asked(tx, card_id)) and asked.prompt.dice:
                faces = asked.prompt.dice.throw(lambda sides: dice.randint(1, sides))
                queues.answer(tx, card_id, asked.id, faces)
                rolled = True
                yield
        yield from run_on(tx, stopped)


def restored(table: Table) -> Transaction:
    """A stored table, made fit to play on.

    After an update, a rule may no longer ask for the roll that a card was saved waiting on. Its
    queue is played on, and a skip with no roll left to wait for is paused rather than run unasked.
    """
    tx = Transaction(table, "opened")
    queues.settle_all(tx)
    if (skip := tx.header.skip) and not tx.waiting:
        tx.set(skip=evolve(skip, paused=True))
    for _ in run_on(tx, lambda _header: True):
        pass
    return tx
