"""Making a roll, making it again, revealing it, and accepting what it heals."""

from collections.abc import Sequence

from campaigns.access import require_gm
from campaigns.acts import Act, operation
from campaigns.editing import Step
from campaigns.events.access import events_about
from campaigns.live.topics import PROMPT
from campaigns.models import Audience, Event
from campaigns.refusals import Conflict, NotAllowed
from characters.access import CharacterAccess, access_for_member, require_access
from characters.last_seen import known_name
from characters.models import Character, Kind
from characters.operations.editors import SheetEditor
from characters.operations.gm_pool import change_pool
from characters.pages.state_of_play import glance_at
from play.access import roll_for
from play.clocks import rolls as clock_rolls
from play.events.prompts import Healed, HealingOffered
from play.events.rolls import Roll, totals_of
from play.fights.moves import follow_reroll
from play.fights.sheet_rolls import made_in_fight
from play.flood import refuse_flood
from play.models import Prompt, PromptKind, RevealedRoll
from play.prompts import close_prompt, prompt_to_answer
from play.rolls.dice import throw_dice
from play.rolls.plans import GM_ALONE, PUBLIC, WITH_GM, Roller, RollOptions
from play.rolls.recording import absent_player, offer_healing, record_roll
from play.rolls.sequels import Payer, follow_roll
from rules.core import paths
from rules.core.messages import Message
from rules.core.paths import PathClass
from rules.features.rolls import Result


@operation
def roll(act: Act, character_id: str, options: RollOptions, typed: Sequence[str] = ()) -> None:
    """Makes a character's roll. `typed` holds real dice, one text for each; without them the server throws."""
    access = access_for_member(act.member, character_id)
    if not made_in_fight(act, access, options, typed):
        record_roll(act, access, Roller(access).plan(options), typed)


@operation
def reroll(act: Act, roll_id: str) -> None:
    """Throws the dice of a roll again, for a price unless this once is free. The game says which result counts."""
    shown = roll_for(act.member, roll_id)
    earlier = shown.payload_as(Roll)
    dice = act.campaign.system.dice
    if not (dice and dice.rerolls and shown.subject and earlier.reroll_costs):
        raise NotAllowed(Message("This roll cannot be made again."))
    access = require_access(act.member, shown.subject, PathClass.PLAY_STATE)
    if not _is_latest(act, shown):
        raise Conflict(Message("There has been another roll since. Only the latest can be made again."))
    refuse_flood(act)
    payer = access_for_member(act.member, earlier.payer) if earlier.payer else access
    if not earlier.free_reroll:
        _pay(act, payer, earlier.reroll_costs)
    bought = [] if earlier.free_reroll else earlier.reroll_lines
    lines = earlier.lines + bought
    throw = throw_dice(act.member, earlier.dice)
    again = earlier.model_copy(update=totals_of(throw, sum(each for _, each in lines)))
    again.roller, again.stands_in_for, again.is_reroll = act.member.name, absent_player(act, access), True
    again.free_reroll = ""
    if bought:
        again.lines, again.reroll_lines, again.chance = lines, [], ""
    if dice.is_final(earlier.dice, throw):
        again.reroll_costs = ""
    else:
        results = Result(earlier.best, earlier.is_botch), Result(again.total, again.is_botch)
        again.best, again.is_botch = dice.rerolls.counting(*results)
    follow_roll(act, access, again, throw, earlier)
    offer_healing(act, again, shown.readers, earlier)
    event = act.record(again, subject=shown.subject, only_for=shown.readers, touches=[*Roll.touches, PROMPT])
    Prompt.objects.filter(answer=shown).update(answer=event)
    clock_rolls.follow_reroll(act, access, again)
    follow_reroll(act, again, throw)


@operation
def follow_up(act: Act, roll_id: str) -> None:
    """Makes the test that a success has opened the way to, against the same target and for the same readers."""
    shown = roll_for(act.member, roll_id)
    earlier = shown.payload_as(Roll)
    if not (shown.subject and (following := earlier.next_test(act.campaign.system))):
        raise NotAllowed(Message("Nothing follows from this roll."))
    access = require_access(act.member, shown.subject, PathClass.PLAY_STATE)
    if not _is_latest(act, shown):
        raise Conflict(Message("There has been another roll since."))
    secret_audience = WITH_GM if shown.readers else GM_ALONE
    audience = PUBLIC if shown.readers is None else secret_audience
    target = "" if earlier.is_opposed else str(earlier.target)
    options = RollOptions(following.what, following.chosen, target, audience=audience, declared=earlier.declared)
    # A character who has hidden since rolls in secret.
    plan = Roller(access).plan(options._replace(usual_audience=PUBLIC))
    record_roll(act, access, plan._replace(hides_target=earlier.hides_target and not earlier.is_opposed))


def _is_latest(act: Act, roll: Event) -> bool:
    """Only rolls that the player can see count as later ones, or a refusal would betray the GM's secret roll."""
    return not events_about(act.member, roll.subject).filter(kind=Roll.kind, id__gt=roll.id).exists()


def _pay(act: Act, payer: CharacterAccess, counter: str) -> None:
    glance = glance_at(act.member, payer.character.id) if payer.character.is_npc else None
    if glance and glance.draws_on_pool(counter):
        change_pool(act, -1)
    else:
        Payer(act, payer).apply(Step(counter, -1))


@operation
def reveal(act: Act, roll_id: str) -> None:
    require_gm(act.member)
    secret = roll_for(act.member, roll_id)
    if secret.audience == Audience.EVERYONE or RevealedRoll.objects.filter(roll=secret).exists():
        raise Conflict(Message("Everyone can see this roll already."))
    npc = Character.objects.filter(id=secret.subject, kind=Kind.NPC).first()
    if npc and npc.is_unknown:
        raise Conflict(Message("The players do not know this NPC yet. Reveal its name first."))
    # The copy answers no request and strikes no blow, or it would take the place of what has followed since.
    cleared = {"request": "", "fight": None, "clock": None, "follow_up": None, "reroll_costs": ""}
    roll = secret.payload_as(Roll)
    copy = roll.model_copy(
        update={"reveals": roll_id, "revealed_move": roll.fight.move if roll.fight else "", **cleared}
    )
    if npc:
        # The roll may be under an earlier name, or one that the NPC has taken while it hides.
        copy.character = known_name(npc)
    act.record(copy, subject=secret.subject)
    RevealedRoll.objects.create(roll=secret)


@operation
def heal(act: Act, offer_id: str) -> None:
    offer, access = prompt_to_answer(act.member, offer_id, PromptKind.HEALING)
    offered = offer.event.payload_as(HealingOffered)
    there = paths.read(access.character.sheet, offered.counter) or 0
    if not (count := offered.count if offered.is_harm else min(offered.count, there)):
        raise Conflict(Message("There are no wounds left to heal."))
    if offered.is_harm:
        SheetEditor(act, access).apply(Step(offered.counter, count))
    else:
        SheetEditor(act, access).heal(offered.counter, count)
    act.record(Healed(settles=offer_id, count=count, is_harm=offered.is_harm), subject=offer.character_id)
    close_prompt(offer)
