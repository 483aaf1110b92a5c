import { DOUBLE_TAP_MS } from "../api/hooks";
import { pause } from "../api/insist";

/** For a form that goes once it is sent: it waits, or a second tap would land on what lies beneath. */
export async function steadily<T>(sending: Promise<T>): Promise<T> {
  const [answer] = await Promise.all([sending, pause(DOUBLE_TAP_MS)]);
  return answer;
}
