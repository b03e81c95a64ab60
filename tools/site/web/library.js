// What the server's position database holds of the position on the study board.

import { button, refill, write } from "./controls.js";
import { byId, element, html } from "./shared/dom.js";

/** @import { Place, StudyRequest } from "./types.js" */

export class Library {
  #comment = element("stored-comment", HTMLTextAreaElement);
  #mark = element("stored-mark", HTMLInputElement);
  #position = "";

  /** @param {(request: StudyRequest) => void} send */
  constructor(send) {
    this.send = send;
    // A field changes as it is left, and so before the click that leaves the position.
    this.#comment.onchange = () => send({ type: "annotate", annotation: { comment: this.#comment.value } });
    this.#mark.onchange = () => send({ type: "annotate", annotation: { last_mark: this.#mark.value } });
  }

  /** Stores what is being typed, before the board moves on. */
  settle() {
    for (const field of [this.#comment, this.#mark]) field.blur();
  }

  /** @param {Place} place */
  marks({ stored }) {
    const short = (/** @type {string} */ text) => [...text].slice(0, 4).join("");
    return (stored?.moves ?? []).map(({ move, mark, label }) => ({
      point: move,
      kind: "stored",
      text: short(mark ?? label),
    }));
  }

  /** @param {Place} place */
  show({ stored, position }) {
    byId("library").hidden = !stored;
    if (!stored) return;
    const moves = stored.moves.map(({ move, mark, label, has_comment }) =>
      button(
        "",
        () => this.send({ type: "play", point: move }),
        move,
        html("small", "", [mark, label, has_comment && "…"].filter(Boolean).join(" ")),
      ),
    );
    refill("stored-moves", moves);
    write(
      "stored-note",
      moves.length ? "Results are the file's word, and not proofs." : "It has no move here, under this rule and size.",
    );
    const isNew = this.#position !== JSON.stringify(position);
    this.#position = JSON.stringify(position);
    for (const [field, text] of /** @type {const} */ ([
      [this.#comment, stored.comment],
      [this.#mark, stored.last_mark],
    ])) {
      if (isNew || field !== document.activeElement) field.value = text ?? "";
      field.readOnly = !stored.editable;
    }
    this.#mark.disabled = !position.last;
  }
}
