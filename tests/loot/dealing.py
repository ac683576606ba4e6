"""The stash and the shop, used over HTTP."""

from characters import files
from loot.access import money_in_stash
from loot.models import Lot
from loot.offers import offers_of
from loot.operations.shop import fingerprint


class Market:
    def __init__(self, gm, campaign):
        self.gm, self.campaign = gm, campaign

    def post(self, person, route, *ids, **form):
        return person.post(f"loot:{route}", self.campaign.id, *ids, **form)

    def do(self, person, route, *ids, **form):
        person.do(f"loot:{route}", self.campaign.id, *ids, **form)
        return self.campaign.events.latest("id")

    def lots(self, place):
        return Lot.objects.filter(campaign=self.campaign, place=place).order_by("folded", "quantity")

    def held(self, place="stash"):
        return {str(lot): lot.quantity for lot in self.lots(place)}

    @property
    def money(self):
        return money_in_stash(self.campaign) / 100

    def drop(self, name, **fields):
        self.do(self.gm, "drop_typed", name=name, **fields)
        return self.lots("stash").get(goods__name=name)

    def stock(self, name, **fields):
        self.do(self.gm, "add_ware", name=name, **fields)
        return self.lots("shop").get(goods__name=name)

    def edit(self, lot, **fields):
        lot.refresh_from_db()
        return self.do(self.gm, "edit_ware", lot.id, seen=fingerprint(lot), **{"name": str(lot)} | fields)


def carried(hero):
    return [(item.name, item.quantity) for item in hero.items.all()]


def as_seen(hero):
    """The fields that answer the hero's latest offer."""
    hero.refresh_from_db()
    return {"hero": hero.id, "seen": offers_of(hero)[-1].fingerprint}


def refusal(response):
    return response.status_code, response.json()["message"]


def toughness(character):
    character.refresh_from_db()
    return files.evaluate(character).values["toughness"].total
