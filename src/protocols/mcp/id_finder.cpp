#include "protocols/mcp/id_finder.hpp"

#include "base/text.hpp"
#include "protocols/mcp/jsonrpc.hpp"

namespace hubward::mcp {

void IdFinder::feed(std::string_view bytes) {
  constexpr std::size_t max_member_bytes = 256;
  for (const char c : bytes) {
    const bool ends_member = !in_string_ && depth_ == 1 && (c == ',' || c == '}');
    if (ends_member) {
      end_member();
    } else if (depth_ > 0 && member_.size() < max_member_bytes) {
      member_ += c;
    }

    if (in_string_) {
      in_string_ = escaped_ || c != '"';
      escaped_ = !escaped_ && c == '\\';
    } else if (c == '"') {
      in_string_ = true;
    } else if (c == '{' || c == '[') {
      ++depth_;
    } else if ((c == '}' || c == ']') && depth_ > 0) {
      --depth_;
    }
  }
}

void IdFinder::end_member() {
  if (trim(member_).starts_with(R"("id")")) {
    const Result<Json> alone = parse_json("{" + member_ + "}");
    if (alone && is_valid_id(member(*alone, "id"))) id_ = member(*alone, "id");
  }
  member_.clear();
}

Json IdFinder::id() const { return depth_ == 0 && !in_string_ ? id_ : Json(); }

}  // namespace hubward::mcp
