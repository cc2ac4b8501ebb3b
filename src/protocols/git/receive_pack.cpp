#include "protocols/git/receive_pack.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"
#include "protocols/git/refs.hpp"

namespace hubward::git {
namespace {

constexpr std::size_t sha1_digits = 40;

bool is_sha1(std::string_view id) { return id.size() == sha1_digits && is_object_id(id); }

/// These are the rules of git-check-ref-format(1).
bool is_valid_ref(std::string_view ref) {
  constexpr std::size_t max_length = 1024;
  const auto is_forbidden = [](char c) {
    return static_cast<unsigned char>(c) <= ' ' || contains("~^:?*[\\\x7F", c);
  };
  const auto has = [ref](std::string_view part) { return contains(ref, part); };
  return ref.starts_with("refs/") && ref.size() <= max_length && is_utf8(ref) &&
         std::ranges::none_of(ref, is_forbidden) &&
         std::ranges::none_of(split(".. // /. @{ .lock/", ' '), has) && !ref.ends_with('/') &&
         !ref.ends_with('.') && !ref.ends_with(".lock");
}

Result<RefCommand> parse_command(std::string_view line) {
  const std::string_view old_id = take_until(line, ' ');
  const std::string_view new_id = take_until(line, ' ');
  if (!is_sha1(old_id) || !is_sha1(new_id) || !is_valid_ref(line)) {
    return protocol_error("a command is not two SHA-1 ids and the name of a ref");
  }
  const auto unless_zero = [](std::string_view id) {
    return std::string(id.find_first_not_of('0') == std::string_view::npos ? "" : id);
  };
  return RefCommand{std::string(line), unless_zero(old_id), unless_zero(new_id)};
}

Result<> add_capabilities(PushHead& head, std::string_view list) {
  constexpr std::string_view known =
      "report-status report-status-v2 side-band-64k quiet atomic push-options ofs-delta "
      "delete-refs object-format=sha1";
  for (const std::string_view capability : split(list, ' ')) {
    if (!is_among(capability, known) && !capability.starts_with("agent=") &&
        !capability.starts_with("session-id=")) {
      return protocol_error(
          fmt::format("hubward does not know the capability {}", abridged(capability)));
    }
    head.capabilities.emplace_back(capability);
  }
  return {};
}

/// Calls `take` with each line up to a flush, and keeps the bytes.
Result<> read_section(PacketReader& reader, std::string& raw, const auto& take) {
  while (true) {
    const Packet next = TRY(reader.expect());
    raw += next.raw;
    if (next.is_flush()) return {};
    if (next.payload.empty()) return protocol_error("it has an empty line");
    if (raw.size() > max_push_head_bytes) {
      return fail(ErrorKind::usage,
                  "a push's commands may have at most " + format_size(max_push_head_bytes));
    }
    std::string_view line = next.payload;
    consume_suffix(line, "\n");
    TRY(take(line));
  }
}

}  // namespace

bool PushHead::has(std::string_view capability) const {
  return std::ranges::count(capabilities, capability) > 0;
}

Result<PushHead> read_push_head(PacketReader& reader) {
  PushHead head;
  std::set<std::string> refs;
  TRY(read_section(reader, head.raw, [&](std::string_view line) -> Result<> {
    if (head.commands.empty()) {
      if (line.starts_with("shallow ") && is_sha1(line.substr(line.find(' ') + 1))) return {};
      const std::size_t end = std::min(line.find('\0'), line.size());
      TRY(add_capabilities(head, line.substr(std::min(end + 1, line.size()))));
      line = line.substr(0, end);
    }
    head.commands.push_back(TRY(parse_command(line)));
    if (head.commands.size() > max_refs_per_push) {
      return fail(ErrorKind::usage,
                  fmt::format("a push may move at most {} refs", max_refs_per_push),
                  "Push them in parts.");
    }
    if (!refs.insert(head.commands.back().ref).second)
      return protocol_error("it names a ref twice");
    return {};
  }));
  if (!head.has("push-options")) return head;
  TRY(read_section(reader, head.raw, [&](std::string_view line) -> Result<> {
    head.options.emplace_back(line);
    return {};
  }));
  return head;
}

Result<std::string> advertise_no_thin(std::string_view first_line) {
  consume_suffix(first_line, "\n");
  if (!contains(first_line, '\0')) return protocol_error("the server states no capabilities");
  std::string line = std::string(take_until(first_line, '\0')) + '\0';
  for (const std::string_view capability : split(first_line, ' ')) {
    if (capability != "no-thin" && !capability.starts_with("push-cert"))
      line.append(capability) += ' ';
  }
  return packet(line + "no-thin\n");
}

std::string refusal_report(const PushHead& head, std::string_view reason,
                           std::string_view message) {
  std::string report;
  if (head.has("report-status") || head.has("report-status-v2")) {
    report = packet("unpack ok\n");
    for (const RefCommand& command : head.commands) {
      report += packet(fmt::format("ng {} {}\n", command.ref, reason));
    }
    report += flush_packet;
  }
  if (!head.has_side_band()) return report;
  return band_packets(Band::progress, fmt::format("{}\n", message)) +
         band_packets(report.empty() ? Band::error : Band::data, report) +
         std::string(flush_packet);
}

Result<std::map<std::string, std::string>> parse_report(const PushHead& head,
                                                        std::string_view reply) {
  std::string report(head.has_side_band() ? "" : reply);
  for (PacketReader outer = PacketReader::over(reply); head.has_side_band();) {
    const std::optional<Packet> next = TRY(outer.next());
    if (!next) break;
    if (next->payload.starts_with(static_cast<char>(Band::data))) report += next->payload.substr(1);
  }
  std::map<std::string, std::string> outcomes;
  std::string raw;
  PacketReader inner = PacketReader::over(report);
  TRY(read_section(inner, raw, [&](std::string_view line) -> Result<> {
    const std::string_view status = take_until(line, ' ');
    const std::string_view ref = take_until(line, ' ');
    if (status == "ok") outcomes.emplace(ref, "");
    if (status == "ng") outcomes.emplace(ref, line.empty() ? "refused" : line);
    return {};
  }));
  const auto is_reported = [&](const RefCommand& command) {
    return outcomes.contains(command.ref);
  };
  if (!std::ranges::all_of(head.commands, is_reported))
    return protocol_error("the report leaves out a ref");
  return outcomes;
}

}  // namespace hubward::git
