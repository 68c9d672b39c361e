"""Opens a replay in Chromium, presses the right arrow until the end, and gives what it showed."""

import html
import json
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

DRIVER = """<script>
    const all = (selector) => [...document.querySelectorAll(selector)];
    const texts = (selector) => all(selector).map((found) => found.textContent);
    const pairs = (selector) => Object.fromEntries(all(selector).map((row) =>
        [...row.children].map((cell) => cell.textContent)));
    const look = () => ({
        caption: texts("#caption")[0],
        seconds: Number(texts("#time")[0].split(" ")[2]),
        line: texts("#source .current").join("").trim(),
        stack: texts("#stack li > span"),
        frames: pairs("#frames .head"),
        standing: texts("#frames .standing").filter(Boolean),
        values: texts("#frames .values:not(.promise) > span"),
        changed: texts("#frames .values:not(.promise) > .changed"),
        call_values: texts("#stack .values > span"),
        ready: pairs("#ready li"),
        asleep: pairs("#asleep li"),
        waiting: pairs("#waiting li"),
    });
    /* first */
    const warning = texts("#stale:not([hidden])").join("");
    const views = [look()];
    while (position < last) {
        const before = position;
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        views.push(position > before ? look() : null.stuck);
    }
    const shown = { views, warning, output: texts("#output li"), lanes: texts("#lanes > span") };
    shown.lost = texts("#frames .gone");
    shown.moments = Object.fromEntries(moments.map(({ id, index }) => [id, index]));
    goTo(0);
    document.querySelector("[data-jump=cutShort] button:last-child").click();
    setTimeout(() => {
        document.body.textContent = JSON.stringify({ ...shown, jumped_to: location.hash });
    }, 500);
</script>"""
UNFOLD = "byId('helpers').click();"
# Laying the page out after every event would take ten times as long.
NO_LAYOUT = "<style>body > * { display: none !important; }</style>"


@dataclass
class View:
    """What the page shows at one event."""

    caption: str
    seconds: float
    line: str
    stack: list[str]
    frames: dict[str, str]
    standing: list[str]  # What the suspended frames say that they wait for.
    values: list[str]
    changed: list[str]
    call_values: list[str]  # Those of the ordinary calls that have been clicked on.
    # The loop's panel: each frame with its note.
    ready: dict[str, str]
    asleep: dict[str, str]
    waiting: dict[str, str]

    @property
    def next(self) -> str | None:
        rows = self.ready | self.asleep
        return next((frame for frame, note in rows.items() if note.endswith("next")), None)

    def chain_of(self, frame: str) -> list[str]:
        """The frame, the one that it awaits, and so on."""
        awaited = re.search(r"awaits (#\d+)$", self.frames[frame])
        children = (name for name in self.frames if awaited and name.endswith(f" {awaited[1]}"))
        return [frame, *(inner for child in children for inner in self.chain_of(child))]


@dataclass
class Page:
    views: list[View]
    output: list[str]
    lanes: list[str]
    lost: list[str]
    moments: dict[str, int]
    warning: str  # About the address that the page was opened at.
    jumped_to: str  # The address after a jump to the first frame that is destroyed early.

    @property
    def ending(self) -> str:
        return self.views[-1].caption

    def at(self, moment: str) -> View:
        return self.views[self.moments[moment]]

    def saying(self, words: str) -> list[View]:
        return [view for view in self.views if words in view.caption]

    def states_of(self, frame: str) -> list[str]:
        """Each state that the frame goes through, with the place and what it awaits."""
        states = [view.frames.get(frame) for view in self.views]
        return [
            now
            for before, now in zip([None, *states], states, strict=False)
            if now and now != before
        ]


def step_through(page: Path, address: str = "", first: str = "") -> Page:
    """`first` is JavaScript for what the reader does before the first step."""
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    with tempfile.TemporaryDirectory() as scratch:
        driven = Path(scratch) / "driven.html"
        driven.write_text(page.read_text() + NO_LAYOUT + DRIVER.replace("/* first */", first))
        command = ["chromium", *flags, f"--user-data-dir={scratch}", "--dump-dom"]
        command += ["--virtual-time-budget=1000"]
        dom = subprocess.run(
            [*command, driven.as_uri() + address], capture_output=True, text=True, check=True
        ).stdout
    found = re.search(r'<body>(\{"views".*\})', dom)
    assert found, "A script of the page has failed."
    shown = json.loads(html.unescape(found[1]))
    return Page(**shown | {"views": [View(**view) for view in shown["views"]]})
