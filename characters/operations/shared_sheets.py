"""The shared sheet that a game has ready: it is made once, with the party as its crew, and matched to each new foe."""

import random
from collections.abc import Sequence

from campaigns.access import require_gm
from campaigns.acts import Act
from campaigns.models import Campaign, Member
from campaigns.refusals import NotAllowed
from characters import files
from characters.access import CharacterAccess, in_play, load_characters
from characters.events.lifecycle import CharacterChanged
from characters.models import Character, Kind, Status
from characters.operations import equipment
from characters.operations.editors import SheetEditor
from characters.operations.gifts import name_for_others
from characters.renames import announce_name
from rules import limits
from rules.core import paths
from rules.core.character_file import VERSION
from rules.core.messages import Message
from rules.core.schema import as_document
from rules.core.wording import Wording
from rules.features.ready_shared import Foe, ReadyShared, ReadyWords


def ready_words(campaign: Campaign) -> ReadyWords | None:
    ready = campaign.system.ready_shared
    return ready.words(campaign.rules) if ready else None


def readied(act: Act, words: Wording, foes: Sequence[Foe]) -> Character:
    """The party's own if it has one, and otherwise a new one."""
    require_gm(act.member)
    if not ((ready := act.campaign.system.ready_shared) and ready_words(act.campaign)):
        raise NotAllowed(Message("This game has no such sheet."))
    shared = of_the_party(act.member) or _create(act, ready, words)
    if not shared.crew.filter(deleted_at=None).exists():
        for hero in in_play(act.member).filter(kind=Kind.PLAYER, status=Status.APPROVED)[: limits.SKILLS]:
            shared.crew.add(hero)
            act.record(CharacterChanged(what="boarded", name=name_for_others(act, hero)), subject=shared.id)
    editor = SheetEditor(act, CharacterAccess(act.member, shared))
    for path, row in ready.matched(files.evaluate(shared), foes).items():
        # The history tells of whole rows as they come and go.
        if paths.read(editor.clean(paths.write(shared.sheet, path, row)), path) != paths.read(shared.sheet, path):
            editor.put(path, None)
            editor.put(path, row)
    return shared


def of_the_party(member: Member) -> Character | None:
    """An approved one comes before a draft, and a newer before an older."""
    ready = member.campaign.system.ready_shared
    sheets = load_characters(member, in_play(member).filter(kind=Kind.SHARED))
    evaluations = files.evaluate_each(sheets)
    fitting = [each for each in reversed(sheets) if ready and ready.fits(evaluations[each.id])]
    return min(fitting, key=lambda each: each.is_building, default=None)


def _create(act: Act, ready: ReadyShared, words: Wording) -> Character:
    shared = Character(
        campaign=act.campaign,
        owner=act.member,
        kind=Kind.SHARED,
        status=Status.APPROVED,
        sheet={},
        sheet_version=VERSION,
    )
    made = ready.make(files.assemble(shared), random.SystemRandom(), words)
    shared.name, shared.sheet = made.name, as_document(made.sheet)
    shared.save(force_insert=True)
    announce_name(shared)
    act.record(CharacterChanged(what="created"), subject=shared.id)
    equipment.add_to(act, CharacterAccess(act.member, shared), made.equipment)
    return shared
