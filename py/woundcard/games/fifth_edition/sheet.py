"""The card: hit points, the death saves while they matter, and whatever comes next."""

from collections.abc import Iterator

from woundcard.engine import (
    Counter,
    Entry,
    Fact,
    Meter,
    Note,
    Offer,
    Part,
    Rulings,
    Sheet,
    Source,
    Standing,
    Tone,
    Why,
)
from woundcard.engine.words import added, counted, duration, signed, titled
from woundcard.games.fifth_edition import (
    concentration,
    dying,
    hit_dice,
    house_rules,
    injuries,
    modifiers,
    rests,
    stat_block,
    stat_tiles,
    traits,
    wounds,
)
from woundcard.games.fifth_edition.conditions import ENTRIES, Condition
from woundcard.games.fifth_edition.creature import (
    BLOODIED,
    FATAL_EXHAUSTION,
    HIT_POINTS,
    SAVES_TO_SETTLE,
    Creature,
    Status,
    current_hp,
    is_bloodied,
    maximum_hp,
    missing_hp,
)


def standing(creature: Creature, _rulings: Rulings) -> Standing:
    if creature.status is Status.DEAD:
        return Standing.DEAD
    if creature.status is Status.DYING:
        return Standing.DYING
    # The magically asleep or petrified stay in the turn order, as they may soon be back.
    return Standing.DOWN if creature.will_wake else Standing.UP


def facts(creature: Creature, rulings: Rulings) -> dict[str, Fact]:
    active, alive = modifiers.in_force(creature), creature.status is not Status.DEAD
    return {
        "status": creature.status.value,
        "hp": current_hp(creature, rulings),
        "max_hp": _maximum_shown(creature, rulings),
        "temp_hp": creature.temp_hp,
        "successes": creature.successes,
        "failures": creature.failures,
        "exhaustion": creature.exhaustion_felt,
        "conditions": sorted(each.value for each in active),
        "conscious": alive and Condition.UNCONSCIOUS not in active,
        "concentrating": creature.concentrating,
        "bloodied": is_bloodied(creature, rulings),
        "hit_dice": creature.hit_dice_left,
        "max_hit_dice": creature.hit_dice,
        "speed": modifiers.speed(creature, rulings)[0] if alive else 0,
        **dict(stat_block.facts(creature)),
        **dict(_house_facts(creature, rulings)),
    }


def _house_facts(creature: Creature, rulings: Rulings) -> Iterator[tuple[str, Fact]]:
    if house_rules.LASTING_FAILURES.switched(rulings):
        yield "lasting_failures", creature.lasting_failures
    if creature.injuries or house_rules.INJURY_WHEN.switched(rulings):
        yield "injuries", [injury.name for injury in creature.injuries]


def sheet(creature: Creature, rulings: Rulings) -> Sheet:
    status, tone, entry = _in_a_word(creature, rulings)
    if creature.status is Status.DEAD:
        revive = Offer("Revive", "revive")
        return Sheet(status, tone, Why(entry), (_hp(creature, rulings),), offers=(revive,))
    note = _what_comes_next(creature, rulings)
    to_spare = counted(SAVES_TO_SETTLE - creature.failures, "failure")
    counters = tuple(_counters(creature, rulings))
    return Sheet(
        status,
        tone,
        Why(entry),
        (_hp(creature, rulings), *([] if creature.monster else [_hit_dice(creature, rulings)])),
        detail=f"{to_spare} left" if _makes_death_saves(creature) else "",
        due=note.title if note else "",
        counters=counters,
        tally=tuple(each for each in counters if each.fact in ("successes", "failures")),
        # For the fallen, the tiles would only push what matters out of sight.
        stats=()
        if creature.will_wake or not creature.hp
        else (*stat_tiles.stats(creature, rulings),),
        chips=(
            *stat_tiles.chips(creature, rulings),
            *injuries.chips(creature),
            *stat_block.chips(creature),
        ),
        add_chip=Offer("Condition", "add_condition"),
        notes=(note,) if note else (),
        offers=tuple(_offers(creature, rulings)),
        tag=f"AC {creature.ac}" if creature.ac else "",
    )


