"""The manual's links lead somewhere, and it names menus and lessons as the program does."""

import re
from pathlib import Path

import pytest

from perceptron_gui.files.lesson_file import builtin_lessons
from perceptron_gui.ui.shell.command import Menu
from perceptron_gui.ui.shell.commands import MENUS

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
each_page = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda path: path.name)


def links_on(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", PAGES[page], flags=re.DOTALL)
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose):
        name, _sign, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors_on(page):
    headings = re.findall(r"^#+ (.+)", PAGES[page], flags=re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in links_on(page):
        assert path.exists()
        assert not anchor or anchor in anchors_on(path)


def test_every_page_and_picture_is_linked():
    linked = {path for page in PAGES for path, _anchor in links_on(page)}
    assert {*ROOT.glob("docs/**/*.*")} - linked == set()


@each_page
def test_menu_items_exist(page):
    items = {
        menu.title.lstrip("&"): [
            (item.title if isinstance(item, Menu) else item.text).rstrip("…") for item in menu.items if item
        ]
        for menu in MENUS
    }
    for menu, item in re.findall(rf"({'|'.join(items)}) ▸ ([^*]+)", " ".join(PAGES[page].split())):
        assert item in items[menu]


def test_the_lessons_are_listed_in_order():
    listed = re.findall(r"^\| \d+ \| (.+?) \|", PAGES[ROOT / "docs" / "teaching.md"], flags=re.MULTILINE)
    assert listed == [lesson.title for lesson in builtin_lessons("en")]
