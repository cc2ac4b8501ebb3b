// The user learns that a request waits from `hubward notify`. It runs in the background, since the
// hook has neither the time nor the network.
#pragma once

#include "base/config/settings.hpp"
#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/result.hpp"
#include "enforce/approvals/approval_request.hpp"

namespace hubward::enforce {

/// Fails if this system has no program that shows desktop notifications.
Result<Path> find_desktop_notifier(const Environment& environment);

/// Returns the waiting requests of which the user has not been told.
Result<std::vector<ApprovalRequest>> unannounced_requests(const Storage& storage);
Result<> mark_announced(const Storage& storage, const ApprovalRequest& request);

class Notifier {
 public:
  explicit Notifier(const config::Settings& settings);

  /// Starts nothing unless the user can be reached.
  void start(Environment environment) const;

 private:
  bool uses_desktop_;
  bool uses_channels_;
  std::string state_url_;
};

}  // namespace hubward::enforce
