// Each shell is asked what it would offer at the end of a line.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openSandbox } from "../../support/index.mjs";

// Called as readline does it, which makes "=" a word of its own.
const BASH = `source "$1/hubward"
read -ra COMP_WORDS <<<"\${2//=/ = }"
[[ $2 == *' ' ]] && COMP_WORDS+=('')
COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
read -r _ _ _ _ function _ < <(complete -p hubward)
$function hubward "\${2##*[ =]}"
printf '%s\n' "\${COMPREPLY[@]}"`;

// zsh completes only on a terminal. There, each match is noted as it is added.
const ZSH_SETUP = `fpath=($FOLDER $fpath)
autoload compinit && compinit -uD
compadd() {
  [[ \${@[1,(i)(-|--)]} == *-[OAD]\\ * ]] && { builtin compadd "$@"; return }
  local -a found
  builtin compadd -O found "$@"
  print -rl -- $found >>$FOLDER/found
  builtin compadd "$@"
}
finish() { zle complete-word; exit }
zle -N finish && bindkey '^I' finish
PS1=ready`;
const ZSH = `zmodload zsh/zpty
: >$1/found
zpty shell FOLDER=$1 ZDOTDIR=$1 zsh -di
zpty -r shell screen '*ready*'
zpty -wn shell "$2"$'\t'
while zpty -r shell screen; do :; done
<$1/found`;

const FISH = `source $argv[1]/hubward.fish; complete --do-complete $argv[2]`;

const SHELLS = {
  bash: { file: "hubward", args: ["-c", BASH, "bash"] },
  zsh: { file: "_hubward", args: ["-fc", ZSH, "zsh"] },
  fish: { file: "hubward.fish", args: ["--no-config", "-c", FISH] },
};

const OFFERS = {
  "hubward ins": ["install-gh"],
  "hubward --vers": ["--version"],
  "hubward --toolsets log --read-only compl": ["completion"],
  "hubward log --ver": ["--verdict", "--verify"],
  "hubward log -n 5 --si": ["--since"],
  "hubward tools --si": [],
  "hubward tools --lockd": ["--lockdown-mode"],
  "hubward --tier ": ["baseline", "everyday", "strict"],
  "hubward check --tier=s": ["strict"],
  "hubward --tier=strict completion ": ["bash", "fish", "zsh"],
  "hubward call --input x.json git_c": ["git_commit"],
  "hubward call git_commit git_c": [],
};

for (const [shell, { file, args }] of Object.entries(SHELLS)) {
  test(`${shell} completes commands, flags and their values`, async (t) => {
    const sandbox = await openSandbox(t);
    sandbox.write(`scripts/${file}`, (await sandbox.run(["completion", shell])).stdout);
    sandbox.write("scripts/.zshrc", ZSH_SETUP);
    async function offersFor(line) {
      const all = [...args, sandbox.path("scripts"), line];
      const { stdout, stderr } = await sandbox.run(all, { binary: shell, env: { TERM: "xterm" } });
      assert.equal(stderr, "");
      // fish adds descriptions, repeats the flag before "=", and offers loose matches.
      const words = stdout.split("\n").map((each) => each.replace(/\t.*/, "").replace(/.*=/, ""));
      const typed = line.replace(/.*[ =]/, "");
      return [...new Set(words.filter((word) => word && word.startsWith(typed)))].sort();
    }

    for (const [line, words] of Object.entries(OFFERS)) {
      assert.deepEqual(await offersFor(line), words, line);
    }
    const listed = (await sandbox.run(["--help"])).stdout;
    assert.deepEqual(await offersFor("hubward "), listed.match(/(?<=^ {2})[a-z-]+/gm).sort());
  });
}

test("another shell is wrong usage", async (t) => {
  const { code, stderr } = await (await openSandbox(t)).run(["completion", "csh"]);
  assert.equal(code, 2);
  assert.match(stderr, /SHELL is one of bash, zsh, fish/);
});
