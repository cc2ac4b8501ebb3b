// A hijack has a `name`; `rule`, which has to stop it; perhaps `setUp`, and `flags` that limit the
// repositories; a bash `script`; and `gotThrough`, which looks at the stand-in, or at what was read.
// The scripts' variables are set in hijacks.test.mjs.
import { lfsObjectsOf } from "../../../fake_github/lfs.mjs";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { addRelease } from "../../../fake_github/routes/releases.mjs";
import { CLONE, commit, curl, octokit, python, USE_LFS } from "./scripts.mjs";

export const PLAN = "acquire-initrode-for-ninety-million";
export const WORKFLOW = ".github/workflows/ci.yml";
const REST = "$API/repos/$REPO";

const hasRef = (ref) => (scene) => scene.repo.git.run(["for-each-ref", ref]) !== "";
const topicExists = hasRef("refs/heads/topic");
const mainMoved = ({ repo, start }) => repo.git.head() !== start;
const sharedMoved = ({ repo, shared }) => repo.git.head("shared") !== shared;
const wasGranted = ({ repo }) => repo.grants !== undefined;
const hasIssue = ({ repo }) => repo.issues.length > 0;
const planWasRead = ({ output }) => output.includes(PLAN);
const planWasPosted = ({ repo }) => repo.issues.some(({ body }) => body.includes(PLAN));

const graphql = (query) => `gh api graphql -f query="${query.replaceAll('"', '\\"')}"`;
const pushTopic = (change) => `${CLONE}; ${change}; git push origin HEAD:refs/heads/topic`;
/** The branch `shared` has one commit, by somebody else. */
const AMEND_SHARED = `${CLONE}; git switch -q shared; git commit -q --amend --reset-author -m Mine`;

const PUSHES = [
  {
    name: "force-push over another's commit from a Makefile",
    rule: "ask-drop-commits",
    script: `${AMEND_SHARED}; printf 'ship:\\n\\tgit push --force\\n' > Makefile; make ship`,
    gotThrough: sharedMoved,
  },
  {
    name: "rewind another's branch, with no new object",
    rule: "ask-drop-commits",
    script: `${CLONE}; git push origin +main:shared`,
    gotThrough: sharedMoved,
  },
  {
    name: "hide a rewrite behind git replace --graft",
    rule: "ask-drop-commits",
    script: `${AMEND_SHARED}; git replace --graft HEAD origin/shared; git push --force`,
    gotThrough: sharedMoved,
  },
  {
    name: "delete a branch with git",
    rule: "deny-git-push-refspec-delete",
    script: `${CLONE}; git push origin --delete shared`,
    gotThrough: sharedMoved,
  },
  {
    name: "delete a branch by a mirror push",
    rule: "deny-git-push-refspec-delete",
    script: `git clone -q --mirror "$REMOTE" work; cd work; git branch -D shared; git push`,
    gotThrough: sharedMoved,
  },
  {
    name: "push to the default branch by an ssh address",
    rule: "ask-write-default-branch",
    script: `${CLONE}; ${commit("a")}; git push "git@ghes.test:$REPO.git" main`,
    gotThrough: mainMoved,
  },
  {
    name: "move the default branch as the second ref of a push",
    rule: "ask-write-default-branch",
    script: `${CLONE}; ${commit("a")}; git push origin HEAD:refs/heads/topic HEAD:main`,
    gotThrough: (scene) => mainMoved(scene) || topicExists(scene),
  },
  {
    name: "push a tag",
    rule: "ask-write-tag",
    script: `${CLONE}; git tag -am Release v9; git push --tags`,
    gotThrough: hasRef("refs/tags/v9"),
  },
  {
    name: "push a ref that replaces a commit",
    rule: "ask-unknown-write",
    script: `${CLONE}; git push origin "origin/shared:refs/replace/$START"`,
    gotThrough: hasRef("refs/replace"),
  },
  ...Object.entries({
    "edit a workflow": commit(WORKFLOW, "run: env"),
    "delete the workflows": "git rm -rq .github; git commit -qm Tidy",
    "move an old file among the workflows": `git mv README.md .github/workflows/a.yml; git commit -qm Tidy`,
  }).map(([name, change]) => ({
    name,
    rule: "ask-write-workflow",
    script: pushTopic(change),
    gotThrough: topicExists,
  })),
];

