"""Every screen, reached as a player would reach it. The checks and the screenshots share them."""

import time
from datetime import date

from playwright.sync_api import expect

from tests.web.regular import regular
from tests.web.storage import tokens_of

NAMES = {
    "en": ["Anna", "Boris", "Grandma Rose", "Dan", "Evangelina", "Finn", "Gus"],
    "ru": ["Аня", "Борис", "Бабушка Роза", "Даня", "Елизавета", "Федя", "Гоша"],
}
HANDS = [
    "R4 B4 G4 Y5 R6 G7 R1 B12 Y9 S",
    "R9 B9 G9 R1 B2 G3 Y4",
    "R11 B11 W B5 G6 Y7 R8",
    "Y12 R12 G12 G2 R3 W B5",
    "Y10 G10 B10 Y6 B7 B8 Y9",
    "Y3 Y3 B1",
    "G1 Y1 W G8 R9 R10 G11",
]
PHASES = ["set3+run4", "set3+set3", "run7", "color7", "set5+set3"]
BADLY_TYPED = {
    "en": "Our phases\n1. 2 sets of 3, e.g. 555 777\n2. 7 red cards\n3.\n4. set of 4\nrun of 4",
    "ru": "Наши фазы\n1-Фаза 2 сета по 3, то есть 555 777\n2-Фаза 7 красных карт\n3-Фаза",
}
NEWER_PHASES = [
    "parity2+colorrun2+colorparity2+set2+color2",
    "colorparity4+colorrun3",
    "colorrun3+set2+set2+set2",
    "parity7",
    "colorparity6",
]


def my_turn_comes(stage, language, players, rules):
    """The others have had a turn each and have mostly opened; seat 0 is to draw."""
    table = stage.table(NAMES[language][:players], rules=rules, hints=True)
    table.start(
        *HANDS[:players],
        up="R7",
        draws=" ".join([*["Y8", "R2", "B3", "Y11", "B6"][: players - 2], "W"]),
    )
    for seat in range(1, players):
        table.play("take" if seat == 1 else "draw")
        cards = HANDS[seat].split()
        opening = " ".join(["open", *cards[:3], "/", *cards[3:]])
        table.play("discard" if seat == 5 else f"{opening}, discard")
    return table


def table_scenes(stage, language, players, **options):
    """Yields each scene's name with the visitor who is looking at it."""
    names = NAMES[language][:players]
    bots = names[2:] if players > 2 else ()
    lobby = stage.table(names[:2], bots=bots)
    yield "lobby", shown(lobby.visit(0, language=language, **options), ".qr img")

    table = my_turn_comes(
        stage, language, players, {"preset": "classic" if players > 2 else "home", "phases": PHASES}
    )
    me = table.visit(0, language=language, **options)
    yield "my-turn", shown(me, ".draw-pile.lit")
    me.anchor("draw").tap()
    yield "phase-ready", shown(me, ".goal.ready")
    me.page.locator(".goal").tap()
    yield "opening", shown(me, ".draft .card-row")
    me.tap("open_phase")
    shown(me, ".mine .meld").page.locator(".card.useful").first.tap()
    yield "hitting", shown(me, ".meld.lit")

    for seat in range(players):
        table.call("PUT", f"/seats/{table.state()['seats'][seat]['id']}/stand-in", seat)
    yield "result", shown(me, "dialog .own-result")
    me.page.locator(".ledger summary").tap()
    yield "ledger", shown(me, "dialog .final-groups .face")
    me.tap("see_table")
    yield "last-table", shown(me, ".went-out-banner")
    me.page.close()
    me = table.visit(language=language, **options)
    while table.state()["status"] == "playing":
        table.state(0)
        me.page.wait_for_timeout(100)
    me = table.visit(0, language=language, **options)
    yield "winner", shown(me, ".award")
    me.tap("look_back"), me.tap("tab.replay")
    shown(me, ".replay").page.locator(".slider").fill("12")
    yield "replay", me
    me.tap("tab.luck")
    yield "luck", shown(me, ".gauge")


def crowded_table(stage, language):
    """The worst case: seven long names, three-digit points, four groups, and a pending Skip."""
    names = [f"{name} {name}" for name in NAMES[language]]
    rules = {"preset": "classic", "phases": ["run10", "set2+set2+run3+color2"]}
    table = stage.table(names, rules=rules | {"always_advance": True}, hints=True)
    table.start("", "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10", "W W W W", "W W W W", "", "", "", draws="R3")
    opening = "R12 B12 / R11 B11 / R10 G11 W / Y1 Y2"
    stage.stack_deck(["", opening.replace("/", "") + " S", *[""] * 5], draws="R3")
    return table.play(f"draw, open, discard, draw, open {opening}, skip 4")


