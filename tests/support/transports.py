"""Any call of the API by its name, over gRPC or over HTTP, with its answer in one form."""

import base64
import json
import struct
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import grpc
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from starledger import v1 as pb
from starledger.rpc.routes import SERVICES

METHODS = {method.name: method for service in SERVICES for method in service.methods}


class Answer(NamedTuple):
    outcome: str
    """OK, or the refusal's reason, or else its code."""
    replies: list
    message: str = ""
    details: bytes = b""

    @property
    def everything(self):
        replies = (each.SerializeToString() for each in self.replies)
        return b"".join([*replies, self.message.encode(), self.details])


def _refusal(replies, code, message, details):
    reason = error_details_pb2.ErrorInfo.FromString(details[0]).reason if details else code
    return Answer(reason, replies, message, b"".join(details))


def _is_caught_up(reply):
    return any(field.name == "caught_up" for field, _ in reply.ListFields())


class _Transport:
    def __call__(self, name, token="", operator_key="", /, **fields):
        """A stream is read until it ends or has caught up."""
        method = METHODS[name]
        request = getattr(pb, method.input_type.name)(**fields).SerializeToString()
        headers = {"authorization": f"Bearer {token}"} if token else {}
        headers |= {"x-operator-key": operator_key} if operator_key else {}
        path = f"/{method.containing_service.full_name}/{name}"
        parse = getattr(pb, method.output_type.name).FromString
        return self._send(path, request, headers, parse, method.server_streaming)


class Grpc(_Transport):
    def __init__(self, address):
        self._channel = grpc.insecure_channel(address)
        self.close = self._channel.close

    def _send(self, path, request, headers, parse, is_stream):
        replies, options = [], {"metadata": list(headers.items()), "timeout": 60}
        try:
            if not is_stream:
                return Answer("OK", [parse(self._channel.unary_unary(path)(request, **options))])
            stream = self._channel.unary_stream(path)(request, **options)
            for data in stream:
                replies.append(parse(data))
                if _is_caught_up(replies[-1]):
                    stream.cancel()
                    break
            return Answer("OK", replies)
        except grpc.RpcError as error:
            details = [each.value for each in getattr(rpc_status.from_call(error), "details", ())]
            return _refusal(replies, error.code().name, error.details(), details)


class Http(_Transport):
    """The Connect protocol."""

    def __init__(self, site):
        self._authority = site.removeprefix("http://")

    def close(self):
        pass

    def _send(self, path, request, headers, parse, is_stream):
        headers["content-type"] = f"application/{'connect+' * is_stream}proto"
        body = struct.pack(">BI", 0, len(request)) + request if is_stream else request
        with closing(HTTPConnection(self._authority, timeout=60)) as connection:
            connection.request("POST", path, body, headers)
            response, replies = connection.getresponse(), []
            if response.status != 200:
                return self._ended(replies, json.load(response))
            if not is_stream:
                return Answer("OK", [parse(response.read())])
            while not (replies and _is_caught_up(replies[-1])):
                is_last, length = struct.unpack(">BI", response.read(5))
                if is_last:
                    return self._ended(replies, json.loads(response.read(length)).get("error"))
                replies.append(parse(response.read(length)))
            return Answer("OK", replies)

    def _ended(self, replies, error):
        if not error:
            return Answer("OK", replies)
        details = [base64.b64decode(each["value"] + "==") for each in error.get("details", ())]
        return _refusal(replies, error["code"].upper(), error["message"], details)


def transport(kind, server):
    return closing(Grpc(server.address) if kind == "grpc" else Http(server.site))


def get(server, path, **headers):
    """The status and the text."""
    try:
        page = build_opener(ProxyHandler({})).open(Request(server.site + path, headers=headers))
    except HTTPError as error:
        page = error
    with page:
        return page.status, page.read().decode()
