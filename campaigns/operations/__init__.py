"""The only code that writes campaigns, members and invitations."""
