// Which refs a push moves, and what follows from that.
#include <random>

#include "protocols/git/refs.hpp"
#include "support/pushing.hpp"

namespace hubward::guard {
namespace {

class PushRefs : public testing::TestWithParam<std::string>, public PushingRoom {
 protected:
  PushRefs() : PushingRoom(GetParam()) {}

  [[nodiscard]] std::set<std::string> destinations(std::string_view command) const {
    std::set<std::string> refs;
    for (const policy::Action& action : inspect(command)) {
      if (action.effect != policy::Effect::push || action.ref.empty()) continue;
      EXPECT_EQ(action.repository, "o/r");
      const bool is_whole = action.ref.starts_with("refs/");
      EXPECT_TRUE(refs.insert((is_whole ? "" : "refs/heads/") + action.ref).second) << command;
    }
    return refs;
  }
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(Git, PushRefs, testing::ValuesIn(git_versions()), name_of_git_version);

TEST_P(PushRefs, AreThoseOfADryRun) {
  sh("put a 1 && git branch -q --track fix origin/main && git branch feature/x && git tag light\n"
     "git tag -a -m note v1 && really push -q origin fix feature/x topic && git tag old main\n"
     "really push -q origin old && git branch -q -u origin/feature/x && put b 2\n"
     "git pack-refs --all && git branch -f feature/x");
  const auto settings = std::to_array<std::string_view>(
      {"", "", "-c push.default=current", "-c push.default=upstream", "-c push.default=matching",
       "-c push.followTags", "-c remote.origin.push=HEAD:refs/heads/review",
       "-c 'remote.origin.push=refs/heads/*:refs/heads/mine/*'",
       "-c remote.origin.push=refs/heads/topic:refs/heads/main"});
  const auto options = std::to_array<std::string_view>(
      {"", "", "", "", "--all", "--tags", "--follow-tags", "--no-follow-tags"});
  const auto refspecs = std::to_array<std::string_view>({"HEAD",
                                                         "@",
                                                         "topic",
                                                         "fix",
                                                         "heads/fix",
                                                         "refs/heads/main",
                                                         "v1",
                                                         "tag light",
                                                         "tags/v1",
                                                         "HEAD:main",
                                                         "HEAD:heads/main",
                                                         "topic:new",
                                                         "v1:v2",
                                                         "HEAD:old",
                                                         "HEAD~1:refs/heads/back",
                                                         ":fix",
                                                         ":",
                                                         "'refs/heads/f*:refs/heads/g*'",
                                                         "'refs/tags/*'",
                                                         "HEAD:refs/notes/x",
                                                         "origin/main:refs/heads/copy"});
  sh("git tag -f -a -m again v1");
  std::mt19937 random(1);  // NOLINT(cert-msc*): the same cases every time.
  const auto any_of = [&](const auto& words) { return words.at(random() % words.size()); };
  int compared = 0;
  for (int round = 0; round < 120; ++round) {
    std::string words(any_of(settings));
    words += fmt::format(" push {}", any_of(options));
    const std::size_t count = random() % 4;
    if (count > 0) words += " origin";
    for (std::size_t more = 1; more < count; ++more) words += fmt::format(" {}", any_of(refspecs));

    const ProcessResult real = run({"sh", "-c", "really " + words + " --dry-run --porcelain"});
    std::set<std::string> expected;
    for (std::string_view line : split(real.output, '\n')) {
      if (!contains(line, '\t')) continue;
      take_until(line, ':');
      expected.emplace(take_until(line, '\t'));
    }
    if (expected.empty()) continue;
    ++compared;
    std::set<std::string> found = destinations("git " + words);
    // A tag is followed only if it lies in the history of what is pushed.
    if (!expected.contains("refs/tags/v1") && contains(words, "follow")) {
      found.erase("refs/tags/v1");
    }
    EXPECT_EQ(found, expected) << words;
  }
  EXPECT_GT(compared, 70);
}

TEST_P(PushRefs, TheDefaultBranchWaits) {
  const std::string held = "write-default-branch@main";
  expect_stakes({
      {"git push; git push -u origin HEAD; git push origin topic:develop", ""},
      {"git push origin main", held},
      {"git push origin HEAD:heads/main", held},
      {"git push --all", held},
      {"git push git@github.com:O/R.git HEAD:main", held},
      {"git push \"$REMOTE\" main", held},
      {"git send-pack https://github.com/o/r HEAD:refs/heads/main", held},
      {"git subtree push -P lib origin main", held},
      {"git -c url.https://proxy.test/.insteadOf=https://github.com/ push origin main", held},
      {"git push --force-with-lease origin main", "leased-default-push@main " + held},
      {"git push origin \"$BRANCH\"", "write-default-branch@…?"},
      {"git push origin \"fix/$NAME\"", ""},
      {"git push ../remote main; git push https://example.test/a/b main", ""},
      {"git -C ../seed push origin main; cd /; git push origin main", ""},
  });
  EXPECT_THAT(summaries("git push origin HEAD:main"),
              HasSubstr("moves main, the default branch of o/r, to " + short_id("HEAD")));
}

TEST_P(PushRefs, AnUnknownDefaultBranchIsAnyOfTheUsual) {
  sh("git remote set-head origin -d");
  expect_stakes({{"git push origin HEAD:trunk", "write-default-branch@trunk"},
                 {"git push origin HEAD:release", ""}});
  EXPECT_EQ(stakes("git -C ../seed push --force-with-lease"), "leased-default-push@main");

  for (const std::string other : {"side", "develop"}) {
    sh(fmt::format("really push -q origin HEAD:{0} && git remote set-head origin {0}", other));
    expect_stakes({{"git push origin main", "write-default-branch@main"},
                   {"git push origin HEAD:" + other, "write-default-branch@" + other}});
  }
  reported_default = "release";
  expect_stakes({{"git push origin main", ""},
                 {"git push origin HEAD:release", "write-default-branch@release"}});
}

TEST_P(PushRefs, ASwitchMayFail) {
  sh("git switch -q main && rm README");
  const std::string held = "write-default-branch@main";
  expect_stakes({
      {"git checkout topic && git push", ""},
      {"git switch topic && ls && (git push -u origin HEAD)", ""},
      {"(cd . && git switch topic) && git push", ""},
      {"set -e; git checkout topic; git push", ""},
      {"git checkout topic || exit 1; git push", ""},
      {"if git checkout topic; then git push; fi", ""},
      {"git checkout -b new; git push origin \"$(git branch --show-current)\"", ""},
      {"B=fix-$(date +%s); git checkout -b $B && git push -u origin $B", ""},
      {"git branch -m renamed && git push origin HEAD", ""},
      {"git checkout topic; git push", held},
      {"git -C \"$D\" checkout topic && git push", held},
      {"cd $(mktemp -d) && git init -b main && git remote add origin ../r && git push", ""},
      {"git checkout README && git push", held},
      {"git checkout topic && ls; git push", held},
      {"git checkout topic || git push", held},
      {"! git checkout topic && git push", held},
      {"git checkout topic | cat && git push", held},
      {"true || git checkout topic && git push", held},
      {"sh -c 'git checkout topic; true' && git push", held},
      {"git checkout topic & git push", held},
      {"git checkout -b topic; git push", held},
      {"git checkout -b topic/x; git push", held},
      {"git checkout -b 'a b'; git push", held},
      {"test -f x && git checkout -b new; git push", held},
      {"git checkout topic && git checkout - && git push", held},
      {"git checkout -b new origin/main && git -c push.default=upstream push", held},
      {"git clone https://github.com/o/s && cd s && git push", "write-default-branch@…?"},
      {"git clone https://github.com/o/s && cd s && git switch -c x && git push origin HEAD", ""},
  });
}

TEST_P(PushRefs, TagsWait) {
  expect_stakes({
      {"git tag v1 && git push origin v1", "write-tag@refs/tags/v1"},
      {"git tag ready && git push origin ready", "write-tag@refs/tags/ready"},
      {"git tag -am x ready; git push --follow-tags", "write-tag@refs/tags/ready"},
      {"git tag light; git push --follow-tags", ""},
      {"git tag -l ready; git push origin ready", ""},
      {"npm version patch && git push origin v1.0.1", "write-tag@refs/tags/v1.0.1"},
      {"git push --tags", "write-tag@refs/tags/*"},
  });
  sh("git tag -am cloned v1 && git pack-refs --all && git config push.followTags true\n"
     "GIT_COMMITTER_EMAIL=sam@example.test git tag -am fetched v2 && put a 1");
  EXPECT_EQ(stakes("git push"), "");
  sh("git tag -am mine v3 main");
  expect_stakes({{"git push", "write-tag@refs/tags/v3"}, {"git push --no-follow-tags", ""}});

  sh("for n in $(seq 20); do git tag t$n; done");
  EXPECT_EQ(stakes("git push --tags"), "write-tag@refs/tags/*");
  const std::string before = summaries("git push --tags");
  sh("git tag -f t7 main");
  EXPECT_NE(summaries("git push --tags"), before);
}

TEST_P(PushRefs, AnUnknownSourceMayBeEmpty) {
  expect_stakes({
      {"git push origin \"$SHA:refs/heads/x\"", "delete-ref@x? unreadable?"},
      {"git push origin \"$(git branch --show-current):x\"", "delete-ref@x?"},
      {"git push origin \"HEAD:$(git branch --show-current)\"", ""},
  });
}

TEST_P(PushRefs, ACommitHasItsRepositoryAndBranch) {
  const auto commit_of = [&](std::string_view command) {
    const policy::Actions actions = read(command);
    EXPECT_EQ(std::ranges::count(actions, policy::Effect::work_in, &policy::Action::effect), 0);
    return actions.back().repository + '@' + actions.back().ref;
  };
  EXPECT_EQ(commit_of("git commit -m x"), "o/r@topic");
  EXPECT_EQ(commit_of("git switch -c new && git commit -m x"), "o/r@new");
  EXPECT_EQ(commit_of("git -C ../seed commit -m x"), (home / "seed").native() + "@main");
}

TEST_P(PushRefs, TakingFromALocalCheckoutReadsItsRemotes) {
  sh("git -C ../seed remote add hub git@github.com:o/private.git");
  for (const char* command : {"git pull ../seed", "git fetch ../seed/.git main",
                              "git clone ../seed", "git remote add p ~/seed && git fetch p"}) {
    const policy::Actions actions = read(command);
    const auto found = std::ranges::find(actions, policy::Effect::read, &policy::Action::effect);
    ASSERT_NE(found, actions.end()) << command;
    EXPECT_EQ(found->repository, "o/private");
    EXPECT_THAT(found->paths, testing::ElementsAre((home / "seed").native()));
  }
}

TEST_P(PushRefs, StoredRefsAreThoseThatGitLists) {
  for (const std::string options : {"", "--object-format=sha256", "--ref-format=reftable",
                                    "--ref-format=reftable --object-format=sha256"}) {
    if (contains(options, "reftable") && GetParam().empty()) continue;
    sh("rm -rf ../new ../linked; git init -q -b main " + options +
       " ../new && cd ../new && put a 1\n"
       "seq 600 | sed 's,.*,create refs/heads/many/number-& HEAD,' | git update-ref --stdin\n"
       "git tag -am x v1 && git pack-refs --all && git branch -qD many/number-7 && put b 2\n"
       "git symbolic-ref refs/remotes/o/HEAD refs/heads/main && git worktree add -q ../linked");
    git::Refs refs(git::find_git_folder(home / "linked").value_or(git::GitFolder()));
    std::string listed;
    for (const auto& [name, id] : refs.list_under("refs/"))
      listed += fmt::format("{} {}\n", name, id);
    EXPECT_EQ(listed, sh("git -C ../new for-each-ref --format='%(refname) %(objectname)' "
                         "refs/heads refs/tags"))
        << options;
    EXPECT_EQ(refs.target_of("HEAD"), "refs/heads/linked");
    EXPECT_EQ(refs.id_of("refs/remotes/o/HEAD") + '\n', sh("git -C ../new rev-parse main"));
    EXPECT_FALSE(refs.read_error());

    sh("git -C ../new remote add origin https://github.com/o/new");
    EXPECT_EQ(stakes("git -C ../new push --force-with-lease"),
              "leased-default-push@main write-default-branch@main");
  }
}

TEST_P(PushRefs, ADamagedReftableIsNoCrash) {
  if (GetParam().empty()) GTEST_SKIP() << "The system's git may know no reftables.";
  sh("git init -q --ref-format=reftable ../new && cd ../new && put a 1 && git pack-refs --all");
  const Path folder = home / "new/.git/reftable";
  const std::string name(trim(ok(read_file(folder / "tables.list", 1_KiB))));
  const std::string table = ok(read_file(folder / name, 1_MiB));
  int refused = 0;
  for (std::size_t place = 0; place < 120; ++place) {
    std::string changed = table;
    changed[place] = '\xFF';
    for (const std::string& damaged : {table.substr(0, place), changed}) {
      home.write("new/.git/reftable/" + name, damaged);
      refused += git::read_reftables(folder) ? 0 : 1;
    }
  }
  EXPECT_GT(refused, 60);
}

}  // namespace hubward::guard
