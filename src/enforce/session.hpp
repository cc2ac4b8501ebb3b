// Whose request it is. Labels, and grants for one asker, belong to the session.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "enforce/caller.hpp"

namespace hubward::enforce {

/// A session is known by the id that it was given, as a key gives one. Failing that it is the
/// agent's conversation, and failing that the agent's process. It serves one thread.
class Session {
 public:
  /// For a server, which knows its caller beforehand.
  explicit Session(Caller caller = {}) : caller_(std::move(caller)) {}

  /// `agent` and `conversation` are as the agent's host tells them, and may be "". Finding the
  /// process takes time, so `find_process` is called only if it matters.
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
