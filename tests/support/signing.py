"""A sender who signs by hand, with nothing but the stubs."""

import os
import uuid

import grpc

from starledger import v1 as pb
from starledger.client import new_token
from starledger.common.ed25519 import KeyPair
from starledger.common.signed_commands import sign, statement_for
from starledger.v1.audit_service_pb2_grpc import AuditServiceStub
from starledger.v1.game_service_pb2_grpc import GameServiceStub


class Signer:
    def __init__(self, address, token=""):
        self.token, self.keys, self.head = token or new_token(), KeyPair(os.urandom(32)), pb.Head()
        channel = grpc.insecure_channel(address)
        self._calls = vars(GameServiceStub(channel)) | vars(AuditServiceStub(channel))

    def call(self, name, request):
        return self._calls[name](request, metadata=[("authorization", f"Bearer {self.token}")])

    def signed(self, request, seen=None):
        request.request_id = request.request_id or str(uuid.uuid4())
        statement, seen = statement_for(request), seen or self.head
        if statement.game_id:
            statement.seen_commits, statement.seen_hash = seen.commits, bytes.fromhex(seen.hash)
        request.signature.CopyFrom(sign(statement, self.keys))
        return request

    def send(self, name, /, **fields):
        reply = self.call(name, self.signed(getattr(pb, f"{name}Request")(**fields)))
        self.head = reply.receipt.head
        return reply

    def submit(self, request=(), **command):
        return self.send(
            "SubmitCommand", game_id=self.head.game_id, command=command, **dict(request)
        )

    def commits(self):
        request = pb.ListLinksRequest(game_id=self.head.game_id, whole=True, page_size=1000)
        return list(self.call("ListLinks", request).commits)
