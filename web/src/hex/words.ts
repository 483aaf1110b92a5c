import type { HexDesign, Refit } from "#pb/hex_design";
import { Load, Mission } from "#pb/hex_energy";
import { Terrain } from "#pb/hex_space";
import { capital, listed } from "../game/words";
import { entry, grouped } from "../lists";

export const LOADS: Record<Load, string> = {
  [Load.UNSPECIFIED]: "standard",
  [Load.OVERLOAD]: "overload",
  [Load.PROXIMITY]: "proximity fuse",
  [Load.SUICIDE]: "suicide overload",
  [Load.ENVELOPING]: "enveloping",
  [Load.DELAYED]: "delayed",
  [Load.SHOTGUN]: "shotgun",
};

export const MISSIONS: Record<Mission, string> = {
  [Mission.UNSPECIFIED]: "piloted",
  [Mission.SUICIDE]: "suicide shuttle",
  [Mission.SCATTER_PACK]: "scatter-pack",
  [Mission.WEASEL]: "wild weasel",
};

export const TERRAINS: Record<Terrain, string> = {
  [Terrain.UNSPECIFIED]: "web",
  [Terrain.ASTEROIDS]: "asteroids",
  [Terrain.HEAT]: "heat",
  [Terrain.DRAG]: "drag",
  [Terrain.DUST]: "dust",
  [Terrain.NEBULA]: "nebula",
  [Terrain.RADIATION]: "radiation",
};

const BOXES = { apr: "APR", awr: "AWR", uim: "UIM", derfacs: "DERFACS", excess: "Excess damage" };

/** Of a kind of box. A weapon's name stays as it is. */
export function boxTold(box: string): string {
  return entry(BOXES, box) ?? (/[a-z]\d+$/.test(box) ? box : capital(box.replaceAll("-", " ")));
}

/** Such as "Plasma-G". */
export function weaponTold(kind: string): string {
  if (kind === "esg" || kind === "ppd") return kind.toUpperCase();
  return capital(kind.replace(/-[a-z]$/, (letter) => letter.toUpperCase()));
}

/** The kind, if the rules have it. A design's own weapon may be called anything, so is not. */
export function builtIn(design: HexDesign | undefined, kind = ""): string {
  const own = design?.ownWeapons.find((each) => each.name === kind);
  return own ? (own.capacitor ? "phaser" : "") : kind;
}

export function tickTold(tick: number, turnLength: number): string {
  return `${Math.floor((tick - 1) / turnLength) + 1}.${((tick - 1) % turnLength) + 1}`;
}

export function refitTold(refit: Refit): string {
  const more = (number: number) => (number < 0 ? `−${-number}` : `+${number}`);
  return phrases(
    `${more(refit.bpv)} BPV`,
    refit.shields.some(Boolean) && `shields ${refit.shields.map(more).join(" ")}`,
    ...Object.entries(refit.boxes).map(([box, boxes]) => `${more(boxes)} ${boxTold(box)}`),
    refit.remove.length && `removes ${listed(refit.remove)}`,
    ...grouped(refit.weapons, (each) => `${weaponTold(each.kind)} ${each.arc}`).map(
      ([kind, alike]) => `adds ${alike.length} ${kind}`,
    ),
  ).join(" · ");
}

/** Those that apply. */
export function phrases(...all: (string | number | false | undefined)[]): string[] {
  return all.filter((each): each is string => typeof each === "string" && each !== "");
}

/** Energy travels as text: "2", "1.5" or "2/3". */
export function amount(text: string | undefined): number {
  const [above = "", below = "1"] = (text ?? "").split("/");
  const value = Number(above) / Number(below);
  return Number.isFinite(value) ? value : 0;
}

/** As the API takes it. */
export function spelled(energy: number): string {
  const isWhole = (number: number) => Math.abs(number - Math.round(number)) < 1e-6;
  const parts = isWhole(energy * 100) ? 0 : [3, 6, 12, 15, 30, 60].find((n) => isWhole(energy * n));
  return parts ? `${Math.round(energy * parts)}/${parts}` : String(+energy.toFixed(2));
}

const FRACTIONS = { "1/3": "⅓", "2/3": "⅔", "1/6": "⅙", "5/6": "⅚" };

/** As people write it: "2", "1.5", "2⅓" or "2 8/15". */
export function figure(energy: string | number | undefined): string {
  const exact = spelled(typeof energy === "number" ? energy : amount(energy));
  const [above = 0, below] = exact.split("/").map(Number);
  if (!below) return exact;
  const [whole, part] = [Math.trunc(above / below) || "", `${above % below}/${below}`];
  return `${whole}${entry(FRACTIONS, part) ?? ` ${part}`}`.trim();
}

/** What somebody typed, as the API takes it. What is no figure is left for the server to refuse. */
export function fromFigure(typed: string): string {
  const plain = typed.replace(/[¼-¾⅐-⅞]/, (sign) => ` ${sign.normalize("NFKD").replace("⁄", "/")}`);
  const [, whole, part] = plain.trim().match(/^(\d+) +(\d+\/[1-9]\d*)$/) ?? [];
  return part ? spelled(Number(whole) + amount(part)) : plain.trim().replace(",", ".");
}
