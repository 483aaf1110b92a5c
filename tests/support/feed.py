"""A copy of a server's games, kept as the feed says, which allows no gap and no repeat."""

from starledger import v1 as pb


def items(client, after="", **filters):
    return [item for page in client.feed(after, follow=False, **filters) for item in page.items]


def end_of(client):
    (page,) = client.feed("now", follow=False)
    return page.position


def set_private(host, private=True):
    return host.submit(pb.Command(set_privacy=pb.SetPrivacy(private=private))).receipt


class Copy:
    def __init__(self, client, **filters):
        self.client, self._filters = client, filters
        self.games, self.position = {}, ""

    def catch_up(self):
        """Gives the kind of each item that was not an event."""
        news = []
        for page in self.client.feed(self.position, follow=False, **self._filters):
            news += map(self.take, page.items)
            self.position = page.position
        return [kind for kind in news if kind != "entry"]

    def take(self, item):
        match kind := item.WhichOneof("kind"):
            case "entry":
                entries = self.games.setdefault(item.game_id, [])
                assert item.entry.number == len(entries) + 1
                entries.append(item.entry)
            case "revised":
                self.games[item.game_id][item.revised.number - 1] = item.revised
            case "shown" | "hidden" if not item.hidden.keep:
                self.games.pop(item.game_id, None)
        self.position = item.position
        return kind

    def matches(self, *games):
        """Whether it has just these games, as its reader would be given them by ListEvents."""
        assert self.games == {x.id: list(self.client.game(x.id).history()) for x in games}
        return True
