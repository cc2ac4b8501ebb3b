#include "frontends/service/metrics.hpp"

#include <fmt/format.h>

namespace hubward::service {

void Metrics::count_reply(int status) {
  const std::scoped_lock lock(mutex_);
  ++replies_[status];
}

void Metrics::count_call(std::string_view tool, std::string_view outcome,
                         std::chrono::duration<double> time) {
  const std::scoped_lock lock(mutex_);
  ++calls_[{tool, outcome}];
  ++total_calls_;
  seconds_ += time.count();
  for (std::size_t index = 0; index < bounds.size(); ++index) {
    if (time.count() <= bounds.at(index)) ++buckets_.at(index);
  }
}

http::Response Metrics::page(const Gauges& gauges) const {
  std::string text;
  std::string_view family;
  const auto begin = [&](std::string_view name, std::string_view type, std::string_view help) {
    family = name;
    text += fmt::format("# HELP hubward_{0} {2}\n# TYPE hubward_{0} {1}\n", name, type, help);
  };
  const auto add = [&](std::string_view rest, auto value) {
    text += fmt::format("hubward_{}{} {}\n", family, rest, value);
  };

  const std::scoped_lock lock(mutex_);
  begin("http_responses_total", "counter", "Replies, by status.");
  for (const auto& [status, count] : replies_)
    add(fmt::format(R"({{status="{}"}})", status), count);
  begin("tool_calls_total", "counter", "Tool calls, by tool and outcome.");
  for (const auto& [labels, count] : calls_) {
    add(fmt::format(R"({{tool="{}",outcome="{}"}})", labels.first, labels.second), count);
  }
  begin("tool_call_seconds", "histogram", "Tool call duration, including GitHub's time.");
  for (std::size_t index = 0; index < bounds.size(); ++index) {
    add(fmt::format(R"(_bucket{{le="{}"}})", bounds.at(index)), buckets_.at(index));
  }
  add(R"(_bucket{le="+Inf"})", total_calls_);
  add("_sum", seconds_);
  add("_count", total_calls_);
  begin("http_connections", "gauge", "Open connections.");
  add("", gauges.connections);
  begin("http_open_requests", "gauge", "Requests that are being answered.");
  add("", gauges.open_requests);
  begin("callers", "gauge", "Tokens or keys that have been seen recently.");
  add("", gauges.callers);
  return {.headers = {{"Content-Type", "text/plain; version=0.0.4"}}, .body = std::move(text)};
}

}  // namespace hubward::service
