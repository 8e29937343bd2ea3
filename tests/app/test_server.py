"""The server, on loopback."""

import base64
import json
import queue
import socket
import threading
import time
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest

from unshuffle.app import api, hosting, server
from unshuffle.cube import Cube
from unshuffle.errors import LimitError

CHECK = {"cube": Cube().colours}


@pytest.fixture(autouse=True)
def page(tmp_path, monkeypatch):
    (tmp_path / "page").mkdir()
    (tmp_path / "page" / "index.html").write_text("the page")
    (tmp_path / "private.txt").write_text("R U")
    monkeypatch.setattr(hosting, "page_folder", lambda: tmp_path / "page")


def client_of(link):
    return httpx.Client(base_url=link.partition("?")[0], trust_env=False, timeout=30)


@pytest.fixture
def client(running):
    with running() as host, client_of(host.links[0]) as client:
        yield client


@pytest.fixture
def endless(monkeypatch):
    """Makes cube/solve search until it is stopped, and tells of each stop."""
    stops = queue.Queue()

    def search(work: api.Work):
        while not work["cancel"].is_set():
            work["progress"](api.Progress("Searching"))
            time.sleep(0.01)
        stops.put(True)
        raise LimitError("Cancelled.")

    monkeypatch.setitem(api.SEARCHES, "cube/solve", search)
    return stops


def last_line(response):
    return json.loads(response.text.splitlines()[-1])


def test_it_serves_the_page_and_answers_on_loopback(client):
    assert client.base_url.host == "127.0.0.1"
    assert client.get("/").text == "the page"
    assert last_line(client.post("/api/cube/check", json=CHECK))["reply"]["solved"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost:1"},
        {"Host": "127.0.0.1.other.example:PORT"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_it_refuses_another_host_or_origin(client, headers):
    port = str(client.base_url.port)
    headers = {name: value.replace("PORT", port) for name, value in headers.items()}
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/api/cube/check", json=CHECK, headers=headers).status_code == 403
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert client.post("/api/cube/check", json=CHECK, headers=own).status_code == 200


def test_text_is_never_a_path(client, tmp_path):
    path = str(tmp_path / "private.txt")
    answer = last_line(client.post("/api/cube/read", json={"text": path, "scheme": "WRGYOB"}))
    assert answer["failure"]["status"] == "invalid"
    assert client.get("/%2e%2e/private.txt").status_code == 404


def test_uploads_are_limited(client, monkeypatch):
    monkeypatch.setattr(server, "MAX_PHOTO_BYTES", 4_000_000)
    for name, size, cause in (
        ("cube/read", 100_001, "100,000"),
        ("camera/frame", 1_300_001, "1,300,000"),
        ("photos/open", 5_000_000, "3 MB"),
    ):
        response = client.post(f"/api/{name}", content=iter([b" " * size]))
        assert response.status_code == 413
        assert cause in last_line(response)["failure"]["problems"][0]["message"]["en"]


def test_the_largest_frame_is_within_the_limit(client):
    frame = {"width": 480, "height": 480, "rgba": base64.b64encode(bytes(4 * 480**2)).decode()}
    response = client.post("/api/camera/frame", json={"scanner": "s" * 64, "frame": frame})
    assert last_line(response)["reply"]["cube"] == ""


def test_a_search_stops_when_its_client_leaves(client, endless):
    with client.stream("POST", "/api/cube/solve", json={}) as response:
        lines = response.iter_lines()
        assert "progress" in next(lines)
        assert endless.empty()
    assert endless.get(timeout=20)


def test_a_search_stops_at_the_time_limit(client, endless, monkeypatch):
    monkeypatch.setattr(api, "MOST_SECONDS", 0.05)
    failure = last_line(client.post("/api/cube/solve", json={}))["failure"]
    assert failure["status"] == "limit"
    assert "0.05 s, the app's limit" in failure["problems"][0]["message"]["en"]


def test_only_a_few_searches_run_at_once(client, endless, monkeypatch):
    monkeypatch.setattr(server, "QUEUE_SECONDS", 0.05)
    request = client.build_request("POST", "/api/cube/solve", json={})
    searches = [client.send(request, stream=True) for _ in range(server.MAX_SEARCHES)]
    lines = [search.iter_lines() for search in searches]
    assert all("progress" in next(each) for each in lines)
    assert "busy" in client.send(request).text
    assert "reply" in last_line(client.post("/api/cube/check", json=CHECK))

    monkeypatch.setattr(server, "QUEUE_SECONDS", 20)
    third = client.send(request, stream=True).iter_lines()
    assert json.loads(next(third)) == {"progress": {"phase": "waiting"}}
    searches[0].close()
    assert json.loads(next(third)) == {"progress": {"phase": "searching"}}


def interfaces(monkeypatch, *addresses):
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=address)]) for address in addresses]
    monkeypatch.setattr(hosting.ifaddr, "get_adapters", lambda: adapters)


