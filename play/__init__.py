"""Rolls, requests for rolls, and chat. Each is an event, so this app has no tables."""
