#include "credentials/command.hpp"

#include <atomic>

#include <fmt/format.h>

#include "base/process.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::credentials {
namespace {

/// The user needs this long to unlock a password manager.
constexpr std::chrono::seconds command_timeout{45};

class TokenCommand final : public Source {
 public:
  TokenCommand(const SourceContext& context, std::string command)
      : context_(context), command_(std::move(command)) {}

  void begin_operation() override { ++operations_; }
  void forget(const Credential& /*refused*/) override { ++operations_; }

  Result<Credential> get(Access /*access*/, const Deadline& deadline) override {
    const std::int64_t needed_for = operations_;
    const auto lock = TRY(lock_within(mutex_, deadline));
    if (cached_operation_ >= needed_for) return outcome_;
    const std::int64_t begun = operations_;
    outcome_ = fetch(deadline);
    // A failure is kept too, or a locked vault would prompt for each request.
    if (deadline.check()) cached_operation_ = begun;
    return outcome_;
  }

 private:
  Result<Credential> fetch(const Deadline& deadline) const {
    std::vector<std::string> argv = git::split_alias(command_);
    for (std::string& word : argv) {
      if (word.starts_with("~/")) word = context_.folders.resolve(word);
    }
    const auto failure = [&](std::string_view what) {
      return fail(ErrorKind::refused, fmt::format("the token's command `{}` {}", command_, what),
                  "Have the user run `hubward doctor`. The command gets no shell and no terminal.");
    };
    if (argv.empty()) return failure("names no program");
    const Result<ProcessResult> result = run({.argv = std::move(argv),
                                              .environment = child_environment(context_),
                                              .output_limit = 64_KiB},
                                             deadline.capped_at(command_timeout));
    TRY(deadline.check());
    if (!result) return failure("failed: " + result.error().cause);

    std::string_view output = trim(without_byte_order_mark(result->output));
    const Secret token{std::string(trim(take_line(output)))};
    if (result->exit_code == 0 && !token.empty()) {
      return validated({token, fmt::format("that `{}` prints", command_), "Replace it there."});
    }
    context_.redactor.add(token);
    const std::string diagnostics = abridged(context_.redactor.redacted(trim(result->stderr_text)));
    return failure(fmt::format("{}{}{}",
                               result->exit_code == 0
                                   ? "printed nothing"
                                   : fmt::format("ended with code {}", result->exit_code),
                               diagnostics.empty() ? "" : ": ", diagnostics));
  }

  const SourceContext& context_;
  std::string command_;
  std::atomic<std::int64_t> operations_ = 0;
  std::timed_mutex mutex_;
  /// `outcome_` is valid up to this operation, the last that had begun when it was fetched.
  std::int64_t cached_operation_ = -1;
  Result<Credential> outcome_;
};

}  // namespace

std::unique_ptr<Source> command_source(const SourceContext& context, std::string command) {
  return std::make_unique<TokenCommand>(context, std::move(command));
}

}  // namespace hubward::credentials
