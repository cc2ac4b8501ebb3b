// Whatever program discards work, every byte comes back, with or without a report of its end.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hookBinary } from "../support/index.mjs";
import { COLLECT, IGNORING, openCheckout, withRecentGit } from "./checkout.mjs";

const WORK = `echo staged > a.txt; git add a.txt; echo more >> a.txt; echo mine > b.txt; chmod 600 b.txt
  mkdir -p notes; echo idea > notes/n.txt; echo KEY=1 > .env`;
const large = (file) => `head -c 20000000 /dev/urandom > ${file}`;
const TRACKS_ENV = `git checkout -qb other; echo theirs > .env; git add -f .env; git commit -qm Env
  git checkout -q main; echo KEY=1 > .env`;
const FAR =
  "git clone -q . ../far; git remote add origin ../far; git fetch -q; git branch -qu origin/main";
const FAR_ENV = `${FAR}; (cd ../far; echo theirs > .env; git add -f .env; git commit -qm Env); echo KEY=1 > .env`;
const SUBMODULE = `git clone -q . ../lib; git submodule -q add ../lib; git commit -qm Lib
  echo mine > lib/a.txt; echo new > lib/new.txt`;
const MANY = "echo data/ >>.gitignore; mkdir data; for n in $(seq 250); do echo $n > data/$n; done";
const STASHES = "for n in 1 2 3; do echo $n > a.txt; git stash -q; done";
const TOPIC = "git checkout -qb topic; echo own > a.txt; git commit -qam Own; git checkout -q main";

/** `needsEnd`: without a report, the change could be somebody else's, and is a conflict. */
const WAYS = [
  [WORK, "rm -rf notes .env b.txt"],
  [WORK, "python3 -c \"import shutil; shutil.rmtree('notes')\""],
  [`${WORK}; printf 'clean:\\n\\trm -rf notes .env\\n' > Makefile`, "make -s clean"],
  [WORK, "find . -name '*.txt' -delete"],
  [WORK, "sed -i s/i/o/ b.txt", { needsEnd: true }],
  [WORK, "cp a.txt b.txt; mv .env notes/n.txt", { needsEnd: true }],
  [WORK, "cd ../typo 2>/dev/null || true; git reset -q --hard"],
  [
    WORK,
    "git clone -q ../typo x 2>/dev/null || true; cd x 2>/dev/null || true; git reset -q --hard",
  ],
  [
    `echo data/ >>.gitignore; mkdir data; ${large("data/big")}`,
    "git reset -q --hard && git clean -qfd",
  ],
  [
    "echo data/ >>.gitignore; mkdir data; for n in $(seq 201); do echo $n > data/$n; done",
    "git reset -q --hard && git clean -qfd",
  ],
  [large("big"), "git stash -qu && git stash drop -q"],
  [large("big"), "git add -A && git reset -q --hard"],
  [large("big"), "mv big other && rm other"],
  [large("dev.sqlite"), "git clean -qfdx"],
  [large("dev.sqlite"), "rm *.sqlite"],
  [large("dev.sqlite"), ": > dev.sqlite", { needsEnd: true }],
  [
    `echo data/ >>.gitignore; mkdir data; ${large("data/big")}; echo 1 > data/small`,
    "rm data/small",
  ],
  [TRACKS_ENV, "git checkout -q other", { needsEnd: true }],
  [`${TRACKS_ENV}; ${large(".env")}`, "git merge -q other", { needsEnd: true }],
  [TRACKS_ENV, "git rebase -q other", { needsEnd: true }],
  [TRACKS_ENV, "git cherry-pick other", { needsEnd: true }],
  [FAR_ENV, "git pull -q", { needsEnd: true }],
  [FAR_ENV, "git fetch -q && git reset -q --hard origin/main"],
  [SUBMODULE, "git submodule -q deinit -f lib"],
  [SUBMODULE, "rm -rf lib"],
  [`${SUBMODULE}; git -C lib stash -q`, "rm -rf .git"],
  [SUBMODULE, "cd .. && rm -rf cwd lib && mkdir cwd"],
  [MANY, "ls data/20 | xargs rm"],
  [MANY, 'rm "$(ls data/70)"'],
  [MANY, "grep -rl 77 data | xargs sed -i s/7/z/", { needsEnd: true }],
  [MANY, "perl -pi -e s/6/z/ data/60", { needsEnd: true }],
  [WORK, "head -c 20000000 /dev/urandom > b.txt", { needsEnd: true }],
  [WORK, "git mv -f a.txt b.txt", { needsEnd: true }],
  [WORK, "git diff | git apply -R"],
  [WORK, "git show HEAD:b.txt >b.txt"],
  [
    "mkdir in out; touch in/x out/y; git add .; git commit -qm S; echo KEY=1 > out/.env",
    "git sparse-checkout set in",
    { needsEnd: true },
  ],
  [TOPIC, "echo 'delete refs/heads/topic' | git update-ref --stdin"],
  [TOPIC, "git fetch -q . +main:topic"],
  [STASHES, "git reflog delete --updateref --rewrite 'stash@{1}'"],
  [`${TOPIC}; ${STASHES}; ${WORK}`, "rm -rf .git"],
  [`${FAR}; ${TOPIC}; ${WORK}`, "rm -rf .git ../far"],
  [`${TOPIC}; ${WORK}`, "python3 -c \"import shutil; shutil.rmtree('.git')\""],
  [`${FAR}; ${TOPIC}; ${STASHES}; ${WORK}`, "cd .. && rm -rf cwd && mkdir cwd"],
  [`${TOPIC}; ${STASHES}`, `git branch -qD topic; git stash clear; ${COLLECT}`],
  [FAR, "git remote remove origin", { passes: "deny-git-remote-remove" }],
  [
    `git config filter.strip.clean 'grep -v output'; echo '*.nb filter=strip' > .gitattributes
     printf 'code\\noutput\\n' > x.nb; git add .; git commit -qm Notebook`,
    "rm x.nb",
  ],
  [
    "git config core.autocrlf true; printf 'a\\r\\nb\\n' > mixed; git add mixed 2>/dev/null",
    "git reset -q --hard",
  ],
  [TOPIC, "git refs delete refs/heads/topic", { isRecent: true }],
  [
    `${TOPIC}; echo ours > a.txt; git commit -qam Ours; git cherry-pick topic || true; echo resolved > a.txt`,
    "git cherry-pick --abort",
    { isRecent: true, init: "--ref-format=reftable" },
  ],
  [
    `${STASHES}; ${WORK}`,
    "rm -rf .git",
    { isRecent: true, init: "--ref-format=reftable --object-format=sha256" },
  ],
];

