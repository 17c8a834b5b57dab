"""Files: as editors re-save them, and whatever else gets picked by mistake."""

import json

import pytest
from attrs import evolve

from storage.rig import mid_skip, party
from woundcard import Refused
from woundcard.storage import files
from woundcard.storage.files import TableExport, make_backup, make_file, read_file
from woundcard.storage.formats import MAX_BYTES, MAX_DEPTH, encode
from woundcard.table.history import MAX_LINES
from woundcard.table.model import Line

EXPORT = TableExport(
    evolve(party(), name="Zoë 龍 🐉"), (Line("Hit for 3.", "Zoë", "camp0", "Round 1"),)
)
TEXT = make_file([EXPORT])
PRETTY = json.dumps(json.loads(TEXT), indent=2, sort_keys=True, ensure_ascii=False)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        PRETTY.replace("\n", "\r\n").encode() + b"\r\n",
        json.dumps(json.loads(TEXT)).encode(),
    ],
    ids=["byte-order mark", "UTF-16", "reordered, with CRLF", "escaped"],
)
def test_a_file_that_an_editor_has_saved_reads_the_same(content):
    assert read_file(content).tables == (EXPORT,)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{}", "no format version"),
        (b"", "is empty"),
        (b"[]", "wasn't made by Woundcard"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "isn't UTF-8 text"),
        (b'{"woundcard":1}', "no “tables”"),
        (b'{"woundcard":1,"tables":[]}', "no card"),
        (b'{"woundcard":1,"tables":[{"table":{"game":"echelon"}}]}', "no card"),
        (b'{"woundcard":1,"storage":{}}', "no card"),
        (b'{"woundcard":1,"storage":{"head":3}}', "should be text"),
        (b'{"woundcard":1,"storage":{"head":"{"}}', "no card.*cut short"),
        (encode({"storage": {f"table:t{n}:a": "" for n in range(2_001)}}).encode(), "more than"),
        (b'{"woundcard":"1"}', "version should be a whole number"),
        (b'{"woundcard":99}', "newer Woundcard"),
        (b'{"woundcard":1,\n"tables":[,]}', "damaged at line 2"),
        (b'{"woundcard":' + b"9" * 5_000 + b"}", "far too long"),
        (b'{"a":' + b"[" * MAX_DEPTH + b"]" * MAX_DEPTH + b"}", "nested"),
        (b'{"a":' * 100_000, "nested"),
        (b" " * (MAX_BYTES + 1), "10 MB"),
        (make_file([EXPORT, EXPORT]).encode(), "Two tables have the same id"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(Refused, match=cause):
        read_file(content)


def test_a_file_cut_anywhere_says_so():
    content = make_file([EXPORT, TableExport(evolve(mid_skip("ilisara"), id="other"))]).encode()
    for length in range(1, len(content)):
        with pytest.raises(Refused, match="cut short"):
            read_file(content[:length])


def test_brackets_in_text_are_not_nesting():
    export_with_log = TableExport(evolve(party(), name='\\"' + "[{" * 39))
    assert read_file(make_file([export_with_log]).encode()).tables == (export_with_log,)


def test_a_character_at_two_tables_is_read_back():
    tables = (TableExport(party()), TableExport(evolve(party(), id="inn")))
    assert read_file(make_file(tables).encode()).tables == tables


def test_a_backup_too_large_for_one_file_takes_several_and_leaves_nothing_out():
    log = (Line("x" * 2_000),) * MAX_LINES
    tables = [TableExport(party(table_id=f"t{number}"), log) for number in range(3)]
    with pytest.raises(Refused, match="10 MB"):
        make_file(tables)
    backup = make_backup(tables)
    assert [each for text in backup.files for each in read_file(text.encode()).tables] == tables


@pytest.mark.parametrize("limit", ["MAX_TABLES", "MAX_ENTRIES"])
def test_a_file_too_large_to_read_is_never_made(monkeypatch, limit):
    tables = [TableExport(party(size=1, table_id=f"t{number}")) for number in range(3)]
    content = make_file(tables).encode()
    monkeypatch.setattr(files, limit, 2)
    with pytest.raises(Refused, match="A file holds at most"):
        read_file(content)
    assert [len(read_file(text.encode()).tables) for text in make_backup(tables).files] == [1, 2]
