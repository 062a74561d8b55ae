// What every page may use: keys, confirmations, copying, and refreshing while a job runs.

const usable = (element) => !element.disabled && element.checkVisibility();

// A key presses the control whose `data-key` lists it. Holding it down presses nothing more.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select")) return;
  if (event.repeat) {
    if (event.key === "Enter") event.preventDefault();
    return;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const scope = document.querySelector("dialog[open]") ?? document;
  const control = [...scope.querySelectorAll("[data-key]")].find(
    (element) => element.dataset.key.split(" ").includes(key) && usable(element),
  );
  if (control) {
    event.preventDefault();
    control.click();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const field = document.getElementById(event.target.dataset?.copy);
  if (!field) return;
  field.select();
  document.execCommand("copy"); // unlike navigator.clipboard, this works without HTTPS
});

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const source = selection.anchorNode?.parentElement?.closest("[data-selection-to]");
  const words = selection.toString().trim();
  if (source && words) document.getElementById(source.dataset.selectionTo).value = words;
});

document.querySelector(".tabs [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });

// While the page holds a `data-live` element, its main part is fetched again.
async function refresh(previous) {
  const main = document.querySelector("main");
  if (!main.querySelector("[data-live]")) return;
  await new Promise((resolve) => setTimeout(resolve, previous ? 1000 : 400));
  const reply = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (reply?.redirected) return location.replace(reply.url);
  const page = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html");
  const fresh = page ? page.querySelector("main") : null;
  const inUse = main.querySelector("details[open], :is(input, select, textarea):focus");
  const words = fresh && !inUse ? fresh.textContent + Boolean(fresh.querySelector("[data-live]")) : previous;
  if (words !== previous) {
    const focused = document.activeElement.id;
    main.replaceChildren(...fresh.childNodes);
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
  refresh(words);
}
refresh("");
