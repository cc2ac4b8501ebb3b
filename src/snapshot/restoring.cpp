#include "snapshot/restoring.hpp"

#include <ranges>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.hpp"

namespace hubward::snapshot {
namespace {

using Kind = Entry::Kind;

constexpr const char* reflog_message = "hubward undo";

Result<> checked(int outcome, std::string_view verb, const Path& path) {
  if (outcome == 0) return {};
  return fail_with_errno(verb, path.native());
}

Kind kind_at(const Tree& tree, const std::string& path) {
  const auto found = tree.find(path);
  return found == tree.end() ? Kind::absent : found->second.kind;
}

/// Turns one tree into another. Every folder on the way is among their entries, and is made a real
/// one before anything in it is written, so no symlink is followed.
class TreeWriter {
 public:
  TreeWriter(const Path& root, const Tree& wanted, const Tree& present)
      : root_(root), wanted_(wanted), present_(present) {}

  Result<> clear_the_way() const {
    for (const auto& [path, entry] : present_) {
      if (entry.kind == Kind::folder && (entry.mode & S_IRWXU) != S_IRWXU) {
        TRY(checked(chmod(at(path).c_str(), entry.mode | S_IRWXU), "open up", at(path)));
      }
    }
    for (const auto& [path, entry] : wanted_ | std::views::reverse) {
      const Kind there = kind_at(present_, path);
      if (there == Kind::absent || !needs_change(entry, present_, path)) continue;
      if (there != Kind::folder) {
        TRY(checked(unlink(at(path).c_str()), "remove", at(path)));
      } else if (entry.kind != Kind::folder) {
        // A folder that was not there then stays if it holds newer files.
        const int outcome = rmdir(at(path).c_str());
        if (entry.kind != Kind::absent) TRY(checked(outcome, "remove", at(path)));
      }
    }
    return {};
  }

  /// Returns the files that are left for git to write, each with a NUL after it.
  Result<std::string> write(ContentReader& contents) const {
    std::string indexed;
    for (const auto& [path, entry] : wanted_) {
      if (entry.kind == Kind::absent || !needs_change(entry, present_, path)) continue;
      const Path place = at(path);
      if (entry.kind == Kind::indexed) {
        indexed.append(path) += '\0';
      } else if (entry.kind == Kind::link) {
        const std::string target = TRY(contents.read(entry));
        TRY(checked(symlink(target.c_str(), place.c_str()), "create", place));
      } else if (entry.kind == Kind::file) {
        const Descriptor file = TRY(open_file(place, O_WRONLY | O_CREAT | O_EXCL));
        TRY(write_all(file.get(), TRY(contents.read(entry)), place.native()));
      } else if (kind_at(present_, path) != Kind::folder) {
        std::error_code seen_below;
        if (path.empty()) std::filesystem::create_directories(place.parent_path(), seen_below);
        TRY(checked(mkdir(place.c_str(), entry.mode == 0 ? ACCESSPERMS : S_IRWXU), "create",
                    place));
      }
    }
    return indexed;
  }

  /// From the inside out, since a folder's may lock what it holds.
  Result<> set_modes() const {
    for (const auto& [path, entry] : wanted_ | std::views::reverse) {
      if (entry.mode == 0) continue;
      if (entry.kind == Kind::folder || needs_change(entry, present_, path)) {
        TRY(checked(chmod(at(path).c_str(), entry.mode), "set the mode of", at(path)));
      }
    }
    return {};
  }

 private:
  [[nodiscard]] Path at(const std::string& path) const { return below(root_, path); }

