#include "tools/repos/committing/commit.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocols/github/branches.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::committing {
namespace {

/// Up to this much text is sent inside the tree request, since GitHub allows few writes a minute.
constexpr std::size_t max_inline_bytes = 4_MiB;

class CommitWriter {
 public:
  CommitWriter(const CommitArgs& args, const api::Context& context)
      : arguments_(args),
        files_(args.plan->files),
        api_(context.github),
        write_recorder_(context.write_recorder),
        heads_(api_, args.route()) {}

  Result<CreatedCommit> commit_onto(const Base& base) const {
    const std::string& branch = arguments_.branch;
    const bool is_new = base.branch != branch;
    const std::string tree = TRY(write_tree(base));
    // A rewound branch would accept the commit as a fast-forward, so its head is read again.
    auto [commit, head] = in_parallel(
        [&] {
          return store_object("commits", {{"message", arguments_.message},
                                          {"tree", tree},
                                          {"parents", Json::array({base.commit})}});
        },
        [&] { return heads_.find(branch); });
    CreatedCommit created;
    created.commit = TRY(std::move(commit));
    if (TRY(std::move(head)).sha != (is_new ? "" : base.commit))
      return github::branch_moved_error(branch);
    const std::string_view sha = string_at(created.commit, "sha");
    Result<Json> ref = is_new ? heads_.create(branch, sha) : heads_.fast_forward(branch, sha);
    // After an uncertain failure, the undo checks whether the update happened.
    if (ref || ref.error().kind == ErrorKind::uncertain) record_undo(sha, is_new);
    created.ref = TRY(std::move(ref));
    if (is_new) {
      created.notes.push_back(
          fmt::format("There was no branch {}, so it was created from {}.", branch, base.branch));
    }
    if (tree == base.tree) {
      created.notes.emplace_back("No file changed, so the commit is empty.");
    }
    return created;
  }

  /// GitHub takes no git objects for an empty repository. Only the contents API can start one, and
  /// only with one plain file.
  Result<CreatedCommit> commit_to_empty_repo(const std::string& branch) const {
    const bool is_target = branch == arguments_.branch;
    const PlannedFile& first = files_.front();
    const std::string_view path = is_target ? std::string_view(first.path) : initial_file;
    const Json started =
        TRY(api_.put((arguments_.route() / "contents").append_path(path),
                     {{"message", is_target ? arguments_.message : "Initial commit"},
                      {"content", is_target ? base64(first.content) : ""},
                      {"branch", branch}}));
    write_recorder_.add_caveat("A repository's first commit stays, since nothing came before it.");
    const Json& commit = member(started, "commit");
    const bool is_complete =
        is_target && files_.size() == 1 && first.mode == github::file_modes::file;
    Result<CreatedCommit> created =
        is_complete ? with_ref(commit)
                    : commit_onto({branch, std::string(string_at(commit, "sha")),
                                   std::string(string_at(commit, "tree/sha"))});
    const std::string done = fmt::format(
        "The repository was empty, so {} was first committed to {} by itself.", path, branch);
    if (!created) {
      created.error().kind = ErrorKind::uncertain;
      created.error().next_step.insert(0, done + ' ');
      return created;
    }
    if (!is_complete) created->notes.insert(created->notes.begin(), done);
    return created;
  }

 private:
  void record_undo(std::string_view commit, bool is_on_new_branch) const {
    undo::ResourceChange change{{{"repository", arguments_.full_name()},
                                 {"branch", arguments_.branch},
                                 {"commit", commit}}};
    if (is_on_new_branch) {
      write_recorder_.record_creation(undo::resources::branch, std::move(change.address),
                                      {{"head", commit}});
      return;
    }
    change.address["parent"] = arguments_.plan->base.commit;
    // In an empty repository, the first file is already in the previous commit.
    const bool skips_first = arguments_.plan->base.commit.empty();
    for (const PlannedFile& file : files_.subspan(skips_first ? 1 : 0)) {
      const std::string field = "file " + file.path;
      change.address["paths"].push_back(file.path);
      change.before[field] =
          file.entry ? Json(undo::resources::file_state(file.entry->mode, file.entry->id)) : Json();
      change.after[field] =
          file.is_removed()
              ? Json()
              : Json(undo::resources::file_state(file.mode, blob_id(file.content, commit.size())));
    }
    write_recorder_.record_change(undo::resources::files, std::move(change));
  }

  Result<CreatedCommit> with_ref(const Json& commit) const {
    github::BranchHead head = TRY(heads_.find(arguments_.branch));
    return CreatedCommit{.commit = commit, .ref = std::move(head.ref)};
  }

  /// Until a ref leads to it an object changes nothing, so no failure here is uncertain.
  Result<Json> store_object(std::string_view kind, const Json& object) const {
    Result<Json> stored = api_.post(arguments_.route() / "git" / kind, object);
    if (stored) return stored;
    Error& error = stored.error();
    if (error.kind == ErrorKind::uncertain) {
      error.kind = ErrorKind::failed;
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
    if (base.tree == github::empty_tree) request.erase("base_tree");
    std::size_t budget = max_inline_bytes;
    for (const PlannedFile& file : files_) {
      Json entry = {{"path", file.path}, {"mode", file.mode}, {"type", "blob"}};
      if (file.is_removed()) {
        entry["sha"] = nullptr;
      } else if (file.content.size() <= budget && is_utf8(file.content) &&
                 !contains(file.content, '\0')) {
        budget -= file.content.size();
        entry["content"] = file.content;
      } else {
        const Json blob =
            TRY(store_object("blobs", {{"content", base64(file.content)}, {"encoding", "base64"}}));
        entry["sha"] = string_at(blob, "sha");
      }
      request["tree"].push_back(std::move(entry));
    }
    const Json tree = TRY(store_object("trees", request));
    return std::string(string_at(tree, "sha"));
  }

  const CommitArgs& arguments_;
  std::span<const PlannedFile> files_;
  const github::Api& api_;
  undo::WriteRecorder& write_recorder_;
  github::Branches heads_;
};

}  // namespace

api::Binding<CommitArgs> branch() {
  return api::required("branch", &CommitArgs::branch, "", {.format = StringFormat::ref});
}

api::Binding<CommitArgs> message() {
  return api::required("message", &CommitArgs::message, "",
                       {.min_length = 1, .format = StringFormat::prose});
}

api::Binding<CommitArgs> allow_symlink_write() {
  return api::optional("allow_symlink_write", &CommitArgs::allows_symlink_write,
                       "Follow linked folders; a link's content is its target");
}

Result<CreatedCommit> make_commit(const CommitArgs& args, const api::Context& context) {
  const CommitWriter writer(args, context);
  const Base& base = args.plan->base;
  return base.commit.empty() ? writer.commit_to_empty_repo(base.branch) : writer.commit_onto(base);
}

}  // namespace hubward::tools::committing
