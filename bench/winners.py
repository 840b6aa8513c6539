"""The sweep's picture: one panel for each target, with the quickest method for each number and size of moves."""

from collections.abc import Iterator, Mapping

TRIVIAL = "no method needed"
BEYOND = "none within 2 s"
# The Okabe–Ito colours, which stay apart under colour blindness; each cell carries its method's initial too.
COLOURS = {
    "table": "#56b4e9",
    "waves": "#009e73",
    "halving": "#f0e442",
    "cones": "#e69f00",
    "series": "#cc79a7",
    "search": "#d55e00",
    TRIVIAL: "#eeeeee",
    BEYOND: "#777777",
}
CELL, LEFT, TOP, BOTTOM, COLUMNS = 26, 64, 36, 44, 3

Grid = Mapping[tuple[str, int, int], str | None]


def text(x: float, y: float, words: object, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" {style}>{words}</text>'


def power_of_ten(power: object) -> str:
    return "10" + str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def square(x: float, y: float, winner: str) -> str:
    shape = f'<rect x="{x:g}" y="{y:g}" width="{CELL - 2}" height="{CELL - 2}" rx="3" fill="{COLOURS[winner]}"/>'
    initial = "?" if winner == "search" else winner[0].upper()  # "series" has the S.
    return shape if winner in (TRIVIAL, BEYOND) else shape + text(x + CELL / 2 - 1, y + 16, initial)


def panel(grid: Grid, target: str, moves: list[int], powers: list[int]) -> Iterator[str]:
    middle, foot = LEFT + CELL * len(moves) / 2, TOP + CELL * len(powers)
    yield text(middle, TOP - 10, f"target {power_of_ten(target.partition('^')[2])}", style='font-weight="bold"')
    yield text(middle, foot + 30, "number of moves")
    yield text(-(TOP + foot) / 2, 18, "size of the moves", style='transform="rotate(-90)"')
    for column, count in enumerate(moves):
        yield text(LEFT + CELL * (column + 0.5) - 1, foot + 12, count, style='font-size="10"')
    for row, power in enumerate(reversed(powers)):
        yield text(LEFT - 6, TOP + CELL * row + 16, power_of_ten(power), "end")
        for column, count in enumerate(moves):
            if (target, count, power) in grid:
                yield square(LEFT + CELL * column, TOP + CELL * row, grid[target, count, power] or BEYOND)


def picture(grid: Grid, targets: list[str], moves: list[int], powers: list[int]) -> str:
    width, height = LEFT + CELL * len(moves), TOP + CELL * len(powers) + BOTTOM
    legend = height * -(-len(targets) // COLUMNS) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS * width + 16} {legend + 40}"'
        ' font-family="sans-serif" font-size="12" fill="#222">',
        "<title>The quickest method, by target, number of moves and their size</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    for index, target in enumerate(targets):
        row, column = divmod(index, COLUMNS)
        parts += [f'<g transform="translate({column * width} {row * height})">']
        parts += [*panel(grid, target, moves, powers), "</g>"]
    x = LEFT
    for winner in COLOURS:
        parts += [square(x, legend, winner), text(x + CELL + 4, legend + 16, winner, "start")]
        x += CELL + 32 + 7 * len(winner)
    return "\n".join([*parts, "</svg>\n"])
