"""A seeded player who plays any game at random, from its declared fields alone."""

from collections import Counter
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple
from unittest import mock

from attrs import evolve

from support.random_definitions import typed_for
from woundcard import games
from woundcard.engine import Check, Choice, Refused, Repeat, Save, Standing, Tone
from woundcard.engine.fields import Kind
from woundcard.engine.prompts import DECLINED, dice_sum, total
from woundcard.engine.records import cells_of
from woundcard.table import commands as c
from woundcard.table import jobs, waiting
from woundcard.table.allies import helpers_for
from woundcard.table.apply import apply
from woundcard.table.history import Timeline
from woundcard.table.model import Effect, JobKind, Table, TableCard, Until


def value_of(field, dice, card_ids=()):
    def one():
        match field.kind:
            case Kind.NUMBER:
                high = max(field.low, min(field.high, dice.choice([1, 3, 8, 35])))
                return dice.randint(min(high, max(field.low, -8)), high)
            case Kind.FLAG:
                return dice.random() < 0.4
            case Kind.TEXT if not field.options:
                return dice.choice(["Kara", "Zoë 龍 🐉", "<b>&"])
            case Kind.PICK | Kind.TEXT:
                return dice.choice(list(field.options))
            case Kind.ROWS:
                return tuple(value_of(column, dice) for column in field.columns)
        return dice.choice(["", *card_ids])

    if field.optional and dice.random() < 0.3:
        return None
    return list(dict.fromkeys(one() for _ in range(dice.randint(0, 3)))) if field.several else one()


def filled(fields, dice, card_ids=()):
    chosen = (each for each in fields if each.required or dice.random() < 0.4)
    return {each.id: value_of(each, dice, card_ids) for each in chosen}


def rulings_of(game, dice):
    while True:
        chosen = {}
        for ruling in game.rulings:
            # Random rows may well overlap.
            with suppress(Refused):
                if dice.random() < 0.4:
                    chosen[ruling.id] = ruling.accept(value_of(ruling.field, dice))
        # Nor need the rulings work together.
        with suppress(Refused):
            return game.accept_rulings(chosen | typed_for(game.rulings, dice, value_of))


def answer_to(prompt, dice):
    """Mostly the dice, and now and then each other way to answer."""
    ways = []
    if prompt.dice:
        faces = prompt.dice.throw(lambda sides: dice.randint(1, sides))
        ways += [faces] * 6
        ways += [] if isinstance(prompt, Choice) else [dice_sum(sum(prompt.dice.keep(faces)))]
    if prompt.takes_total:
        ways.append(total(dice.randint(-5, 30)))
    if isinstance(prompt, Check):
        ways += [result.value for result in prompt.results()]
    if isinstance(prompt, Choice):
        ways += list(prompt.open_options())
    return dice.choice(ways + [DECLINED] * bool(prompt.decline))


def fresh_table(game_id, dice, most_cards=3):
    game, cards = games.load(game_id), []
    for number in range(dice.randint(1, most_cards)):
        presets = [game.sample.setup, *(each.setup for each in (game.sample, *game.enemies))]
        try:
            state = game.make(
                dice.choice(presets) if dice.random() < 0.5 else filled(game.setup, dice)
            )
        except Refused:
            state = game.make({})
        cards.append(TableCard(f"card{number}", f"Name {number}", state, enemy=dice.random() < 0.2))
    return Table(game_id, "table", rulings=rulings_of(game, dice), cards=tuple(cards))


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


def staging_command(table, dice, name):
    """A command about fights, the order, or what is off stage. A hero always stays on stage."""
    ids, seed = [card.id for card in table.cards], dice.getrandbits(32)
    scores = {
        each: dice.choice(["", "3", "12", "12.5", "20"]) for each in ids if dice.random() < 0.5
    }
    encounter = dice.choice([each.id for each in table.off_stage] or ["gone"])
    preset, ending = dice.choice(table.rules.enemies), table.rules.fight_ending
    count, group = dice.randint(1, 2), dice.choice(["", "", "Pack"])
    heroes = [card.id for card in table.cards if not card.enemy]
    if not heroes:
        return c.AddCards("Hero", id=name)
    leaving = dice.choice([each for each in ids if each != heroes[0]] or ["gone"])
    commands = [
        c.StartFight("Ambush", scores, seed),
        c.SetInitiative(scores),
        c.EndFight(filled(ending.fields, dice) if ending else {}),
        c.Reorder(tuple(dice.sample(ids, len(ids)))),
        c.GiveTurn(dice.choice(ids)),
        c.AddCards(preset.name, dict(preset.setup), count, True, group, seed=seed),
        c.AddCards(preset.name, dict(preset.setup), count, True, group, encounter),
        c.AddEncounter("The crypt"),
        c.SendOff((leaving,), dice.choice(["", "", encounter])),
        c.BringOn(encounter, fight=dice.random() < 0.8, seed=seed),
        c.Discard(encounter),
        c.RenameEncounter(encounter, "The ford"),
        c.Mend(encounter),
    ]
    return evolve(dice.choices(commands, [2, 2, 2, 2, 2, 2, 1, 1, 3, 4, 0.3, 0.3, 0.5])[0], id=name)


