#include "frontends/watch/event_filter.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/output/strip_hidden.hpp"

namespace hubward::watch {
namespace {

constexpr std::size_t max_title_length = 256;
constexpr std::size_t max_preview_length = 200;
constexpr std::size_t max_label_length = 50;
constexpr std::size_t max_labels = 10;
constexpr std::size_t max_error_length = 400;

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
                    github::Api(context.client, deadline, no_progress_, github::Access::read),
                    Duration(0)),
      lockdown_(repo_fetcher_, context.settings.trusted_repositories) {}

enforce::Request EventFilter::request_for(const std::string& repository) const {
  return {.actions = {{.repository = repository, .means = policy::Means::tool}},
          .tool = session_.agent(),
          .environment = context_.environment,
          .prompt_channel = enforce::PromptChannel::none};
}

Result<> EventFilter::authorize(const std::string& repository) const {
  const enforce::Authorization answer =
      context_.enforcer.authorize(session_, request_for(repository));
  const auto* denied = std::get_if<enforce::Denied>(&answer);
  if (denied == nullptr) return {};
  return fail(denied->error.value_or(Error{ErrorKind::refused, denied->verdict.user_message}));
}

/// As for a tool, a read goes on even if it cannot be logged.
void EventFilter::report(const std::string& repository, const Result<>& result) const {
  using enum enforce::Outcome::Kind;
  enforce::Outcome outcome{.kind = done};
  if (!result) {
    outcome.kind = result.error().kind == ErrorKind::refused ? refused : failed;
    outcome.error = context_.redactor.redacted(result.error().text());
  }
  const enforce::Enforcer& enforcer = context_.enforcer;
  std::ignore = enforcer.report(enforcer.receipt_for(session_, request_for(repository)), outcome);
}

/// Truncates last, so that the cut cannot split a secret.
std::string EventFilter::clean_text(std::string text, std::size_t characters) const {
  api::Stripped removed;
  api::strip_hidden(text, removed);
  context_.redactor.redact(text);
  return abridged(in_one_line(text), characters);
}

void EventFilter::sanitize(Event& event, const enforce::RepoInfo& repository) {
  event.id = sha256_hex(fmt::format("{} {}", repository.id, event.id)).substr(0, 24);
  event.repository = repository.name;
  event.is_private = repository.visibility != policy::Visibility::public_;
  if (!is_alnum_or(event.sha, "")) event.sha.clear();
  const std::string_view folder = event.kind == "issue" ? "issues" : "pull";
  event.url = fmt::format(
      "{}/{}/{}", context_.host.web.origin(), repository.name,
      event.number != 0 ? fmt::format("{}/{}", folder, event.number) : "commit/" + event.sha);
  if (event.kind == "branch") return;

  // The event is still reported without its text, so a failed look-up hides no event.
  event.is_withheld =
      context_.settings.lockdown && !lockdown_.trusts_author(event.author, repository.name);
  event.is_enriched =
      (context_.settings.watch_enriches || event.kind == "review") && !event.is_withheld;
  if (event.is_withheld) event.title = event.author = "";
  if (!event.is_enriched) {
    event.labels.clear();
    event.preview.clear();
  }
  if (!is_alnum_or(event.author, "-_.[]")) event.author.clear();
  event.title = clean_text(std::move(event.title), max_title_length);
  event.preview = clean_text(std::move(event.preview), max_preview_length);
  event.labels.resize(std::min(event.labels.size(), max_labels));
  for (std::string& label : event.labels) label = clean_text(std::move(label), max_label_length);
}

Event EventFilter::error_event(const std::string& repository, const Error& error) const {
  return {.id = random_hex<12>(),
          .repository = repository,
          .kind = "error",
          .change = "failed",
          .title = clean_text(error.text(), max_error_length)};
}

}  // namespace hubward::watch
