// The study board: a game tree to step through and add to. The server holds the tree, and this keeps a copy.

import { Board } from "./board.js";
import { button, offer, refill, sentence, toast, write } from "./controls.js";
import { Findings } from "./findings.js";
import { Library } from "./library.js";
import { recall, remember } from "./memory.js";
import { ask, Connection, cause } from "./server.js";
import { onSettings, side } from "./settings.js";
import { byId, capitalised, element, html } from "./shared/dom.js";
import { onSource } from "./sources.js";

/** @import { Place, Source, StudyNews, StudyRequest } from "./types.js" */

const menu = element("games", HTMLSelectElement);
/** What to open on a new connection. */
let copy = recall("study");
/** @type {Source | undefined} The last that the visitor gave, which may hold several games. */
let source;
/** @type {Place | undefined} */
let place;
let wantsReview = false;

const linked = new URLSearchParams(location.search).get("game");
if (linked) {
  try {
    copy = { text: await (await ask(`/api/games/${encodeURIComponent(linked)}/sgf`)).text() };
    wantsReview = true;
    history.replaceState(null, "", location.pathname);
  } catch (error) {
    toast(cause(error));
  }
}

/** @type {Connection<StudyRequest, StudyNews>} */
const server = new Connection(() => "/api/study/socket", {
  opened: () => server.send({ type: "open", ...copy }),
  lost: () => write("status", "Reconnecting…"),
  refused({ message, temporary }) {
    toast(message);
    // A copy that no longer opens must not keep the board from appearing.
    if (!place && !temporary) server.send({ type: "go", ply: 0 });
  },
  news(news) {
    if (news.type === "opened") listGames(news.games);
    else if (news.type === "tree") copy = { text: news.sgf };
    else if (news.type === "place") arrive(news);
    else if (place) findings.take(news, place);
    show();
  },
});
const findings = new Findings((request) => server.send(request));
const library = new Library((request) => server.send(request));
const board = new Board(element("board", SVGSVGElement), (point) => {
  library.settle();
  server.send({ type: "play", point });
});

/** @param {Source} next */
function open(next) {
  source = next;
  server.send({ type: "open", ...next });
}

/** @param {string[]} titles */
function listGames(titles) {
  findings.forgetReview();
  menu.replaceChildren(...titles.map((title, index) => new Option(`Game ${index + 1}${title && `: ${title}`}`)));
  menu.selectedIndex = source?.game ?? 0;
  menu.hidden = titles.length < 2;
}

/** @param {Place} next */
function arrive(next) {
  place = next;
  copy = { ...copy, path: next.path, ply: next.ply };
  remember("study", copy);
  findings.moved();
  if (wantsReview && next.line.length) findings.toggle("review");
  wantsReview = false;
}

/** @param {number} ply */
function go(ply) {
  library.settle();
  server.send({ type: "go", ply: Math.max(0, ply) });
}

/** @param {Place} place */
function showMoves(place) {
  const reviewed = findings.reviewed(place);
  const moves = place.line.map(({ color, move, has_variations }, index) => {
    const marks = reviewed[index]?.marks ?? [];
    const classes = ["ply", ...marks, has_variations ? "forked" : ""].join(" ");
    const entry = button(classes, () => go(index + 1), html("small", "", index + 1), html("i", `dot ${color}`), move);
    entry.ariaCurrent = String(index + 1 === place.ply);
    entry.title = [...marks, has_variations && "has variations"].filter(Boolean).join(", ").replaceAll("_", " ");
    return entry;
  });
  refill("moves", moves);
  const variations = place.variations.length > 1 ? place.variations : [];
  const choices = variations.map((move, index) => button("", () => server.send({ type: "branch", index }), move));
  refill("variations", choices.length ? [html("span", "faint", "Next:"), ...choices] : []);
  write("comment", place.comment ?? (place.line.length ? "" : "Place stones to try moves, or open a game."));
}

function show() {
  if (!place) return;
  const { position, ply, line, variations } = place;
  const { result, to_move } = position;
  const forks = variations.length > 1 ? variations.filter((move) => /^[a-v]\d+$/.test(move)) : [];
  board.show({
    position,
    placing: result === "unfinished" ? to_move : undefined,
    numbers: new Map(line.slice(0, ply).map(({ move }, index) => [move, index + 1])),
    marks: [
      ...forks.map((point) => ({ point, kind: "variation", text: "" })),
      ...library.marks(place),
      ...findings.marks(place),
    ],
  });
  const standing =
    result === "unfinished" ? `${side(to_move)} to move.` : result === "draw" ? "Draw." : `${side(result)} wins.`;
  write("status", place.illegal && ply === line.length ? sentence(place.illegal) : standing);
  write("title", place.title || "Study board");
  write("facts", `${capitalised(position.rule)} ${position.width} × ${position.height}`);
  write("counter", `${ply} / ${line.length}`);
  for (const id of ["first", "back"]) offer(id, true, ply > 0);
  for (const id of ["last", "forward"]) offer(id, true, ply < line.length);
  showMoves(place);
  findings.show(place);
  library.show(place);
}

const steps = {
  first: () => go(0),
  back: () => place && go(place.ply - 1),
  forward: () => place && go(place.ply + 1),
  last: () => place && go(place.line.length),
};
/** @type {Record<string, () => void>} */
const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last };

for (const [id, step] of Object.entries(steps)) byId(id).onclick = step;
addEventListener("keydown", (event) => {
  const step = keys[event.key];
  if (
    !step ||
    event.defaultPrevented ||
    event.altKey ||
    document.querySelector("dialog[open], :is(select, input, textarea):focus")
  )
    return;
  event.preventDefault();
  step();
});
// After a click the arrows step through the game. They walk the board only for those who came to it by Tab.
board.root.addEventListener("mousedown", (event) => event.preventDefault());
byId("save").onclick = () => {
  const href = URL.createObjectURL(new Blob([copy.text ?? ""], { type: "application/x-go-sgf" }));
  Object.assign(html("a", ""), { href, download: "game.sgf" }).click();
  URL.revokeObjectURL(href);
};
menu.onchange = () => open({ ...source, game: menu.selectedIndex });
addEventListener("resize", show);
onSource(open);
onSettings(show);
