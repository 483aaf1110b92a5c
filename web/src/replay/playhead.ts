import { useEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { Stage } from "#pb/views";
import { games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { insist, pause } from "../api/insist";
import type { Refusal } from "../api/refusal";
import { eventLink } from "../game/links";
import { useSession } from "../game/session";
import { isOver } from "../game/words";
import { go, route } from "../route";
import { type Course, useCourse } from "../standings/course";
import { Stretch } from "./Stretch";
import { type Scene, useScene } from "./scenes";
import { useSteps } from "./steps";
import { atChange, atNews, stopFrom, turnFrom } from "./stops";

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
  const stretch = useMemo(() => new Stretch(session.id), [session, sight]);
  const { at, here, setAt, missing } = usePlace(session.id, events);
  const { scene, refusal } = useScene(session, stretch, at);
  const { course } = useCourse();
  const opening = useOpening();
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState<Speed>(SPEEDS[1]);
  const steps = useSteps(here, setAt, (from, stops, options) =>
    stopFrom(stretch, { at: from, events, stops, isStop: atNews }, options),
  );
  const isShown = scene?.at === at;

  useEffect(() => {
    if (isPlaying && at >= events) return setPlaying(false);
    if (!isPlaying || !isShown) return;
    const controller = new AbortController();
    const { signal } = controller;
    const asked = { at, events, stops: speed.stops, isStop: atChange };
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

/** The event on show. The address leads it there, and then follows it. */
function usePlace(gameId: string, events: number) {
  const address = route.value;
  const asked = address.query.get("at");
  const named = /^[1-9]\d*$/.test(asked ?? "") ? Number(asked) : undefined;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const place = useRef({ address, wanted: named ?? events, timer: 0 }).current;
  if (address !== place.address) {
    clearTimeout(place.timer);
    Object.assign(place, { address, wanted: named ?? events, timer: 0 });
  }
  useEffect(() => () => clearTimeout(place.timer), []);

  function setAt(event: number) {
    place.wanted = event;
    redraw();
    place.timer ||= setTimeout(() => {
      place.timer = 0;
      if (route.peek() !== place.address) return;
      go(eventLink(gameId, place.wanted), { replace: true });
      place.address = route.peek();
    }, BETWEEN_ADDRESSES_MS);
  }

  const isMissing = asked !== null && (named === undefined || named > events);
  const here = () => Math.min(place.wanted, events);
  return { at: here(), here, setAt, missing: isMissing ? asked : undefined };
}
