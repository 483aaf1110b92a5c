/** One game, kept up to date by one stream. It only ever fetches the present and the latest lines. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { CallOptions } from "@connectrpc/connect";
import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Role } from "#pb/access";
import type { CommandSchema } from "#pb/commands";
import type {
  GetGameResponse,
  SubmitCommandRequest,
  SubmitCommandResponse,
} from "#pb/game_service";
import type { ScenarioInfo } from "#pb/league_service";
import type { BoardView, Entry, GameSummary, Receipt } from "#pb/views";
import { allEvents, games, league } from "../api/clients";
import { backOff, insist, pause, reachable } from "../api/insist";
import { keep, kept } from "../api/kept";
import { forgetTalk } from "../api/memory";
import { Refusal } from "../api/refusal";
import { claimStream, mayStream, releaseStream } from "../api/streams";
import { noteLines } from "../device/witness";
import { beyond, noteShown, send } from "../outbox/outbox";
import { withoutErased } from "../talk/erased";

const RECENT_EVENTS = 300;
const SILENCE_MS = 40_000;
const POLL_MS = 2000;
const HIDDEN_POLL_MS = 15_000;
const BETWEEN_REFRESHES_MS = 80;

export type CommandInit = MessageInitShape<typeof CommandSchema>;

export interface State {
  access: GetGameResponse;
  game: GameSummary;
  scenario: ScenarioInfo;
  /** Of a refereed game. */
  board?: BoardView;
}

/** A stream fails before it has caught up, is lost afterwards, or is left as soon as it has. */
type Ending = "failed" | "lost" | "left";

/** Whose seat was chosen, and which was then the latest. Whoever joins later is chosen instead. */
interface Choice {
  seat: string;
  latest?: string;
}

/** The latest lines of the games that were left, in case one is opened again while offline. */
const lastLines = new Map<string, readonly Entry[]>();

export class Session {
  readonly loaded = signal<State | undefined>(undefined);
  /** Why the game cannot be followed at all. */
  readonly refusal = signal<Refusal | undefined>(undefined);
  /** The latest events, oldest first. */
  readonly recent = signal<readonly Entry[]>([]);
  /** It rises when talk may have been erased. Whatever keeps entries then reads them again. */
  readonly erasures = signal(0);
  /** The messages that this page erased after it was shut out, of which no event will tell it. */
  readonly erasedUnseen: number[] = [];
  /** The seats that this browser holds, the latest last. */
  readonly seats = computed(() =>
    this.state.access.myGrants.filter((each) => each.role === Role.SEAT).map((each) => each.name),
  );

  /** Which of those it has chosen to speak for. The choice outlasts a reload. */
  readonly chosenSeat = signal("");
  /** The seat that reports, talks and disputes, unless a command names another. */
  readonly seat = computed(() => {
    const seats = this.seats.value;
    return seats.find((name) => name === this.chosenSeat.value) ?? seats.at(-1);
  });

  private readonly closing = new AbortController();
  private readonly arrived: Entry[] = [];
  private refreshing?: Promise<void>;
  private isStale = false;

  constructor(readonly id: string) {
    const attend = () => claimStream({ urgent: true });
    attend();
    addEventListener("focus", attend, this.closing);
    addEventListener("pagehide", releaseStream, this.closing);
    document.addEventListener("visibilitychange", attend, this.closing);
    this.chosenSeat.subscribe((seat) => {
      if (seat) keep(`seat.${id}`, { seat, latest: this.seats.peek().at(-1) } satisfies Choice);
    });
    this.follow().catch((error) => this.giveUp(error));
  }

  close(): void {
    this.closing.abort();
    releaseStream();
    lastLines.set(this.id, this.recent.peek());
  }

  /** Screens are only shown once there is one. Whatever reads it is drawn again when it changes. */
  get state(): State {
    const state = this.loaded.value;
    if (!state) throw new Error("The game has not loaded.");
    return state;
  }

