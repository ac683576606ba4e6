"""Campaigns, members, invitations, house rules and events: the ground that every other app writes on."""