def random_effect(table, dice):
    """Anything that the game lets an effect do. One that acts on each turn doesn't last long."""
    game, rules, ids = table.rules, table.rules.effects, [card.id for card in table.cards]
    until = dice.choice(list(Until))
    left = dice.choice([6, 20, 60]) if until is Until.SECONDS else dice.randint(1, 3)
    effect = Effect(dice.choice(["Blessed", "Hex", "Venom"]), until, left, dice.choice(ids))
    if dice.random() < 0.15:
        return effect
    # Each group is as likely as another, however few it holds.
    groups = list(dict.fromkeys(grant.group for grant in rules.grants))
    for group in dice.choices(groups, k=dice.randint(0, 2)) if groups else ():
        grant = dice.choice([each for each in rules.grants if each.group == group])
        effect.carries[grant.id] = dice.randint(1, min(grant.most, 5))
    if until is not Until.ENDED and dice.random() < 0.6:
        key = dice.choice(game.effect_keys)
        options = [each for each in game.action(key.action).fields if each.id in key.options]
        amount = dice.choice(["1", "3", "d2", "d4+1"])
        repeat = Repeat(key.id, amount, dice.random() < 0.5, filled(options, dice))
        effect = evolve(effect, repeat=repeat)
    if until is not Until.ENDED and dice.random() < 0.4:
        kind = dice.choice(rules.saves)
        effect = evolve(effect, save=Save(kind.id, kind.usual_target, dice.random() < 0.5))
    if rules.concentration and dice.random() < 0.5:
        effect = evolve(effect, source=dice.choice(ids))
    if rules.endings and dice.random() < 0.2:
        effect = evolve(effect, ends_if=dice.choice(rules.endings).id)
    return effect


class RuleRun(NamedTuple):
    """One job that ran to its end."""

    job: object
    before: object
    after: object
    said: tuple
    rulings: object


@contextmanager
def watching_rules():
    """Collects the rules that run. The table would refuse an invalid result; a test must not."""
    play, runs = jobs.play, []

    def watched(game, state, effects, job, referee):
        after, lasting = play(game, state, effects, job, referee)
        try:
            game.check(after)
        except Refused as refusal:
            raise AssertionError(f"A rule made an invalid state: {refusal} {after}") from None
        runs.append(RuleRun(job, state, after, tuple(referee.said), referee.rulings))
        return after, lasting

    with mock.patch.object(jobs, "play", watched):
        yield runs


class Move(NamedTuple):
    before: Table
    command: object
    after: Table
    lines: tuple
    runs: list


