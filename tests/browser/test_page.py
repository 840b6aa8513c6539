"""The page of `ways explain --html`, used as a learner uses it."""

import re
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import Locator, Page, expect

Explain = Callable[..., Page]
METHODS = ["recursion", "memo", "grid", "row", "window", "loops"]

# Scrubs through every step, and gives those whose sentence or line of pseudocode is missing or broken.
FAULTY_STEPS = """() => {
  const scrub = document.getElementById("scrub");
  return [...Array(Number(scrub.max) + 1).keys()].filter((step) => {
    scrub.value = step;
    scrub.dispatchEvent(new Event("input"));
    const sentence = document.getElementById("sentence").textContent;
    return !sentence || /undefined|NaN|object/.test(sentence) || !document.querySelector("#code [aria-current]");
  });
}"""


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def cell(page: Page, row: int, total: int) -> Locator:
    return page.locator("#board tbody tr").nth(row).get_by_role("gridcell").nth(total)


def slider(page: Page) -> Locator:
    return page.get_by_role("slider", name="Step")


def ways(page: Page) -> Locator:
    return page.locator("#ways li p")


def test_a_step_lights_its_cells_its_line_and_its_sentence(explain: Explain) -> None:
    page = explain("20", "--method", "grid")
    expect(page.get_by_role("heading", level=1)).to_have_text("4 mixes make 20")
    expect(page.get_by_role("status")).to_contain_text("take no moves")
    press(page, "Last step")
    expect(page.get_by_role("status")).to_contain_text("4 mixes")
    press(page, "Previous step")
    for row, total, light, text in [(3, 20, "written", "4"), (2, 20, "without", "2"), (3, 10, "with", "2")]:
        expect(cell(page, row, total)).to_have_class(light)
        expect(cell(page, row, total)).to_have_text(text)
    expect(page.locator("#code [aria-current]")).to_contain_text("+= ways[i][t − a[i]]")
    expect(page.get_by_role("status")).to_contain_text("Total 20 has 2 ways without 10")
    press(page, "First step")
    press(page, "Next step")
    expect(slider(page)).to_have_value("1")
    expect(cell(page, 3, 20)).to_have_text("")


def test_play_runs_pauses_and_stops_at_the_end(explain: Explain) -> None:
    page = explain("20")
    press(page, "Play")
    expect(page.get_by_role("status")).to_have_attribute("aria-live", "off")
    page.clock.run_for(3000)
    press(page, "Pause")
    expect(page.get_by_role("status")).to_have_attribute("aria-live", "polite")
    paused = slider(page).input_value()
    assert int(paused) >= 5
    page.clock.run_for(3000)
    expect(slider(page)).to_have_value(paused)
    page.get_by_label("Speed").select_option(label="Fast")
    press(page, "Play")
    page.clock.run_for(4000)
    expect(page.get_by_role("status")).to_contain_text("Done")
    expect(page.locator("#play")).to_have_text("Play")


def test_scrubbing_goes_both_ways(explain: Explain) -> None:
    page = explain("20")
    slider(page).fill("45")
    expect(cell(page, 3, 20)).to_have_text("4")
    slider(page).fill("19")
    expect(page.get_by_role("status")).to_contain_text("A new pass lets in 5")
    expect(cell(page, 3, 20)).to_have_text("")
    expect(slider(page)).to_have_attribute("aria-valuetext", "step 19 of 46")


def test_the_keyboard_steps_plays_and_chooses(explain: Explain) -> None:
    page = explain("20", "--method", "grid")
    for key, step in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("Home", 0), ("End", 64)]:
        page.keyboard.press(key)
        expect(slider(page)).to_have_value(str(step))
    for label in ["Pause", "Play"]:
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_text(label)

    page.get_by_role("button", name="sequences").focus()
    for key in ["Tab", "ArrowDown", "ArrowDown", "End", "Enter"]:
        page.keyboard.press(key)
    expect(cell(page, 2, 20)).to_be_focused()
    expect(ways(page)).to_have_text(["4×5", "5 + 5×3"])
    page.keyboard.press("Escape")
    expect(page.locator("#play")).to_be_focused()


def test_a_cell_shows_its_ways_as_bars(explain: Explain) -> None:
    page = explain("20", "--method", "grid")
    expect(ways(page)).to_have_text(["2×10", "10 + 2×5", "4×5", "5 + 5×3"])
    cell(page, 2, 8).click()
    expect(cell(page, 2, 8)).to_have_attribute("aria-selected", "true")
    expect(page.locator("#chosen")).to_have_text("1 mix for 8, using only 3 5")
    five, three = (piece.evaluate("piece => piece.offsetWidth") for piece in page.locator(".bar span").all())
    assert five / three == pytest.approx(5 / 3, rel=0.02)
    press(page, "sequences")
    cell(page, 3, 8).click()
    expect(ways(page)).to_have_text(["5 + 3", "3 + 5"])


