"""Playing through the page alone, on either host, by following its own hints."""

from tenphases import Rules

MY_MOMENT = ".board.my-turn:not(.sending), dialog .round-result, .podium, .cover .lit"


def bot_game(*phases, preset="home"):
    """What the page remembers of the last game against bots, and offers again."""
    return {"count": 1, "rules": Rules.preset(preset, phases=phases).to_json()}


def follow_hint(me, press):
    """Ask for a hint and do as it shows: `press` taps a locator, or reaches it by keyboard."""
    page = me.page
    ply = page.locator(".board").get_attribute("data-ply")
    press(me.button("hint"))
    page.locator(".lit.advised").wait_for()
    press(page.locator(".lit.advised"))
    page.locator(f'dialog[open], main:not([data-ply="{ply}"])').first.wait_for()
    if page.locator("dialog[open]").count() and not page.locator("dialog .round-result").count():
        anyway = me.button("discard_anyway")
        press(anyway if anyway.count() else page.locator(".sheet-actions .primary"))
    page.locator(f'main:not([data-ply="{ply}"])').wait_for()


def step(me, press):
    """Do the next thing that the page asks for. False once there is a winner."""
    page = me.page
    page.locator(MY_MOMENT).filter(visible=True).first.wait_for()
    if page.locator(".podium").count():
        return False
    if page.locator("dialog .round-result").count():
        press(me.button("next_round"))
    elif page.locator(".cover .lit").count():
        assert me.hand() == []
        press(page.locator(".cover .lit"))
    else:
        follow_hint(me, press)
    return True


def follow_guide(me):
    """Tap what the guided game points at, to its end. Answers with all that it said."""
    page, told = me.page, set()
    throwing = page.locator(".board:has(.discard-pile.advised) .card[aria-pressed=true]")
    pointed = page.locator(".board:not(.sending) .lit.advised")
    sheet = page.locator("dialog[open] .primary")
    while True:
        sheet.or_(pointed).or_(page.locator(".podium")).first.wait_for()
        if page.locator(".podium").count():
            return told
        if sheet.count():
            sheet.tap()
            continue
        told.add(page.locator(".prompt p").inner_text())
        ply, card = page.locator(".board").get_attribute("data-ply"), page.locator(".card.advised")
        if card.count():
            card.tap()
            continue
        (me.button("discard") if throwing.count() else pointed.first).tap()
        page.locator(f'main:not([data-ply="{ply}"])').wait_for()


def tap(locator):
    # Nothing here moves or is covered, and waiting to be sure of that triples the test's time.
    locator.tap(force=not locator.page.locator(".tap-shield").count())
