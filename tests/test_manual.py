"""The manual owns up to every unconfirmed fact, and the README carries the fan licence's notice."""

import re
from pathlib import Path
from typing import get_args

from rules.savage.catalogue import published
from rules.savage.entries import Kind

ROOT = Path(__file__).resolve().parent.parent


def words_of(path):
    """As one line, without the marks of a Markdown quotation."""
    return " ".join(re.sub(r"(?m)^>", "", (ROOT / path).read_text(encoding="utf-8")).split())


def test_the_manual_lists_every_entry_with_an_unconfirmed_fact():
    section = words_of("docs/tokusatsu.md").split("### Facts not confirmed")[1].split(" ## ")[0]
    listed = {name.strip() for name in re.split("[|,]", section)}
    unconfirmed = {
        entry.name
        for kind in get_args(Kind)
        for entry in published(kind).values()
        if any(not field.endswith("-ours") for field in entry.unconfirmed)
    }
    assert unconfirmed - listed == set()


def test_the_readme_has_the_licence_notice():
    notice = words_of("templates/systems/savage/parts/licence.txt")
    assert notice
    assert notice in words_of("README.md")
