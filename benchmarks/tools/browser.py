"""Measures a rating page in Chromium, with the same script in every tool's page."""

import json
import shutil
from dataclasses import dataclass
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

from benchmarks.tools.client import HOST
from benchmarks.tools.tool import Annotator, Tool

# Other hosts are cut off in the resolver, because intercepting requests turns the cache off.
FLAGS = [f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}", "--no-proxy-server"]
READING_MS = 400

# The key's time is kept in sessionStorage, which outlives the page in a tool that loads a new one.
# A message posted during a frame arrives once that frame has been painted.
STOPWATCH = """(selector, advancing) => {
  const shown = () => [...document.querySelectorAll(selector)]
    .find((element) => element.checkVisibility({ visibilityProperty: true }))?.textContent.trim();
  const say = console.debug; // Potato replaces it
  const painted = new MessageChannel();
  painted.port1.onmessage = () => {
    const elapsed = performance.timeOrigin + performance.now() - sessionStorage.pressed;
    sessionStorage.removeItem("pressed");
    say("elapsed", elapsed);
  };
  const watch = () => requestAnimationFrame(() => {
    const text = shown();
    if (text && text !== sessionStorage.before) painted.port2.postMessage(null);
    else watch();
  });
  addEventListener("keydown", (event) => {
    if (!advancing.includes(event.key)) return;
    sessionStorage.pressed = performance.timeOrigin + event.timeStamp;
    sessionStorage.before = shown();
    watch();
  }, true);
  if (window === top && sessionStorage.pressed) watch();
}"""


@dataclass(frozen=True)
class Visit:
    transferred: int
    waits: list[float]
    blocked_hosts: set[str]


def find_chromium() -> str:
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if found := shutil.which(name):
            return found
    raise SystemExit("Chromium is not on PATH.")


def visit(tool: Tool, annotator: Annotator, presses: int) -> Visit:
    """Open the rating page with a cold cache, and rate by keyboard."""
    site = f"http://{HOST}:{tool.port}"
    cookies = annotator.client.cookies
    advancing = [tool.advance_key.split("+")[-1]] if tool.advance_key else ["1", "2", "3"]
    hosts: set[str] = set()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        page = browser.new_page()
        page.context.add_cookies([{"name": n, "value": cookies[n], "url": site} for n in cookies])
        page.add_init_script(f"({STOPWATCH})(...{json.dumps([tool.text_selector, advancing])})")
        page.on("requestfailed", lambda request: hosts.add(urlsplit(request.url).hostname or HOST))
        transferred = _open(page, site + tool.rating_page, tool.text_selector)
        waits = [_press(page, tool, str(number % 3 + 1)) for number in range(presses)]
        browser.close()
    return Visit(transferred, waits, hosts - {HOST})


def _open(page: Page, address: str, selector: str) -> int:
    """The bytes received, headers included, until the text shows and the network is quiet."""
    sizes: list[int] = []
    session = page.context.new_cdp_session(page)
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.send("Network.enable")
    page.goto(address)
    page.locator(selector).filter(visible=True).first.wait_for()
    page.wait_for_load_state("networkidle")
    session.detach()
    return sum(sizes)


def _press(page: Page, tool: Tool, rating: str) -> float:
    if tool.advance_key:
        page.keyboard.press(rating)
        page.wait_for_timeout(READING_MS / 4)
    with page.expect_console_message(lambda said: said.text.startswith("elapsed ")) as message:
        page.keyboard.press(tool.advance_key or rating)
    page.wait_for_timeout(READING_MS)
    return float(message.value.text.split()[1]) / 1000
