/** Where rules can be had: this browser, the visitor's earlier games, and the server's ready files. */

import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { ReadRulesResponse, ScenarioInfo } from "#pb/league_service";
import { league } from "../api/clients";
import { useQuery } from "../api/hooks";
import { insist } from "../api/insist";
import { Refusal } from "../api/refusal";
import { momentTold } from "../post/time";
import { utf8 } from "../proof/bytes";
import { shelf } from "./shelf";

const GAMES_SEARCHED = 200;

export interface Source {
  label: string;
  /** The name of the scenario that it extends. */
  scenario: string;
  isSourceOf: (rules: ScenarioInfo) => boolean;
  fetch: () => Promise<ScenarioInfo>;
}

export function readFile(file: Uint8Array): Promise<ReadRulesResponse> {
  return insist((options) => league.readRules({ given: { case: "file", value: file } }, options));
}

export async function rulesOfGame(gameId: string): Promise<ScenarioInfo> {
  const { scenarios } = await insist((options) => league.listScenarios({ gameId }, options));
  return scenarios[0] as ScenarioInfo;
}

async function described(text: string): Promise<ScenarioInfo> {
  const { scenario, problems } = await readFile(utf8(text));
  if (!scenario) throw new Refusal(`This server cannot use those rules. ${problems[0]?.message}`);
  return scenario;
}

export function useSources(): Source[] {
  const { value: ready = [] } = useQuery(
    async (options) => (await league.listScenarios({}, options)).ready,
    [],
  );
  const { value: games = [] } = useQuery(
    async (options) =>
      (await league.listGames({ mine: true, pageSize: GAMES_SEARCHED }, options)).games,
    [],
  );
  const ofText = (label: string, scenario: string, text: string): Source => ({
    ...{ label, scenario },
    isSourceOf: (rules) => rules.rules === text,
    fetch: () => described(text),
  });
  const kept = shelf.value.filter(({ text }) => !ready.some((each) => each.text === text));
  const own = kept.map(({ title, scenario, text, at }) => {
    const hasNamesake = kept.filter((each) => each.title === title).length > 1;
    return ofText(hasNamesake ? `${title}, ${momentTold(new Date(at))}` : title, scenario, text);
  });
  const listed = new Set(["", ...kept.map(({ id }) => id), ...ready.map(({ id }) => id)]);
  const earlier = games
    .filter(({ rulesId }) => !listed.has(rulesId) && listed.add(rulesId))
    .map(
      ({ gameId, rulesId, scenarioTitle, setup, createTime }): Source => ({
        label: `${scenarioTitle}, as in ${setup?.title} (${createTime && momentTold(timestampDate(createTime))})`,
        scenario: setup?.scenario ?? "",
        isSourceOf: (rules) => rules.rulesId === rulesId,
        fetch: () => rulesOfGame(gameId),
      }),
    );
  const shipped = ready.map(({ rules, text }) =>
    ofText(rules?.name ?? "", rules?.extends ?? "", text),
  );
  return [...own, ...earlier, ...shipped];
}
