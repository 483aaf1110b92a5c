import "./explanation.css";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Explanation as Account } from "#pb/audit_service";
import type { AwardView, FactView, SideStanding, Standing } from "#pb/views";
import { audit, games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { eventLink } from "../game/links";
import { Player } from "../game/players";
import { useSession } from "../game/session";
import { count, pointsTold, signed } from "../game/words";
import { LineLinks } from "../log/LineLinks";
import { stampTold } from "../log/times";
import { Dialog } from "../ui/Dialog";
import { Empty, Loading, Refused } from "../ui/notices";
import { Pager, usePaging } from "./Pager";

/** An award or a fact, or a total: now, or as it was just after the event `at`. */
export type About = { event: number } | { player: string; at?: number } | Pool;

interface Pool {
  side: SideStanding;
  players: readonly Standing[];
  at?: number;
}

/** Whether past totals are shown with every later correction. */
export const AsCorrected = createContext(false);

export function Explanation({ about }: { about: About }) {
  if ("side" in about) return <OfPool {...about} />;
  const key = JSON.stringify(about);
  return "event" in about ? <OfEvent key={key} {...about} /> : <OfTotal key={key} {...about} />;
}

function titleOf(about: About): string {
  if ("event" in about) return "Why these points";
  return `${"side" in about ? about.side.name : about.player}'s points`;
}

export function ExplanationDialog({ about, onClose }: { about: About; onClose: () => void }) {
  useEffect(() => {
    addEventListener("hashchange", onClose);
    return () => removeEventListener("hashchange", onClose);
  }, [onClose]);
  return (
    <Dialog title={titleOf(about)} onClose={onClose}>
      <Explanation about={about} />
    </Dialog>
  );
}

/** `told` is a line that stands just above it, and need not be repeated. */
function OfEvent({ event, told }: { event: number; told?: string }) {
  const session = useSession();
  const paging = usePaging();
  const correction = session.recent.value.findLast((each) => each.kind === "rescored")?.number;
  const { value, refusal, isCurrent } = useQuery(
    (options) =>
      audit.explain(
        { gameId: session.id, about: { case: "event", value: event }, ...paging.asked },
        options,
      ),
    [paging.asked.pageToken, correction],
  );
  if (!value) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  return (
    <div class="stack explanation">
      {value.explanations.length === 0 && <Empty>It earned no points.</Empty>}
      {value.explanations.map((account) => (
        <Evidence key={account.payments[0]?.event} account={account} told={told} />
      ))}
      <Pager paging={paging} next={value.nextPageToken} busy={!isCurrent} />
    </div>
  );
}

/** A total is the sum of its awards, corrections included. Each one's evidence comes when asked. */
function OfTotal({ player, at }: { player: string; at?: number }) {
  const session = useSession();
  const paging = usePaging();
  const total = session.state.game.players.find((each) => each.name === player)?.total;
  const asCorrected = useContext(AsCorrected);
  const point = at ? { place: { case: "event" as const, value: at }, asCorrected } : undefined;
  const { value, refusal, isCurrent } = useQuery(
    (options) =>
      games.listAwards({ gameId: session.id, player, at: point, ...paging.asked }, options),
    [paging.asked.pageToken, total],
  );
  if (!value) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  if (!value.awards.length) return <Empty>No points yet.</Empty>;
  return (
    <div class="stack explanation">
      <p class="muted">
        {at
          ? `The awards up to event ${at}${asCorrected ? ", as corrected" : ""}.`
          : `These awards add up to ${total}.`}{" "}
        Open one to see why.
      </p>
      <div>
        {value.awards.map((award) => (
          <Unfolding key={award.event || award.explanation} summary={<AwardLine view={award} />}>
            <OfEvent event={award.event || (award.award?.fact ?? 0)} told={award.explanation} />
          </Unfolding>
        ))}
      </div>
      <Pager paging={paging} next={value.nextPageToken} busy={!isCurrent} />
    </div>
  );
}

function OfPool({ side, players, at }: Pool) {
  const members = players.filter((each) => side.players.includes(each.name));
  return (
    <div class="stack explanation">
      <p class="muted">
        Its players' points add up to {pointsTold(side.total)}. Open one to see why.
      </p>
      <div>
        {members.map(({ name, total }) => (
          <Unfolding
            key={name}
            summary={
              <span class="explanation-line">
                <Player name={name} />
                <strong class="number">{pointsTold(total)}</strong>
              </span>
            }
          >
            <OfTotal player={name} at={at} />
          </Unfolding>
        ))}
      </div>
    </div>
  );
}

function Unfolding(props: { summary: ComponentChildren; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="explanation-award" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children}
    </details>
  );
}

function AwardLine({ view }: { view: AwardView }) {
  return (
    <span class="explanation-line">
      <span>{view.explanation}</span>
      <strong class="number">{signed(view.award?.points ?? "0")}</strong>
    </span>
  );
}

function Evidence({ account, told }: { account: Account; told?: string }) {
  const { award, payments, reasons } = account;
  const [earner, ...others] = account.facts;
  return (
    <section class="stack">
      {(!award || award.explanation !== told) && (
        <div class="explanation-head">
          {award ? <AwardLine view={award} /> : "A correction took this award back."}
        </div>
      )}
      {reasons.length > 0 && (
        <ul>
          {reasons.map((reason) => (
            <li key={reason}>{reason}</li>
          ))}
        </ul>
      )}
      {earner && <Fact view={earner} />}
      {others.length > 0 && (
        <details>
          <summary>It also rests on {count(others.length, "fact")}</summary>
          <div class="stack">
            {others.map((view) => (
              <Fact key={view.fact?.id} view={view} />
            ))}
          </div>
        </details>
      )}
      {payments.length > 1 && (
        <details>
          <summary>Corrected {count(payments.length - 1, "time")}</summary>
          {payments.map((view) => (
            <AwardLine key={view.event} view={view} />
          ))}
        </details>
      )}
      <div class="row">{payments[0] && <LineLinks event={payments[0].event} />}</div>
    </section>
  );
}

function Fact({ view }: { view: FactView }) {
  const { id } = useSession();
  return (
    <div class="explanation-fact">
      <a href={eventLink(id, view.fact?.id ?? 1)}>{view.text}</a>{" "}
      {view.struck && <span class="tag">Struck out</span>}
      {view.trail.map(({ number, time, text }, step) => (
        <small key={number}>
          <bdi>{view.credits[step]}</bdi>, {stampTold(time)}
          {view.trail.length > 1 && `: ${text}`}
        </small>
      ))}
    </div>
  );
}
