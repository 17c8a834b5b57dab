"""Every game's odds against real play: commands at a table, answered with every throw of the dice.

The play here shares nothing with the Oracle but the rules. It counts faces, passes turns round a
table of three, and lets the table count its own effects down.
"""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from random import Random

import pytest
from attrs import evolve

from support.random_play import RandomPlayer, fresh_table, random_effect
from support.tables import act, answer, answering, asked, did, fading, seated
from woundcard import games
from woundcard.engine import Activity, Choice, Oracle, Refused, Repeat, Save, Standing, Tone
from woundcard.engine.odds import finish
from woundcard.engine.words import percent
from woundcard.games.own_game.character import Injury
from woundcard.table import effect_odds, jobs
from woundcard.table.allies import Allies
from woundcard.table.commands import Act, AddEffect, CarryOn, Correct, HelperRef, NextTurn
from woundcard.table.model import Effect, Table, TableCard, Until
from woundcard.table.situations import Situations
from woundcard.table.warnings import warning

SAMPLES = 9
SEATS = 3
every_game = pytest.mark.parametrize("game_id", games.GAMES)


def state_of(table):
    return table.card("me").state


def standing_of(table):
    return table.rules.standing(state_of(table), table.rulings)


def situation_of(table):
    return Situations(table).of(table.card("me"))


def questions_at(table):
    helpers = Allies(table).of(table.card("me"))
    return list(table.rules.questions(state_of(table), situation_of(table), helpers))


def throws(prompt):
    """One throw for each thing that the prompt can make of its dice, with the chance of that."""
    dice, alike = prompt.dice, defaultdict(list)
    for faces in product(range(1, dice.sides + 1), repeat=dice.thrown):
        alike[prompt.read(faces)].append(faces)
    return {each[0]: Fraction(len(each), dice.sides**dice.thrown) for each in alike.values()}


def merged(tables):
    """Tables that will go on alike, as one."""
    alike = {}
    for table, share in tables:
        card = table.card("me")
        queue = [
            (job.stage, job.action, job.effect, job.seconds, job.answers) for job in card.queue
        ]
        clock = (turns_taken(table), table.round_over, table.seconds, table.skip)
        key = (card.state, card.effects, repr((queue, clock)))
        alike[key] = (table, share + alike.get(key, (table, 0))[1])
    return list(alike.values())


def turns_taken(table):
    return table.round * SEATS + [card.id for card in table.cards].index(table.turn or "me")


class PossibleTables:
    """All the tables that play can have led to, each with its chance."""

    def __init__(self, table, policy=None):
        self.policy = policy or (lambda choice: None if choice.faces else choice.options[0].id)
        self.tables = self._answered([(table, Fraction(1))])

    def _answered(self, tables):
        settled = []
        while tables:
            waiting, tables = merged(tables), []
            for table, share in waiting:
                if (roll := asked(table, "me")) is None:
                    settled.append((table, share))
                    continue
                pick = self.policy(roll.prompt) if isinstance(roll.prompt, Choice) else None
                for given, chance in ({pick: 1} if pick else throws(roll.prompt)).items():
                    tables.append((did(table, answering(table, "me", given)), share * chance))
        return merged(settled)

    def do(self, command_for):
        """Play a command at each table that has one, and every throw of the rolls it brings."""
        commands = [(table, command_for(table), share) for table, share in self.tables]
        self.tables = self._answered(
            [(did(table, each) if each else table, share) for table, each, share in commands]
        )
        return any(each for _, each, _ in commands)

    def go_round(self, where=lambda _table: True, in_each_turn=lambda _table: None):
        """From the present turn to the same turn again."""
        resting = [each for each in self.tables if not where(each[0])]
        self.tables = [each for each in self.tables if where(each[0])]
        goal = min((turns_taken(table) for table, _ in self.tables), default=0) + SEATS
        while any(turns_taken(table) < goal for table, _ in self.tables):
            self.do(lambda table: turns_taken(table) < goal and in_each_turn(table))
            self.do(lambda table: turns_taken(table) < goal and NextTurn())
        self.tables += resting

    def wait(self, minutes, *, through_falls=False):
        self.do(lambda _table: Act("wait", {"me": {"minutes": minutes}}))
        while through_falls and self.do(lambda table: table.skip and lives(table) and CarryOn()):
            pass

    def spread(self, of=state_of):
        shares = Counter()
        for table, share in self.tables:
            shares[of(table)] += share
        return dict(shares)

    def chance(self, test):
        return self.spread(test).get(True, 0)


