#include "classify/shell/room.hpp"

namespace hubward::guard {
namespace {

using undo::local::Loss;

class CommandFootprint : public testing::Test, public GuardRoom {
 protected:
  CommandFootprint() { sh("git init -q . && mkdir sub && touch a.txt sub/b.txt"); }

  undo::local::Footprint footprint_of(std::string_view text) const {
    undo::local::Footprint footprint;
    ClassifierInput watched = situation();
    watched.footprint = &footprint;
    classify_command(text, watched);
    return footprint;
  }

  /// The worst that it is known to do.
  Loss loss_of(std::string_view text) const {
    Loss worst = Loss::possible;
    for (const auto& discard : footprint_of(text).discards) worst = std::max(worst, discard.loss);
    return worst;
  }
};

}  // namespace

TEST_F(CommandFootprint, IsNowhereForACommandThatOnlyReads) {
  for (const char* text : {"ls -la && cat a.txt | wc -l",
                           "cd sub; pwd; echo x >&2 2>/dev/null",
                           "grep -rn x . | sort | uniq -c",
                           "find . -name '*.txt' -exec cat {} +",
                           "sed -n '1,20p;/w/,/e/p' a.txt",
                           "sed -e 's/w/e/g' a.txt",
                           "awk -F: '{print $1}' a.txt",
                           "timeout 5 git status",
                           "bash -c 'git log | head'",
                           "git -C sub diff --stat",
                           "git branch",
                           "git branch --list 'a*'",
                           "git stash list",
                           "git config user.name",
                           "git remote -v",
                           "git clean -nd",
                           "git worktree list",
                           "gh pr view 1",
                           "gh issue create -t a -b b",
                           "gh api user",
                           "curl -s https://example.test | jq .",
                           "node --version",
                           "/usr/bin/ls"}) {
    EXPECT_THAT(footprint_of(text).paths, testing::IsEmpty()) << text;
  }
}

TEST_F(CommandFootprint, IsTheCheckoutForAnyOther) {
  for (const char* text : {"make",
                           "./ls",
                           "$TOOL",
                           "echo x > n",
                           "echo x >> a.txt",
                           "ls | tee n",
                           "ls | xargs rm",
                           "sort -o a.txt a.txt",
                           "uniq a.txt n",
                           "sed -i s/a/b/ a.txt",
                           "sed -n 'w n' a.txt",
                           "sed 's/a/b/w n' a.txt",
                           "sed -f x a.txt",
                           "awk '{print > \"n\"}' a.txt",
                           "awk 'BEGIN{system(\"x\")}'",
                           "find . -delete",
                           "find . -exec x {} +",
                           "rg --pre x y",
                           "bash missing.sh",
                           ". ./missing.sh",
                           "bash -c \"$CODE\"",
                           "git diff --output=n",
                           "git branch new",
                           "git stash",
                           "git config a.b c",
                           "git remote add a b",
                           "git fetch",
                           "git newcommand",
                           "gh pr checkout 1",
                           "gh run download 1",
                           "curl -o n https://example.test",
                           "cat $(make)"}) {
    EXPECT_THAT(footprint_of(text).paths, testing::Contains(situation().directory)) << text;
  }
}

TEST_F(CommandFootprint, KnowsWhatDiscardsWork) {
  const std::vector<std::pair<const char*, Loss>> cases = {
      {"make clean", Loss::possible},
      {"git checkout main", Loss::possible},
      {"git checkout -b new origin/main", Loss::possible},
      {"git branch -d old", Loss::possible},
      {"git stash pop", Loss::possible},
      {"git rebase -X theirs main", Loss::possible},
      {"rm missing", Loss::possible},
      {"sed -i s/a/b/ a.txt", Loss::edit},
      {"rm -rf su*", Loss::removal},
      {"cp a.txt sub/b.txt", Loss::removal},
      {"git branch -D old", Loss::unnamed},
      {"git stash drop", Loss::unnamed},
      {"git reset --har", Loss::changes},
      {"git checkout a.txt", Loss::changes},
      {"gh pr checkout 1 --force", Loss::changes},
      {"git clean -fd", Loss::untracked},
      {"git stash -u && git stash drop", Loss::untracked},
      {"git clean -fdx", Loss::ignored},
      {"git checkout old && git clean -fd", Loss::ignored},
      {"git gc --prune=now", Loss::history},
  };
  for (const auto& [text, loss] : cases) EXPECT_EQ(loss_of(text), loss) << text;
}

}  // namespace hubward::guard
