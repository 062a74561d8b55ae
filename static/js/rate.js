// The rating page. A key acts on the text that is on screen, and no reply ever replaces that text.
import { Outbox } from "./outbox.js";

const $ = (id) => document.getElementById(id);
const setup = JSON.parse($("setup").textContent);
const levels = [...document.querySelectorAll("#scale button")];

let hand = []; // texts to rate, the current one first
let state = "loading";
let back = setup.reopen ? 1 : 0; // steps into the history; 0 is the current text
let lesson = null; // a practice text that has been rated, while its answer is awaited or read
let { rated, left } = setup;
let onScreen = null;
let shownAt = 0;
const history = setup.history;
const outbox = new Outbox(setup, receive, draw);
const handled = new Set(outbox.entries().map((entry) => entry.body.text));

const current = () => lesson ?? (back ? history.at(-back) : hand[0]);

function receive(entry, reply, accepted) {
  if (accepted) {
    const offered = reply.texts.filter((text) => !handled.has(text.id));
    const staying = hand[0] && hand[0].id === onScreen ? [hand[0]] : [];
    hand = [...staying, ...offered.filter((text) => text.id !== staying[0]?.id)];
    state = reply.state;
    $("revised").hidden = reply.guidelines === setup.guidelines;
  } else {
    $("reason").textContent = reply.detail ?? Object.values(reply).join(" ");
    $("refused").hidden = false;
  }
  if (lesson && lesson.id === entry.body.text) lesson = reply.feedback ? { ...lesson, ...reply.feedback } : null;
  draw();
}

function rate(rating) {
  const text = current();
  const seconds = back ? undefined : Math.round(performance.now() - shownAt) / 1000;
  outbox.add("ratings/", { text: text.id, rating, seconds });
  text.rating = rating;
  if (text.practice) lesson = text;
  else if (!back) {
    history.push(text);
    rated += 1;
  }
  moveOn();
}

function moveOn() {
  $("refused").hidden = true;
  $("welcome")?.remove();
  if (back) back -= 1;
  else {
    const text = hand.shift();
    handled.add(text.id);
    if (!text.practice) left -= 1;
  }
  draw();
}

function draw() {
  const text = current();
  if ((text?.id ?? null) !== onScreen) {
    onScreen = text?.id ?? null;
    shownAt = performance.now();
    $("text").textContent = text?.text ?? "";
    $("text").hidden = !text;
    $("text").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  const unsent = outbox.entries().length;
  const resting = text ? null : unsent || state === "rating" ? "loading" : state;
  for (const name of ["loading", "waiting", "finished", "paused", "empty"]) $(`state-${name}`).hidden = name !== resting;
  for (const name of ["offline", "signed-out"]) $(name).hidden = outbox.trouble !== name;
  for (const count of document.querySelectorAll(".unsent")) count.textContent = unsent;
  $("saved").hidden = Boolean(unsent);
  $("saving").hidden = !unsent;

  left = resting && resting !== "loading" ? 0 : Math.max(left, hand.filter((each) => !each.practice).length);
  $("rated").textContent = rated.toLocaleString(document.documentElement.lang);
  $("left").textContent = left.toLocaleString(document.documentElement.lang);
  Object.assign($("progress"), { max: rated + left || 1, value: rated });

  for (const level of levels) {
    level.disabled = !text || Boolean(lesson);
    level.setAttribute("aria-pressed", text?.rating === Number(level.value));
  }
  $("practice").hidden = !text?.practice;
  $("earlier").hidden = $("forward").hidden = !back;
  $("back").disabled = back === history.length || Boolean(lesson);
  $("skip").disabled = !text || Boolean(back || lesson);
  $("flag").disabled = !text || Boolean(lesson);
  drawFeedback();
}

function drawFeedback() {
  const ready = lesson?.answer !== undefined;
  if ($("feedback").hidden !== ready) return;
  $("feedback").hidden = !ready;
  if (!ready) return;
  $("right").hidden = lesson.answer !== lesson.rating;
  $("wrong").hidden = !$("right").hidden;
  $("answer").textContent = lesson.answer;
  $("explanation").textContent = lesson.explanation;
  $("continue").focus();
}

function on(id, action) {
  $(id).addEventListener("click", () => {
    action();
    draw();
  });
}

for (const level of levels) {
  // The second click of a double click would rate a text that nobody has read.
  level.addEventListener("click", (event) => event.detail < 2 && rate(Number(level.value)));
}
on("back", () => (back += 1));
on("forward", () => (back -= 1));
on("continue", () => (lesson = null));
on("guide", () => $("guidelines").showModal());
on("skip", () => {
  outbox.add("skips/", { text: current().id });
  moveOn();
});
on("flag", () => {
  $("flagging").querySelector("form").reset();
  $("flagging").showModal();
});
$("flagging").addEventListener("submit", (event) => {
  if (event.submitter.value !== "send") return;
  outbox.add("flags/", { text: current().id, ...Object.fromEntries(new FormData(event.target)) });
  moveOn();
});

// Texts may have become free, or been collected, since the last reply.
setInterval(() => !hand.length && !document.hidden && outbox.askForTexts(), 15000);
document.addEventListener("visibilitychange", () => !document.hidden && outbox.askForTexts());
draw();
outbox.askForTexts();
