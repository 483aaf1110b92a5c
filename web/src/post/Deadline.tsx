import "./post.css";
import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { Wait } from "#pb/pacing";
import { durationTold, HOUR, momentTold, useSecondsUntil } from "./time";

/** It shows nothing for a wait that may last for ever. */
export function Deadline({ wait }: { wait?: Wait }) {
  if (wait?.paused) {
    const left = wait.secondsLeft > 0 && `, with ${durationTold(wait.secondsLeft)} left`;
    return <span>Deadlines are paused{left}</span>;
  }
  return wait?.deadline ? <Countdown due={timestampDate(wait.deadline)} /> : null;
}

/** A moment in the reader's time zone, and how long is left. */
export function Countdown({ due, lead = "Due" }: { due: Date; lead?: string }) {
  const left = useSecondsUntil(due);
  return (
    <span>
      {lead} <time dateTime={due.toISOString()}>{momentTold(due)}</time>{" "}
      <span role="timer" aria-live="off" class={left < HOUR ? "post-left soon" : "post-left"}>
        {left > 0 ? `(${durationTold(left)} left)` : "(time is up)"}
      </span>
    </span>
  );
}
