"""The library's feature in the browser: searching, the bestiary, and files that are dropped."""

from playwright.sync_api import expect

from support import other_tools as samples
from support.gamer import Gamer


def drop(page, sample):
    transfer = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "dropped"));
            return transfer;
        }""",
        samples.encoded(sample).decode(),
    )
    for name in ("dragover", "drop"):
        page.dispatch_event("#app", name, {"dataTransfer": transfer})


def test_a_dropped_roster_then_four_goblins_and_a_zombie(new_page):
    gm = Gamer(new_page()).visit().tap("new-table", game="fifth-edition").submit(edition="2014")
    drop(gm.page, samples.ROSTER)
    gm.reads("Asha", "24 HP", "“Pet”")
    gm.submit().pools({"Asha": 24, "Bog Imp": 9})

    gm.tap("add").page.keyboard.type("gob")
    gm.reads("Hobgoblin")
    gm.tap("choose-creature")
    gm.tap("add-4").pools({"Goblin 1": 7, "Goblin 4": 7})

    gm.tap("add").page.keyboard.type("zom\n")
    gm.tap("add-1").reads("AC 8", within=gm.row("Zombie"))
    gm.choose("Zombie").sees(ac=8).hit(17).hit(5).roll(7).sees(hp=1)

    gm.to_table().tap("add").tap("library").tap("delete-entry").reads("Asha is deleted")
    gm.tap("library-step")
    expect(gm.dialog.locator(".found .name")).to_have_text(["Asha", "Bog Imp"])
