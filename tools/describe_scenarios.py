"""Print the part of ListScenarios' answer that the command line is built from, as protobuf."""

import sys

from google.protobuf.field_mask_pb2 import FieldMask

from starledger import v1 as pb
from starledger.app.queries.scenario_info import described
from starledger.scenarios import SCENARIOS

KEPT = FieldMask(paths=["name", "title", "system", "forms", "table", "refereed"])

if __name__ == "__main__":
    answer = pb.ListScenariosResponse()
    for scenario in (each for each in SCENARIOS.values() if not each.package):
        KEPT.MergeMessage(described(scenario), answer.scenarios.add())
    sys.stdout.buffer.write(answer.SerializeToString(deterministic=True))
