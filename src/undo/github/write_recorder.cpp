#include "undo/github/write_recorder.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace hubward::undo {
namespace {

/// The limit fits the longest possible issue body twice.
constexpr std::size_t max_recorded_bytes = 1_MiB;
/// One push can have more refs than fit into the record, and each would have a caveat.
constexpr std::size_t max_caveats = 20;

bool is_listed_field(std::string_view name, const std::vector<std::string>& fields) {
  const std::string_view kind = name.substr(0, name.find(' '));
  return fields.empty() || std::ranges::any_of(fields, [&](const std::string& field) {
           return field == name || field == kind;
         });
}

/// Checks each string separately, because JSON escapes could hide a secret.
bool contains_secret(const Json& value, const Redactor& redactor) {
  if (!value.is_structured()) return redactor.find_secret(string_at(value, "")).has_value();
  return std::ranges::any_of(value.items(), [&](const auto& item) {
    return redactor.find_secret(item.key()) || contains_secret(item.value(), redactor);
  });
}

}  // namespace

Result<Json> WriteRecorder::record_edit(const ResourceEdit& edit,
                                        const std::function<Result<Json>()>& write) {
  if (!is_enabled_) return write();
  const Result<Json> before = edit.old_object != nullptr
                                  ? Result<Json>(edit.kind.state_of(*edit.old_object))
                                  : fetch_state(edit);
  Result<Json> reply = write();
  if (!reply && reply.error().kind != ErrorKind::uncertain) return reply;

  const Result<Json> after = [&]() -> Result<Json> {
    if (!before) return fail(before.error());
    if (!reply || edit.refetch) return fetch_state(edit);
    return edit.new_state ? *edit.new_state : edit.kind.state_of(*reply);
  }();
  // An edited resource exists, so "not found" means that the token may not read it.
  if (!after || (!edit.fields.empty() && (before->is_null() || after->is_null()))) {
    add_caveat(fmt::format(
        "The change to {} is not recorded, since its state could not be read{}{}.",
        edit.kind.describe(edit.address), after ? "" : ": ", after ? "" : after.error().cause));
    return reply;
  }
  ResourceChange change{edit.address, *before, *after};
  if (!change.is_create_or_delete()) {
    std::vector<std::string> names = differing_fields(change.before, change.after);
    std::erase_if(names,
                  [&](const std::string& name) { return !is_listed_field(name, edit.fields); });
    change = only_fields(change, names);
  }
  record_change(edit.kind, std::move(change));
  return reply;
}

void WriteRecorder::record_creation(const ResourceKind& kind, Json address, const Json& object) {
  if (kind.baseline_of != nullptr) address["baseline"] = kind.baseline_of(object);
  record_change(kind, {.address = std::move(address), .after = kind.state_of(object)});
}

void WriteRecorder::record_change(const ResourceKind& kind, ResourceChange change) {
  if (!is_enabled_) return;
  const std::vector<std::string> names = differing_fields(change.before, change.after);
  if (names.empty()) return;
  if (!change.is_create_or_delete()) change = only_fields(change, names);
  Json record = {{"aspect", kind.name},
                 {"address", change.address},
                 {"before", std::move(change.before)},
                 {"after", std::move(change.after)}};
  const std::string text = to_text(record);
  // A secret is never stored, so an undo cannot republish one that the call removed.
  const bool is_secret = contains_secret(record, redactor_);
  if (is_secret || bytes_ + text.size() > max_recorded_bytes || !parse_json(text)) {
    add_caveat(fmt::format("The change to {} is not recorded, since {}.",
                           kind.describe(change.address),
                           is_secret ? "it held a secret" : "it is too large"));
    return;
  }
  bytes_ += text.size();
  changes_.push_back(std::move(record));
}

void WriteRecorder::add_caveat(std::string caveat) {
  if (caveats_.size() >= max_caveats) caveat = "There is more that cannot be undone.";
  redactor_.redact(caveat);
  if (is_enabled_ && std::ranges::count(caveats_, caveat) == 0)
    caveats_.push_back(std::move(caveat));
}

Result<Json> WriteRecorder::fetch_state(const ResourceEdit& edit) const {
  return TRY(edit.kind.fetch_state(edit.address, reader_)).state;
}

}  // namespace hubward::undo
