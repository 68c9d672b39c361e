"""Checks that the built site says what its sources say, can be read, and can be searched."""

import re
import unittest
from html import unescape
from itertools import pairwise
from pathlib import Path
from typing import ClassVar
from urllib.parse import urlencode

from docs.site import search
from docs.site.course import (
    LESSONS,
    ROOT,
    SITE,
    STEPS,
    address,
    all_pages,
    linked_files,
    look_up_pages,
    parts,
    reference_of,
    sections_of,
)
from docs.tools import browser, page_text


def lesson_named(name: str) -> Path:
    return next(lesson for lesson in LESSONS if lesson.stem.endswith(name))


NESTED_BOMB = lesson_named("nested_bomb")
RESULTS_STEP = lesson_named("results").stem
TASK_CLASS = f"classstep{RESULTS_STEP[:2]}_1_1Task.html"
WHO_GETS_RESUMED = address(NESTED_BOMB, "Who gets resumed")


def text_of(page: str) -> str:
    return (SITE / page).read_text()


def without_tags(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html))


class Text(unittest.TestCase):
    def test_every_page_reads_as_its_markdown_does(self) -> None:
        differences = "\n".join(filter(None, map(page_text.differences, all_pages())))
        self.assertFalse(differences, f"\n{differences}")

    def test_a_file_that_a_page_links_to_is_shown_whole(self) -> None:
        for path in linked_files():
            shown = "".join(without_tags(text_of(address(path))).split())
            self.assertTrue("".join(path.read_text().split()) in shown, path)


class Layout(unittest.TestCase):
    def test_no_page_or_table_is_clipped_on_a_phone_or_a_desktop(self) -> None:
        pages = [address(path) for path in all_pages()]
        for width in (390, 1920):
            clipped = zip(pages, browser.ask("clipped", pages, width), strict=True)
            self.assertEqual({}, {page: boxes for page, boxes in clipped if boxes}, width)

    def test_links_and_listings_have_enough_contrast_in_light_and_dark(self) -> None:
        for dark in (False, True):
            faint = browser.ask("faintText", [address(NESTED_BOMB), TASK_CLASS], dark=dark)
            self.assertEqual([[], []], faint, f"{dark=}")

    def test_the_search_box_is_among_the_first_tab_stops(self) -> None:
        for stops in browser.ask("tabStops", [address(NESTED_BOMB), TASK_CLASS]):
            self.assertIn("q", stops[:3])


class Navigation(unittest.TestCase):
    def test_every_section_has_an_anchor_and_is_in_the_contents(self) -> None:
        for path in [*LESSONS, *look_up_pages()]:
            page = text_of(address(path))
            for section in sections_of(path)[1:]:
                anchor = address(path, section.slug).split("#")[1]
                self.assertTrue(f'id="{anchor}"' in page and f'href="#{anchor}"' in page, anchor)

    def test_the_sidebar_has_every_lesson_in_a_part(self) -> None:
        self.assertEqual(STEPS, [lesson.stem for part in parts().values() for lesson in part])
        for name in parts():
            self.assertTrue(f"<b>{name}</b>" in text_of("index.html"), name)

    def test_a_lesson_leads_to_its_neighbours_its_diff_and_its_reference(self) -> None:
        for first, second in pairwise(map(address, LESSONS)):
            self.assertTrue(f'href="{second}">Next' in text_of(first), first)
            self.assertTrue(f'href="{first}">Previous' in text_of(second), second)
        for lesson in LESSONS:
            for page in (f"diff_{lesson.stem}.html", reference_of(lesson.stem)):
                self.assertTrue(f'href="{page}"' in text_of(address(lesson)), page)

    def test_a_diff_has_the_removed_and_the_added_lines(self) -> None:
        page = text_of(f"diff_{NESTED_BOMB.stem}.html")
        self.assertRegex(page, r'"row removed">- +run\(do_ticking\(\)\);')
        self.assertRegex(page, r'"row added">\+ +run\(bang_the_bomb\(\)\);')


