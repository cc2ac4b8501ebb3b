#include "undo/github/write_recorder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::undo {
namespace {

/// The limit fits the longest possible issue body twice.
constexpr std::size_t most_bytes_of_a_trail = 1_MiB;

bool is_among(std::string_view name, const std::vector<std::string>& fields) {
  const std::string_view kind = name.substr(0, name.find(' '));
  return fields.empty() || std::ranges::any_of(fields, [&](const std::string& field) {
           return field == name || field == kind;
         });
}

/// Checks each string separately, because JSON escapes could hide a secret.
bool holds_secret(const Json& value, const Redactor& redactor) {
  if (!value.is_structured()) return redactor.find_secret(string_at(value, "")).has_value();
  return std::ranges::any_of(value.items(), [&](const auto& item) {
    return redactor.find_secret(item.key()) || holds_secret(item.value(), redactor);
  });
}

}  // namespace

Result<Json> WriteRecorder::follow(const ResourceEdit& edit,
                                   const std::function<Result<Json>()>& write) {
  if (!is_open_) return write();
  const Result<Json> before =
      edit.found != nullptr ? Result<Json>(edit.kind.state_in(*edit.found)) : state_at(edit);
  Result<Json> reply = write();
  if (!reply && reply.error().fault != ErrorKind::uncertain) return reply;

  const Result<Json> after = [&]() -> Result<Json> {
    if (!before) return fail(before.error());
    if (!reply || edit.reads_again) return state_at(edit);
    return edit.outcome ? *edit.outcome : edit.kind.state_in(*reply);
  }();
  // An edited resource exists, so "not found" means that the token may not read it.
  if (!after || (!edit.fields.empty() && (before->is_null() || after->is_null()))) {
    leave(fmt::format("The change to {} is not recorded, since its state could not be read{}{}.",
                      edit.kind.called(edit.address), after ? "" : ": ",
                      after ? "" : after.error().cause));
    return reply;
  }
  ResourceChange change{edit.address, *before, *after};
  if (!change.is_whole()) {
    std::vector<std::string> names = differences(change.before, change.after);
    std::erase_if(names, [&](const std::string& name) { return !is_among(name, edit.fields); });
    change = narrowed(change, names);
  }
  note(edit.kind, std::move(change));
  return reply;
}

void WriteRecorder::made(const ResourceKind& kind, Json address, const Json& object) {
  note(kind, {.address = std::move(address), .after = kind.state_in(object)});
}

void WriteRecorder::note(const ResourceKind& kind, ResourceChange change) {
  if (!is_open_) return;
  const std::vector<std::string> names = differences(change.before, change.after);
  if (names.empty()) return;
  if (!change.is_whole()) change = narrowed(change, names);
  Json record = {{"aspect", kind.name},
                 {"address", change.address},
                 {"before", std::move(change.before)},
                 {"after", std::move(change.after)}};
  const std::string text = to_text(record);
  // A secret is never stored, so an undo cannot republish one that the call removed.
  const bool is_secret = holds_secret(record, redactor_);
  if (is_secret || bytes_ + text.size() > most_bytes_of_a_trail || !parse_json(text)) {
    leave(fmt::format("The change to {} is not recorded, since {}.", kind.called(change.address),
                      is_secret ? "it held a secret" : "it is too large"));
    return;
  }
  bytes_ += text.size();
  changes_.push_back(std::move(record));
}

void WriteRecorder::leave(std::string sentence) {
  redactor_.redact(sentence);
  if (is_open_ && std::ranges::count(gaps_, sentence) == 0) gaps_.push_back(std::move(sentence));
}

Result<Json> WriteRecorder::state_at(const ResourceEdit& edit) const {
  return TRY(edit.kind.observe(edit.address, reader_)).state;
}

}  // namespace hubward::undo
