// The private data that each session has read. The hook knows the agent's conversation, and labels
// that. The server and the wrapper know only the agent's process, so the hook links the two: a
// process's labels go to its conversations too, and the process has those of all its conversations.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "enforce/caller.hpp"
#include "enforce/flow/leak_matcher.hpp"
#include "enforce/flow/repo_info_cache.hpp"
#include "enforce/policy/flow.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

struct Source : policy::Audience {
  /// A checkout of it that the caller works in, or "".
  std::string folder;
};

/// Fills in the visibility of each source that had none when it was read.
void resolve_sources(std::vector<Source>& sources, const RepoInfoCache& repo_info,
                     const Lookup& look_up);

class Labels {
 public:
  Labels(const Storage& storage, const RepoInfoCache& repo_info)
      : storage_(storage), repo_info_(repo_info) {}

  /// Notes that the caller's conversation runs in its process. It writes only the first time.
  Result<> link(const Caller& caller) const;
  /// The caller's process, and the conversations that it may be speaking for.
  Result<std::vector<std::string>> ids_of(const Caller& caller) const;

  /// Call it before the caller gets the data. `text` is what was read, as far as that is known.
  Result<> add(const Caller& caller, const Source& source, std::string_view text = {}) const;
  /// As they were when they were read.
  Result<std::vector<Source>> of(const Caller& caller) const;
  /// For a person to see: with what has been learnt since, and so without the public ones.
  Result<std::vector<Source>> still_private(const Caller& caller) const;
  Result<> clear(const Caller& caller) const;

  [[nodiscard]] bool knows(const Caller& caller) const;
  /// Those that have a label and have not ended.
  Result<std::vector<Caller>> callers() const;

  /// Compares a write with what the caller has read of one source.
  void compare(const Caller& caller, const Source& source, LeakMatcher& overlap) const;

 private:
  Result<> enrol(const Caller& caller) const;
  Result<> enrol_conversation(const std::string& id) const;
  Result<> forget(const Caller& caller) const;

  const Storage& storage_;
  const RepoInfoCache& repo_info_;
};

}  // namespace hubward::enforce
