"""A first draft of a recap. It is made for the campaign's onlooker, so it holds only what the whole table saw."""

from collections import Counter
from dataclasses import dataclass, field

from campaigns.events.access import events_for
from campaigns.events.log import still_standing
from campaigns.models import Campaign, Event, Role
from characters.events.edits import SheetNews
from characters.events.lifecycle import StatusChanged
from characters.events.npcs import NpcShown
from characters.last_seen import name_for
from desk.recap.prose import Paragraph, as_link, as_text, listed
from journal.access import pages_for
from journal.events import Handout, PageChanged, QuestMoved
from journal.models import GameSession, QuestStatus
from journal.text.link_syntax import start_of
from journal.text.targets import characters_known_to
from loot.events import StashChanged
from play.events.clocks import ClockChanged, ClockNews
from play.events.fights import FightNews, FightWitnessed, Fought, RoundStarted, UndoableNews
from play.events.magic import SpellJudged
from play.events.rolls import Chat
from play.fights.witness import as_it_stands
from rules.core.messages import Amount, Counted, Message, Sayable
from rules.core.wording import Wording

_KINDS = (
    *(Chat, Handout, PageChanged, NpcShown, QuestMoved, StatusChanged, SheetNews, SpellJudged, StashChanged),
    *(RoundStarted, FightNews, UndoableNews, FightWitnessed, ClockNews, ClockChanged),
)
_LONGEST_DRAFT, _LONGEST_QUOTE = 20_000, 400
# A GM's shorter lines are mostly table talk.
_SHORTEST_QUOTE = 60

_MEETS = Message("The party meets %(what)s.")
_LEARNS = Message("The party learns of %(what)s.")
_DEFEATS = Message("The party defeats %(what)s.")
_TAKES_DOWN = Message("The foes take down %(what)s.")
_QUESTS = {
    QuestStatus.OFFERED: Message("The party is offered %(what)s."),
    QuestStatus.TAKEN: Message("The party takes on %(what)s."),
    QuestStatus.COMPLETED: Message("The party completes %(what)s."),
    QuestStatus.FAILED: Message("The party fails at %(what)s."),
}
_FATES = {
    "approve": Message("The party is joined by %(what)s."),
    "come_back": Message("The party is joined by %(what)s."),
    "retire": Message("The party parts with %(what)s."),
    "die": Message("Death takes %(what)s."),
}


def draft_recap(campaign: Campaign, session: GameSession, words: Wording) -> str:
    public = still_standing(events_for(campaign.onlooker).filter(created_at__gte=session.started_at), campaign.id)
    story = _Story(campaign, words, list(public.filter(kind__in=[each.kind for each in _KINDS]).reverse()))
    return start_of(story.told(), _LONGEST_DRAFT)


@dataclass
class _Scene:
    """A fight, or all that happens between two."""

    happenings: Paragraph
    # The GM's longest line, which most likely set the scene.
    narration: str = ""
    # What turned up, by its name or currency.
    goods: Counter[str] = field(default_factory=Counter)
    money: Counter[str] = field(default_factory=Counter)
    # Only a fight has these.
    rounds: int = 0
    title: str = ""
    npcs: dict[str, None] = field(default_factory=dict)
    # The ids of those whose fall has been told.
    fallen: set[str] = field(default_factory=set)
    is_over: bool = False


