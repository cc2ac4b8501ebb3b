#include "frontends/console/history.hpp"

#include <cstring>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"
#include "store/audit/reader.hpp"

namespace hubward::console {
namespace {

using store::AuditEntry;

/// This byte ends each of a call's fields.
constexpr char field_end = '\x1f';

/// One of the two pointers is set.
struct Column {
  std::string_view name;
  std::string AuditEntry::* text = nullptr;
  std::vector<std::string> AuditEntry::* list = nullptr;
};

/// The columns that are read individually come first, and those of a closing line last.
constexpr auto columns = std::to_array<Column>({
    {"caller", &AuditEntry::caller},
    {"call", &AuditEntry::call},
    {"tool", &AuditEntry::tool},
    {"command", &AuditEntry::command},
    {"directory", &AuditEntry::directory},
    {"effect", &AuditEntry::effect},
    {"repository", &AuditEntry::repository},
    {"ref", &AuditEntry::ref},
    {"paths", nullptr, &AuditEntry::paths},
    {"verdict", &AuditEntry::verdict},
    {"rule", &AuditEntry::rule},
    {"bypassed", nullptr, &AuditEntry::bypassed},
    {"request", &AuditEntry::request},
    {"approver", &AuditEntry::approver},
    {"sources", nullptr, &AuditEntry::sources},
    {"outcome", &AuditEntry::outcome},
    {"error", &AuditEntry::error},
});
constexpr std::size_t closing_columns = 2;

void pack(std::string& packed, std::string_view text) {
  for (const char c : text) {
    if (c == field_end || c == '\0') {
      packed += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      packed += c;
    }
  }
  packed += field_end;
}

std::string pack_columns(std::string packed, const AuditEntry& entry,
                         std::span<const Column> some) {
  for (const Column& column : some) {
    if (column.text != nullptr) {
      pack(packed, entry.*column.text);
    } else {
      pack(packed, fmt::to_string(fmt::join(entry.*column.list, ", ")));
    }
  }
  packed.shrink_to_fit();
  return packed;
}

std::string_view skip_fields(std::string_view packed, std::size_t count) {
  for (; count > 0; --count) take_until(packed, field_end);
  return packed;
}

CallOutcome parse_outcome(std::string_view outcome) {
  if (outcome == "held") return CallOutcome::held;
  if (outcome == "refused") return CallOutcome::refused;
  return outcome == "failed" || outcome == "uncertain" ? CallOutcome::failed : CallOutcome::allowed;
}

CallOutcome outcome_of(const AuditEntry& entry) {
  if (entry.verdict.empty() && !entry.approver.empty()) return CallOutcome::user;
  if (entry.verdict == "deny") return CallOutcome::refused;
  if (entry.verdict == "ask" && entry.outcome.empty() && entry.approver.empty())
    return CallOutcome::held;
  return parse_outcome(entry.outcome);
}

}  // namespace

Call::Call(const AuditEntry& entry)
    : time_(entry.time), fields_(pack_columns({}, entry, columns)), outcome_(outcome_of(entry)) {}

void Call::close(const AuditEntry& closing) {
  fields_.resize(fields_.size() - skip_fields(fields_, columns.size() - closing_columns).size());
  fields_ = pack_columns(std::move(fields_), closing, std::span(columns).last(closing_columns));
  if (outcome_ != CallOutcome::user) outcome_ = parse_outcome(closing.outcome);
}

std::string_view Call::caller() const {
  std::string_view rest = fields_;
  return take_until(rest, field_end);
}

std::string_view Call::id() const {
  std::string_view rest = skip_fields(fields_, 1);
  return take_until(rest, field_end);
}

bool Call::mentions(const std::string& word) const {
  return strcasestr(fields_.c_str(), word.c_str()) != nullptr;
}

Json Call::as_json() const {
  Json json = {{"time", std::chrono::floor<Duration>(time_).time_since_epoch().count()},
               {"fate", outcome_names.at(static_cast<std::size_t>(outcome_))}};
  for (std::string_view rest = fields_; const Column& column : columns) {
    const std::string_view text = take_until(rest, field_end);
    if (!text.empty()) json[column.name] = text;
  }
  return json;
}

Result<bool> History::read_new_lines() {
  bool has_changed = false;
  const auto on_reset = [&] {
    has_changed = true;
    unreadable_lines_ = 0;
    while (!calls_.empty()) drop_oldest();
  };
  const auto on_line = [&](Result<store::ParsedLine> line) {
    has_changed = true;
    if (line) {
      add_line(*std::move(line));
    } else {
      ++unreadable_lines_;
    }
  };
  TRY(tail_.read_new_lines({on_reset, on_line}));
  return has_changed;
}

void History::add_line(store::ParsedLine line) {
  AuditEntry& entry = line.entry;
  if (!line.is_closing) {
    const bool is_open = entry.outcome == "sending";
    if (is_open) entry.outcome = store::unknown_outcome;
    const Call& call = calls_.emplace_back(entry);
    if (is_open) open_.emplace(call.id(), first_number_ + calls_.size() - 1);
    ++callers_[std::string(call.caller())];
    bytes_ += call.size_in_bytes();
  } else if (const auto open = open_.extract(entry.call)) {
    Call& call = calls_.at(open.mapped() - first_number_);
    bytes_ -= call.size_in_bytes();
    call.close(entry);
    bytes_ += call.size_in_bytes();
  }
  while (bytes_ > budget_) drop_oldest();
}

void History::drop_oldest() {
  const Call& call = calls_.front();
  const auto open = open_.lower_bound(std::string(call.id()));
  if (open != open_.end() && open->second == first_number_) open_.erase(open);
  const auto caller = callers_.find(call.caller());
  if (--caller->second == 0) callers_.erase(caller);
  bytes_ -= call.size_in_bytes();
  calls_.pop_front();
  ++first_number_;
}

}  // namespace hubward::console
