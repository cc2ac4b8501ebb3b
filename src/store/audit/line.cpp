#include "store/audit/line.hpp"

#include <array>

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "store/audit/chain.hpp"
#include "store/audit/time.hpp"

namespace hubward::store {
namespace {

constexpr std::size_t max_command_bytes = 4_KiB;
constexpr std::size_t max_field_bytes = 512;
constexpr std::size_t max_list_entries = 16;

/// One of the three pointers is set.
struct LineMember {
  std::string_view name;
  std::string AuditEntry::* text = nullptr;
  std::vector<std::string> AuditEntry::* list = nullptr;
  std::int64_t AuditEntry::* number = nullptr;
  std::size_t limit = max_field_bytes;
  bool is_in_closing_line = false;
  /// Few lines have such a member, so it is left out while it is empty.
  bool is_optional = false;
};

constexpr auto line_members = std::to_array<LineMember>({
    {.name = "caller", .text = &AuditEntry::caller},
    {.name = "process", .number = &AuditEntry::process},
    {.name = "conversation", .text = &AuditEntry::conversation},
    {.name = "tool", .text = &AuditEntry::tool},
    {.name = "command", .text = &AuditEntry::command, .limit = max_command_bytes},
    {.name = "directory", .text = &AuditEntry::directory},
    {.name = "effect", .text = &AuditEntry::effect},
    {.name = "repository", .text = &AuditEntry::repository},
    {.name = "ref", .text = &AuditEntry::ref},
    {.name = "paths", .list = &AuditEntry::paths},
    {.name = "verdict", .text = &AuditEntry::verdict},
    {.name = "rule", .text = &AuditEntry::rule},
    {.name = "bypassed", .list = &AuditEntry::bypassed},
    {.name = "request", .text = &AuditEntry::request},
    {.name = "approver", .text = &AuditEntry::approver},
    {.name = "sources", .list = &AuditEntry::sources},
    {.name = "call", .text = &AuditEntry::call, .is_in_closing_line = true},
    {.name = "outcome", .text = &AuditEntry::outcome, .is_in_closing_line = true},
    {.name = "error", .text = &AuditEntry::error, .is_in_closing_line = true},
    {.name = "title", .text = &AuditEntry::title, .is_in_closing_line = true, .is_optional = true},
    {.name = "link", .text = &AuditEntry::link, .is_in_closing_line = true, .is_optional = true},
});

std::string bounded_json(std::string_view text, std::size_t limit) {
  if (text.empty()) return "null";
  return printable(
      to_text(std::string(first_bytes(text, limit)) + (text.size() > limit ? "…" : "")));
}

std::string json_of(const AuditEntry& entry, const LineMember& member) {
  if (member.text != nullptr) return bounded_json(entry.*member.text, member.limit);
  if (member.number != nullptr) {
    return entry.*member.number == 0 ? "null" : fmt::to_string(entry.*member.number);
  }
  const std::vector<std::string>& texts = entry.*member.list;
  std::string list = "[";
  for (std::size_t index = 0; index < std::min(texts.size(), max_list_entries); ++index) {
    list.append(index == 0 ? "" : ",").append(bounded_json(texts[index], member.limit));
  }
  return list + "]";
}

std::string object_of(const AuditEntry& entry, bool is_closing) {
  std::string line =
      fmt::format(R"({}{},"time":"{}")", audit_line_start, audit_format, iso_time(entry.time));
  for (const LineMember& member : line_members) {
    if ((is_closing && !member.is_in_closing_line) ||
        (member.is_optional && (entry.*member.text).empty()))
      continue;
    line.append(",\"").append(member.name).append("\":").append(json_of(entry, member));
  }
  line += '}';
  return line;
}

void read_member(const Json& value, const LineMember& member, AuditEntry& entry) {
  if (member.text != nullptr) {
    entry.*member.text = string_at(value, "");
  } else if (member.number != nullptr) {
    entry.*member.number = integer_at(value, "").value_or(0);
  } else if (value.is_array()) {
    for (const Json& element : value) (entry.*member.list).emplace_back(string_at(element, ""));
  }
}

}  // namespace

std::string format_audit_line(const AuditEntry& entry) { return object_of(entry, false); }

std::string format_closing_line(const AuditEntry& entry) { return object_of(entry, true); }

Result<ParsedLine> parse_audit_line(std::string_view line) {
  const Result<Json> object = parse_json(line);
  if (!object) return fail(ErrorKind::failed, is_torn(line) ? "is cut short" : "is damaged");
  const std::int64_t version = integer_at(*object, "version").value_or(0);
  if (version > audit_format) {
    return fail(ErrorKind::refused, fmt::format("has version {}, from a later hubward", version));
  }
  const auto time = parse_iso_time(string_at(*object, "time"));
  if (version != audit_format || !time) return fail(ErrorKind::failed, "is damaged");
  ParsedLine parsed{.entry = {.time = *time},
                    .is_closing = object->contains("call") && !object->contains("verdict")};
  for (const LineMember& each : line_members) {
    read_member(member(*object, each.name), each, parsed.entry);
  }
  return parsed;
}

}  // namespace hubward::store
