"""All that a Savage Worlds fight stores. A Wild Card's wounds, Shaken and Bennies are on its sheet."""

from typing import Annotated, Final, Literal, NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

from rules import limits
from rules.features.combat.state import Count, FighterState, FightState, Flag, Id, IdOrEmpty, ItemKey, Key, List, Number
from rules.savage.catalogue.entries import PowerNumbers
from rules.savage.combat import deck
from rules.savage.sheet.schema import Condition

UP: Final = "up"
SHAKEN: Final = "shaken"
DOWN: Final = "down"
POWER_POINTS: Final = "power-points"
ExtraState = Literal["up", "shaken", "down"]
Card = Annotated[Count, Field(le=deck.ALL[-1])]


class Target(NamedTuple):
    fighter: Id
    # The place of one Extra in its group.
    figure: Count = 0

    @property
    def key(self) -> str:
        return f"{self.fighter}.{self.figure}"


class Hit(BaseModel):
    """Damage that has landed, with all that its outcome depends on as it stood at the blow."""

    id: Id
    # The damage roll that dealt it.
    roll: IdOrEmpty = ""
    figure: Count = 0
    damage: Number
    # None if it is not known, or if Heavy Armour stopped the blow.
    resistance: Number | None = None
    is_stopped: Flag = False
    # What the attacker claimed: the damage that a called shot added, and that the blow is of the target's Weakness.
    called_shot: Count = 0
    is_weakness: Flag = False
    # What the target's abilities made of it. `damage` has the `shift` in it.
    shift: Number = 0
    is_hardy: Flag = False
    cannot_wound: Flag = False
    # Whether it deals one wound at most, after Soak. An attacker's Joker lifts that.
    is_blunted: Flag = False
    has_joker: Flag = False
    # Over the resistance. None if the damage fell short.
    raises: Count | None = None
    was_shaken: Flag = False
    # The oldest hit that still waited at the blow. It and those after it came first, whenever they are applied.
    after: IdOrEmpty = ""
    # The target's wounds before any of those.
    old_wounds: Count = 0
    # How many wounds its Soak roll cancels. None until that is made.
    soaked: Count | None = None
    status: Literal["waiting", "applied", "dismissed"] = "waiting"
    # Whether its damage roll was for the GM alone.
    is_secret: Flag = False

    @property
    def rolled(self) -> int:
        return self.damage - self.shift

    @property
    def is_unnoticed(self) -> bool:
        """A blow out of hiding that does nothing. It waits only in case it is rolled again."""
        return self.is_secret and self.raises is None


class Struck(NamedTuple):
    fighter: Id
    figure: Count = 0
    has_raise: Flag = False

    @property
    def target(self) -> Target:
        return Target(self.fighter, self.figure)


class MadeUpWeapon(BaseModel):
    """One that is no item of its wielder's sheet, such as a power, with its damage as it is rolled."""

    # In each language, or else the text of a message.
    names: tuple[Key, Key, Key] | Key
    dice: List[tuple[Number, Count]]
    bonus: Number = 0
    ap: Number = 0
    is_heavy: Flag = False
    is_melee: Flag = False


class Strike(BaseModel):
    """An attack roll, for as long as it can be rolled again or its damage is owed. Copies share its lists."""

    id: Id
    # The one Extra of a group who made it.
    figure: Count | None = None
    weapon: ItemKey
    made_up: MadeUpWeapon | None = None
    tactics: List[Key] = []
    has_joker: Flag = False
    # What a team attack's helpers add to its damage.
    teamwork: Count = 0
    # Those whose damage is owed. Two dice can hit one target twice.
    hits: List[Struck] = []
    # Otherwise each hit has its own.
    has_one_damage_roll: Flag = True
    # What it takes to hit each target or, with several dice, what each die takes. It is empty once the roll is final.
    needs: List[tuple[Target, Number]] = []
    # Whether the GM rolled it at a hidden target for a fighter in plain sight.
    is_secret: Flag = False


