"""All that touches WeasyPrint. Importing this module is slow."""

import functools
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from django.conf import settings
from django.template.loader import render_to_string
from weasyprint import CSS, HTML, Attachment
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher

_FONTS = Path(str(settings.STATICFILES_DIRS[0])).resolve() / "fonts"

# A new font configuration for each print is several times slower, and Pango's is not thread-safe.
_font_configuration = FontConfiguration()
_lock = threading.Lock()


class OwnFilesOnly(URLFetcher):  # type: ignore[misc]
    """Serves our fonts and the pictures that we inlined. Nothing else is ever read or fetched."""

    def fetch(self, url: str, headers: Mapping[str, str] | None = None) -> Any:
        parts = urlsplit(url)
        is_our_font = parts.scheme == "file" and Path(url2pathname(parts.path)).resolve().parent == _FONTS
        if not (is_our_font and not parts.netloc) and not url.startswith(("data:image/jpeg;", "data:image/png;")):
            raise ValueError(f"A sheet may not load {url[:100]}")
        return super().fetch(url, headers)


def typeset(pages: Sequence[tuple[str, str]], paper: str, title: str, attachments: Mapping[str, str]) -> bytes:
    """Each of `pages` is a game's key and one sheet's HTML. Every sheet numbers its own pages."""
    with _lock:
        documents = [
            HTML(string=html, url_fetcher=OwnFilesOnly()).render(
                font_config=_font_configuration, stylesheets=[_font_faces(), _layout(system_key, paper)]
            )
            for system_key, html in pages
        ]
        whole = documents[0].copy([page for document in documents for page in document.pages])
        whole.metadata.title = title
        files = [Attachment(string=content, name=name) for name, content in attachments.items()]
        return bytes(whole.write_pdf(attachments=files))


@functools.cache
def _font_faces() -> CSS:
    return CSS(filename=_FONTS / "fonts.css", font_config=_font_configuration, url_fetcher=OwnFilesOnly())


@functools.cache
def _layout(system_key: str, paper: str) -> CSS:
    rules = render_to_string(f"systems/{system_key}/print.css")
    return CSS(string=f"@page {{ size: {paper} }} {rules}", url_fetcher=OwnFilesOnly())
