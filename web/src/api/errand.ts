import { recall, remember } from "./storage";
import { randomId } from "./transport";

/**
 * Until an errand is done, the same wish gets the same id, even after a reload. Request ids that
 * are made from it let the server answer what it has seen as it did before, and store nothing
 * twice. A refusal is for good, so it too ends the errand.
 */
export async function errand<T>(wish: string, run: (id: string) => Promise<T>): Promise<T> {
  const id = (recall("errand.wish") === wish && recall("errand.id")) || randomId();
  remember("errand.wish", wish);
  remember("errand.id", id);
  try {
    return await run(id);
  } finally {
    remember("errand.wish", "");
    remember("errand.id", "");
  }
}
