from starledger.app.reading import game_cache


def test_memory_holds_more_light_games_than_heavy_ones(server, host, monkeypatch):
    def kept(games):
        return sum(server.service.games.in_memory(each.id) is not None for each in games)

    def arena():
        game = host.create_game("Heavy", refereed=True)
        for name in ("Red", "Blue"):
            server.client().join(game.invite(), name)
        game.start()
        return game

    monkeypatch.setattr(game_cache, "MOST_BYTES", 2**20)
    assert kept([host.create_game("Light") for _ in range(10)]) == 10
    heavy = [arena() for _ in range(3)]
    assert 1 <= kept(heavy) < 3
    assert all(game.board().prompts for game in heavy)
