"""Saved heads and contradictions, as people keep them and pass them on."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from google.protobuf.json_format import MessageToJson, ParseDict, ParseError

from starledger import v1 as pb
from starledger.common import league_ids
from starledger.common.refusal import Refusal, bad_value
from starledger.common.signed_heads import is_genuine
from starledger.common.words import tidy
from starledger.fileio.exports import looks_like_export
from starledger.fileio.text import decode

MAX_BYTES = 64 * 2**20
"""A contradiction has a link for each commit between its heads."""

Proof = pb.SignedHead | pb.Contradiction
M = TypeVar("M", pb.Head, pb.SignedHead, pb.Contradiction)

_GAME, _HASH = f"(?:{league_ids.PREFIX})?[a-z0-9]{{1,32}}", "[0-9a-f]{64}"
_ONE_LINE = re.compile(
    rf"(?<![a-z0-9])({_GAME}):([1-9]\d{{0,8}}):(\d{{1,9}}):({_HASH})(?![a-z0-9])"
)
# No value has a space or a ">", so these are only what mail and chat did to it.
_AS_WRITTEN = str.maketrans("\u201c\u201d\u201e", '"""', " >")


def write_proof(proof: Proof) -> bytes:
    return MessageToJson(proof, preserving_proto_field_name=True).encode() + b"\n"


def read_proofs(text: str) -> list[Proof]:
    """All that a text holds, with any words around them. A head may have no signature."""
    text = tidy(text)
    proofs = [_proof(each) for each in _objects(text.translate(_AS_WRITTEN))] or [
        _checked(pb.Head(game_id=game, commits=int(commits), events=int(events), hash=digits))
        for game, commits, events, digits in _ONE_LINE.findall(text.lower())
    ]
    if not proofs:
        raise _refusal(
            "A head is what `starledger head --json` prints or the browser downloads, or else "
            "GAME:COMMITS:EVENTS:HASH. This is none of them, nor the name of a file."
        )
    return proofs


def contradiction_in(data: bytes) -> pb.Contradiction | None:
    """If a file is a proof at all, rather than an export or anything else."""
    letters = b"" if looks_like_export(data) else data[:MAX_BYTES].replace(b"\x00", b"")
    if b"{" not in letters or not re.search(rb"kept|public_key|publicKey", letters):
        return None
    proof = read_proofs(decode(data).text)[0]
    if isinstance(proof, pb.SignedHead):
        raise _refusal("This file is a head. Give it with --head, to check a game against it.")
    return proof


def _objects(text: str) -> Iterator[Any]:
    decoder, end = json.JSONDecoder(), 0
    while (start := text.find('{"', end)) >= 0:
        try:
            content, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            raise _refusal("This proof is damaged, or cut short.") from None
        yield content


def _proof(content: dict[str, Any]) -> Proof:
    if "kept" in content or "shown" in content:
        proof = _parsed(content, pb.Contradiction())
        _checked(proof.kept.head)
        return proof
    if "format" in content:
        raise _refusal("That is an exported game, and not a head.")
    if "hash" in content:
        return _checked(_parsed(content, pb.Head()))
    content = content.get("signed_head") or content.get("signedHead") or content
    signed = _parsed(content, pb.SignedHead())
    _checked(signed.head)
    if (signed.public_key or signed.signature) and not is_genuine(signed):
        raise _refusal("This head's signature is false, so it proves nothing. Was it edited?")
    return signed


def _parsed(content: Any, message: M) -> M:
    try:
        return ParseDict(content, message, ignore_unknown_fields=True)
    except (ParseError, TypeError, ValueError, SystemError):
        raise _refusal("This proof has a value of the wrong kind.") from None


def _checked(head: pb.Head) -> pb.SignedHead:
    is_named = re.fullmatch(_GAME, head.game_id) and re.fullmatch(_HASH, head.hash)
    if not is_named or head.commits < 1 or head.events < 0:
        raise _refusal("This is not a whole head, with its game, commits, events and hash.")
    return pb.SignedHead(head=head)


def _refusal(message: str) -> Refusal:
    return bad_value("head", message)