def test_lan_takes_private_addresses_from_the_interfaces(monkeypatch):
    interfaces(monkeypatch, "127.0.0.1", ("::1", 0, 0), "172.17.0.1", "203.0.113.9", "192.168.1.5")
    assert hosting.lan_addresses() == ["192.168.1.5", "172.17.0.1"]
    interfaces(monkeypatch, "127.0.0.1", "203.0.113.9")
    with pytest.raises(LimitError, match="no home network"):
        hosting.lan_addresses()


@pytest.fixture
def loopback_lan(monkeypatch):
    """The network is this machine's own loopback, and the usual address is left out of it."""
    monkeypatch.setattr(hosting, "lan_addresses", lambda: ["127.0.0.2"])
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("This system has only one loopback address.")


def test_lan_needs_the_token(running, loopback_lan):
    with running(lan=True) as host, running(lan=True) as other:
        assert urlsplit(host.links[1]).hostname == "127.0.0.2"
        for link in host.links:
            with client_of(link) as phone:
                for query in ("", "token=", "token=é", urlsplit(other.links[0]).query):
                    assert phone.get(f"/?{query}").status_code == 403
                assert phone.post("/api/cube/check", json=CHECK).status_code == 403
                page = phone.get(link, follow_redirects=True)
                assert (page.text, page.url.query) == ("the page", b"")
                assert phone.post("/api/cube/check", json=CHECK).status_code == 200


def test_the_command_prints_a_qr_code_and_opens_the_browser(cli, loopback_lan, monkeypatch):
    import segno

    opened, is_open = [], threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda link: (opened.append(link), is_open.set()))
    monkeypatch.setattr(hosting.Host, "run", lambda _: is_open.wait(20))
    result = cli("app", "--lan", "--port", 0)
    assert opened == result.stdout.split()
    link = result.stderr.split()[-1]
    assert link == opened[0].replace("127.0.0.1", "127.0.0.2")
    drawn = SimpleNamespace(parts=[])
    segno.make_qr(link).terminal(SimpleNamespace(write=drawn.parts.append), compact=True)
    assert "".join(drawn.parts) in result.stderr


def test_a_port_in_use_is_named_and_the_usual_one_gives_way(cli, monkeypatch):
    monkeypatch.setattr(hosting.Host, "run", lambda _: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("app", "--no-browser", "--port", port)
        assert (result.returncode, f"Port {port} is in use" in result.stderr) == (1, True)
        monkeypatch.setattr(hosting, "USUAL_PORT", port)
        assert urlsplit(cli("app", "--no-browser").stdout.strip()).port not in (port, None)


def test_without_its_page_the_command_says_what_to_do(cli, monkeypatch):
    monkeypatch.setattr(hosting, "page_folder", server.page_folder)
    monkeypatch.setattr(server, "package", SimpleNamespace(__path__=[]))
    result = cli("app", "--no-browser", "--port", 0)
    assert (result.returncode, "Install Node.js" in result.stderr) == (1, True)


def test_ctrl_c_ends_the_command_in_mid_search(spawn, built_page):
    process = spawn("app", "--no-browser", "--port", 0)
    deep = Cube.parse("D2 F' U2 B R2 B' L2 F' R2 D' L B' U F2 R' D B2 L' U' F").colours
    request = {"cube": deep, "goal": "solved", "turns": "R U F L D B", "metric": "htm"}
    request |= {"free_auf": False, "max_length": None}
    with (
        client_of(process.stdout.readline().strip()) as client,
        client.stream("POST", "/api/finder/find", json=request) as response,
    ):
        lines = response.iter_lines()
        assert "progress" in next(lines)
        process.press_ctrl_c()
        assert process.communicate(timeout=20) == ("", "")
    assert process.returncode == 0
