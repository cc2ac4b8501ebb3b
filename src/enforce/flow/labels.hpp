// Taint labels record the private data that each session has read. The hook labels the agent's
// conversation, but the server and the wrapper know only its process. So the hook links the two: a
// process's labels go to its conversations too, and it has the labels of all its conversations.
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
  /// The caller works in this checkout of the source, unless it is "".
  std::string folder;
};

/// Fills in the visibility of each source that had none when it was read.
void resolve_sources(std::vector<Source>& sources, const RepoInfoCache& repo_info,
                     const Lookup& look_up);

class Labels {
 public:
  Labels(const Storage& storage, const RepoInfoCache& repo_info)
      : storage_(storage), repo_info_(repo_info) {}

  /// Records that the caller's conversation runs in its process. Only the first call writes.
  Result<> link(const Caller& caller) const;
  /// Returns the ids of the caller's process and of the conversations that it may be serving.
  Result<std::vector<std::string>> ids_of(const Caller& caller) const;

  /// Call this before the caller gets the data. `text` is what was read, as far as known.
  /// Returns whether the source is new to the caller.
  Result<bool> add(const Caller& caller, const Source& source, std::string_view text = {}) const;
  /// Returns the sources with the visibility that they had when they were read.
  Result<std::vector<Source>> sources_of(const Caller& caller) const;
  /// Returns the sources for display, without those that have since turned out to be public.
  Result<std::vector<Source>> still_private(const Caller& caller) const;
  Result<> clear(const Caller& caller) const;

  [[nodiscard]] bool knows(const Caller& caller) const;
  /// Returns the callers that have a label and have not ended.
  Result<std::vector<Caller>> callers() const;

  /// Compares a write with what the caller has read of one source.
  void compare(const Caller& caller, const Source& source, LeakMatcher& matcher) const;

 private:
  Result<> register_caller(const Caller& caller) const;
  Result<> register_conversation(const std::string& id) const;
  Result<> forget(const Caller& caller) const;

  const Storage& storage_;
  const RepoInfoCache& repo_info_;
};

}  // namespace hubward::enforce
