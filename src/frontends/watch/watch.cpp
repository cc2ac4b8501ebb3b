#include "frontends/watch/watch.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "frontends/watch/channel.hpp"
#include "frontends/watch/event_filter.hpp"
#include "frontends/watch/reader.hpp"

namespace hubward::watch {
namespace {

constexpr std::string_view standard_output = "stdout";

void enqueue(Outbox& outbox, const Events& events) {
  std::ranges::copy(events, std::back_inserter(outbox.events));
}

}  // namespace

Result<ImportedCursors> import_cursors(const Path& file) {
  ImportedCursors imported;
  if (!is_present(file)) return imported;
  const std::string text = TRY(read_file(file, 4_MiB));
  const Json state = enforce::parse_or_null(without_byte_order_mark(text));
  const Json& checked = member(state, "last_checked");
  if (!checked.is_object())
    return fail(ErrorKind::failed, fmt::format("{} has no readable last_checked", file.native()));
  for (const auto& [name, stamp] : checked.items()) {
    if (const store::Time time = time_in(stamp, ""); time != store::Time())
      imported[lowered(name)] = time;
  }
  return imported;
}

Result<Watch> Watch::open(const Context& context, const Deadline& deadline,
                          const Notify& progress) {
  TRY(create_folders(context.folders.state));
  Descriptor held = TRY(lock(TRY(open_file(context.folders.state / "watch.lock", O_RDWR | O_CREAT)),
                             LockMode::exclusive, deadline,
                             [&] { progress("Waiting for another run of the watch"); }));
  WatchState state = TRY(WatchState::load(context.store, context.enforcer.repo_info().host()));
  return Watch(context, std::move(held), std::move(state));
}

Result<> Watch::save() const {
  return state_.save(context_.store, context_.enforcer.repo_info().host());
}

Result<bool> Watch::add(const std::string& name) {
  TRY(EventFilter(context_, Deadline(Duration(0))).authorize(name));
  if (std::ranges::count(state_.names, lowered(name), lowered) > 0) return false;
  state_.names.push_back(name);
  TRY(save());
  return true;
}

/// Accepts the name under which the repository was added, or its current name.
Result<bool> Watch::remove(const std::string& name) {
  std::set<std::string> aliases = {lowered(name)};
  const auto matches_name = [&](const auto& entry) {
    return entry.second.aliases.contains(lowered(name)) ||
           equal_ignoring_case(entry.second.name, name);
  };
  for (const auto& entry : state_.cursors) {
    if (matches_name(entry))
      aliases.insert(entry.second.aliases.begin(), entry.second.aliases.end());
  }
  if (std::erase_if(state_.names,
                    [&](const std::string& each) { return aliases.contains(lowered(each)); }) == 0)
    return false;
  // A repository that is still watched in another way keeps its cursor.
  const auto is_alias = [&](const std::string& typed) {
    const Result<github::Repository> repository = context_.host.parse_repository(typed);
    return repository && aliases.contains(lowered(repository->full_name()));
  };
  std::erase_if(state_.cursors, [&](const auto& entry) {
    return matches_name(entry) &&
           std::ranges::count(state_.subscriptions, entry.first, &Subscription::id) == 0 &&
           std::ranges::none_of(context_.settings.watched_repositories, is_alias);
  });
  TRY(save());
  return true;
}

Result<bool> Watch::run(const ImportedCursors& imported, const Print& print, const Notify& warn,
                        const Deadline& deadline) {
  Findings findings = TRY(poll(state_, context_, imported, deadline));
  Outbox& printing = state_.outboxes[std::string(standard_output)];
  enqueue(printing, findings.changes);
  for (const Channel* channel : all_channels) {
    if (!channel->is_configured(context_.settings)) continue;
    Outbox& outbox = state_.outboxes[std::string(channel->name)];
    enqueue(outbox, findings.changes);
    enqueue(outbox, findings.new_errors);
  }
  TRY(save());

  bool succeeded = findings.errors.empty();
  const auto check = [&](std::string_view channel, const Outbox& outbox,
                         const Result<>& delivered) {
    if (delivered) return;
    succeeded = false;
    warn(fmt::format("{} stay{} in the outbox for {}: {}", pluralize(outbox.events.size(), "item"),
                     outbox.events.size() == 1 ? "s" : "", channel, delivered.error().text()));
  };
  findings.changes = printing.events;
  const Result<> printed = print(findings);
  check(standard_output, printing, printed);
  if (printed && !std::exchange(printing.events, {}).empty()) TRY(save());
  for (const Channel* channel : all_channels) {
    if (!channel->is_configured(context_.settings)) continue;
    Outbox& outbox = state_.outboxes[std::string(channel->name)];
    check(channel->name, outbox,
          deliver(*channel, outbox, context_, deadline, std::bind_front(&Watch::save, this)));
  }
  return succeeded;
}

}  // namespace hubward::watch
