"""What a GM might type where a ruling takes dice, or rows that must fit together."""

from woundcard.engine.injury_tables import Span, dice_in

_TYPED = {
    "dice": ["d20", "d20", "d10", "d6", "2d6", "3D4", "d%"],
    "aid_dice": ["d20", "2d6"],
    "turns": ["d4", "1d4+1", "3", "2d2"],
    "injury_dice": ["d4", "d6", "2d3"],
    "injury_when": ["fall", "either", "big_hit", "critical", "by_hand", "never"],
    "at_zero": ["dead", "out", *["bleed", "tally", "track", "timer"] * 2],
}
_NAMES = ["Kara", "Zoë 龍 🐉", "<b>&", "Prone", "a.b:c"]


def _injuries(field, dice, thrown, value_of):
    faces, table = list(dice_in(thrown).sums()), []
    while faces:
        run, faces = faces[: (size := dice.randint(1, 3))], faces[size:]
        row = {column.id: value_of(column, dice) for column in field.columns}
        row |= {"first": run[0], "last": run[-1], "name": f"{dice.choice(_NAMES)} {run[0]}"}
        table.append(row | {"length": dice.randint(1, 3), "unit": dice.choice(list(Span))})
    return table


def _rests(field, dice, value_of):
    return [
        {column.id: value_of(column, dice) for column in field.columns}
        | {"name": name, "length": dice.randint(1, 2)}
        | {"restores": dice.choice(["all", "Half", "2", "d4+1", "d2-1", ""])}
        for name in dice.sample(_NAMES, dice.choice([0, 1, 2, 4, 4]))
    ]


def typed_for(rulings, dice, value_of):
    """Values for those of these rulings that random text and random rows would never fit."""
    fields = {ruling.id: ruling.field for ruling in rulings}
    typed = {
        name: dice.choice(values)
        for name, values in _TYPED.items()
        if name in fields and dice.random() < 0.7
    }
    if "injury_dice" in typed:
        typed["injuries"] = _injuries(fields["injuries"], dice, typed["injury_dice"], value_of)
    if "rests" in fields and dice.random() < 0.6:
        typed["rests"] = _rests(fields["rests"], dice, value_of)
    return typed
