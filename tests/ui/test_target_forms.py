"""Forms for an act that is aimed at other cards."""

from support.headless import at_a_table, given
from woundcard.table.commands import Act


def test_a_death_wail_starts_with_the_other_side_ticked():
    tab = at_a_table("ilisara").hit(999).settle_rolls().act("death_throe").fill(throe="death_wail")
    tab.submit()
    frightened = [
        card.enemy
        for card in tab.app.session.table.cards
        if any(
            "Frightened" in chip.label
            for chip in tab.app.session.table.rules.sheet(card.state, {}).chips
        )
    ]
    assert frightened == [True] * 4


def targets_of_a_curse(tab):
    ana = tab.app.session.table.cards[0].id
    tab.send(action="card", card=ana).hit(999).settle_rolls().act("death_throe").fill(throe="curse")
    return [each.text for each in tab.field("target") if each.tag == "option"]


def test_a_throe_can_reach_an_enemy_who_is_out_cold_but_not_the_dead():
    tab = at_a_table("ilisara")
    spared, slain = (card.id for card in tab.app.session.table.cards[2:4])
    given(tab, Act("damage", {spared: {"amount": 9, "nonlethal": True}, slain: {"amount": 9}}))
    names = targets_of_a_curse(tab)
    assert "Bandit 1" in names and "Bandit 2" not in names


def test_a_throe_can_reach_someone_whom_a_waiting_act_has_brought_back():
    tab = at_a_table("ilisara")
    slain = tab.app.session.table.cards[2].id
    given(tab, Act("damage", {slain: {"amount": 9}}))
    given(tab, Act("make_beloved", {slain: {}}))
    assert tab.app.session.table.card(slain).queue and "Bandit 1" in targets_of_a_curse(tab)
