// Posts, and a socket that comes back by itself.

/** @import { Refusal } from "./types.js" */

// The server's heart beats every ten seconds.
const SILENCE_MS = 25_000;

/**
 * Throws an error that names the cause, if the server refuses.
 * @param {string} path
 * @param {object} [body] makes it a post
 */
export async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, post).catch(() => Promise.reject(new Error("the server cannot be reached")));
  if (response.ok) return response;
  const isOurs = response.headers.get("Content-Type") === "application/json";
  throw new Error(isOurs ? (await response.json()).message : `the server answered ${response.status}`);
}

/** @param {unknown} error */
export const cause = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @template Request
 * @template News
 */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failures = 0;

  /**
   * @param {() => string} path
   * @param {{ opened?: () => void, lost: () => void, news: (news: News) => void, refused: (refusal: Refusal) => void }} on
   */
  constructor(path, on) {
    this.path = path;
    this.on = on;
    this.#connect();
    // A page that is kept for the back button must not count as present.
    addEventListener("pagehide", () => this.close());
    addEventListener("pageshow", (event) => event.persisted && this.#connect());
    addEventListener("online", () => this.#timer && this.#connect());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * Nothing is kept for later, as the position may then be another.
   * @param {Request} request
   */
  send(request) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(request));
    else this.on.refused({ type: "refusal", message: "there is no connection yet", temporary: true });
  }

  close() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
  }

  #connect() {
    this.close();
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + this.path());
    this.#socket.onopen = () => this.on.opened?.();
    this.#socket.onclose = () => this.#retry();
    this.#socket.onmessage = (event) => {
      this.#watch();
      const message = JSON.parse(event.data);
      this.#failures = message.type === "refusal" ? this.#failures + 3 : 0;
      if (message.type === "refusal") this.on.refused(message);
      else if (message.type !== "heartbeat") this.on.news(message);
    };
    this.#watch();
  }

  #watch() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #retry() {
    this.close();
    // Spread out, so that a restarted server is not met by everyone at once.
    const wait = Math.min(250 * 2 ** this.#failures++, 5000) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#connect(), wait);
    this.on.lost();
  }
}
