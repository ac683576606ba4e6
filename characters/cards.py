"""A character as one card in a list."""

from characters.models import Character
from characters.sheet_page import face
from rules.evaluation import Evaluation
from rules.presenter import Context
from rules.wording import Wording


def card(character: Character, evaluation: Evaluation, words: Wording) -> Context:
    return face(character) | {
        "id": character.id,
        "url": character.get_absolute_url(),
        "name": str(character),
        "player": character.owner.name,
        "status": character.status,
        "status_name": character.get_status_display(),
        "tagline": words.say(evaluation.tagline),
        "highlights": [
            {"label": words.say(label), "value": words.say(value)} for label, value in evaluation.highlights
        ],
    }
