// The bytes of saved files, from the store or from git, and what git's tools make of them.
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

  /// Adds the saved objects to the repository, unless it has these and all that they lead to.
  /// Returns whether it has them afterwards.
  Result<bool> provide_objects(const Names& ids);

  /// Calls `take` with each blob that the store or the repository has, in any order.
  Result<> read_each(const Names& ids,
                     const std::function<Result<>(std::string_view id, const Blob&)>& take);
  /// It is empty if neither has it.
  Result<std::optional<Blob>> read(const std::string& id);

  /// Applies to `present` the change from `base` to `saved`. All three are ids. It gives nothing if
  /// the changes overlap, or a file is binary.
  Result<std::optional<std::string>> merged(const std::string& base, const std::string& present,
                                            const std::string& saved);
  /// The hunks of a unified diff, with placeholders for our credentials. "" stands for no file.
  Result<std::string> diff(const std::string& from, const std::string& to);

 private:
  Result<bool> has_objects(const Names& ids);
  /// Runs git on files that are named 0, 1 and so on. It gives nothing if a blob is missing.
  Result<std::optional<ProcessResult>> run_on(const Words& arguments, const Words& ids);

  StoreFolder& stores_;
  Store& store_;
  Repository& repository_;
  const Deadline& deadline_;
  bool has_loaded_history_ = false;
};

}  // namespace hubward::undo::local
