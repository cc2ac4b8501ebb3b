// These functions ask a server for refs and objects, in version 2 of git's protocol. They spare the
// gateway a second connection, and keep the token out of any other process.
#pragma once

#include <map>
#include <string>

#include "base/files.hpp"
#include "protocols/git/pkt_line.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::git {

/// This function sends one request to `git-upload-pack`, and returns the source of its reply.
using UploadPack = std::function<Result<PacketReader::Source>(std::string request)>;

/// Maps each branch and tag to its id.
Result<std::map<std::string, std::string>> list_remote_refs(const UploadPack& server);

/// Returns whether the server has one of `commits`. The protocol needs `wanted`, which it does
/// have.
Result<bool> has_any_commit(const UploadPack& server, const Strings& commits,
                            const std::string& wanted);

struct FetchRequest {
  Strings wants;
  /// The client has these commits with all their history.
  Strings haves;
  /// The server leaves out the history of the wanted commits.
  bool is_shallow = false;
  std::size_t max_bytes = 2048_MiB;
};

/// Writes a pack with no blobs, other than those that are wanted by id.
Result<> fetch_pack(const UploadPack& server, const FetchRequest& request, const Path& file);

}  // namespace hubward::git
