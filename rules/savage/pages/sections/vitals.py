"""The few numbers that a phone shows above the favourites."""

from rules.core.messages import Counted, Message, Sayable, Signed
from rules.core.presenter import Context, Presenter
from rules.savage.crews import OWN_PARRY
from rules.savage.sheet.evaluate import Hero

_MOST_COINS = 4


def vitals(hero: Hero, page: Presenter) -> Context:
    if page.is_building:
        return {}
    file, stats, wounds = hero.file, hero.stats, hero.file.sheet.wounds
    hurt: Sayable = Counted("%(count)s wound", "%(count)s wounds", wounds) if wounds else Message("Unhurt")
    if hero.is_incapacitated:
        hurt = Message("Incapacitated")
    elif stats.wound_penalty:
        hurt = Message("%(first)s · %(second)s", first=hurt, second=Signed(-stats.wound_penalty))
    left = stats.bennies_left
    return {
        "parry": page.say(stats.values["parry"].total),
        "parry_name": page.say(OWN_PARRY if file.kind == "shared" else Message("Parry")),
        "toughness": page.say(stats.toughness_text),
        "wounds": [place < wounds for place in range(stats.wounds_held or 1)],
        "hurt": page.say(hurt),
        "bennies": page.say(Counted("%(count)s Benny", "%(count)s Bennies", left)) if file.has_bennies else "",
        "coins": [True] * min(left, _MOST_COINS) or [False],
    }
