#include "classify/push/received/received_push.hpp"

#include <random>

#include "classify/push/received/push_actions.hpp"
#include "support/reading.hpp"

namespace hubward::push {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::UnorderedElementsAreArray;

constexpr std::string_view no_id = "0000000000000000000000000000000000000000";
constexpr std::string_view ci_workflow = ".github/workflows/ci.yml";

/// A bare repository stands for GitHub, and real git serves it and pushes to it.
struct ReceivingRoom : ReadingRoom {
  ReceivingRoom() {
    install("put", R"sh(#!/bin/sh -e
mkdir -p "$(dirname "$1")"; printf '%s\n' "$2" > "$1"; git add "$1"; git commit -q --allow-empty -m "$2"
)sh");
    install("pre-receive", "#!/bin/sh\nexit 1\n");
    install("record", R"sh(#!/bin/sh
tee "$HOME/wire" | git -c core.hooksPath="$HOME/bin" receive-pack "$1"
)sh");
    // This keeps the bytes of a push in ~/wire, and leaves the remote as it is.
    install("offer", R"sh(#!/bin/sh
rm -f "$HOME/wire"; git push -q --force --no-thin --receive-pack=record origin "$@"; test -s "$HOME/wire"
)sh");
    home.write(
        ".gitconfig",
        "[init]\ndefaultBranch = main\ntemplateDir =\n[uploadpack]\nallowFilter = true\n"
        "[receive]\nautoGc = false\ndenyDeleteCurrent = ignore\n[maintenance]\nauto = false\n");
    sh("git init -q --bare ../remote; git init -q; git remote add origin file://$HOME/remote");
  }

  void publish_main() const {
    sh(fmt::format("put .gitattributes '* text'; put {} 'on: push'; git push -q origin main",
                   ci_workflow));
  }

  [[nodiscard]] git::Strings lines(const std::string& script) const {
    const std::string output = sh(script);
    const std::vector<std::string_view> found = split(output, '\n');
    return {found.begin(), found.end()};
  }
  [[nodiscard]] std::string id_of(const std::string& revision) const {
    return lines("git rev-parse " + revision).front();
  }

  /// Reads a push as the gateway does.
  Result<PushReading> receive(std::string_view wire) {
    git::PacketReader input = git::PacketReader::over(wire);
    const git::PushHead head = TRY(git::read_push_head(input));
    if (head.commands.empty()) return PushReading();
    ReceivedPush push = TRY(ReceivedPush::create(home / "scratch", environment, ample_time()));
    TRY(push.receive(input));
    TRY(push.unpack(redactor));
    return push.read(head.commands, remote);
  }

  /// `script` has to end with `offer`.
  PushReading offered_by(const std::string& script) {
    sh(script);
    return ok(receive(ok(read_file(home / "wire", 1_MiB))));
  }

  void apply_offer() const { sh("git receive-pack --stateless-rpc ../remote < ../wire"); }

  /// Reads `commands` with a pack of just the objects that `listing` prints.
  Result<PushReading> hand_made(const git::Strings& commands, const std::string& listing) {
    std::string wire;
    for (const std::string& command : commands) wire += git::packet(command);
    return receive(wire.append(git::flush_packet) +
                   sh(fmt::format("({}) | git pack-objects --stdout", listing)));
  }
  [[nodiscard]] std::string moving(std::string_view ref, const std::string& from,
                                   const std::string& to) const {
    return fmt::format("{} {} refs/{}", from.empty() ? no_id : id_of(from),
                       to.empty() ? no_id : id_of(to), ref);
  }
  [[nodiscard]] bool has_mirror() const { return is_present(remote.mirror_folder); }

  Redactor redactor;
  RemoteRepository remote{
      .upload_pack = [this](std::string request) -> Result<git::PacketReader::Source> {
        return [reply = run({"env", "GIT_PROTOCOL=version=2", "git", "upload-pack",
                             "--stateless-rpc", "../remote"},
                            std::move(request))
                            .output,
                is_read = false]() mutable -> Result<std::string_view> {
          return std::exchange(is_read, true) ? std::string_view() : reply;
        };
      },
      .default_ref = "refs/heads/main",
      .is_in_default_branch =
          [this](const std::string& id) {
            return run({"git", "-C", "../remote", "merge-base", "--is-ancestor", id, "main"})
                       .exit_code == 0;
          },
      .mirror_folder = home / "mirrors/one"};
};

struct RandomPushes : ReceivingRoom, testing::TestWithParam<unsigned> {
  std::string one_of(const git::Strings& choices) { return choices[random() % choices.size()]; }
  std::string any_path() {
    return one_of({"a", "b", "src/c", "src/d", "docs/deep/e", ".gitattributes",
                   std::string(ci_workflow), ".github/workflows/other.yml"});
  }

