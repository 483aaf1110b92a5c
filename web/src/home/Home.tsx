import "./home.css";
import "../hosting/hosting.css";
import { useEffect } from "preact/hooks";
import { Alarms } from "../alerts/Alarms";
import { Alerts } from "../alerts/Alert";
import { lookAtLatestGames } from "../device/witness";
import { Leagues } from "../league/Leagues";
import { Unrecorded } from "../outbox/Unrecorded";
import { link, route } from "../route";
import { Masthead } from "../ui/Masthead";
import { Front } from "./Front";
import { Import } from "./Import";
import { Join } from "./Join";
import { NewGame } from "./NewGame";
import { Records } from "./Records";

const PAGES = [
  { name: "", label: "Games", View: Front },
  { name: "new", label: "New game", View: NewGame },
  { name: "import", label: "Import", View: Import },
  { name: "leagues", label: "Leagues", View: Leagues },
  { name: "records", label: "Records", View: Records },
];

/** Every page that is not a game or a league. */
export function Home() {
  const [name = ""] = route.value.path;
  const page = PAGES.find((each) => each.name === name);
  const View = name === "join" ? Join : (page?.View ?? Front);
  useEffect(lookAtLatestGames, []);
  return (
    <>
      <Masthead>
        <nav class="tabs" aria-label="Starledger">
          {PAGES.map((each) => (
            <a
              key={each.name}
              href={link([each.name])}
              aria-current={each === page ? "page" : undefined}
            >
              {each.label}
            </a>
          ))}
        </nav>
      </Masthead>
      <Alerts>
        <Alarms />
        <Unrecorded />
      </Alerts>
      <View />
    </>
  );
}
