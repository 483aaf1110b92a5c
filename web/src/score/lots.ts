import type { Receipt } from "#pb/views";
import { randomId } from "../api/clients";
import type { Session } from "../game/session";

/** Draw `count` of the choices, or of the players, with the game's dice. 0 orders them all. */
export async function drawLots(
  session: Session,
  purpose: string,
  choices: string[] = [],
  count = 0,
): Promise<string[]> {
  await fetchDice(session);
  const lots = { purpose, choices, count, entropy: randomId() };
  const { receipt } = await session.send({ kind: { case: "drawLots", value: lots } });
  return drawnIn(receipt);
}

export function drawnIn(receipt: Receipt | undefined): string[] {
  const drawn = receipt?.entries.at(-1)?.event?.kind;
  return drawn?.case === "lotsDrawn" ? drawn.value.drawn : [];
}

async function fetchDice(session: Session): Promise<void> {
  const hasDice = () => !!session.state.access.diceCommitment;
  if (hasDice()) return;
  try {
    await session.send({ kind: { case: "fetchDice", value: {} } });
  } catch (refusal) {
    // Somebody else may have fetched them a moment ago.
    await session.refresh();
    if (!hasDice()) throw refusal;
  }
}
