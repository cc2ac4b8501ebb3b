#include "tools/pipeline/call_scope.hpp"

#include <memory>
#include <mutex>

namespace hubward::api {
namespace {

constexpr Duration new_report_interval{100};
/// The same report is repeated this often, since it keeps a client from timing out.
constexpr Duration repeat_interval{1000};

Notify rate_limited(const Notify& progress, const OutputRenderer& renderer) {
  return [&, mutex = std::make_shared<std::mutex>(), last = std::string(),
          sent = SteadyClock::time_point()](std::string_view message) mutable {
    const std::scoped_lock lock(*mutex);
    const auto now = SteadyClock::now();
    if (now - sent < (message == last ? repeat_interval : new_report_interval)) return;
    last = message;
    sent = now;
    progress(renderer.sanitize_line(message));
  };
}

std::vector<std::string> trusted_patterns(const config::Settings& settings,
                                          const CloneRegistry* clones) {
  std::vector<std::string> patterns = settings.trusted_repositories;
  if (clones != nullptr && clones->default_repo() != nullptr)
    patterns.push_back(clones->default_repo()->name);
  return patterns;
}

}  // namespace

CallScope::CallScope(const config::Runtime& runtime, const enforce::Enforcer& enforcer,
                     const Tool& tool, const ToolRequest& request)
    : runtime(runtime),
      enforcer(enforcer),
      tool(tool),
      request(request),
      renderer(runtime.redactor, static_cast<std::size_t>(runtime.settings.result_bytes)),
      deadline(tool.time_limit, request.cancellation),
      progress(rate_limited(request.progress, renderer)),
      repo_fetcher(enforcer, github::Api(request.client, deadline, progress, github::Access::read),
                   runtime.settings.access_cache_ttl),
      request_checker(enforcer.repo_filter(), repo_fetcher),
      lockdown(repo_fetcher, trusted_patterns(runtime.settings, request.clones)) {}

github::Api CallScope::api(github::Access access, RequestChecker& checker) const {
  return {request.client, deadline, progress, access,
          std::bind_front(&RequestChecker::check, &checker)};
}

}  // namespace hubward::api
