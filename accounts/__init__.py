"""Users, the first run and signing in."""
