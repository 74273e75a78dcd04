"""What any screen must pass: axe, and at each size, nothing spills, is cut or is too small."""

from tests.needs import ROOT, lacking
from tests.web.screenshots import SIZES, resize, set_print

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

VIOLATIONS = """async (runOnly) => {
    const {violations} = await axe.run({resultTypes: ["violations"], ...(runOnly && {runOnly})});
    return violations.flatMap(({id, nodes}) => nodes.map(({target}) => `${id} ${target}`));
}"""

MISFITS = """(smallest) => {
    const top = document.querySelector("dialog[open]") ?? document.querySelector("#screen");
    const all = (selector) => [...top.querySelectorAll(selector)];
    const note = (fault) => (element) => `${fault}: ${element.outerHTML.slice(0, 120)}`;
    const spills = (box) => box.scrollWidth > box.clientWidth + 1;
    const whole = `.sheet-body, .panel, .seat, .who, .who-words, .last, .chip, .slots .caption,
        .prompt p, .button, .opened-mark, .actions`;
    const hasText = (each) =>
        each.dataset.text || [...each.childNodes].some((node) => node.data?.trim());
    const texts = all(":not(.unseen, .unseen *, option)").filter(
        (each) => hasText(each) && each.checkVisibility(),
    );
    const sizeOf = (each) => parseFloat(getComputedStyle(each).fontSize);
    const isCut = (each) => spills(each) && each.clientWidth < 3 * sizeOf(each)
        && getComputedStyle(each).overflowX !== "visible";
    const splitsWord = ({firstChild: text}) => [...text.data.matchAll(/\\S+/g)].some((word) => {
        const range = new Range();
        range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
        return new Set([...range.getClientRects()].map(({top}) => top)).size > 1;
    });
    const isOutside = (each) => {
        const {left, top, right, bottom} = each.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    };
    const areas = all(".round :is(.seat, .pile, .actions > *, .hand, .side-panel, .track)");
    const overlaps = (one) => areas.some((other) => {
        const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
        return one !== other && a.left < b.right - 1 && b.left < a.right - 1
            && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    });
    return [
        ...[document.documentElement, ...all(whole)].filter(spills).map(note("spills")),
        ...texts.filter(isCut).map(note("cut to nothing")),
        ...all(".name").filter(splitsWord).map(note("split name")),
        ...texts.filter((each) => sizeOf(each) < smallest).map(note("small print")),
        ...all(".hand .card, .pile, .cover, .nearest").filter(isOutside).map(note("out of sight")),
        ...areas.filter(overlaps).map(note("overlaps")),
        ...all("button, a.button, select, .text-box")
            .filter((target) => target.checkVisibility())
            .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
            .map(note("small")),
    ];
}"""
# A page or a sheet has fewer layouts than the board.
PAGE_SIZES = [(320, 568), (375, 667), (667, 331), (1440, 900)]
LARGE_PRINT_SIZES = [(320, 568), (360, 640), (667, 331), (1440, 900)]


def misfits_on(name, page, only_sizes=None):
    found, size = [], page.viewport_size
    is_board = page.locator("body:not(:has(dialog[open])) .board").count()
    for smallest, sizes in (
        (12, SIZES if is_board else PAGE_SIZES),
        (18, LARGE_PRINT_SIZES if is_board else LARGE_PRINT_SIZES[:1]),
    ):
        set_print(page, large=smallest == 18)
        for other in only_sizes or sizes:
            resize(page, other)
            place = f"{name} at {other}, print from {smallest} px"
            found += [f"{place}: {line}" for line in page.evaluate(MISFITS, smallest)]
    set_print(page, large=False)
    page.set_viewport_size(size)
    return found


def faults_on(name, page, only_sizes=None):
    if not AXE.exists():
        lacking("axe-core", "npm ci")
    found = []
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    for scheme, rules in (("dark", ["color-contrast"]), ("light", None)):
        page.emulate_media(color_scheme=scheme)
        found += [f"{name}, {scheme}: {line}" for line in page.evaluate(VIOLATIONS, rules)]
    return found + misfits_on(name, page, only_sizes)
