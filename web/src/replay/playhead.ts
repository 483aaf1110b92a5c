import { useEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { Stage } from "#pb/views";
import { games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { insist, pause } from "../api/insist";
import type { Refusal } from "../api/refusal";
import { gameLink } from "../game/links";
import { useSession } from "../game/session";
import { isOver } from "../game/words";
import { go, route } from "../route";
import { type Course, useCourse } from "../standings/course";
import { isSuperseded } from "./corrected";
import { Stretch } from "./Stretch";
import { type Scene, useScene } from "./scenes";
import { useSteps } from "./steps";
import { atChange, atNews, type Stop, stopFrom, turnFrom } from "./stops";

export const SPEEDS = [
  { label: "Slow", ms: 1200, stops: 1 },
  { label: "Normal", ms: 350, stops: 1 },
  { label: "Fast", ms: 120, stops: 4 },
] as const;

type Speed = (typeof SPEEDS)[number];

/** Browsers refuse a page that rewrites its address many times a second. */
const BETWEEN_ADDRESSES_MS = 400;
const LONGEST_MUSTER = 1000;

export interface Playhead {
  at: number;
  events: number;
  course?: Course;
  /** It trails `at` while that is being fetched. */
  scene?: Scene;
  refusal?: Refusal;
  /** An event that the address named, and the game does not have. */
  missing?: string;
  asCorrected: boolean;
  setCorrected(asCorrected: boolean): void;
  isPlaying: boolean;
  speed: Speed;
  setSpeed(speed: Speed): void;
  toggle(): void;
  seek(event: number): void;
  step(way: 1 | -1): void;
  stepTurn(way: 1 | -1): void;
}

export function usePlayhead(): Playhead {
  const session = useSession();
  const { game, access } = session.state;
  const { events } = game;
  // What the reader may see of the past changes with their roles, and when the game ends.
  const sight = [isOver(game.stage), ...access.myGrants.map((grant) => grant.id)].join();
  const erasures = session.erasures.value;
  const stretch = useMemo(() => new Stretch(session.id), [session, sight, erasures]);
  const { at, here, setAt, missing, asCorrected, setCorrected } = usePlace(session.id, events);
  const { scene, refusal } = useScene(session, stretch, { at, asCorrected });
  const withALine =
    (isStop: Stop): Stop =>
    (entry, next) =>
      isStop(entry, next) && !(asCorrected && isSuperseded(entry));
  const { course } = useCourse();
  const opening = useOpening();
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState<Speed>(SPEEDS[1]);
  const steps = useSteps(here, setAt, (from, stops, options) =>
    stopFrom(stretch, { at: from, events, stops, isStop: withALine(atNews) }, options),
  );
  const isShown = scene?.at === at;

  useEffect(() => {
    if (isPlaying && at >= events) return setPlaying(false);
    if (!isPlaying || !isShown) return;
    const controller = new AbortController();
    const { signal } = controller;
    const asked = { at, events, stops: speed.stops, isStop: withALine(atChange) };
    const finding = insist((options) => stopFrom(stretch, asked, options), signal);
    Promise.all([finding, pause(speed.ms, signal)]).then(
      ([next]) => signal.aborted || setAt(next),
      () => signal.aborted || setPlaying(false),
    );
    return () => controller.abort();
  }, [at, isPlaying, isPlaying && isShown, speed, stretch]);

  function seek(event: number) {
    setPlaying(false);
    steps.forget();
    setAt(event);
  }

  return {
    ...{ at, events, course, scene, refusal, missing, isPlaying, speed, setSpeed, seek },
    ...{ asCorrected, setCorrected },
    toggle() {
      steps.forget();
      if (!isPlaying && at >= events) setAt(opening);
      setPlaying(!isPlaying);
    },
    step(way) {
      setPlaying(false);
      steps.take(way);
    },
    stepTurn: (way) => seek(turnFrom(course, here(), way, events)),
  };
}

/** Where playing starts over: after any muster, which has no map to watch. */
function useOpening(): number {
  const { id, state } = useSession();
  const until = Math.min(state.game.events, LONGEST_MUSTER);
  const asked = { gameId: id, until, kinds: ["started"], pageSize: 1 };
  const hasBegun = state.board && state.game.stage !== Stage.MUSTERING;
  const { value } = useQuery(hasBegun ? (options) => games.listEvents(asked, options) : undefined, [
    id,
  ]);
  return value?.entries[0]?.number ?? 1;
}

export function replayLink(gameId: string, at: number, asCorrected: boolean): string {
  return gameLink(gameId, "replay", { at, as: asCorrected ? "corrected" : undefined });
}

/** The event on show, and how. The address leads it there, and then follows it. */
function usePlace(gameId: string, events: number) {
  const address = route.value;
  const asked = address.query.get("at");
  const named = /^[1-9]\d*$/.test(asked ?? "") ? Number(asked) : undefined;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const asCorrected = address.query.get("as") === "corrected";
  const addressed = { address, wanted: named ?? events, asCorrected, timer: 0 };
  const place = useRef(addressed).current;
  if (address !== place.address) {
    clearTimeout(place.timer);
    Object.assign(place, addressed);
  }
  useEffect(() => () => clearTimeout(place.timer), []);

  function change(to: { wanted: number } | { asCorrected: boolean }) {
    Object.assign(place, to);
    redraw();
    place.timer ||= setTimeout(() => {
      place.timer = 0;
      if (route.peek() !== place.address) return;
      go(replayLink(gameId, place.wanted, place.asCorrected), { replace: true });
      place.address = route.peek();
    }, BETWEEN_ADDRESSES_MS);
  }

  const isMissing = asked !== null && (named === undefined || named > events);
  const here = () => Math.min(place.wanted, events);
  return {
    at: here(),
    here,
    setAt: (wanted: number) => change({ wanted }),
    asCorrected: place.asCorrected,
    setCorrected: (to: boolean) => change({ asCorrected: to }),
    missing: isMissing ? asked : undefined,
  };
}
