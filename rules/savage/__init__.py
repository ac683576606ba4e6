"""Savage Worlds, in the editions and settings of `presets.py`. `docs/deluxe.md` lists our rulings."""

from rules.core.messages import Message
from rules.features.catalogue import Catalogue
from rules.features.homebrew import Homebrew
from rules.savage.catalogue import listings, names
from rules.savage.clocks import CLOCKS
from rules.savage.combat import SavageCombat
from rules.savage.conversion import converted
from rules.savage.crews import crew_note
from rules.savage.emblems import EMBLEMS
from rules.savage.forecast import FORECAST
from rules.savage.generators import heroes
from rules.savage.generators.foes import foe_roles, ready_foe
from rules.savage.generators.npcs import npc_kinds, quick_npc
from rules.savage.generators.robots import READY_ROBOT
from rules.savage.homebrew import checks, edition_change, renaming, usage
from rules.savage.house_rules import Rules
from rules.savage.other_tools import SavageTools
from rules.savage.pages import items, panels, settings_page
from rules.savage.pages.item_columns import item_columns
from rules.savage.pages.npc_card import npc_card
from rules.savage.pages.outline import outline
from rules.savage.pages.printout import printout
from rules.savage.pages.quick_rolls import quick_rolls
from rules.savage.pages.sections import sheet_sections
from rules.savage.pages.sections.play import glance
from rules.savage.presets import stored_preset
from rules.savage.rewards import SavageRewards
from rules.savage.rolls.dice_rules import SavageDice
from rules.savage.sheet import edits, paths, schema
from rules.savage.sheet.evaluate import evaluate
from rules.savage.starts import STARTS
from rules.savage.stat_blocks import SavageStatBlocks
from rules.savage.stat_blocks.noted_effects import noted_effects
from rules.system import Generator, HouseRuleOptions, ItemRules, Pages, Refill, SheetRules, System

SAVAGE = System(
    key="savage",
    name="Savage Worlds",
    starts=STARTS,
    title=lambda house_rules: stored_preset(house_rules).name,
    palette="night",
    has_skyline=lambda house_rules: stored_preset(house_rules).setting.has_skyline,
    file_schema=schema.File,
    evaluate=evaluate,
    emblems=EMBLEMS,
    sheet=SheetRules(
        schema.Sheet,
        paths.SHEET,
        heroes=Generator(heroes.make_hero, heroes.starters),
        refill=Refill(("bennies",), Message("Refill Bennies"), Message("refilled the Bennies"), names.GM_BENNIES),
        expiring=edits.expiring,
        new_shared=lambda house_rules: house_rules.setting.new_shared_sheet,
        stepped=edits.stepped,
        healing_step=edits.healing_step,
        changes_for_edit=edits.changes_for_edit,
        after_edit=edits.sheet_after_edit,
        after_item_renamed=edits.after_item_renamed,
        converted=converted,
        book_key=lambda house_rules: house_rules.get("preset", ""),
        paths_in_book=paths.as_worded_by,
        row_title=edits.row_title,
    ),
    house_rules=HouseRuleOptions(
        Rules,
        paths.HOUSE_RULES,
        per_character=("starting_xp", "starting_advances", "attribute_points", "skill_points"),
        starting=("starting_xp", "starting_advances"),
        after_edit=edition_change.house_rules_after_edit,
        check=checks.check_house_rule,
    ),
    pages=Pages(
        sections=sheet_sections,
        house_rules=settings_page.house_rules_form,
        printout=printout,
        panel=panels.panel,
        item_line=items.item_line,
        item_form=items.item_form,
        glance=glance,
        quick_rolls=quick_rolls,
        crew_note=crew_note,
        npc_card=npc_card,
        outline=outline,
    ),
    items=ItemRules(
        schema.Item,
        paths.ITEM,
        new_fields={"equipped": True},
        when_bought=listings.when_bought,
        when_looted=noted_effects,
        columns=item_columns,
    ),
    homebrew=Homebrew(
        "homebrew",
        used_by=usage.house_rules_used,
        portable=usage.portable,
        adapted=usage.without_homebrew,
        rekeying=renaming.rekeying,
        panel=settings_page.house_rules_panel,
    ),
    combat=SavageCombat(),
    clocks=CLOCKS,
    dice=SavageDice(),
    catalogue=Catalogue(
        listings.catalogue_names, listings.new_item, listings.book_items, listings.homebrew_gear, items.gear_options
    ),
    quick_npcs=Generator(quick_npc, npc_kinds),
    ready_npcs=Generator(ready_foe, foe_roles),
    ready_shared=READY_ROBOT,
    stat_blocks=SavageStatBlocks(),
    other_tools=SavageTools(),
    forecast=FORECAST,
    rewards=SavageRewards(),
)
