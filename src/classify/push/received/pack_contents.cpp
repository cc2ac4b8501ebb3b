#include "classify/push/received/pack_contents.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/git/pkt_line.hpp"

namespace hubward::push {
namespace {

/// Commits, tags and trees are held in memory to be parsed.
constexpr std::size_t max_parsed_object_bytes = 16_MiB;
constexpr std::size_t max_secrets = 2000;

Failure over_limit(std::string_view what) {
  return fail(ErrorKind::refused, fmt::format("a push may have at most {}", what),
              "Push it in parts.");
}

/// A tree that breaks these rules could give one path two contents. `index-pack --fsck-objects` is
/// no help, since it fails on any pack that lacks the repository's unchanged .gitattributes.
bool is_unambiguous_tree(std::string_view tree) {
  constexpr std::size_t id_bytes = 20;
  std::vector<std::string_view> names;
  while (!tree.empty()) {
    take_until(tree, ' ');
    const std::string_view name = names.emplace_back(take_until(tree, '\0'));
    if (tree.size() < id_bytes || name.empty() || name == "." || name == ".." ||
        contains(name, '/'))
      return false;
    tree.remove_prefix(id_bytes);
  }
  std::ranges::sort(names);
  return std::ranges::adjacent_find(names) == names.end();
}

/// This class reads the output of `cat-file --batch` as it arrives, so no file is held whole.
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
        if (type_ != "blob") text_ += piece;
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
  Result<> begin(std::string_view header) {
    id_ = take_until(header, ' ');
    type_ = take_until(header, ' ');
    const std::optional<std::int64_t> size = parse_integer(header);
    if (!size) return fail(ErrorKind::failed, "git cannot read the object " + id_);
    left_ = static_cast<std::size_t>(*size);
    total_ += left_;
    if (total_ > max_unpacked_bytes)
      return over_limit(format_size(max_unpacked_bytes) + " unpacked");
    if (type_ != "blob" && left_ > max_parsed_object_bytes)
      return over_limit(fmt::format("{} in a {}", format_size(max_parsed_object_bytes), type_));
    return {};
  }

  Result<> end() {
    for (FoundSecret& found : scanner_.finish())
      contents.secrets.push_back({id_, type_, std::move(found)});
    if (contents.secrets.size() > max_secrets)
      return over_limit(fmt::format("{} possible secrets", max_secrets));
    TRY(parse());
    id_.clear();
    text_.clear();
    return {};
  }

  Result<> parse() {
    std::string_view rest = text_;
    if (type_ == "tree" && !is_unambiguous_tree(rest))
      return git::protocol_error(fmt::format("the tree {} has an invalid or repeated name", id_));
    if (type_ == "tag" && consume_prefix(rest, "object "))
      contents.tagged[id_] = lowered(take_until(rest, '\n'));
    if (type_ == "commit") {
      git::Strings& parents = contents.parents[id_];
      // git reads only the parents that directly follow the tree.
      take_until(rest, '\n');
      while (consume_prefix(rest, "parent ")) parents.push_back(lowered(take_until(rest, '\n')));
    }
    if (contents.parents.size() + contents.tagged.size() > max_pack_commits)
      return over_limit(fmt::format("{} commits and tags", max_pack_commits));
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
  TRY(store.runner().run(
      {.arguments = {"cat-file", "--batch", "--batch-all-objects", "--unordered", "--buffer"},
       .on_output = on_output},
      store.deadline));
  TRY(outcome);
  return std::move(reader.contents);
}

PackContents::Walk PackContents::walk_from(std::string id) const {
  while (tagged.contains(id)) id = tagged.at(id);
  const auto is_packed = [this](const std::string& commit) { return parents.contains(commit); };
  Walk walk;
  std::set<std::string> visited;
  for (git::Strings pending = {id}; !pending.empty();) {
    const std::string next = std::move(pending.back());
    pending.pop_back();
    if (!is_packed(next)) {
      walk.boundary.insert(next);
    } else if (visited.insert(next).second) {
      std::ranges::copy(parents.at(next), std::back_inserter(pending));
      if (std::ranges::none_of(parents.at(next), is_packed)) walk.oldest.push_back(next);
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
  for (const char byte : header.substr(0, 4))
    count = (count << 8U) | static_cast<unsigned char>(byte);
  if (count > max_pack_objects) return over_limit(fmt::format("{} objects", max_pack_objects));
  return count;
}

}  // namespace hubward::push
