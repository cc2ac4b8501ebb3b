#include "enforce/policy/yaml.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::policy::yaml {
namespace {

using Kind = Tree::Kind;

/// A map's own member overrides one merged in by `<<`, and an earlier source a later one.
void resolve_merges(Tree& map) {
  const auto is_merge = [](const Tree& member) { return member.key == "<<"; };
  std::vector<Tree> sources;
  for (Tree& member : map.children) {
    if (!is_merge(member)) continue;
    if (member.kind == Kind::map) sources.push_back(member);
    if (member.kind == Kind::list) std::ranges::move(member.children, std::back_inserter(sources));
  }
  if (sources.empty()) return;
  std::erase_if(map.children, is_merge);
  std::set<std::string> keys;
  for (const Tree& member : map.children) keys.insert(member.key);
  for (Tree& source : sources) {
    for (Tree& member : source.children) {
      if (keys.insert(member.key).second) map.children.push_back(std::move(member));
    }
  }
}

/// The library's parser can be stopped only by an exception, so a limit throws one of its own.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(std::size_t first_line, std::size_t max_weight)
      : first_line_(first_line), max_weight_(max_weight) {}

  Tree take() { return std::exchange(root_, {}); }
  [[nodiscard]] std::size_t line_of(const YAML::Mark& mark) const {
    return first_line_ + static_cast<std::size_t>(std::max(mark.line, 0));
  }

 private:
  using Mark = YAML::Mark;
  using Anchor = YAML::anchor_t;
  using Style = YAML::EmitterStyle::value;

  struct Open {
    Tree node;
    Anchor anchor = YAML::NullAnchor;
    std::optional<Tree> key;
  };

  void OnDocumentStart(const Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const Mark& mark, Anchor anchor) override { add(node(Kind::null, mark), anchor); }
  void OnScalar(const Mark& mark, const std::string& /*tag*/, Anchor anchor,
                const std::string& value) override {
    add(node(Kind::text, mark, value), anchor);
  }
  void OnAlias(const Mark& mark, Anchor anchor) override {
    mark_ = mark;
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) stop("an alias refers to a node that contains it");
    add(copy(found->second, open_.size()), YAML::NullAnchor);
  }
  void OnSequenceStart(const Mark& mark, const std::string& /*tag*/, Anchor anchor,
                       Style /*style*/) override {
    open(node(Kind::list, mark), anchor);
  }
  void OnMapStart(const Mark& mark, const std::string& /*tag*/, Anchor anchor,
                  Style /*style*/) override {
    open(node(Kind::map, mark), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  [[noreturn]] void stop(const std::string& reason) const {
    throw YAML::ParserException(mark_, reason);
  }

  void weigh(const Tree& node, std::size_t depth) {
    constexpr std::size_t weight_of_a_node = 8;
    weight_ += weight_of_a_node + node.key.size() + node.text.size();
    if (weight_ > max_weight_) {
      stop(fmt::format("its aliases make it more than {} times as large", max_expansion));
    }
    if (depth > max_depth) stop(fmt::format("it is nested more than {} levels deep", max_depth));
    for (const Tree& child : node.children) weigh(child, depth + 1);
  }

  Tree copy(const Tree& original, std::size_t depth) {
    weigh(original, depth);
    return original;
  }

  Tree node(Kind kind, const Mark& mark, std::string text = {}) {
    mark_ = mark;
    Tree made{.kind = kind, .line = line_of(mark), .text = std::move(text)};
    weigh(made, open_.size());
    return made;
  }

  void open(Tree node, Anchor anchor) { open_.push_back({std::move(node), anchor}); }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    resolve_merges(done.node);
    add(std::move(done.node), done.anchor);
  }

  void add(Tree node, Anchor anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = copy(node, 0);
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.kind == Kind::map && !parent.key) {
      parent.key = std::move(node);
      return;
    }
    if (std::optional<Tree> key = std::exchange(parent.key, std::nullopt)) {
      node.key = std::move(key->text);
      node.line = key->line;
    }
    parent.node.children.push_back(std::move(node));
  }

  std::size_t first_line_;
  std::size_t max_weight_;
  std::size_t weight_ = 0;
  Mark mark_;
  std::vector<Open> open_;
  std::map<Anchor, Tree> anchors_;
  Tree root_;
};

}  // namespace

Result<Tree> parse(std::string_view text, std::string_view file, std::size_t first_line) {
  // The library misses an unclosed quote if the text ends with a line break. A NUL indicates
  // UTF-16, to which bytes cannot simply be appended.
  const bool is_wide = contains(text, '\0');
  std::istringstream stream(std::string(text) + (is_wide ? "" : "\n#"));
  const std::size_t last_line =
      first_line + static_cast<std::size_t>(std::ranges::count(trim_end(text), '\n'));
  const auto failure = [&](std::size_t line, std::string_view reason) {
    return fail(ErrorKind::usage,
                fmt::format("{}:{}: {}", file, std::min(line, last_line), abridged(reason)),
                "The file must be one YAML document, indented with spaces.");
  };

  TreeBuilder builder(first_line, (text.size() + 1) * max_expansion);
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    Tree root = builder.take();
    parser.HandleNextDocument(builder);
    const Tree more = builder.take();
    if (more.kind != Kind::null) return failure(more.line, "a second document starts here");
    // The library stops at a stray comma, and says nothing.
    if (parser)
      return failure(std::max(more.line, first_line), "the text from here on is not YAML");
    return root;
  } catch (const YAML::Exception& error) {
    return failure(builder.line_of(error.mark), error.msg);
  }
}

}  // namespace hubward::policy::yaml