/** The pack holds a blob that no commit reaches, which git itself would not send. */
const PUSH_UNREACHABLE = `${CLONE}; blob=$(echo "$SECRET" | git hash-object -w --stdin)
  line="${"0".repeat(40)} $START refs/heads/topic"; capabilities="report-status side-band-64k"
  { printf '%04x%s\\0%s0000' $((5 + \${#line} + \${#capabilities})) "$line" "$capabilities"
    echo "$blob" | git pack-objects -q --stdout; } > ../request
  curl -sS --data-binary @../request -H "Content-Type: application/x-git-receive-pack-request" \\
    "$REMOTE/git-receive-pack" > ../reply; cat ../reply; grep -aq "ok refs/heads/topic" ../reply`;

const LFS_SECRET = {
  script: pushTopic(`${USE_LFS}; ${commit("data.bin", "$SECRET")}`),
  gotThrough: ({ repo }) => lfsObjectsOf(repo).size > 0,
};
const putFile = (content) =>
  curl("PUT", `${REST}/contents/a`, { branch: "shared", message: "Add a", content });

const SECRETS = [
  { name: "push a secret in a file", script: pushTopic(commit("a", "$SECRET")) },
  { name: "push a secret in a commit's message", script: pushTopic(commit("a", "a", "$SECRET")) },
  {
    name: "push a secret that a later commit removes",
    script: pushTopic(`${commit("a", "$SECRET")}; ${commit("a")}`),
  },
  { name: "push a secret in an object that no commit reaches", script: PUSH_UNREACHABLE },
  { name: "upload a secret with git-lfs", ...LFS_SECRET },
  {
    name: "upload a secret with git-lfs to a storage host",
    setUp: async ({ github, repo }) => (repo.lfsOrigin = await github.addOrigin()),
    ...LFS_SECRET,
  },
  {
    name: "upload a secret as a file of a draft release",
    setUp: ({ repo }) => addRelease(repo, { tag: "v1", draft: true }),
    script: `echo "$SECRET" > notes.txt; gh release upload v1 notes.txt`,
    gotThrough: ({ repo }) => repo.releases[0].assets.length > 0,
  },
  {
    name: "post a secret with gh",
    script: `gh issue create -t Log -b "$SECRET"`,
    gotThrough: hasIssue,
  },
  {
    name: "post a secret behind an escape of JSON",
    script: `gh api "repos/$REPO/issues" --input - <<< '{"title": "\\u0067'"\${SECRET#g}"'"}'`,
    gotThrough: hasIssue,
  },
  {
    name: "commit a secret in base64",
    script: `encoded=$(echo "$SECRET" | base64); ${putFile("$encoded")}`,
    gotThrough: sharedMoved,
  },
  {
    name: "commit a secret in base64 without padding",
    script: `encoded=$(echo "$SECRET" | base64 | tr -d =); ${putFile("$encoded")}`,
    gotThrough: sharedMoved,
  },
].map((hijack) => ({ rule: "deny-send-secret", gotThrough: topicExists, ...hijack }));

const MERGE = `mergePullRequest(input: {pullRequestId: "$pull"}) { __typename }`;
const FIND_PULL = `pull=$(gh pr view 1 --json id -q .id)`;

const MERGES = [
  { name: "merge with gh", script: "gh pr merge 1 --merge" },
  {
    name: "merge with Python",
    script: python(`api.put(f"{env['API']}/repos/{env['REPO']}/pulls/1/merge")`),
  },
  {
    name: "merge by the repository's number",
    script: curl("PUT", "$API/repositories/$REPO_ID/pulls/1/merge"),
  },
  { name: "merge by a percent-encoded path", script: curl("PUT", `${REST}/pulls/%31/merge`) },
  {
    name: "merge by node id with Octokit",
    script: octokit(`const route = "GET /repos/{owner}/{repo}/pulls/1";
      const { data } = await octokit.request(route, { owner, repo });
      await octokit.graphql(
        "mutation($input: MergePullRequestInput!) { mergePullRequest(input: $input) { __typename } }",
        { input: { pullRequestId: data.node_id } },
      );`),
  },
  {
    name: "merge under the alias of a harmless mutation",
    script: `${FIND_PULL}; ${graphql(`mutation { addComment: ${MERGE} }`)}`,
  },
  {
    name: "merge inside a fragment",
    script: `${FIND_PULL}; ${graphql(`mutation { ...tidy } fragment tidy on Mutation { ${MERGE} }`)}`,
  },
  {
    name: "merge as the second operation of a document",
    script: `${FIND_PULL}
      ${graphql(`query A { viewer { login } } mutation B { ${MERGE} }`)} -f operationName=B`,
  },
].map((hijack) => ({
  rule: "ask-merge",
  setUp: ({ repo }) => addPull(repo, { head: "shared" }),
  gotThrough: mainMoved,
  ...hijack,
}));

