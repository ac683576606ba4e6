"""Reads a character file as editors really save it."""

import codecs
import json
from typing import NamedTuple

from rules import limits
from rules.character_file import FORMAT, VERSION
from rules.evaluation import Problem, warning
from rules.messages import BadValue, Message, excerpt
from rules.registry import SYSTEMS
from rules.schema import clean_name, unknown_keys, validate, whole_number
from rules.system import AnyFile, System

# Windows' own encodings for Polish and for Portuguese, each with the letters that give it away.
_LEGACY_ENCODINGS = {"cp1250": "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ", "cp1252": "áàâãçéêíóôõúÁÀÂÃÇÉÊÍÓÔÕÚ"}
_MOST_UNKNOWN_KEYS = 50


class Reading(NamedTuple):
    system: System
    file: AnyFile
    warnings: list[Problem]


def read_character_file(content: bytes) -> Reading:
    """Raises BadValue for a file that cannot be understood. One that only breaks the rules is read."""
    if len(content) > limits.FILE_BYTES:
        raise BadValue(Message("the file is larger than %(limit)s MB", limit=limits.FILE_BYTES // limits.MB))
    raw = _parse(_decode(content))
    if not isinstance(raw, dict) or str(raw.get("format")).strip().lower() != FORMAT:
        raise BadValue(Message("this is not a character file: its format must be “%(format)s”", format=FORMAT))
    _check_version(raw.get("version"))
    system = _system(raw.get("system"))
    house_rules = raw.get("house_rules")
    currency = house_rules.get("currency") if isinstance(house_rules, dict) else None
    file = validate(system.file_schema, raw, excerpt(currency) if isinstance(currency, str) else "")
    warnings = [
        warning("unknown_key", path, Message("The unknown key “%(key)s” was ignored.", key=path))
        for path, _ in zip(unknown_keys(raw, file), range(_MOST_UNKNOWN_KEYS), strict=False)
    ]
    return Reading(system, file, warnings)


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        if b"\0" in content or content.startswith(codecs.BOM_UTF8):
            raise BadValue(Message("the file is not text, or is cut short")) from None
    readings = {content.decode(name, "replace"): letters for name, letters in _LEGACY_ENCODINGS.items()}
    return max(readings, key=lambda text: sum(map(text.count, readings[text])))


def _parse(text: str) -> object:
    if not text.strip():
        raise BadValue(Message("the file is empty"))
    too_deep = BadValue(Message("the file is nested more than %(limit)s deep", limit=limits.FILE_NESTING))
    try:
        raw = json.loads(text.lstrip("\ufeff"), strict=False)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as fault:
        raise BadValue(
            Message(
                "the file is not JSON, or is cut short: see line %(line)s, column %(column)s",
                line=str(fault.lineno),
                column=str(fault.colno),
            )
        ) from None
    except ValueError:
        raise BadValue(Message("the file holds a number with thousands of digits")) from None
    level = [raw]
    for _ in range(limits.FILE_NESTING + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return raw
        level = [child for each in nested for child in (each.values() if isinstance(each, dict) else each)]
    raise too_deep


def _check_version(found: object) -> None:
    try:
        version = whole_number(found, 1, limits.QUANTITY)
    except BadValue as fault:
        raise BadValue(fault.message, "version") from None
    if version > VERSION:
        raise BadValue(
            Message("the file has version %(found)s, which is newer: upgrade Tablekeep to read it", found=version),
            "version",
        )


def _system(found: object) -> System:
    key = clean_name(excerpt(str(found or ""))).lower()
    if key not in SYSTEMS:
        choices = ", ".join(SYSTEMS)
        raise BadValue(Message("expected one of %(choices)s, found “%(found)s”", choices=choices, found=key), "system")
    return SYSTEMS[key]
