"""What the card offers at each moment, and what the GM's row says of it."""

import woundcard


def oren(**setup):
    return woundcard.new("immortal-legacy", "Oren", **setup)


def offers(card):
    return {offer.label: offer for offer in card.sheet.offers}


def test_one_button_waits_for_the_next_check():
    cold = oren().play("add_condition", condition="exposed", answers=["passed"])
    cold = cold.play("wait", minutes=20)
    wait = offers(cold)["Wait 40 min"]
    assert cold.play(wait.action, **wait.values, answers=["failed"]).facts["marks"] == 1
    assert list(offers(cold.play("catch_fire"))) == ["End Exposed", "Put out the fire"]


def test_a_curse_that_goes_on_offers_its_escape():
    assert "Escape: Curse" in offers(oren().play("death_mark", cause="Curse", ongoing=True))


def test_sleep_is_offered_only_when_it_would_help():
    assert "Sleep" in offers(oren().play("direct_damage", amount=5))
    assert not offers(oren().play("direct_damage", amount=5, tainted=True))
    skeleton = oren(nature="undead").play("direct_damage", amount=5).play("spend_mp", amount=1)
    assert not offers(skeleton)


def test_the_row_gives_the_track_in_words():
    tired = oren().play("fatigue", stages=1)
    assert tired.sheet.due == "Rolls at −2"
    cold = tired.play("add_condition", condition="exposed", answers=["failed"])
    assert cold.sheet.due == "1 mark, rolls at −4 · Exposed: DL 16 in 1 hour"


def test_an_unhurt_skeleton_is_not_told_to_seek_repair():
    assert oren(nature="undead").play("sleep").log[-1] == "Full night, at full HP already."
