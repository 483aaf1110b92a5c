/** What each happening is called, and what is asked about it. Reports and remedies both use these. */

import { clone, create } from "@bufbuild/protobuf";
import { type Fact, FactSchema } from "#pb/facts";
import type { ScenarioInfo } from "#pb/league_service";
import { attackers, target } from "./attackers";
import { card } from "./card";
import { type Question, rarely } from "./question";
import {
  anybody,
  boxes,
  facing,
  figure,
  flag,
  ifKnown,
  player,
  roll,
  ship,
  text,
} from "./questions";
import { side } from "./side";

export type Kind = NonNullable<Fact["happening"]["case"]>;
export type Details<K extends Kind> = Extract<Fact["happening"], { case: K }>["value"];

export interface Form<M = object> {
  title: string;
  /** When it is reported. */
  when: string;
  questions: Question<M>[];
}

type Forms = { [K in Kind]: Form<Details<K>> };

function form<M>(title: string, when: string, ...questions: Question<NoInfer<M>>[]): Form<M> {
  return { title, when, questions };
}

const own = true;
const anyShip = ship("ship", "Ship");
const ownShip = ship("ship", "Ship", { own });
const prize = { suits: (each: { salvage?: object }) => each.salvage, none: "No prize is in play." };
const name = text("ship", "Ship's name", { needed: "Name the ship." });
const playerId = rarely(text("playerId", "Player id", { hint: "Who they are across games." }));
const fittings = [
  figure("mass", "Mass"),
  ifKnown("thrust", "Thrust"),
  flag("tug", "It can tow"),
] as const;

const shields: Question<{ shields: number; internals: number }> = {
  ...boxes("shields", "Shields"),
  missing: (value) => !value.shields && !value.internals && "Say how many boxes.",
};
const damage = [
  shields,
  boxes("internals", "Internals"),
  boxes("weapons", "Weapons", { hint: "among the internals" }),
] as const;

/** In the order in which they are offered. */
const FORMS: Forms = {
  hit: form(
    "Volley",
    "The boxes that one volley marked.",
    target,
    attackers,
    ...damage,
    rarely(boxes("overkill", "Overkill", { hint: "if the ship's boxes were not given" })),
  ),
  deal: form(
    "Turn up a card",
    "A derelict is first boarded, towed or hit. Leave out the figures to take the catalogue's.",
    card,
    figure("points", "Points"),
    rarely(text("ship", "Ship's name", { hint: "If not as on the card." })),
    ...fittings.map((each) => rarely<Details<"deal">>(each)),
  ),
  board: form(
    "Board",
    "Boarders hold a ship, with no enemy left aboard, or a team-mate hands it over.",
    anyShip,
    player("Who holds it"),
  ),
  contest: form(
    "Contest",
    "Boarders fought aboard this turn, and have not taken the ship.",
    anyShip,
    player("Whose boarders"),
  ),
  tow: form(
    "Tow",
    "A tug takes a ship in tow.",
    ship("ship", "Ship", prize),
    ship("tug", "Tug", { suits: (each) => each.tug, none: "No tug is in play." }),
  ),
  release: form(
    "Release",
    "A tow line is let go.",
    ship("ship", "Ship", {
      own,
      suits: (each) => each.towedBy || each.departure,
      none: "No ship is in tow.",
    }),
  ),
  retrieve: form(
    "Retrieve",
    "A prize leaves by its holder's own edge. Report a tow before its tug.",
    ship("ship", "Prize", { own, ...prize }),
  ),
  hullDamage: form(
    "Hull damage",
    "A ship loses hull boxes. Only insurance needs it.",
    ownShip,
    boxes("boxes", "Hull boxes", { needed: "Say how many boxes." }),
  ),
  automaton: form(
    "Roll for an automaton",
    "Its first boarders roll a die.",
    ship("ship", "Automaton", prize),
    player("Who boarded it"),
    roll,
  ),
  unlock: form(
    "Unlock weapons",
    "A prize crew breaks the weapons lock-out.",
    ship("ship", "Ship", { own, ...prize }),
  ),
  abandon: form("Abandon", "Nobody is left aboard.", ownShip),
  shuttle: form(
    "Shuttle kill",
    "A player destroys an enemy's shuttle.",
    player("Who did it", { own }),
  ),
  fighter: form(
    "Fighter kill",
    "A player destroys an enemy's fighter.",
    player("Who did it", { own }),
  ),
  chop: form("Chop Shop", "A ship flies into a Chop Shop.", ownShip),
  stuff: form(
    "Stuff",
    "A player shoves an enemy's ship into a Chop Shop.",
    anyShip,
    player("Who did it"),
  ),
  capture: form("Capture", "A player takes control of a ship.", anyShip, player("Who took it")),
  crippled: form("Crippled", "A ship is crippled.", ownShip),
  destroyed: form("Destroyed", "A ship is destroyed.", ownShip),
  selfDestruct: form("Self-destruct", "A ship blows itself up.", ownShip),
  disengage: form("Disengage", "A ship leaves the battle, and is nobody's prize.", ownShip),
  repair: form("Repair", "Boxes are restored. It changes no points.", ownShip, ...damage),
  move: form(
    "Move",
    "Where a ship is now. It changes no points.",
    ownShip,
    text("hex", "Hex", { hint: "Such as 0203.", needed: "Give the hex." }),
    facing,
  ),
  launch: form(
    "Launch a ship",
    "A player takes a new ship. A new name joins the game.",
    anybody,
    name,
    figure("bpv", "BPV", { needed: "Give its BPV." }),
    ifKnown("weapons", "Weapons", "If known, for the Legendary Gunner bonus."),
    ifKnown("boxes", "Boxes", "If known: the internals that it can take."),
    flag("pf", "It is a PF"),
    rarely(text("hex", "Hex", { hint: "Such as 0203." })),
    rarely(facing),
  ),
  insure: form(
    "Insure",
    "A side names the player who holds its insurance.",
    player("Player", { own }),
  ),
  join: form("Join", "A player sits down, or comes back.", anybody, playerId),
  leave: form(
    "Leave",
    "A player gets up. They keep their points, and their ships leave play.",
    player("Player", { own }),
  ),
  adjust: form(
    "Adjust points",
    "Points are given or taken by hand.",
    player("Player"),
    text("points", "Points", { hint: "Such as 5, or -2.5.", needed: "Give the points." }),
  ),
};

