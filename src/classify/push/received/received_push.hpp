// This class reads a push from its commands, its pack and what GitHub has. It never looks at the
// sender's checkout, where one replaced object could make a rewrite look like a fast-forward.
//
// Most pushes add commits to a ref and hold nothing of concern. The trees of the commits that they
// build on are enough to tell that. For any other, the remote's whole history is mirrored.
#pragma once

#include <memory>
#include <optional>

#include "classify/push/authors.hpp"
#include "classify/push/commits.hpp"
#include "classify/push/received/object_store.hpp"
#include "classify/push/received/pack_contents.hpp"
#include "classify/push/secrets.hpp"
#include "protocols/git/receive_pack.hpp"
#include "protocols/git/scratch_folder.hpp"

namespace hubward::push {

struct RemoteRepository {
  git::UploadPack upload_pack;
  /// This is the full name of the default branch.
  std::string default_ref;
  /// This tells whether a commit is in the default branch's history. False is always safe.
  std::function<bool(const std::string& id)> is_in_default_branch;
  Path mirror_folder;
};

struct RefReading {
  git::RefCommand command;
  /// The update takes these commits off the ref, newest first. It is a rewrite if there are any.
  std::vector<DroppedCommit> dropped;
  /// The paths differ between this commit and the new one. It is the ref's old tip or, for a new
  /// ref, the published commit that it builds on. It is "" for a history that shares nothing.
  std::string base;
  git::Strings paths;
  /// These are the workflows that the update or any of its new commits changes. One that came with
  /// a merge of the default branch is not among them.
  git::Strings workflows;
};

struct PushReading {
  std::vector<RefReading> refs;
  /// A secret that the remote already has is left out.
  std::vector<SentSecret> secrets;
};

class ReceivedPush {
 public:
  /// Makes a folder below `parent`, which is removed with this object.
  static Result<ReceivedPush> create(const Path& parent, const Environment& user,
                                     const Deadline& deadline);

  /// Writes the pack to disk. An input with no bytes is a push without a pack.
  Result<> receive(git::PacketReader& input);
  /// Returns "" if no pack came.
  [[nodiscard]] const Path& pack_file() const { return pack_file_; }
  /// Indexes and scans the pack. A push that fails here must not be sent on.
  Result<> unpack(const Redactor& redactor);

  Result<PushReading> read(std::span<const git::RefCommand> commands,
                           const RemoteRepository& remote);

  /// Lists the commits that a ref gains and loses, and the diff, for a prompt.
  [[nodiscard]] std::string describe(const RefReading& reading,
                                     const RemoteRepository& remote) const;

 private:
  ReceivedPush(std::unique_ptr<git::ScratchFolder> folder, ObjectStore store)
      : folder_(std::move(folder)), store_(std::move(store)) {}

  using Tips = std::map<std::string, std::string>;

  Result<> check_deletions(std::span<const git::RefCommand> commands,
                           const RemoteRepository& remote);
  /// Fails unless the update only adds new commits to published ones.
  Result<std::string> quick_base(const git::RefCommand& command, const PackContents::Walk& walk,
                                 const RemoteRepository& remote);
  /// Fails unless the pack and the commits next to it show that there is nothing of concern.
  Result<PushReading> read_quickly(std::span<const git::RefCommand> commands,
                                   const RemoteRepository& remote);
  Result<PushReading> read_with_history(std::span<const git::RefCommand> commands,
                                        const RemoteRepository& remote);
  Result<RefReading> read_ref(const git::RefCommand& command, const git::Strings& published,
                              const std::string& default_tip) const;
  /// A workflow counts if it differs from each of `bases`. The paths are those against the first.
  Result<> add_paths(RefReading& reading, const git::Strings& bases) const;
  Result<> add_workflows_of_commits(PushReading& push, const PlannedPush& update,
                                    const SentCommits& sent) const;
  Result<const Tips*> remote_tips(const RemoteRepository& remote);

  std::unique_ptr<git::ScratchFolder> folder_;
  ObjectStore store_;
  Path pack_file_;
  std::size_t object_count_ = 0;
  PackContents contents_;
  std::optional<Tips> tips_;
  std::optional<Mirror> mirror_;
};

}  // namespace hubward::push
