import type { Kind } from "../device/alarms";

interface Words {
  tone: "plain" | "warning" | "bad";
  /** For its dialog. */
  title: string;
  headline: string;
  /** What it may mean, and what to do. */
  advice: string;
}

const LOSS_ADVICE = "The page now shows the game as the server has it.";

export const WORDS: Record<Kind, Words> = {
  rewrite: {
    tone: "bad",
    title: "History rewritten",
    headline: "The server has rewritten this game's history.",
    advice: `An honest server only ever adds to a game. ${LOSS_ADVICE} Show the other players.`,
  },
  rollback: {
    tone: "bad",
    title: "Game rolled back",
    headline: "The server has rolled this game back.",
    advice: `It may be running on an old copy of its files. ${LOSS_ADVICE} Ask whoever runs it before you play on.`,
  },
  restore: {
    tone: "warning",
    title: "Restored from a backup",
    headline: "This game was restored from a backup, and what came after that is lost.",
    advice: `That it was a backup is the server's own word. ${LOSS_ADVICE} Enter again whatever should count.`,
  },
  forgery: {
    tone: "bad",
    title: "Not sent by you",
    headline: "The record has a command in your name that this device did not send.",
    advice: "If it was not you, dispute it, and show the other players.",
  },
  unproven: {
    tone: "bad",
    title: "History not shown",
    headline: "The server has not shown that this game's history is unchanged.",
    advice: "Its files may be damaged, or may have been altered. Ask whoever runs it.",
  },
  key: {
    tone: "bad",
    title: "Another key",
    headline: "This game is now signed with another key, and the old key has not vouched for it.",
    advice:
      "Either the server lost its key, or another server has taken its place. Ask whoever runs it, and accept the new key only if they changed it.",
  },
  "new-server": {
    tone: "warning",
    title: "A new server",
    headline: "The server at this address is not the one that this device knew.",
    advice:
      "That is normal if it was set up afresh, or if another computer now has this address. Nothing is known to be wrong with this game.",
  },
  "vouched-key": {
    tone: "plain",
    title: "A new key",
    headline: "The server has a new key, and its old key vouches for it.",
    advice: "There is nothing that you need to do.",
  },
  "new-device": {
    tone: "warning",
    title: "Another device",
    headline: "Another device can now act as you in this game.",
    advice:
      "If it is yours, all is well. If not, somebody has your link, or whoever runs the server has added it: tell the other players, and ask the host to reissue your seat.",
  },
  gone: {
    tone: "bad",
    title: "Game gone",
    headline: "The server no longer shows this game, which you took part in.",
    advice:
      "It may have been restored from a backup that is older than the game or your place in it, or you may have been shut out. Ask whoever runs it.",
  },
  replaced: {
    tone: "warning",
    title: "A new server",
    headline: "The server at this address is a new one, and does not have this game.",
    advice:
      "That is normal if it was set up afresh, or if another computer now has this address. The game may be safe in the old server's files.",
  },
};
