"""A roll as text for a forum post. Whatever a user typed stays text there too."""

import re
from collections.abc import Callable

from rules.presenter import Context


def _post(card: Context, plain: Callable[[str], str], bold: str) -> str:
    """`bold` is a pattern with `{}` for the text."""
    dice = " ".join("(" + ", ".join(die["faces"]) + ")" for die in card["dice"])
    parts = (
        bold.format(plain(card["who"])),
        card["declared"] and plain(f"“{card['declared']}”"),
        plain(f"{card['title']}: {' '.join((dice, *card['lines']))} ="),
        bold.format(plain(", ".join(filter(None, (card["total"], card["outcome"]))))),
        card["marks"] and plain(f"({', '.join(card['marks'])})"),
    )
    return " ".join(filter(None, parts))


def copies(card: Context, link: str) -> dict[str, str]:
    # BBCode has no escape that all forums share, so a zero-width space keeps a bracket from opening a tag.
    bbcode = _post(card, lambda text: text.replace("[", "[\u200b"), "[b]{}[/b]")
    markdown = _post(card, lambda text: re.sub(r"([\\`*_\[\]<>~|&#!@])", r"\\\1", text), "**{}**")
    return {
        "bbcode": f"{bbcode} [url]{link}[/url]",
        "markdown": f"{markdown} <{link}>",
        "plain": f"{_post(card, str, '{}')} {link}",
    }
