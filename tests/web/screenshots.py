"""Take pictures of every screen: python -m tests.web.screenshots [--readme]"""

import argparse
import base64
import tempfile
from itertools import product
from pathlib import Path

from tests.needs import ROOT
from tests.web.scenes import NAMES, OTHER_SCENES, shown, table_scenes
from tests.web.stage import PHONE, open_stage
from tests.web.storage import seeding_script

SIZES = [(320, 568), (360, 560), (390, 844), (667, 331), (844, 390), (820, 1180), (1440, 900)]


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def set_print(page, *, large):
    """As the switch in a menu does."""
    page.evaluate(seeding_script({"large-print": large}) + 'dispatchEvent(new Event("storage"))')


def all_scenes(stage, language):
    for players in (2, 7):
        for name, visitor in table_scenes(stage, language, players):
            yield f"{name}-{players}", visitor
    for scenes in OTHER_SCENES:
        yield from scenes(stage, language)


def take_all(stage, folder, languages, schemes):
    folder.mkdir(exist_ok=True)
    for language in languages:
        for name, visitor in all_scenes(stage, language):
            for scheme, size in product(schemes, SIZES):
                visitor.page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
                set_print(visitor.page, large=scheme == "large")
                resize(visitor.page, size)
                visitor.page.screenshot(path=folder / f"{name}.{language}.{scheme}.{size[0]}.png")
            set_print(visitor.page, large=False)
        stage.close_browsers()


def standard_game(stage, language):
    """The first round of the usual ten phases, as seat 0 completes its two sets."""
    hands = "R4 B4 G4 Y6 R6 G7 R1 B12 Y9 S", "R9 B9 G9 R2 B2 G2", "R11 B11 W B5 G5 Y5", "Y3 Y3 B1"
    table = stage.table(NAMES[language][:4], hints=True).start(*hands, up="R7", draws="Y8 R3 W")
    table.play("draw, open, discard Y8, draw, open, discard R3, take, discard B1")
    return table.visit(0, language=language)


def picture(visitor, size):
    resize(visitor.page, size)
    return base64.b64encode(visitor.page.screenshot()).decode()


def take_for_readme(stage):
    """One table, on a desktop and on a phone, side by side."""
    for language in ("en", "ru"):
        me = standard_game(stage, language)
        me.anchor("draw").tap()
        on_a_phone = picture(shown(me, ".goal.ready"), PHONE)
        me.tap("open")
        shown(me, ".mine .meld").card("Y9").tap()
        pictures = picture(shown(me, ".meld.lit"), SIZES[-1]), on_a_phone
        page = stage.browser.new_page(viewport={"width": 1250, "height": 600})
        style = "height: 600px; border-radius: 18px"
        images = "".join(f'<img style="{style}" src="data:image/png;base64,{p}">' for p in pictures)
        page.set_content(f'<body style="margin: 0; display: flex; gap: 12px">{images}')
        page.screenshot(path=ROOT / "docs" / f"table.{language}.png", omit_background=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readme", action="store_true", help="only the README's pictures")
    parser.add_argument("--folder", type=Path, default=ROOT / "screenshots")
    parser.add_argument("--languages", nargs="+", default=["en", "ru"])
    parser.add_argument("--schemes", nargs="+", default=["light", "dark", "large"])
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, open_stage(scratch) as stage:
        if chosen.readme:
            take_for_readme(stage)
        else:
            take_all(stage, chosen.folder, chosen.languages, chosen.schemes)
