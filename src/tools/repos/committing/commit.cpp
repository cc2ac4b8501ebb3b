#include "tools/repos/committing/commit.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocols/github/heads.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::committing {
namespace {

/// Up to this much text is sent inside the tree request, since GitHub allows few writes a minute.
constexpr std::size_t most_bytes_inline = 4_MiB;

class CommitWriter {
 public:
  CommitWriter(const CommitArgs& arguments, const api::Context& context)
      : arguments_(arguments),
        files_(arguments.plan->files),
        api_(context.github),
        write_recorder_(context.trail),
        heads_(api_, arguments.route()) {}

  Result<CreatedCommit> on_top_of(const Base& base) const {
    const std::string& branch = arguments_.branch;
    const bool is_new = base.branch != branch;
    const std::string tree = TRY(write_tree(base));
    // A rewound branch would accept the commit as a fast-forward, so its head is read again.
    auto [commit, head] = in_parallel(
        [&] {
          return store("commits", {{"message", arguments_.message},
                                   {"tree", tree},
                                   {"parents", Json::array({base.commit})}});
        },
        [&] { return heads_.find(branch); });
    CreatedCommit made;
    made.commit = TRY(std::move(commit));
    if (TRY(std::move(head)).sha != (is_new ? "" : base.commit))
      return github::moved_meanwhile(branch);
    const std::string_view sha = string_at(made.commit, "sha");
    Result<Json> ref = is_new ? heads_.create(branch, sha) : heads_.fast_forward(branch, sha);
    // After an uncertain failure, the undo checks whether the update happened.
    if (ref || ref.error().fault == ErrorKind::uncertain) note(sha, is_new);
    made.ref = TRY(std::move(ref));
    if (is_new) {
      made.notes.push_back(
          fmt::format("There was no branch {}, so it was created from {}.", branch, base.branch));
    }
    if (tree == base.tree) {
      made.notes.emplace_back("No file changed, so the commit is empty.");
    }
    return made;
  }

  /// GitHub takes no git objects for an empty repository. Only the contents API can start one, and
  /// only with one plain file.
  Result<CreatedCommit> from_nothing(const std::string& branch) const {
    const bool is_target = branch == arguments_.branch;
    const PlannedFile& first = files_.front();
    const std::string_view path = is_target ? std::string_view(first.path) : starting_file;
    const Json started =
        TRY(api_.put((arguments_.route() / "contents").along(path),
                     {{"message", is_target ? arguments_.message : "Initial commit"},
                      {"content", is_target ? base64(first.content) : ""},
                      {"branch", branch}}));
    write_recorder_.leave("A repository's first commit stays, since nothing came before it.");
    const Json& commit = member(started, "commit");
    const bool is_all = is_target && files_.size() == 1 && first.mode == github::file_modes::file;
    Result<CreatedCommit> made = is_all ? as_made(commit)
                                        : on_top_of({branch, std::string(string_at(commit, "sha")),
                                                     std::string(string_at(commit, "tree/sha"))});
    const std::string done = fmt::format(
        "The repository was empty, so {} was first committed to {} by itself.", path, branch);
    if (!made) {
      made.error().fault = ErrorKind::uncertain;
      made.error().next_step.insert(0, done + ' ');
      return made;
    }
    if (!is_all) made->notes.insert(made->notes.begin(), done);
    return made;
  }

 private:
  void note(std::string_view commit, bool is_on_new_branch) const {
    undo::ResourceChange change{{{"repository", arguments_.full_name()},
                                 {"branch", arguments_.branch},
                                 {"commit", commit}}};
    if (is_on_new_branch) {
      write_recorder_.made(undo::resources::branch, std::move(change.address), {{"head", commit}});
      return;
    }
    // In an empty repository, the first file is already in the previous commit.
    const bool skips_first = arguments_.plan->base.commit.empty();
    for (const PlannedFile& file : files_.subspan(skips_first ? 1 : 0)) {
      const std::string field = "file " + file.path;
      change.address["paths"].push_back(file.path);
      change.before[field] =
          file.entry ? Json(undo::resources::file_as(file.entry->mode, file.entry->id)) : Json();
      change.after[field] =
          file.is_removed()
              ? Json()
              : Json(undo::resources::file_as(file.mode, blob_id(file.content, commit.size())));
    }
    write_recorder_.note(undo::resources::files, std::move(change));
  }

  Result<CreatedCommit> as_made(const Json& commit) const {
    github::Head head = TRY(heads_.find(arguments_.branch));
    return CreatedCommit{.commit = commit, .ref = std::move(head.ref)};
  }

  /// Until a ref leads to it an object changes nothing, so no failure here is uncertain.
  Result<Json> store(std::string_view kind, const Json& object) const {
    Result<Json> stored = api_.post(arguments_.route() / "git" / kind, object);
    if (stored) return stored;
    Error& error = stored.error();
    if (error.fault == ErrorKind::uncertain) {
      error.fault = ErrorKind::failed;
      error.next_step = "The commit was not added, so it is safe to call again.";
    } else if (error.status == 404) {
      error.next_step =
          "The token can read this repository, but may not be allowed to write to it. Files in "
          ".github/workflows also need the scope workflow.";
    }
    return stored;
  }

  Result<std::string> write_tree(const Base& base) const {
    Json request = {{"base_tree", base.tree}, {"tree", Json::array()}};
    std::size_t room = most_bytes_inline;
    for (const PlannedFile& file : files_) {
      Json entry = {{"path", file.path}, {"mode", file.mode}, {"type", "blob"}};
      if (file.is_removed()) {
        entry["sha"] = nullptr;
      } else if (file.content.size() <= room && is_utf8(file.content) &&
                 !contains(file.content, '\0')) {
        room -= file.content.size();
        entry["content"] = file.content;
      } else {
        const Json blob =
            TRY(store("blobs", {{"content", base64(file.content)}, {"encoding", "base64"}}));
        entry["sha"] = string_at(blob, "sha");
      }
      request["tree"].push_back(std::move(entry));
    }
    const Json tree = TRY(store("trees", request));
    return std::string(string_at(tree, "sha"));
  }

  const CommitArgs& arguments_;
  std::span<const PlannedFile> files_;
  const github::Api& api_;
  undo::WriteRecorder& write_recorder_;
  github::Heads heads_;
};

}  // namespace

api::Binding<CommitArgs> branch() {
  return api::required("branch", &CommitArgs::branch, "", {.form = StringFormat::ref});
}

api::Binding<CommitArgs> message() {
  return api::required("message", &CommitArgs::message, "",
                       {.shortest = 1, .form = StringFormat::prose});
}

api::Binding<CommitArgs> allow_symlink_write() {
  return api::optional("allow_symlink_write", &CommitArgs::allows_symlink_write,
                       "Follow linked folders; a link's content is its target");
}

Result<CreatedCommit> make_commit(const CommitArgs& arguments, const api::Context& context) {
  const CommitWriter writer(arguments, context);
  const Base& base = arguments.plan->base;
  return base.commit.empty() ? writer.from_nothing(base.branch) : writer.on_top_of(base);
}

}  // namespace hubward::tools::committing
