/** A remedy while it is being written. */

import { create } from "@bufbuild/protobuf";
import { type Amendment, AmendmentSchema } from "#pb/corrections";
import type { Fact } from "#pb/facts";
import type { ScenarioInfo } from "#pb/league_service";
import type { FactView } from "#pb/views";
import { missingFrom } from "../score/facts/happenings";

export type Change =
  | { case: "correct"; was?: FactView; fact?: Fact; before?: number }
  | { case: "strike"; was?: FactView }
  | { case: "add"; fact?: Fact; before?: number }
  | { case: "ruling"; name?: string; value?: string }
  | { case: "rules"; to?: ScenarioInfo }
  | { case: "adjust"; player?: string; points?: string; reason?: string }
  | { case: "rename" | "merge" | "remove"; player?: string; to?: string };

export const PLAYER_CHANGES = ["rename", "merge", "remove"] as const;

export const CHANGES: Record<Change["case"], string> = {
  correct: "Correct a fact",
  strike: "Strike out a fact",
  add: "Add a fact",
  ruling: "Change a ruling",
  rules: "Use other rules",
  adjust: "Adjust by hand",
  rename: "Rename a player",
  merge: "Merge two players",
  remove: "Remove a player",
};

/** The amendment or, if it is not yet whole, what is still to be filled in. */
export function amendmentOf(change: Change, scenario: ScenarioInfo): Amendment | string {
  switch (change.case) {
    case "correct":
    case "add": {
      const { fact, before } = change;
      if (!fact) return change.case === "add" ? "Choose what happened." : "Choose the fact.";
      const asOf = "was" in change ? change.was?.trail.at(-1)?.number : 0;
      return (
        missingFrom(fact, scenario) ??
        create(AmendmentSchema, { change: { case: change.case, value: { fact, before } }, asOf })
      );
    }
    case "strike": {
      const value = change.was?.fact?.id;
      return value
        ? create(AmendmentSchema, { change: { case: "strike", value } })
        : "Choose the fact.";
    }
    case "ruling": {
      const { name, value } = change;
      if (!name) return "Choose the ruling or the number.";
      return value?.trim()
        ? create(AmendmentSchema, { change: { case: "ruling", value: { name, value } } })
        : "Say what it should be.";
    }
    case "rules":
      return change.to && change.to.rules !== scenario.rules
        ? create(AmendmentSchema, { change: { case: "rules", value: change.to.rules } })
        : "Choose other rules, load a file or change these.";
    case "rename":
    case "merge": {
      const { player, to } = change;
      if (!player) return "Choose the player.";
      if (!to?.trim())
        return change.case === "rename" ? "Give the right name." : "Choose who they are.";
      return create(AmendmentSchema, { change: { case: change.case, value: { player, to } } });
    }
    case "remove":
      return change.player
        ? create(AmendmentSchema, { change: { case: "remove", value: change.player } })
        : "Choose the player.";
    case "adjust": {
      const { player, points, reason } = change;
      if (!player || !points || !reason) return "Say whose points, how many, and why.";
      return create(AmendmentSchema, {
        change: { case: "adjust", value: { player, points, reason } },
      });
    }
  }
}