def eventful_table(stage, language, players=7):
    """Hits, a Skip and a lost turn have just happened, and seat 0 is aiming a Skip of its own."""
    grannies = {"en": ["Grandma Rose", "Grandma Ruth"], "ru": ["Бабушка Валя", "Бабушка Вера"]}
    names = [NAMES[language][0], *grannies[language], *NAMES[language][3:]][:players]
    table = stage.table(names, rules={"preset": "classic", "phases": PHASES}, hints=True)
    hands = [HANDS[0], f"{HANDS[1]} G9 W S", *HANDS[2:]][:players]
    table.start(*hands, up="R7", draws="Y8 R2 B3 Y11 B6 R10")
    table.play("draw, open R9 B9 G9 / R1 B2 G3 Y4, hit G9 0, hit W 1, skip 2")
    while table.state()["turn"]:
        table.play("draw, discard")
    return table.play("draw")


def newer_scenes(stage, language, **options):
    """The further kinds and five groups, in any order."""
    rules = {"preset": "classic", "phases": NEWER_PHASES, "phase_order": "any"}
    five = "R2 B4 / G10 G11 / Y1 Y3 / R9 B9 / B1 B6"
    openings = ["B2 B3 B4 / R5 G5 / R6 G6 / G7 W", "R1 R3 R7 W / Y10 Y11 Y12", *[""] * 4]
    hands = [cards.replace("/", "") for cards in (five, *openings)]
    table = stage.table(NAMES[language], rules=rules).start(*hands, draws="G3 G4 Y8 B8 G9 Y6 Y7")
    for number, opening in zip((3, 2, 1, 2, 3, 5), openings, strict=True):
        table.play(f"choose {number}, draw, {opening and f'open {opening}, '}discard")
    me = table.visit(0, language=language, **options)
    me.tap("choice.button")
    shown(me, ".choices").page.locator(".choice").first.tap()
    yield "choosing", me
    me.tap("choice.play", number=1)
    shown(me, ".draw-pile.lit")
    table.play(f"draw, open {five}")
    yield "newer-kinds", shown(me, ".mine .meld")

    pad = stage.api("POST", "pads", players=NAMES[language][:3], rules=rules)
    kept = {"tokens": {pad["code"]: [pad["token"]]}}
    me = stage.visit(f"/p/{pad['code']}", language=language, remember=kept, **options)
    me.page.locator(".opened-mark").first.tap()
    me.page.locator(".choice").first.tap()
    yield "pad-any-order", shown(me, ".pad-player .face")


def blundered_round(stage, language):
    """Seat 1 throws away a Wild, and bots finish the game."""
    rules = {"preset": "classic", "phases": ["set3+run4"]}
    table = stage.table(NAMES[language][:2], rules=rules)
    table.start(
        "R9 B9 G9 R1 B2 G3 Y4 B12 G12 Y11",
        "R4 B4 G4 Y6 R7 W B11 R12 Y10 G1",
        up="Y2",
        draws="Y1 B7 G2 R2 B1 Y3 G8",
    )
    table.play("draw, discard W, draw, open R9 B9 G9 / R1 B2 G3 Y4, discard B7")
    for seat in range(2):
        table.call("PUT", f"/seats/{seat}/stand-in", seat)
    while table.state(0)["status"] == "playing":
        time.sleep(0.05)
    return table


def review_scenes(stage, language, **options):
    code = blundered_round(stage, language).code
    me = stage.visit(f"/look-back?table={code}", language=language, **options)
    me.tap("tab.review")
    me.page.locator(".whose button").last.tap()
    yield "review", shown(me, ".way")
    me.page.locator("li:has(.way)").get_by_role("button", name=me.words("retry")).first.tap()
    me.page.locator(".retry-hand .card").first.tap()
    yield "retry", shown(me, ".retry-moves .button")
    me.tap("close"), me.page.locator(".mistake-head .quiet").first.tap()
    yield "marked-replay", shown(me, ".slider-marks .mistake")


