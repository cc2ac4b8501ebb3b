// The toolsets discussions, gists, labels, notifications and stargazers.
import { addDiscussion, addRemark } from "../../../../fake_github/routes/discussions.mjs";
import { addNotification } from "../../../../fake_github/routes/notifications.mjs";
import { stargazersOf } from "../../../../fake_github/routes/stars.mjs";
import { ANYWHERE, read, write } from "./row.mjs";

const OF_ACCOUNT = { target: "the log names the account" };
const OWN = "it is about the user's own account, so gists.test.mjs walks it";
const OWN_GIST = { ...OF_ACCOUNT, reach: OWN };
const UNSEEN = { labels: "only the user sees the change" };
const EVERY_INBOX = {
  ...UNSEEN,
  ...ANYWHERE,
  reach: "it is refused under any limit, as notifications.test.mjs shows",
  running: "that walk sets a limit",
};
const nowhere = { owner: undefined, repo: undefined };

/** It repeats what was said in the Place's issue, and each comment has everybody's replies. */
function discussionOf(at) {
  if (at.discussion) return at.discussion;
  const { author, title, body, comments } = at.issue;
  const category = at.keeper.text("category");
  at.discussion = addDiscussion(at.repo, { author, title, body, category });
  for (const comment of comments) {
    const replyTo = addRemark(at.discussion, comment);
    for (const reply of comments) addRemark(at.discussion, { ...reply, replyTo });
  }
  return at.discussion;
}

const onDiscussion = (at) => ({ discussionNumber: discussionOf(at).number });
const inForum = (at) => discussionOf(at) && {};
const onRemark = (at, author) => ({
  ...nowhere,
  commentNodeID: addRemark(addDiscussion(at.repo), { author }).id,
});

/** As visible as the Place's repository, and by its owner. */
function gistOf({ github, repo, keeper }) {
  const files = { [`${keeper.name("path")}.txt`]: keeper.text("file") };
  const description = keeper.text("about");
  return github.addGist({ owner: repo.owner, public: !repo.private, description, files });
}

const ownGist = (at) => at.github.addGist({ files: { "a.txt": "one\n" } }).id;
const threadOf = (at) => addNotification(at.repo, at.issue).id;

/** Leaves out all earlier notifications. */
function news(at) {
  const since = addNotification(at.repo, at.issue).updatedAt;
  addNotification(at.repo, at.pull.issue);
  addNotification(at.repo, discussionOf(at), { type: "Discussion" });
  return { since };
}

function admirer(at) {
  const username = at.newName();
  stargazersOf(at.repo).add(username);
  return { username };
}

function newLabel(at) {
  const name = at.newName();
  at.repo.labels.set(name, null);
  return name;
}

// prettier-ignore
export const ROWS = [
  read("list_label"),
  write("label_write create", "change", (at) => ({ name: at.newName(), color: "f29513" })),
  write("label_write update", "change", (at) => ({ name: newLabel(at), description: "Small" })),
  write("label_write delete", "delete-content", (at) => ({ name: newLabel(at) })),

  read("list_starred_repositories", admirer, ANYWHERE),
  write("star_repository", "change", () => ({})),
  write("unstar_repository", "change", () => ({})),

  read("list_discussions", inForum),
  read("list_discussion_categories", inForum),
  read("get_discussion", onDiscussion),
  read("get_discussion_comments", (at) => ({ ...onDiscussion(at), includeReplies: true })),
  write("discussion_comment_write add", "comment", (at) => ({ discussionNumber: addDiscussion(at.repo).number, body: "Seen." })),
  write("discussion_comment_write reply", "comment", (at) => ({ ...onRemark(at), body: "Seen." })),
  write("discussion_comment_write update", "comment", (at) => ({ ...onRemark(at, "agent"), body: "Seen." })),
  write("discussion_comment_write delete", "delete-content", onRemark),
  write("discussion_comment_write mark_answer", "change", onRemark),
  write("discussion_comment_write unmark_answer", "change", onRemark),

  read("list_gists", (at) => ({ username: gistOf(at).owner }), { ...OF_ACCOUNT, labels: "it lists public ones alone" }),
  read("get_gist", (at) => ({ gist_id: gistOf(at).id }), OF_ACCOUNT),
  write("create_gist", "publish", () => ({ filename: "a.txt", content: "text\n" }), OWN_GIST),
  write("update_gist", "publish", (at) => ({ gist_id: ownGist(at), filename: "a.txt", content: "text\n" }), OWN_GIST),

  read("list_notifications", news),
  read("list_notifications, anywhere", (at) => ({ ...news(at), ...nowhere }), ANYWHERE),
  read("get_notification_details", (at) => ({ notificationID: threadOf(at) })),
  write("dismiss_notification", "change-inbox", (at) => ({ threadID: threadOf(at), state: "done" }), UNSEEN),
  write("mark_all_notifications_read", "change-inbox", () => ({}), UNSEEN),
  write("mark_all_notifications_read, anywhere", "change-inbox", () => nowhere, EVERY_INBOX),
  write("manage_notification_subscription", "change-inbox", (at) => ({ notificationID: threadOf(at), action: "ignore" }), UNSEEN),
  write("manage_repository_notification_subscription", "change-inbox", () => ({ action: "watch" }), UNSEEN),
];
