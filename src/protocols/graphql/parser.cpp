// A recursive-descent parser with one function for each rule of the grammar.
#include <span>
#include <utility>

#include <fmt/format.h>

#include "protocols/graphql/document.hpp"
#include "protocols/graphql/lexer.hpp"

namespace hubward::graphql {
namespace {

class Parser {
 public:
  explicit Parser(std::span<Token> tokens) : rest_(tokens) {}

  Result<Document> document() {
    Document document;
    do {
      if (accept_name("fragment")) {
        TRY(fragment(document));
      } else {
        document.operations.push_back(TRY(operation()));
      }
    } while (!is_at(Token::Kind::end));
    return document;
  }

 private:
  [[nodiscard]] bool is_at(Token::Kind kind) const { return rest_.front().kind == kind; }
  [[nodiscard]] bool is_at(std::string_view punctuator) const {
    return is_at(Token::Kind::punctuator) && rest_.front().text == punctuator;
  }
  std::string take() { return std::move(std::exchange(rest_, rest_.subspan(1)).front().text); }

  bool accept(std::string_view punctuator) { return is_at(punctuator) && !take().empty(); }
  bool accept_name(std::string_view name) {
    return is_at(Token::Kind::name) && rest_.front().text == name && !take().empty();
  }

  static Failure missing(std::string_view what) {
    return fail(ErrorKind::usage, fmt::format("{} is missing", what));
  }

  Result<> expect(std::string_view punctuator) {
    if (!accept(punctuator)) return missing(fmt::format("a `{}`", punctuator));
    return {};
  }

  Result<std::string> name() {
    if (!is_at(Token::Kind::name)) return missing("a name");
    return take();
  }

  static Result<> check_depth(std::size_t depth) {
    if (depth <= max_depth) return {};
    return fail(ErrorKind::usage, fmt::format("it is nested more than {} levels deep", max_depth));
  }

  /// A repeated key is an error, since servers differ on which of the two counts.
  static Result<> insert(Json& object, const std::string& key, Json value) {
    if (object.contains(key)) return fail(ErrorKind::usage, "a name is given twice");
    if (object.size() == max_json_members)
      return fail(ErrorKind::usage, "it has too many arguments");
    object[key] = std::move(value);
    return {};
  }

  Result<> fragment(Document& document) {
    const std::string fragment_name = TRY(name());
    if (!accept_name("on")) return missing("`on`");
    TRY(name());
    TRY(directives());
    std::vector<Selection> selections = TRY(selection_set(0));
    if (document.fragments.emplace(fragment_name, std::move(selections)).second) return {};
    return fail(ErrorKind::usage, "a fragment is defined twice");
  }

  Result<Operation> operation() {
    Operation operation;
    if (!is_at("{")) {
      if (accept_name("mutation")) {
        operation.type = OperationType::mutation;
      } else if (accept_name("subscription")) {
        operation.type = OperationType::subscription;
      } else if (!accept_name("query")) {
        return missing("an operation");
      }
      if (is_at(Token::Kind::name)) operation.name = take();
      if (accept("(")) operation.defaults = TRY(variable_definitions());
      TRY(directives());
    }
    operation.selections = TRY(selection_set(0));
    return operation;
  }

  Result<Json> variable_definitions() {
    Json defaults = Json::object();
    while (!accept(")")) {
      TRY(expect("$"));
      const std::string variable = TRY(name());
      TRY(expect(":"));
      TRY(type(0));
      if (accept("=")) {
        Json default_value = TRY(value(0));
        TRY(insert(defaults, variable, std::move(default_value)));
      }
      TRY(directives());
    }
    return defaults;
  }

  Result<> type(std::size_t depth) {
    TRY(check_depth(depth));
    if (accept("[")) {
      TRY(type(depth + 1));
      TRY(expect("]"));
    } else {
      TRY(name());
    }
    accept("!");
    return {};
  }

  Result<> directives() {
    while (accept("@")) {
      TRY(name());
      if (accept("(")) TRY(members(")", 0));
    }
    return {};
  }

  Result<std::vector<Selection>> selection_set(std::size_t depth) {
    TRY(check_depth(depth));
    TRY(expect("{"));
    std::vector<Selection> selections;
    while (!accept("}")) selections.push_back(TRY(selection(depth)));
    return selections;
  }

  Result<Selection> selection(std::size_t depth) {
    Selection selection;
    if (!accept("...")) {
      selection.name = TRY(name());
      if (accept(":")) selection.name = TRY(name());
      if (accept("(")) selection.arguments = TRY(members(")", 0));
    } else if (accept_name("on")) {
      selection.kind = Selection::Kind::inline_fragment;
      TRY(name());
    } else if (is_at(Token::Kind::name)) {
      selection = {Selection::Kind::fragment_spread, take()};
    } else {
      selection.kind = Selection::Kind::inline_fragment;
    }
    TRY(directives());
    if (selection.kind == Selection::Kind::inline_fragment ||
        (selection.kind == Selection::Kind::field && is_at("{"))) {
      selection.selections = TRY(selection_set(depth + 1));
    }
    return selection;
  }

  /// Reads `name: value` up to `closer`, for arguments and for input objects.
  Result<Json> members(std::string_view closer, std::size_t depth) {
    Json object = Json::object();
    while (!accept(closer)) {
      const std::string key = TRY(name());
      TRY(expect(":"));
      Json member = TRY(value(depth + 1));
      TRY(insert(object, key, std::move(member)));
    }
    return object;
  }

  Result<Json> value(std::size_t depth) {
    TRY(check_depth(depth));
    if (accept("{")) return members("}", depth);
    if (accept("$")) {
      Json variable;
      variable[std::string(variable_key)] = TRY(name());
      return variable;
    }
    if (accept("[")) {
      Json list = Json::array();
      while (!accept("]")) list.push_back(TRY(value(depth + 1)));
      return list;
    }
    if (accept_name("null")) return Json();
    if (accept_name("true")) return Json(true);
    if (accept_name("false")) return Json(false);
    if (is_at(Token::Kind::punctuator) || is_at(Token::Kind::end)) return missing("a value");
    return Json(take());
  }

  /// The span always ends with the token `end`, which is never consumed.
  std::span<Token> rest_;
};

}  // namespace

Result<Document> parse(std::string_view text) {
  std::vector<Token> tokens = TRY(tokenize(text));
  return Parser(tokens).document();
}

}  // namespace hubward::graphql
