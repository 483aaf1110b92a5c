import { create, toJsonString } from "@bufbuild/protobuf";
import { CommandSchema } from "#pb/commands";
import type { Receipt } from "#pb/views";
import { type Query, TYPING_MS, useQuery } from "../api/hooks";
import { type CommandInit, useSession } from "./session";

/** What a command would do, or why it would be refused, kept current as it and the game change. */
export function usePreview(
  command: CommandInit | undefined,
  seat = "",
  confirmed = false,
): Query<Receipt | undefined> {
  const session = useSession();
  const written = command && toJsonString(CommandSchema, create(CommandSchema, command));
  return useQuery(
    command &&
      (async (options) => (await session.tryOut(command, seat, confirmed, options)).receipt),
    [written, confirmed, seat || session.seat.value, session.state.game.events],
    TYPING_MS,
  );
}
