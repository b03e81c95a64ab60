// A game against the computer or a friend. The server is the referee, and this shows what it says.

import { Board } from "./board.js";
import { character, face } from "./characters.js";
import { advise, detail, earnsStar, isSeated, isWaiting, name, status, warn } from "./commentary.js";
import { offer, refill, sentence, toast, write } from "./controls.js";
import { recall, remember } from "./memory.js";
import { Decision } from "./opening.js";
import { Connection } from "./server.js";
import { COLORS, onSettings, side } from "./settings.js";
import { byId, capitalised, element, html } from "./shared/dom.js";

/** @import { Scene } from "./board.js" */
/** @import { Aid, Color, GameRequest, GameState } from "./types.js" */

const RECENT_GAMES = 4;
const id = location.pathname.split("/")[2] ?? "";
/** @type {GameState | undefined} */
let state;
/** @type {Aid | undefined} */
let aid;
/** @type {Decision | undefined} */
let decision;
let [isTouched, isSettled] = [false, false];

const board = new Board(element("board", SVGSVGElement), (point) =>
  decision ? decision.choose(point) : server.send({ type: "step", step: point }),
);
/** @type {Connection<GameRequest, GameState | Aid>} */
const server = new Connection(() => `/api/games/${id}/socket?sit=${!state}`, {
  news(news) {
    if (news.type === "state") update(news);
    else aid = news;
    show();
  },
  refused({ message, temporary }) {
    if (state || temporary) return toast(message);
    server.close();
    write("status", sentence(message));
    keepInRecent();
  },
  lost: () => show(),
});

/** @param {GameState} next */
function update(next) {
  const before = state;
  state = next;
  if (before && next.rematch && next.rematch !== before.rematch) location.assign(`/game/${next.rematch}`);
  if (before?.events !== next.events) {
    const isOurs = next.opening && next.phase.person && next[next.phase.person].yours;
    decision =
      isOurs && next.opening
        ? new Decision(next.opening, (step) => server.send({ type: "step", step }), show)
        : undefined;
    aid = undefined;
    consultCoach();
  }
  const opponent = character(next.terms.opponent);
  if (opponent && earnsStar(next)) remember("stars", [...new Set([...recall("stars"), opponent.level])]);
  const against = opponent?.name ?? (next.terms.opponent === "link" ? "A friend" : "On this device");
  keepInRecent(isSeated(next) && !next.phase.over ? `${against}, ${next.terms.size.replace("x", " × ")}` : undefined);
  settle();
}

/** @param {string} [title] with none, the game leaves the list */
function keepInRecent(title) {
  const others = recall("games").filter((game) => game.id !== id);
  remember("games", [...(title ? [{ id, title }] : []), ...others].slice(0, RECENT_GAMES));
}

// A seat stays free for someone else until a person, and not a program that previews links, has shown up in it.
function settle() {
  if (isSettled || !isTouched || state?.terms.opponent !== "link" || !isSeated(state) || !server.isOpen) return;
  isSettled = true;
  server.send({ type: "settle", name: recall("name") || undefined });
}

/** @param {GameState} state */
const isCoached = (state) => Boolean(recall("coach") && character(state.terms.opponent) && isSeated(state));

function consultCoach() {
  const winner = state?.phase.over;
  if (state && isCoached(state) && winner && winner !== "draw" && !state[winner].yours) server.send({ type: "coach" });
}

/**
 * @param {GameState} state
 * @returns {Scene}
 */
function scene(state) {
  const { position, phase, opening, warning } = state;
  const mover = phase.person && state[phase.person].yours && server.isOpen ? phase.person : undefined;
  const { placing, marks = [] } = decision?.scene(position) ?? { placing: mover };
  const threat = isCoached(state) && warning ? warning : { stones: [], blocks: [] };
  const hinted = aid?.type === "hint" && typeof aid.step === "string" ? [aid.step] : [];
  const lost = aid?.type === "coach" && aid.losing?.played ? [aid.losing.played] : [];
  marks.push(
    ...(opening?.offers ?? []).map((point, nth) => ({ point, kind: "offer", text: nth + 1 })),
    ...threat.stones.map((point) => ({ point, kind: "threat" })),
    ...hinted.map((point) => ({ point, kind: "hint", text: "!" })),
    ...lost.map((point) => ({ point, kind: "losing_move" })),
  );
  return { position, placing, marks };
}

/**
 * @param {GameState} state
 * @param {Color} color
 */
