import "./ui/theme.css";
import "./ui/controls.css";
import { render } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { noteRequest } from "./alerts/Requests";
import { keepWarnings } from "./alerts/Warnings";
import { reachable } from "./api/insist";
import { forgetNeglected } from "./api/kept";
import { GamePage } from "./game/GamePage";
import { Home } from "./home/Home";
import { keepCode } from "./hosting/invitations";
import { forgetSetup } from "./hosting/muster/Launch";
import { LeaguePage } from "./league/LeaguePage";
import { startOutbox } from "./outbox/outbox";
import { migratePlanDrafts } from "./plans/draft";
import { route } from "./route";
import { takeFromPile } from "./score/pile";
import { Notice } from "./ui/notices";

function App() {
  const [fault] = useErrorBoundary(reportError);
  const [page, id, tab] = route.value.path;
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [page, id, tab]);
  if (fault) {
    return (
      <main class="page">
        <Notice tone="bad">This page has failed, and nothing is lost. Load it again.</Notice>
      </main>
    );
  }
  return (
    <>
      {page === "game" && id ? (
        <GamePage key={id} id={id} tab={tab} />
      ) : page === "league" && id ? (
        <LeaguePage key={id} id={id} tab={tab} />
      ) : (
        <Home />
      )}
      <div role="status">
        {!reachable.value && <p class="offline">Reconnecting. What you sent will arrive once.</p>}
      </div>
    </>
  );
}

migratePlanDrafts();
forgetNeglected();
startOutbox([
  keepCode,
  noteRequest,
  forgetSetup,
  takeFromPile,
  (_, { receipt }) => keepWarnings(receipt),
]);
render(<App />, document.body);