  std::string new_commits() {
    std::string script;
    for (auto count = random() % 2 + 1; count > 0; --count) {
      const std::string put = fmt::format("put {} text-{}", any_path(), random());
      const std::string from = any_path();
      const std::string to = any_path();
      script +=
          one_of({put, put, put,
                  fmt::format("git rm -qr {} && git commit -qm remove || {}",
                              one_of({from, ".github"}), put),
                  fmt::format("git mv -f {} {} && git commit -qm move || {}", from, to, put)}) +
          '\n';
    }
    return script;
  }

  /// Returns a script that makes a commit to be pushed to `branch`, and leaves HEAD there.
  std::string new_tip(const std::string& branch, const git::Strings& known) {
    const std::string orphan =
        fmt::format("git switch -q --orphan root-{0}; put a text-{0}\n", random());
    if (known.empty()) return orphan + new_commits();
    const std::string other = one_of(known);
    const std::string own =
        std::ranges::count(known, "origin/" + branch) > 0 ? "origin/" + branch : one_of(known);
    const auto at = [](const std::string& revision) {
      return fmt::format("git checkout -q --detach {}\n", revision);
    };
    const std::string commits = new_commits();
    const std::string back = "git reset -q --hard HEAD~ || true\n";
    const std::string merge = fmt::format(
        "git merge -q --no-edit --allow-unrelated-histories -X ours {0} || {{ git add -A; git "
        "commit -qm merge; }}\n",
        other);
    return one_of(
        {at(own) + commits, at(own) + commits, at(own) + commits + merge, at(own) + merge + commits,
         at(own) + "git commit -q --amend --allow-empty -m amended\n",
         at(own) + fmt::format("git rebase -q -X theirs {} || git rebase --abort\n", other),
         at(own) + back, at(own) + back + commits, at(other), at(other) + back, at(other) + commits,
         orphan});
  }

  std::string new_push() {
    if (random() % 4 != 0) sh("git fetch -q --prune --no-tags origin");
    const git::Strings known = lines("git for-each-ref --format='%(refname:short)' refs/remotes");
    if (const git::Strings branches =
            lines("git -C ../remote for-each-ref --format='%(refname:lstrip=2)' refs/heads");
        !branches.empty() && random() % 6 == 0) {
      const std::string branch = one_of(branches);
      const std::string commits = new_commits();
      return fmt::format(
          "cd; rm -rf shallow; git clone -q --depth 1 -b {} file://$HOME/remote shallow; cd "
          "shallow\n{}offer HEAD:refs/heads/{}",
          branch, commits, one_of({branch, "from-shallow"}));
    }
    git::Strings names = {"main", "one", "two", "three"};
    std::string script;
    std::string refspecs;
    for (auto count = random() % 4 == 0 ? 3 : 1; count > 0; --count) {
      const std::string name = one_of(names);
      std::erase(names, name);
      const auto kind = random() % 10;
      if (kind == 0) {
        refspecs += " :refs/heads/" + name;
      } else if (kind <= 2) {
        script += new_tip(name, known) +
                  fmt::format("git tag -f {} {}\n", kind == 1 ? "-m note" : "", name);
        refspecs += " refs/tags/" + name;
      } else {
        script += new_tip(name, known) + fmt::format("git update-ref refs/offers/{} HEAD\n", name);
        refspecs += fmt::format(" refs/offers/{0}:refs/heads/{0}", name);
      }
    }
    return script + "offer" + refspecs;
  }