@pytest.mark.parametrize("order", ["mixes", "sequences"])
@pytest.mark.parametrize("method", ["memo", "grid"])
def test_every_filled_cell_has_as_many_ways_as_it_says(explain: Explain, method: str, order: str) -> None:
    page = explain("9", "-m", "5,2,3", "--method", method)
    press(page, order)
    press(page, "Last step")
    pairs = page.locator("#board td:not(.blank)").evaluate_all(
        "cells => cells.map(cell => (cell.click(), [+cell.textContent, document.querySelectorAll('#ways li').length]))"
    )
    assert len(pairs) > 10
    assert all(count == listed for count, listed in pairs)


@pytest.mark.parametrize(
    ("arguments", "mixes", "sequences"),
    [
        ("13", "2 mixes", "5 sequences"),
        ("0", "1 mix", "1 sequence"),
        ("7 -m 2", "0 mixes", "0 sequences"),
        ("0.4 -m 0.2,10^30,0.1", "3 mixes", "5 sequences"),
    ],
)
def test_every_method_and_order_plays_through(explain: Explain, arguments: str, mixes: str, sequences: str) -> None:
    page = explain(*arguments.split())
    for order, answer in [("mixes", mixes), ("sequences", sequences)]:
        page.get_by_role("button", name=order).dispatch_event("click")
        for method in METHODS:
            page.get_by_role("button", name=method, exact=True).dispatch_event("click")
            expect(page.get_by_role("button", pressed=True)).to_have_text([method, order])
            assert page.evaluate(FAULTY_STEPS) == []
            expect(page.get_by_role("status")).to_contain_text(f"is {answer}.")


def test_what_is_too_long_for_a_page_is_said(explain: Explain) -> None:
    expect(explain("10000").locator("#remark")).to_contain_text("10000 has 334334 mixes")
    page = explain("100", "-m", "1,5,10,25,50", "--method", "recursion")
    press(page, "Last step")
    expect(page.get_by_role("status")).to_have_text(re.compile("The recording stops here.* 292 mixes"))


def test_a_phone_scrolls_only_the_table(explain: Explain) -> None:
    page = explain("60")
    page.set_viewport_size({"width": 320, "height": 640})
    for method in METHODS:
        press(page, method)
        press(page, "Last step")
        press(page, "Previous step")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        box = page.locator("td.written").bounding_box()
        assert box is not None and box["x"] >= 0 and box["x"] + box["width"] <= 320
    assert min(page.get_by_role("button").evaluate_all("all => all.map(button => button.offsetHeight)")) >= 40


def test_light_and_dark_follow_the_system(explain: Explain) -> None:
    page = explain("20")
    brightness = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    assert int(page.evaluate(brightness)) > 200
    page.emulate_media(color_scheme="dark")
    assert int(page.evaluate(brightness)) < 50


def test_a_screen_reader_finds_roles_and_names(explain: Explain) -> None:
    page = explain("20")
    grid = page.get_by_role("grid", name="Cells")
    expect(grid.get_by_role("rowheader")).to_have_text(["start", "after 3", "after 5", "after 10"])
    expect(grid.get_by_role("columnheader")).to_have_count(22)
    expect(grid.locator("[tabindex='0']")).to_have_count(1)
    for name in ["Method", "What is counted", "Steps"]:
        expect(page.get_by_role("group", name=name)).to_be_visible()
    expect(page.get_by_role("button", name=re.compile(r"\w"))).to_have_count(page.get_by_role("button").count())
    expect(page.locator("[aria-live=polite]")).to_have_count(2)


def test_names_are_plain_text(explain: Explain, tmp_path: Path) -> None:
    names = ["=<b>&$_", "</script><b>", "<!--<script>", "/* LESSON */"]
    file = tmp_path / "moves.csv"
    file.write_text("name,value\n" + "".join(f"{name},{value}\n" for value, name in enumerate(names, 2)))
    page = explain("9", "--moves-file", str(file))
    expect(page.locator("#moves .move")).to_have_text([f"{name} = {value}" for value, name in enumerate(names, 2)])
    press(page, "Next step")
    expect(page.get_by_role("status")).to_contain_text(names[0])
    expect(page.locator("b")).to_have_count(0)
