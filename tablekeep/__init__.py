"""Settings, root URLs, the server, the `tablekeep` command and the demo."""
