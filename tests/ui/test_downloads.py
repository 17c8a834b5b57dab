"""A page can't see a download arrive, so it claims and discards nothing until it is told."""

from attrs import evolve

from storage.rig import party, saved
from support.headless import Tab, alone
from woundcard.storage import formats
from woundcard.storage.documents import Document
from woundcard.storage.files import read_file
from woundcard.table.model import Encounter

LIBRARY = Document("library")


def at_home():
    return alone("lifeblood").send(action="persistence", granted=False).tap("home")


def test_a_download_counts_as_a_backup_only_once_it_is_seen():
    tab = at_home().tap("export-all")
    assert "No backup yet." in tab.page.text
    assert "Is woundcard-2030-06-15.json in your downloads?" in tab.details["spoken"]
    assert "No backup was made." in tab.tap("download-failed").page.text
    assert "No backup yet." in tab.page.text
    assert "Last backup: today." in tab.tap("export-all").tap("download-arrived").page.text


def test_nothing_is_discarded_until_its_file_is_seen():
    storage = at_home().storage
    (key,) = [key for key in storage.texts if key.startswith("card")]
    storage.texts[key] = "{torn"
    tab = Tab(storage).tap("set-aside")
    assert not tab.controls(action="discard-for-good")
    assert "{torn" in tab.tap("discard").download and key in storage.texts
    tab.tap("discard-for-good")
    assert key not in storage.texts and not tab.dialog


def test_a_backup_of_several_files_counts_after_the_last(monkeypatch):
    tab = at_home().healthy("ilisara").tap("home")
    tab.app.session.saves.commit({}, documents={LIBRARY: {"orc": 1}})
    monkeypatch.setattr(formats, "MAX_BYTES", len(tab.tap("export-all").download) - 200)
    first = read_file(tab.tap("export-all").download.encode())
    assert "part-1-of-2.json in your downloads? 1 more file to go." in tab.page.text
    second = read_file(tab.tap("download-arrived").download.encode())
    assert "No backup yet." in tab.page.text
    assert [each.table for each in first.tables + second.tables] == list(tab.tables.values())
    assert second.documents == {"library": {"orc": 1}}
    assert "Last backup: today." in tab.tap("download-arrived").page.text


def test_a_log_too_long_for_any_file_is_named(monkeypatch):
    tab = alone("ilisara")
    for _ in range(20):
        tab.hit(1)
    monkeypatch.setattr(formats, "MAX_BYTES", len(tab.tap("home").tap("export-all").download) - 1)
    assert "only the end of the log of Mira" in tab.tap("export-all").page.text


def test_a_backup_brings_documents_back_and_replaces_no_entry():
    for sender in (at_home(), Tab()):
        sender.app.session.saves.commit({}, documents={LIBRARY: {"orc": 1, "imp": 2}})
        receiver = Tab()
        receiver.app.session.saves.commit({}, documents={LIBRARY: {"orc": 9}})
        receiver.open_file(sender.send(action="export-all").download)
        if sender.tables:
            receiver.tap("keep")
        assert receiver.reopened().app.session.saves.document(LIBRARY) == {"orc": 9, "imp": 2}


def test_a_table_with_everyone_off_stage_can_be_backed_up():
    table = evolve(party(), cards=(), off_stage=(Encounter("e", "Ambush", party().cards),))
    tab = Tab(saved(table), place="table/camp/")
    for action in ("export-table", "export-all"):
        assert read_file(tab.send(action=action).download.encode()).tables[0].table == table
