"""Opens pages of the built site in Chromium, from disk, and asks browser.js about each."""

import html
import json
import os
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from docs.site.course import SITE

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-background-networking",
    "--allow-file-access-from-files",
    "--virtual-time-budget=600000",
    "--dump-dom",
]


def ask(question: str, pages: Iterable[str], width: int = 1280, dark: bool = False) -> list[Any]:
    """`question` names a function of browser.js. Gives its answer for each page."""
    addresses = [f"{SITE.as_uri()}/{page}" for page in pages]
    script = Path(__file__).with_suffix(".js").read_text()
    call = f"ask(questions.{question}, {json.dumps(addresses)}, {width});"
    with tempfile.TemporaryDirectory() as scratch:
        driver = Path(scratch) / "driver.html"
        driver.write_text(f"<!doctype html><body><script>{script}{call}</script>")
        command = ["chromium", *FLAGS, f"--user-data-dir={scratch}", driver.as_uri()]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        command += ["--blink-settings=preferredColorScheme=0"] if dark else []
        page = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL, timeout=600)
    answers: list[Any] = json.loads(html.unescape(page.split("<body>")[1].split("</body>")[0]))
    return answers
