// The audit log: one JSON object a line, only ever appended to. docs/audit.md lists the members.
// chain.hpp says how lines are linked, and anchor.hpp how the chain's ends are held.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward::store {

inline constexpr std::int64_t audit_format = 1;

/// Already redacted. An empty text is written as null, and a long one is cut.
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
  /// The host process; 0 if it is not known.
  std::int64_t process = 0;
  /// The id of the request that holds the call, or whose approval let it pass.
  std::string request;
  /// Who let it pass, such as "terminal", "elicitation" or "grant 1f0c9a2e".
  std::string approver;
  /// "done", "failed", "uncertain", "refused" or "held"; "sending" on the line before a write; ""
  /// for a command that the guard lets pass, since it does not see it run.
  std::string outcome;
  /// Why it failed or was refused.
  std::string error;
  /// The private sources that the call read or, for a leak, those that it would expose.
  std::vector<std::string> sources;
  /// Shared by the line before a write and the one that closes it.
  std::string call;
};

struct AuditLimits {
  /// A file of this size is set aside before the next line is written.
  std::size_t file_bytes = 16_MiB;
  std::size_t older_files = 8;
};

/// Safe among threads and processes. It does not wait for the disk.
Result<> append_to_audit_log(const Path& file, const AuditEntry& entry,
                             const AuditLimits& limits = {});

/// Appends the short line that gives the outcome of a write whose line had "sending". Of `entry` it
/// takes `time`, `call`, `outcome` and `error`.
Result<> close_in_audit_log(const Path& file, const AuditEntry& entry,
                            const AuditLimits& limits = {});

}  // namespace hubward::store
