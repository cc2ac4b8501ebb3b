#include "store/audit/reader.hpp"

#include <deque>
#include <map>

#include <fmt/format.h>

#include "store/audit/line.hpp"
#include "store/audit/snapshot.hpp"

namespace hubward::store {
namespace {

/// This much may queue up behind a write that awaits its closing line: some 20,000 calls.
constexpr std::size_t max_queued_bytes = 32_MiB;
/// The latest calls are searched for in growing windows at the end of the log.
constexpr std::size_t first_window = 128_KiB;
constexpr std::size_t window_growth = 16;

/// Joins each write with its closing line, and passes calls on in the order of their first lines.
class CallQueue {
 public:
  /// Unless `is_whole`, reading began in mid-log, and closing lines of earlier writes are ignored.
  CallQueue(CallVisitor visit, bool is_whole) : visit_(std::move(visit)), is_whole_(is_whole) {}

  Result<> add(ParsedLine parsed, std::string_view line) {
    AuditEntry& entry = parsed.entry;
    if (!parsed.is_closing) {
      AuditedCall& call = push({std::move(entry), std::string(line)});
      if (call.entry.outcome == "sending") {
        call.entry.outcome = unknown_outcome;
        open_.emplace(call.entry.call, &call);
      }
    } else if (const auto open = open_.extract(entry.call)) {
      AuditedCall& call = *open.mapped();
      bytes_ -= memory_size(call);
      call.entry.outcome = std::move(entry.outcome);
      call.entry.error = std::move(entry.error);
      call.entry.title = std::move(entry.title);
      if (!entry.link.empty()) call.entry.link = std::move(entry.link);
      call.closing_line = line;
      bytes_ += memory_size(call);
    } else if (is_whole_) {
      push({std::move(entry), {}, std::string(line)});
    }
    while (!calls_.empty() && (bytes_ > max_queued_bytes || !is_open(calls_.front()))) TRY(pop());
    return {};
  }

  Result<> finish() {
    while (!calls_.empty()) TRY(pop());
    return {};
  }

 private:
  static std::size_t memory_size(const AuditedCall& call) {
    return sizeof(call) + 2 * (call.line.size() + call.closing_line.size());
  }

  /// `call` has to be the oldest in the queue, and so the first with its id.
  [[nodiscard]] bool is_open(const AuditedCall& call) const {
    const auto open = open_.lower_bound(call.entry.call);
    return open != open_.end() && open->second == &call;
  }

  AuditedCall& push(AuditedCall call) {
    bytes_ += memory_size(call);
    return calls_.emplace_back(std::move(call));
  }

  Result<> pop() {
    const AuditedCall& call = calls_.front();
    if (is_open(call)) open_.erase(open_.lower_bound(call.entry.call));
    bytes_ -= memory_size(call);
    TRY(visit_(call));
    calls_.pop_front();
    return {};
  }

  CallVisitor visit_;
  bool is_whole_;
  std::deque<AuditedCall> calls_;
  /// The writes of one request share an id, and each has a closing line.
  std::multimap<std::string, AuditedCall*> open_;
  std::size_t bytes_ = 0;
};

/// Reads the lines that end after the log's first `skipped` bytes.
Result<> read_calls(const AuditSnapshot& snapshot, std::size_t skipped, CallVisitor visit,
                    const Notify& warn) {
  CallQueue queue(std::move(visit), skipped == 0);
  for (const AuditFile* file : snapshot.files()) {
    std::size_t number = 0;
    const auto take = [&](const AuditLine& line) -> Result<> {
      ++number;
      if (line.end <= skipped) return {};
      Result<ParsedLine> parsed = parse_audit_line(line.text);
      if (parsed) return queue.add(*std::move(parsed), line.text);
      warn(fmt::format("{}:{}: the line {}", file->path.native(), number, parsed.error().cause));
      return {};
    };
    if (skipped < file->size) TRY(file->for_each_line(0, take));
    skipped -= std::min(skipped, file->size);
  }
  return queue.finish();
}

/// Says where to begin reading, and how many matching calls to skip from there.
struct ReadingStart {
  std::size_t bytes = 0;
  std::size_t calls = 0;
};

Result<ReadingStart> start_of_last(const AuditSnapshot& snapshot, const AuditQuery& query) {
  std::size_t total = 0;
  for (const AuditFile* file : snapshot.files()) total += file->size;
  for (std::size_t window = first_window;; window *= window_growth) {
    const std::size_t skipped = total - std::min(total, window);
    std::size_t count = 0;
    bool reaches_back = false;
    const auto count_matches = [&](const AuditedCall& call) {
      reaches_back |= call.entry.time < query.since;
      if (query.matches(call.entry)) ++count;
      return Result<>();
    };
    TRY(read_calls(snapshot, skipped, count_matches, ignore_progress));
    if (query.limit > 0 && count >= query.limit) return ReadingStart{skipped, count - query.limit};
    if (skipped == 0 || reaches_back) return ReadingStart{skipped};
  }
}

}  // namespace

Result<std::size_t> read_audit_log(const Path& log, const AuditQuery& query,
                                   const CallVisitor& show, const Notify& warn) {
  const AuditSnapshot snapshot = TRY(AuditSnapshot::take(log));
  ReadingStart start;
  if (query.limit > 0 || query.since) start = TRY(start_of_last(snapshot, query));
  std::size_t wanted = 0;
  const auto visit = [&](const AuditedCall& call) {
    return query.matches(call.entry) && ++wanted > start.calls ? show(call) : Result<>();
  };
  TRY(read_calls(snapshot, start.bytes, visit, warn));
  return wanted - std::min(wanted, start.calls);
}

}  // namespace hubward::store
