import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from broodcase.viewer.live import LivePage
from tests.replays.staged import Stage
from tests.viewer.driving import frame_of, press

fetch = build_opener(ProxyHandler({})).open


def test_only_the_pages_own_address_on_loopback_is_served():
    with LivePage() as live:
        assert urlsplit(live.url).hostname == live._server.socket.getsockname()[0] == "127.0.0.1"
        assert b"</html>" in fetch(live.url).read()
        for path in "/", "/match", "page.html":
            with pytest.raises(HTTPError, match="404") as refusal:
                fetch(urljoin(live.url, path))
            refusal.value.close()


def test_the_page_shows_a_match_that_is_still_going_on_and_keeps_its_view(browser):
    stage, page = Stage(), browser.new_page()
    stage.add("probe", 0, 200, 200)
    with LivePage() as live, ThreadPoolExecutor() as match:
        page.goto(live.url, wait_until="commit")
        live.wait_for_viewer()
        live.show([stage.play(800).recording])
        page.wait_for_selector("#status:has-text('Live: the match has reached 0:33')")
        assert frame_of(press(page, "Space End u")) == 792
        match.submit(live.finish, [stage.play(800).recording])
        page.wait_for_selector("#status:empty", state="attached")
    assert (frame_of(page), page.inner_text("#panel h2")) == (792, "Probe 500")
    assert frame_of(press(page, "End")) == 1592
    page.close()


def test_play_watch_waits_for_the_page_and_ends_once_that_has_the_whole_match():
    command = (
        sys.executable,
        "-m",
        "broodcase",
        "play",
        "--map",
        "close",
        "--frames",
        "720",
        "--watch",
        "--json",
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
            editions = [{"edition": 0, "is_over": False}]
            while not editions[-1]["is_over"]:
                if news := fetch(f"{url}match?after={editions[-1]['edition']}").read():
                    editions.append(json.loads(news))
            assert json.loads(process.communicate(timeout=60)[0])["frames"] == 720
        finally:
            process.kill()
    assert [side["name"] for side in editions[-1]["sides"]] == ["broodcase", "balanced_attack"]
