#include "enforce/receipt.hpp"

#include "store/audit/line.hpp"

namespace hubward::enforce {

Json stored_form(const Receipt& receipt) {
  Json lines = Json::array();
  for (const WriteLine& line : receipt.writes_if_run) {
    lines.push_back({{"line", store::format_audit_line(line.entry)},
                     {"is_by_gh", line.is_by_gh},
                     {"takes_outcome", line.shares_outcome}});
  }
  return {{"open_writes", receipt.open_writes},
          {"request_digest", receipt.request_digest},
          {"writes_if_run", std::move(lines)}};
}

Receipt receipt_from(const Json& stored) {
  Receipt receipt{.request_digest = text_at(stored, "request_digest")};
  for (const Json& id : member(stored, "open_writes")) {
    receipt.open_writes.push_back(text_at(id, ""));
  }
  for (const Json& line : member(stored, "writes_if_run")) {
    if (Result<store::ParsedLine> read = store::parse_audit_line(string_at(line, "line"))) {
      receipt.writes_if_run.push_back({std::move(read->entry), member(line, "is_by_gh") == true,
                                       member(line, "takes_outcome") == true});
    }
  }
  return receipt;
}

}  // namespace hubward::enforce
