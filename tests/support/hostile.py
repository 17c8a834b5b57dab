"""Text that would do something if it were ever taken for anything but text."""

from support.headless import Tab

MARKUP = "<img src=x onerror=ran=1>\"'&amp;</textarea></bdi><xmp>"
PYTHON = '<script type="py">import js; js.window.ran = 1</script>'
TEMPLATE = "{{ 7*7 }} {% raw %} {0} %s ${7*7} \\1 $&"
RIGHT_TO_LEFT = "\u202eمرحبا שלום 12 (x"
HOSTILE = {"markup": MARKUP, "python": PYTHON, "template": TEMPLATE, "rtl": RIGHT_TO_LEFT}


def hostile_table(text):
    """A table with the text, after a word that says which it is, in every kind of text field."""
    tab = Tab().tap("new-table", game="immortal-legacy").submit(name=f"table {text}")
    tab.tap("add").submit(kind="enemy0", count=4, name=f"enemy {text}")
    tab.tap("add").submit(name=f"hero {text}")
    tab.press(tab.controls(action="card")[-1])
    tab.tap("more").tap("notes").submit(notes=f"notes {text}")
    tab.tap("more").tap("effect").submit(name=f"effect {text}", count=9)
    tab.act("start_drain").submit(name=f"drain {text}").settle_rolls()
    tab.act("start_continual").submit(name=f"hazard {text}", amount=1).settle_rolls()
    tab.act("death_mark").submit(cause=f"cause {text}", ongoing="on").settle_rolls()
    tab.act("shift_disposition").submit(person=f"person {text}", levels=1)
    return tab


KINDS = ("table", "enemy", "hero", "notes", "effect", "drain", "hazard", "cause", "person")
