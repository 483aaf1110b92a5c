import "./disputes.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { DisputeView } from "#pb/views";
import { caseLink, disputeLink, disputesLink } from "../game/links";
import { isByVote, isPlayable, mayDispute } from "../game/rights";
import { useSession } from "../game/session";
import { route } from "../route";
import { rulingNamed } from "../rules/readings";
import { SCORING } from "../score/latest";
import { Empty, Loading, Notice, Refused } from "../ui/notices";
import { Audit } from "./Audit";
import { Case } from "./Case";
import { changeOfRuling } from "./ChangeFields";
import { PLAYER_CHANGES } from "./changes";
import { useDisputes } from "./hooks";
import { FromLine, Raise } from "./Raise";
import { Rulings } from "./Rulings";
import { speaker, verdictTold } from "./Trail";

export function Disputes() {
  const session = useSession();
  const { query } = route.value;
  const place = query.toString();
  useEffect(() => scrollTo(0, 0), [place]);
  const ruling = rulingNamed(session.state, query.get("ruling") ?? "");
  const number = (name: string) => Number.parseInt(query.get(name) ?? "", 10) || 0;
  const mending = ([...PLAYER_CHANGES, "rules"] as const).find(
    (each) => each === query.get("remedy"),
  );
  const view = query.has("dispute") ? (
    <OneDispute id={number("dispute")} />
  ) : query.has("about") ? (
    <FromLine line={number("about")} />
  ) : query.has("remedy") ? (
    <Raise
      about={{ case: "other", value: true }}
      start={
        mending === "rules"
          ? { case: mending }
          : mending && { case: mending, player: query.get("player") ?? "" }
      }
    />
  ) : (
    ruling && (
      <Raise
        about={{ case: "ruling", value: ruling.name }}
        start={changeOfRuling(session.state, ruling.name, query.get("value"))}
      />
    )
  );
  return view ? <Inner key={place}>{view}</Inner> : <Overview />;
}

function Inner({ children }: { children: ComponentChildren }) {
  return (
    <div class="page narrow dispute-page">
      <a class="button quiet dispute-back" href={disputesLink(useSession().id)}>
        <span aria-hidden="true">←</span> All disputes
      </a>
      {children}
    </div>
  );
}

function OneDispute({ id }: { id: number }) {
  const isOpen = useSession().state.game.openDisputes.includes(id);
  // Any new fact or correction may make a proposal stale.
  const { value, refusal, isCurrent } = useDisputes(isOpen, isOpen ? SCORING : []);
  const found = value?.find((each) => each.dispute?.id === id);
  // As it closes, it drops out of the open ones a moment before the closed ones are read.
  const shown = useRef(found);
  shown.current = found ?? shown.current;
  if (shown.current?.dispute) return <Case view={shown.current} dispute={shown.current.dispute} />;
  if (refusal) return <Refused refusal={refusal} />;
  return isCurrent && !isOpen ? (
    <Notice tone="bad">This game has no such dispute.</Notice>
  ) : (
    <Loading />
  );
}

function Overview() {
  const session = useSession();
  const { value, refusal } = useDisputes(false);
  const byVote = isByVote(session);
  const latestFirst = [...(value ?? [])].reverse();
  const closed = latestFirst.filter((each) => each.verdict);
  const open = latestFirst.filter((each) => !each.verdict);
  return (
    <div class="page dispute-page">
      <div class="columns" style={{ "--column": "360px" }}>
        <div class="stack">
          <section class="card" aria-label="Disputes">
            <header class="row spread">
              <h2>Disputes</h2>
              {mayDispute(session) && (
                <a class="button primary" href={disputeLink(session.id, 0)}>
                  Raise a dispute
                </a>
              )}
            </header>
            {!value && (refusal ? <Refused refusal={refusal} /> : <Loading />)}
            {value && !open.length && (
              <Empty>
                No dispute is open. {isPlayable(session) && "Any line of the log can be disputed."}
              </Empty>
            )}
            <List label="Open disputes" disputes={open} />
            <small>
              {byVote ? "The players decide them, by vote." : "The host or a referee decides them."}
            </small>
            {closed.length > 0 && <h3>Closed</h3>}
            <List label="Closed disputes" disputes={closed} />
          </section>
          <Rulings />
        </div>
        <Audit />
      </div>
    </div>
  );
}

function List({ label, disputes }: { label: string; disputes: DisputeView[] }) {
  const gameId = useSession().id;
  if (!disputes.length) return null;
  return (
    <ul class="dispute-choices" aria-label={label}>
      {disputes.map(({ dispute, verdict }) => (
        <li key={dispute?.id}>
          <a class="button" href={caseLink(gameId, dispute?.id ?? 0)}>
            <span>
              <bdi>{dispute?.reason}</bdi>
              <small>
                Dispute {dispute?.id}, raised by <bdi>{speaker(dispute?.opener)}</bdi>
              </small>
            </span>
            <span class="tag" data-verdict={verdictTold(verdict)}>
              {verdictTold(verdict)}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
