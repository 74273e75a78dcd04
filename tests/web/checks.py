"""What any screen must pass: axe, and at each size, nothing spills or is too small to tap."""

from tests.needs import ROOT, lacking
from tests.web.screenshots import SIZES, resize

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

VIOLATIONS = """async (runOnly) => {
    const {violations} = await axe.run({resultTypes: ["violations"], ...(runOnly && {runOnly})});
    return violations.flatMap(({id, nodes}) => nodes.map(({target}) => `${id} ${target}`));
}"""

MISFITS = """() => {
    const top = document.querySelector("dialog[open]") ?? document.querySelector("#screen");
    const all = (selector) => [...top.querySelectorAll(selector)];
    const note = (fault) => (element) => `${fault}: ${element.outerHTML.slice(0, 120)}`;
    const whole = ".sheet-body, .seat, .who, .chip, .slots .caption, .prompt p, .button";
    const boxes = [document.documentElement, ...all(whole)];
    return [
        ...boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map(note("spills")),
        ...all(".board").filter((board) => board.offsetHeight > innerHeight).map(note("scrolls")),
        ...all("button, a.button, select, .text-box")
            .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
            .map(note("small")),
    ];
}"""


def faults_on(name, page):
    if not AXE.exists():
        lacking("axe-core", "npm ci")
    found = []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    for scheme, rules in (("dark", ["color-contrast"]), ("light", None)):
        page.emulate_media(color_scheme=scheme)
        found += [f"{name}, {scheme}: {line}" for line in page.evaluate(VIOLATIONS, rules)]
    size = page.viewport_size
    # Only the board has a layout for each size. A page or a sheet has three.
    is_board = page.locator("body:not(:has(dialog[open])) .board").count()
    for other in SIZES if is_board else SIZES[::2]:
        resize(page, other)
        found += [f"{name} at {other}: {line}" for line in page.evaluate(MISFITS)]
    page.set_viewport_size(size)
    return found
