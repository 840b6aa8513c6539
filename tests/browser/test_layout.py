"""What can be seen of the page on a phone, on a desk and in a frame, and what a screen reader finds."""

import re
from collections.abc import Callable
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from learner import METHODS, Explain, cell, chosen_ways, faulty_steps, press, slider, switch
from playwright.sync_api import expect

LONG = "130 --ordered --got 0 -m the_longest_name_of_any_move=1,W_W_W_W_W_W_W_W_W_W_W_W_W=2,third_of_the_long_names=60"

# A lit cell must be uppermost at both of its sides, so neither scrolled away nor under a heading.
HIDDEN_CELL = """() => {
  document.getElementById("scroller").scrollIntoView();
  return [...document.querySelectorAll("td.written, td.with, td.without")].filter((cell) => {
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    return [[left + 4, top + 6], [right - 4, bottom - 6]].some(([x, y]) => document.elementFromPoint(x, y) !== cell);
  }).map((cell) => cell.className).join();
}"""
HIDDEN_ARROW = """() => {
  const [arrow, header] = ["#arrow", "#board thead"].map((css) => document.querySelector(css).getBoundingClientRect());
  return arrow.width > 0 && arrow.top - 1 < header.bottom;
}"""
SPILLED = """() => {
  const spills = (box) => box.scrollWidth > box.clientWidth;
  return [document.documentElement, ...document.querySelectorAll(".card, .ways, .code")].some(spills);
}"""


def test_both_cells_of_a_sum_stay_in_view(explain: Explain) -> None:
    page = explain("20", phone=True)
    for switches in [["row"], ["memo"], ["window"], ["loops"], ["sequences", "row"], ["grid"], ["fewest"]]:
        switch(page, *switches)
        assert faulty_steps(page, HIDDEN_CELL, most=25) == [], switches
    assert faulty_steps(explain("100 -m 1,5,10,25,50"), HIDDEN_CELL, most=20) == []
    assert faulty_steps(explain("16 -m 1..14 --ordered --method grid", phone=True), HIDDEN_CELL, most=30) == []


def test_the_header_never_hides_the_arrow(explain: Explain) -> None:
    page = explain("20")
    for method in ["row", "window"]:
        switch(page, "sequences", method)
        assert faulty_steps(page, HIDDEN_ARROW) == []


def test_a_table_that_fits_is_not_folded(explain: Explain) -> None:
    is_folded = "() => document.querySelector('[data-pinned-row], [data-pinned-column]') !== null"
    for arguments in ["10 --ordered", "3 -m 3"]:
        assert faulty_steps(explain(arguments), is_folded) == [], arguments


def test_long_answers_and_names_fit_a_phone(explain: Explain) -> None:
    page = explain(LONG, phone=True)
    for switches in [*([method] for method in METHODS), ["mixes", "row"], ["fewest"]]:
        switch(page, *switches)
        assert faulty_steps(page, f"() => ({SPILLED})() || ({HIDDEN_CELL})()", most=3) == [], switches
    assert min(page.get_by_role("button").evaluate_all("all => all.map(button => button.offsetHeight)")) >= 40


def test_a_new_method_starts_unscrolled(explain: Explain) -> None:
    page = explain("100 -m 1,5,10,25,50", phone=True)
    press(page, "Last step", "loops")
    assert page.evaluate("document.getElementById('scroller').scrollLeft") == 0


@pytest.mark.parametrize("phone", [False, True])
def test_a_choice_is_offered_shown_on_screen_and_cleared(explain: Explain, phone: bool) -> None:
    page = explain("20", phone=phone)
    expect(page.get_by_text("Choose any cell")).to_be_visible()
    press(page, "Last step")
    for clear in [lambda: press(page, "Clear the chosen cell"), cell(page, 3, 20).click]:
        page.locator("#scroller").evaluate("table => table.scrollIntoView(false)")
        cell(page, 3, 20).click()
        for part in [cell(page, 3, 20), page.locator("#chosen")]:
            expect(part).to_be_in_viewport(ratio=0.99)
        clear()
        expect(chosen_ways(page)).to_have_count(0)
        expect(page.locator("[aria-selected]")).to_have_count(0)
        expect(cell(page, 3, 20)).to_be_focused()


def test_in_a_frame_it_tells_its_height(explain: Explain, saved: Callable[..., Path]) -> None:
    page = explain("20")
    page.goto("about:blank")
    page.evaluate(
        """(srcdoc) => {
          const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", srcdoc });
          frame.width = 900;
          addEventListener("message", ({ data }) => data.type === "lesson-height" && (frame.height = data.height));
          document.body.append(frame);
        }""",
        saved("20").read_text(encoding="utf-8"),
    )
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="fewest moves").click()
    height = frame.locator("html").evaluate("root => Math.ceil(root.getBoundingClientRect().height)")
    assert height > 500
    expect(page.locator("iframe")).to_have_attribute("height", str(height))


def test_light_and_dark_follow_the_system(explain: Explain) -> None:
    brightness = r"getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]"
    assert int(explain("20").evaluate(brightness)) > 200
    assert int(explain("20", dark=True).evaluate(brightness)) < 50


def test_a_screen_reader_finds_roles_and_names(explain: Explain) -> None:
    page = explain("20")
    grid = page.get_by_role("grid", name="Cells")
    expect(grid.get_by_role("rowheader")).to_have_text(["start", "after 3", "after 5", "after 10"])
    expect(grid.get_by_role("columnheader")).to_have_count(22)
    expect(grid.locator("[tabindex='0']")).to_have_count(1)
    for name in ["Method", "Question", "Steps"]:
        expect(page.get_by_role("group", name=name)).to_be_visible()
    expect(page.get_by_role("button", name=re.compile(r"\w"))).to_have_count(page.get_by_role("button").count())


@pytest.mark.parametrize(
    ("arguments", "phone", "dark"),
    [("13 --method recursion --got 0", False, False), ("6 -m 1,3,4 --fewest --got 3", True, True)],
)
def test_axe_finds_no_fault(explain: Explain, arguments: str, phone: bool, dark: bool) -> None:
    page = explain(arguments, phone=phone, dark=dark)
    slider(page).fill("12")
    cell(page, 1, 3).click()
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
