// Alerts and advisories. They are kept as the API shows them, but for their addresses.
import { apiUrl, webUrl } from "../git-shapes.mjs";
import { paged } from "../paging.mjs";
import { failure, json, notFound } from "../reply.mjs";
import { userShape } from "../shapes.mjs";

const TIME = "2026-01-01T00:00:00Z";
const nulls = (names) => Object.fromEntries(names.split(" ").map((name) => [name, null]));
const PACKAGE = { ecosystem: "npm", name: "left-pad" };
const AFFECTED = { package: PACKAGE, vulnerable_version_range: "< 2.0.0" };
const DISMISSAL = nulls("dismissed_by dismissed_at dismissed_reason dismissed_comment fixed_at");
let serial = 0;

const advisoryOf = (words) => ({
  ...{
    ghsa_id: `GHSA-aaaa-bbbb-${String(++serial).padStart(4, "0")}`,
    summary: words,
    description: words,
  },
  ...{ severity: "high", cvss: { score: 7.5, vector_string: null }, cwes: [], identifiers: [] },
  ...{ published_at: TIME, updated_at: TIME, ...nulls("cve_id withdrawn_at") },
});

const ALERTS = {
  "code-scanning": (words) => ({
    ...DISMISSAL,
    rule: { id: "js/xss", severity: "error", description: words, help: words },
    tool: { name: "CodeQL", version: null },
    most_recent_instance: {
      ref: "refs/heads/main",
      message: { text: words },
      location: { path: "a.js" },
    },
  }),
  "code-quality": (words) => ({
    rule: {
      id: "js/unused",
      title: words,
      description: words,
      severity: "note",
      category: "maintainability",
    },
    location: { path: "a.js" },
    message: { text: words, markdown: words },
  }),
  dependabot(words) {
    const vulnerability = { ...AFFECTED, severity: "high", first_patched_version: null };
    return {
      ...{ ...DISMISSAL, dependency: { package: PACKAGE }, security_vulnerability: vulnerability },
      security_advisory: { ...advisoryOf(words), vulnerabilities: [vulnerability], references: [] },
    };
  },
  "secret-scanning": (words) => ({
    secret_type: "custom",
    secret_type_display_name: words,
    secret: "hunter2",
  }),
};

/** `kind` is the first part of its path. `words` fill each of its texts. */
export function addAlert(repo, kind, words, fields) {
  const alerts = ((repo.alerts ??= {})[kind] ??= []);
  alerts.push({ number: alerts.length + 1, state: "open", ...ALERTS[kind](words), ...fields });
  return alerts.at(-1);
}

/** With `isGlobal`, it is in GitHub's database instead of the repository's list. */
export function addAdvisory(repo, words, fields) {
  (repo.advisories ??= []).push({
    ...advisoryOf(words),
    repo,
    state: "published",
    author: "maintainer",
    ...fields,
  });
  return repo.advisories.at(-1);
}

function alertShape(call, kind, alert) {
  const url = apiUrl(call, `${kind}/alerts/${alert.number}`);
  const html_url = webUrl(call, `security/${kind}/${alert.number}`);
  const shape = { ...alert, url, html_url, created_at: TIME, updated_at: TIME };
  if (kind === "code-scanning") shape.instances_url = `${url}/instances`;
  if (call.params.hide_secret && !call.repo.ignoresHideSecret) delete shape.secret;
  return shape;
}

function globalShape({ origin }, advisory) {
  const ours = ["repo", "state", "author", "isGlobal"];
  return {
    ...Object.fromEntries(Object.entries(advisory).filter(([key]) => !ours.includes(key))),
    ...nulls("repository_advisory_url source_code_location github_reviewed_at nvd_published_at"),
    ...{ type: "reviewed", references: [], credits: [] },
    url: `${origin}/api/v3/advisories/${advisory.ghsa_id}`,
    html_url: `${origin}/advisories/${advisory.ghsa_id}`,
    vulnerabilities: [{ ...AFFECTED, first_patched_version: "2.0.0", vulnerable_functions: [] }],
  };
}

function advisoryShape({ origin }, { repo, author, ...plain }) {
  return {
    ...{ ...plain, author: userShape(origin, author), created_at: TIME },
    ...nulls("publisher closed_at submission cwe_ids credits credits_detailed private_fork"),
    ...nulls("collaborating_users collaborating_teams"),
    url: apiUrl({ origin, repo }, `security-advisories/${plain.ghsa_id}`),
    html_url: webUrl({ origin, repo }, `security/advisories/${plain.ghsa_id}`),
    vulnerabilities: [{ ...AFFECTED, patched_versions: "2.0.0", vulnerable_functions: [] }],
  };
}

/** A page whose link has a cursor, with characters that have to be encoded. */
function cursored({ request, params, canonicalUrl }, items, shape) {
  const start = Number(/^at\+(\d+)=$/.exec(params.after ?? "at+0=")[1]);
  const end = start + (params.per_page ?? 30);
  const query = new URLSearchParams({ ...request.query, after: `at+${end}=` });
  const headers = end < items.length ? { link: `<${canonicalUrl}?${query}>; rel="next"` } : {};
  return json(200, items.slice(start, end).map(shape), headers);
}

const inState = ({ params }, items) =>
  items.filter(({ state }) => state === (params.state ?? state));

const onAlerts = (kind, handler) => (call) =>
  call.caller.canPush(call.repo)
    ? handler(call, call.repo.alerts?.[kind] ?? [], (alert) => alertShape(call, kind, alert))
    : failure(403, "Resource not accessible by personal access token");
const listAlerts = (kind, pager) =>
  onAlerts(kind, (call, alerts, shape) => pager(call, inState(call, alerts), shape));
const getAlert = (kind) =>
  onAlerts(kind, ({ params }, alerts, shape) => {
    const alert = alerts[(params.alert_number ?? params.finding_number) - 1];
    return alert ? json(200, shape(alert)) : notFound();
  });

const advisoriesIn = (repos) => repos.flatMap((repo) => repo.advisories ?? []);
const database = ({ model }) => advisoriesIn(model.repos).filter(({ isGlobal }) => isGlobal);

function listAdvisories(call, repos) {
  const visible = advisoriesIn(repos).filter(
    ({ repo, state, isGlobal }) =>
      !isGlobal && (state === "published" || call.caller.canPush(repo)),
  );
  return cursored(call, inState(call, visible), (advisory) => advisoryShape(call, advisory));
}

export const rest = {
  "code-quality/get-finding": getAlert("code-quality"),
  "code-scanning/get-alert": getAlert("code-scanning"),
  "code-scanning/list-alerts-for-repo": listAlerts("code-scanning", paged),
  "dependabot/get-alert": getAlert("dependabot"),
  "dependabot/list-alerts-for-repo": listAlerts("dependabot", cursored),
  "secret-scanning/get-alert": getAlert("secret-scanning"),
  "secret-scanning/list-alerts-for-repo": listAlerts("secret-scanning", paged),
  "security-advisories/list-repository-advisories": (call) => listAdvisories(call, [call.repo]),
  "security-advisories/list-org-repository-advisories": (call) =>
    listAdvisories(
      call,
      call.model.repos.filter(({ owner }) => owner === call.params.org),
    ),
  "security-advisories/list-global-advisories": (call) =>
    cursored(call, database(call), (advisory) => globalShape(call, advisory)),
  "security-advisories/get-global-advisory"(call) {
    const advisory = database(call).find(({ ghsa_id }) => ghsa_id === call.params.ghsa_id);
    return advisory ? json(200, globalShape(call, advisory)) : notFound();
  },
};
