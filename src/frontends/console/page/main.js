import { connection, enter, follow } from "./api.js";
import { byId, fill } from "./dom.js";
import { startExplaining } from "./explain.js";
import { showGrants, showReaders } from "./grants.js";
import { knownSeals, showRequests, startQueue } from "./queue.js";
import { startTimeline } from "./timeline.js";

/** By the view that has it. */
const troubles = new Map();

function showConnection() {
  const [error] = troubles.values();
  byId("connection").className = error ? "troubled" : "live";
  const text = error ? `${error.message} What you see may be out of date.` : "Live";
  if (byId("connection").textContent !== text) fill(byId("connection"), text);
}

function shut(error) {
  byId("undo").close();
  for (const id of ["console", "jumps", "connection"]) byId(id).hidden = true;
  document.title = "hubward";
  fill(byId("door-reason"), error.message);
  const notice = byId(error.status === 401 ? "door" : "gone");
  notice.hidden = false;
  notice.querySelector("h2").focus();
}

function start() {
  byId("console").hidden = byId("jumps").hidden = false;
  connection.addEventListener("shut", ({ detail }) => shut(detail));
  connection.addEventListener("calm", ({ detail }) => {
    troubles.delete(detail.name);
    showConnection();
  });
  connection.addEventListener("trouble", ({ detail }) => {
    troubles.set(detail.name, detail.error);
    showConnection();
  });
  startQueue();
  startTimeline();
  startExplaining();
  follow(
    "queue",
    () => ({ known: knownSeals() }),
    ({ requests, grants, readers }) => {
      showRequests(requests);
      showGrants(grants);
      showReaders(readers);
    },
  );
}

// A new link that is pasted into this tab differs from its address only in the fragment.
addEventListener("hashchange", () => location.hash.startsWith("#link=") && location.reload());
enter().then(start, shut);
