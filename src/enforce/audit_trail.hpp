// Writes the enforcer's audit lines: one for a tool call, and one for each write of a command.
#pragma once

#include <string>
#include <vector>

#include "base/redactor.hpp"
#include "enforce/authorization.hpp"
#include "enforce/request.hpp"
#include "enforce/session.hpp"

namespace hubward::enforce {

class AuditTrail {
 public:
  AuditTrail(Path file, const Redactor& redactor) : file_(std::move(file)), redactor_(redactor) {}

  /// Returns a line that says who requests what. A call with an earlier line continues that one.
  [[nodiscard]] store::AuditEntry line_for(const Session& session, const Request& request) const;
  void set_verdict(store::AuditEntry& line, const policy::Verdict& verdict) const;

  /// Copies `line` for each push, commit or other write of a command, and for each pushed ref.
  [[nodiscard]] std::vector<WriteLine> lines_of_writes(const store::AuditEntry& line,
                                                       const Request& request,
                                                       const policy::Verdict& verdict) const;

  Result<> append(store::AuditEntry line, Outcome::Kind outcome = Outcome::Kind::unknown) const;
  /// Logs a write that is about to be sent, and returns the id for its closing line.
  Result<std::string> open(store::AuditEntry line) const;
  /// Logs whatever the receipt has left to log.
  Result<> close(const Receipt& receipt, const Outcome& outcome) const;

  [[nodiscard]] const Path& file() const { return file_; }

 private:
  void set_action(store::AuditEntry& line, const policy::Action& action) const;
  Result<> write(store::AuditEntry& line) const;

  Path file_;
  const Redactor& redactor_;
};

/// Returns whether the action is a push, a commit or a change on GitHub. These are logged even if
/// no rule matches.
bool is_logged_write(const policy::Action& action);

}  // namespace hubward::enforce
