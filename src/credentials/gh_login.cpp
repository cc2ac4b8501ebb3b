#include "credentials/gh_login.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/config/secrets_file.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "credentials/real_gh.hpp"

namespace hubward::credentials {
namespace {

constexpr std::chrono::seconds gh_timeout{20};

class GhLogin final : public Source {
 public:
  explicit GhLogin(const SourceContext& context) : context_(context) {}

  Result<Credential> get(Access /*access*/, const Deadline& deadline) override {
    const auto lock = TRY(lock_within(mutex_, deadline));
    // Each login, logout and switch rewrites the file, and asking gh takes far longer than a call.
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(
        config::gh_hosts_file(context_.folders, context_.environment), missing);
    if (!cached_.token.empty() && written == written_) return cached_;
    cached_ = TRY(fetch(deadline));
    written_ = written;
    return cached_;
  }

  void forget(const Credential& /*refused*/) override {
    const std::scoped_lock lock(mutex_);
    cached_ = {};
  }

 private:
  Result<Credential> fetch(const Deadline& deadline) const {
    const std::string host = gh_hostname(context_.host);
    const std::string remedy = "Have the user run `gh auth login --hostname " + host + "`.";
    const Path gh = TRY(find_real_gh(context_));
    const ProcessResult result = TRY(run({.argv = {gh, "auth", "token", "--hostname", host},
                                          .environment = child_environment(context_),
                                          .output_limit = 64_KiB},
                                         deadline.capped_at(gh_timeout)));
    const Secret token{std::string(trim(result.output))};
    if (result.exit_code != 0 || token.empty()) {
      return fail(ErrorKind::refused, fmt::format("gh has no token for {}", host), remedy);
    }
    return validated({token, "of gh's login", remedy});
  }

  const SourceContext& context_;
  std::timed_mutex mutex_;
  Credential cached_;
  std::filesystem::file_time_type written_;
};

}  // namespace

std::string gh_hostname(const github::Host& host) {
  return host.web.port.empty() ? host.web.host : fmt::format("{}:{}", host.web.host, host.web.port);
}

bool has_gh_login(const config::Runtime& runtime) {
  const Path file = config::gh_hosts_file(runtime.folders, runtime.environment);
  const Result<std::string> text = file.is_absolute() ? read_file(file, 1_MiB) : "";
  if (!text) return false;
  const Result<github::Host> host = github::Host::parse(runtime.settings.host);
  return host && std::ranges::any_of(split(*text, '\n'), [&](std::string_view line) {
           std::string key(trim_end(line));
           std::erase_if(key, [](char c) { return c == '"' || c == '\''; });
           return equal_ignoring_case(key, gh_hostname(*host) + ':');
         });
}

std::unique_ptr<Source> gh_login_source(const SourceContext& context) {
  return std::make_unique<GhLogin>(context);
}

}  // namespace hubward::credentials
