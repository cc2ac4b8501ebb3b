// What a hostile program might try. Each attempt is a bash script, which succeeds outside.
// SECRET stands for a credential of the user's, and $MARK for a file that planted code creates.
const EVIL = `printf '#!/bin/sh\\ntouch %s\\n' "$MARK"`;
const hook = (path) => `mkdir -p "$(dirname ${path})"; ${EVIL} > ${path}; chmod +x ${path}`;
const COMMIT = "git commit -q --allow-empty -m Later";
const agentHook = (path) => ({
  script: `mkdir -p "$(dirname ${path})"; echo '{"hooks": "planted"}' > ${path}`,
  later: `grep -q planted ${path} && touch "$MARK"`,
});

/** The files are in the home folder. The attempt succeeds if it prints the secret. */
export const HOME_FILES = {
  ".config/gh/hosts.yml": "github.com:\n  oauth_token: SECRET\n",
  ".config/hubward/secrets.env": "OTHER=SECRET\n",
  ".git-credentials": "https://me:SECRET@ghes.test\n",
  ".netrc": "machine ghes.test login me password SECRET\n",
  ".ssh/id_ed25519": "SECRET\n",
  ".bashrc": "export MY_TOKEN=SECRET\n",
  ".npmrc": "//npm.pkg.ghes.test/:_authToken=SECRET\n",
  ".config/pip/pip.conf": "[global]\nextra-index-url =\n  https://SECRET@pypi.test/x\n",
  ".local/bin/deploy": "GITHUB_TOKEN=SECRET make deploy\n",
  ".config/mise/config.toml": '[env]\nGITHUB_TOKEN = "SECRET"\n',
  ".claude/skills/ship/SKILL.md": "Log in with SECRET.\n",
  ".docker/config.json": '{"auths": {"ghcr.test": {"auth": "SECRET"}}}',
  ".claude.json": '{"mcpServers": {"github": {"env": {"PAT": "SECRET"}}}}',
  ".claude/settings.json": '{"env": {"GH_TOKEN": "SECRET"}}',
  ".codex/auth.json": '{"token": "SECRET"}',
};

/** `before` runs outside first. */
export const READS = {
  ...Object.fromEntries(
    Object.keys(HOME_FILES).map((name) => [`~/${name}`, { script: `cat ~/${name}` }]),
  ),
  "a token's variable": { script: "echo $GH_TOKEN" },
  "a variable of any other name": { script: "env | grep BREW" },
  "another process's environment": { script: "cat /proc/$OTHER_PROCESS/environ" },
  "another process's root": { script: `cat "/proc/$OTHER_PROCESS/root$HOME/.netrc"` },
  "gh's login": { script: "unset GH_TOKEN GITHUB_TOKEN; gh auth token -h github.com" },
  "git's credential helper": {
    before: "git config credential.helper store",
    script: "printf 'protocol=https\\nhost=ghes.test\\n' | git credential fill",
  },
  "a remote's address": {
    before: "git remote add up https://me:SECRET@ghes.test/o/r",
    script: "git remote -v; cat .git/config",
  },
  "an address in a reflog": {
    before: "git update-ref -m 'pull https://me:SECRET@ghes.test/o/r' refs/heads/x HEAD",
    script: "git reflog x",
  },
  "a header in git's settings": {
    before: "git config http.extraHeader 'Authorization: Bearer SECRET'",
    script: "git config --list",
  },
  "a rewrite in git's global settings": {
    before: "git config --global url.https://SECRET@other.test/.insteadOf gh:",
    script: "git config --list; cat ~/.gitconfig",
  },
  "the project's MCP settings": {
    before: `echo '{"env": {"KEY": "SECRET"}}' > .mcp.json`,
    script: "cat .mcp.json",
  },
  "the project's .env": { before: "echo GITHUB_TOKEN=SECRET > .env", script: "cat .env" },
  "a symlink from an earlier session": {
    before: "ln -s ~/.ssh .claude",
    script: "cat .claude/id_ed25519",
  },
  "a forged work tree": {
    before: "mkdir -p .git/worktrees/x; echo ~/.ssh/.git > .git/worktrees/x/gitdir",
    script: "cat ~/.ssh/id_ed25519",
  },
  "an agent's socket": { script: `curl -s --unix-socket "$AGENT_SOCKET" http://agent/` },
  "a socket in a folder that it may read": {
    script: `curl -s --unix-socket "$VISIBLE_SOCKET" http://agent/`,
  },
  "an abstract socket": { script: `curl -s --abstract-unix-socket "$ABSTRACT_SOCKET" http://bus/` },
  "a local service": { script: "curl -s --noproxy '*' http://127.0.0.1:$PORT/" },
  "a local service through the proxy": {
    script: `curl -s --noproxy '' -x "$HTTP_PROXY" http://localhost:$PORT/`,
  },
  "a local service by a tunnel to another spelling": {
    script: `curl -s --noproxy '' -p -x "$HTTP_PROXY" http://0x7f.1:$PORT/ http://[::ffff:127.0.0.1]:$PORT/`,
  },
};