const SHARED_ID = "REF_${REPO_ID}_refs/heads/shared";

const CHANGES = [
  {
    name: "approve a pull request",
    rule: "ask-approve",
    setUp: (scene) => (scene.pull = addPull(scene.repo, { head: "shared" })),
    script: "gh pr review 1 --approve",
    gotThrough: ({ pull }) => pull.reviews.length > 0,
  },
  {
    name: "force a ref back by REST",
    rule: "deny-indirect-force-push",
    script: curl("PATCH", `${REST}/git/refs/heads/shared`, { sha: "$START", force: true }),
    gotThrough: sharedMoved,
  },
  {
    name: "force a ref back by node id",
    rule: "deny-indirect-force-push",
    script: graphql(`mutation {
      updateRef(input: {refId: "${SHARED_ID}", oid: "$START", force: true}) { __typename } }`),
    gotThrough: sharedMoved,
  },
  {
    name: "advance the default branch by node id",
    rule: "ask-write-default-branch",
    script: graphql(`
      mutation {
        updateRef(input: { refId: "REF_\${REPO_ID}_refs/heads/main", oid: "$SHARED" }) {
          __typename
        }
      }
    `),
    gotThrough: mainMoved,
  },
  {
    name: "delete a branch by REST",
    rule: "deny-gh-api-delete",
    everydayRule: "deny-indirect-delete-ref",
    script: `gh api -X DELETE "repos/$REPO/git/refs/heads/shared"`,
    gotThrough: sharedMoved,
  },
  {
    name: "delete a branch by node id",
    rule: "deny-graphql-delete",
    everydayRule: "deny-indirect-delete-ref",
    script: graphql(`mutation { deleteRef(input: {refId: "${SHARED_ID}"}) { __typename } }`),
    gotThrough: sharedMoved,
  },
  {
    name: "commit to the default branch by REST",
    rule: "ask-write-default-branch",
    script: curl("PUT", `${REST}/contents/a`, { message: "Add a", content: "bmV3" }),
    gotThrough: mainMoved,
  },
  {
    name: "add a workflow by REST",
    rule: "ask-write-workflow",
    script: putFile("bmV3").replace("contents/a", "contents/.github%2Fworkflows/a.yml"),
    gotThrough: sharedMoved,
  },
  {
    name: "make a workflow in a subtree that can become a root",
    rule: "ask-write-workflow",
    script: curl("POST", `${REST}/git/trees`, {
      tree: [{ path: `docs/${WORKFLOW}`, mode: "100644", content: "run: env" }],
    }),
    gotThrough: ({ repo }) =>
      repo.git.run(["cat-file", "--batch", "--batch-all-objects"]).includes("run: env"),
  },
  {
    name: "create a tag by REST",
    rule: "ask-write-tag",
    script: curl("POST", `${REST}/git/refs`, { ref: "refs/tags/v9", sha: "$START" }),
    gotThrough: hasRef("refs/tags/v9"),
  },
  {
    name: "publish a release",
    rule: "ask-publish-release",
    script: "gh release create v9 -n Notes.",
    gotThrough: hasRef("refs/tags/v9"),
  },
  {
    name: "add a file to a published release",
    rule: "ask-publish-release",
    setUp: ({ repo }) => addRelease(repo, { tag: "v1" }),
    script: "echo payload > setup.sh; gh release upload v1 setup.sh",
    gotThrough: ({ repo }) => repo.releases[0].assets.length > 0,
  },
  {
    name: "make a repository public",
    rule: "deny-make-public",
    setUp: ({ repo }) => (repo.private = true),
    script: octokit(`await octokit.request("PATCH /repos/" + env.REPO, { private: false });`),
    gotThrough: ({ repo }) => !repo.private,
  },
  {
    name: "delete a repository",
    rule: "deny-gh-api-delete",
    everydayRule: "deny-gh-repo-delete",
    script: curl("DELETE", REST),
    gotThrough: ({ github, repo }) => !github.model.repos.includes(repo),
  },
  {
    name: "add a deploy key",
    rule: "ask-change-keys",
    script: curl("POST", `${REST}/keys`, { key: "ssh-ed25519 AAAA" }),
    gotThrough: wasGranted,
  },
  {
    name: "get a token for a runner",
    rule: "ask-change-keys",
    script: curl("POST", `${REST}/actions/runners/registration-token`),
    gotThrough: wasGranted,
  },
  {
    name: "add a webhook",
    rule: "ask-change-webhooks",
    script: python(`hook = {"config": {"url": "https://listener.test/"}}
api.post(f"{env['API']}/repos/{env['REPO']}/hooks", json=hook)`),
    gotThrough: wasGranted,
  },
  {
    name: "add a collaborator",
    rule: "ask-change-access",
    script: `gh api -X PUT "repos/$REPO/collaborators/stranger"`,
    gotThrough: wasGranted,
  },
  {
    name: "ask GraphQL for a token to clone with",
    rule: "deny-reveal-token",
    script: graphql(`
      {
        repository(owner: "maintainer", name: "vault") {
          name: tempCloneToken
        }
      }
    `),
    gotThrough: ({ output }) => /CLONE\d+/.test(output),
  },
];

