"""A command typed out in full, read against the commands that the page has on offer."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from bot.wording import Refusal, listed, say

# A command or one of its options, as simcord describes it to the page.
Spec = Mapping[str, Any]
# For each type of option that names someone or somewhere: their ids, by name.
Known = Mapping[str, Mapping[str, str]]

_OPTION = re.compile(r"(?:^|\s+)([^\W\d][\w-]*)\s*[:=](?!//)\s*")
_TRUTH = {"True": True, "False": False}
_ALSO_TRUTH = {"yes": True, "on": True, "no": False, "off": False}
_NUMBERS = {"integer": (r"-?\d{1,15}", int), "number": (r"-?\d{1,15}(\.\d+)?", float)}


def understand(line: str, commands: Sequence[Spec], known: Known) -> tuple[Spec, dict[str, Any]]:
    """The command and options meant by a line such as "/Play game:Switched Up!", or a Refusal."""
    head, *pairs = _OPTION.split(line.strip().removeprefix("/"))
    command = _command(head.lower().split(), commands)
    options = {option["name"]: option for option in command["options"]}
    given = {}
    for typed, text in zip(pairs[::2], pairs[1::2], strict=True):
        close = get_close_matches(typed.lower(), options, n=1, cutoff=0.8)
        if not close:
            raise _no_option(command, typed)
        given[close[0]] = _value(options[close[0]], text.rstrip(", "), known)
    if bare := " ".join(head.split()[len(command["path"]) :]):
        given |= _unnamed(command, bare, given, known)
    for name, option in options.items():
        if option["required"] and name not in given:
            facts = {"command": command["invocation"], "about": option["description"]}
            raise Refusal("demo.typed.missing", option=name, **facts)
    return command, given


def _command(words: list[str], commands: Sequence[Spec]) -> Spec:
    """A misspelt command is never run, because the guess might end a game."""
    if not commands:
        raise Refusal("demo.typed.none_here")
    for command in commands:
        if words[: len(command["path"])] == command["path"]:
            return command
    names = [command["invocation"] for command in commands]
    group = [command["invocation"] for command in commands if command["path"][:1] == words[:1]]
    if words[:1] == ["swing"] and not group:
        raise Refusal("demo.typed.swing_off")
    typed = " ".join(words[: 2 if group else 1])
    close = get_close_matches(typed, group or names, cutoff=0.8 if group else 0.7) or group
    if not close:
        raise Refusal("demo.typed.unknown", typed=typed)
    raise Refusal("demo.typed.misspelt", typed=typed, close=_either(f"/{name}" for name in close))


def _unnamed(command: Spec, text: str, given: Mapping[str, Any], known: Known) -> dict[str, Any]:
    """A value with no name before it goes to the first option that can take it."""
    free = [option for option in command["options"] if option["name"] not in given]
    for option in free:
        if option["required"] or len(free) == 1:
            return {option["name"]: _value(option, text, known)}
        with suppress(Refusal):
            return {option["name"]: _value(option, text, known)}
    raise _no_option(command, text)


def _no_option(command: Spec, typed: str) -> Refusal:
    names = [f"{option['name']}:" for option in command["options"]]
    key = "demo.typed.no_such_option" if names else "demo.typed.no_options"
    return Refusal(key, command=command["invocation"], typed=typed, options=_either(names))


def _value(option: Spec, text: str, known: Known) -> object:
    kind, name = option["type"], option["name"]
    if kind == "boolean":
        return _pick(name, text, _TRUTH, _ALSO_TRUTH)
    if choices := {choice["name"]: str(choice["value"]) for choice in option["choices"]}:
        return _pick(name, text, choices, {value: value for value in choices.values()})
    if known.get(kind):
        return _pick(name, text, known[kind], {found: found for found in known[kind].values()})
    if kind in _NUMBERS:
        return _number(option, text)
    if kind != "string":
        raise Refusal("demo.typed.pick_from_list", option=name)
    least, most = option["minLength"] or 1, option["maxLength"] or 6000
    if not least <= len(text) <= most:
        raise Refusal("demo.typed.length", option=name, least=least, most=most)
    return text


def _number(option: Spec, text: str) -> str:
    pattern, convert = _NUMBERS[option["type"]]
    least, most = option["minValue"], option["maxValue"]
    if re.fullmatch(pattern, text):
        number = convert(text)
        if (least is None or least <= number) and (most is None or number <= most):
            return str(number)
    bounds = ("any", "least", "most", "both")[(least is not None) + 2 * (most is not None)]
    wanted = say(f"demo.typed.{option['type']}.{bounds}", least=least, most=most)
    raise Refusal("demo.typed.wrong", option=option["name"], typed=text, wanted=wanted)


def _pick(
    option: str, text: str, shown: Mapping[str, object], also: Mapping[str, object]
) -> object:
    """Capitals, spaces and punctuation do not matter, and a start that fits only one is enough."""
    typed, spellings = _letters(text), [*shown.items(), *also.items()]
    exact = {value for name, value in spellings if _letters(name) == typed}
    begun = {value for name, value in shown.items() if _letters(name).startswith(typed)}
    if typed and len(exact or begun) == 1:
        return (exact or begun).pop()
    raise Refusal("demo.typed.wrong", option=option, typed=text, wanted=_either(shown))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _either(names: Iterable[str]) -> str:
    return listed(names, "demo.typed.either")
