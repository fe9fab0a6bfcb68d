"""usage: play.py SITE OUT. Serves the demo on localhost, plays it in Chromium, and leaves screenshots in OUT."""

import functools
import http.server
import io
import os
import shutil
import sys
import threading
import time
from pathlib import Path
from typing import Callable

from PIL import Image, ImageChops
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

PATIENCE = 60  # seconds; the browser may be drawing in software
SOIL = (0, -78)  # a lit tile, in pixels from the centre


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def start_browser() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    for flag in ("headless", "disable-quic", "no-first-run", "disable-background-networking", "disable-sync",
                 "disable-component-update", "enable-unsafe-swiftshader", "window-size=1280,800"):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium refuses root otherwise
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = shutil.which("chromedriver") or sys.exit("chromedriver is not on the PATH")
    return webdriver.Chrome(service=Service(driver), options=options)


def changed_pixels(first: Image.Image, second: Image.Image) -> int:
    return sum(ImageChops.difference(first, second).convert("L").histogram()[8:])


def near_soil(picture: Image.Image) -> Image.Image:
    x, y = picture.width // 2 + SOIL[0], picture.height // 2 + SOIL[1]
    return picture.crop((x - 16, y - 16, x + 16, y + 16))


class Player:
    def __init__(self, browser: webdriver.Chrome, out: Path) -> None:
        self.browser = browser
        self.out = out

    def check_console(self) -> None:
        for entry in self.browser.get_log("browser"):
            if entry["level"] == "SEVERE" or "INVALID_" in entry["message"]:
                sys.exit(f"FAILED: the console says {entry['message']}")

    def look(self) -> Image.Image:
        """The page, a few frames from now."""
        for _ in range(3):
            self.browser.execute_async_script("requestAnimationFrame(arguments[0])")
        self.check_console()
        return Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")

    def wait_until(self, what: str, holds: Callable[[Image.Image], bool], file_name: str) -> Image.Image:
        deadline = time.monotonic() + PATIENCE
        while True:
            picture = self.look()
            picture.save(self.out / file_name)
            if holds(picture):
                print(f"ok: {what}")
                return picture
            if time.monotonic() > deadline:
                sys.exit(f"FAILED: {what}; see {self.out / file_name}")

    def press(self, key: str) -> None:
        ActionChains(self.browser).send_keys(key).perform()

    def play(self) -> None:
        def is_rich(picture: Image.Image) -> bool:
            return picture.getcolors(2000) is None

        self.wait_until("the page shows a lit world", is_rich, "start.png")

        # With time stopped and the figures hidden, only the click can change the picture.
        canvas = self.browser.find_element(By.TAG_NAME, "canvas")
        ActionChains(self.browser).move_to_element_with_offset(canvas, *SOIL).perform()
        self.press("z")
        self.press(Keys.F1)
        before = self.wait_until("pausing stills it", lambda now: changed_pixels(now, self.look()) == 0, "before.png")
        ActionChains(self.browser).click().perform()
        self.wait_until("a click digs", lambda now: changed_pixels(near_soil(now), near_soil(before)) > 100, "after.png")

        self.press("z")
        self.press(Keys.F1)
        self.browser.set_window_size(900, 700)
        fills = "const canvas = arguments[0]; return canvas.width === innerWidth && canvas.height === innerHeight"
        self.wait_until("it follows the window's size",
                        lambda now: is_rich(now) and self.browser.execute_script(fills, canvas), "resized.png")

        def is_meadow(picture: Image.Image) -> bool:
            return changed_pixels(picture, sandbox) > picture.width * picture.height // 2 and is_rich(picture)

        sandbox = self.look()
        ActionChains(self.browser).key_down(Keys.SHIFT).send_keys(Keys.TAB).perform()
        self.wait_until("the game loads from the page's own files", is_meadow, "game.png")


def main(site: str, out: str) -> None:
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with start_browser() as browser:
            browser.get(f"http://127.0.0.1:{server.server_port}/")
            Player(browser, Path(out)).play()
        server.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
