"""In each game, a GM runs six heroes and twelve enemies through a fight and the recovery."""

from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated

HEROES = ("Ash", "Bryn", "Cole", "Dara", "Edda", "Finn")


def table_of(page, game, usual, exceptions, enemy="enemy0", **form):
    """Six heroes who arrive by link, and twelve enemies of one kind, added by the form."""
    heroes = [woundcard.new(game, name, **usual | exceptions.get(name, {})) for name in HEROES]
    gm = Gamer(page).keep(party_link(game, map(seated, heroes)))
    return gm.tap("add").submit(kind=enemy, count=12, **form)


def helper_is(gm, label):
    expect(gm.dialog.get_by_label("Who helps").first.locator(":checked")).to_have_text(label)
    return gm


def test_lifeblood_rabble_a_physician_and_downtime(new_page):
    gm = table_of(new_page(), "lifeblood", {"strength": 2}, {"Finn": {"mind": 1, "healer_rank": 2}})
    chips = gm.page.locator(".minion")
    expect(chips.locator("bdi")).to_have_text([f"#{number}" for number in range(1, 13)])

    gm.choose("Rabble 1").tap("waiting").tap("always", answer="killed")
    gm.choose("Rabble 2").pools({"Rabble 1": 0, "Rabble 2": 0, "Rabble 3": 2})
    gm.choose("Ash").hit(13).choose("Bryn").hit(12).choose("Cole").hit(7).choose("Dara").hit(14)
    gm.to_table().tap("round").reads("2 fallen")
    expect(chips).to_have_count(10)
    gm.tap("answer", answer="pass_out")
    gm.tap("round").pools({"Ash": -2, "Dara": -3})

    helper_is(gm.choose("Ash").tap("stabilize"), "Finn (+3)").submit().roll(5, 5)
    gm.sees(status="stable").reads("Finn helps")
    gm.select().tap("select", side="enemies").hit(2).tap("selecting").tap("next")
    expect(chips).to_have_count(0)

    gm.tap("end-fight").reads("Bryn", "0 → 6", "Cleared away", within=gm.dialog).tap("close")
    gm.reads("Dying", within=gm.row("Dara")).tap("time").tap("rest")
    gm.reads("The bleeding kills Dara").tap("close")
    gm.choose("Dara").tap("hero_point").to_table().tap("time").tap("rest").lacks("kills").submit()
    gm.reads("Cole", "5 → 9", within=gm.dialog).tap("close")
    gm.pools({"Ash": -2, "Bryn": 9, "Cole": 9})
    gm.tap("time").tap("day").submit(times=5).tap("close")
    gm.pools({"Ash": 3, "Bryn": 12, "Cole": 12, "Dara": 2})


def test_ilisara_first_aid_death_throes_and_a_wound_that_bleeds_on(new_page):
    gm = table_of(new_page("laptop"), "ilisara", {"max_hp": 20}, {"Finn": {"first_aid": 4}})

    gm.select("Ash", "Bryn", "Cole", "Dara", "Edda").hit(20)
    gm.reads("Waiting on 5 rolls")
    for name in ("Ash", "Bryn", "Cole", "Dara"):
        gm.reads(name, within=gm.card).tap("answer", answer="none")
    gm.reads("Edda", within=gm.card).tap("answer", answer="open_wound")
    helper_is(gm.choose("Edda").tap("first_aid"), "Finn (+4)").submit().roll(11).sees(
        comatose=False
    )

    def last_act(name, throe):
        return gm.choose(name).more("death_throe").fill(throe=throe)

    def aim_at(name):
        gm.dialog.get_by_label("Target").select_option(label=name)
        return gm.submit().sees(dead=True)

    last_act("Ash", "empathic_farewell")
    aim_at("Edda").pools({"Edda": 15}).lacks("Open Wound", within=gm.row("Edda"))
    gm.tap("undo").pools({"Ash": 0, "Edda": 0}).tap("redo")
    last_act("Bryn", "curse")
    aim_at("Bandit 1").choose("Bandit 1").sees(exhaustion=2)
    last_act("Cole", "guardian_spirit")
    aim_at("Finn").choose("Finn").hit(9).sees(hp=20)
    last_act("Dara", "death_wail").dialog.get_by_label("Bandit 2", exact=True).check()
    gm.submit().choose("Bandit 2").reads("Frightened", within=gm.card)

    gm.select().tap("select", side="enemies").hit(7).tap("selecting")
    gm.choose("Edda").tap("round").roll(19).reads("16 fallen")
    gm.choose("Finn").hit(9).sees(hp=11).more("add_injury").press("Open Wound")

    gm.tap("time").tap("wait").press("8 hours").reads("Open Wound drops Finn in the sixth hour")
    gm.tap("close").tap("time").tap("night_rest").submit(bed_rest=True)
    gm.reads("Edda", "Finn", "11 → 20", within=gm.dialog).tap("close")
    gm.tap("time").tap("bed_rest").submit(days=10, attended=True).reads("Open Wound is cured")
    gm.tap("close").pools({"Edda": 20, "Finn": 20})


