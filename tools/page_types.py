"""Write what the page knows of the operations, and of the kinds, switches and limits.

python -m tools.page_types
"""

import json
from enum import StrEnum
from pathlib import Path
from typing import Any

from tenphases.bots import LEVELS
from tenphases.coach.accuracy import LEAST_ACCURACY
from tenphases.engine.card_points import MOST_CARD_POINTS, class_of
from tenphases.engine.cards import DECK, HAND_SIZE, format_cards
from tenphases.engine.kinds import Kind
from tenphases.engine.phases import MOST_GROUPS, SMALLEST_GROUP
from tenphases.engine.record_file import LARGEST_RECORD_BYTES
from tenphases.engine.rules import MOST_PHASES, MOST_PLAYERS, SWITCHES
from tenphases.rooms import limits
from tenphases.rooms.base.codes import CIRCLE_ID_LENGTH
from tenphases.rooms.circles import looks
from tenphases.rooms.games.head_starts import LEVEL_PHASES
from tenphases.rooms.operations import OPERATIONS, SOCKET_CALLS
from tenphases.rooms.tables.reactions import Reaction
from tenphases.server.app import describe_api

WEB = Path(__file__).parents[1] / "src" / "tenphases" / "web"

_HEAD = "// Written by `python -m tools.page_types` from the Python source. Do not edit.\n"
_PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}

Schema = dict[str, Any]


def generated() -> dict[str, str]:
    api = describe_api()
    calls = {
        call["summary"].lower().replace(" ", "_"): (method.upper(), path, call)
        for path, methods in sorted(api["paths"].items())
        if path.startswith("/api/") and not path.endswith("/live")  # a link's, not a call
        for method, call in methods.items()
    }
    types = {_name(name): _type(schema) for name, schema in api["components"]["schemas"].items()}
    types["Requests"] = _listed({name: _request(call) for name, (*_, call) in calls.items()})
    types["Answers"] = _listed({name: _answer(call) for name, (*_, call) in calls.items()})
    typedefs = "".join(f" * @typedef {{{kind}}} {name}\n" for name, kind in types.items())
    routes = "".join(
        f"  {name}: {json.dumps([method, path + _query(call)])},\n"
        for name, (method, path, call) in calls.items()
    )
    return {
        "types.js": f"{_HEAD}/**\n{typedefs} */\n\nexport {{}};\n",
        "routes.js": f"{_HEAD}export const ROUTES = {{\n{routes}}};\n{_lists()}",
        "engine.js": _HEAD + _engine(),
    }


def _lists() -> str:
    """Return the lists of the operations that take an `attempt`, and that a socket can call."""
    bodies = {name: each.parameters.get("body") for name, each in OPERATIONS.items()}
    repeatable = [n for n, body in bodies.items() if body and hasattr(body.annotation, "attempt")]
    return "".join(
        f"\nexport const {title} = {json.dumps(sorted(names), indent=2)[:-2]},\n];\n"
        for title, names in (("REPEATABLE", repeatable), ("SOCKET_CALLS", SOCKET_CALLS))
    )


