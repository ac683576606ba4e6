"""Addresses that are made over and over."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=8192)
def address_of(route: str, *ids: str) -> str:
    """Every push has the same few dozen, and `reverse` is slow."""
    return reverse(route, args=ids)
