// Ratings, skips and flags wait here, in the browser's storage, until the server has them.
import { csrfToken } from "./csrf.js";

export class Outbox {
  trouble = null; // "offline" or "signed-out"
  #unstored = new Map(); // where the browser refuses storage
  #sending = false;
  #wantsTexts = false;
  #retry;
  #last = 0;

  // `onReply(entry, reply, accepted)` hears each answer, and `onChange()` each change of state.
  constructor({ api, member, outbox: prefix }, onReply, onChange) {
    Object.assign(this, { api, member, prefix, onReply, onChange });
    addEventListener("online", () => this.flush());
    addEventListener("focus", () => this.flush());
    addEventListener("beforeunload", (event) => this.#unstored.size && event.preventDefault());
  }

  // Each entry has a key of its own, so that two tabs never overwrite each other's.
  entries() {
    const entries = [...this.#unstored];
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(this.prefix)) entries.push([key, JSON.parse(localStorage[key])]);
      }
    } catch {}
    return entries.sort(([a], [b]) => (a < b ? -1 : 1)).map(([key, entry]) => ({ key, ...entry }));
  }

  add(path, body) {
    this.#last = Math.max(Date.now(), this.#last + 1);
    const key = `${this.prefix}${this.#last}:${body.text}`;
    try {
      localStorage.setItem(key, JSON.stringify({ path, body }));
    } catch {
      this.#unstored.set(key, { path, body });
    }
    setTimeout(() => this.flush()); // after the next text is on screen
  }

  askForTexts() {
    this.#wantsTexts = true;
    this.flush();
  }

  async flush() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    const send = () => this.#sendInOrder();
    this.trouble = await (navigator.locks ? navigator.locks.request(this.prefix, send) : send());
    this.#sending = false;
    if (this.trouble) this.#retry = setTimeout(() => this.flush(), 2000);
    else if (this.entries().length) this.flush();
    this.onChange();
  }

  async #sendInOrder() {
    for (;;) {
      const entry = this.entries()[0] ?? (this.#wantsTexts && { path: "next/", body: {} });
      if (!entry) return null;
      let response, reply;
      try {
        response = await this.#post(entry);
        if ([401, 403, 404].includes(response.status)) return "signed-out";
        reply = await response.json();
      } catch {
        return "offline";
      }
      // Only the server's own yes or no takes an entry out. Anything else is tried again.
      if (!(response.ok ? reply.texts : response.status === 400)) return "offline";
      if (entry.key && !this.#unstored.delete(entry.key)) localStorage.removeItem(entry.key);
      this.#wantsTexts = !response.ok && Boolean(entry.key);
      this.trouble = null;
      this.onReply(entry, reply, response.ok);
    }
  }

  #post({ path, body }) {
    return fetch(this.api + path, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
        "Kohera-Member": this.member,
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(20000),
    });
  }
}