def at_a_table(game, rulings, state, place, effects=()):
    """The state seated among two friends. `place` is its seat, and the second seat is acting."""
    friends = [TableCard(name, name, game.make(game.sample.setup)) for name in ("Ash", "Bo")]
    cards = (*friends[:place], TableCard("me", "Me", state, effects=effects), *friends[place:])
    return Table(game.id, "table", "Table", rulings, cards, turn=cards[1].id)


def felled(table, dice):
    """The lone card after a hit of about its whole pool, with any rolls thrown."""
    game, card = table.rules, table.cards[0]
    key = next(key for key in game.dock if key.tone is Tone.BAD)
    pool = max(0, game.sheet(card.state, table.rulings).meters[0].value)
    table = act(table, card.id, key.action, **key.values, amount=pool + dice.choice([0, 1, 3, 9]))
    player = RandomPlayer(dice.random())
    while table.cards[0].queue:
        table = did(table, player.answer(table, table.cards[0]))
    return table


def has_figures(table):
    """Not if the odds lack something that they need, such as a table from the book."""
    try:
        return any(finish(question.work()) for question in questions_at(table)[:1])
    except Refused:
        return False


@cache
def samples(game_id):
    """Seated cards from random games: some with a clock running, and some dying, in every seat."""
    dice, game = Random(game_id), games.load(game_id)
    player, ticking, dying = RandomPlayer(game_id), {}, {}
    for _ in range(15 * SAMPLES):
        if min(len(ticking), len(dying)) >= SAMPLES:
            break
        moves = player.play(fresh_table(game_id, dice, most_cards=1), 12)
        tables = [
            move.after for move in moves if not (move.after.cards[0].queue or move.after.skip)
        ]
        try:
            tables += [felled(table, dice) for table in tables[-1:]]
        except Refused:
            continue
        for table in tables[::-1]:
            state, rulings = table.cards[0].state, table.rulings
            standing, clock = game.standing(state, rulings), game.clock
            on_clock = clock.needs_rounds(state, rulings) or clock.due(state, Activity())
            kind = dying if standing is Standing.DYING else ticking if on_clock else None
            if kind is not None and len(kind) < SAMPLES and standing is not Standing.DEAD:
                seated_table = at_a_table(game, rulings, state, len(kind) % SEATS)
                if kind is ticking or has_figures(seated_table):
                    kind[state] = seated_table
                break
    return [*ticking.values(), *dying.values()]


def with_rolls_waiting(tables):
    """Each table, and each again as soon as a turn brings its card a roll."""
    for table in tables:
        yield table
        for _ in table.cards:
            if (table := did(table, NextTurn())).card("me").queue:
                yield table
                break


@every_game
def test_rounds_bring_the_states_that_the_oracle_says(game_id):
    assert samples(game_id)
    for table in with_rolls_waiting(samples(game_id)):
        game = table.rules
        possible, oracle = (
            PossibleTables(table, game.policy),
            Oracle(game.clock, situation_of(table), policy=game.policy),
        )
        between_rounds = table.round_over
        for _ in range(2):
            possible.go_round()
        steps = [oracle.round()] * 2
        if between_rounds and table.cards[0].id == "me":
            # Once the rolls are in, the table starts this card's turn by itself.
            steps.append(oracle.rule(game.clock.start_turn))
        assert possible.spread() == finish(oracle.chain(*steps)(state_of(table)))


