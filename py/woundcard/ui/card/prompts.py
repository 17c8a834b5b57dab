"""A waiting roll, ready to show."""

from typing import NamedTuple

from woundcard.engine import Check, Choice, Result
from woundcard.engine.prompts import Option, Prompt
from woundcard.engine.words import added, percent
from woundcard.table.jobs import Asked, noun_for

_FEW_OPTIONS = 6


class PromptView(NamedTuple):
    id: str
    prompt: Prompt
    said: tuple[str, ...]
    title: str
    throw: str
    needs: str
    answers: tuple[Option, ...]
    """What can be tapped in place of rolling."""

    @property
    def noun(self) -> str:
        return noun_for(self.prompt)


def prompt_view(asked: Asked) -> PromptView:
    prompt = asked.prompt
    view = PromptView(asked.id, prompt, asked.said[-3:], prompt.label, "", "", ())
    if isinstance(prompt, Choice):
        options = tuple(_with_faces(prompt, option) for option in prompt.options)
        return view._replace(throw=str(prompt.dice or ""), answers=options)
    view = view._replace(throw=f"{prompt.dice}{added(prompt.bonus or 0)}", needs=prompt.needs)
    if isinstance(prompt, Check):
        return view._replace(
            title=f"{prompt.label} against {prompt.against}", answers=verdicts(prompt)
        )
    return view


def verdicts(check: Check) -> tuple[Option, ...]:
    results = dict(check.results())
    # Where only the highest face passes, a plain pass would lose what that face does.
    if Result.NATURAL_HIGH in results and Result.PASSED not in check.branches():
        del results[Result.PASSED]
    return tuple(Option(result, label) for result, label in results.items())


def _with_faces(choice: Choice, option: Option) -> Option:
    """The option, with the faces that roll it and their chance if there is room."""
    faces = [face for face, rolled in enumerate(choice.faces, 1) if rolled == option.id]
    if not faces:
        return option
    in_a_run = len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1
    rolled = f"{faces[0]}–{faces[-1]}" if in_a_run else ", ".join(map(str, faces))
    if len(choice.options) > _FEW_OPTIONS:
        return option._replace(hint=f"on {rolled}")
    odds = f"on {rolled} · {percent(choice.branches()[option.id])}"
    return option._replace(hint=f"{odds}. {option.hint}" if option.hint else odds)
