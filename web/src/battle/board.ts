import type { Piece } from "#pb/board";
import type { BoardView } from "#pb/views";

/**
 * By name, each piece with its public parts and whatever secret ones the reader may see. The one
 * called "" is the game itself.
 */
export function piecesOf(view: BoardView): Map<string, Piece> {
  const pieces = new Map(view.board?.pieces.map((piece) => [piece.name, piece]));
  for (const secret of view.lockers.flatMap((locker) => locker.contents?.pieces ?? [])) {
    const known = pieces.get(secret.name);
    if (known) pieces.set(secret.name, { ...secret, ...known });
  }
  return pieces;
}