const PRIVATEER: Forms["launch"] = form(
  "Launch a ship",
  "A privateer enters. Only its points are needed.",
  anybody,
  name,
  figure("bpv", "Points", { needed: "Give its points." }),
  ifKnown("boxes", "Hull boxes", "For insurance."),
  ...fittings,
);

const TAKING_A_SIDE: Forms["join"] = form(
  "Take a side",
  "A player sits down, on a side.",
  anybody,
  side,
  playerId,
);

/** The one place where a form is parted from the type of its message. */
export function formOf(kind: Kind, scenario: ScenarioInfo): Form {
  const forms: Forms = { ...FORMS };
  if (scenario.system === "thrust") forms.launch = PRIVATEER;
  if (scenario.musters) forms.join = TAKING_A_SIDE;
  return forms[kind] as Form;
}

export function kindsOf(scenario: ScenarioInfo): Kind[] {
  const listed = FactSchema.fields.filter((field) => scenario.happenings.includes(field.name));
  return (Object.keys(FORMS) as Kind[]).filter((kind) =>
    listed.some((field) => field.localName === kind),
  );
}

/** A form as it opens. If it asks for a player, that is `seat` until they say otherwise. */
export function newFact<K extends Kind>(kind: K, given: Partial<Details<K>> = {}, seat = ""): Fact {
  const value = { player: seat, attackers: [{ player: seat }], ...given };
  return create(FactSchema, { happening: { case: kind, value } as Fact["happening"] });
}

/** The same form for another player on this device, who takes the first one's place in it. */
export function handedOver(fact: Fact, from: string, to: string): Fact {
  const handed = clone(FactSchema, fact);
  const { case: kind, value } = handed.happening;
  const parts = kind === "hit" ? value.attackers : value && "player" in value ? [value] : [];
  const [only] = parts;
  if (parts.length === 1 && only?.player === from) only.player = to;
  return handed;
}

/** The first thing still to be filled in, if any. */
export function missingFrom({ happening }: Fact, scenario: ScenarioInfo): string | undefined {
  if (!happening.case) return "Choose what happened.";
  const { questions } = formOf(happening.case, scenario);
  return questions.map((each) => each.missing?.(happening.value)).find(Boolean) || undefined;
}
