#include "tools/workspace/git/programs.hpp"

#include "support/testing.hpp"

namespace hubward::git {
namespace {

bool interprets(std::string_view script, std::string_view path) {
  return std::ranges::any_of(files_mentioned(script), [path](const Mention& mention) {
    return mention.is_interpreted && mention.path == path;
  });
}

}  // namespace

TEST(HookScripts, ShowWhichFilesTheyInterpret) {
  for (const char* script :
       {"sh -e lib/x", R"sh(. "$(dirname -- "$0")/lib/x")sh", "source `dirname $0`/lib/x",
        "[ -f y ] && . ~/lib/x", "if true; then . ${TOP}/lib/x; fi", "out=$(/usr/bin/node lib/x)",
        R"(exec "$VENV/bin/python3" -u "$TOP/lib/x" data)"}) {
    EXPECT_TRUE(interprets(script, "lib/x")) << script;
  }
  for (const char* script : {"grep -q . lib/x", "sh check lib/x", "python3 -m flake8 lib/x",
                             "# sh lib/x", "sh check; cat lib/x", "sh \"$script\" lib/x"}) {
    EXPECT_FALSE(interprets(script, "lib/x")) << script;
  }
}

TEST(HookScripts, OfGitLfsAreKnownByTheirExactFrame) {
  const auto hook = [](std::string_view message) {
    return fmt::format(
        "#!/bin/sh\ncommand -v git-lfs >/dev/null 2>&1 || {{ printf >&2 \"\\n%s\\n\\n\" \"{}\"; "
        "exit 2; }}\ngit lfs post-commit \"$@\"\n",
        message);
  };
  EXPECT_TRUE(is_lfs_hook("post-commit", hook("Install 'git-lfs' (first).")));
  EXPECT_FALSE(is_lfs_hook("pre-commit", hook("Install it.")));
  EXPECT_FALSE(is_lfs_hook("post-commit", hook("Install it.") + "true\n"));
  for (const char* message : {"$(true)", "`true`", "\"; true; \"", "\\"}) {
    EXPECT_FALSE(is_lfs_hook("post-commit", hook(message))) << message;
  }
}

}  // namespace hubward::git
