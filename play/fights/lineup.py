"""Starting and ending a fight, and who is in it."""

from collections.abc import Sequence

from django.shortcuts import get_object_or_404

from campaigns.access import require_gm
from campaigns.acts import Act, operation
from campaigns.models import Member
from campaigns.refusals import Conflict
from characters.access import characters_for, in_play, load_characters
from characters.models import OUT_OF_PLAY, Character, Kind, Status
from play.fights import hiding, scenery
from play.fights.access import FightAccess, StaleFight, fight_for, running_fight
from play.fights.recording import note_change, record_news, run_command
from play.fights.witness import note_witnessed
from play.models import Combatant, Fight
from rules import limits
from rules.core.messages import BadValue, Message, in_field
from rules.core.schema import clean_name, whole_number
from rules.features.combat.moves import End, Join, Leave, NextTurn, Reveal, Vanish
from rules.features.combat.results import Weight


@operation
def start(act: Act) -> None:
    require_gm(act.member)
    if Fight.objects.filter(campaign=act.campaign).exists():
        raise StaleFight
    _set_up(act)


def starting_heroes(gm: Member) -> list[Character]:
    """The heroes who are in a fight from its start."""
    approved = in_play(gm).filter(kind=Kind.PLAYER, status=Status.APPROVED)
    return load_characters(gm, approved)[: limits.COMBATANTS // 2]


def _set_up(act: Act) -> Fight:
    combat = act.campaign.system.combat
    fight = Fight.objects.create(campaign=act.campaign, state=combat.state_schema().model_dump(mode="json"))
    rows = [Combatant(fight=fight, character=hero) for hero in starting_heroes(act.member)]
    Combatant.objects.bulk_create(rows)
    run_command(act, running_fight(act.member), Join([row.id for row in rows]))
    return fight


def begin(act: Act) -> None:
    """Starts the first round, and with it the players learn of the fight."""
    hiding.bring_into_sight(act, [each.row for each in _gms_fight(act).combatants.values()])
    run_command(act, running_fight(act.member), NextTurn())


@operation
def rename(act: Act, name: str) -> None:
    _gms_fight(act).row.save_changes(name=clean_name(name))
    note_change(act)


@operation
def end(act: Act, fight_id: str) -> None:
    if (fight := _gms_fight(act)).row.id != fight_id:
        raise StaleFight
    if fight.state.round:
        note_witnessed(act)
        record_news(act, Message("ends the fight"), is_secret=False)
    run_command(act, fight, End())
    scenery.replace_picture(fight.row, None)
    fight.row.delete()
    for character in {each.character for each in fight.combatants.values()}:
        hiding.update_last_seen(act, character)


@operation
def bring_in(act: Act, character_ids: Sequence[str], count: str = "", *, is_hidden: bool | None = None) -> None:
    add_fighters(act, character_ids, count, is_hidden=is_hidden)


def add_fighters(
    act: Act, character_ids: Sequence[str], count: str = "", *, is_hidden: bool | None = None, weight: Weight = "story"
) -> list[str]:
    """Sets up a fight if there is none. Unless told, an NPC whom the players do not know comes in hidden."""
    require_gm(act.member)
    if not character_ids:
        raise BadValue(Message("choose who joins the fight"))
    with in_field("count"):
        size = whole_number(count.strip() or 1, 1, limits.GROUP_SIZE)
    stored = Fight.objects.filter(campaign=act.campaign).first() or _set_up(act)
    able = characters_for(act.member).exclude(status__in=OUT_OF_PLAY)
    rows = [_add(stored, get_object_or_404(able, id=each), is_hidden) for each in dict.fromkeys(character_ids)]
    if stored.state["round"]:
        hiding.bring_into_sight(act, rows)
    fight = running_fight(act.member)
    present = {fight.combatant(each).character for each in fight.full.fighter_ids}
    for combatant in (fight.combatant(row.id) for row in rows):
        if combatant.character in present and not fight.combat.is_group(fight.full.roster[combatant.id].evaluation):
            raise Conflict(Message("Already in the fight: %(name)s.", name=combatant.name))
        hiding.update_last_seen(act, combatant.character)
        entrance = Message("%(name)s arrives!", name=combatant.name)
        text = entrance if weight == "banner" else Message("%(name)s joined the fight", name=combatant.name)
        _announce_in_play(act, fight, combatant.id, text, weight)
    run_command(act, fight, Join([row.id for row in rows], size))
    return [row.id for row in rows]


def _add(fight: Fight, character: Character, is_hidden: bool | None) -> Combatant:
    if fight.combatants.count() >= limits.COMBATANTS:
        raise BadValue(Message("a fight has room for %(limit)s rows", limit=limits.COMBATANTS))
    is_hidden = character.is_npc and (character.is_unknown if is_hidden is None else is_hidden)
    return Combatant.objects.create(fight=fight, character=character, is_hidden=is_hidden)


@operation
def hide(act: Act, combatant_id: str) -> None:
    """The players see it leave the fight."""
    fight = _gms_fight(act)
    combatant = fight.combatant(combatant_id)
    if not combatant.character.is_npc:
        raise Conflict(Message("Only an NPC can be hidden."))
    note_witnessed(act, leaving=combatant.id)
    _announce_in_play(act, fight, combatant.id, Message("%(name)s left the fight", name=combatant.name))
    combatant.row.save_changes(is_hidden=True)
    hiding.update_last_seen(act, combatant.character)


@operation
def reveal(act: Act, combatant_id: str) -> None:
    fight = _gms_fight(act)
    if not fight.is_hiding(combatant := fight.combatant(combatant_id)):
        raise StaleFight
    combatant.row.save_changes(is_hidden=False)
    if fight.state.round:
        hiding.bring_into_sight(act, [combatant.row])
    fight = running_fight(act.member)
    _announce_in_play(act, fight, combatant.id, Message("%(name)s joined the fight", name=combatant.name))
    run_command(act, fight, Reveal(combatant.id))


@operation
def show_defences(act: Act, combatant_id: str, *, shows: bool) -> None:
    _gms_fight(act).combatant(combatant_id).row.save_changes(shows_defences=shows)
    note_change(act)


@operation
def remove(act: Act, combatant_id: str) -> None:
    fight = _gms_fight(act)
    combatant = fight.combatant(combatant_id)
    note_witnessed(act, leaving=combatant.id)
    _announce_in_play(act, fight, combatant.id, Message("%(name)s left the fight", name=combatant.name))
    run_command(act, fight, Leave(combatant.id))
    combatant.row.delete()
    hiding.update_last_seen(act, combatant.character)


def follow_bin(act: Act, character: Character) -> None:
    """Named in `settings.ON_CHARACTER_BINNED`. What it kept up on others, or held over them, ends at once."""
    fighters = list(Combatant.objects.filter(character=character).values_list("id", flat=True))
    if fighters and (fight := fight_for(act.member)):
        run_command(act, fight, Vanish(fighters))


def _gms_fight(act: Act) -> FightAccess:
    require_gm(act.member)
    return running_fight(act.member)


def _announce_in_play(act: Act, fight: FightAccess, combatant_id: str, text: Message, weight: Weight = "story") -> None:
    """Who comes and goes is news only once the fight has begun."""
    if fight.state.round:
        is_secret = fight.full.is_secret(combatant_id)
        record_news(act, text, is_secret=is_secret, about=fight.combatant(combatant_id), weight=weight)
    else:
        note_change(act)
