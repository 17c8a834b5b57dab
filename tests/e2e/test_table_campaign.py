"""Fight after fight: encounters prepared ahead, a rest between, and a villain who comes back."""

from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated


def prepare(gm, name, *enemies):
    gm.tap("new-encounter").submit(name=name)
    for form in enemies:
        gm.tap("add").submit(**form)
    return gm.tap("close")


def in_order(gm, *names):
    expect(gm.page.locator("#rows > li .name bdi")).to_have_text(list(names))
    return gm


def test_three_encounters_a_rest_and_a_villain_who_fled_with_a_reload_at_each_stage(new_page):
    heroes = [seated(woundcard.new("fifth-edition", name, max_hp=20)) for name in ("Ash", "Bryn")]
    gm = Gamer(new_page("laptop")).keep(party_link("fifth-edition", heroes))
    waiting = gm.page.locator("#off-stage .name")
    prepare(gm, "The ford", {"count": 4}, {"kind": "enemy2", "name": "Orla"})
    prepare(gm, "The crypt", {"kind": "enemy1", "count": 2})
    prepare(gm, "The tower", {"name": "Wizard"})
    in_order(gm.reload(), "Ash", "Bryn")
    expect(waiting).to_have_text(["The ford", "The crypt", "The tower"])
    gm.tap("player-view").lacks("ford", "Orla", "Wizard").tap("table")

    gm.press("Bring on The ford").tap("start-fight")
    for name, score in {"Ash": 15, "Bryn": 4, "Bandit": 9, "Orla": 20}.items():
        gm.dialog.get_by_label(f"Initiative of {name}").fill(str(score))
    gm.submit().acting("Orla").choose("Bryn").hit(9).tap("next").choose("Orla").hit(21)
    in_order(gm.reload(), "Orla", "Ash", "Bandit", "Bryn").acting("Ash").reads("Round 1")
    gm.choose("Orla").more("send-off").tap("round").reads("Round 2")
    gm.select().tap("select", side="enemies").hit(11).tap("selecting")
    gm.tap("end-fight").reads("Cleared away: Bandit × 4").tap("long_rest").submit().tap("close")
    in_order(gm.reload(), "Ash", "Bryn").pools({"Bryn": 20}).reads("Left on day 1 · 31 / 52")
    expect(waiting).to_have_text(["The crypt", "The tower", "Orla"])

    gm.press("Bring on The crypt").reads("Round 1").tap("round").reload().reads("Round 2")
    gm.press("Bring on Orla, into this fight").pools({"Orla": 31, "Skeleton 2": 13})
    gm.reload().reads("The crypt", "Round 2").choose("Orla").hit(99).tap("end-fight").tap("close")
    in_order(gm.reload(), "Ash", "Bryn")
    expect(waiting).to_have_text(["The tower", "Skeleton"])
    gm.undo_is("End fight").tap("undo").reads("The crypt", "Round 2").pools({"Skeleton 1": 13})


def test_on_a_phone_a_hit_is_three_taps_and_whoever_acts_is_in_view(new_page):
    names = [f"Hero {number}" for number in range(1, 15)]
    heroes = [seated(woundcard.new("fifth-edition", name, max_hp=20)) for name in names]
    gm = Gamer(new_page()).keep(party_link("fifth-edition", heroes)).tap("start-fight").submit()
    gm.row("Hero 3").click()
    gm.hit(9).pools({"Hero 3": 11})
    for name in names[1:]:
        gm.tap("next").acting(name)
        expect(gm.row(name)).to_be_in_viewport(ratio=0.95)
    gm.hit(2).pools({"Hero 14": 18}).tap("open-card").sees(hp=18)
    expect(gm.card).to_be_visible()
