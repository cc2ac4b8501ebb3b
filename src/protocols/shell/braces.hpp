// Brace expansion: `a{b,c}` and `{1..3}`.
#pragma once

#include <variant>
#include <vector>

#include "protocols/shell/budget.hpp"
#include "protocols/shell/syntax.hpp"

namespace hubward::shell {

/// An atom is an unquoted character, or a word part that brace expansion treats as opaque.
using Atom = std::variant<char, const WordPart*>;
using Atoms = std::vector<Atom>;

bool has_braces(const Word& word);

/// A long numeric sequence expands to a single unknown number.
std::vector<Atoms> expand_braces(const Word& word, Budget& budget);

}  // namespace hubward::shell
