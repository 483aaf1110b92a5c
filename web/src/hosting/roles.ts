import { Role } from "#pb/access";

const PLAYER = { role: Role.SEAT, noun: "player", may: "A player takes a seat and plays." };

export const ROLES = [
  PLAYER,
  {
    role: Role.SPECTATOR,
    noun: "spectator",
    may: "A spectator watches, even if the game is private.",
  },
  {
    role: Role.SCOREKEEPER,
    noun: "scorekeeper",
    may: "A scorekeeper reports what happens, for everybody.",
  },
  {
    role: Role.REFEREE,
    noun: "referee",
    may: "A referee sees every secret, and decides disputes.",
  },
  { role: Role.HOST, noun: "host", may: "A host invites people, and starts and ends the game." },
];

export function roleOf(role: Role) {
  return ROLES.find((each) => each.role === role) ?? PLAYER;
}
