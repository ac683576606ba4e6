"""The foot of the board, where a member acts: what waits for an answer, joint moves, and one fighter's tiles."""

from collections.abc import Iterable, Iterator, Mapping

from characters.models import Kind
from play.fights.board.fighters import ShownFighter
from play.fights.board.tiles import Tiles
from rules.core.messages import Signed
from rules.core.presenter import Context


def in_hand(fighters: Iterable[ShownFighter], *, is_gm: bool) -> ShownFighter | None:
    """Whose tiles a member gets: whoever of theirs has the turn or, for a player, else the one likeliest to act."""
    mine = [each for each in fighters if each.combatant.is_mine and (each.has_turn or not is_gm)]
    return min((each for each in mine if not each.status.is_out_of_reach), key=_rank_in_hand, default=None)


def _rank_in_hand(fighter: ShownFighter) -> tuple[bool, ...]:
    """A shared sheet takes the place of a player's own hero once that is aboard."""
    status, is_shared = fighter.status, fighter.combatant.character.kind == Kind.SHARED
    return not fighter.has_turn, status.is_out, bool(status.carrier), is_shared


def has_prompts_here(fighter: ShownFighter, held: ShownFighter | None) -> bool:
    """A GM's other fighters keep theirs on their cards, since the GM has many and most can wait for their turns."""
    return fighter is held or bool(fighter.status.carrier) or not fighter.fight.member.is_gm


def waiting(fighters: Iterable[ShownFighter], held: ShownFighter | None) -> Iterator[Context]:
    for fighter in fighters:
        say = fighter.words.say
        for each in fighter.status.waiting:
            yield fighter.identity | {
                "key": f"hit-{each.id}",
                "text": say(each.text),
                "detail": say(each.detail),
                "is_harm": each.is_harm,
                "buttons": fighter.buttons("waiting", each.id),
            }
        if has_prompts_here(fighter, held) and (prompts := fighter.buttons("prompt")):
            yield fighter.identity | {"key": f"prompts-{fighter.id}", "buttons": prompts}


def joint_moves(fighters: Mapping[str, ShownFighter], held: ShownFighter | None) -> Iterator[Context]:
    """Everyone sees the card. It has the buttons of all the member's fighters, whoever has the turn."""
    for leader in fighters.values():
        if (joint := leader.status.joint) is None:
            continue
        say = leader.words.say
        yield leader.identity | {
            "colour": (held or leader).face["colour"],
            "title": say(joint.title),
            "bonus": say(Signed(joint.bonus)) if joint.bonus else "",
            "text": say(joint.text),
            "faces": [fighters[each].face for each in (leader.id, *joint.helpers)],
            "open_places": list(range(joint.open_places)),
            "tiles": [tile for each in fighters.values() for tile in _joint_tiles(each, is_held=each is held)],
        }


def _joint_tiles(fighter: ShownFighter, *, is_held: bool) -> list[Context]:
    if not (offers := [each for each in fighter.card_offers if each.place == "joint"]):
        return []
    tiles = Tiles(fighter.fight, fighter.id, fighter.words, fighter.offers if is_held else offers)
    mover = {} if is_held else {"mover": fighter.name, "who": fighter.face}
    return [tiles.tile(each, follows_mark=is_held) | mover for each in offers]
