// One turn of a fleet battle, from a client that is made only from proto/.
// Run it as: npm ci && npm start -- [URL]

import { randomUUID } from "node:crypto";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { Role } from "./gen/starledger/v1/access_pb.js";
import type { CommandSchema } from "./gen/starledger/v1/commands_pb.js";
import { GameService } from "./gen/starledger/v1/game_service_pb.js";
import { NoticeKind, NoticeService } from "./gen/starledger/v1/notice_service_pb.js";
import { Pacing } from "./gen/starledger/v1/pacing_pb.js";
import { Question } from "./gen/starledger/v1/prompts_pb.js";

const FLEETS = { Red: "Architrave", Blue: "Balestra" };

const token = randomUUID();
const transport = createConnectTransport({
  baseUrl: process.argv[2] ?? "http://127.0.0.1:8080",
  interceptors: [
    (next) => (request) => {
      request.header.set("authorization", `Bearer ${token}`);
      return next(request);
    },
  ],
});
const games = createClient(GameService, transport);
const notices = createClient(NoticeService, transport);

const created = await games.createGame({
  requestId: randomUUID(),
  setup: { title: "Duel", scenario: "fleet-battle", pacing: Pacing.BREAKS, turnLimit: 1 },
});
const gameId = created.receipt?.head?.gameId;

function send(kind: MessageInitShape<typeof CommandSchema>["kind"], seat = "") {
  return games.submitCommand({ gameId, requestId: randomUUID(), seat, command: { kind } });
}

async function answer(seat: string) {
  const { view } = await games.getBoard({ gameId, seat });
  const asked = view?.prompts.find((each) => each.prompt?.seat === seat);
  const order = asked?.defaultOrder;
  if (!order) return;
  if (asked.prompt?.question === Question.PLAN) {
    const plan = { case: "plan", value: { text: "pursue; fire all within 10" } } as const;
    await send({ case: "order", value: { prompt: order.prompt, kind: plan } }, seat);
    return;
  }
  if (order.kind.case === "energy") {
    for (const form of order.kind.value.forms) form.speed = 8;
  }
  await send({ case: "order", value: order }, seat);
}

// This one token hosts, and is the agent of both players.
const { invitationCode: code } = await send({ case: "invite", value: { role: Role.SEAT } });
for (const [name, catalogue] of Object.entries(FLEETS)) {
  const entropy = randomUUID();
  await games.joinGame({ requestId: randomUUID(), code, name, agent: "Example", entropy });
  const ships = [{ source: { case: "catalogue", value: catalogue } } as const];
  await send({ case: "muster", value: { fleet: { case: "hex", value: { ships } } } }, name);
}
await send({ case: "start", value: {} });

// So it must say whose order it sends.
await send({ case: "order", value: {} }).catch((error) => {
  console.log(`Refused: ${ConnectError.from(error).rawMessage}`);
});

const watching = new AbortController();
for await (const { kind } of notices.watchPrompts({}, { signal: watching.signal })) {
  if (kind.case !== "notice") continue;
  console.log(kind.value.text);
  if (kind.value.kind === NoticeKind.GAME_ENDED) break;
  await answer(kind.value.seat);
}
watching.abort();

const { report } = await games.getReport({ gameId, seat: "Red" });
console.log(`\n${report?.text}`);
