// The audit log is append-only, with one JSON object a line. docs/audit.md lists the members.
// chain.hpp says how lines are linked, and anchor.hpp how the chain's ends are recorded.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward::store {

inline constexpr std::int64_t audit_format = 1;

/// The texts must be redacted already. An empty one is written as null, and a long one is cut.
struct AuditEntry {
  std::chrono::system_clock::time_point time;
  std::string caller;
  std::string conversation;
  std::string tool;
  std::string command;
  std::string directory;
  std::string effect;
  std::string repository;
  std::string ref;
  std::vector<std::string> paths;
  std::string verdict;
  std::string rule;
  std::vector<std::string> bypassed;
  /// This is the id of the agent's process, or 0 if it is unknown.
  std::int64_t process = 0;
  /// This is the id of the approval request that the call waits for, or that allowed it.
  std::string request;
  /// This says who approved the call, such as "terminal", "elicitation" or "grant 1f0c9a2e".
  std::string approver;
  /// The outcome is "done", "failed", "uncertain", "refused" or "held". It is "sending" on the line
  /// before a write, and "" for a command that the guard allows, since it does not see it run.
  std::string outcome;
  /// This says why the call failed or was refused.
  std::string error;
  /// These are the private sources that the call read or, for a leak, would expose.
  std::vector<std::string> sources;
  /// This id links the line before a write to its closing line.
  std::string call;
  /// These name what a write has made or changed, and give its address on GitHub.
  std::string title;
  std::string link;
};

struct AuditLimits {
  /// A file of this size is rotated before the next line is written.
  std::size_t file_bytes = 16_MiB;
  std::size_t older_files = 8;
};

/// Threads and processes may append concurrently. The line is not synced to disk.
Result<> append_to_audit_log(const Path& file, const AuditEntry& entry,
                             const AuditLimits& limits = {});

/// Appends the closing line, which gives the outcome of a write that was logged as "sending". It
/// uses only `time`, `call`, `outcome`, `error`, `title` and `link`.
Result<> append_audit_outcome(const Path& file, const AuditEntry& entry,
                              const AuditLimits& limits = {});

}  // namespace hubward::store