@every_game
def test_a_wait_ends_as_its_warning_says(game_id):
    for table in samples(game_id):
        game, state = table.rules, state_of(table)
        due = game.clock.due(state, Activity())
        by_round = game.clock.needs_rounds(state, table.rulings)
        minutes = 1 if by_round or not due else 1 + 2 * due.seconds // 60
        possible = PossibleTables(table, game.policy)
        possible.wait(minutes)

        def worse(later, table=table):
            return table.rules.standing(later, table.rulings) > standing_of(table)

        waiting = jobs.activity_of(game, "wait", {"minutes": minutes})
        oracle = Oracle(game.clock, situation_of(table), policy=game.policy)
        trajectory = finish(oracle.trajectory(state, 60 * minutes, waiting, stop=worse))
        ends = finish(trajectory.end())
        falls = possible.chance(lambda each, worse=worse: worse(state_of(each)))
        assert falls == sum(share for end, share in ends.items() if worse(end))
        told = finish(warning(game, situation_of(table), "Me", state, waiting, 60 * minutes))
        assert bool(told) == bool(falls)
        # Beside a chance to live, whose half rounds up, a half rounds down.
        racing = standing_of(table) is Standing.DYING and game.sheet(state, table.rulings).tally
        shown = percent(falls - Fraction(1, 10**30) if racing else falls)
        assert (f"({shown})" in told) == (0 < falls < 1)


def on_rounds(table):
    needed = table.rules.clock.needs_rounds(state_of(table), table.rulings)
    return bool(needed) and standing_of(table) is Standing.DYING


def lives(table):
    return standing_of(table) is not Standing.DEAD


def first_aid_at(table, skill):
    """The command by which a friend lends this skill, if the card is in a state to take it."""
    for action in table.rules.actions:
        for field in action.fields:
            if field.skill == skill and action.when(state_of(table), table.rulings):
                return Act(action.id, {"me": {field.id: HelperRef(helper="Ash")}})
            if field.skill == skill:
                return None
    return None


def chance_to_live(table, skill=""):
    """Play may come back to where it was. So each place is played from once, and then taken out
    of the network: whatever led to it now leads straight to where it leads."""
    leads_to, to_play = {}, []

    def places(possible):
        found = Counter()
        for each, share in possible.tables:
            card, place = each.card("me"), lives(each)
            if on_rounds(each):
                place = (card.state, card.effects, turns_taken(each) % SEATS, each.round_over)
                if place not in leads_to:
                    leads_to[place] = None
                    to_play.append((place, each))
            found[place] += share
        return found

    seats = [card.id for card in table.cards]
    helper = next(each for each in (seats * 2)[turns_taken(table) % SEATS :] if each != "me")
    helper = next(each for each in seats if each != "me") if table.round_over else helper

    def help_in_turn(each):
        in_turn = each.turn == helper
        return skill and in_turn and on_rounds(each) and first_aid_at(each, skill)

    start = places(PossibleTables(table))
    for place, at in to_play:
        possible = PossibleTables(at)
        possible.go_round(on_rounds, help_in_turn)
        leads_to[place] = places(possible)
    while leads_to:
        place, onward = leads_to.popitem()
        leaving = 1 - onward.pop(place, Fraction())
        for earlier in (start, *leads_to.values()):
            if share := earlier.pop(place, 0):
                earlier.update({end: share * each / leaving for end, each in onward.items()})
    return start[True]


def chance_to_live_through_hits(table, hits):
    """For a game in which only another hit can kill. The attacker picks the worst outcome."""
    key = next(key for key in table.rules.dock if key.tone is Tone.BAD)
    chances = []
    for end in (0, -1):
        possible = PossibleTables(
            table, lambda pick, end=end: None if pick.faces else [*pick.open_options()][end]
        )
        for _ in range(hits):
            possible.do(
                lambda each: lives(each) and Act(key.action, {"me": {**key.values, "amount": 999}})
            )
        chances.append(possible.chance(lives))
    return min(chances)


@every_game
def test_the_headline_is_the_chance_to_live_in_play(game_id):
    compared = 0
    dying = [table for table in samples(game_id) if standing_of(table) is Standing.DYING]
    for table in with_rolls_waiting(dying):
        for question in questions_at(table)[:1]:
            unaided, *others = finish(question.work()).lines
            if unaided.share is None:
                continue
            compared += 1
            if not on_rounds(table):
                assert unaided.share == chance_to_live_through_hits(table, 1)
                continue
            assert unaided.share == chance_to_live(table)
            odds = finish(table.rules.odds(state_of(table), situation_of(table)))
            assert 1 - odds["dead"] == unaided.share
            for line in others:
                if "with help" in line.given:
                    assert line.share == chance_to_live(table, question.skill)
    # A game whose dying have no chance to show is held to its charts instead.
    assert compared or any(charts(game_id))


