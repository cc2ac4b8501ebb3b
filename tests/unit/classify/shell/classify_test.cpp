#include "classify/shell/classify.hpp"

#include "classify/shell/room.hpp"
#include "protocols/shell/interpreter.hpp"

namespace hubward::guard {
namespace {

struct LabelledCommand {
  std::string effects;
  std::string text;
};

std::vector<LabelledCommand> labelled_commands(const std::string& topic) {
  const std::string file = ok(read_file(Path(TEST_DATA) / "commands" / (topic + ".txt"), 1_MiB));
  std::vector<LabelledCommand> commands;
  std::string effects;
  for (std::string_view line : split(file, '\n')) {
    if (consume_prefix(line, "= ")) {
      effects = line;
    } else if (consume_prefix(line, "| ")) {
      commands.back().text.append("\n").append(line);
    } else {
      commands.push_back({effects, std::string(line)});
    }
  }
  return commands;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

class ReadTopic : public testing::TestWithParam<std::string>, public GuardRoom {};
class Read : public testing::Test, public GuardRoom {};

}  // namespace

TEST_P(ReadTopic, FindsTheLabelledEffects) {
  const std::vector<LabelledCommand> commands = labelled_commands(GetParam());
  ASSERT_GT(commands.size(), 50U);
  for (const auto& [expected, text] : commands) EXPECT_EQ(effects(text), expected) << text;
}

INSTANTIATE_TEST_SUITE_P(Commands, ReadTopic,
                         testing::Values("shell", "wrappers", "git", "gh", "self"));

TEST_F(Read, PointsAtTheWordsEvenWithinOtherText) {
  const auto words = [&](std::string_view text) {
    return std::string(read(text).back().span.in(text));
  };
  EXPECT_EQ(words("ls && git push origin +main"), "+main");
  EXPECT_EQ(words("sudo bash -c 'ls; git push --mirror'"), "--mirror");
  EXPECT_EQ(words("sh <<'E'\nls\ngit -C x commit\nE"), "git -C x commit");
  EXPECT_EQ(words("f=-f; git push $f"), "$f");
  EXPECT_EQ(words("c='git push -f'; eval \"$c\""), "\"$c\"");
}

TEST_F(Read, CountsOnlyWhatIsCertainInAScript) {
  home.write("work/tests.sh", "git commit -m x\n$TOOL\ngit \"$@\"\ncat f | sh\nif\n");
  home.write("work/ship",
             "#!/usr/bin/env bash\n. \"$(dirname \"$0\")/lib/push.sh\"\npublish \"$@\"\n");
  home.write("work/lib/push.sh",
             "\xEF\xBB\xBFpublish() { git push origin \"$1\"; }\n. ./lib/push.sh\n");
  home.write("work/tool.py", "#!/usr/bin/python3\ngit push -f\n");
  install("deploy", "#!/bin/sh\ngit push --mirror\n");

  EXPECT_EQ(effects("bash tests.sh; ./tests.sh; . tests.sh; sh < tests.sh"), "nothing");
  EXPECT_EQ(effects("sh tests.sh push -f"), "force_push");
  EXPECT_EQ(effects("./ship main"), "nothing");
  EXPECT_EQ(effects("cd lib && ../ship +main"), "force_push");
  EXPECT_EQ(effects("source lib/push.sh; publish :old"), "delete_ref");
  EXPECT_EQ(effects("./tool.py; bash -n ship +main"), "nothing");
  EXPECT_EQ(read("ls; deploy").back().script, home / "bin/deploy");
}

TEST_F(Read, AScriptThatIsTooMuchWorkLeavesTheRestJudged) {
  home.write("work/configure", "a=x\n" + repeated("a=$a$a\n", 40));
  EXPECT_EQ(effects("./configure"), "nothing");
  EXPECT_EQ(effects("./configure && git push -f"), "force_push");
}

TEST_F(Read, SkimsAScriptThatIsTooMuchWork) {
  const std::string heavy = "a=x\n" + repeated("a=$a$a\n", 40);
  home.write("work/late", heavy + "if make; then x=$(sudo git push -f); fi\n");
  home.write("work/within", "ship() { git push -f; }\nmain() {\n" + heavy + "ship\n}\nmain\n");
  home.write("work/usage", heavy + "cat <<E\ngit push -f\nE\ngit describe\n");
  EXPECT_EQ(effects("./late"), "force_push");
  EXPECT_EQ(effects("./within"), "force_push");
  EXPECT_EQ(effects("./usage"), "nothing");
}

TEST_F(Read, FollowsAScriptOfSeveralMegabytes) {
  const std::string line = "echo " + repeated("checking", 30) + '\n';
  const std::string filler = repeated(line, 3_MiB / line.size());
  home.write("work/first", "git push -f\n" + filler);
  home.write("work/last", filler + "git push -f\n");
  home.write("work/comments", repeated("# " + line, 3_MiB / line.size()) + "git push -f\n");
  home.write("work/configure", filler + "git describe\n");
  for (const char* text : {"sh first", "sh last", "sh comments"}) {
    EXPECT_EQ(effects(text), "force_push") << text;
  }
  EXPECT_EQ(effects("./configure"), "nothing");

  home.write("work/installer", "{\n" + filler + "}\n");
  home.write("work/unread", "{\n" + filler + "git push -f\n}\n");
  EXPECT_EQ(effects("./installer"), "nothing");
  EXPECT_EQ(effects("./unread"), "doubt");
}

TEST_F(Read, NeverWaitsForAPipeThatPosesAsAScript) {
  sh("mkfifo pipe .gitconfig");
  EXPECT_EQ(effects("sh pipe; ./pipe; HOME=. git push"), "nothing");
}

TEST_F(Read, KnowsGitsStoredSettings) {
  sh("git init -q -b main . && git commit -q --allow-empty -m x && git worktree add -q ../linked "
     "&& mkdir deep\n"
     "git config alias.ship 'push -f' && git config remote.backup.mirror true\n"
     "git config --global include.path more && git config -f ~/more alias.drop '!git remote rm'\n"
     "git config branch.linked.remote backup");
  EXPECT_EQ(effects("git ship"), "force_push");
  EXPECT_EQ(effects("git -C deep ship"), "force_push");
  EXPECT_EQ(effects("cd ../linked; git ship origin"), "force_push");
  EXPECT_EQ(effects("cd /; git ship"), "nothing");
  EXPECT_EQ(effects("cd /; git --git-dir ~/work/.git ship"), "force_push");
  EXPECT_EQ(effects("git -c alias.ship=status ship"), "nothing");
  EXPECT_EQ(effects("cd /; git drop origin"), "remove_remote");
  EXPECT_EQ(effects("git push"), "nothing");
  EXPECT_EQ(effects("git push backup"), "mirror_push");
  EXPECT_EQ(effects("git -C ../linked push"), "mirror_push");
}

TEST_F(Read, KnowsGhsStoredAliases) {
  home.write(".config/gh/config.yml",
             "aliases:\n  co: pr checkout\n  nuke: repo delete $1 --yes\n  t: '!gh auth token'\n");
  EXPECT_EQ(effects("gh co 1"), "nothing");
  EXPECT_EQ(read("gh nuke o/r").back().repository, "o/r");
  EXPECT_EQ(effects("gh t"), "reveal_token");
  EXPECT_EQ(effects("GH_CONFIG_DIR=/ gh t"), "unknown_write");
}

TEST_F(Read, AVariableThatIsGivenItsOwnValueOverridesNothing) {
  environment.set("HUBWARD_SECRET_KEY", "OURS");
  EXPECT_EQ(effects("export HUBWARD_SECRET_KEY=OURS; hubward call x"), "nothing");
  for (const char* change : {"export HUBWARD_SECRET_KEY=OTHER", "unset HUBWARD_SECRET_KEY",
                             "export -n HUBWARD_SECRET_KEY", "export HUBWARD_SECRET_KEY=$(make)",
                             "make && export HUBWARD_SECRET_KEY=OTHER"}) {
    EXPECT_EQ(effects(std::string(change) + "; hubward call x"), "override_settings") << change;
  }
}

TEST_F(Read, AListingOfTheEnvironmentRevealsATokenThatIsThere) {
  environment.set("GH_TOKEN", made_up_token());
  for (const char* text : {"env", "printenv | sort", "export -p", "env | grep -i git",
                           "tr a b < /proc/self/environ"}) {
    EXPECT_EQ(effects(text), "reveal_token") << text;
  }
  EXPECT_EQ(effects("env | grep PATH; env | cut -d= -f1; env | wc -l; env | grep 'git commit'"),
            "nothing");
}

TEST_F(Read, FollowsLinksToProtectedFiles) {
  sh("mkdir -p ~/.config ~/dotfiles/hubward sub/.claude && ln -s ~/dotfiles/hubward "
     "~/.config/hubward\n"
     "ln -s ~/.local/state/hubward/audit.jsonl dangling && touch sub/.claude/settings.json");
  EXPECT_EQ(effects("echo x > ~/dotfiles/hubward/config.toml"), "tamper");
  EXPECT_EQ(effects("echo x > dangling"), "tamper");
  EXPECT_EQ(effects("rm -r sub/.claude"), "tamper");
  EXPECT_EQ(effects("rm -r .claude ~/dotfiles/other"), "nothing");
  EXPECT_EQ(effects_of(classify_edit("../dotfiles/hubward/rules.d/a.yaml", situation())), "tamper");
  EXPECT_EQ(effects_of(classify_edit("src/hubward/config.toml", situation())), "nothing");
}

TEST_F(Read, PastALimitItDoubts) {
  allowance.units /= 32;
  const std::vector<std::string> texts = {
      repeated(" ", shell::max_text_bytes) + "ls",
      repeated("(", 100'000),
      repeated("$(", 100'000),
      repeated("${a:-", 50'000),
      repeated("$((", 50'000),
      repeated("{ ", 70) + "ls" + repeated("; }", 70),
      repeated("eval ", 200) + "ls",
      repeated("sudo ", 200) + "ls",
      "a=x;" + repeated("a=$a$a;", 40),
      "echo " + repeated("{a,b}", 40),
      "echo " + repeated("{", 100'000),
      repeated("for i in {1..9}; do ", 12) + "ls" + repeated("; done", 12),
      "find " + repeated("a ", 20'000) + repeated("-exec a \\; ", 20'000),
      std::string("ls\0", 3),
  };
  for (const std::string& text : texts) EXPECT_EQ(effects(text), "doubt") << text.substr(0, 40);
}

TEST_F(Read, FollowsOrdinaryTextUpToTheSizeLimit) {
  const std::string_view line =
      "name=src/main.c; git status --short && echo \"$PWD/$name\" | wc -c  # and so on\n";
  EXPECT_EQ(effects(repeated(line, shell::max_text_bytes / line.size() - 1) + "git push -f"),
            "force_push");
}

TEST_F(Read, OutOfTimeItDoubts) {
  allowance.time = Duration(-1);
  EXPECT_EQ(effects("ls"), "doubt");
}

}  // namespace hubward::guard
