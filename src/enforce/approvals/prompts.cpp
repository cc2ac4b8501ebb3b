#include "enforce/approvals/prompts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/approvals/approvals.hpp"
#include "enforce/escape.hpp"

namespace hubward::enforce {
namespace {

std::string in_brief(std::string_view text) { return on_one_line(abridged(trim(text), 100)); }

std::string describe_overlap(const ApprovalReason& reason, std::size_t columns) {
  if (!reason.is_compared) return "\n  What it sends was not compared with the source.";
  if (reason.quotes.empty()) {
    return "\n  No passage of the source was found in it, but it may be reworded or encoded.";
  }
  std::string text = fmt::format("\n  It repeats this from {}:", in_brief(reason.source));
  for (const std::string& quote : reason.quotes) text += blockquote(quote, columns);
  return text;
}

std::string joined_once(const std::vector<std::string>& parts, std::string_view separator) {
  std::vector<std::string_view> distinct;
  for (const std::string& part : parts) {
    if (std::ranges::count(distinct, part) == 0) distinct.emplace_back(part);
  }
  return fmt::to_string(fmt::join(distinct, separator));
}

}  // namespace

std::string title_of(const ApprovalRequest& request) {
  const std::string subject = in_brief(request.subject);
  return fmt::format("{}{}{}", request.is_command ? fmt::format("`{}`", subject) : subject,
                     request.target.empty() ? "" : " on ", in_brief(request.target));
}

std::string askers_of(const ApprovalRequest& request) {
  std::vector<std::string> names;
  for (const Caller& asker : request.askers()) names.push_back(asker.display_name());
  return joined_once(names, " and ");
}

std::string grantees_of(const ApprovalRequest& request, bool is_for_askers_only) {
  return is_for_askers_only || request.caller.is_remote() ? askers_of(request) + " alone"
                                                          : "every agent on this machine";
}

std::string always_allow_hint(const ApprovalRequest& request) {
  const bool applies = std::ranges::all_of(request.reasons, [](const ApprovalReason& reason) {
    return reason.is_granted_by_kind && !reason.is_managed && !reason.kind_scope.key.empty();
  });
  if (!applies) return {};
  return fmt::format(
      "`hubward approve {} --always` allows such pushes to this repository from now on.",
      request.id);
}

std::string format_reasons(const ApprovalRequest& request, Layout layout) {
  std::vector<std::string> lines;
  lines.reserve(request.reasons.size());
  for (const ApprovalReason& reason : request.reasons) {
    lines.push_back(
        fmt::format("- {} ({}){}", on_one_line(reason.user_message), reason.rule,
                    reason.source.empty() ? "" : describe_overlap(reason, layout.columns)));
  }
  return joined_once(lines, "\n");
}

std::string details_of(const ApprovalRequest& request, Layout layout) {
  const std::string_view shown = first_bytes(request.details, layout.budget);
  std::string text = request.undo_note.empty() ? "" : "\n\n" + request.undo_note;
  if (!shown.empty()) text += "\n\nWhat would happen:" + blockquote(shown, layout.columns);
  if (shown.size() < request.details.size()) {
    text += fmt::format("\n\nThis is only the start. `hubward approve {}` shows {} more.",
                        request.id, format_size(request.details.size() - shown.size()));
  }
  return text;
}

std::string prompt_for(const ApprovalRequest& request, Layout layout) {
  const std::string askers = askers_of(request);
  // A command's own words stay out of this sentence, which they could end and add to.
  std::string text = fmt::format("{} {} to run {}{}{}.\n\nWhy it needs approval:\n{}", askers,
                                 askers == request.caller.display_name() ? "wants" : "want",
                                 request.is_command ? "a command" : request.subject,
                                 request.target.empty() ? "" : " on ", on_one_line(request.target),
                                 format_reasons(request, layout));
  if (const std::string hint = always_allow_hint(request); !hint.empty()) text += "\n\n" + hint;
  if (request.is_command) text += "\n\nThe command:" + blockquote(request.subject, layout.columns);
  return text + details_of(request, layout);
}

std::string describe_grantable(const ApprovalRequest& request, bool grants_kind) {
  std::vector<std::string> descriptions;
  for (const ApprovalReason& reason : request.reasons) {
    if (const GrantScope* scope = scope_to_grant(reason, grants_kind)) {
      descriptions.push_back(scope->description);
    }
  }
  return joined_once(descriptions, "; ");
}

std::string settings_lines_for(const ApprovalRequest& request) {
  if (std::ranges::any_of(request.reasons, &ApprovalReason::is_managed) ||
      !request.confirmation_text.empty())
    return {};
  std::vector<std::string> lines;
  lines.reserve(request.reasons.size());
  for (const ApprovalReason& reason : request.reasons) {
    lines.push_back(fmt::format(
        "{} = \"allow\"", is_alnum_or(reason.rule, "-_") ? reason.rule : to_text(reason.rule)));
  }
  return joined_once(lines, "\n");
}

std::string next_step_for(const ApprovalRequest& request, const Path& settings_file) {
  if (request.status == Status::rejected) {
    return fmt::format(
        "The user has rejected this (request {}). Do not try it another way; ask them what they "
        "want instead.",
        request.id);
  }
  if (request.caller.is_remote()) {
    return fmt::format(
        "This is request {0}. Ask the user to have the server's operator run `hubward approve "
        "{0}`, and then repeat exactly the same call.",
        request.id);
  }
  std::string text = fmt::format(
      "This is request {0}. Ask the user to run `hubward approve {0}` in their own terminal, and "
      "then repeat exactly the same {1}.",
      request.id, request.is_command ? "command" : "call");
  if (const std::string hint = always_allow_hint(request); !hint.empty()) text += ' ' + hint;
  if (const std::string lines = settings_lines_for(request); !lines.empty()) {
    text += fmt::format(" To allow it without asking, the user can put `{}` under [rules] in {}.",
                        replace_all(lines, "\n", "` and `"), settings_file.native());
  }
  return text;
}

}  // namespace hubward::enforce
