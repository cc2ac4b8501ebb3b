// The guard against the commands, options and settings of each git that the tests have.
#include "classify/shell/programs/git/commands.hpp"
#include "support/pushing.hpp"

namespace hubward::guard {
namespace {

class GitVersions : public testing::TestWithParam<std::string>, public PushingRoom {
 protected:
  GitVersions() : PushingRoom(GetParam()) {}
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(Git, GitVersions, testing::ValuesIn(git_versions()), name_of_git_version);

TEST_P(GitVersions, TablesHoldEachOption) {
  for (const char* name : {"push", "commit", "add", "reset", "rebase", "send-pack"}) {
    const auto command = std::ranges::find_if(
        programs::git_commands(), [&](const auto& one) { return is_among(name, one.names); });
    const std::string listing = run({"git", name, "--git-completion-helper-all"}).output;
    ASSERT_THAT(listing, HasSubstr("--"));
    for (std::string_view option : split(trim(listing), ' ')) {
      const bool takes_value = consume_suffix(option, "=");
      if (option == "--") break;
      const std::vector<Field> words = {{std::string(option)}, {"next"}};
      const Arguments read = parse_arguments(words, command->options, Dialect::git);
      EXPECT_FALSE(read.does_nothing) << name << ' ' << option;
      EXPECT_EQ(read.operands.empty(), takes_value) << name << ' ' << option;
    }
  }
}

TEST_P(GitVersions, EachCommandThatComesWithGitIsKnown) {
  const std::string listing = sh("git --list-cmds=main");
  ASSERT_THAT(listing, HasSubstr("\nstatus\n"));
  for (const std::string_view name : split(listing, '\n')) {
    // A transport takes its orders from its input, and so can push anything.
    if (name.starts_with("remote-")) continue;
    EXPECT_THAT(effects(fmt::format("git {}", name)), testing::Not(HasSubstr("doubt"))) << name;
  }
}

TEST_P(GitVersions, AnExtensionIsKnownReadOrUnknown) {
  install("git-wipe", "#!/usr/bin/env bash\ngit push origin \":$1\"\n");
  install("git-tidy", "#!/bin/sh\ngit gc\n");
  install("git-ship", "#!/usr/bin/python3\n");
  install("git-lfs", "\177ELF");
  home.write("other/git-far", "\177ELF");
  expect_stakes({
      {"git wipe old", "delete-ref@old"},
      {"git-wipe old", "delete-ref@old"},
      {"git ship", "unknown?"},
      {"git-ship", "unknown?"},
      {"git -c alias.ship=status ship", "unknown?"},
      {"git --exec-path=$HOME/other far", "unknown?"},
      {"git remote-https origin", "unknown?"},
      {"git tidy; git lfs pull; git far; git stauts", ""},
  });
}

TEST_P(GitVersions, NewSettingsAreFollowed) {
  sh("git config alias.Yolo.command 'push --force' && git config remotes.all 'origin backup'\n"
     "git remote add --mirror=push backup ../remote");
  expect_stakes({{"git Yolo", "force-push@topic"},
                 {"git yolo", ""},
                 {"git push all", "mirror-push"},
                 {"git -c remote.pushDefault=all push", "mirror-push"}});

  sh("git config hook.h.command 'git push origin :old #' && git config hook.h.event post-checkout");
  expect_stakes({{"git switch main", "delete-ref@old"},
                 {"git hook run post-checkout", "delete-ref@old"},
                 {"git status; git push", ""}});
}

}  // namespace hubward::guard
