"""After a game session the GM awards XP or Advances, and may heal wounds and fatigue."""

from collections.abc import Mapping
from typing import Any

from rules.core.messages import Message
from rules.features.rewards import Question, Rewards, SheetChange
from rules.savage.sheet.evaluate import evaluate
from rules.savage.sheet.schema import File


class SavageRewards(Rewards):
    def questions(self, file: File) -> list[Question]:
        wounds, fatigue = file.sheet.wounds and evaluate(file).stats.wounds_to_heal, file.sheet.fatigue
        progress = file.house_rules.edition.progress
        asked: list[tuple[object, Question]] = [
            (file.kind == "player", Question(progress.awarded, progress.name, is_shared=True)),
            (wounds, Question("wounds", Message("Wounds healed, of %(most)s", most=wounds), high=wounds)),
            (fatigue, Question("fatigue", Message("Fatigue healed, of %(most)s", most=fatigue), high=fatigue)),
        ]
        return [question for applies, question in asked if applies]

    def changes(self, file: File, answers: Mapping[str, Any], occasion: str) -> list[SheetChange]:
        return [SheetChange("step", path, _step(file, path, count)) for path, count in answers.items() if count]


def _step(file: File, path: str, count: int) -> int:
    if path == "wounds":
        return evaluate(file).stats.wounds_after_healing(count) - file.sheet.wounds
    return -count if path == "fatigue" else count
