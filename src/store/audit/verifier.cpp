#include "store/audit/verifier.hpp"

#include <fmt/format.h>

#include "store/audit/snapshot.hpp"

namespace hubward::store {
namespace {

constexpr std::string_view unknown_end = "lines may have been removed from the end";

class ChainVerifier {
 public:
  explicit ChainVerifier(const Notify& report) : report_(report) {}

  Result<> with_anchor(const AuditSnapshot& snapshot, const AuditAnchor& anchor) {
    for (std::size_t index = 0; index + 1 < anchor.starts.size(); ++index) {
      const std::int64_t number = anchor.first + static_cast<std::int64_t>(index);
      const auto file = snapshot.older.find(number);
      if (file == snapshot.older.end()) {
        report_missing(older_file(snapshot.log, number));
        continue;
      }
      TRY(walk(file->second, anchor.starts[index], {}));
      const std::string& last = anchor.starts[index + 1];
      if (!last.empty() && last != chain_lost && end_.last != last) report_wrong_end(file->second);
    }
    for (const auto& [number, file] : snapshot.older) {
      if (number >= anchor.current()) report_break(file.path, "the anchor does not list this file");
    }
    return current_file(snapshot, anchor);
  }

  /// Only a log that predates anchors may lack one.
  Result<> without_anchor(const AuditSnapshot& snapshot) {
    for (const AuditFile* file : snapshot.files()) {
      TRY(walk(*file, snapshot.older.empty() ? chain_start : "", {}));
    }
    if (snapshot.anchor_error) {
      report_break(fmt::format("{}, so {}", snapshot.anchor_error->cause, unknown_end));
    } else if (found_.lines > 0 || !snapshot.older.empty()) {
      report_break(anchor_file(snapshot.log),
                   fmt::format("the anchor is missing, so {}", unknown_end));
    }
    return {};
  }

  [[nodiscard]] const AuditVerification& found() const { return found_; }

 private:
  Result<> current_file(const AuditSnapshot& snapshot, const AuditAnchor& anchor) {
    const bool may_be_empty = anchor.head == anchor.starts.back();
    if (snapshot.current) TRY(walk(*snapshot.current, anchor.starts.back(), anchor.head));
    if (anchor.head == chain_lost) {
      report_break(anchor_file(snapshot.log),
                   fmt::format("the anchor was lost, so {}", unknown_end));
    } else if (!snapshot.current) {
      if (!may_be_empty) report_missing(snapshot.log);
    } else if (!has_seen_head_ && !may_be_empty) {
      report_wrong_end(*snapshot.current);
    }
    return {};
  }

  /// Where `start` is not known, the chain goes on from the file before.
  Result<> walk(const AuditFile& file, std::string_view start, std::string_view head) {
    if (!start.empty()) end_ = {std::string(start)};
    line_ = 0;
    ++found_.files;
    return file.for_each_line(0, [&](const AuditLine& line) {
      step(file, line.text);
      has_seen_head_ = has_seen_head_ || (!head.empty() && end_.last == head);
      return Result<>();
    });
  }

  void step(const AuditFile& file, std::string_view line) {
    ++line_;
    ++found_.lines;
    const std::string prev = prev_of(line);
    const bool is_foreign = prev.empty() && !is_torn(line);
    if (is_foreign) {
      report_at_line(file, "hubward did not write this line as it is");
    } else if (prev == chain_lost) {
      report_at_line(file, "the anchor was lost before this line, so lines may have been removed");
    } else if (!end_.last.empty() && !end_.accepts(line)) {
      report_at_line(file, line_ == 1 ? "this is not the line that the file began with"
                                      : "this line does not follow from the one before: a line was "
                                        "edited, removed, moved or inserted here");
    }
    end_.advance(line);
    found_.head = end_.last;
    if (!end_.torn.empty()) ++found_.torn;
    // The next line cannot link to this one, and would report the same break again.
    if (is_foreign) end_ = {};
  }

  void report_missing(const Path& file) {
    report_break(file, "the file is missing");
    end_ = {};
  }

  void report_wrong_end(const AuditFile& file) {
    if (line_ == 0) {
      report_break(file.path, "all of its lines were removed");
    } else {
      report_at_line(file,
                     "this is not the line that the file ended with: it was edited or added, "
                     "or lines after it were removed");
    }
  }

  void report_at_line(const AuditFile& file, std::string_view what) {
    report_break(fmt::format("{}:{}: {}", file.path.native(), line_, what));
  }

  void report_break(const Path& file, std::string_view what) {
    report_break(fmt::format("{}: {}", file.native(), what));
  }

  void report_break(std::string_view message) {
    ++found_.breaks;
    report_(message);
  }

  const Notify& report_;
  AuditVerification found_;
  /// This is empty where the chain's end is unknown.
  ChainEnd end_;
  std::size_t line_ = 0;
  bool has_seen_head_ = false;
};

}  // namespace

Result<AuditVerification> verify_audit_log(const Path& log, const Notify& report) {
  const AuditSnapshot snapshot = TRY(AuditSnapshot::take(log));
  if (snapshot.anchor_error && snapshot.anchor_error->kind == ErrorKind::refused) {
    return fail(*snapshot.anchor_error);
  }
  ChainVerifier walk(report);
  TRY(snapshot.anchor ? walk.with_anchor(snapshot, *snapshot.anchor)
                      : walk.without_anchor(snapshot));
  return walk.found();
}

}  // namespace hubward::store