class Landed(NamedTuple):
    """A hit that did nothing, or that an Extra took at once."""

    fighter: Id
    hit: Hit


class OpenRoll(BaseModel):
    """A fighter's latest damage roll or check, which can be rolled again."""

    kind: Key
    id: Id
    # The one Extra of a group who made it.
    figure: Count | None = None
    # What a damage roll's total is multiplied by.
    factor: Annotated[Count, Field(le=limits.TRAIT)] = 1
    # What a grapple takes, and the injury that an Incapacitation roll gave.
    needs: List[tuple[Target, Number]] = []
    condition: Key = ""
    # Whom it is to help, and with which trait.
    target: Target | None = None
    about: Key = ""
    # The hits of a damage roll that do not wait, and that a better roll takes the place of.
    landed: List[Landed] = []


class Answer(NamedTuple):
    total: Number
    needed: Number
    has_failed: Flag
    # Whether the trait's own die came up 1, whatever the Wild Die showed.
    shows_one: Flag = False
    is_botch: Flag = False


class Challenge(BaseModel):
    """A roll that a fighter has to make. The rules replace it and never change it."""

    id: Id
    # A key of `resisting.KINDS`, and which one of its kind.
    kind: Key
    about: Key = ""
    # Of the power that is resisted, in each language.
    names: tuple[Key, Key, Key] | None = None
    # Those of a group who roll, the traits that they pick from, and what is added to their rolls.
    figures: Annotated[List[Count], Field(min_length=1, max_length=limits.GROUP_SIZE)] = [0]
    traits: List[Key] = []
    # Those that apply to this one, besides its kind's.
    situations: List[Key] = []
    modifier: Number = 0
    # The rival and its roll. Without a total, the answer is against the usual target.
    by: Target | None = None
    roll: IdOrEmpty = ""
    total: Number | None = None
    has_rival_failed: Flag = False
    wins_ties: Flag = False
    # Whether the rival was hidden as it acted.
    is_secret: Flag = False
    # A failure that waits to be accepted.
    answer: Answer | None = None


class Casting(BaseModel):
    """A power that was cast, for as long as it can be rolled again or is being resisted. The rules replace it."""

    # That of its roll.
    id: Id
    # The one Extra of a group who cast it.
    figure: Count | None = None
    # In each language. The note is for a power that the table applies.
    names: tuple[Key, Key, Key]
    note: tuple[Key, Key, Key] | None = None
    way: PowerNumbers
    # What it leaves on a target after a success, and after a raise.
    conditions: tuple[Condition, Condition] | None = None
    # What else befalls whom it affects, and those whom an attack has done that to.
    riders: List[Condition] = []
    tires: Flag = False
    marked: List[Target] = []
    weapon: MadeUpWeapon | None = None
    targets: List[Target]
    # What it costs after a failure, a success and a raise, and what has been paid.
    prices: tuple[Count, Count, Count] = (0, 0, 0)
    paid: Count = 0
    # Whether the caster lacked points for it.
    is_shorted: Flag = False
    # Its success and its first raise.
    successes: Annotated[Count, Field(le=2)] = 0
    wins_ties: Flag = False
    has_joker: Flag = False
    # Whether the GM rolled it at a hidden target for a fighter in plain sight.
    is_secret: Flag = False
    # The Arcane Background whose backlash it risks and, if that has struck, how many hits the caster had taken then.
    arcana: Key = ""
    backlash: Count | None = None


