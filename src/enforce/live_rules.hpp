// A server may run for days, so it reloads the settings and rule files when they change.
#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "base/config/runtime.hpp"
#include "enforce/rule_set.hpp"

namespace hubward::enforce {

struct Rules {
  config::Settings settings;
  RuleSet rule_set;

  /// Returns `base` with these values for every setting that can change while a server runs.
  [[nodiscard]] config::Settings applied_to(config::Settings base) const;
};

/// This class is thread-safe.
class LiveRules {
 public:
  /// `runtime` has the settings with which the server started.
  explicit LiveRules(config::Runtime runtime) : runtime_(std::move(runtime)) {}

  /// Reloads the files if any has changed. Fails for as long as one is broken.
  Result<std::shared_ptr<const Rules>> current();

 private:
  Result<std::shared_ptr<const Rules>> load();
  void warn_once(const std::string& text);

  config::Runtime runtime_;
  std::mutex mutex_;
  /// The fingerprint identifies the files behind `rules_`, or is "" if it cannot be trusted.
  std::string fingerprint_;
  Result<std::shared_ptr<const Rules>> rules_;
  std::set<std::string> warned_;
};

}  // namespace hubward::enforce