def _engine() -> str:
    kinds = {
        str(kind): {
            "traits": kind.shape.traits,
            "rises": kind.shape.rises,
            "sizes": list(range(SMALLEST_GROUP, kind.shape.largest + 1)),
            "examples": [format_cards(kind.shape.example(n)) for n in range(MOST_GROUPS)],
        }
        for kind in Kind
    }
    names = [str(card.number or card) for card in DECK]
    cards = {
        name: {"counts_as": class_of(card), "copies": names.count(name)}
        for name, card in zip(names, DECK, strict=True)
    }
    switches = {
        name: list(values) if issubclass(values, StrEnum) else None
        for name, values in SWITCHES.items()
    }

    def constant(name: str, kind: str, members: dict[str, Any]) -> str:
        lines = "".join(f"  {key}: {json.dumps(value)},\n" for key, value in members.items())
        return f"\n/** @type {{Record<string, {kind}>}} */\nexport const {name} = {{\n{lines}}};\n"

    shape = "{traits: string[], rises: boolean, sizes: number[], examples: string[]}"
    card_shape = '{counts_as: keyof import("./types.js").CardPoints, copies: number}'
    numbers = {
        "MOST_GROUPS": MOST_GROUPS,
        "MOST_PHASES": MOST_PHASES,
        "MOST_CARD_POINTS": MOST_CARD_POINTS,
        "MOST_SEATS": MOST_PLAYERS,
        "MOST_PAD_PLAYERS": limits.PAD_PLAYERS,
        "HAND_SIZE": HAND_SIZE,
        "LOOKS": looks.LOOKS,
        "COLORS": looks.COLORS,
        "CIRCLE_ID_LENGTH": CIRCLE_ID_LENGTH,
        "TOKENS_TO_TRY": limits.TOKENS_TO_TRY,
        "DAILY_DAYS": limits.DAILY_DAYS,
        "REPLAY_FRAMES": limits.REPLAY_FRAMES,
        "LARGEST_RECORD_BYTES": LARGEST_RECORD_BYTES,
        "TOKENS_TO_LIST": limits.TOKENS_TO_LIST,
        "FOLLOWED_PADS": limits.FOLLOWED_PADS,
        "LONG_TIMER_SECONDS": limits.LONG_TIMER_SECONDS,
    }
    return (
        "".join(f"export const {name} = {number};\n" for name, number in numbers.items())
        + '\n/** @type {import("./types.js").Reaction[]} */\n'
        + f"export const REACTIONS = {json.dumps(list(Reaction))};\n"
        + f"export const LEVELS = {json.dumps(list(LEVELS))};\n"
        + "\n/** How many phases of ten each level is behind the expert. */"
        + constant("LEVEL_PHASES", "number", LEVEL_PHASES)
        + "\n/** From which accuracy play is like each level's. */"
        + constant("LEAST_ACCURACY", "number", LEAST_ACCURACY)
        + "\n/** By a card's number, or its letter: its class, and how many a deck has. */"
        + constant("DECK_CARDS", card_shape, cards)
        + constant("KINDS", shape, kinds)
        + constant("SWITCHES", "string[] | null", switches)
    )


def _name(name: str) -> str:
    return {"Error": "Refused"}.get(name, name.removesuffix("View"))


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        return _name(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        item = _type(schema["items"])
        return f"({item})[]" if " " in item else f"{item}[]"
    if "properties" in schema:
        required, members = schema.get("required", ()), schema["properties"].items()
        fields = (f"{name}{'' if name in required else '?'}: {_type(of)}" for name, of in members)
        return f"{{{', '.join(fields)}}}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"Record<string, {_type(values)}>"
    return "null" if schema.get("type") == "null" else _PLAIN.get(schema.get("type", ""), "any")


def _request(call: Schema) -> str:
    """One object: the parameters of the path and the query, and the body's fields or a `file`."""
    parameters = {each["name"]: each["schema"] for each in call.get("parameters", ())}
    parts = [_type({"properties": parameters, "required": parameters})] if parameters else []
    if body := call.get("requestBody"):
        kind = _type(body["content"]["application/json"]["schema"]).removesuffix(" | null")
        parts.append("{file: Blob}" if kind == "any" else kind)
    return " & ".join(parts) or "Record<string, never>"


def _answer(call: Schema) -> str:
    success = next(each for status, each in call["responses"].items() if status.startswith("2"))
    return _type(success.get("content", {}).get("application/json", {}).get("schema", {}))


def _query(call: Schema) -> str:
    names = [each["name"] for each in call.get("parameters", ()) if each["in"] == "query"]
    return "?" + "&".join(f"{name}={{{name}}}" for name in names) if names else ""


def _listed(members: dict[str, str]) -> str:
    return "{\n" + "".join(f" *   {name}: {kind},\n" for name, kind in members.items()) + " * }"


if __name__ == "__main__":
    for file, text in generated().items():
        (WEB / file).write_text(text, "utf-8", newline="\n")
