// There is one inbox, which every account shares. A subscription is "watch", "ignore" or undefined.
import { paged } from "../paging.mjs";
import { nextId } from "../pull-model.mjs";
import { json, noContent, notFound } from "../reply.mjs";
import { repoShape } from "../shapes.mjs";

const LARGEST_MIXED_PAGE = 50;
const FOLDERS = { Issue: "issues", PullRequest: "pulls", Discussion: "discussions" };
const resetContent = () => ({ status: 205, headers: {} });
let clock = Date.UTC(2026, 0, 1);

const threadsOf = (repo) => (repo.notifications ??= []);

/** `subject` has a `title`, and perhaps a `number`. Each is newer than all before it. */
export function addNotification(repo, subject, fields = {}) {
  const updatedAt = new Date((clock += 60_000)).toISOString().replace(".000", "");
  const type = subject.isPull ? "PullRequest" : "Issue";
  const defaults = { type, reason: "mention", state: "unread", updatedAt };
  threadsOf(repo).push({ id: String(nextId()), repo, subject, ...defaults, ...fields });
  return repo.notifications.at(-1);
}

function threadShape({ origin, caller }, { id, repo, subject, type, reason, state, updatedAt }) {
  const url = `${origin}/api/v3/notifications/threads/${id}`;
  const repository = repoShape(origin, repo, caller);
  const address = type in FOLDERS ? `${repository.url}/${FOLDERS[type]}/${subject.number}` : "";
  return {
    ...{ id, reason, repository, url, subscription_url: `${url}/subscription` },
    ...{ unread: state === "unread", updated_at: updatedAt, last_read_at: null },
    subject: { title: subject.title, type, url: address, latest_comment_url: address },
  };
}

const inbox = ({ model, caller, repo }) =>
  (repo ? [repo] : model.repos.filter((each) => caller.canRead(each))).flatMap(threadsOf);

function list(call) {
  const { all, participating, since = "", before = "9999", per_page: size } = call.params;
  const threads = inbox(call)
    .filter(({ state }) => all || state === "unread")
    .filter(({ reason }) => !participating || reason !== "subscribed")
    .filter(({ updatedAt }) => updatedAt >= since && updatedAt < before)
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
  if (!call.repo && size > LARGEST_MIXED_PAGE) throw new Error("per_page is more than 50");
  return paged(call, threads, (thread) => threadShape(call, thread));
}

function markAll(call) {
  for (const thread of inbox(call)) {
    const isOld = thread.updatedAt <= (call.body?.last_read_at ?? "9999");
    if (isOld && thread.state === "unread") thread.state = "read";
  }
  return resetContent();
}

const onThread = (handler) => (call) => {
  const thread = inbox(call).find(({ id }) => id === String(call.params.thread_id));
  return thread ? handler(thread, call) : notFound();
};

function getSubscription({ subscription }, { canonicalUrl: url }) {
  if (!subscription) return notFound();
  const ignored = subscription === "ignore";
  const rest = { reason: null, created_at: "2026-01-01T00:00:00Z", url, repository_url: url };
  return json(200, { subscribed: !ignored, ignored, ...rest });
}

function subscribe(subject, call) {
  subject.subscription = call.body.ignored ? "ignore" : "watch";
  return getSubscription(subject, call);
}

function unsubscribe(subject) {
  delete subject.subscription;
  return noContent();
}

export const rest = {
  "activity/list-notifications-for-authenticated-user": list,
  "activity/list-repo-notifications-for-authenticated-user": list,
  "activity/mark-notifications-as-read": markAll,
  "activity/mark-repo-notifications-as-read": markAll,
  "activity/get-thread": onThread((thread, call) => json(200, threadShape(call, thread))),
  "activity/mark-thread-as-read": onThread((thread) => {
    thread.state = "read";
    return resetContent();
  }),
  "activity/mark-thread-as-done": onThread((thread) => {
    thread.state = "done";
    return noContent();
  }),
  "activity/get-thread-subscription-for-authenticated-user": onThread(getSubscription),
  "activity/get-repo-subscription": (call) => getSubscription(call.repo, call),
  "activity/set-thread-subscription": onThread(subscribe),
  "activity/delete-thread-subscription": onThread(unsubscribe),
  "activity/set-repo-subscription": (call) => subscribe(call.repo, call),
  "activity/delete-repo-subscription": ({ repo }) => unsubscribe(repo),
};
