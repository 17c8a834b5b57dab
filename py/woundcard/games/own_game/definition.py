"""A game's definition: its rulings read once, and checked against each other."""

from functools import lru_cache
from typing import Any

from woundcard.engine import Refused, Rulings, round_seconds
from woundcard.engine.injury_tables import check_cover, dice_in
from woundcard.games.own_game import rulings as asked
from woundcard.games.own_game.rulings import AtZero
from woundcard.games.own_game.tables import ConditionRow, InjuryRow, RestRow, amount_in


class Definition:
    """An answer to a question that the form doesn't show has no effect here."""

    def __init__(self, rulings: Rulings) -> None:
        self.at_zero = AtZero(asked.AT_ZERO.of(rulings))
        self.rolled = self.at_zero in asked.ROLLED
        self.round_seconds = round_seconds(rulings)

        self.pool: str = asked.POOL.of(rulings)
        second = asked.SECOND.of(rulings)
        self.second_pool: str = "" if second == "none" else asked.SECOND_POOL.of(rulings)
        self.second_soaks: bool = second == "soaks"

        self.dice = dice_in(asked.THROWN.of(rulings))
        self.under: bool = asked.DIRECTION.of(rulings) == "under"
        self.target: int = asked.TARGET.of(rulings)
        self.bonus: str = asked.BONUS.of(rulings).strip() if self.rolled else ""
        self.best: str = asked.BEST.of(rulings)
        self.worst: str = asked.WORST.of(rulings)
        self.rises: bool = asked.PULLING_THROUGH.of(rulings) == "rises"

        self.loss: int = asked.LOSS.of(rulings)
        self.floor: int = -asked.DEAD_BELOW.of(rulings) if self.at_zero is AtZero.BLEED else 0
        self.successes: int = asked.SUCCESSES.of(rulings)
        self.failures: int = asked.FAILURES.of(rulings)
        self.track_start: int = asked.TRACK_START.of(rulings)
        self.track_end: int = asked.TRACK_END.of(rulings)
        self.track_down: int = asked.TRACK_DOWN.of(rulings)
        self.track_up: int = asked.TRACK_UP.of(rulings)
        self.track_margin: int = asked.TRACK_MARGIN.of(rulings)
        self.track_harder: bool = asked.TRACK_HARDER.of(rulings)
        self.track_shifts: bool = asked.TRACK_SHIFTS.of(rulings)
        self.fall_adds: int = asked.TRACK_FALLS.of(rulings) * (self.at_zero is AtZero.TRACK)
        self.turns = amount_in(asked.TURNS.of(rulings))

        hit = asked.HIT_WHEN_DYING if self.rolled else asked.HIT_WHEN_OUT
        self.hit: str = hit.of(rulings)
        self.healing: str = asked.HEALING.of(rulings)
        self.first_aid: str = asked.FIRST_AID.of(rulings) if self.rolled else "never"
        self.aid_dice = dice_in(asked.AID_DICE.of(rulings))
        self.aid_target: int = asked.AID_TARGET.of(rulings)
        dies_anyway = self.at_zero is AtZero.DEAD
        self.outright: str = "never" if dies_anyway else asked.OUTRIGHT.of(rulings)
        self.outright_at: int = asked.OUTRIGHT_AT.of(rulings)

        self.injury_when: str = asked.INJURY_WHEN.of(rulings)
        self.injury_dice = dice_in(asked.INJURY_DICE.of(rulings))
        never = self.injury_when == "never"
        self.injuries: tuple[InjuryRow, ...] = () if never else asked.INJURIES.of(rulings)
        self.conditions: tuple[ConditionRow, ...] = asked.CONDITIONS.of(rulings)
        self.rests: tuple[RestRow, ...] = asked.RESTS.of(rulings)


@lru_cache(maxsize=32)
def _read(*items: tuple[str, Any]) -> Definition:
    return Definition(dict(items))


def definition(rulings: Rulings) -> Definition:
    return _read(*rulings.items())


def check(rulings: Rulings) -> None:
    game = definition(rulings)
    if game.injury_when != "never":
        check_cover(game.injuries, game.injury_dice, asked.INJURIES.id)
    if game.second_pool.casefold() == game.pool.casefold():
        raise Refused("The two pools need different names.", asked.SECOND_POOL.id)
    if game.at_zero is AtZero.TRACK:
        _check_track(game)


def _check_track(game: Definition) -> None:
    if game.track_start >= game.track_end:
        raise Refused(
            f"The track starts at {game.track_start}, so every fall would kill at once.",
            asked.TRACK_END.id,
        )
    # A bonus or a penalty can make every plain throw a success, or every one a failure.
    settled = game.best in ("stable", "rises") or game.worst == "kills"
    can_fall = game.track_down and (game.track_up or game.best != "plain")
    can_rise = game.track_up and (game.track_down or game.worst != "plain")
    if settled or can_fall or can_rise:
        return
    if not (game.track_down or game.track_up):
        raise Refused("This track never ends: no roll moves it.", asked.TRACK_UP.id)
    stuck, throw, fix = (
        ("fail", "best", "succeed") if game.track_down else ("succeed", "worst", "fail")
    )
    raise Refused(
        f"This track never ends for someone who can only {stuck}. "
        f"Let that move it, or make the {throw} throw always {fix}.",
        asked.TRACK_UP.id if game.track_down else asked.TRACK_DOWN.id,
    )
