// The ways that a cell counts, drawn as bars of moves.

/** The count, and the first few ways, of the cell that allows the first `i` moves of a run. */
function waysIn(run, ordered, i, total) {
  if (i === 0 || total === 0) return total === 0 ? { count: 1, ways: [[]] } : { count: 0, ways: [] };
  if (!ordered) return lesson.mixes[run.mixes[i - 1]][total];
  const found = { count: 0n, ways: [] };
  for (const place of run.order.slice(0, i)) {
    const before = lesson.sequences[total - moves[place].units];
    if (!before) continue;
    found.count += BigInt(before.count);
    found.ways.push(...before.ways.map((way) => [...way, [place, 1]]));
  }
  return { count: found.count, ways: found.ways.slice(0, lesson.mostWays) };
}

function bar(way) {
  const pieces = way.flatMap(([place, times]) => Array(times).fill(place));
  const total = pieces.reduce((sum, place) => sum + moves[place].units, 0);
  const piece = (place) => {
    const { units, label } = moves[place];
    const share = units / total;
    const drawn = tinted(element("span", share < 0.025 ? "thin" : "", share > 0.022 * label.length ? label : ""), place);
    drawn.style.flex = `${units} 0 0`;
    return drawn;
  };
  const drawn = element("div", "bar", ...pieces.map(piece));
  drawn.setAttribute("aria-hidden", "true");
  return element("li", "", ...(pieces.length ? [drawn] : []), element("p", "", spell(way)));
}

/** The title, the bars and a closing remark for what a cell means. */
function describeWays(run, ordered, meaning) {
  const { i, total, choice } = meaning;
  const { count, ways } = choice ? meaning : waysIn(run, ordered, i, total);
  const allowed = run.order.slice(0, i).flatMap((place) => [" ", chip(place)]);
  const counted = waysOf(brief(count), ordered);
  let title = prose`${counted} for ${totals[total]}`;
  if (choice) title = prose`${counted} from the choice ${choice}`;
  else if (i === 0) title.push(", with no move allowed");
  else if (i < moves.length && total > 0) title.push(ordered ? ", ending in one of" : ", using only", ...allowed);

  const left = BigInt(count) - BigInt(ways.length);
  const rest = choice ? "other orders of these moves" : "more";
  return { title, bars: ways.map(bar), more: left > 0n ? `And ${brief(left)} ${rest}.` : "" };
}
