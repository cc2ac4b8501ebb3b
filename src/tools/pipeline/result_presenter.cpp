#include "tools/pipeline/result_presenter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/approvals/prompts.hpp"
#include "tools/pipeline/source_collector.hpp"
#include "tools/toolsets.hpp"

namespace hubward::api {
namespace {

/// An account counts as private, unless the call has found that what it reads there is public.
bool is_public_account_read(const policy::Actions& actions, std::string_view source) {
  return !contains(source, '/') &&
         std::ranges::any_of(actions, [source](const policy::Action& action) {
           return !policy::writes(action) && action.visibility == policy::Visibility::public_ &&
                  equal_ignoring_case(action.repository, source);
         });
}

/// Returns whether a tool may have built the message from content that it read.
bool may_quote_content(const Error& error) {
  const bool is_about_content = error.kind == ErrorKind::usage ||
                                error.kind == ErrorKind::not_found ||
                                error.kind == ErrorKind::refused;
  return is_about_content && error.status == 0 && error.server_message.empty() &&
         !error.is_fixed_text;
}

/// GitHub passes on others' words, such as a check's name or what a hook printed, in quotes or on
/// lines of their own. Such a message is shown as output, which is marked.
ToolResult present_marked(const OutputRenderer& renderer, Error error, std::string_view output) {
  const std::string& message = error.server_message;
  if (message.find_first_of("\"\n") == std::string::npos) return renderer.present(error, output);
  const std::string quoted = fmt::format("{}\n{}", message, output);
  error.cause = replace_all(error.cause, message, "its message follows");
  return renderer.present(error, quoted);
}

Layout layout_for(const Tool& tool, const config::Settings& settings, bool is_for_model) {
  const bool is_default_list =
      tool.name.starts_with("list_") && tools::is_default_toolset(tool.toolset);
  if (is_default_list && std::ranges::count(settings.features, "csv_output") > 0)
    return Layout::csv;
  return settings.compact && is_for_model ? Layout::compact : Layout::json;
}

}  // namespace

/// Content at an outsider's revision counts as the outsider's, whatever authors its items name.
Result<> ResultPresenter::check_lockdown(const policy::Actions& actions) {
  if (!call_.runtime.settings.lockdown) return {};
  for (const policy::Action& action : actions) {
    if (action.repository.empty()) continue;
    // For a missing repository, the look-up's error is more useful than a lockdown refusal.
    if (const auto found = call_.repo_fetcher.find(action.repository);
        !found && enforce::is_repository_name(action.repository) &&
        !call_.lockdown.trusts_source(action.repository)) {
      return fail(found.error());
    }
    if (!call_.lockdown.trusts_revision(action.ref, action.repository)) return lockdown_refusal();
  }
  return {};
}

Result<ToolResult> ResultPresenter::present(Reply reply, const Tool::Handler& handler,
                                            const policy::Actions& actions, const Json& arguments) {
  const config::Settings& settings = call_.runtime.settings;
  const bool reads = std::ranges::none_of(actions, policy::writes);
  const std::string& repository = actions.front().repository;
  const Layout layout = layout_for(call_.tool, settings, call_.request.is_for_model);
  // A write's bare confirmation reveals nothing about the repository.
  if (!reads && handler.items.empty()) {
    return call_.renderer.present(std::move(reply), handler.items, repository, {.layout = layout});
  }

  // A result that declares no items counts as one item of its repository.
  static const std::vector<ItemSpec> whole_result(1);
  const ResultFilter filter{.repo_filter = call_.enforcer.repo_filter(),
                            .repo_fetcher = call_.repo_fetcher,
                            .lockdown = settings.lockdown ? &call_.lockdown : nullptr,
                            .items = handler.items.empty() ? whole_result : handler.items,
                            .repository = repository,
                            .is_search = call_.request_checker.has_searched(),
                            .may_overcount = call_.request_checker.may_overcount()};
  const bool needs_filter = settings.lockdown || filter.repo_filter.is_limited();
  SourceCollector source_collector(call_.enforcer, call_.repo_fetcher);
  Result<> status = needs_filter ? filter.prepare(reply.data) : Result<>();
  if (status) {
    for (const policy::Action& action : actions) {
      if (action.effect == policy::Effect::read) {
        source_collector.add(action.repository, action.visibility);
      }
    }
    for (const std::string& source : call_.request_checker.visited()) {
      if (!is_public_account_read(actions, source)) source_collector.add(source);
    }
    source_collector.add_result(reply.data, filter);
    status = label_caller(source_collector, false);
  }
  if (!status && reads) return fail(status.error());
  // An error would make the caller repeat the write.
  if (!status) {
    reply = {.data = Json::object(),
             .notes = {"It was done, but its result is not shown: " + status.error().text()}};
  }

  const Presentation presentation{
      .filter_items = needs_filter && status ? FilterItems(filter) : FilterItems(),
      .layout = layout,
      .fields = call_.tool.selects_fields ? strings_in(member(arguments, "fields"))
                                          : std::vector<std::string>(),
      .repeats_file = call_.request.is_for_model && !settings.compact,
      .is_user = [this](std::string_view login) {
        return call_.repo_fetcher.api().is_viewer(login);
      }};
  ToolResult result =
      call_.renderer.present(std::move(reply), handler.items, repository, presentation);
  if (!result.error_kind && std::ranges::count(settings.features, "ifc_labels") > 0) {
    result.label =
        source_collector.ifc_label(settings.lockdown || (call_.tool.authored_by_writers &&
                                                         call_.lockdown.trusts_source(repository)));
  }
  return result;
}

/// An error may quote what it is about, such as the names of files.
ToolResult ResultPresenter::present_failure(const Error& error, std::string_view output) {
  SourceCollector source_collector(call_.enforcer, call_.repo_fetcher);
  for (const std::string& source : call_.request_checker.visited()) source_collector.add(source);
  if (const Result<> labelled = label_caller(source_collector, true); !labelled) {
    return call_.renderer.present({error.kind, labelled.error().cause, labelled.error().next_step});
  }
  if (call_.runtime.settings.lockdown && may_quote_content(error) &&
      !std::ranges::all_of(call_.request_checker.visited(),
                           std::bind_front(&Lockdown::trusts_source, &call_.lockdown))) {
    return call_.renderer.present(
        {error.kind,
         "the call failed, and lockdown withheld 1 item: the reason, which may quote "
         "an outsider's repository",
         lockdown_refusal().value().next_step});
  }
  return present_marked(call_.renderer, error, output);
}

Result<> ResultPresenter::label_caller(SourceCollector& source_collector, bool has_failed) {
  if (const Result<> labelled = source_collector.label_caller(call_.request.caller, has_failed);
      !labelled) {
    return fail(
        ErrorKind::refused,
        "private data is shown only if its reading can be recorded: " + labelled.error().cause,
        labelled.error().next_step);
  }
  private_sources_ = source_collector.private_sources();
  return {};
}

ToolResult ResultPresenter::present_refusal(const enforce::Authorization& refusal,
                                            const ContentFindings& findings) const {
  if (const auto* pending = std::get_if<enforce::Pending>(&refusal)) {
    return present_held(
        pending->request.value());  // NOLINT(*-optional-access): a tool always has one.
  }
  const auto& denied = std::get<enforce::Denied>(refusal);
  if (denied.rejected) return present_held(*denied.rejected);
  if (denied.error) return call_.renderer.present(*denied.error);
  const std::optional<policy::Action>& cause = denied.verdict.cause;
  const Error* reason = cause ? findings.refusal_for(cause->effect) : nullptr;
  return call_.renderer.present(
      reason != nullptr ? *reason : Error{ErrorKind::refused, denied.verdict.agent_message});
}

ToolResult ResultPresenter::present_held(const enforce::ApprovalRequest& request) const {
  const bool is_pending = request.status != enforce::Status::rejected;
  std::string text = is_pending
                         ? "hubward holds this call for the user's approval, so nothing was done."
                         : "Nothing was done.";
  for (std::size_t told = 0; const enforce::ApprovalReason& reason : request.reasons) {
    constexpr std::size_t max_reasons = 3;
    if (++told <= max_reasons) {
      text += call_.renderer.sanitize_line(
          fmt::format(" Rule {}: {}", reason.rule, reason.agent_message));
    }
  }
  Json result = {
      {"error",
       fmt::format("{} {}", text, next_step_for(request, call_.runtime.folders.settings_file()))},
      {"request_id", request.id}};
  if (const std::string lines = settings_lines_for(request); is_pending && !lines.empty()) {
    result["settings_line"] = lines;
  }
  return {.text = to_text(result), .error_kind = ErrorKind::refused, .is_held = is_pending};
}

}  // namespace hubward::api