  /// `published` names what the remote had before it took the push.
  void expect_as_in_git(const RefReading& reading, const std::string& published) const {
    const auto ask = [this](const std::string& command) {
      return lines("git -C ../remote " + command);
    };
    const auto& [ref, old_id, new_id] = reading.command;
    git::Strings dropped;
    for (const DroppedCommit& commit : reading.dropped) dropped.push_back(commit.id);
    if (new_id.empty()) {
      EXPECT_THAT(reading.paths, IsEmpty());
      return;
    }
    if (old_id.empty()) {
      git::Strings bases =
          ask(fmt::format("rev-list --boundary {} --not {} | sed -n 's/^-//p'", new_id, published));
      if (ask(fmt::format("rev-list {} --not {}", new_id, published)).empty())
        bases = ask(fmt::format("rev-parse {0} {0}^0", new_id));
      if (bases.empty()) bases = {""};
      EXPECT_THAT(bases, Contains(reading.base));
      EXPECT_THAT(dropped, IsEmpty());
      EXPECT_THAT(reading.workflows,
                  IsSupersetOf(ask(fmt::format(
                      "log --no-renames --format= --name-only {} --not {} -- .github | sort -u",
                      new_id, published + " --full-history"))));
    } else {
      EXPECT_EQ(reading.base, old_id);
      EXPECT_THAT(dropped,
                  UnorderedElementsAreArray(ask(fmt::format("rev-list {} ^{}", old_id, new_id))));
      EXPECT_EQ(dropped.empty(),
                run({"git", "-C", "../remote", "merge-base", "--is-ancestor", old_id, new_id})
                        .exit_code == 0);
    }
    EXPECT_THAT(reading.paths,
                UnorderedElementsAreArray(
                    ask(reading.base.empty() ? "ls-tree -r --name-only " + new_id
                                             : fmt::format("diff --name-only --no-renames {} {}",
                                                           reading.base, new_id))));
  }

