import socket

from starledger.rpc.listening import Listening


def test_an_answer_is_not_held_back_until_its_headers_are_acknowledged():
    with (
        Listening().open(0, "http-port") as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
