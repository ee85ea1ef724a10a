"""The automatic Keeper's choices. None of them depends on the truth."""

from companion.content import Temper
from companion.engine import Choose, Luck
from companion.spiralis.terms import SCENES
from companion.spiralis.view import View

# The failure die for what is not vital, by act: each digit string is one equally likely choice.
_FAILURE = {
    Temper.KIND: ("0 0 0 6", "0 0 6 6", "0 6 6 8"),
    Temper.FAIR: ("0 0 6 6", "0 6 6 8", "0 6 8 10"),
    Temper.CRUEL: ("0 6 6 8", "6 6 8 10", "6 8 10 10"),
}
_ACTIONS_A_SCENE = 3


def decide(view: View, request: Choose, luck: Luck) -> str:
    match request.key:
        case "failure-die":
            return luck.pick(_FAILURE[view.temper][max(view.act, 1) - 1].split())
        case "rival":
            # Once a case, some time in the second act or soon after.
            return "enter" if len(view.scenes) >= 3 and luck.below(3) else "wait"
        case "glimpse" if view.temper is Temper.KIND:
            return luck.pick(request.options)
        case "cost" if view.temper is Temper.KIND:
            return luck.pick(request.options[1:])
        case "call" if not view.own_story:
            return "action"
        case "call" if view.turn >= len(view.scenes) * _ACTIONS_A_SCENE:
            return "scene" if len(view.scenes) < SCENES else "end"
        case "call-actor":
            return view.spotlight.id
    return request.options[0]
