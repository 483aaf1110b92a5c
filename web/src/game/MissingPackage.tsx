import { Alert } from "../alerts/Alert";
import { useSession } from "./session";

/** Why a game that can be read offers no way to play, dispute or fork it. */
export function MissingPackage() {
  const { missing } = useSession().state.scenario;
  if (!missing) return null;
  return <Alert tone="warning" text={`${missing} It can be read, but not played on.`} />;
}
