// Reads saved files from the store or from git, and merges and diffs them with git.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "undo/local/store_folder.hpp"

namespace hubward::undo::local {

class Contents {
 public:
  Contents(StoreFolder& stores, Store& store, Repository& repository, const Deadline& deadline)
      : stores_(stores), store_(store), repository_(repository), deadline_(deadline) {}

  /// Loads the saved history into the repository, unless it already has these objects and all that
  /// are reachable from them. Returns whether it has them afterwards.
  Result<bool> ensure_objects(const StringSet& ids);

  /// Calls `visit` with each blob that the store or the repository has, in any order.
  Result<> read_each(const StringSet& ids,
                     const std::function<Result<>(std::string_view id, const Blob&)>& visit);
  /// Returns nullopt if neither the store nor the repository has the blob.
  Result<std::optional<Blob>> read(const std::string& id);

  /// Applies the change from `base` to `saved` onto `present`; all three are blob ids. Returns
  /// nullopt if the changes overlap or a file is binary.
  Result<std::optional<std::string>> merge(const std::string& base, const std::string& present,
                                           const std::string& saved);
  /// Returns the hunks of a unified diff, with our credentials masked. The id "" means no file.
  Result<std::string> diff(const std::string& from, const std::string& to);

 private:
  Result<bool> has_objects(const StringSet& ids);
  /// Runs git on copies of the blobs, named 0, 1 and so on. Returns nullopt if one is missing.
  Result<std::optional<ProcessResult>> run_on(const Strings& arguments, const Strings& ids);

  StoreFolder& stores_;
  Store& store_;
  Repository& repository_;
  const Deadline& deadline_;
  bool has_loaded_history_ = false;
};

}  // namespace hubward::undo::local
