import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from starledger.client import Client, facts

# Once as any client would, and once as a form could, which a browser sends without asking first.
CREATE_GAME = """async ([site, token, key]) => {
  const url = `${site}/starledger.v1.GameService/CreateGame`;
  const body = JSON.stringify({requestId: "1", setup: {title: "From a page"}});
  const headers = {"content-type": "application/json", authorization: `Bearer ${token}`};
  if (key) headers["x-operator-key"] = key;
  await fetch(url, {method: "POST", body, mode: "no-cors"}).catch(() => {});
  return fetch(url, {method: "POST", body, headers}).then((reply) => reply.status, () => "blocked");
}"""


def test_the_page_outlasts_a_restart_and_what_was_sent_meanwhile_is_stored_once(
    visit, spawn, serve, tmp_path
):
    store, key = f"sqlite:///{tmp_path}/cut.sqlite", tmp_path / "cut.key"
    first = spawn("--http-port", 0, "--store", store, "--key", key)
    port, http_port = (int(each.rpartition(":")[2]) for each in (first.address, first.site))
    with Client(first.address) as host:
        game = host.create_game("Power cut")
        game.report(facts.launch("Red", "Anvil", 100))
        game.report(facts.launch("Blue", "Brand", 100))
        page = visit(f"{first.site}/#/game/{game.id}/standings", token=host.token)
        expect(page.get_by_role("button", name="Red: 0")).to_be_visible()

        first.kill()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        page.get_by_role("button", name="Talk").click()
        page.get_by_label("Your words").fill("Anybody there?")
        page.get_by_role("button", name="Say").dblclick()
        page.context.set_offline(True)  # So that it misses the hit, and must catch up.

        second = serve(store, key, port=port, http_port=http_port)
        game = second.client(host.token).game(game.id)
        game.report(facts.hit("Brand", by="Red", shields=5))
        page.context.set_offline(False)
        expect(page.get_by_role("log")).to_contain_text("Anybody there?")
        expect(page.get_by_label("Your words")).to_be_empty()
        page.keyboard.press("Escape")
        expect(page.get_by_role("region", name="Latest awards")).to_contain_text("+5 Red")
        expect(page.get_by_text("Reconnecting")).to_be_hidden()

        game.report(facts.hit("Brand", by="Red", shields=2))
        expect(page.get_by_role("button", name="Red: 7")).to_be_visible()
        assert len(list(game.history(kinds=["talked"]))) == 1


class BlankPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(b"<title>Another site</title>")


@pytest.fixture
def other_site():
    with ThreadingHTTPServer(("127.0.0.1", 0), BlankPage) as site:
        threading.Thread(target=site.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_a_page_of_another_origin_cannot_drive_the_server_unless_it_is_listed(
    visit, other_site, server, host, serve, sqlite_url
):
    page = visit(other_site)
    assert page.evaluate(CREATE_GAME, [server.site, host.token]) == "blocked"
    assert server.service.store.game_ids() == []

    trusting = serve(sqlite_url, origins=(other_site,))
    assert page.evaluate(CREATE_GAME, [trusting.site, host.token]) == 403
    key = trusting.service.key.operator_key
    assert page.evaluate(CREATE_GAME, [trusting.site, host.token, key]) == 200
    assert len(server.service.store.game_ids()) == 1