  std::mt19937 random{GetParam()};
};

TEST_P(RandomPushes, AreReadAsGitReadsThemInTheFullRepository) {
  for (int step = 0; step < 15 && !HasFailure(); ++step) {
    for (const char* name : {"GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"})
      environment.set(name, fmt::format("{} +0000", 1'800'000'000 + step));
    const std::string published =
        replace_all(sh("git -C ../remote for-each-ref --format='%(objectname)'"), "\n", " ");
    const std::string script = new_push();
    SCOPED_TRACE(fmt::format("step {}:\n{}", step, script));
    const PushReading push = offered_by(script);
    apply_offer();
    for (const RefReading& reading : push.refs) expect_as_in_git(reading, published);
  }
}

/// HUBWARD_ORACLE_ROUNDS asks for more histories.
unsigned history_count() {
  const Environment environment = Environment::of_this_process();
  return static_cast<unsigned>(
      parse_integer(environment.first_of({"HUBWARD_ORACLE_ROUNDS"})).value_or(6));
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomPushes, testing::Range(0U, history_count()));

struct ReceivedPushTest : ReceivingRoom, testing::Test {
  ReceivedPushTest() { publish_main(); }

  /// Leaves the commit `stray`, which changes a workflow, on the remote with no branch leading to
  /// it.
  void leave_stray_commit() const {
    sh(
        fmt::format("git switch -qc stray; put {} changed; git push -q origin "
                    "stray:refs/pull/1/head; git switch -q main",
                    ci_workflow));
  }
  static std::string objects_in(std::string_view range) {
    return fmt::format("git rev-list --objects {}", range);
  }
};

TEST_F(ReceivedPushTest, OrdinaryPushesNeedNoMirror) {
  for (const char* script :
       {"put a 1; put b 2; offer main", "put c 3; offer main:topic",
        "offer main~3:refs/heads/older", "git tag -m note v1 main~; offer v1", "offer :topic"}) {
    EXPECT_THAT(offered_by(script).refs.at(0).workflows, IsEmpty());
    EXPECT_FALSE(has_mirror()) << script;
    apply_offer();
  }
}

TEST_F(ReceivedPushTest, AWorkflowCountsThoughALaterCommitRestoresIt) {
  sh(fmt::format("put {} changed; git revert --no-edit HEAD", ci_workflow));
  for (const char* script : {"offer main", "offer main:topic"}) {
    const RefReading reading = offered_by(script).refs.at(0);
    EXPECT_THAT(reading.paths, IsEmpty());
    EXPECT_THAT(reading.workflows, ElementsAre(ci_workflow));
  }
}

TEST_F(ReceivedPushTest, AWorkflowThatComesWithTheDefaultBranchDoesNotCount) {
  const RefReading reading =
      offered_by(fmt::format("git switch -qc topic; put a 1; git push -q origin topic; git switch "
                             "-q main; put {} newer\n"
                             "git push -q origin main; git switch -q topic; git merge -q --no-edit "
                             "main; offer topic",
                             ci_workflow))
          .refs.at(0);
  EXPECT_THAT(reading.paths, ElementsAre(ci_workflow));
  EXPECT_THAT(reading.workflows, IsEmpty());
}

TEST_F(ReceivedPushTest, ACommitThatNoBranchLeadsToIsNotPublished) {
  leave_stray_commit();
  EXPECT_THAT(ok(hand_made({moving("heads/topic", "", "stray")}, "true")).refs.at(0).workflows,
              ElementsAre(ci_workflow));

  sh("git merge -q --no-ff --no-edit -s ours stray");
  const std::string merge = moving("heads/main", "main~", "main");
  for (const git::Strings& commands :
       {git::Strings{merge}, git::Strings{merge, moving("notes/claimed", "stray", "main")}}) {
    EXPECT_THAT(ok(hand_made(commands, "git rev-parse main")).refs.at(0).workflows,
                ElementsAre(ci_workflow));
  }
}

TEST_F(ReceivedPushTest, OnlyARealParentMakesAFastForward) {
  const std::string old_id = id_of("main");
  const std::string start =
      fmt::format("tree {}\nparent {}\n", id_of("main^{tree}"), id_of("main~"));
  const std::string people =
      "author a <a@example.test> 1 +0000\ncommitter a <a@example.test> 1 +0000\n";
  const std::string claim = fmt::format("parent {}\n", old_id);
  for (const std::string& text : {fmt::format("{}{}{}\n", start, people, claim),
                                  fmt::format("{}{}\n{}", start, people, claim)}) {
    const std::string id(trim(
        run({"git", "hash-object", "-w", "--literally", "-t", "commit", "--stdin"}, text).output));
    EXPECT_EQ(
        ok(hand_made({moving("heads/main", old_id, id)}, "echo " + id)).refs.at(0).dropped.size(),
        1);
  }
  // The pack also has a child of the old tip, but the new tip does not lead to it.
  sh("put a 1; git switch -q --detach main~2; put b 2");
  EXPECT_EQ(
      ok(hand_made({moving("heads/main", old_id, "HEAD")}, objects_in("main HEAD ^" + old_id)))
          .refs.at(0)
          .dropped.size(),
      1);
}

TEST_F(ReceivedPushTest, ATagIsNoParent) {
  sh("git tag -m note v1");
  const std::string text = fmt::format("tree {}\nparent {}\n\n", id_of("main^{tree}"), id_of("v1"));
  const std::string id(trim(
      run({"git", "hash-object", "-w", "--literally", "-t", "commit", "--stdin"}, text).output));
  EXPECT_FALSE(hand_made({moving("heads/main", "main", id)}, "git rev-parse v1 " + id));
}

TEST_F(ReceivedPushTest, AnAmbiguousTreeIsRefused) {
  const auto entry = [](std::string_view name) {
    return fmt::format("40000 {}{}{}", name, '\0', std::string(20, 'x'));
  };
  for (const std::string& tree : {entry(".github") + entry(".github"), entry("a/b"), entry(".."),
                                  entry(""), entry("a").substr(0, 20)}) {
    const std::string id =
        run({"git", "hash-object", "-w", "--literally", "-t", "tree", "--stdin"}, tree).output;
    EXPECT_THAT(error_of(hand_made({moving("heads/topic", "", "main")}, "echo " + id)).cause,
                HasSubstr("invalid or repeated name"));
  }
}

TEST_F(ReceivedPushTest, ADeletionHasToNameTheRealTip) {
  for (const std::string& claimed : {std::string(no_id), std::string(40, '1')}) {
    EXPECT_THAT(error_of(hand_made({moving("heads/main", claimed, "")}, "true")).cause,
                HasSubstr("not where the push expects it"));
  }
}

TEST_F(ReceivedPushTest, ASecretCountsInAnObjectThatNoRefLeadsTo) {
  const PushReading push =
      ok(hand_made({moving("heads/topic", "", "main")},
                   fmt::format("echo {} | git hash-object -w --stdin", made_up_token())));
  EXPECT_THAT(effects_of(actions_of(push, {.repository = "o/r"})), HasSubstr("send_secret"));
}

TEST_F(ReceivedPushTest, ARefHasToLeadToACommit) {
  EXPECT_THAT(error_of(hand_made({moving("tags/tree", "", "main^{tree}")}, "true")).cause,
              HasSubstr("other than a commit"));
}

}  // namespace
}  // namespace hubward::push
