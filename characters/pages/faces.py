"""A character's face, as `parts/face.html` shows it: a portrait, or else an emblem, and a colour."""

from campaigns.addresses import address_of
from campaigns.models import Member
from characters.models import Character, Shown
from characters.usual_faces import usual_colour, usual_emblem
from rules.core.evaluation import Evaluation
from rules.core.paths import Document
from rules.core.presenter import Context
from rules.features.looks import Look


def face(character: Character, evaluation: Evaluation) -> Context:
    """A character's face, for a reader who may open its sheet."""
    look = changed_look(character, character.sheet)
    return _face(character, character.sheet, look, look.picture or character.portrait_id, evaluation)


def face_for(reader: Member | None, character: Character, in_fight: Evaluation | None = None) -> Context:
    """For any reader who knows of the character, or with None for all the players at once. It makes no query.

    A closed sheet shows its usual emblem and colour. In a fight, everyone also sees what it turns into and its size.
    """
    is_gm = reader is not None and reader.is_gm
    sheet = character.sheet if is_gm else character.last_seen or character.sheet
    if character.is_npc:
        may_open = is_gm or character.shown == Shown.SHEET
    else:
        is_own = reader is not None and reader.id == character.owner_id
        may_open = is_gm or is_own or not character.campaign.private_sheets
    look = changed_look(character, sheet) if may_open or in_fight else Look()
    portrait = character.portrait_id if may_open or character.is_npc else None
    return _face(character, sheet, look, (may_open and look.picture) or portrait, in_fight)


def changed_look(character: Character, sheet: Document) -> Look:
    campaign = character.campaign
    emblems = campaign.system.emblems
    return (emblems and emblems.changed_look(sheet, character.kind, campaign.house_rules)) or Look()


def _face(
    character: Character, sheet: Document, look: Look, picture_id: str | None, evaluation: Evaluation | None
) -> Context:
    system = character.campaign.system
    return {
        "picture": picture_id,
        "portrait": picture_id and address_of("characters:portrait", character.id, picture_id),
        "emblems": f"emblems/{system.key}.svg",
        "emblem": look.emblem or sheet.get("emblem") or usual_emblem(character),
        "colour": look.colour or sheet.get("colour") or usual_colour(character),
        "initials": "" if system.emblems else _initials(character.name),
        "is_giant": bool(evaluation and evaluation.is_giant),
    }


def _initials(name: str) -> str:
    letters = "".join(word[0] for word in name.split() if word[0].isalnum())
    return (letters[0] + letters[-1] if len(letters) > 1 else letters).upper() or "?"