@pytest.mark.parametrize("place", range(SEATS))
@pytest.mark.parametrize("at_zero", ["bleed", "tally", "track", "timer"])
def test_each_way_of_dying_that_a_gm_can_define(at_zero, place):
    game, dice = games.load("own-game"), Random(f"{at_zero} {place}")
    while not (
        (lone := fresh_table(game.id, dice, most_cards=1)).rulings.get("at_zero", "tally")
        == at_zero
        and game.standing((fallen := felled(lone, dice).cards[0].state), lone.rulings)
        is Standing.DYING
    ):
        pass
    table = at_a_table(lone.rules, lone.rulings, fallen, place)
    (question,) = questions_at(table)
    unaided, *others = finish(question.work()).lines
    assert unaided.share == chance_to_live(table)
    for line in (each for each in others if each.share is not None):
        assert line.share == chance_to_live(table, question.skill)


def charts(game_id):
    for table in samples(game_id):
        for question in questions_at(table):
            try:
                if curve := finish(question.work()).curve:
                    yield table, curve
            except Refused:
                continue


@every_game
def test_a_chart_is_the_chance_to_live_through_the_time(game_id):
    for table, curve in charts(game_id):
        # Up to the first chance of death, where few enough moments come before it to play them all.
        minutes = -(-next((point for point in curve if point.alive < 1), curve[-1]).seconds // 60)
        due = table.rules.clock.due(state_of(table), Activity())
        by_round = table.rules.clock.needs_rounds(state_of(table), table.rulings)
        if minutes <= (2 if by_round or not due else 10 * max(1, due.seconds // 60)):
            assert_chart_is_play(table, curve, minutes)


def assert_chart_is_play(table, curve, minutes):
    if 60 * minutes > curve[-1].seconds and curve[-1].alive:
        minutes = curve[-1].seconds // 60
    possible = PossibleTables(table, table.rules.policy)
    possible.wait(minutes, through_falls=True)
    assert (
        possible.chance(lives) == [each for each in curve if each.seconds <= 60 * minutes][-1].alive
    )
    return possible.chance(lives)


@pytest.mark.parametrize("place", range(SEATS))
@pytest.mark.parametrize(
    ("game_id", "setup", "action", "values", "minutes"),
    [
        ("ilisara", {"max_hp": 5}, "add_injury", {"injury": "maimed"}, 21),
        ("immortal-legacy", {"stamina": 9}, "add_condition", {"condition": "exposed"}, 360),
        ("immortal-legacy", {"stamina": 14}, "add_condition", {"condition": "suffocating"}, 1),
    ],
)
def test_charts_that_hang_in_the_balance(game_id, setup, action, values, minutes, place):
    alone = act(seated(game_id, "Me", **setup), "me", action, **values)
    alone = answer(alone, "me", "passed") if asked(alone, "me") else alone
    table = at_a_table(alone.rules, {}, state_of(alone), place)
    curve = finish(questions_at(table)[0].work()).curve
    assert 0 < assert_chart_is_play(table, curve, minutes) < 1


@pytest.mark.parametrize("place", range(SEATS))
@pytest.mark.parametrize("anchor", ["Ash", "me", "Bo", ""])
@pytest.mark.parametrize("until", [each for each in Until if each is not Until.ENDED])
def test_an_effect_ends_for_the_odds_when_it_does_at_the_table(until, anchor, place):
    """Its end wakes a Fading character, so one check too soon or too late changes the odds."""
    game = games.load("ilisara")
    state = state_of(fading("Me"))
    effect = Effect("Smelling salts", until, 8 if until is Until.SECONDS else 1, anchor, "wake")
    if until is Until.SECONDS:
        effect = evolve(effect, anchor="")
    table = at_a_table(game, {}, state, place, (effect,))
    lines = finish(questions_at(table)[0].work()).lines
    assert lines[0].share == chance_to_live(table)
    assert lines[0].share > chance_to_live(at_a_table(game, {}, state, place))


@pytest.mark.parametrize(
    ("game_id", "hindrance", "values"),
    [
        ("fifth-edition", "add_condition", {"condition": "poisoned"}),
        ("ilisara", "add_injury", {"injury": "multiple_fractures"}),
    ],
)
def test_a_hindered_helper_rolls_as_the_forecast_says(game_id, hindrance, values):
    fallen = act(seated(game_id, "Me", max_hp=10), "me", "damage", amount=10)
    fallen = answer(fallen, "me", "none") if asked(fallen, "me") else fallen
    table = at_a_table(fallen.rules, {}, state_of(fallen), 0)
    hindered = act(table, "Ash Bo", hindrance, **values)
    question = questions_at(hindered)[0]
    (helped,) = (line for line in finish(question.work()).lines if line.given)
    assert "disadvantage" in helped.given.lower()
    assert helped.share == chance_to_live(hindered, question.skill)
    assert helped.share < chance_to_live(table, question.skill)


def under_effects(game_id):
    """The sample character in every seat, with two effects that a random player chose."""
    game, dice = games.load(game_id), Random(game_id)
    for number in range(SAMPLES):
        table = at_a_table(game, {}, game.make(game.sample.setup), number % SEATS)
        player = RandomPlayer(number)
        for _ in range(2):
            effect = random_effect(table, dice)
            if effect.source:
                effect = evolve(effect, source=dice.choice(["me", "Ash"]))
            with suppress(Refused):
                table = did(table, AddEffect(("me",), effect))
            while table.card("me").queue:
                table = did(table, player.answer(table, table.card("me")))
        yield table


@every_game
def test_rounds_under_effects_bring_the_states_that_the_oracle_says(game_id):
    changed = 0
    for table in with_rolls_waiting(under_effects(game_id)):
        if table.round_over:
            continue
        game = table.rules
        possible = PossibleTables(table, game.policy)
        oracle = Oracle(game.clock, situation_of(table), policy=game.policy)
        for _ in range(2):
            possible.go_round()
        assert possible.spread() == finish(oracle.chain(*[oracle.round()] * 2)(state_of(table)))
        changed += possible.spread() != {state_of(table): 1}
    assert changed >= SAMPLES // 2


def poisoned(game_id, place, lost, rounds):
    """A character who has lost so much, and loses 1 or 2 more on each turn until a save."""
    game = games.load(game_id)
    key, kind = game.effect_keys[0], game.effects.saves[0]
    table = at_a_table(game, {}, game.make({}), place)
    pool = game.sheet(state_of(table), {}).meters[0].value
    table = act(table, "me", key.action, amount=lost(pool))
    table = answer(table, "me", "none") if asked(table, "me") else table
    repeat, save = Repeat(key.id, "d2"), Save(kind.id, min(9, kind.usual_target))
    return did(table, AddEffect(("me",), Effect("Venom", left=rounds, repeat=repeat, save=save)))


@every_game
@pytest.mark.parametrize("place", range(SEATS))
def test_a_wait_under_a_poison_ends_as_its_warning_says(game_id, place):
    table = poisoned(game_id, place, lambda pool: pool - 3, 3)
    game, possible = table.rules, PossibleTables(table, table.rules.policy)
    possible.wait(1)
    falls = possible.chance(lambda each: bool(each.skip))  # It is paused by a fall.
    waiting = jobs.activity_of(game, "wait", {"minutes": 1})
    told = finish(warning(game, situation_of(table), "Me", state_of(table), waiting, 60))
    assert 0 < falls < 1 and told.startswith("Venom may") and f"({percent(falls)})" in told


@pytest.mark.parametrize("place", range(SEATS))
@pytest.mark.parametrize(("game_id", "below_0"), [("fifth-edition", 0), ("lifeblood", 1)])
def test_the_chance_to_live_counts_a_poison_that_outlasts_the_dying(game_id, below_0, place):
    table = poisoned(game_id, place, lambda pool: pool + below_0, 3)
    question = questions_at(table)[0]
    lines = finish(question.work()).lines
    unaided, helped, *_ = lines
    assert None not in [line.share for line in lines], "Nothing is sure while the poison lasts."

    def in_danger(each):
        return on_rounds(each) or (lives(each) and bool(each.card("me").effects))

    # Whoever has the turn now, a helper tries last thing before the bleed or the death save.
    moment = SEATS - 1 if game_id == "lifeblood" else (place - 1) % SEATS

    def aid(each, skill):
        due = skill and on_rounds(each) and turns_taken(each) % SEATS == moment
        return due and first_aid_at(each, skill)

    for line, skill in ((unaided, ""), (helped, question.skill)):
        possible = PossibleTables(table)
        while any(in_danger(each) for each, _ in possible.tables):
            possible.do(lambda each, skill=skill: aid(each, skill))
            possible.do(lambda each: in_danger(each) and NextTurn())
        assert line.share == possible.chance(lives)
    assert 0 < helped.share < 1


@pytest.mark.parametrize("place", range(SEATS))
def test_harm_starts_in_the_round_in_which_a_ward_ends(place):
    game = games.load("fifth-edition")
    ward = Effect("Ward", Until.SECONDS, 42, carries={"immune_fire": 1})
    fire = Effect("Fire", Until.ENDED, repeat=Repeat("damage", "d2", values={"type": "fire"}))
    table = at_a_table(game, {}, game.make({}), place)
    table = did(table, AddEffect(("me",), ward), AddEffect(("me",), fire))
    possible = PossibleTables(table)
    for _ in range(10):
        possible.go_round()
    oracle = Oracle(game.clock, situation_of(table))
    assert possible.spread() == finish(oracle.wait(60)(state_of(table)))


@every_game
def test_the_course_of_a_poison_is_as_in_play(game_id):
    table = poisoned(game_id, 2, lambda pool: pool - 2, 2)
    if game_id == "echelon":
        table = evolve(table, rulings={"mortality_table": "house"})
    (question,) = effect_odds.questions(table.rules, state_of(table), situation_of(table), ())
    living, *_spending, standing = finish(question.work()).lines

    def in_danger(each):
        return on_rounds(each) or (lives(each) and bool(each.card("me").effects))

    possible = PossibleTables(table, lambda each: None if each.faces else table.rules.policy(each))
    while any(in_danger(each) for each, _ in possible.tables):
        possible.go_round(in_danger)
    assert living.share == possible.chance(lives)
    assert standing.text == percent(possible.chance(lambda each: standing_of(each) is Standing.UP))


@pytest.mark.parametrize("place", range(SEATS))
def test_a_guardian_spirit_is_gone_after_a_round(place):
    game = games.load("ilisara")
    table = act(at_a_table(game, {}, game.make({}), place), "me", "shield")
    oracle = Oracle(game.clock, situation_of(table))
    assert state_of(table).shielded
    assert finish(oracle.wait(60)(state_of(table))) == {game.make({}): 1}


@pytest.mark.parametrize(
    ("game_id", "hurt", "action", "values", "pool"),
    [
        ("lifeblood", {"lifeblood": 4}, "day", {"healer": 3}, "lifeblood"),
        ("immortal-legacy", {"hp": 18}, "sleep", {"healer": 8}, "hp"),
    ],
)
def test_recovery_takes_the_days_that_it_does_in_play(game_id, hurt, action, values, pool):
    table = seated(game_id, "Me")
    full = getattr(state_of(table), pool)
    possible, whole = PossibleTables(did(table, Correct("me", hurt))), []
    line = finish(questions_at(possible.tables[0][0])[0].work()).lines[-1]

    def short(each):
        return getattr(state_of(each), pool) < full

    while possible.do(lambda each: short(each) and Act(action, {"me": values})):
        whole.append(1 - possible.chance(short))
    ends = [later - earlier for earlier, later in pairwise([0, *whole])]
    soonest, likeliest = 1 + whole.count(0), 1 + ends.index(max(ends))
    assert re.fullmatch(rf"{soonest} to {len(whole)} \w+, likeliest {likeliest}", line.text)


def test_the_course_of_an_effect_on_someone_who_bleeds_is_the_same_whoever_acts():
    game = games.load("own-game")
    bleeding = evolve(game.make({"max_hp": 9}), injuries=(Injury("Gash", bleed=2),))
    burn = Effect("Burn", left=2, repeat=Repeat("damage", "d4"))
    table = did(at_a_table(game, {}, bleeding, 0), AddEffect(("me",), burn))
    lines = []
    while not asked(table, "me"):
        table = did(table, NextTurn())
        (question,) = effect_odds.questions(game, state_of(table), situation_of(table), ())
        lines.append(finish(question.work()).lines)
    assert len(lines) > 1 and {each[0].share for each in lines} == {lines[0][0].share}
    assert 0 < lines[0][0].share < 1
