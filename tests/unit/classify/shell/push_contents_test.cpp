// What the commits of a push bring to the remote, and what they take off it.
#include "support/pushing.hpp"

namespace hubward::guard {
namespace {

class PushContents : public testing::TestWithParam<std::string>, public PushingRoom {
 protected:
  PushContents() : PushingRoom(GetParam()) { environment.set("KEY", token); }

  const std::string token = made_up_token();
  const std::string secret = "send-secret@topic";
  const std::string workflow = "write-workflow@topic";
  const std::string dropped = "drop-commits@topic";
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(Git, PushContents, testing::ValuesIn(git_versions()), name_of_git_version);

TEST_P(PushContents, ASecretIsFoundWhereverItIs) {
  for (const std::string making : {
           "put a $KEY && put a gone",
           "put a 1 \"use $KEY\"",
           "put $KEY 1",
           R"(printf '\0\1 %s\0' $KEY > a && git add a && git commit -qm a)",
           "echo $KEY | iconv -t UTF-16 > a && git add a && git commit -qm a",
           "put .gitattributes '* -diff' && put 'a \"b\n' $KEY",
           ("put a 1 && git merge -q --no-ff --no-commit $(git commit-tree -p main -m x main:)\n"
            "put b $KEY"),
           "git switch -q --orphan root && put a $KEY && git branch -M topic",
           "put a $KEY && git replace HEAD $(git commit-tree -p main -m x main:)",
       }) {
    sh("git reset -q --hard main\n" + making);
    EXPECT_EQ(stakes("git push origin topic"), secret) << making;
    EXPECT_THAT(summaries("git push origin topic"), testing::Not(HasSubstr(token)));
  }
  expect_stakes({{"git push origin main:other; git push ../remote topic", ""},
                 {"git push https://example.test/a/b topic", secret}});
}

TEST_P(PushContents, AGlobIsFollowedToItsCheckoutAndAnUnknownFolderWaits) {
  sh("put a $KEY");
  const std::string glob = "../" + situation().directory.filename().native().substr(0, 3) + '*';
  for (const std::string& command :
       {"cd " + glob + " && git push origin topic",
        "for d in " + glob + "/; do git -C \"$d\" push origin topic; done"}) {
    EXPECT_THAT(stakes(command), HasSubstr(secret)) << command;
  }
  EXPECT_THAT(stakes("cd \"$DIR\" && git push origin main:other"), HasSubstr("unreadable"));
}

TEST_P(PushContents, OpeningAPullRequestPushesOnlyWhatNoRemoteHas) {
  const auto pushes = [&](std::string_view command) {
    return std::ranges::count(inspect(command), policy::Effect::push, &policy::Action::effect);
  };
  sh("put a $KEY");
  EXPECT_THAT(stakes("gh pr create --fill"), HasSubstr(secret));
  EXPECT_EQ(pushes("git push -u origin topic && gh pr create --fill"), 1);
  sh("really push -q origin topic");
  EXPECT_EQ(pushes("gh pr create --fill"), 0);
}

TEST_P(PushContents, TheSummaryNamesCommitFileAndLine) {
  sh("put conf/a \"one\ntwo $KEY\" && put b 1");
  EXPECT_THAT(summaries("git push"),
              HasSubstr("conf/a:2 in " + short_id("HEAD~1") + " (GitHub token)"));
}

TEST_P(PushContents, ATagsMessageIsScanned) {
  sh("git tag -am \"$KEY\" v1 && git tag blob $(echo x | git hash-object -w --stdin)");
  expect_stakes({{"git push origin v1", "send-secret@refs/tags/v1 write-tag@refs/tags/v1"},
                 {"git push origin blob", "unreadable? write-tag@refs/tags/blob"}});
}

TEST_P(PushContents, ALikelySecretWaitsAndAnExamplePasses) {
  sh("put docs AKIAIOSFODNN7EXAMPLE");
  EXPECT_EQ(stakes("git push"), "");
  sh("put .env postgres://admin:q8Zr2kLm9xVt4@db.internal/app");
  EXPECT_EQ(stakes("git push"), "send-likely-secret@topic");
}

TEST_P(PushContents, WhatTheRemoteHasDoesNotCount) {
  sh("put a $KEY && really push -q origin topic:other && put a \"more\n$KEY\" && git mv a b\n"
     "git commit -qm moved && put copy \"x $KEY\"");
  expect_stakes({{"git push", ""},
                 {"git push https://github.com/o/elsewhere topic", secret + ' ' + workflow}});
}

TEST_P(PushContents, ACommitOfTheSameTextIsForeseen) {
  sh("put .gitignore ignored && put tracked 1 && mkdir sub && echo $KEY > sub/new\n"
     "echo $KEY > ignored");
  const std::string state = "find .git -type f | sort | xargs cksum";
  const std::string before = sh(state);
  expect_stakes({
      {"git add . && git commit -m x && git push", secret},
      {"cd sub; git add -A; git commit -m x; git push origin HEAD", secret},
      {"git add 'sub/*' && git commit -m x && git push", secret},
      {"git add -f ignored && git commit -m x && git push", secret},
      {"git switch -c new main && git add sub && git commit -m x && git push", "send-secret@new"},
      {"git commit --allow-empty -m " + token + " && git push", secret},
      {"echo " + token + " >> tracked && git commit -am x && git push", secret},
      {"echo " + token + " > other && git add other && git commit -m x && git push", secret},
      {"echo " + token + " > ignored && git add ig* tracked && git commit -m x && git push", ""},
      {"git mv tracked .github/workflows/t.yml && git commit -m x && git push", workflow},
      {"git stash pop && git commit -am x && git push", "unreadable?"},
      {"git am ../patch && git push", "unreadable?"},
      {"git stash && git pull && git stash pop && git commit -am x && git push", ""},
      {"git add . && git push", ""},
      {"git commit -am x && git push", ""},
      {"git add tracked && git commit -m x && git push", ""},
      {"git add . && git reset sub && git commit -m x && git push", ""},
      {"git add . && git commit -m x && git push origin main:other", ""},
      {"cp ~/x .github/workflows/b.yml && git add .github && git commit -m x && git push",
       workflow},
      {"sed -i s/a/b/ .github/workflows/ci.yml && git commit -am x && git push", workflow},
  });
  EXPECT_EQ(sh(state), before);
  EXPECT_THAT(ok(list_folder(home / "tmp")), testing::IsEmpty());
}

TEST_P(PushContents, TheFirstPushOfANewRepositoryIsForeseen) {
  home.write("project/.env", token);
  const std::string command =
      "cd ../project && git init && git add . && git commit -m x && git branch -M first && "
      "git remote add origin https://github.com/o/new && git push -u origin first";
  EXPECT_EQ(stakes(command), "send-secret@first");
  EXPECT_THAT(summaries(command), HasSubstr(".env:1 in a commit that it makes first"));
  EXPECT_THAT(stakes("cd ../project && git init -b main && git add . && git commit -m x && gh repo "
                     "create new --private --source . --push"),
              HasSubstr("send-secret@main"));
  home.write("project/.gitignore", ".env");
  EXPECT_EQ(stakes(command), "");
}

TEST_P(PushContents, TakingASecretOutFirstPasses) {
  sh("put a 1 && put b $KEY");
  expect_stakes({
      {"git rm --cached b && git commit --amend --no-edit && git push", ""},
      {"echo clean > b && git commit -a --amend --no-edit && git push", ""},
      {"git reset --hard HEAD~1 && git push", ""},
      {"git reset HEAD~1 && git add a && git commit -m x && git push", ""},
      {"git reset --soft HEAD~1 && git commit -m x && git push", secret},
      {"git commit --amend -m other && git push", secret},
      {"git switch -c new main && git checkout topic b && git commit -m x && git push",
       "send-secret@new"},
      {"git rm b && git commit -m x && git push", secret},
      {"false && git reset --hard HEAD~1; git push", secret},
      {"git switch -c new main && git merge topic && git push", "send-secret@new"},
      {"git switch -c new main && git cherry-pick topic && git push", "send-secret@new"},
      {"git worktree add ../w -b new && cd ../w && git commit -m x && git push", "send-secret@new"},
  });
}

TEST_P(PushContents, OnlyOwnChangesToWorkflowsCount) {
  sh("put a 1 && cd ../seed && as-sam put .github/workflows/ci.yml theirs && as-sam put a 2\n"
     "git push -q origin main && cd ../work && really fetch -q");
  expect_stakes({{"git merge origin/main && git push", ""},
                 {"git rebase origin/main && git commit -am x && git push", ""}});
  sh("git merge -q origin/main || echo 3 > a");
  EXPECT_EQ(stakes("git add a && git commit --no-edit && git push"), "");
  sh("git commit -qam merged");
  EXPECT_EQ(stakes("git push"), "");

  sh("put .github/workflows/new.yml mine");
  expect_stakes({{"git push", workflow},
                 {"git push origin topic main:other", workflow},
                 {"git subtree push -P .github origin pages", ""},
                 {"git push ../remote topic", ""}});
  sh("really push -q origin topic && git commit -q --amend -m reworded");
  EXPECT_EQ(stakes("git push --force-with-lease"), "");
  sh("git rm -q .github/workflows/ci.yml && git commit -qm gone");
  EXPECT_EQ(stakes("git push --force-with-lease"), workflow);
}

TEST_P(PushContents, AForkTakesInTheWorkflowsOfItsParent) {
  sh("git remote add upstream https://github.com/parent/r && put .github/workflows/ci.yml theirs\n"
     "git update-ref refs/remotes/upstream/main HEAD && put a 1");
  EXPECT_EQ(stakes("git push origin topic"), "");
}

TEST_P(PushContents, ALeaseMayDropOnlyOwnCommits) {
  sh("put a 1 && really push -qu origin topic && git commit -q --amend -m reworded");
  EXPECT_EQ(stakes("git push --force-with-lease"), "");
  expect_stakes({
      {"git fetch && git push --force-with-lease", dropped + '?'},
      {"git fetch && git push --force-with-lease --force-if-includes", ""},
      {"git fetch origin main && git rebase origin/main && git push --force-with-lease", ""},
      {"git pull --rebase && git push --force-with-lease", ""},
  });

  sh("cd ../seed && git fetch -q && git switch -q topic && as-sam put b 1 && git push -q\n"
     "cd ../work && really fetch -q");
  expect_stakes({
      {"git push --force-with-lease", dropped},
      {"git push --force-with-lease=topic:" + short_id("origin/topic"), dropped},
      {"git push -f", dropped + " force-push@topic"},
      {"git push", ""},
      {"git rebase origin/topic && git push --force-with-lease", ""},
  });
  EXPECT_THAT(summaries("git push --force-with-lease"),
              HasSubstr("drops " + short_id("origin/topic") + " by Sam"));

  sh("git cherry-pick origin/topic");
  EXPECT_EQ(stakes("git push --force-with-lease"), "");
  sh("echo resolved > b && git commit -qa --amend --no-edit");
  expect_stakes({
      {"git push --force-with-lease", ""},
      {"git reset --hard HEAD~1 && git push --force-with-lease", dropped},
      {"git rebase -i main && git push --force-with-lease", dropped},
  });
  sh("git reset -q --hard HEAD~1 && really push -q origin origin/topic:refs/heads/kept");
  EXPECT_EQ(stakes("git push --force-with-lease"), "");
}

TEST_P(PushContents, NoProgramOfTheRepositoryRuns) {
  install("trap", "#!/bin/sh\ntouch \"$HOME/ran\"; cat\n");
  sh("put .gitattributes '* filter=x diff=x' && put a $KEY && really push -q origin topic\n"
     "git init -q sub && (cd sub && put .gitattributes '* filter=y' && put s 1)\n"
     "git add sub 2>/dev/null && put a \"$KEY 2\" && echo 2 > sub/s && echo 3 >> a\n"
     "git -C sub config filter.y.clean ~/bin/trap && cp ~/bin/trap .git/hooks/post-index-change\n"
     "for key in filter.x.clean filter.x.smudge diff.x.textconv diff.external core.fsmonitor "
     "gpg.program core.pager hook.h.command; do git config $key ~/bin/trap; done\n"
     "git config hook.h.event post-index-change && git config commit.gpgSign true");
  EXPECT_EQ(stakes("git add . && git reset a && git commit -am x && git push --force-with-lease"),
            "");
  EXPECT_FALSE(is_present(home / "ran"));
}

TEST_P(PushContents, ACheckThatFailsSaysWhy) {
  sh("put a 1");
  home.write("work/ship.sh", "git push\n");
  time_to_inspect = Duration(0);
  expect_stakes({{"git push", "unreadable?"}, {"sh ship.sh", "unreadable?"}});
  EXPECT_THAT(summaries("git push"), HasSubstr("too much to read"));

  time_to_inspect = std::chrono::minutes(1);
  sh("rm -f .git/objects/$(git rev-parse HEAD:a | sed 's,..,&/,')");
  EXPECT_THAT(summaries("git push"), HasSubstr("git cannot read a"));
}

TEST_P(PushContents, GitIsStartedOnlyAsOftenAsNeeded) {
  sh("put a 1 && put b 2");
  const std::string real(trim(sh("command -v git")));
  install("git", fmt::format("#!/bin/sh\necho >> \"$HOME/starts\"; exec {} \"$@\"\n", real));
  environment.set("PATH", fmt::format("{}/bin:/usr/bin:/bin", home.path().native()));
  EXPECT_EQ(effects("git add . && git commit -m x && git push"), "commit stage work_in");
  EXPECT_EQ(stakes("git add . && git commit -m x"), "");
  EXPECT_FALSE(is_present(home / "starts"));
  EXPECT_EQ(stakes("for try in 1 2 3; do git push && break; done"), "");
  EXPECT_EQ(ok(read_file(home / "starts", 1_KiB)).size(), 3U);
}

}  // namespace hubward::guard