  const Path& root_;
  const Tree& wanted_;
  const Tree& present_;
};

auto restaged(const Plan& plan) {
  return plan.wanted.index | std::views::filter([&plan](const auto& each) {
           const auto now = plan.present.index.find(each.first);
           return now == plan.present.index.end() || now->second != each.second;
         });
}

Result<> restore_index(const Plan& plan) {
  std::string removals;
  std::string additions;
  const std::string no_id(plan.repository.id_length(), '0');
  for (const auto& [path, staging] : restaged(plan)) {
    removals += fmt::format("0 {}\t{}{}", no_id, path, '\0');
    if (staging.is_only_intended) continue;
    for (const std::string& stage : staging.stages) {
      additions += fmt::format("{}\t{}{}", stage, path, '\0');
    }
  }
  if (removals.empty()) return {};
  TRY(plan.repository.git({"update-index", "-z", "--index-info"}, {.input = removals + additions}));
  return {};
}

/// These need the files to be there.
Result<> restore_flags(const Plan& plan) {
  const auto set = [&](bool Staging::* flag, const Words& command) -> Result<> {
    std::string paths;
    for (const auto& [path, staging] : restaged(plan)) {
      if (staging.*flag) paths.append(path) += '\0';
    }
    if (!paths.empty()) TRY(plan.repository.git(command, {.input = std::move(paths)}));
    return {};
  };
  TRY(set(&Staging::is_only_intended, {"--literal-pathspecs", "add", "--intent-to-add", "--force",
                                       "--pathspec-from-file=-", "--pathspec-file-nul"}));
  TRY(set(&Staging::is_assumed_unchanged, {"update-index", "--assume-unchanged", "-z", "--stdin"}));
  return set(&Staging::is_skipped, {"update-index", "--skip-worktree", "-z", "--stdin"});
}

Result<> restore_ref(const Repository& repository, const std::string& name, const Ref& wanted,
                     const Ref& present) {
  if (wanted.value == present.value) return {};
  if (wanted.value.starts_with("refs/")) {
    TRY(repository.git({"symbolic-ref", "-m", reflog_message, name, wanted.value}));
    return {};
  }
  Words command = {"update-ref", "--no-deref", "-m", reflog_message, name, wanted.value};
  if (wanted.value.empty()) command = {"update-ref", "--no-deref", "-d", name};
  // Only if nobody has moved it in the meantime.
  if (name != "HEAD") command.push_back(present.value);
  TRY(repository.git(command));

  if (wanted.value.empty() && !present.settings.empty()) {
    const std::string& key = present.settings.front().key;
    std::ignore = repository.git({"config", "--remove-section", key.substr(0, key.rfind('.'))});
  } else if (present.settings.empty()) {
    for (const auto& [key, value] : wanted.settings) {
      TRY(repository.git({"config", "--add", key, value}));
    }
  }
  return {};
}

/// The list is a reflog, to which git can only add.
Result<> restore_stashes(const Plan& plan) {
  const std::vector<Stash> list = stashes_after(plan);
  if (list == plan.present.stashes) return {};
  TRY(plan.repository.git({"update-ref", "-d", "refs/stash"}));
  for (const auto& [id, date, message] : list | std::views::reverse) {
    TRY(plan.repository.git(
        {"update-ref", "--create-reflog", "-m", message.empty() ? "-" : message, "refs/stash", id},
        {.environment = Environment({"GIT_COMMITTER_DATE=@" + date})}));
  }
  return {};
}

}  // namespace

Result<> check_copies(const Plan& plan, ContentReader& contents) {
  for (const Tree* tree : {&plan.wanted.files, &plan.wanted.git_files}) {
    for (const Entry& entry : *tree | std::views::values) {
      if (entry.kind == Kind::file || entry.kind == Kind::link) TRY(contents.read(entry));
    }
  }
  return {};
}

Result<> carry_out(const Plan& plan, ContentReader& contents, const Environment& environment,
                   const Deadline& deadline) {
  const auto& [repository, wanted, present, conflicts] = plan;
  const git::GitFolder& checkout = wanted.checkout;
  TRY(restore_index(plan));
  const TreeWriter git_files(checkout.own, wanted.git_files, present.git_files);
  TRY(git_files.clear_the_way());
  TRY(git_files.write(contents));
  TRY(git_files.set_modes());

  const TreeWriter files(checkout.top, wanted.files, present.files);
  TRY(files.clear_the_way());
  if (std::string indexed = TRY(files.write(contents)); !indexed.empty()) {
    const Repository here = TRY(Repository::open(checkout, checkout.top, environment, deadline));
    TRY(here.git_with_filters({"checkout-index", "--force", "--index", "-z", "--stdin"},
                              {.input = std::move(indexed)}));
  }
  TRY(files.set_modes());
  TRY(restore_flags(plan));

  for (const auto& [name, ref] : wanted.refs | std::views::reverse) {
    TRY(restore_ref(repository, name, ref, present.refs.at(name)));
  }
  return restore_stashes(plan);
}

}  // namespace hubward::snapshot
