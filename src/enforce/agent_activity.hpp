// These records say what an agent has done lately, where a later decision depends on it.
#pragma once

#include <span>

#include "enforce/caller.hpp"
#include "enforce/policy/action.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

/// No method fails: a missing record only makes hubward ask.
class AgentActivity {
 public:
  explicit AgentActivity(const Storage& storage) : storage_(storage) {}

  void note_new_branch(const Caller& caller, const policy::Action& creation) const;
  [[nodiscard]] bool has_created(std::span<const std::string> session_ids,
                                 std::string_view repository, std::string_view branch) const;

  /// The directory is that of the agent's last command that may change files.
  void note_directory(const Caller& caller, const Path& directory) const;
  [[nodiscard]] Path directory_of(const Caller& caller) const;

  /// The hook notes the head that the user was shown, and the wrapper has gh merge no other.
  void note_shown_head(const policy::Action& merge, const std::string& head) const;
  [[nodiscard]] std::string shown_head(const policy::Action& merge) const;

 private:
  void put(std::string_view table, std::string key, std::string value,
           std::chrono::seconds lifetime) const;
  [[nodiscard]] std::string get(std::string_view table, std::string_view key) const;

  const Storage& storage_;
};

}  // namespace hubward::enforce
