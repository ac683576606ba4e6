"""What an act can touch, and a region of a page can follow.

A topic is one of these names, alone or with an id as in `character:<id>`. Following the name covers every id.
"""

from collections.abc import Collection

# A line in the log. Its id is the event's subject.
LOG = "log"
# A line in the log that is a roll.
ROLL = "roll"
# What a player's own heroes have left to pay for a reroll with. Its id is that member's.
REROLLS = "rerolls"
# The state of the fight. A change to who is in it shows in too many places to be covered.
FIGHT = "fight"
# Any of the clocks.
CLOCK = "clock"
# What waits for a character, such as a request for a roll.
PROMPT = "prompt"
# A sheet's values, equipment or purse. Its name, picture and readers show in too many places to be covered.
CHARACTER = "character"
# A journal page, or the notes of a game session.
PAGE = "page"
# What the table page shows of a quest.
QUEST = "quest"
# A tie between characters or pages. A change to the name or the readers of an end touches everything.
TIE = "tie"
# A prepared encounter.
ENCOUNTER = "encounter"
# The stash or the shop.
LOOT = "loot"
# How far a member has read the log.
READ_MARK = "read"
EVERYTHING = "*"


def topic(name: str, id: str) -> str:
    return f"{name}:{id}"


def overlap(touched: Collection[str], followed: Collection[str]) -> bool:
    return any(
        each == EVERYTHING or EVERYTHING in followed or each in followed or each.partition(":")[0] in followed
        for each in touched
    )
