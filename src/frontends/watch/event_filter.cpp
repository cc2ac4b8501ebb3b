#include "frontends/watch/event_filter.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/output/strip_hidden.hpp"

namespace hubward::watch {
namespace {

constexpr std::size_t longest_title = 256;
constexpr std::size_t longest_preview = 200;
constexpr std::size_t longest_name = 50;
constexpr std::size_t most_labels = 10;
constexpr std::size_t longest_error = 400;

/// Each run of white space, of whatever kind, becomes one space.
std::string in_one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const bool is_blank = character <= U' ' || character == U'\u0085' || character == U'\u2028' ||
                          character == U'\u2029';
    if (is_blank && !line.ends_with(' ')) line += ' ';
    if (!is_blank) line += utf8_of(character);
  }
  return std::string(trim(line));
}

}  // namespace

/// Each look-up is fresh, since it is what notices a rename. That costs nothing while a repository
/// is idle.
EventFilter::EventFilter(const Context& context, const Deadline& deadline)
    : context_(context),
      repo_fetcher_(context.enforcer,
                    github::Api(context.client, deadline, silence_, github::Access::read),
                    Duration(0)),
      lockdown_(repo_fetcher_, context.settings.trusted_repositories) {}

enforce::Request EventFilter::request_for(const std::string& repository) const {
  return {.actions = {{.repository = repository, .means = policy::Means::tool}},
          .tool = session_.agent(),
          .environment = context_.environment,
          .asking = enforce::PromptChannel::nobody};
}

Result<> EventFilter::admit(const std::string& repository) const {
  const enforce::Authorization answer =
      context_.enforcer.authorize(session_, request_for(repository));
  const auto* denied = std::get_if<enforce::Denied>(&answer);
  if (denied == nullptr) return {};
  return fail(denied->obstacle.value_or(Error{ErrorKind::refused, denied->verdict.user_message}));
}

/// As for a tool, a read goes on even if it cannot be logged.
void EventFilter::report(const std::string& repository, const Result<>& result) const {
  using enum enforce::Outcome::Kind;
  enforce::Outcome outcome{.kind = done};
  if (!result) {
    outcome.kind = result.error().fault == ErrorKind::refused ? refused : failed;
    outcome.error = context_.redactor.redacted(result.error().text());
  }
  const enforce::Enforcer& enforcer = context_.enforcer;
  std::ignore = enforcer.report(enforcer.receipt_for(session_, request_for(repository)), outcome);
}

/// Truncates last, so that the cut cannot split a secret.
std::string EventFilter::tidied(std::string text, std::size_t characters) const {
  api::Cleaned removed;
  api::clean(text, removed);
  context_.redactor.redact(text);
  return abridged(in_one_line(text), characters);
}

void EventFilter::finish(Event& event, const enforce::RepoInfo& repository) {
  event.id = sha256_hex(fmt::format("{} {}", repository.id, event.id)).substr(0, 24);
  event.repository = repository.name;
  event.is_private = repository.visibility != policy::Visibility::everyone;
  if (!is_made_of(event.sha, "")) event.sha.clear();
  const std::string_view folder = event.kind == "issue" ? "issues" : "pull";
  event.url = fmt::format(
      "{}/{}/{}", context_.host.web.origin(), repository.name,
      event.number != 0 ? fmt::format("{}/{}", folder, event.number) : "commit/" + event.sha);
  if (event.kind == "branch") return;

  // The event is still reported without its text, so a failed look-up hides no event.
  event.is_withheld =
      context_.settings.lockdown && !lockdown_.trusts(event.author, repository.name);
  event.is_enriched = context_.settings.watch_enriches && !event.is_withheld;
  if (event.is_withheld) event.title = event.author = "";
  if (!event.is_enriched) {
    event.labels.clear();
    event.preview.clear();
  }
  if (!is_made_of(event.author, "-_.[]")) event.author.clear();
  event.title = tidied(std::move(event.title), longest_title);
  event.preview = tidied(std::move(event.preview), longest_preview);
  event.labels.resize(std::min(event.labels.size(), most_labels));
  for (std::string& label : event.labels) label = tidied(std::move(label), longest_name);
}

Event EventFilter::error_in(const std::string& repository, const Error& error) const {
  return {.id = random_hex<12>(),
          .repository = repository,
          .kind = "error",
          .change = "failed",
          .title = tidied(error.text(), longest_error)};
}

}  // namespace hubward::watch
