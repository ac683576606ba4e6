"""What the stage shows of a campaign. It is built for an onlooker, whoever opened it."""

from django.db.models import Q
from django.utils.functional import cached_property

from accounts.language import current_wording
from campaigns.events.access import events_for
from campaigns.live.pages import Region, Section, Sections
from campaigns.live.topics import CHARACTER, CLOCK, FIGHT, LOG, PAGE
from campaigns.models import Campaign
from characters.access import party_of
from characters.pages.cast import cast_of
from characters.pages.faces import face_for
from journal.access import sessions_for
from journal.events import Handout, SessionMoved
from journal.models import Stage
from journal.text.links import StoredText, visible_texts
from play.clocks.access import clocks_for
from play.clocks.dials import dial
from play.events.fights import RoundStarted
from play.fights.access import FightAccess, fight_for
from play.fights.board.fighters import ShownFighter
from play.fights.section import fight_parts
from play.highlights import latest_banner, latest_roll
from rules.core.presenter import Context

# More would not be readable from across a room.
_MOST_CLOCKS, _MOST_TURNS = 2, 9
_SESSION_STARTS = Q(kind=SessionMoved.kind, data__after=Stage.RUNNING.value) & ~Q(data__before=Stage.ENDED.value)


class Scene:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._onlooker, self._words = campaign, campaign.onlooker, current_wording()
        self._pictures: set[str] = set()

    def regions(self) -> list[Region]:
        return [
            Region(self._setting, [FIGHT]),
            Region(self._cast, [FIGHT, CHARACTER]),
            Region(self._clocks, [CLOCK, FIGHT]),
            Region(self._moments, [LOG, CHARACTER]),
            Region(self._handout, [LOG, PAGE]),
        ]

    def pictures(self) -> set[str]:
        """The ids of those that are on the stage now."""
        for region in self.regions():
            region.build()
        return self._pictures

    @cached_property
    def _fight(self) -> FightAccess | None:
        return fight_for(self._onlooker)

    def _setting(self) -> Sections:
        fight, session = self._fight, sessions_for(self._onlooker).filter(stage=Stage.RUNNING).first()
        titles = [self._campaign.name, session and session.title, fight and fight.row.name]
        *above, title = filter(None, titles)
        shown = {"title": title, "above": above[-1] if above else "", "round": fight and fight.state.round}
        picture = self._picture(fight.row.picture_id if fight else None)
        backdrop = {"picture": picture, "has_skyline": self._campaign.has_skyline}
        return {"setting": _section("setting", shown | backdrop)}

    def _cast(self) -> Sections:
        """The fighters in their order, or else the party."""
        if (fight := self._fight) is None:
            party = [each for each in party_of(self._onlooker) if not each.is_building][:_MOST_TURNS]
            cast = [{"name": str(each), "who": self._face(face_for(None, each))} for each in party]
            return {"acting": _section("acting", {}), "cast": _section("cast", {"cast": cast} if cast else {})}
        fighters = [ShownFighter(fight, each, self._words) for each in fight.combat.order(fight.visible)]
        to_act = fight.combat.yet_to_act(fight.visible)
        turns = [
            self._fighter(each) | {"place": place, "has_acted": each.id not in to_act and not each.has_turn}
            for place, each in enumerate((each for each in fighters if not each.status.carrier), 1)
        ]
        acting = next((each for each in turns if each["is_turn"]), {})
        # Of a long order, the one who has just acted and those who come next.
        first = max(0, min(acting.get("place", 0) - 2, len(turns) - _MOST_TURNS))
        shown = {"cast": turns[first : first + _MOST_TURNS], "parts": fight_parts(fight)}
        return {"acting": _section("acting", acting), "cast": _section("cast", shown)}

    def _fighter(self, fighter: ShownFighter) -> Context:
        return fighter.state | {"who": self._face(fighter.face)}

    def _clocks(self) -> Sections:
        dials = [dial(each, self._words) for each in clocks_for(self._onlooker)[-_MOST_CLOCKS:]]
        return {"clocks": _section("clocks", {"clocks": dials} if dials else {})}

    def _moments(self) -> Sections:
        roll = latest_roll(self._onlooker, self._words, _SESSION_STARTS)
        cards = {"roll": roll, "banner": latest_banner(self._onlooker, self._words)}
        cast = cast_of(self._onlooker, (card["character"] for card in cards.values() if card))

        def with_face(card: Context) -> Context:
            known = cast.get(card["character"])
            return {"card": card, "who": known and self._face(known.face), "subject": known and known.link}

        return {name: _section(name, card and with_face(card)) for name, card in cards.items()}

    def _handout(self) -> Sections:
        """One stays until a new round, or a game session's start or end, takes the stage back."""
        kinds = (Handout.kind, RoundStarted.kind, SessionMoved.kind)
        event = events_for(self._onlooker).filter(kind__in=kinds).first()
        if event is None or not isinstance(handout := event.payload, Handout):
            return {"handout": _section("handout", {})}
        [text] = visible_texts(self._onlooker, StoredText(event.subject, handout.text))
        shown = {"title": handout.title, "picture": self._picture(handout.picture), "html": text.html(is_excerpt=True)}
        return {"handout": _section("handout", shown | {"id": event.public_id})}

    def _face(self, face: Context) -> Context:
        return face | {"portrait": self._picture(face["picture"])}

    def _picture(self, picture_id: str | None) -> str:
        """Its address is relative, since the stage has two."""
        if not picture_id:
            return ""
        self._pictures.add(picture_id)
        return f"pictures/{picture_id}/"


def _section(name: str, context: Context) -> Section:
    return Section(f"desk/stage/{name}.html", context)
