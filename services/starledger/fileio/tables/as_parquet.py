"""A table as Parquet. It needs pyarrow, which is an extra."""

from collections.abc import Sequence
from typing import BinaryIO

import pyarrow as pa
from google.protobuf.message import Message
from pyarrow import parquet

from starledger.fileio.tables.columns import POINTS, Column

ROWS_IN_A_GROUP = 30_000

pa.set_memory_pool(pa.system_memory_pool())  # The default keeps tens of megabytes in hand.

_TYPES = {
    "VARCHAR": pa.string(),
    "INTEGER": pa.int32(),
    "INTEGER[]": pa.list_(pa.int32()),
    "DOUBLE": pa.float64(),
    "DOUBLE[]": pa.list_(pa.float64()),
    "BOOLEAN": pa.bool_(),
    "TIMESTAMP": pa.timestamp("us"),
    "DATE": pa.date32(),
    POINTS: pa.decimal128(38, 12),
}


def _array(column: Column, rows: Sequence[Message]) -> pa.Array:
    kind = _TYPES[column.type]
    if column.type in (POINTS, "DATE"):
        return pa.array(column.of(rows), pa.string()).cast(kind)
    return pa.array(column.of(rows), kind)


class Writer:
    def __init__(self, file: BinaryIO, columns: Sequence[Column]) -> None:
        self._columns, self._schema = columns, pa.schema((x.name, _TYPES[x.type]) for x in columns)
        self._file = parquet.ParquetWriter(file, self._schema, compression="zstd")
        self._batches: list[pa.RecordBatch] = []
        self._waiting = 0

    def write(self, rows: Sequence[Message]) -> None:
        arrays = [_array(each, rows) for each in self._columns]
        self._batches.append(pa.record_batch(arrays, schema=self._schema))
        self._waiting += len(rows) + 100  # Even a batch of one row takes room.
        if self._waiting >= ROWS_IN_A_GROUP:
            self._flush()

    def _flush(self) -> None:
        batches, self._batches, self._waiting = self._batches, [], 0
        if batches:
            self._file.write_table(pa.Table.from_batches(batches))

    def close(self) -> None:
        self._flush()
        self._file.close()


def query(file: str, columns: Sequence[Column]) -> str:
    return f"SELECT * FROM read_parquet({file})"