class Reference(unittest.TestCase):
    def test_every_page_links_to_source_and_only_to_that_of_its_own_step(self) -> None:
        for step in STEPS:
            pages = [page for page in SITE.glob(f"*step{step[:2]}*.html") if "-" not in page.name]
            self.assertGreater(len(pages), 1, step)
            for page in pages:
                sources = set(re.findall(r'href="([^"]*_source\.html)#l\d+"', page.read_text()))
                self.assertTrue(sources, page.name)
                for source in sources:
                    self.assertIn(step, re.findall("<title>(.*)</title>", text_of(source))[0])

    def test_no_comment_shows_its_backticks(self) -> None:
        for page in SITE.glob("*step[0-9][0-9]*.html"):
            comments = re.sub(r'<div class="line">.*', "", page.read_text())
            self.assertNotRegex(without_tags(comments), "`", page.name)

    def test_names_are_shown_as_the_code_has_them(self) -> None:
        members = TASK_CLASS.replace(".html", "-members.html")
        texts = browser.ask("text", [reference_of(RESULTS_STEP), TASK_CLASS, members])
        self.assertRegex(texts[0], r"Task<>\s+do_ticking")
        for text in texts:
            self.assertNotRegex(text, r"step\d\d")


class Search(unittest.TestCase):
    CITATION = f'See "Who gets resumed" in docs/lessons/{NESTED_BOMB.name}'
    FOR_ONE_SECTION = ("Who gets resumed", "trampoline", "trampolene", "what is a trampoline")
    OTHERS = ("co_await", "Task::await_suspend", "dangling", "cancellation", "while", "xyzzyq")
    results: ClassVar[dict[str, list[dict[str, str]]]]

    @classmethod
    def setUpClass(cls) -> None:
        queries = [cls.CITATION, *cls.FOR_ONE_SECTION, *cls.OTHERS]
        pages = [f"search.html?{urlencode({'q': query})}" for query in queries]
        cls.results = dict(zip(queries, browser.ask("searchResults", pages), strict=True))

    def found(self, query: str) -> list[str]:
        return [result["address"] for result in self.results[query]]

    def test_a_title_a_term_a_typo_and_a_question_find_the_section_first(self) -> None:
        for query in self.FOR_ONE_SECTION:
            self.assertEqual([WHO_GETS_RESUMED], self.found(query)[:1], query)

    def test_the_last_line_of_a_verdict_finds_its_section(self) -> None:
        self.assertEqual([WHO_GETS_RESUMED], self.found(self.CITATION))

    def test_another_form_of_a_word_finds_the_lesson_that_teaches_it(self) -> None:
        for query, stem, lessons in (
            ("cancellation", "cancel", [lesson_named("cancellation")]),
            ("dangling", "dangl", next(iter(parts().values()))),
        ):
            first = self.results[query][0]
            self.assertIn(first["address"].split("#")[0], [*map(address, lessons)], query)
            self.assertIn(stem, first["excerpt"].lower())

    def test_a_keyword_is_found_even_if_it_is_a_common_word(self) -> None:
        self.assertIn(address(ROOT / "docs/protocol.md", "The awaiter"), self.found("co_await"))
        self.assertIn(address(ROOT / "docs/setup.md", "Bugs in GCC 11 and 12"), self.found("while"))

    def test_a_member_is_found_by_its_full_name(self) -> None:
        first = self.found("Task::await_suspend")[0]
        self.assertRegex(first, rf"^classstep{NESTED_BOMB.stem[:2]}_1_1Task\.html#")

    def test_nonsense_finds_nothing(self) -> None:
        self.assertEqual([], self.found("xyzzyq"))

    def test_an_excerpt_keeps_its_code_and_gives_no_answer_away(self) -> None:
        markdown = (
            "**Use** `T* a | b`.\n\n```cpp\nint* p = *q;\n```\n\n"
            "<details>\n<summary>Hint</summary>\n\nThe answer.\n\n</details>\n"
        )
        self.assertEqual("Use T* a | b. int* p = *q; Hint", search.searchable(markdown))


if __name__ == "__main__":
    unittest.main()
