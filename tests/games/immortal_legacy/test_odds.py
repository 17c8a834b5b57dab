"""The odds, against calculations that share no code with the rules."""

from collections import Counter
from fractions import Fraction

import pytest

import woundcard
from support.headless import Tab, given
from woundcard import games
from woundcard.engine import Helper
from woundcard.engine.odds import finish
from woundcard.engine.words import percent
from woundcard.table.commands import AddEffect
from woundcard.table.model import Effect
from woundcard.table.situations import Situations

GAME = games.load("immortal-legacy")
DRAINS = {"dehydrated": (20, 12), "exposed": (15, 1), "starving": (10, 24)}


def by_hand(dls, stamina, fatigue=0, plant=False):
    """The chance of each status after lethal checks against these DLs, in order."""
    spread = {0: Fraction(1)}
    for dl in dls:
        following = Counter()
        for marks, share in spread.items():
            penalty = 2 * min(5, marks + (0 if plant else fatigue))
            for face in range(1, 11):
                fails = marks < 6 and face + stamina - penalty < dl
                following[marks + fails] += share / 10
        spread = following
    odds = dict.fromkeys(("up", "unconscious", "comatose", "dead"), 0)
    for marks, share in spread.items():
        out = marks + fatigue >= 5 and not plant
        odds["dead" if marks == 6 else "unconscious" if out else "up"] += share
    return odds


def suffering(*conditions, late=False, fatigue=0, **setup):
    rulings = {"first_check": "after_interval"} if late else {}
    card = woundcard.new(GAME.id, "Oren", rulings=rulings, **setup).correct(fatigue=fatigue)
    for condition in conditions:
        card = card.play("add_condition", condition=condition, answers=[] if late else ["passed"])
    return card


def figures(card, helpers=()):
    questions = GAME.questions(card._table.cards[0].state, {}, helpers)
    return {question.title: finish(question.work()) for question in questions}


def said(card):
    (figure,) = figures(card).values()
    return [(line.label, line.text) for line in figure.lines]


@pytest.mark.parametrize("stamina", [0, 8, 15])
@pytest.mark.parametrize("fatigue", [0, 3])
@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("nature", ["humanoid", "plantlike"])
def test_suffocation(stamina, fatigue, late, nature):
    card = suffering("suffocating", stamina=stamina, fatigue=fatigue, late=late, nature=nature)
    first = 15 if late else 16
    for rounds in (0, 5, 9):
        expected = by_hand(range(first, first + rounds), stamina, fatigue, nature == "plantlike")
        assert card.odds(rounds=rounds) == expected


@pytest.mark.parametrize(("stamina", "hours"), [(8, 7), (18, 13), (30, 26), (78, 72)])
def test_three_hazards_on_their_own_clocks(stamina, hours):
    dls = [
        dl + hour // every
        for hour in range(1, hours + 1)
        for dl, every in DRAINS.values()
        if hour % every == 0
    ]
    odds = suffering(*DRAINS, stamina=stamina).odds(minutes=60 * hours)
    assert odds == by_hand(dls, stamina)
    assert 0 < odds["dead"] < 1


def test_fire_kills_on_schedule():
    card = suffering(max_hp=20).play("catch_fire")
    assert [card.odds(rounds=each)["comatose"] for each in (4, 5, 6)] == [0, 1, 0]
    assert card.odds(minutes=1)["dead"] == 1


