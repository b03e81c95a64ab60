// The first page: whom to play, and on what terms.

import { CHARACTERS, face } from "./characters.js";
import { button, fields, sentence, write } from "./controls.js";
import { recall, remember } from "./memory.js";
import { standing } from "./progress.js";
import { ask, cause } from "./server.js";
import { renamed } from "./settings.js";
import { byId, element, html } from "./shared/dom.js";
import { Drawing } from "./shared/drawing.js";

/** @import { Opponent } from "./types.js" */

/** @type {Record<string, string>} */
const NOTES = {
  freestyle: "Five or more in a row win.",
  standard: "Exactly five in a row win. Six do not.",
  renju: "Black may not make six, two fours or two open threes. Crosses show where.",
  dealt: "Going first is a big edge, so a few stones are dealt that the engine finds even. That is an estimate.",
  empty: "The classic start. It favours Black, who moves first.",
  swap2: "One of you places three stones, and the other takes a colour or adds two more.",
  swap: "One of you places three stones, and the other takes a colour.",
  pro: "Black starts in the centre, and plays its second stone outside the central 5 × 5.",
  longpro: "Black starts in the centre, and plays its second stone outside the central 7 × 7.",
  taraguchi10: "The rule of the world championship. You may swap after each early move, or offer ten fifth moves.",
  soosyrv8: "Two chances to swap, and up to eight fifth moves on offer.",
  yamaguchi: "The opener says how many fifth moves are to be offered, and the other may swap.",
  rif: "A chance to swap after three stones, and two fifth moves on offer.",
};

const [dialog, form] = [element("terms", HTMLDialogElement), element("terms-form", HTMLFormElement)];

function explain() {
  // An opening rule of renju's brings that rule with it.
  const isRenju = form.querySelector("#renju-starts :checked") !== null;
  for (const rule of form.querySelectorAll("input")) {
    if (rule.name === "rule") rule.disabled = isRenju && rule.value !== "renju";
    if (isRenju && rule.value === "renju") rule.checked = true;
  }
  const chosen = fields(form);
  for (const name of ["rule", "start"]) write(`${name}-note`, renamed(NOTES[chosen[name] ?? ""] ?? ""));
}

/**
 * @param {Opponent} opponent
 * @param {string} title
 */
function chooseTerms(opponent, title) {
  write("terms-title", title);
  write("terms-refusal", "");
  byId("colors").hidden = opponent === "device";
  for (const [name, value] of Object.entries(recall("terms"))) {
    Object.assign(form.elements.namedItem(name) ?? {}, { value });
  }
  form.onsubmit = async (event) => {
    event.preventDefault();
    remember("terms", fields(form));
    try {
      const { id } = await (await ask("/api/games", { ...fields(form), opponent })).json();
      dialog.close();
      location.assign(`/game/${id}`);
    } catch (error) {
      write("terms-refusal", sentence(cause(error)));
    }
  };
  explain();
  dialog.showModal();
}

function drawBanner() {
  const [draw, banner] = [new Drawing({ width: 7, height: 5 }), element("banner", SVGSVGElement)];
  const five = ["b1", "c2", "d3", "e4", "f5"];
  banner.setAttribute("viewBox", draw.viewBox);
  banner.append(
    ...draw.grid(),
    ...five.flatMap((point) => [draw.stone(point, "black"), draw.ring(point, "winning")]),
    ...["c3", "d4", "e3", "d2"].map((point) => draw.stone(point, "white")),
  );
}

function showProgress() {
  const tiles = CHARACTERS.map((character) => {
    const { level, name, rank, about } = character;
    const hasStar = recall("stars").includes(level);
    const star = Object.assign(html("i", hasStar ? "star earned" : "star"), { role: "img" });
    star.ariaLabel = hasStar ? "star earned" : "no star yet";
    const content = [face(character), html("b", "", name), html("em", "", rank), html("span", "", about), star];
    return button("tile", () => chooseTerms(level, `Play ${name}`), ...content);
  });
  byId("characters").replaceChildren(...tiles);
  const games = recall("games").map(({ id, title }) =>
    Object.assign(html("a", "button", title), { href: `/game/${id}` }),
  );
  byId("recent").replaceChildren(...games);
  byId("unfinished").hidden = games.length === 0;
  write("streak", standing());
}

form.onchange = explain;
byId("cancel").onclick = () => dialog.close();
byId("by-link").onclick = () => chooseTerms("link", "Invite a friend");
byId("on-device").onclick = () => chooseTerms("device", "Pass the device");
addEventListener("pageshow", showProgress);
drawBanner();
