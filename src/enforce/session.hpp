// A session is the owner of a request. Labels, and grants for one asker, belong to it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "enforce/caller.hpp"

namespace hubward::enforce {

/// A session is identified by an id that it was given, as by a key; failing that by the agent's
/// conversation; and failing that by the agent's process. It is not thread-safe.
class Session {
 public:
  /// A server uses this constructor, since it knows its caller in advance.
  explicit Session(Caller caller = {}) : caller_(std::move(caller)) {}

  /// `agent` and `conversation` are as the agent reports them, and may be "". Finding the process
  /// takes time, so `find_process` is called only when needed.
  Session(std::string_view agent, std::string_view conversation,
          std::function<Caller()> find_process)
      : agent_(agent), conversation_(conversation), find_process_(std::move(find_process)) {}

  [[nodiscard]] const Caller& caller() const;
  [[nodiscard]] const std::string& agent() const { return agent_.empty() ? caller().name : agent_; }
  [[nodiscard]] const std::string& conversation() const { return conversation_; }

 private:
  std::string agent_;
  std::string conversation_;
  std::function<Caller()> find_process_;
  mutable std::optional<Caller> caller_;
};

}  // namespace hubward::enforce