function showSeat(state, color) {
  const [seat, { phase, terms }] = [state[color], state];
  const opponent = character(terms.opponent);
  const presence =
    terms.opponent !== "link" || seat.yours ? [] : [seat.present ? "here" : seat.taken ? "away" : "not here yet"];
  const remarks = [side(color), ...presence].filter((remark) => remark !== name(state, color));
  byId(color).replaceChildren(
    ...(opponent?.name === name(state, color) ? [face(opponent)] : []),
    html(
      "div",
      "",
      html("bdi", "", name(state, color)),
      html("small", presence[0] === "here" ? "here" : "", remarks.join(" · ")),
    ),
    html("i", `dot ${color}`),
  );
  byId(color).ariaCurrent = String((phase.person ?? phase.engine ?? phase.draw_offered ?? phase.over) === color);
}

/** @param {GameState} state */
function showControls(state) {
  const { phase, terms } = state;
  const [isOn, isComputer] = [isSeated(state) && !phase.over, Boolean(character(terms.opponent))];
  const isAsked = Boolean(phase.draw_offered && state[phase.draw_offered].yours);
  const isBusy = isAsked || isWaiting(state);
  const choices = decision?.controls() ?? [];
  refill("choices", choices);
  offer("invite", isOn && isWaiting(state));
  offer("accept", isAsked);
  offer("decline", isAsked);
  offer("undo", isSeated(state) && terms.opponent !== "link" && !isAsked, state.can_undo);
  offer("hint", isOn && isComputer, Boolean(phase.person));
  offer("coach", isSeated(state) && isComputer);
  byId("coach").ariaPressed = String(recall("coach"));
  offer("rename", isOn && !isBusy && terms.opponent === "link");
  offer("draw", isOn && !isBusy && !isComputer, state.can_offer_draw);
  offer("resign", isOn && !isBusy);
  const hasAsked =
    terms.opponent === "link" && COLORS.some((color) => state[color].yours && state[color].wants_rematch);
  offer("rematch", phase.over && isSeated(state), !hasAsked || Boolean(state.rematch));
  offer("review", phase.over);
}

function show() {
  if (!state) return;
  board.show(scene(state));
  for (const color of COLORS) showSeat(state, color);
  showControls(state);
  const warning = isCoached(state) && state.warning ? warn(state.warning) : "";
  write("status", server.isOpen ? status(state) : "Reconnecting…");
  write("detail", aid ? advise(aid) : warning || detail(state));
  const watching = isSeated(state) ? state.watchers && `${state.watchers} watching` : "you are watching";
  write(
    "facts",
    [capitalised(state.terms.rule), state.terms.size.replace("x", " × "), watching].filter(Boolean).join(" · "),
  );
  document.title = `${status(state)} · Pentad`;
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {(text: string) => void} then
 * @param {string} [text] to edit
 */
function confirm(question, yes, then, text) {
  const [dialog, answer] = [element("question", HTMLDialogElement), element("answer", HTMLInputElement)];
  write("question-title", question);
  write("yes", yes);
  Object.assign(answer, { hidden: text === undefined, value: text ?? "" });
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue && then(answer.value);
  dialog.showModal();
}

/** @param {string} name */
function rename(name) {
  remember("name", name);
  server.send({ type: "settle", name });
}

async function copyLink() {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    toast("the link is copied");
  } catch {
    // Browsers keep the clipboard from a page that has no TLS.
    toast("the link is selected: copy it from there");
  }
}

const link = Object.assign(element("link", HTMLInputElement), { value: `${location.origin}/game/${id}` });
element("review", HTMLAnchorElement).href = `/study?game=${id}`;
byId("copy").onclick = copyLink;
byId("undo").onclick = () => server.send({ type: "undo" });
byId("hint").onclick = () => server.send({ type: "hint" });
byId("accept").onclick = () => server.send({ type: "answer_draw", accept: true });
byId("decline").onclick = () => server.send({ type: "answer_draw", accept: false });
byId("draw").onclick = () => confirm("Offer a draw?", "Offer", () => server.send({ type: "offer_draw" }));
byId("resign").onclick = () => confirm("Resign this game?", "Resign", () => server.send({ type: "resign" }));
byId("rename").onclick = () => confirm("What should your friend see?", "Save", rename, recall("name"));
byId("rematch").onclick = () =>
  state?.rematch && state.terms.opponent === "link"
    ? location.assign(`/game/${state.rematch}`)
    : server.send({ type: "rematch" });
byId("coach").onclick = () => {
  remember("coach", !recall("coach"));
  consultCoach();
  show();
};
for (const sign of ["pointermove", "pointerdown", "keydown"]) {
  addEventListener(sign, () => {
    isTouched = true;
    settle();
  });
}
onSettings(show);