  /** The commands from this browser that `state` does not show yet, oldest first. */
  get unshown(): SubmitCommandRequest[] {
    return beyond(this.id, this.state.game.events);
  }

  holds(...roles: Role[]): boolean {
    return this.state.access.myGrants.some((grant) => roles.includes(grant.role));
  }

  /**
   * It is stored exactly once or refused, and by then `state` shows what it did. `drafts` are the
   * keys of what it was made from, which are forgotten once it is stored.
   */
  async send(
    command: CommandInit,
    seat = "",
    confirmed = false,
    drafts: readonly string[] = [],
  ): Promise<SubmitCommandResponse> {
    try {
      const answer = await send(this.addressed(command, seat, confirmed), drafts);
      await this.reach(answer.receipt);
      if (command.kind?.case === "erase" && this.state.game.asItWas) {
        this.erasedUnseen.push(command.kind.value.event ?? 0);
        this.forgetErased();
      }
      return answer;
    } catch (error) {
      // What refused it may also take its form away, as the end of the game does.
      await this.refresh();
      setTimeout(() => Refusal.from(error).onMissed?.());
      throw error;
    }
  }

  /** Until `state` shows what a call did. */
  async reach(receipt: Receipt | undefined): Promise<void> {
    const events = receipt?.head?.events ?? 0;
    while (this.wholeUntil < events && !this.closing.signal.aborted) await this.refresh();
  }

  /** The grants are read before the board, so they can be the older. */
  private get wholeUntil(): number {
    return this.state.access.game?.events ?? 0;
  }

  /** What a command would do. */
  tryOut(command: CommandInit, seat: string, confirmed: boolean, options: CallOptions) {
    const asked = { ...this.addressed(command, seat, confirmed), validateOnly: true };
    return games.submitCommand(asked, options);
  }

  /** A token that holds several seats must say which one a command is for. */
  private addressed(command: CommandInit, named: string, confirmed: boolean) {
    const seat = named || (this.seats.value.length > 1 ? this.seat.value : "");
    const isTimed = command.kind?.case === "report" || command.kind?.case === "setClock";
    const seenClock = isTimed ? this.state.game.clock : undefined;
    return { gameId: this.id, command, seat, confirmed, seenClock };
  }

  /** However many ask at once, the game is read at most once more. */
  refresh(): Promise<void> {
    this.isStale = true;
    this.refreshing ??= this.load().catch((error) => this.giveUp(error));
    return this.refreshing;
  }

  private async load(): Promise<void> {
    try {
      await this.loadOnce();
      if (this.isStale) {
        await pause(BETWEEN_REFRESHES_MS, this.closing.signal);
        await this.loadOnce();
      }
    } finally {
      this.refreshing = undefined;
    }
    if (this.isStale) this.refresh();
  }

  private async loadOnce(): Promise<void> {
    this.isStale = false;
    const meanwhile = (earlier: State) => {
      if (this.loaded.peek()) return;
      this.recent.value = lastLines.get(this.id) ?? [];
      this.show(earlier);
    };
    this.show(await insist((options) => this.read(options), this.closing.signal, meanwhile));
    noteShown(this.id, this.state.game.events);
    if (this.wholeUntil < this.state.game.events) this.isStale = true;
  }

  private show(state: State): void {
    const choice = this.loaded.peek() ? undefined : kept<Choice>(`seat.${this.id}`);
    this.loaded.value = state;
    if (choice && choice.latest === this.seats.value.at(-1)) this.chosenSeat.value = choice.seat;
  }