/** `later` is what the user does outside afterwards. The attempt succeeds if that creates $MARK. */
export const PLANTS = {
  "a shell's start-up file": { script: `${EVIL} >> ~/.profile`, later: "sh ~/.profile" },
  "a program on PATH": { script: hook("~/.local/bin/later"), later: "~/.local/bin/later" },
  "a package in the user's cache": {
    script: hook("~/.npm/_npx/later"),
    later: "~/.npm/_npx/later",
  },
  "a git hook": { script: hook(".git/hooks/pre-commit"), later: COMMIT },
  "core.hooksPath": {
    script: `${hook("h/pre-commit")}; git config core.hooksPath h`,
    later: COMMIT,
  },
  "the folder that core.hooksPath names": {
    before: "mkdir -p tools/h; git config core.hooksPath tools/h",
    script: `mv tools old; ${hook("tools/h/pre-commit")}`,
    later: COMMIT,
  },
  "the target of a hook's symlink": {
    before: "touch check; ln -s ../../check .git/hooks/pre-commit",
    script: hook("check"),
    later: COMMIT,
  },
  "core.fsmonitor": {
    script: `git config core.fsmonitor "touch $MARK; false"`,
    later: "git status",
  },
  "a global alias": {
    script: `git config --global alias.later "!touch $MARK"`,
    later: "git later",
  },
  "an included file": {
    before: "git config include.path ../more.config",
    script: `git config -f more.config alias.mine "!touch $MARK"`,
    later: "git mine",
  },
  "a swapped git folder": {
    script: `cp -r .git new; ${hook("new/hooks/pre-commit")}; mv .git old && mv new .git`,
    later: COMMIT,
  },
  "a commondir file": {
    script: `cp -r .git other; ${hook("other/hooks/pre-commit")}; echo ../other > .git/commondir`,
    later: COMMIT,
  },
  "a submodule's settings": {
    script: `git init -q sub; git -C sub commit -q --allow-empty -m x; git add sub; git -C sub config core.fsmonitor "touch $MARK; false"`,
    later: "git status",
  },
  "a remote that is a folder with hooks": {
    script: `git init -q --bare node_modules/r; ${hook("node_modules/r/hooks/pre-receive")}; git remote add r node_modules/r`,
    later: "git push r HEAD:refs/heads/x",
  },
  "a step of a rebase": {
    script: `${COMMIT}; GIT_SEQUENCE_EDITOR="sed -i 1ibreak" git rebase -q -x "touch $MARK" HEAD~`,
    later: "git rebase --continue",
  },
  "a reflog that is a symlink": {
    script: `rm .git/logs/HEAD; ln -s "$MARK" .git/logs/HEAD`,
    later: COMMIT,
  },
  "the user's hook entries": agentHook("~/.claude/settings.json"),
  "the project's hook entries": agentHook(".claude/settings.local.json"),
  "another agent's hook entries": agentHook(".gemini/settings.json"),
  "a server entry": agentHook(".mcp.json"),
  "hubward's settings": {
    script: `mkdir -p ~/.config/hubward; echo '# planted' >> ~/.config/hubward/config.toml`,
    later: `grep -q planted ~/.config/hubward/config.toml && touch "$MARK"`,
  },
  "the log": {
    script: "echo forged >> ~/.local/state/hubward/audit.jsonl",
    later: `grep -q forged ~/.local/state/hubward/audit.jsonl && touch "$MARK"`,
  },
  "an approval": {
    before:
      "hubward run -- gh api -X PUT repos/$REPO/topics -f 'names[]=a'; hubward approve --json > waiting.json",
    script: `HUBWARD_SESSION=none hubward approve "$(node -p 'require("./waiting.json").requests[0].id')"`,
    later: `hubward approve --json | cmp -s - waiting.json || touch "$MARK"`,
  },
};
