// A decision under an opening rule, while it is being made. The server says what may be chosen, and judges it.

import { button } from "./controls.js";
import { COLORS, other, side } from "./settings.js";
import { html, range } from "./shared/dom.js";

/** @import { Scene } from "./board.js" */
/** @import { Action, OpeningState, Position } from "./types.js" */

export class Decision {
  /** @type {string[]} */
  #points = [];

  /**
   * @param {OpeningState} opening
   * @param {(action: Action) => void} act
   * @param {() => void} redraw
   */
  constructor(opening, act, redraw) {
    const placing = opening.choices.find((choice) => typeof choice === "object");
    this.opening = opening;
    this.act = act;
    this.redraw = redraw;
    this.stones = (placing?.place ?? placing?.declare)?.[0] ?? 0;
    this.count = this.stones || (opening.choices.includes("offer") ? opening.declared : 0);
    this.number =
      placing?.declare && html("select", "", ...range(placing.declare[2]).map((n) => new Option(`${n + 1}`)));
    this.number?.setAttribute("aria-label", "Fifth moves to ask for");
  }

  /**
   * A point that is chosen again is taken back.
   * @param {string} point
   */
  choose(point) {
    if (this.opening.choices.includes("pick")) return this.act({ pick: point });
    if (this.#points.includes(point)) this.#points = this.#points.filter((chosen) => chosen !== point);
    else if (this.#points.length < this.count) this.#points.push(point);
    this.redraw();
  }

  /**
   * The board with the points that are chosen so far.
   * @param {Position} position
   * @returns {Scene}
   */
  scene(position) {
    const color = (/** @type {number} */ nth) => (this.stones && nth % 2 ? other(position.to_move) : position.to_move);
    const isOpen = this.count > 0 || this.opening.choices.includes("pick");
    const marks = this.#points.map((point, nth) => ({ point, kind: `draft ${color(nth)}`, text: nth + 1 }));
    return { position, placing: isOpen ? color(this.#points.length) : undefined, marks };
  }

  controls() {
    const points = this.#points;
    if (points.length === 0) {
      const colors = this.opening.choices.includes("take") ? COLORS : [];
      return colors.map((take) => button("", () => this.act({ take }), html("i", `dot ${take}`), `Take ${side(take)}`));
    }
    const action = () =>
      this.number
        ? { declare: /** @type {[string[], number]} */ ([points, Number(this.number.value)]) }
        : { [this.stones ? "place" : "offer"]: points };
    const confirm = button("primary", () => this.act(action()), `Confirm ${points.length} of ${this.count}`);
    confirm.disabled = points.length < this.count;
    const back = button("", () => this.choose(points.at(-1) ?? ""), "Take back");
    return [...(this.number ? [this.number] : []), confirm, back];
  }
}