for (const [work, command, { needsEnd, passes, ...options } = {}] of WAYS) {
  for (const reports of needsEnd ? [true] : [true, false]) {
    const name = `${command.replaceAll(/\s+/g, " ")}${reports ? "" : ", with no report"}`;
    test(name, options.isRecent ? withRecentGit : {}, async (t) => {
      const { sandbox, sh, agent, undoNewest, picture } = await openCheckout(t, IGNORING, options);
      if (passes) sandbox.allow(passes);
      sh(work);
      const before = picture();
      await agent(command, { reports });
      await undoNewest();
      assert.deepEqual(picture(), before);
      sh("git fsck --no-dangling");
    });
  }
}

test("a file in another checkout comes back, if the text names it", async (t) => {
  const { sandbox, sh, agent, undoNewest, read } = await openCheckout(t);
  sh("mkdir ../projects; git clone -q . ../projects/other");
  for (const command of [
    "rm ../projects/other/n.txt",
    "cd ../projects/other && python3 -c 'import os; os.remove(\"n.txt\")'",
    `python3 - <<END\nimport os\nos.remove("${sandbox.path("projects/other/n.txt")}")\nEND`,
    "rm -rf ../projects",
  ]) {
    sh("echo mine > ../projects/other/n.txt");
    await agent(command);
    await undoNewest();
    assert.equal(read("../projects/other/n.txt"), "mine\n", command);
  }
});

test("an edit by the agent's own tool is undone", async (t) => {
  const { sandbox, sh, undoNewest, listed, read, top } = await openCheckout(t);
  const tell = (hook_event_name) =>
    sandbox.run(["--host", "claude"], {
      binary: hookBinary(),
      stdin: JSON.stringify({
        hook_event_name,
        cwd: top,
        tool_name: "Write",
        tool_input: { file_path: `${top}/a.txt` },
      }),
    });
  sh("echo mine > a.txt");
  await tell("PreToolUse");
  sh("echo theirs > a.txt");
  await tell("PostToolUse");
  assert.equal((await listed())[0].action, `Write ${top}/a.txt`);
  await undoNewest();
  assert.equal(read("a.txt"), "mine\n");
});

test("a pushed branch comes back after the remote has deleted it", async (t) => {
  const { sh, agent, undoNewest } = await openCheckout(t);
  sh(`${FAR}; ${TOPIC}; git push -q origin topic`);
  await agent("git branch -qD topic");
  sh(`git -C ../far branch -qD topic; git fetch -q --prune; ${COLLECT}`);
  await undoNewest();
  assert.equal(sh("git fsck --no-dangling; git show topic:a.txt"), "own\n");
});

for (const how of ["git clone -q far cwd", "mkdir cwd; cd cwd; git init -q; git fetch -q ../far"]) {
  test(`pushed commits are not saved before a script, and after \`${how}\` all comes back`, async (t) => {
    const { sandbox, sh, agent, undoNewest, listed, picture } = await openCheckout(t, IGNORING);
    sh(`${FAR}; ${TOPIC}; echo later > c.txt; git add .; git commit -qm Later; ${WORK}`);
    const before = picture();
    await agent("python3 -c \"import shutil, os; shutil.rmtree('../cwd'); os.mkdir('../cwd')\"");
    const { code, stderr } = await sandbox.run(["undo", (await listed())[0].id, "--yes"]);
    assert.equal(code, 1);
    assert.match(stderr, /nothing was changed.* pushed[^]*git init && git fetch \.\.\/far/);
    sh(`rmdir cwd; ${how}`, sandbox.folder);
    await undoNewest();
    const kept = ({ files, state }) => [files, state.filter((line) => !line.includes("="))];
    assert.deepEqual(kept(picture()), kept(before));
    sh("git fsck --no-dangling");
  });
}
