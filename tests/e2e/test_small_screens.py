"""What a phone shows without scrolling, and how few taps a hit takes."""

import pytest
from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated
from support.headless import alone
from support.layout import out_of_sight, sideways_faults
from support.visits import arrive
from woundcard.games import GAMES

LONG_NAME = "Aethelfridaswynnbeorhtmund of the Nine Drowned Marches"
AT_A_GLANCE = (".card h1", ".card .pool", ".card .status", "#undo", "#dock")


def crowded_oren():
    oren = woundcard.new("immortal-legacy", "Oren", max_hp=20, stamina=8)
    for condition in ("blinded", "deafened", "distracted", "grabbed", "prone", "rattled"):
        oren = oren.play("add_condition", condition=condition)
    for drain in ("exposed", "starving"):
        oren = oren.play("add_condition", condition=drain, answers=[2])
    return oren.play("catch_fire").play("direct_damage", amount=5, tainted=True)


def worst_off(game):
    """A character with as much on the card as a bad fight would put there."""
    if game == "immortal-legacy":
        return crowded_oren()
    card = woundcard.new(game, "Mira", **({"max_hp": 120} if game != "lifeblood" else {}))
    match game:
        case "lifeblood":
            return card.play("damage", amount=4, brawl=True).play("damage", amount=8)
        case "ilisara":
            card = card.play("add_injury", injury="multiple_fractures")
            return card.play("damage", amount=123, answers=["internal_bleeding"])
        case "echelon":
            card = card.play("damage", amount=120)
            return card.play("damage", amount=1, answers=["physical", "lacerated_limb"])
        case "own-game":
            return card.play("damage", amount=120)
    card = card.play("exhaustion", levels=2).play("add_condition", condition="poisoned")
    return card.play("damage", amount=120).play("temp_hp", amount=5)


def test_a_hit_of_up_to_nine_takes_two_taps(new_page):
    player = Gamer(new_page())
    for game, amount, pool, left in (
        ("lifeblood", 9, "lifeblood", 1),
        ("ilisara", 1, "hp", 19),
        ("echelon", 3, "hp", 2),
        ("fifth-edition", 9, "hp", 1),
        ("immortal-legacy", 9, "hp", 15),
    ):
        setup = {"immortal-legacy": {"max_hp": 20}, "echelon": {"max_hp": 5}}.get(game, {})
        player.keep(woundcard.new(game, "Mira", **setup).link())
        assert out_of_sight(player.page, "#dock button") == []
        player.page.get_by_role("button", name=str(amount), exact=True).tap()
        player.control("damage").tap()
        if game == "immortal-legacy":
            player.reads("Guard", within=player.prompt).roll(1)
        player.sees(**{pool: left})


def test_the_state_the_due_roll_and_undo_are_in_sight_without_scrolling(new_page):
    player = Gamer(new_page())
    for game, due, ask, face in (
        ("lifeblood", "Stabilise at −4", lambda: player.tap("stabilize").submit(bonus=3), "10 or"),
        ("ilisara", "Stamina check, DC 25", lambda: player.tap("round"), "natural 20"),
        ("immortal-legacy", "Exposed: DL 16", lambda: player.hit(9), "d10"),
        ("echelon", "Mortality roll", lambda: player.hit(1), "d6"),
        ("fifth-edition", "Death save", lambda: player.tap("round"), "14 or better"),
    ):
        player.keep(worst_off(game).link())
        assert out_of_sight(player.page, *AT_A_GLANCE, f'.telling:has-text("{due}")') == [], game
        ask().reads(face, within=player.prompt)
        asked = ("#prompt h3", "#prompt > p", "#prompt .titled")
        assert out_of_sight(player.page, *AT_A_GLANCE, ", ".join(asked)) == [], game


def test_six_conditions_and_three_hazards_all_stand_above_the_dock(new_page):
    player = Gamer(new_page()).keep(crowded_oren().link())
    conditions = ("Blinded", "Deafened", "Distracted", "Grabbed", "Prone", "Rattled")
    hazards = ("Exposed: DL", "Starving: DL", "On fire")
    wanted = [f'.chip:has-text("{each}")' for each in conditions]
    wanted += [f'.telling .titled:has-text("{each}")' for each in hazards]
    assert out_of_sight(player.page, *AT_A_GLANCE, ".track", ".stat", *wanted) == []


class Watchful(Gamer):
    """Looks for sideways faults after every tap."""

    def __init__(self, page):
        super().__init__(page)
        self.faults = set()

    def _after_tap(self):
        self.faults.update(sideways_faults(self.page))
        return super()._after_tap()


@pytest.fixture
def narrow(new_page):
    return Watchful(new_page((320, 568), has_touch=True, is_mobile=True)).visit()


def test_no_card_scrolls_or_is_clipped_sideways_at_320_pixels(narrow):
    for game in GAMES:
        narrow.tap("new-character", game=game).tap("close")
        card = seated(worst_off(game), name=LONG_NAME, notes="x" * 200)
        narrow.follow(party_link(game, [card], name=""))._after_tap().tap("keep")
        expect(narrow.page.locator("html")).not_to_have_attribute("data-thinking", "")
        narrow.tap("why").tap("correct").tap("close")
        narrow.more("rulings").tap("close")
        narrow.digits(9999)._after_tap().tap("home").tap("table")
        narrow.tap("round") if game in ("ilisara", "fifth-edition") else narrow.hit(1)
        narrow.tap("home")
    narrow.tap("table").more("reference").tap("close").more("keys").tap("close").tap("share")
    assert not narrow.faults, "\n".join(narrow.faults)


def test_no_table_scrolls_or_is_clipped_sideways_at_320_pixels(narrow):
    for game in GAMES:
        foes = [
            seated(woundcard.new(game, f"Bandit {n}"), enemy=True, group="Bandit")
            for n in range(1, 13)
        ]
        hero = seated(worst_off(game), name=LONG_NAME)
        narrow.follow(party_link(game, [hero, *foes], name=LONG_NAME))._after_tap().tap("keep")
        narrow.tap("order").tap("close").tap("time").tap("wait").fill(minutes=60)
        narrow._after_tap().tap("close").tap("player-view").tap("table")
        narrow.tap("selecting").tap("select", side="enemies").tap("selecting")
        narrow.tap("round").tap("card").to_table().tap("home")
    assert not narrow.faults, "\n".join(narrow.faults)


def test_next_round_stays_under_the_finger_while_only_the_pool_changes(new_page):
    saved = alone("immortal-legacy").act("bleed").submit().settle_rolls()
    page = arrive(new_page((320, 568)), saved).page
    button, pool = page.locator("#round"), page.locator(".headline")
    scroller = page.locator(".hand .scroller").first
    scroller.evaluate("each => { each.scrollTop = 120 }")
    assert scroller.evaluate("each => each.scrollTop") > 0
    expect(button).to_be_in_viewport(ratio=1)
    place, before = button.bounding_box(), pool.get_attribute("data-pool")
    button.click()
    expect(pool).not_to_have_attribute("data-pool", before)
    assert button.bounding_box() == place