def test_the_chart_follows_the_same_odds():
    curve = figures(suffering("exposed", stamina=12))["If nothing changes"].curve
    assert curve[-1].alive == 0
    for point in curve:
        expected = by_hand(range(16, 16 + point.seconds // 3600), 12)
        assert (point.conscious, point.alive) == (expected["up"], 1 - expected["dead"])


def test_nights_to_recover_with_and_without_a_healer():
    card = suffering(endurance=4, vitality=3).correct(hp=8)
    lines = figures(card, [Helper("Sefa", {"healing": 10})])["Whole again in"].lines
    # 22 HP at 7 a night, or at 7 + d10: two nights need 8 on 2d10, which is 79 in 100.
    assert [(line.label, line.text) for line in lines] == [
        ("With no healer", "4 nights"),
        ("Sefa (+10)", "2 to 3 nights"),
    ]


def test_a_coma_ends_with_one_night_unless_it_is_all_taint():
    card = suffering().correct(hp=0)
    assert figures(card)["Wakes in"].lines[0].text == "1 night"
    assert said(card.correct(taint=30)) == [("Not before", "the taint is cured")]


def test_a_small_poison_does_not_hide_the_cold():
    cold = suffering("exposed", stamina=7)
    dead = by_hand(range(16, 22), 7)["dead"]
    assert said(cold)[-1] == ("Dead within 6 hours", percent(dead))
    assert said(cold.play("start_continual", amount=1, times=3)) == said(cold)


def test_a_slow_bleed_is_followed_to_its_end():
    assert said(suffering(max_hp=199).play("bleed")) == [("Dead within 20 min", "100%")]


def test_a_mark_whose_cause_goes_on_stands_in_the_way():
    cursed = suffering().play("death_mark", cause="The curse", ongoing=True)
    assert said(cursed) == [("Not before", "The curse ends")]
    assert said(cursed.correct(hp=24))[1] == ("With no healer, for HP", "2 nights")
    assert said(suffering().play("death_mark")) == [("With no healer", "1 night")]


def test_a_drain_that_waits_on_a_full_track_stands_in_the_way():
    spent = suffering(fatigue=5).play("start_drain", name="The march")
    assert said(spent) == [("Not before", "The march ends")]


def test_a_long_recovery_has_an_end():
    # 500 HP at 3 a night, or at 3 + max(0, d10 - 2), which is 6.6 on average.
    assert said(suffering(max_hp=999).correct(hp=499)) == [
        ("With no healer", "167 nights"),
        ("A hired healer (+8)", "about 76 nights"),
    ]


def test_a_tiring_drain_forecasts_only_the_fall():
    march = suffering().play("start_drain", dl=30, unit="minutes", answers=["failed"])
    assert said(march) == [("Unconscious within 4 min", "100%")]


def test_a_night_that_an_item_replaced_is_forecast_to_heal_nothing():
    rested = suffering().play("use_item", amount=1, replaces_rest=True)
    assert said(suffering().correct(hp=29))[0] == ("With no healer", "1 night")
    assert said(rested.correct(hp=29))[0] == ("With no healer", "2 nights")


def test_damage_that_runs_out_is_forecast_at_its_end():
    poisoned = suffering(max_hp=99).play("poison", times=72)
    assert said(poisoned) == [("Alive when Poison ends", "100%")]
    assert said(poisoned.play("illness", times=2)) == [("Alive when the hazards end", "100%")]
    assert said(poisoned.correct(hp=9))[-1] == ("Dead within 10 rounds", "100%")


def test_a_drain_with_no_end_is_forecast_at_a_round_figure():
    easy = {"dl": 1, "step": 0, "unit": "rounds", "lethal": True}
    card = suffering().play("start_drain", **easy, answers=["passed"])
    assert said(card) == [("Alive after 8 min", "100%")]


def choking_for(rounds):
    """The forecast for a drain that a timed effect carries, once its first check has failed."""
    tab = Tab().tap("new-character", game=GAME.id).submit(stamina=8)
    effect = Effect("Choked", left=rounds, carries={"suffocating": 1})
    given(tab, AddEffect((tab.app.session.card.id,), effect))
    session = tab.send(action="redraw").tap("answer", answer="failed").app.session
    situation = Situations(session.table).of(session.card)
    return finish(next(iter(GAME.questions(session.card.state, situation, ()))).work())


def test_a_timed_drain_is_forecast_at_its_end():
    forecast = choking_for(3)
    assert [line[:2] for line in forecast.lines] == [("Alive when Suffocating ends", "100%")]
    assert forecast.curve[-1].seconds == 18


def test_the_forecast_counts_the_mark_that_a_timed_drains_end_frees():
    # Five marks at most, so all come round as one is freed.
    assert choking_for(4).curve[-1][1:] == (1, 1)
