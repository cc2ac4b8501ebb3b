#include "frontends/sandbox/git/file_roles.hpp"
#include "frontends/sandbox/git/merges.hpp"
#include "frontends/sandbox/git/settings.hpp"
#include "frontends/sandbox/git/signer.hpp"
#include "support/testing.hpp"

namespace hubward::sandbox {
namespace {

TEST(SandboxGit, OnlyANetworkAddressMayBeARemote) {
  const auto passes = [](const char* address) {
    return is_harmless_setting({"remote.r.url", address}, {});
  };
  for (const char* address :
       {"https://host.test/o/r.git", "git@host.test:o/r", "ssh://git@host.test/o/r"})
    EXPECT_TRUE(passes(address)) << address;
  for (const char* address : {"", "r", "./a:b", "/tmp/r", "file:///r", "ext::sh", "odd://r",
                              "-oProxyCommand:x", "ssh://-o/x", "https://me:word@host.test/r"})
    EXPECT_FALSE(passes(address)) << address;
}

TEST(SandboxGit, ABranchMayNameOnlyARemoteThatExists) {
  const git::ConfigEntry entry{"branch.main.remote", "fork"};
  EXPECT_FALSE(is_harmless_setting(entry, {}));
  EXPECT_TRUE(is_harmless_setting(entry, {{"remote.fork.url", "https://host.test/r"}}));
}

TEST(SandboxGit, NoUnlistedSettingLeaves) {
  for (const char* key :
       {"core.pager", "core.worktree", "remote.r.uploadpack", "remote.r.push", "submodule.s.update",
        "filter.f.clean", "include.path", "url.x.insteadof", "user.signingkey", "new.setting"})
    EXPECT_FALSE(is_harmless_setting({key, "x"}, {})) << key;
}

TEST(SandboxGit, FilesHaveTheirRolesAtAnyDepth) {
  using enum FileRole;
  for (const auto& [path, role] :
       std::map<std::string, FileRole>{{"MERGE_HEAD", data},
                                       {"logs/refs/heads/config", log},
                                       {"logs/refs/heads/hooks/x", log},
                                       {"modules/a/b/refs/heads/x", data},
                                       {"modules/a/logs/config", settings},
                                       {"info/config", settings},
                                       {"worktrees/a/config.worktree", settings},
                                       {"modules/a/hooks/pre-push", hook},
                                       {"worktrees/a/index", index},
                                       {"worktrees/a/commondir", common_dir},
                                       {"worktrees/a/rebase-merge/git-rebase-todo", steps},
                                       {"commondir", unknown},
                                       {"modules/a/commondir", unknown},
                                       {"index.lock", unknown},
                                       {"lazygit.yml", unknown}})
    EXPECT_EQ(role_of_file(path), role) << path;
}

TEST(SandboxGit, PackedRefsKeepBothSidesChanges) {
  EXPECT_EQ(merge_packed_refs({.base = "1 refs/a\n1 refs/b\n1 refs/c\n",
                               .inside = "# sorted\n1 refs/b\n2 refs/c\n",
                               .outside = "1 refs/a\n3 refs/c\n4 refs/t\n^5\n"}),
            "# pack-refs with: sorted \n2 refs/c\n4 refs/t\n^5\n");
}

TEST(SandboxGit, ARebaseKeepsNoCommand) {
  EXPECT_EQ(without_commands("pick 1 A\n exec make\nx\tmake\n# Note\nnew thing"),
            "pick 1 A\n#  exec make\n# x\tmake\n# Note\n# new thing\n");
}

TEST(SandboxGit, OnlyCommitsAndTagsAreSigned) {
  const std::string id(40, 'a');
  EXPECT_TRUE(
      is_commit_or_tag(fmt::format("tree {0}\nparent {0}\nauthor a\ncommitter c\n\nText", id)));
  EXPECT_TRUE(
      is_commit_or_tag(fmt::format("object {}\ntype commit\ntag v1\ntagger t\n\nText", id)));
  for (const std::string& text : {std::string("certificate version 0.1\n"), "tree " + id + "\nText",
                                  std::string("tree x\nauthor a\ncommitter c\n")})
    EXPECT_FALSE(is_commit_or_tag(text)) << text;
}

}  // namespace
}  // namespace hubward::sandbox
