"""Pages that span the apps: home, the table, the to-do list and the bin."""