def test_immortal_legacy_exposure_fire_and_a_night_with_one_healer(new_page):
    usual = {"max_hp": 20, "endurance": 4, "vitality": 3, "stamina": 20}
    exceptions = {"Edda": {"nature": "fabricated"}, "Finn": {"healing": 8}}
    gm = table_of(new_page("laptop"), "immortal-legacy", usual, exceptions, "enemy1")

    gm.select().tap("select", side="heroes").more("add_condition").press("Exposed")
    gm.reads("Waiting on 5 rolls").lacks("Exposed", within=gm.row("Edda"))
    gm.tap("roll-rest").lacks("Waiting on").undo_is("Roll the rest")
    gm.press("+1 hour").reads("Waiting on 5 rolls").tap("answer", answer="failed")
    gm.tap("roll-rest").reads("Death Mark 1 of 6", within=gm.dialog).tap("close")
    gm.reads("Exposed: DL 17", within=gm.row("Finn"))

    gm.select("Skeleton 1", "Skeleton 2").more("add_condition").press("Rattled").reads("immune")
    gm.more("catch_fire").tap("selecting").tap("round")
    gm.pools({"Skeleton 1": 16, "Skeleton 2": 16, "Skeleton 3": 20})
    gm.select("Bryn", "Cole", "Dara").more("direct_damage").submit(amount=15).tap("selecting")
    gm.select().tap("select", side="enemies").hit(40).tap("roll-rest")
    gm.choose("Ash").tap("next").reads("12 fallen")
    gm.select().tap("select", side="heroes").more("remove_condition").press("Exposed")
    gm.tap("selecting").tap("time").tap("sleep")

    def just_for(name):
        member = gm.dialog.locator(".member", has_text=f"Just for {name}")
        member.locator("summary").click()
        return member

    just_for("Dara").locator("[name$=':quality']").select_option("none")
    just_for("Bryn").get_by_label("Who helps").select_option(label="Finn (+8)")
    second_patient = just_for("Cole").get_by_label("Who helps")
    second_patient.select_option(label="Finn (+8)")
    gm.submit().reads("Finn can tend only one patient.")
    second_patient.select_option("")
    gm.submit().choose("Bryn").roll(5).reads("Bryn", "Cole", "5 → 12", within=gm.dialog)
    gm.tap("close").pools({"Bryn": 15, "Cole": 12, "Dara": 5})


def test_echelon_the_cost_of_skipping_the_rest_scene(new_page):
    gm = table_of(new_page(), "echelon", {"vitality": 3, "agility": 3}, {})

    gm.choose("Ash").hit(7).choose("Bryn").hit(7).hit(1).tap("answer", answer="physical")
    gm.tap("answer", answer="lacerated_limb").tap("treat").sees(hp=3, critical=True)
    gm.select("Bandit 1", "Bandit 2").hit(6, "stress").tap("selecting").tap("round")
    gm.reads("2 fallen").select().tap("select", side="enemies").hit(5).tap("selecting")

    gm.tap("end-fight").reads("Ash: Dies", "Bryn: Lacerated limb", "permanent", within=gm.dialog)
    gm.submit().tap("close").reads("Dead", within=gm.row("Ash")).tap("undo").pools({"Ash": 0})

    gm.tap("end-fight").fill(rest=True).lacks("Dies", "permanent").submit()
    gm.tap("recovery").submit(hp=9).tap("waiting").tap("answer", answer="pass")
    gm.reads("Lacerated limb mends", within=gm.dialog).tap("close").pools({"Ash": 7, "Bryn": 7})
    gm.reads("Unavailable", within=gm.row("Bryn")).lacks("Unavailable", within=gm.row("Cole"))


def test_fifth_edition_a_fireball_death_saves_in_turn_and_a_long_rest(new_page):
    usual = {"max_hp": 20}
    exceptions = {"Cole": {"resistances": ["fire"]}, "Finn": {"medicine": 5}}
    gm = table_of(new_page("laptop"), "fifth-edition", usual, exceptions, chips=False)

    gm.tap("next").acting("Ash")
    gm.select("Bryn", "Cole", "Dara").tap("select", side="enemies").fill(type="fire").hit(22)
    hit = {"Ash": 20, "Bryn": 0, "Cole": 9, "Dara": 0, "Bandit 1": 0, "Bandit 12": 0}
    gm.pools(hit).tap("selecting").undo_is("Damage 22, 15 characters")
    gm.tap("undo").pools({"Bryn": 20, "Cole": 20, "Bandit 12": 11}).tap("redo").pools(hit)
    gm.reads("59.5% to live", within=gm.row("Bryn"))

    gm.tap("next").acting("Bryn").reads("Waiting on 1 roll", "12 fallen")
    gm.tap("next").tap("next").acting("Dara").reads("Waiting on 2 rolls")
    gm.choose("Bryn").roll(20).sees(hp=1).choose("Dara").roll(9).sees(failures=1)
    helper_is(gm.tap("stabilize"), "Finn (+5)").submit().roll(5).sees(status="stable")
    gm.tap("next").tap("next").tap("next").acting("Ash").reads("Round 2")

    gm.press("+1 hour").choose("Dara").roll(1).sees(hp=1)
    gm.tap("time").tap("long_rest").dialog.get_by_label("Cole", exact=True).uncheck()
    gm.submit().reads("Bryn", "1 → 20", within=gm.dialog).tap("close")
    gm.pools({"Bryn": 20, "Cole": 9, "Dara": 20})
    gm.lacks("fallen", "Bandit", within=gm.page.locator("#roster"))
    expect(gm.page.locator(".row")).to_have_count(6)
