"""Server reflection, in both of its versions.

gRPC's library has only v1alpha. Version 1 has the same messages under another package's name.
"""

from collections.abc import Iterable

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, text_format
from grpc_reflection.v1alpha import reflection, reflection_pb2

_NAMES = (reflection.SERVICE_NAME, reflection.SERVICE_NAME.replace("v1alpha", "v1"))


def add_reflection(server: grpc.aio.Server, services: Iterable[str]) -> None:
    _describe_version_1()
    handler = grpc.stream_stream_rpc_method_handler(
        reflection.aio.ReflectionServicer([*services, *_NAMES]).ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    methods = {"ServerReflectionInfo": handler}
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(name, methods) for name in _NAMES]
    )


def _describe_version_1() -> None:
    """A tool may ask for the description of each service that is listed."""
    alpha = descriptor_pb2.FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)
    alpha.ClearField("options")  # They mark it as deprecated.
    renamed = text_format.MessageToString(alpha).replace("v1alpha", "v1")
    descriptor_pool.Default().Add(text_format.Parse(renamed, descriptor_pb2.FileDescriptorProto()))
