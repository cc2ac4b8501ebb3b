#pragma once

#include "credentials/provider.hpp"
#include "enforce/enforcer.hpp"
#include "protocols/github/client.hpp"
#include "store/audit/log.hpp"

namespace hubward::watch {

/// Everything that the context refers to must outlive the run.
struct Context : credentials::SourceContext {
  github::Client& client;
  store::Store& store;
  const enforce::Enforcer& enforcer;

  /// Adds the time and the caller, and redacts the error.
  [[nodiscard]] store::AuditEntry audit_entry(store::AuditEntry details) const {
    details.time = std::chrono::system_clock::now();
    details.caller = details.tool = "watch";
    details.error = redactor.redacted(details.error);
    return details;
  }
};

}  // namespace hubward::watch
