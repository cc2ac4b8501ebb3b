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

Error text_refusal(std::string_view where, std::string_view what) {
  return {ErrorKind::refused, fmt::format("{} holds {}, so nothing was done", where, what),
          "Take it out and call again."};
}

/// File content is checked separately, against the file's earlier content.
bool may_carry_files(const Parameter& parameter) {
  return parameter.limits.format == StringFormat::text || parameter.type == Type::objects;
}

std::optional<SecretMatch> first_secret_in(const Json& value, const Redactor& redactor,
                                           bool is_certain) {
  std::optional<SecretMatch> first;
  for_each_string(value, [&](const std::string& text) {
    if (first) return;
    const std::vector<SecretMatch> findings = redactor.scan(text);
    const auto found = std::ranges::find(findings, is_certain, &SecretMatch::is_certain);
    if (found != findings.end()) first = *found;
  });
  return first;
}

std::string describe_marker() { return fmt::format("an {} tag", untrusted_tag_name); }

}  // namespace

Result<> ContentFindings::scan_arguments(const Json& args) {
  for (const Parameter& parameter : tool_.parameters) {
    const Json& value = member(args, parameter.name);
    bool has_credential = false;
    bool has_marker = false;
    for_each_string(value, [&](const std::string& text) {
      has_credential |= redactor_.contains_own_credential(text);
      has_marker |= enforce::count_markers(text) > 0;
    });
    if (has_credential) return fail(text_refusal(parameter.name, "a secret (credential)"));
    if (tool_.mutability == Mutability::reads) continue;
    if (const std::optional<SecretMatch> secret = first_secret_in(value, redactor_, true)) {
      const std::string what = enforce::describe_finding(*secret);
      add(Effect::send_secret, fmt::format("has {} in {}", what, parameter.name),
          text_refusal(parameter.name, what));
    }
    if (has_marker && !may_carry_files(parameter)) {
      add(Effect::send_marker, {}, text_refusal(parameter.name, describe_marker()));
    }
  }
  return {};
}

void ContentFindings::scan_for_likely_secrets(const Json& args, bool skips_content) {
  for (const Parameter& parameter : tool_.parameters) {
    if (skips_content && may_carry_files(parameter)) continue;
    if (const auto secret = first_secret_in(member(args, parameter.name), redactor_, false)) {
      const std::string what = enforce::describe_finding(*secret);
      add(Effect::send_likely_secret, fmt::format("has {} in {}", what, parameter.name),
          text_refusal(parameter.name, what));
    }
  }
}

Result<> ContentFindings::scan_files(const Json& args, const CallPlan& plan) {
  if (tool_.mutability == Mutability::reads) return {};
  const Additions& additions = plan.additions;
  const bool is_checkout = std::ranges::none_of(plan.actions, enforce::exposes_content);
  // A checkout's files come from the disk, so no argument is a file's content.
  const bool has_files_in_arguments = additions && !is_checkout;
  scan_for_likely_secrets(args, has_files_in_arguments);
  if (!has_files_in_arguments && enforce::count_markers(text_sent_by(args)) > 0) {
    add(Effect::send_marker, {}, text_refusal("the text", describe_marker()));
  }
  if (!additions) return {};

  AddedSecrets secrets = TRY(find_added_secrets(additions, redactor_));
  if (!secrets.certain.empty()) {
    const Error refusal = secrets_refusal(secrets.certain);
    add(Effect::send_secret, "adds a secret: " + secrets.certain, refusal);
    if (is_checkout) return fail(refusal);
    TRY(additions([&](const git::Addition& addition) {
      return redactor_.contains_own_credential(addition.content) ? Result<>(fail(refusal))
                                                                 : Result<>();
    }));
  }
  if (!secrets.likely.empty()) {
    add(Effect::send_likely_secret, "adds a likely secret: " + secrets.likely,
        secrets_refusal(secrets.likely));
    likely_values_ = std::move(secrets.likely_values);
  }
  TRY(refuse_placeholders(additions, redactor_, is_checkout));
  Result<> checked = is_checkout ? Result<>() : refuse_markers(additions);
  if (!checked && checked.error().kind != ErrorKind::refused) return checked;
  if (!checked) add(Effect::send_marker, {}, checked.error());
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
