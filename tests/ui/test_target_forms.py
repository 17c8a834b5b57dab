"""Forms for an act that is aimed at other cards."""

from support.headless import at_a_table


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