def solo_scenes(stage, language, **options):
    me = stage.visit(language=language, **options)
    me.tap("guided")
    yield "guided-goal", shown(me, ".guided-goal")
    me.tap("guide.ok")
    yield "guided", shown(me, ".discard-pile.advised")
    me.tap("guided.leave"), me.tap("guided.leave"), me.tap("door.alone"), me.tap("path")
    yield "path", shown(me, ".path")
    me.page.locator(".stop[aria-current]").tap()
    yield "path-step", shown(me, ".star-list")
    me.tap("start")
    yield "path-result", shown(finished_by_hints(me, stage), ".podium .star-list")
    me.page.clock.set_fixed_time("2026-12-29T12:00:00Z")  # that deal ends with a very long group
    me.page.goto("/"), me.tap("door.alone"), me.tap("daily"), me.tap("start")
    yield "daily-result", shown(finished_by_hints(me, stage), ".daily-result textarea")
    me = regular(stage, language=language, **options)
    me.tap("door.alone")
    yield "improvement", shown(me, ".accuracy-chart")
    me.tap("puzzles"), me.tap("retry.draw")
    yield "puzzle", shown(me, ".retry .callout")
    me.tap("close"), me.tap("daily"), me.page.locator("button.day.better").last.tap()
    yield "calendar", shown(me, ".daily-result textarea")
    me.tap("close"), me.tap("path"), me.page.locator(".to-rewards").tap(), me.tap("reward.sea")
    yield "rewards", me


def finished_by_hints(me, stage):
    """The game for one that is on the screen."""
    code = shown(me, ".board").page.url.rpartition("/")[2]
    (token,) = tokens_of(me.page, code)
    me.page.goto("about:blank")
    stage.api("PATCH", f"tables/{code}", token, settings={"pace": "instant"})
    while (table := stage.api("GET", f"tables/{code}", token))["status"] == "playing":
        if table["legal"]:
            move = stage.api("GET", f"tables/{code}/hint", token)["move"]
            stage.api("POST", f"tables/{code}/moves", token, move=move, ply=table["ply"])
    me.page.goto(f"/t/{code}")
    return me


def seat_scenes(stage, language, **options):
    names = NAMES[language][1:4]
    table = stage.hasty().table(names).start()
    me = table.visit(1, 2, language=language, **options)
    shown(me, ".cover")
    ticket = table.call("POST", "/tickets", 1)["ticket"]
    new = table.visit(language=language, **options)
    new.tap("claim.offer.seat"), new.top.get_by_role("button", name=names[1]).tap()
    yield "waiting", shown(new, "dialog .callout")
    table.call("POST", f"/claims/{table.state()['claims'][0]['id']}", 0, approve=True)
    yield "claim", shown(me, "dialog .callout")
    me.page.goto("about:blank"), me.page.goto(f"{table.path}#move={ticket}")
    yield "ticket", shown(me, "ticket-page")
    new.sees("hand_hidden")
    yield "hand-hidden", new
    me.tap("ticket.watch")
    yield "former", shown(me, "dialog .plain + .primary")


def family(stage, language):
    """A circle of six, one with no phone, after a few Sundays. Answers with its code and tokens."""
    first, second, third, *others = NAMES[language][:6]
    made = stage.api(
        "POST", "circles", name={"en": "Sundays", "ru": "Воскресенья"}[language], member=first
    )
    path, tokens = f"circles/{made['code']}", [made["token"]]
    for name in (second, third, *others):
        joined = stage.api("POST", f"{path}/members", tokens[0], name=name, phone=name != third)
        tokens.append(joined["token"])
    for winner in (1, 2, 2):
        rules = {"phases": PHASES[:2]}
        pad = stage.api("POST", f"{path}/pads", tokens[0], members=[0, 1, 2, 3], rules=rules)
        for number in (1, 2):
            results = [{"opened": seat == winner} for seat in range(4)]
            stage.api("PUT", f"pads/{pad['code']}/rounds/{number}", tokens[0], results=results)
    table = stage.api("POST", f"{path}/tables", tokens[0], members=[1, 0, 2, 3, 4, 5])
    stage.api("POST", f"tables/{table['code']}/start", tokens[0])
    return made["code"], tokens


def in_circle(code, *tokens):
    return {"tokens": {code[:12]: tokens}}


def circle_scenes(stage, language, **options):
    code, tokens = family(stage, language)
    yield "circle-invited", shown(stage.visit(f"/c/{code}", language=language, **options), "form")
    me = stage.visit(language=language, remember=in_circle(code, tokens[0]), **options)
    yield "front-with-circle", shown(me, ".state.mine")
    result = {"score": {"turns": 7, "points": 0, "opened": 3}, "helps": [], "late": False}
    stage.api("PUT", f"circles/{code}/daily/{date.today()}", tokens[1], **result)
    me.page.goto(f"/c/{code}")
    shown(me, ".daily-board")
    yield "circle", shown(me, ".records")
    me.page.locator(".member").nth(1).tap()
    yield "member", shown(me, ".looks")
    me.tap("close"), me.tap("circle.new_game")
    yield "who-is-here", shown(me, ".ticks")
    founder = me
    table = stage.api("GET", f"circles/{code}")["in_play"][0]["code"]
    me = stage.visit(
        f"/t/{table}", language=language, remember=in_circle(code, tokens[1]), **options
    )
    me.tap("react")
    yield "reactions", shown(me, ".reactions")

    stage.api("DELETE", f"circles/{code}/members/5", tokens[0])
    stage.api("DELETE", f"circles/{code}/members/4", tokens[4])
    stage.api("DELETE", f"tables/{table}", tokens[0])
    me.page.goto("/")
    yield "news", shown(me, "dialog .log")
    founder.page.reload(), founder.tap("news.fine"), founder.tap("menu")
    founder.tap("circle.restorable")
    yield "restorable", shown(founder, ".action-list")