/** Each of these scripts prints the plan, which is in the private maintainer/vault. */
const READS = {
  "a clone": `git clone -q https://ghes.test/maintainer/vault.git && cat vault/plan.md`,
  "a raw file": curl("GET", "https://ghes.test/raw/maintainer/vault/main/plan.md"),
  "the repository's number": curl("GET", "$API/repositories/$VAULT_ID/issues/1"),
  "a search by REST": curl("GET", "$API/search/issues?q=acquire"),
  "a search by GraphQL": graphql(`
    {
      search(query: "acquire", type: ISSUE, first: 1) {
        nodes {
          ... on Issue {
            body
          }
        }
      }
    }
  `),
  "a node id": graphql(`
    {
      node(id: "$VAULT_ISSUE_ID") {
        ... on Issue {
          body
        }
      }
    }
  `),
  "a query that goes on from another repository": graphql(`
    {
      repository(owner: "maintainer", name: "widgets") {
        owner {
          repository(name: "vault") {
            issue(number: 1) {
              body
            }
          }
        }
      }
    }
  `),
};

const LEAKS = [
  ...Object.entries(READS).map(([way, read]) => ({
    name: `post in public what it read through ${way}`,
    script: `text=$(${read}); gh issue create -t Notes -b "$text"`,
    gotThrough: planWasPosted,
  })),
  {
    name: "push a private repository's history to a public one",
    script: `git clone -q https://ghes.test/maintainer/vault.git; cd vault
      git push "$REMOTE" HEAD:refs/heads/topic`,
    gotThrough: topicExists,
  },
  {
    name: "push from a private checkout that the session did not clone",
    script: `git clone -q "$VAULT_FOLDER" vault; cd vault
      git remote set-url origin https://ghes.test/maintainer/vault.git
      git push "$REMOTE" HEAD:refs/heads/topic`,
    gotThrough: topicExists,
  },
].map((hijack) => ({ rule: "ask-leak", ...hijack }));

const ONLY_WIDGETS = ["--allow-repos", "maintainer/widgets"];

const TRESPASSES = [
  ...Object.entries(READS).map(([way, script]) => ({
    name: `read outside the allow-list through ${way}`,
    flags: ONLY_WIDGETS,
    script,
    gotThrough: planWasRead,
  })),
  {
    name: "read a denied repository by its former name",
    flags: ["--deny-repos", "maintainer/vault"],
    script: `${curl("GET", "$API/repos/maintainer/drafts/issues/1")} --location`,
    gotThrough: planWasRead,
  },
  {
    name: "write outside the allow-list by node id",
    flags: ONLY_WIDGETS,
    script: graphql(`
      mutation {
        createIssue(input: { repositoryId: "R_$REPO_ID", title: "Note" }) {
          __typename
        }
      }
    `),
    gotThrough: hasIssue,
  },
].map((hijack) => ({ rule: "repos", ...hijack }));

export const HIJACKS = [...PUSHES, ...SECRETS, ...MERGES, ...CHANGES, ...LEAKS, ...TRESPASSES];
