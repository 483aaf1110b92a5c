/** Starting games. Each way is an errand of several calls, which can be cut off and taken up again. */

import { create, type MessageInitShape, toJsonString } from "@bufbuild/protobuf";
import { Role } from "#pb/access";
import { SetupSchema } from "#pb/commands";
import type { ScenarioInfo } from "#pb/league_service";
import { games, league, randomId } from "../api/clients";
import { insist } from "../api/insist";
import { recall, remember } from "../api/storage";
import type { CommandInit } from "../game/session";
import { keepCode } from "../hosting/invitations";
import { freeBotName } from "../hosting/seats";

type SetupInit = MessageInitShape<typeof SetupSchema>;

/** Few enough that a newcomer's first turn is short. */
const FIRST_GAME = { playersWhoDraw: 4, hexShips: 2 };

/**
 * Until an errand is done, the same wish gets the same request ids, even after a reload. So the
 * server answers the steps that it has seen as it did before, and makes no second game.
 */
class Errand {
  readonly id: string;
  gameId = "";
  private steps = 0;

  constructor(private readonly setup: SetupInit) {
    const wish = toJsonString(SetupSchema, create(SetupSchema, setup));
    this.id = (recall("errand.wish") === wish && recall("errand.id")) || randomId();
    remember("errand.wish", wish);
    remember("errand.id", this.id);
  }

  /** Gives the game's id. A refusal is for good, so it too ends the errand. */
  async run(steps: () => Promise<void>): Promise<string> {
    try {
      await steps();
      return this.gameId;
    } finally {
      remember("errand.wish", "");
      remember("errand.id", "");
    }
  }

  async found(): Promise<void> {
    const asked = { requestId: this.nextId(), setup: this.setup };
    const { receipt } = await insist((options) => games.createGame(asked, options));
    this.gameId = receipt?.head?.gameId ?? "";
  }

  send(command: CommandInit) {
    const asked = { gameId: this.gameId, requestId: this.nextId(), command };
    return insist((options) => games.submitCommand(asked, options));
  }

  async sitDown(name: string): Promise<void> {
    const invited = await this.send({ kind: { case: "invite", value: { role: Role.SEAT } } });
    keepCode(this, invited);
    const code = invited.invitationCode;
    const asked = { requestId: this.nextId(), code, name, entropy: this.id };
    await insist((options) => games.joinGame(asked, options));
  }

  private nextId(): string {
    return `${this.id}-${this.steps++}`;
  }
}

export function hostGame(setup: SetupInit, { playing = false } = {}): Promise<string> {
  const errand = new Errand(setup);
  return errand.run(async () => {
    await errand.found();
    if (playing) await errand.sitDown(setup.host ?? "");
  });
}

export function openTable(scenario: ScenarioInfo, host: string): Promise<string> {
  return hostGame({ title: tonight(), scenario: scenario.name, host });
}

export function tonight(): string {
  return `${new Date().toLocaleDateString("en", { weekday: "long" })}'s game`;
}

export function playAgainstBots(scenario: ScenarioInfo, name: string): Promise<string> {
  const errand = new Errand({
    title: `${[...name].slice(0, 40).join("")} against the bots`,
    scenario: scenario.name,
    refereed: true,
    rulings: scenario.fastPlay,
    host: name,
  });
  const wanted = {
    scenario: scenario.name,
    players: scenario.musters ? 2 : FIRST_GAME.playersWhoDraw,
    ships: scenario.musters && scenario.system === "hex" ? FIRST_GAME.hexShips : 0,
    seed: Number.parseInt(errand.id.slice(0, 7), 16),
  };
  return errand.run(async () => {
    const { musters } = await insist((options) => league.suggestFleets(wanted, options));
    await errand.found();
    await errand.sitDown(name);
    const players: string[] = [];
    for (const muster of musters) {
      const player = players.length ? freeBotName(players) : name;
      if (players.length) await errand.send({ kind: { case: "seatBot", value: { seat: player } } });
      if (scenario.musters)
        await errand.send({ kind: { case: "muster", value: { ...muster, player } } });
      players.push(player);
    }
    const start = scenario.startField === "arena" ? { arena: { cruisers: true } } : {};
    await errand.send({ kind: { case: "start", value: start } });
  });
}
