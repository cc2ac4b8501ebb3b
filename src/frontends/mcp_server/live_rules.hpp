// The settings and rule files as they are now, for a server that runs for days.
#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "base/config/runtime.hpp"
#include "enforce/rule_set.hpp"

namespace hubward::server {

struct Rules {
  config::Settings settings;
  enforce::RuleSet book;

  /// `base`, with these values for every setting that can change while a server runs.
  [[nodiscard]] config::Settings applied_to(config::Settings base) const;
};

/// It may be used from several threads at once.
class LiveRules {
 public:
  /// `runtime` has the settings with which the server has started.
  explicit LiveRules(config::Runtime runtime) : runtime_(std::move(runtime)) {}

  /// Reads the files again if any has changed. It fails for as long as one is broken.
  Result<std::shared_ptr<const Rules>> current();

 private:
  Result<std::shared_ptr<const Rules>> load();
  void warn_once(const std::string& text);

  config::Runtime runtime_;
  std::mutex mutex_;
  /// Of the files as they were when `rules_` was loaded; "" if that cannot be trusted.
  std::string stamp_;
  Result<std::shared_ptr<const Rules>> rules_;
  std::set<std::string> warned_;
};

}  // namespace hubward::server