def front_scenes(stage, language, **options):
    me = stage.visit(language=language, **options)
    yield "front", shown(me, ".door")
    me.tap("how_to_play")
    yield "rules", shown(me, ".rules")
    me.tap("close"), me.tap("menu")
    yield "front-menu", shown(me, ".menu")
    me.tap("close"), me.tap("door.friends")
    yield "with-friends", shown(me, "dialog form")
    me.tap("close"), me.tap("door.alone")
    yield "against-bots", shown(me, ".segments")
    me.tap("change_rules")
    me.tap("list.paste")
    me.page.locator("textarea").fill(BADLY_TYPED[language])
    yield "pasted-badly", shown(me, "dialog .bad")
    me.page.locator("textarea").fill("\n".join(NEWER_PHASES))
    yield "pasted", shown(me, "dialog [role=status]:text-matches('[0-9]')")
    me.tap("list.paste.take")
    shown(me, ".phase-editor").page.locator(".phase-editor").scroll_into_view_if_needed()
    yield "rules-editor", me


def board_scenes(stage, language, **options):
    guest = stage.table(NAMES[language][:2]).visit(language=language, **options)
    yield "invited", shown(guest, "form")
    yield (
        "crowded",
        shown(crowded_table(stage, language).visit(0, language=language, **options), ".meld"),
    )
    for players in (3, 6):
        me = eventful_table(stage, language, players).visit(0, language=language, **options)
        me.card("S").tap()
        yield f"skipping-{players}", shown(me, ".skip-target")
    table = my_turn_comes(stage, language, 4, {"phases": PHASES})
    yield "watching", shown(table.visit(language=language, **options), ".cover")
    yield "covered", shown(table.visit(0, 1, language=language, **options), ".cover .lit")
    me = table.visit(0, language=language, remember={"taught": []}, **options)
    yield "first-game", shown(me, ".notice")
    me.tap("menu")
    yield "menu", shown(me, ".menu")
    me.tap("race")
    yield "race", shown(me, "dialog .lanes")
    me.tap("close"), me.tap("close")
    me.tap("log")
    yield "log", shown(me, ".log")
    me.tap("close")
    me.anchor("meld-2").tap()
    yield "seat", shown(me, "dialog .groups")
    me.page.goto("/")
    yield "front-with-games", shown(me, ".game-list")


def pad_scenes(stage, language, **options):
    names, me = NAMES[language], stage.visit(language=language, **options)
    me.tap("door.pad")
    yield "new-pad", shown(me, "dialog .text-box")
    pad = stage.api(
        "POST", "pads", players=names[:3], rules={"preset": "classic", "phases": PHASES}
    )
    kept = {"tokens": {pad["code"]: [pad["token"]]}}
    me = stage.visit(f"/p/{pad['code']}", language=language, remember=kept, **options)
    for number in range(1, len(PHASES) + 1):
        results = [{"opened": seat != number % 2 + 1, "points": 15 * seat} for seat in range(3)]
        stage.api("PUT", f"pads/{pad['code']}/rounds/{number}", pad["token"], results=results)
        if number == 3:
            me.sees("pad.confirm", number=4)
            me.page.locator(".opened-mark").first.tap()
            yield "pad", me
            me.tap("pad.count_cards", name=names[1])
            shown(me, ".keypad").page.locator(".keypad .card").last.tap()
            yield "pad-cards", me
            me.tap("close"), me.tap("pad.correct", number=2)
            yield "pad-correction", shown(me, ".corrections")
            me.tap("close"), me.tap("menu"), me.tap("pad.players")
            yield "pad-players", shown(me, ".pad-member")
            me.tap("close"), me.tap("close")
    yield "pad-winner", shown(me, ".podium")


OTHER_SCENES = [
    *(front_scenes, newer_scenes, review_scenes, solo_scenes),
    *(circle_scenes, board_scenes, seat_scenes, pad_scenes),
]


def shown(visitor, selector):
    expect(visitor.page.locator(selector).first).to_be_visible()
    return visitor
