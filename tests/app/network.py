"""Slow and failed replies, made inside the page so that a test decides when each arrives."""

import pytest

ONLY_SERVER = pytest.mark.parametrize("address", ["server"], indirect=True)
"""The site's requests go to a worker, and not over the network."""

UNRELIABLE_FETCH = """
const kept = () => JSON.parse(sessionStorage.network ?? "{}");
const reliable = fetch;
window.awaited = window.overtaken = 0;
window.fetch = async (url, { signal, ...request }) => {
    const has = fault => kept()[fault] && new RegExp(kept()[fault]).test(url);
    const mayWait = !kept().once || (has("held") && !overtaken++);
    awaited++;
    try {
        // The signal is dropped, so that a reply also comes to a request that was given up.
        const text = await (await reliable(url, request)).text();
        while (mayWait && has("held")) await new Promise(done => setTimeout(done, 10));
        if (has("failing")) throw new TypeError("Failed to fetch");
        return new Response(text);
    } finally {
        setTimeout(() => awaited--, 30);
    }
};"""


class Network:
    """Requests are named by a pattern. A fault lasts through a reload, until it is mended."""

    def __init__(self, page):
        self.page = page
        self.faults = {}
        page.add_init_script(UNRELIABLE_FETCH)

    def _set(self, **faults):
        self.faults = faults
        self.page.evaluate("faults => { sessionStorage.network = JSON.stringify(faults) }", faults)

    def hold(self, requests="."):
        self._set(held=requests)

    def hold_next(self, requests):
        """Later requests overtake it."""
        self.page.evaluate("overtaken = 0")
        self._set(held=requests, once=True)

    def fail(self, requests="."):
        self._set(failing=requests)

    def mend(self):
        self._set()
        self.settle()

    def settle(self):
        """Waits for every reply that can come."""
        if "held" not in self.faults:
            self.page.wait_for_function("() => !awaited")
