/** Starting games. Each way is an errand of several calls, which can be cut off and taken up again. */

import { create, type MessageInitShape, toJsonString } from "@bufbuild/protobuf";
import { Role } from "#pb/access";
import { SetupSchema } from "#pb/commands";
import type { ScenarioInfo } from "#pb/league_service";
import { games, league } from "../api/clients";
import { errand } from "../api/errand";
import { insist } from "../api/insist";
import type { CommandInit } from "../game/session";
import { keepCode } from "../hosting/invitations";
import { freeBotName } from "../hosting/seats";

type SetupInit = MessageInitShape<typeof SetupSchema>;

/** Few enough that a newcomer's first turn is short. */
const FIRST_GAME = { playersWhoDraw: 4, hexShips: 2 };

class Founding {
  gameId = "";
  private steps = 0;

  constructor(
    readonly id: string,
    private readonly setup: SetupInit,
  ) {}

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

/** Gives the game's id. */
function startGame(setup: SetupInit, steps: (game: Founding) => Promise<void>): Promise<string> {
  return errand(toJsonString(SetupSchema, create(SetupSchema, setup)), async (id) => {
    const game = new Founding(id, setup);
    await steps(game);
    return game.gameId;
  });
}

export function hostGame(setup: SetupInit, { playing = false } = {}): Promise<string> {
  return startGame(setup, async (game) => {
    await game.found();
    if (playing) await game.sitDown(setup.host ?? "");
  });
}

export function openTable(scenario: ScenarioInfo, host: string): Promise<string> {
  return hostGame({ title: tonight(), scenario: scenario.name, host });
}

export function tonight(): string {
  return `${new Date().toLocaleDateString("en", { weekday: "long" })}'s game`;
}

export function playAgainstBots(scenario: ScenarioInfo, name: string): Promise<string> {
  const setup = {
    title: `${[...name].slice(0, 40).join("")} against the bots`,
    scenario: scenario.name,
    refereed: true,
    rulings: scenario.fastPlay,
    host: name,
  };
  return startGame(setup, async (game) => {
    const wanted = {
      scenario: scenario.name,
      players: scenario.musters ? 2 : FIRST_GAME.playersWhoDraw,
      ships: scenario.musters && scenario.system === "hex" ? FIRST_GAME.hexShips : 0,
      seed: Number.parseInt(game.id.slice(0, 7), 16),
    };
    const { musters } = await insist((options) => league.suggestFleets(wanted, options));
    await game.found();
    await game.sitDown(name);
    const players: string[] = [];
    for (const muster of musters) {
      const player = players.length ? freeBotName(players) : name;
      if (players.length) await game.send({ kind: { case: "seatBot", value: { seat: player } } });
      if (scenario.musters)
        await game.send({ kind: { case: "muster", value: { ...muster, player } } });
      players.push(player);
    }
    const start = scenario.startField === "arena" ? { arena: { cruisers: true } } : {};
    await game.send({ kind: { case: "start", value: start } });
  });
}
