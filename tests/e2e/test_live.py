"""A GM and two phones, each in a browser profile of their own, through a relay on loopback."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import woundcard
from support.axe import violations
from support.brokers import Embedded, Mosquitto
from support.gamer import Gamer, party_link, seated
from support.layout import out_of_sight, sideways_faults
from support.site import PLAIN_HOST
from woundcard.site.build import build
from woundcard.site.relay import EMBEDDED
from woundcard.site.server import LOOPBACK

PATIENCE_MS = 20_000


class Person(Gamer):
    def is_(self, state, **data):
        chip = self.page.locator('[data-fact="live"]')
        for name, value in {"value": state, **data}.items():
            expect(chip).to_have_attribute(f"data-{name}", str(value), timeout=PATIENCE_MS)
        return self

    def invite(self):
        self.tap("share").tap("go-live")
        return self.page.locator('[data-fact="invite"]').get_attribute("data-value")

    def claim(self, name):
        self.front.locator('[data-action="claim"]', has_text=name).click()
        return self

    def turn_to(self, name):
        self.page.locator('[data-action="hero"]', has_text=name).click()
        return self


@pytest.fixture(scope="module")
def embedded(site_dir, serve, tmp_path_factory):
    # A site that WOUNDCARD_SITE names may have been built with any relay.
    if f'data-relay="{EMBEDDED}"' not in (site_dir / "index.html").read_text("utf-8"):
        build(site_dir := tmp_path_factory.mktemp("embedded"), relay=EMBEDDED)
    server = serve(site_dir)
    return server, Embedded(server)


@pytest.fixture(scope="module")
def mosquitto(serve, tmp_path_factory):
    work = tmp_path_factory.mktemp("mosquitto")
    broker = Mosquitto(work)
    build(work / "site", relay=f"ws://{LOOPBACK}:{broker.port}/mqtt")
    return serve(work / "site"), broker


@pytest.fixture
def running(request, page_problems):
    """Starts a relay by its fixture's name, and gives its site's server with it."""

    def start(name):
        server, broker = request.getfixturevalue(name)
        broker.start()
        request.addfinalizer(broker.stop)
        return server, broker

    yield start
    # The browser reports each socket that fails while a relay is stopped.
    page_problems[:] = [each for each in page_problems if "WebSocket connection to" not in each]


def party():
    def card(name, **setup):
        return woundcard.new("fifth-edition", name, **setup)

    return party_link(
        "fifth-edition",
        [
            seated(card("Troll", max_hp=84), enemy=True, notes="Fears the old bell"),
            seated(card("Wren", max_hp=32)),
            seated(card("Osric", max_hp=38)),
            seated(card("Pip", max_hp=33)),
        ],
        name="Thursday group",
    )


@pytest.mark.parametrize(("relay", "host"), [("embedded", PLAIN_HOST), ("mosquitto", LOOPBACK)])
def test_a_fall_and_a_rescue(relay, host, running, new_page):
    server, broker = running(relay)
    url = server.url(host)
    gm = Person(new_page("laptop", base_url=url)).keep(party())
    assert gm.page.evaluate("isSecureContext") == (host == LOOPBACK)
    invite = gm.invite()
    wren, osric = (Person(new_page(base_url=url)).visit(invite) for _ in range(2))
    for phone, name in ((wren, "Wren"), (osric, "Osric")):
        phone.tap("join").claim(name)
        gm.reads(f"asks to play {name}").tap("admit")
        phone.reads(name, within=phone.card).is_("live")
    gm.tap("close").is_("live", players=2)

    # The fall. Either side may answer a roll, and here the player does.
    gm.tap("next").choose("Troll").hit(9).choose("Wren").hit(32)
    wren.sees(hp=0, status="dying")
    gm.tap("next")
    wren.reads("Your turn", "Death save").roll(4).reads("4 against 10, failed")
    wren.is_("live", unconfirmed=0).sees(failures=1)
    gm.sees(failures=1)

    # With no relay, each side plays on and says so.
    second_tab = Person(gm.page.context.new_page()).visit()
    second_tab.is_("live", players=2)
    broker.stop()
    for person in (second_tab, wren, osric):
        person.is_("no-relay").reads("No relay")
    osric.hit(5).sees(hp=33).reads("Unconfirmed, and saved: Damage 5, Osric")
    second_tab.choose("Pip").hit(3)
    broker.start()
    osric.is_("live", unconfirmed=0).reads("30 / 33")
    wren.is_("live")
    for tab in (gm, second_tab):
        tab.pools({"Osric": 33, "Pip": 30, "Troll": 75})

    # The rescue, with the GM's serving tab gone and the fallen player's phone reloading.
    second_tab.page.close()
    wren.page.reload()
    osric.turn_to("Wren").hit(7, "heal").sees(hp=7).is_("live", unconfirmed=0)
    wren.ready().sees(hp=7).is_("live")
    gm.pools({"Wren": 7, "Osric": 33}).undo_is("Osric’s player: Heal 7, Wren")
    for phone in (wren, osric):
        assert not any(each in phone.page.content() for each in ("old bell", "/ 84", ">75<"))

    gm.tap("live").tap("end-live")
    wren.reads("The GM has ended the live table").sees(hp=7).hit(2).sees(hp=5)
    osric.reads("The GM has ended the live table").sees(hp=33)
    gm.pools({"Wren": 7})


def test_nothing_connects_until_a_tap_on_a_screen_that_names_the_relay(running, new_page):
    server, broker = running("mosquitto")
    asked = []

    def watched(size):
        page = new_page(size, base_url=server.url())
        page.on("websocket", lambda socket: asked.append(urlsplit(socket.url).netloc))
        page.on("request", lambda request: "feature-live" in request.url and asked.append("code"))
        return Person(page)

    gm = watched("laptop").keep(party()).choose("Wren").hit(3).reload()
    gm.tap("share").reads(f"a relay: {LOOPBACK}", "can't read")
    expect(gm.page.locator("#qr")).to_be_visible()
    assert not asked
    invite = gm.tap("close").invite()
    gm.tap("close").is_("live")
    assert asked == ["code", "code", f"{LOOPBACK}:{broker.port}"]
    phone = watched("phone").visit(invite).reads(f"a relay: {LOOPBACK}", "can't read")
    assert asked[3:] == ["code", "code"]
    phone.tap("join").reads("Which one are you?".upper())
    assert asked[5:] == [f"{LOOPBACK}:{broker.port}"]


def test_each_screen_fits_a_phone_and_passes_axe(running, new_page):
    server, _ = running("embedded")
    faults = []

    def check(person, *in_sight):
        page = person.page
        page.wait_for_function("() => !document.getAnimations().length")
        # The turn order is meant to scroll sideways.
        page.evaluate("document.getElementById('turn-strip')?.classList.add('step')")
        faults.extend(sideways_faults(page))
        page.evaluate("document.getElementById('turn-strip')?.classList.remove('step')")
        faults.extend(out_of_sight(page, *in_sight) + violations(page))

    gm = Person(new_page(base_url=server.url())).keep(party())
    check(gm.tap("share"), '[data-action="go-live"]')
    invite = gm.tap("close").invite()
    phone = Person(new_page(base_url=server.url(), color_scheme="dark")).visit(invite)
    check(phone.reads("relay"), '[data-action="join"]')
    check(phone.tap("join").reads("Just watch"), '[data-action="watch"]')
    check(phone.tap("watch").reads("Waiting for the GM"), "#asking")
    check(gm.reads("asks to watch"), '[data-action="admit"]', "#qr")
    gm.tap("admit").tap("close").choose("Wren").hit(32).choose("Osric").hit(38).to_table()
    check(phone.reads("Troll", "Dying"), "#live")
    phone.more("choose-hero").claim("Wren")
    check(gm.reads("asks to play Wren"), '[data-action="admit"]', "#live", "#more")
    gm.tap("admit").tap("next").tap("next")
    phone.reads("Your turn", "Death save").page.locator("html:not([data-thinking])").wait_for()
    check(phone, "#prompt", "#dock", ".headline")
    check(phone.turn_to("Osric").reads("First aid"), "#offers", "#dock")
    check(phone.tap("more"), '[data-action="leave"]')
    assert not faults