def _makes_death_saves(creature: Creature) -> bool:
    return creature.status is Status.DYING and not creature.awaits_regeneration


def _in_a_word(creature: Creature, rulings: Rulings) -> tuple[str, Tone, Entry]:
    match creature.status:
        case Status.DEAD:
            return "Dead", Tone.BAD, dying.REVIVAL
        case Status.DYING if creature.awaits_regeneration:
            return "Down", Tone.BAD, traits.REGENERATION
        case Status.DYING:
            return "Dying", Tone.BAD, wounds.FALLING
        case Status.STABLE:
            return "Stable", Tone.WARN, dying.STABLE
    if creature.knocked_out:
        return "Knocked out", Tone.WARN, wounds.KNOCKING_OUT
    if Condition.INCAPACITATED in (active := modifiers.in_force(creature)):
        cause = active[Condition.INCAPACITATED] or Condition.INCAPACITATED
        return titled(cause), Tone.WARN, ENTRIES[cause]
    if is_bloodied(creature, rulings):
        return "Bloodied", Tone.WARN, BLOODIED
    return "Up", Tone.GOOD, HIT_POINTS


def _maximum_shown(creature: Creature, rulings: Rulings) -> int:
    """The rules never work with a maximum below 1, but one that was drained away reads 0."""
    gone = creature.status is Status.DEAD and creature.drained_away
    return 0 if gone else maximum_hp(creature, rulings)


def _hp(creature: Creature, rulings: Rulings) -> Meter:
    maximum = maximum_hp(creature, rulings)
    terms = {
        "Raised by effects": creature.hp_raised,
        "Drained": -creature.hp_drained,
        f"Halved by exhaustion {creature.exhaustion}": maximum - creature.full_hp,
        "Damage": -missing_hp(creature, rulings),
    }
    parts = (
        Part("Maximum", str(creature.max_hp)),
        *(Part(label, signed(lost)) for label, lost in terms.items() if lost),
    )
    hp = current_hp(creature, rulings)
    shown = _maximum_shown(creature, rulings)
    return Meter("HP", hp, shown, Why(HIT_POINTS, parts), fact="hp", max_fact="max_hp")


def _hit_dice(creature: Creature, rulings: Rulings) -> Meter:
    pools, bonus = hit_dice.pools(creature), signed(creature.constitution)
    parts = (
        *(
            Part(f"{die} {bonus}", f"{pool.left} of {pool.total} left")
            for die, pool in pools.items()
        ),
        Part("In all", str(creature.hit_dice)),
        Part("Spent", str(creature.hit_dice_spent)),
    )
    may_spend = len(pools) == 1 and not rests.why_no_hit_die(creature, rulings)
    offers = (Offer("Spend another size", "spend_hit_die"),) if may_spend else ()
    return Meter(
        "Hit Dice",
        creature.hit_dice_left,
        creature.hit_dice,
        Why(rests.HIT_DICE, parts, offers),
        fact="hit_dice",
        max_fact="max_hit_dice",
        minor=True,
    )


def _lasting_failures(creature: Creature, rulings: Rulings) -> int:
    return creature.lasting_failures * house_rules.LASTING_FAILURES.switched(rulings)


