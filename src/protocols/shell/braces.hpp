// Brace expansion: `a{b,c}` and `{1..3}`.
#pragma once

#include <variant>
#include <vector>

#include "protocols/shell/budget.hpp"
#include "protocols/shell/syntax.hpp"

namespace hubward::shell {

/// An unquoted character, or a part of the word that braces do not look into.
using Atom = std::variant<char, const Part*>;
using Atoms = std::vector<Atom>;

bool has_braces(const Word& word);

/// A long run of numbers becomes one unknown number.
std::vector<Atoms> expand_braces(const Word& word, Budget& budget);

}  // namespace hubward::shell