class _Story:
    def __init__(self, campaign: Campaign, words: Wording, events: list[Event]) -> None:
        anyone = campaign.onlooker
        self._campaign, self._words, self._events = campaign, words, events
        self._names: dict[str, str] = dict(characters_known_to(anyone).values_list("id", name_for(anyone)))
        pages = pages_for(anyone).filter(id__in={event.subject for event in events})
        self._titles = dict(pages.values_list("id", "title"))
        self._gms = set(campaign.members.filter(role=Role.GM).values_list("id", flat=True))
        # A clock can end and be taken up again, and only its last ending counts.
        self._last_upshots = {
            words.say(each.payload.upshot.name): each
            for each in events
            if isinstance(each.payload, ClockNews) and each.payload.upshot
        }
        self._scenes = [_Scene(Paragraph(words))]

    def told(self) -> str:
        for event in self._events:
            self._follow_fight(event)
            self._follow(event)
        if self._scene.rounds and (standing := as_it_stands(self._campaign)):
            self._witness(standing)
        return "\n\n".join(filter(None, (each for scene in self._scenes for each in self._paragraphs(scene))))

    @property
    def _scene(self) -> _Scene:
        return self._scenes[-1]

    def _follow_fight(self, event: Event) -> None:
        match event.payload:
            case RoundStarted(number=number):
                if number == 1 or not self._scene.rounds:
                    self._scenes.append(_Scene(Paragraph(self._words)))
                self._scene.rounds = number
            case FightWitnessed() as seen:
                self._be_in_a_fight()
                self._witness(seen)
                if seen.is_over:
                    self._scene.is_over = True
                    self._scenes.append(_Scene(Paragraph(self._words)))
            case FightNews(fallen=name, character=character) if name:
                self._be_in_a_fight()
                today = self._names.get(character, name)
                self._note(Fought(character=character, name=today, is_npc=bool(event.subject), is_out=True))
            case FightNews(weight="banner") as news:
                self._scene.happenings.say(self._linked(news))
                if event.subject:
                    # A foe's great moment may bring it back, to be beaten anew.
                    self._scene.fallen.discard(event.subject)
                    self._scene.happenings.close(_DEFEATS)

    def _linked(self, news: FightNews) -> str:
        """A banner, with a link to its character under today's name."""
        text, name = news.text, self._names.get(news.character)
        if name and isinstance(text, Message) and text.params == {"name": news.named}:
            return self._words.say(Message(text.text, name=as_link(name)))
        return self._plain(text)

    def _be_in_a_fight(self) -> None:
        """One that began before the game session may have started no round since."""
        if not self._scene.rounds:
            self._scenes.append(_Scene(Paragraph(self._words), rounds=1))

    def _witness(self, seen: FightWitnessed) -> None:
        self._scene.title = seen.name
        for fighter in seen.fighters:
            self._note(fighter)

    def _note(self, fighter: Fought) -> None:
        """An NPC who has since been hidden or given another name is left out, as its lines in the log may be."""
        today = self._names.get(fighter.character)
        if not fighter.name or (fighter.is_npc and today != fighter.name):
            return
        name = as_link(today) if today else as_text(fighter.name)
        if fighter.is_npc:
            self._scene.npcs[name] = None
        if fighter.is_out and fighter.character not in self._scene.fallen:
            self._scene.fallen.add(fighter.character)
            self._scene.happenings.name(_DEFEATS if fighter.is_npc else _TAKES_DOWN, name)

    def _follow(self, event: Event) -> None:
        scene, system = self._scene, self._campaign.system
        subject = as_link(self._names.get(event.subject) or self._titles.get(event.subject, ""))
        match event.payload:
            case Chat(character="", text=text, source=source) if event.actor_id in self._gms:
                scene.narration = max(scene.narration, text if source else as_text(text), key=len)
            case NpcShown(is_more=True):
                scene.happenings.name(_MEETS, subject)
            case Handout() | PageChanged(what="shared"):
                scene.happenings.name(_LEARNS, subject)
            case QuestMoved(after=status):
                scene.happenings.name(_QUESTS[status], subject)
            case StatusChanged(move=move) if move in _FATES:
                scene.happenings.name(_FATES[move], subject)
            case SheetNews() as news if subject and news.banner(system):
                scene.happenings.say(f"{subject} {self._plain(news.describe(system))}")
            case SpellJudged(works=True) as spell if subject:
                scene.happenings.say(self._about(subject, spell.describe(system)))
            case ClockNews(upshot=upshot) if upshot and upshot.ending and event in self._last_upshots.values():
                scene.happenings.say(self._about(self._plain(upshot.name), upshot.ending))
            case StashChanged(what="dropped", goods=goods, change=change) if goods:
                scene.goods[goods["name"]] += change
            case StashChanged(what="dropped", change=change, currency=currency):
                scene.money[currency] += change

    def _plain(self, thing: Sayable) -> str:
        return as_text(self._words.say(thing))

    def _about(self, markdown: str, news: Sayable) -> str:
        return self._words.say(Message("%(name)s: %(state)s", name=markdown, state=self._plain(news)))

    def _paragraphs(self, scene: _Scene) -> list[str]:
        quoted = start_of(scene.narration, _LONGEST_QUOTE) if len(scene.narration) >= _SHORTEST_QUOTE else ""
        sentences = [self._opening(scene), str(scene.happenings), self._loot(scene)]
        if scene.rounds and not scene.is_over and scene is self._scene:
            sentences.append(self._words.say(Message("It is not over yet.")))
        return ["\n".join(f"> {line}".rstrip() for line in quoted.splitlines()), " ".join(filter(None, sentences))]

    def _opening(self, scene: _Scene) -> str:
        if not scene.rounds:
            return ""
        opening = Counted("A fight rages for %(count)s round.", "A fight rages for %(count)s rounds.", scene.rounds)
        if scene.npcs:
            opening = Counted(
                "A fight with %(what)s rages for %(count)s round.",
                "A fight with %(what)s rages for %(count)s rounds.",
                scene.rounds,
                what=listed(list(scene.npcs)),
            )
        heading = f"**{as_text(scene.title)}**\n" if scene.title else ""
        return heading + self._words.say(opening)

    def _loot(self, scene: _Scene) -> str:
        found: list[Sayable] = [
            Message("%(count)s × %(item)s", count=count, item=name) if count > 1 else name
            for name, count in scene.goods.items()
        ]
        found += [Amount(minor, currency) for currency, minor in scene.money.items()]
        return self._plain(Message("The party finds %(what)s.", what=listed(found))) if found else ""
