#include "classify/push/received/pack_contents.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/git/pkt_line.hpp"

namespace hubward::push {
namespace {

constexpr std::size_t max_commit_bytes = 4_MiB;
constexpr std::size_t max_secrets = 2000;

Failure over_limit(std::string_view what) {
  return fail(ErrorKind::refused, fmt::format("a push may have at most {}", what), "Push it in parts.");
}

/// This class reads the output of `cat-file --batch` as it arrives, so no object is held whole.
class BatchReader {
 public:
  explicit BatchReader(const Redactor& redactor) : scanner_(redactor) {}

  /// Leaves an incomplete header in `output`.
  Result<> take(std::string_view& output) {
    while (!output.empty()) {
      if (id_.empty()) {
        if (!contains(output, '\n')) break;
        TRY(begin(take_until(output, '\n')));
      } else if (left_ > 0) {
        const std::string_view piece = output.substr(0, left_);
        scanner_.add(piece);
        if (has_links()) text_ += piece;
        left_ -= piece.size();
        output.remove_prefix(piece.size());
      } else {
        output.remove_prefix(1);
        TRY(end());
      }
    }
    return {};
  }

  PackContents contents;

 private:
  [[nodiscard]] bool has_links() const { return type_ == "commit" || type_ == "tag"; }

  Result<> begin(std::string_view header) {
    id_ = take_until(header, ' ');
    type_ = take_until(header, ' ');
    const std::optional<std::int64_t> size = parse_integer(header);
    if (!size) return fail(ErrorKind::failed, "git cannot read the object " + id_);
    left_ = static_cast<std::size_t>(*size);
    if ((total_ += left_) > max_unpacked_bytes) return over_limit(format_size(max_unpacked_bytes) + " unpacked");
    if (has_links() && left_ > max_commit_bytes) return over_limit(format_size(max_commit_bytes) + " in a commit");
    return {};
  }

  Result<> end() {
    for (FoundSecret& found : scanner_.finish()) contents.secrets.push_back({id_, type_, std::move(found)});
    if (contents.secrets.size() > max_secrets) return over_limit(fmt::format("{} possible secrets", max_secrets));
    if (has_links()) TRY(add_links());
    id_.clear();
    text_.clear();
    return {};
  }

  /// git reads only the parents that directly follow the tree.
  Result<> add_links() {
    if (contents.links.size() == max_pack_commits) return over_limit(fmt::format("{} commits", max_pack_commits));
    git::Strings& links = contents.links[id_];
    std::string_view rest = text_;
    if (type_ == "commit") take_until(rest, '\n');
    while (consume_prefix(rest, type_ == "commit" ? "parent " : "object ")) {
      links.push_back(lowered(take_until(rest, '\n')));
    }
    return {};
  }

  StreamScanner scanner_;
  std::string id_;
  std::string type_;
  std::string text_;
  std::size_t left_ = 0;
  std::size_t total_ = 0;
};

}  // namespace

Result<PackContents> PackContents::read(const git::WorkTree& store, const Redactor& redactor) {
  BatchReader reader(redactor);
  Result<> outcome;
  const auto on_output = [&](std::string& output) {
    std::string_view rest = output;
    outcome = reader.take(rest);
    output.erase(0, output.size() - rest.size());
    return outcome.has_value();
  };
  TRY(store.runner().run({.arguments = {"cat-file", "--batch", "--batch-all-objects", "--unordered", "--buffer"},
                          .on_output = on_output},
                         store.deadline));
  TRY(outcome);
  return std::move(reader.contents);
}

PackContents::Walk PackContents::walk_from(const std::string& id) const {
  Walk walk;
  for (git::Strings pending = {id}; !pending.empty();) {
    const std::string next = std::move(pending.back());
    pending.pop_back();
    const auto found = links.find(next);
    if (found == links.end()) {
      walk.boundary.insert(next);
    } else if (walk.visited.insert(next).second) {
      pending.insert(pending.end(), found->second.begin(), found->second.end());
    }
  }
  return walk;
}

Result<std::size_t> count_in_pack_header(std::string_view header) {
  using namespace std::string_view_literals;
  if (!consume_prefix(header, "PACK\0\0\0\2"sv) || header.size() < 4) {
    return git::protocol_error("the commands are not followed by a pack");
  }
  std::size_t count = 0;
  for (const char byte : header.substr(0, 4)) count = (count << 8U) | static_cast<unsigned char>(byte);
  if (count > max_pack_objects) return over_limit(fmt::format("{} objects", max_pack_objects));
  return count;
}

}  // namespace hubward::push