class Tie(BaseModel):
    """What only the fight knows of a condition. It outlives the condition, which an undo may bring back."""

    condition: Key
    # The one Extra that it is on. Without it, the whole group.
    figure: Count | None = None
    # Who keeps it up, the Power Points for each round past its last, and what the targets of one casting share.
    keeper: IdOrEmpty = ""
    upkeep: Count = 0
    casting: IdOrEmpty = ""
    # The one Extra of that group who cast it.
    keeper_figure: Count | None = None
    # Whether the keeper has chosen to pay.
    is_kept: Flag = False
    # The rounds that the upkeep buys, if it renews the power.
    renewal: Count = 0
    # To the rolls that shake it off, and what it deals as its bearer's turn starts.
    penalty: Number = 0
    damage: Key = ""
    # Whom it counts against, or who holds its bearer.
    foe: IdOrEmpty = ""
    # The one Extra of that group who holds its bearer.
    foe_figure: Count | None = None
    # What Full Defense was rolled at.
    least_parry: Count = 0


class Fall(NamedTuple):
    """The latest blow that wounded one Extra."""

    figure: Count
    round: Count
    # 0 once a Soak roll has been made.
    wounds: Count
    is_weakness: Flag
    # Those that it would have dealt besides, were the Extra not Unstoppable. Soak takes them first.
    shrugged: Count = 0
    # How many of the Extra's wounds are from its Weakness, by this blow and the earlier ones.
    lasting: Count = 0


class Exposure(NamedTuple):
    """The latest wild attack of one Extra."""

    figure: Count
    round: Count


class Spent(NamedTuple):
    """What one Extra has used up. Its sheet serves whole groups, and so stays full."""

    figure: Count
    # Power Points, or the key of the weapon whose shots they are.
    what: ItemKey
    amount: Count


class SavageFighter(FighterState):
    card: Card | None = None
    is_holding: Flag = False
    # The shared sheet that it has boarded, which may have been wrecked or have left since.
    aboard: IdOrEmpty = ""
    # The round of its latest wild attack, and of those that only some of a group made. Copies share the list.
    exposed_in: Count | None = None
    exposures: List[Exposure] = []
    # One for each Extra. A Wild Card has one too, in case the GM makes an Extra of it.
    figures: Annotated[List[ExtraState], Field(min_length=1, max_length=limits.GROUP_SIZE)] = [UP]
    # The wounds of each Extra that can bear any. Copies share this list, which leaves off the zeros at its end.
    wounds: List[Count] = []
    # Those that it has taken, in the order of the blows. Settled ones stay, since later ones depend on them.
    hits: List[Hit] = []
    # Copies share this list.
    falls: List[Fall] = []
    # Wounds beyond what its sheet can hold.
    excess_wounds: Count = 0
    # Its own attacks and rolls.
    strikes: List[Strike] = []
    open_roll: OpenRoll | None = None
    # In this round: the different actions that it has made, and how many it meant to.
    actions: List[Key] = []
    declared_actions: Count = 1
    # Those of a group who have acted in this round, the latest last. Copies share this list.
    actors: List[Count] = []
    # What it has used in this round, of all that it has only once or twice.
    used: List[Key] = []
    # The weapon that it has attacked with as the first of two, until the off hand follows.
    main_hand: ItemKey = ""
    challenges: List[Challenge] = []
    castings: List[Casting] = []
    # Copies share this list.
    spent: List[Spent] = []
    # A group's conditions. Copies share both lists, so the rules replace them and never change them.
    conditions: Annotated[List[Condition], Field(max_length=limits.CONDITIONS)] = []
    ties: List[Tie] = []

    @model_validator(mode="after")
    def _hits_have_figures(self) -> Self:
        if any(hit.figure >= len(self.figures) for hit in self.hits):
            raise ValueError("a hit is on a figure that the group lacks")
        if any(fall.figure >= len(self.figures) for fall in self.falls):
            raise ValueError("a figure that the group lacks has fallen")
        rolls: tuple[Strike | Casting | OpenRoll | None, ...] = (*self.strikes, *self.castings, self.open_roll)
        if any(each and (each.figure or 0) >= len(self.figures) for each in rolls):
            raise ValueError("a figure that the group lacks has rolled")
        if len({hit.id for hit in self.hits}) != len(self.hits):
            raise ValueError("two hits have one id")
        return self

    def stored_wounds(self, figure: int) -> int:
        return self.wounds[figure] if figure < len(self.wounds) else 0

    def store_wounds(self, figure: int, count: int) -> None:
        counts = [count if place == figure else self.stored_wounds(place) for place in range(len(self.figures))]
        while counts and not counts[-1]:
            counts.pop()
        self.wounds = counts

    def lasting_wounds(self, figure: int) -> int:
        return next((each.lasting for each in self.falls if each.figure == figure), 0)

    def take_back(self, figure: int, wounds: int) -> None:
        """So many wounds of the latest blow at this Extra did not happen after all."""
        self.falls = [
            each._replace(lasting=max(each.lasting - min(wounds, each.wounds), 0))
            if each.figure == figure and each.is_weakness
            else each
            for each in self.falls
        ]

    def spent_by(self, figure: int, what: str) -> int:
        return next((each.amount for each in self.spent if (each.figure, each.what) == (figure, what)), 0)

    def store_spent(self, figure: int, what: str, amount: int) -> None:
        others = [each for each in self.spent if (each.figure, each.what) != (figure, what)]
        self.spent = [*others, Spent(figure, what, amount)] if amount > 0 else others

    def clone(self) -> Self:
        """Settled hits and the open roll are shared with the copy, so the rules replace them and never change them."""
        hits = [hit.model_copy() if hit.status == "waiting" else hit for hit in self.hits]
        strikes = [each.model_copy() for each in self.strikes]
        return self.model_copy(update={"figures": [*self.figures], "hits": hits, "strikes": strikes})


