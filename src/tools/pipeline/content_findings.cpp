#include "tools/pipeline/content_findings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/untrusted_tag.hpp"
#include "enforce/derived_actions.hpp"
#include "tools/output/format_arguments.hpp"
#include "tools/pipeline/placeholders.hpp"

namespace hubward::api {
namespace {

using policy::Effect;

Error refusal_of_text(std::string_view where, std::string_view what) {
  return {ErrorKind::refused, fmt::format("{} holds {}, so nothing was done", where, what),
          "Take it out and call again."};
}

/// File content is checked separately, against the file's earlier content.
bool may_hold_files(const Parameter& parameter) {
  return parameter.limits.form == StringFormat::text || parameter.type == Type::objects;
}

std::optional<Finding> first_secret_in(const Json& value, const Redactor& redactor,
                                       bool is_certain) {
  std::optional<Finding> first;
  for_each_string(value, [&](const std::string& text) {
    if (first) return;
    const std::vector<Finding> findings = redactor.scan(text);
    const auto found = std::ranges::find(findings, is_certain, &Finding::is_certain);
    if (found != findings.end()) first = *found;
  });
  return first;
}

std::string a_marker() { return fmt::format("an {} tag", marker_name); }

}  // namespace

Result<> ContentFindings::scan_arguments(const Json& arguments) {
  for (const Parameter& parameter : tool_.parameters) {
    const Json& value = member(arguments, parameter.name);
    bool holds_ours = false;
    bool holds_marker = false;
    for_each_string(value, [&](const std::string& text) {
      holds_ours |= redactor_.holds_own_credential(text);
      holds_marker |= enforce::count_markers(text) > 0;
    });
    if (holds_ours) return fail(refusal_of_text(parameter.name, "a secret (credential)"));
    if (tool_.mutability == Mutability::reads) continue;
    if (const std::optional<Finding> secret = first_secret_in(value, redactor_, true)) {
      const std::string what = enforce::in_words(*secret);
      add(Effect::send_secret, fmt::format("has {} in {}", what, parameter.name),
          refusal_of_text(parameter.name, what));
    }
    if (holds_marker && !may_hold_files(parameter)) {
      add(Effect::send_marker, {}, refusal_of_text(parameter.name, a_marker()));
    }
  }
  return {};
}

void ContentFindings::scan_for_likely_secrets(const Json& arguments, bool skips_content) {
  for (const Parameter& parameter : tool_.parameters) {
    if (skips_content && may_hold_files(parameter)) continue;
    if (const auto secret = first_secret_in(member(arguments, parameter.name), redactor_, false)) {
      const std::string what = enforce::in_words(*secret);
      add(Effect::send_likely_secret, fmt::format("has {} in {}", what, parameter.name),
          refusal_of_text(parameter.name, what));
    }
  }
}

Result<> ContentFindings::scan_files(const Json& arguments, const CallPlan& intent) {
  if (tool_.mutability == Mutability::reads) return {};
  const Additions& additions = intent.additions;
  const bool is_checkout = std::ranges::none_of(intent.actions, enforce::is_visible);
  // A checkout's files come from the disk, so no argument is a file's content.
  const bool has_files_in_arguments = additions && !is_checkout;
  scan_for_likely_secrets(arguments, has_files_in_arguments);
  if (!has_files_in_arguments && enforce::count_markers(text_in(arguments)) > 0) {
    add(Effect::send_marker, {}, refusal_of_text("the text", a_marker()));
  }
  if (!additions) return {};

  AddedSecrets secrets = TRY(find_added_secrets(additions, redactor_));
  if (!secrets.certain.empty()) {
    const Error refusal = refusal_of_secrets(secrets.certain);
    add(Effect::send_secret, "adds a secret: " + secrets.certain, refusal);
    if (is_checkout) return fail(refusal);
    TRY(additions([&](const git::Addition& addition) {
      return redactor_.holds_own_credential(addition.content) ? Result<>(fail(refusal))
                                                              : Result<>();
    }));
  }
  if (!secrets.likely.empty()) {
    add(Effect::send_likely_secret, "adds a likely secret: " + secrets.likely,
        refusal_of_secrets(secrets.likely));
    likely_values_ = std::move(secrets.likely_values);
  }
  TRY(refuse_placeholders(additions, redactor_, is_checkout));
  Result<> unmarked = is_checkout ? Result<>() : refuse_markers(additions);
  if (!unmarked && unmarked.error().fault != ErrorKind::refused) return unmarked;
  if (!unmarked) add(Effect::send_marker, {}, unmarked.error());
  return {};
}

const Error* ContentFindings::refusal_for(Effect effect) const {
  const auto found = std::ranges::find(actions_, effect, &policy::Action::effect);
  return found == actions_.end() ? nullptr
                                 : &refusals_[static_cast<std::size_t>(found - actions_.begin())];
}

void ContentFindings::add(Effect effect, std::string summary, Error refusal) {
  actions_.push_back(
      {.effect = effect, .means = policy::Means::tool, .summary = std::move(summary)});
  refusals_.push_back(std::move(refusal));
}

}  // namespace hubward::api