class RandomPlayer:
    """Leans towards the actions that it has carried out least, so that none is left untried."""

    def __init__(self, seed, staging=0):
        self.dice = Random(seed)
        self.staging = staging
        """How often, against 17 for all else, to start or end a fight or change who is in it."""
        self.carried_out = Counter()

    def play(self, table, moves):
        """Yields each move that isn't refused."""
        for _ in range(moves):
            command = self.command(table)
            with watching_rules() as runs:
                outcome = apply(Timeline(table), command)
            if outcome.refusal is None:
                self.carried_out.update(
                    each.job.action for each in runs if each.job.stage is JobKind.ACTION
                )
                yield Move(table, command, outcome.timeline.table, outcome.lines, runs)
                table = outcome.timeline.table

    def command(self, table):
        """Anything that a player might do next, a roll put off or an act taken back included."""
        dice, owing = self.dice, [card for card in table.cards if card.queue]
        luck = dice.random()
        if owing and luck < 0.8:
            return self.answer(table, dice.choice(owing))
        if owing and luck < 0.83:
            card = dice.choice(owing)
            acts = [card.queue[0], *waiting.held_on(table, card)]
            return c.TakeBack(dice.choice(acts).id, card.id, id=self.new_id())
        if table.skip and dice.random() < 0.3:
            return c.StopSkip(id=self.new_id())
        if dice.random() < 0.02:
            return c.SetRulings(rulings_of(table.rules, dice), id=self.new_id())
        return self.act(table)

    def new_id(self):
        return f"{self.dice.getrandbits(40):010x}"

    def answer(self, table, card):
        asked = jobs.waiting_on(table.rules, table.rulings, card)
        return c.AnswerPrompt(
            card.id, asked.id, answer_to(asked.prompt, self.dice), id=self.new_id()
        )

    def act(self, table):
        """A command that takes its place in the story, as opposed to one that settles a roll."""
        dice, card, name = self.dice, self.dice.choice(table.cards), self.new_id()
        kinds = {"action": 8, "dock": 4, "turn": 1, "round": 2, "correct": 1, "effect": 2}
        kinds |= {"end_effect": 0.4}
        kinds |= {"end_turn": 0.3, "carry_on": 2 * bool(table.skip), "stage": self.staging}
        match dice.choices(list(kinds), list(kinds.values()))[0]:
            case "turn":
                return c.NextTurn(id=name)
            case "round":
                return c.NextRound(id=name)
            case "end_turn":
                return c.EndTurn(card.id, id=name)
            case "carry_on":
                return c.CarryOn(id=name)
            case "effect":
                targets = table.cards if dice.random() < 0.2 else [card]
                effect = random_effect(table, dice)
                return c.AddEffect(tuple(each.id for each in targets), effect, id=name)
            case "end_effect" if ending := [each for each in card.effects if not each.then]:
                effect = dice.choice(ending)
                return c.EndEffect(card.id, effect.name, 0, effect.id, id=name)
            case "correct":
                field = dice.choice([cell.field for cell in cells_of(card.state)])
                return c.Correct(card.id, {field.id: value_of(field, dice)}, id=name)
            case "stage":
                return staging_command(table, dice, name)
            case "dock":
                return self._dock(table, card, name)
        return self._action(table, card, name)

    def _dock(self, table, card, name):
        game, dice = table.rules, self.dice
        key = dice.choice(game.dock)
        values = filled(
            [each for each in game.action(key.action).fields if each.id in key.options], dice
        )
        targets = table.cards if dice.random() < 0.15 else [card]
        halved = tuple(each.id for each in targets if dice.random() < 0.15)
        if dice.random() < 0.1:
            plans = {each.id: values | dict(key.values) for each in targets}
            return c.Act(
                key.action,
                plans,
                dice=dice.choice(["d4", "2d6+1", "d4+d6"]),
                label=name,
                halved=halved,
                id=name,
            )
        # Most of the rules begin where a pool ends.
        pool = max(0, game.sheet(card.state, table.rulings).meters[0].value)
        felling = [pool, pool + 1, pool + 3] if key.tone is not Tone.GOOD else []
        values["amount"] = dice.choice([0, 1, 2, 3, 5, 8, 30, *felling])
        return c.Act(
            key.action,
            {each.id: values | dict(key.values) for each in targets},
            halved=halved,
            id=name,
        )

    def _action(self, table, card, name):
        game, dice, ids = table.rules, self.dice, [each.id for each in table.cards]
        offers = offers_of(game.sheet(card.state, table.rulings))
        options = [(game.action(offer.action), offer.values, 4) for offer in offers]
        options += [
            (each, {}, 1 if each.when(card.state, table.rulings) else 0.1) for each in game.actions
        ]
        weights = [weight / (1 + self.carried_out[each.id]) for each, _, weight in options]
        action, preset, _ = dice.choices(options, weights)[0]
        values = {**filled(action.fields, dice, ids), **preset}
        if "minutes" in values and dice.random() < 0.5:
            values["minutes"] *= 60
        plans = dict.fromkeys(ids if action.for_party else [card.id], values)
        for field in action.fields:
            able = list(helpers_for(table, card, field)) if field.skill else []
            if able and dice.random() < 0.5:
                plans[card.id] = {**values, field.id: c.HelperRef(helper=dice.choice(able)[0].id)}
        return c.Act(action.id, plans, dice.randint(1, 3) if action.repeats else 1, id=name)


def games_played(game_id, count, moves):
    """So many games, each as its list of moves, and any more that it takes to try every action."""
    player, played = RandomPlayer(game_id), []
    actions = {action.id for action in games.load(game_id).actions}
    for number in range(count * 25):
        untried = actions - player.carried_out.keys()
        if number >= count and not untried:
            break
        game = one_game(player, fresh_table(game_id, player.dice), moves)
        if game and (number < count or untried & player.carried_out.keys()):
            played.append(game)
    return played


def one_game(player, table, moves):
    """It ends soon after everyone is dead."""
    game, since_death = [], 0
    for move in player.play(table, moves):
        game.append(move)
        since_death += standings(move.after) == {Standing.DEAD}
        if since_death > 3:
            break
    return game


def standings(table):
    return {table.rules.standing(card.state, table.rulings) for card in table.cards}
