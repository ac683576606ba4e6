"""A GM and a player fight with the keyboard alone, and hear it as through a screen reader."""

from playwright.sync_api import expect

from tests.browser.accessibility import MOST_SHIFT, layout_shift
from tests.browser.pages import PHONE, button, wait_until, wait_until_idle
from tests.cast import stored
from tests.play.fights.arena import Arena, general

# Notes what is added to any live region, unless a modal dialog keeps it from being heard.
_LISTENS = """window.heard = [];
addEventListener("DOMContentLoaded", () => new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    const isText = target.nodeType === Node.TEXT_NODE;
    const region = (isText ? target.parentElement : target)?.closest("[aria-live], [role=status], [role=alert]");
    if (!region || !(document.querySelector("dialog[open]") ?? document).contains(region)) continue;
    for (const node of isText ? [target] : addedNodes) heard.push(node.textContent);
  }
}).observe(document.body, { subtree: true, childList: true, characterData: true }));"""
_KEY_TOWARDS = """(control) => control === document.activeElement ? ""
  : control.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab" """
# Gives the focused element if it has no ring, or if its middle is out of the window or under something else.
_UNSEEN_FOCUS = """() => {
  const focused = document.activeElement;
  const { x, y, width, height } = focused.getBoundingClientRect();
  const onTop = document.elementsFromPoint(x + width / 2, y + height / 2).find((each) => !each.matches(".set-up"));
  const hasRing = width > 8 && getComputedStyle(focused).outlineStyle !== "none";
  return hasRing && focused.parentElement.contains(onTop) ? "" : focused.outerHTML.slice(0, 300);
}"""


def press(control):
    """Tabs to it. The focus must be seen at each stop."""
    page = control.page
    for _ in range(60):
        if not (key := control.evaluate(_KEY_TOWARDS)):
            break
        page.keyboard.press(key)
        assert not page.evaluate(_UNSEEN_FOCUS)
    expect(control).to_be_focused()
    page.keyboard.press("Enter")
    wait_until_idle(page)


def has_focus(control):
    expect(control).to_be_focused()
    wait_until(control.page, lambda: not control.page.evaluate(_UNSEEN_FOCUS))


def hear(page, *lines):
    wait_until(page, lambda: page.evaluate("heard.length") >= len(lines))
    assert page.evaluate("heard.splice(0)") == list(lines)


def test_a_fight_by_keyboard_and_by_ear(visit, server, table, tokusatsu, ranger):
    table.gm.write(ranger, "name", "Akira")
    arena = Arena(table, tokusatsu)
    arena.bring_in(maw := general(table, "Maw", campaign=tokusatsu))
    arena.bring_in(fang := general(table, "Fang", campaign=tokusatsu))
    arena.begin(fang, ranger, maw)
    gm = visit(table.gm, tokusatsu, scripts=[_LISTENS])
    phone = visit(table.player, tokusatsu, width=PHONE, scripts=[_LISTENS])
    sheet = visit(table.player, ranger, width=PHONE, scripts=[_LISTENS])
    next_turn, hand, result = gm.locator("#next-turn"), phone.locator("#hand"), phone.locator(".roll-tray")
    listeners = [gm, phone, sheet]

    def all_hear(*lines):
        for page in listeners:
            hear(page, *lines)

    press(next_turn)
    hear(gm, "Round 1. Acting: Akira")
    hear(phone, "Round 1. It is your turn: Akira")
    hear(sheet, "Your turn Akira")
    has_focus(next_turn)
    assert layout_shift(phone) < MOST_SHIFT

    press(button(phone, "Target: Maw"))
    has_focus(phone.get_by_role("button", name="Target: Maw", pressed=True))
    press(button(phone, "Tactics"))
    press(hand.locator(".act").first)
    server.reseed(7, 2)
    press(button(phone.get_by_role("dialog"), "Roll"))
    has_focus(result.get_by_role("button", name="Roll damage"))
    all_hear("Akira, Fighting (Unarmed), Target: Maw, Result: 7, Hit!")
    server.reseed(1, 1)
    phone.keyboard.press("Enter")
    has_focus(button(result, "Close"))
    all_hear("Akira, Unarmed: damage, Target: Maw, Result: 1", "Maw: No effect")
    # With nothing pressed there, the banner has come and two results have risen.
    assert layout_shift(listeners.pop()) < MOST_SHIFT
    press(button(result, "End my turn"))
    all_hear("Round 1. Acting: Maw")
    has_focus(hand.locator(".act").first)

    server.reseed(7, 2)
    press(claw := gm.locator("#hand .act").first)
    has_focus(gm.locator(".roll-tray").get_by_role("button", name="Roll damage"))
    all_hear("Maw, Fighting (Claw), Target: Akira, Result: 7, Hit!")
    # What happens behind a panel is heard too.
    press(more := button(phone, "More: Akira"))
    expect(phone.get_by_role("dialog")).to_be_visible()
    server.reseed(7, 5)
    gm.keyboard.press("Enter")
    all_hear("Maw, Claw: damage, Target: Akira, Result: 12", "Akira: Shaken, 1 wound")
    for page, control in ((gm, claw), (phone, more)):
        page.keyboard.press("Escape")
        has_focus(control)

    server.reseed(1, 2)
    press(phone.locator("#waiting").get_by_role("button", name="Soak").first)
    has_focus(button(result, "Apply"))
    all_hear("Akira, Soak (Vigor) against 4, Result: 1, Failure")
    phone.keyboard.press("Enter")
    has_focus(hand.get_by_role("heading"))
    assert stored(ranger, "wounds") == 1
    # The GM has heard the blow already, and hears nothing until the next round.
    hear(phone, "Akira: Shaken, 1 wound")

    press(gm.locator("#fight-menu summary"))
    press(button(gm, "Start a clock"))
    expect(gm.get_by_role("dialog")).to_be_visible()
    gm.keyboard.press("Escape")
    has_focus(gm.locator("#fight-menu summary"))
    # No Joker, and the best card for Fang.
    server.reseed(30, 29, 28)
    press(next_turn)
    all_hear("Round 2. Acting: Fang")
    has_focus(hand.get_by_role("heading"))
