"""Paragraphs of Markdown, whose sentences gather the things that they name."""

import re
from collections.abc import Sequence

from journal.text.link_syntax import linkable
from rules.core.messages import Message, Sayable
from rules.core.wording import Wording

_MARKS = re.compile(r"[\\`*_\[\]~<&|]|^[#>+-]|(?<=[0-9])[.)](?=\s)", re.MULTILINE)


def as_text(words: str) -> str:
    """Markdown that reads as exactly these words."""
    return _MARKS.sub(r"\\\g<0>", words)


def as_link(name: str) -> str:
    return f"[[{linkable(name)}]]" if linkable(name) else as_text(name)


def listed(things: Sequence[Sayable]) -> Sayable:
    *some, last = things
    return Message("%(some)s and %(last)s", some=some, last=last) if some else last


class Paragraph:
    """Its sentences keep the order in which they first came up, and none is said twice unless it is closed."""

    def __init__(self, words: Wording) -> None:
        self._words = words
        # The things that fill each sentence's `%(what)s`. A finished sentence has none.
        self._sentences: list[tuple[str, list[str]]] = []
        self._open: dict[str, list[str]] = {}

    def name(self, sentence: Message, thing: str) -> None:
        if thing and thing not in (named := self._named_in(sentence.text)):
            named.append(thing)

    def say(self, markdown: str) -> None:
        has_stop = markdown.rstrip("*”").endswith((".", "!", "?", "…"))
        self._named_in(markdown if has_stop else f"{markdown}.")

    def close(self, sentence: Message) -> None:
        """What it names from now on goes in a new sentence."""
        self._open.pop(sentence.text, None)

    def _named_in(self, sentence: str) -> list[str]:
        if sentence not in self._open:
            self._open[sentence] = []
            self._sentences.append((sentence, self._open[sentence]))
        return self._open[sentence]

    def __str__(self) -> str:
        return " ".join(
            self._words.say(Message(sentence, what=listed(named))) if named else sentence
            for sentence, named in self._sentences
        )
