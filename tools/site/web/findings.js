// The study board's engine: live lines, a proof, and a review.

import { button, offer, refill, write } from "./controls.js";
import { other, side } from "./settings.js";
import { byId, element, html } from "./shared/dom.js";
import { drawGraph, onPress, percent, verdict } from "./shared/review.js";

/** @import { ReviewedMove, Variation } from "./shared/review.js" */
/** @import { Finding, Place, StudyRequest, Task } from "./types.js" */

export class Findings {
  /** @type {Task | null} */
  #task = null;
  /** Each position is analysed as it comes up. */
  #isLive = false;
  /** @type {Variation[]} */
  #lines = [];
  /** @type {ReviewedMove[]} */
  #review = [];
  #note = "";
  #graph = element("graph", SVGSVGElement);

  /** @param {(request: StudyRequest) => void} send */
  constructor(send) {
    this.send = send;
    byId("analyse").onclick = () => this.toggle("analyse");
    byId("prove").onclick = () => this.toggle("prove");
    byId("review").onclick = () => this.toggle("review");
  }

  /** @param {Task} task */
  toggle(task) {
    const starts = task === "analyse" ? !this.#isLive : this.#task !== task;
    [this.#isLive, this.#lines] = [starts && task === "analyse", []];
    this.#note = starts && task === "prove" ? "Looking for a proof…" : "";
    this.send({ type: "work", task: starts ? task : null });
  }

  forgetReview() {
    this.#review = [];
  }

  moved() {
    this.#lines = [];
    if (this.#task !== "review") this.#note = "";
    if (this.#isLive) this.send({ type: "work", task: "analyse" });
  }

  /**
   * @param {Finding} finding
   * @param {Place} place
   */
  take(finding, place) {
    if (finding.type === "working") this.#task = finding.task;
    if (finding.type === "lines") [this.#lines, this.#note] = [finding.lines, `Depth ${finding.depth}`];
    if (finding.type === "progress") this.#note = `Reviewing: ${finding.done} of ${finding.moves} moves`;
    if (finding.type === "review") [this.#review, this.#note] = [finding.review.moves, ""];
    if (finding.type === "proof") {
      const [{ result, line }, mover] = [finding.solution, place.position.to_move];
      const proven = `${side(result === "win" ? mover : other(mover))} wins against every defence, within ${line.length} plies.`;
      const unproven = result === "none" ? `${side(mover)} has no win.` : "No proof was found in the time.";
      this.#note = line.length ? `${proven} Step forward to see how.` : unproven;
    }
  }

  /**
   * The reviewed moves, as far as the line on the board is the one that was reviewed.
   * @param {Place} place
   */
  reviewed({ line }) {
    const parting = this.#review.findIndex(({ move }, index) => line[index]?.move !== move);
    return this.#review.slice(0, parting < 0 ? undefined : parting);
  }

  /** @param {Place} place */
  marks(place) {
    const last = this.reviewed(place)[place.ply - 1];
    const faults = last?.marks.length && last.move !== "pass" && !this.#isLive ? [last] : [];
    return [
      ...faults.flatMap(({ move, marks, best }) => [
        { point: move, kind: marks.join(" ") },
        ...(best === move ? [] : [{ point: best, kind: "better", text: best }]),
      ]),
      ...this.#lines.map(({ move, win_rate }, rank) => ({
        point: move,
        kind: rank ? "candidate" : "best",
        text: Math.round(100 * win_rate),
      })),
    ];
  }

  /** @param {Place} place */
  show(place) {
    byId("analyse").ariaPressed = String(this.#isLive);
    for (const task of ["prove", "review"]) byId(task).ariaPressed = String(this.#task === task);
    offer("prove", true, place.position.result === "unfinished");
    offer("review", true, place.line.length > 0);
    write("engine", this.#note);
    const rows = this.#lines.map(({ move, score, win_rate, line }) => {
      const cells = [html("b", "", percent(win_rate)), html("span", "faint", score), html("span", "", line.join(" "))];
      return button("line", () => this.send({ type: "play", point: move }), ...cells);
    });
    refill("lines", rows);

    const moves = this.reviewed(place);
    offer("chart", moves.length);
    const [rate, last] = [drawGraph(this.#graph, moves, Math.min(place.ply, moves.length)), moves[place.ply - 1]];
    write("rate", place.ply <= moves.length ? percent(rate) : "");
    byId("verdict").replaceChildren(...(last ? verdict(last, side(last.color)) : []));
    onPress(this.#graph, (share) => {
      const ply = Math.max(0, Math.round(share * moves.length));
      if (ply !== place.ply) this.send({ type: "go", ply });
    });
  }
}