def _counters(creature: Creature, rulings: Rulings) -> Iterator[Counter]:
    if _makes_death_saves(creature):
        why = _death_saves(creature, rulings)
        yield Counter(
            "Successes", creature.successes, SAVES_TO_SETTLE, why, "successes", tone=Tone.GOOD
        )
        yield Counter(
            "Failures", creature.failures, SAVES_TO_SETTLE, why, "failures", tone=Tone.BAD
        )
    elif lasting := _lasting_failures(creature, rulings):
        why = Why(house_rules.LASTING_FAILURES.entry)
        yield Counter(
            "Failures that last", lasting, SAVES_TO_SETTLE, why, "lasting_failures", tone=Tone.BAD
        )
    if creature.exhaustion_felt:
        yield Counter(
            "Exhaustion",
            creature.exhaustion,
            FATAL_EXHAUSTION,
            Why(ENTRIES[Condition.EXHAUSTION]),
            fact="exhaustion",
            less=Offer("Less exhaustion", "exhaustion", {"levels": -1}),
            more=Offer("More exhaustion", "exhaustion", {"levels": 1}),
            tone=Tone.WARN,
        )
    yield from stat_block.counters(creature)


def _death_saves(creature: Creature, rulings: Rulings) -> Why:
    parts = dying.death_save_modifier(creature, rulings).parts
    source = Source.RULING if dying.DEATH_SAVE_DC.switched(rulings) else Source.CHAPTER
    return Why(
        dying.DEATH_SAVES, (Part("DC", str(dying.DEATH_SAVE_DC.of(rulings)), source), *parts)
    )


def _what_comes_next(creature: Creature, rulings: Rulings) -> Note | None:
    wakes_in = duration(creature.wakes_in)
    if creature.awaits_regeneration:
        fate = "Dies" if creature.regeneration_stopped else f"Regenerates {creature.regeneration}"
        return Note(f"{fate} as its turn starts", Why(traits.REGENERATION), tone=Tone.BAD)
    if creature.status is Status.DYING:
        save = dying.death_save(creature, rulings)
        return Note(
            f"Death save: {save.face_needed}",
            _death_saves(creature, rulings),
            "As your turn starts. A hit is a failure, or two from within 5 feet.",
            aside=f"{save.dice}{added(save.bonus)}",
            tone=Tone.BAD,
        )
    if creature.will_wake and traits.will_regenerate(creature, rulings):
        return Note("Wakes when it regenerates", Why(traits.REGENERATION))
    if creature.knocked_out:
        return Note(f"Wakes in {wakes_in}", Why(wounds.KNOCKING_OUT))
    if creature.status is Status.STABLE and creature.hours_rolled:
        return Note(f"Wakes on 1 HP in {wakes_in}", Why(dying.STABLE))
    if creature.status is Status.STABLE:
        when = f"roll in {wakes_in}" if creature.wakes_in else "roll now"
        return Note("Wakes after 1d4 hours", Why(dying.HOURS_TO_WAKE), aside=when)
    return None


def _offers(creature: Creature, rulings: Rulings) -> Iterator[Offer]:
    if creature.awaits_regeneration:
        return
    if dying.needs_first_aid(creature):
        yield Offer("First aid", "stabilize", tone=Tone.GOOD)
    if creature.status is Status.DYING:
        yield Offer("Kit or spell", "spare", tone=Tone.GOOD)
        return
    if creature.will_wake:
        yield Offer("Wait an hour", "wait", {"minutes": 60})
    hurt = missing_hp(creature, rulings) > 0
    if not rests.why_no_hit_die(creature, rulings):
        pools = hit_dice.pools(creature)
        for die in (each for each in pools if pools[each].left):
            label = f"Spend a {die} ({pools[die].left})" if len(pools) > 1 else "Spend a Hit Die"
            yield Offer(label, "spend_hit_die", {"die": die.value}, Tone.GOOD)
    elif creature.monster:
        return
    elif hurt and creature.hit_dice_left and not rests.why_no_short_rest(creature, rulings):
        yield Offer("Short rest", "short_rest", {"hit_dice": 0})
    if creature.hp and (
        hurt or creature.exhaustion or creature.hit_dice_spent or creature.hp_drained
    ):
        yield Offer("Long rest", "long_rest")
    barred = concentration.NO_CONCENTRATION in creature.carried
    if modifiers.can_act(creature) and not (creature.concentrating or barred):
        yield Offer("Concentrate", "concentrate")