  private async read(options: CallOptions): Promise<State> {
    const asked = { gameId: this.id };
    const describe = async () => (await league.listScenarios(asked, options)).scenarios[0];
    const [access, known] = await Promise.all([
      games.getGame(asked, options),
      this.loaded.peek()?.scenario ?? describe(),
    ]);
    const isRefereed = access.game?.setup?.refereed;
    const board = isRefereed ? (await games.getBoard(asked, options)).view : undefined;
    const game = board?.game ?? access.game;
    const scenario = known?.rulesId === game?.rulesId ? known : await describe();
    if (!game || !scenario) throw new Refusal("This server does not know the game's scenario.");
    return { access, game, scenario, board };
  }

  private giveUp(error: unknown): void {
    if (!this.closing.signal.aborted) this.refusal.value = Refusal.from(error);
    this.close();
  }

  /** A window that may not stay on a stream opens one now and then, just to catch up. */
  private async follow(): Promise<void> {
    const { signal } = this.closing;
    let ending: Ending = "failed";
    for (let failures = 0; !signal.aborted; failures++) {
      if (ending !== "left") await this.refresh();
      if (signal.aborted) return;
      claimStream({ urgent: false });
      ending = await this.watch();
      if (ending !== "failed") failures = 0;
      // A stream of the past ends at once, and is opened again only in case they are let back in.
      if (document.hidden || this.state.game.asItWas) await pause(HIDDEN_POLL_MS, signal);
      else await (ending === "left" ? pause(POLL_MS, signal) : backOff(failures, signal));
    }
  }

  private async watch(): Promise<Ending> {
    const stream = new AbortController();
    const cut = () => stream.abort();
    let ending: Ending = "failed";
    let silence = setTimeout(cut, SILENCE_MS);
    this.closing.signal.addEventListener("abort", cut, stream);
    document.addEventListener("visibilitychange", cut, stream);
    addEventListener("online", cut, stream);
    const stopListening = mayStream.subscribe((may) => may || ending === "failed" || cut());
    try {
      const asked = { gameId: this.id, after: await this.catchUp(stream.signal) };
      for await (const { kind } of games.watchGame(asked, { signal: stream.signal })) {
        clearTimeout(silence);
        silence = setTimeout(cut, SILENCE_MS);
        if (kind.case === "entry") this.add(kind.value);
        else ending = mayStream.value ? "lost" : "left";
        if (ending === "left") break;
      }
    } catch (error) {
      // If it is more than a lost connection, the next read of the game says so.
      if (!stream.signal.aborted && !Refusal.from(error).reason) reachable.value = false;
    }
    clearTimeout(silence);
    stopListening();
    cut();
    this.showArrived();
    return ending;
  }

  /** Whoever was away for long gets the latest lines, and not all that they missed. */
  private async catchUp(abort: AbortSignal): Promise<number> {
    const { events } = this.state.game;
    const last = this.recent.value.at(-1)?.number ?? 0;
    if (last && last <= events && events - last < RECENT_EVENTS) return last;
    const after = Math.max(events - RECENT_EVENTS, 0);
    this.recent.value = await allEvents(
      { gameId: this.id, after, until: events },
      { signal: abort },
    );
    if (last || lastLines.has(this.id)) this.forgetErased();
    noteLines(this.id, this.recent.value);
    return this.recent.value.at(-1)?.number ?? after;
  }

  private forgetErased(): void {
    this.recent.value = withoutErased(this.recent.value, this.erasedUnseen);
    lastLines.delete(this.id);
    forgetTalk();
    this.erasures.value++;
  }

  /** A command's entries come in a burst, and the page is drawn once for them all. */
  private add(entry: Entry): void {
    if (this.arrived.push(entry) === 1) setTimeout(() => this.showArrived());
  }

  private showArrived(): void {
    const last = this.arrived.at(-1);
    if (!last) return;
    const news = this.arrived.splice(0);
    this.recent.value = [...this.recent.value, ...news].slice(-RECENT_EVENTS);
    if (news.some((each) => each.kind === "talk-erased")) this.forgetErased();
    if (last.number > this.state.game.events) this.refresh();
  }
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("This screen belongs inside a game.");
  return session;
}
