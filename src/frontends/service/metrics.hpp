// The metrics use Prometheus's text format, and name no caller and no repository.
#pragma once

#include <array>
#include <map>
#include <mutex>
#include <string>

#include "protocols/http/exchange.hpp"

namespace hubward::service {

struct Gauges {
  std::size_t connections = 0;
  std::size_t open_requests = 0;
  std::size_t callers = 0;
};

class Metrics {
 public:
  void count_reply(int status);
  /// Both names must be string literals, since the views are stored.
  void count_call(std::string_view tool, std::string_view outcome,
                  std::chrono::duration<double> time);

  [[nodiscard]] http::Response page(const Gauges& gauges) const;

 private:
  static constexpr std::array bounds{0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0};

  mutable std::mutex mutex_;
  std::map<int, std::uint64_t> replies_;
  /// Calls are counted by tool and outcome.
  std::map<std::pair<std::string_view, std::string_view>, std::uint64_t> calls_;
  std::array<std::uint64_t, bounds.size()> buckets_{};
  std::uint64_t total_calls_ = 0;
  double seconds_ = 0;
};

}  // namespace hubward::service
