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

std::string overlap_of(const ApprovalReason& hold, std::size_t columns) {
  if (!hold.is_compared) return "\n  What it sends was not compared with the source.";
  if (hold.quotes.empty()) {
    return "\n  No passage of the source was found in it, but it may be reworded or encoded.";
  }
  std::string text = fmt::format("\n  It repeats this from {}:", in_brief(hold.source));
  for (const std::string& quote : hold.quotes) text += set_off(quote, columns);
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
  for (const Caller& asker : request.askers()) names.push_back(asker.shown());
  return joined_once(names, " and ");
}

std::string covered_by(const ApprovalRequest& request, bool is_for_askers_only) {
  return is_for_askers_only || request.caller.is_remote() ? askers_of(request) + " alone"
                                                          : "every agent on this machine";
}

std::string offer_for_good(const ApprovalRequest& request) {
  const bool is_offered = std::ranges::all_of(request.holds, [](const ApprovalReason& hold) {
    return hold.is_granted_by_kind && !hold.is_managed && !hold.of_kind.key.empty();
  });
  if (!is_offered) return {};
  return fmt::format(
      "`hubward approve {} --always` allows such pushes to this repository from now on.",
      request.id);
}

std::string grounds_of(const ApprovalRequest& request, Layout layout) {
  std::vector<std::string> grounds;
  grounds.reserve(request.holds.size());
  for (const ApprovalReason& hold : request.holds) {
    grounds.push_back(fmt::format("- {} ({}){}", on_one_line(hold.reason), hold.rule,
                                  hold.source.empty() ? "" : overlap_of(hold, layout.columns)));
  }
  return joined_once(grounds, "\n");
}

std::string details_of(const ApprovalRequest& request, Layout layout) {
  const std::string_view shown = first_bytes(request.details, layout.room);
  std::string text = request.undoing.empty() ? "" : "\n\n" + request.undoing;
  if (!shown.empty()) text += "\n\nWhat would happen:" + set_off(shown, layout.columns);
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
                                 askers == request.caller.shown() ? "wants" : "want",
                                 request.is_command ? "a command" : request.subject,
                                 request.target.empty() ? "" : " on ", on_one_line(request.target),
                                 grounds_of(request, layout));
  if (const std::string offer = offer_for_good(request); !offer.empty()) text += "\n\n" + offer;
  if (request.is_command) text += "\n\nThe command:" + set_off(request.subject, layout.columns);
  return text + details_of(request, layout);
}

std::string grantable_in(const ApprovalRequest& request, bool grants_kind) {
  std::vector<std::string> wordings;
  for (const ApprovalReason& hold : request.holds) {
    if (const GrantScope* scope = scope_to_grant(hold, grants_kind)) {
      wordings.push_back(scope->wording);
    }
  }
  return joined_once(wordings, "; ");
}

std::string settings_lines_for(const ApprovalRequest& request) {
  if (std::ranges::any_of(request.holds, &ApprovalReason::is_managed) ||
      !request.to_be_typed.empty())
    return {};
  std::vector<std::string> lines;
  lines.reserve(request.holds.size());
  for (const ApprovalReason& hold : request.holds) {
    lines.push_back(fmt::format("{} = \"allow\"",
                                is_made_of(hold.rule, "-_") ? hold.rule : to_text(hold.rule)));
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
  if (const std::string offer = offer_for_good(request); !offer.empty()) text += ' ' + offer;
  if (const std::string lines = settings_lines_for(request); !lines.empty()) {
    text += fmt::format(" To allow it without asking, the user can put `{}` under [rules] in {}.",
                        replace_all(lines, "\n", "` and `"), settings_file.native());
  }
  return text;
}

}  // namespace hubward::enforce
