"""The entries that a sheet can name: those of an edition and a setting, with a campaign's homebrew and bans."""

import functools
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_args

from rules.core.data_files import read_toml
from rules.core.messages import Multilingual, Sayable, Signed, with_detail, with_value
from rules.core.schema import validate
from rules.savage.catalogue import names
from rules.savage.catalogue.abilities import AbilityEntry
from rules.savage.catalogue.conditions import ConditionEntry
from rules.savage.catalogue.entries import Effect, Entry, Kind, Modifier


class Catalogue(NamedTuple):
    # By kind, and then by key.
    entries: Mapping[str, Mapping[str, Entry]]
    # The names of what an effect's `when` and a requirement's `subject` can be.
    situations: Mapping[str, Multilingual]
    subjects: Mapping[str, Multilingual]
    conditions: Mapping[str, ConditionEntry]
    abilities: Mapping[str, AbilityEntry]
    # Those that are open to every power.
    modifiers: Mapping[str, Modifier] = {}
    # Each is a kind and a key, such as `edge:luck`.
    banned: Collection[str] = ()

    def with_house_rules(self, homebrew: Iterable[Entry], banned: Collection[str]) -> "Catalogue":
        entries = {kind: dict(listed) for kind, listed in self.entries.items()}
        for entry in homebrew:
            entries[entry.kind][entry.key] = entry
        return self._replace(entries=entries, banned=banned)

    def get(self, kind: str, key: str) -> Entry | None:
        return self.entries[kind].get(key)

    def name(self, kind: str, key: str) -> Sayable:
        """Empty if there is no such entry."""
        return entry.label if (entry := self.get(kind, key)) else ""

    def all(self, kind: str) -> Iterable[Entry]:
        return self.entries[kind].values()

    def is_banned(self, entry: Entry) -> bool:
        return f"{entry.kind}:{entry.key}" in self.banned

    def offered(self, kind: str) -> list[Entry]:
        return [entry for entry in self.all(kind) if not entry.deleted and not self.is_banned(entry)]

    def effect_text(self, effect: Effect, target: Sayable) -> Sayable:
        """An effect in words: "Notice +2 (clues)" or "Strength +2 steps"."""
        parts: list[Sayable] = [Signed(effect.add)] if effect.add or not (effect.steps or effect.reroll) else []
        if effect.steps:
            parts.append(names.steps_text(effect.steps))
        text = with_value(target, parts) if parts else target
        if effect.reroll:
            text = names.FREE_REROLL.with_params(roll=text)
        return with_detail(text, self.situations.get(effect.when, effect.when))


@functools.cache
def read_catalogue(*folders: Path) -> Catalogue:
    """Merges the files in each folder's `catalogue/`, of which an owner may delete any.

    A later folder's entry stands in for an earlier one's, and `key = false` takes that out. One without a name
    changes only the fields that it gives.
    """
    tables: dict[str, dict[str, Any]] = defaultdict(dict)
    for folder in folders:
        for path in folder.glob("catalogue/*.toml"):
            earlier = tables[path.stem]
            later = {key: _over(earlier.get(key), each) for key, each in _read_table(path).items()}
            tables[path.stem] = {key: each for key, each in (earlier | later).items() if each}
    entries = {kind: tables[kind] for kind in get_args(Kind)}
    return Catalogue(entries, *(tables[each] for each in ("situation", "subject", "condition", "ability", "modifier")))


def _over(earlier: Any, later: Any) -> Any:
    if not isinstance(later, Entry) or later.name:
        return later
    return earlier and earlier.model_copy(update={name: getattr(later, name) for name in later.model_fields_set})


@functools.cache
def _read_table(path: Path) -> dict[str, Any]:
    def read(kind: str, key: str, fields: dict[str, Any]) -> Any:
        if kind in get_args(Kind):
            return validate(Entry, fields | {"kind": kind, "key": key})
        if kind == "condition":
            return validate(ConditionEntry, fields)
        if kind == "modifier":
            return validate(Modifier, fields | {"id": key})
        if kind == "ability":
            return validate(AbilityEntry, fields)
        return Multilingual(fields["name"], fields["pl"], fields["pt"])

    return {key: fields and read(path.stem, key, fields) for key, fields in read_toml(path).items()}