class Help(NamedTuple):
    fighter: Id
    worth: Number


class TeamAttack(BaseModel):
    """One that is proposed and not fired yet. Copies of the state share it, so the rules replace it."""

    id: Id
    leader: Id
    round: Count
    helpers: Annotated[List[Help], Field(max_length=limits.COMBATANTS)] = []


class State(FightState[SavageFighter]):
    team_attack: TeamAttack | None = None
    # The cards that are left to deal.
    deck: List[Card] = []

    @model_validator(mode="after")
    def _has_each_card_once(self) -> Self:
        if len(set(self.deck)) != len(self.deck):
            raise ValueError("a card is in the deck twice")
        return self

    def clone(self) -> Self:
        return self.model_copy(update={"fighters": [each.clone() for each in self.fighters], "deck": [*self.deck]})


class Boarding(NamedTuple):
    """How a hero stood before going aboard."""

    fighter: Id
    round: Count
    card: Card | None
    has_acted: Flag
    is_holding: Flag


class UndoRecord(BaseModel):
    """What it takes to undo an applied or dismissed hit, or a change to Extras, besides putting a sheet back."""

    fighter: Id
    # As it waited: a hit on the fighter, or one by it whose damage was not rolled.
    hit: Hit | None = None
    strike: Strike | None = None
    # How many wounds the applied hits came to more than before.
    wounds: Number = 0
    # Before and after.
    excess_wounds: tuple[Count, Count] = (0, 0)
    # If it changed Shaken: how many hits stood applied then. Any further one may rest on that change.
    applied: Count | None = None
    figures: List[tuple[Count, ExtraState, ExtraState]] = []
    figure_wounds: List[tuple[Count, Count, Count]] = []
    ended_hold: Flag = False
    # The action that no longer counts among those of its turn.
    action: Key = ""
    # The shots that Extras had spent before they reloaded.
    refilled: List[Spent] = []
    # A challenge as it waited, and the ids of the rolls that have come to wait because of this.
    challenge: Challenge | None = None
    follow_ups: List[Id] = []
    # One that was called off.
    team_attack: TeamAttack | None = None
    boardings: List[Boarding] = []
    # A group's condition, before and after.
    condition: tuple[Condition | None, Condition | None] | None = None
