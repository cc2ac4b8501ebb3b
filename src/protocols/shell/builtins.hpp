// The commands that bash runs itself, as far as they change what later words mean.
#pragma once

#include <string>
#include <string_view>

#include "protocols/shell/field.hpp"
#include "protocols/shell/interpreter.hpp"

namespace hubward::shell {

/// It gets all the words, its own name first.
using Builtin = void (*)(Interpreter& shell, Fields words);

/// Null if there is none of that name.
Builtin find_builtin(std::string_view name);

namespace builtins {

/// Takes the leading options off `words`, and returns their letters. One in `valued` has a value,
/// which goes to `on_value`.
std::string take_letters(Fields& words, std::string_view valued = {},
                         const std::function<void(char, std::string_view)>& on_value = {});

// builtins_variables.cpp
void declare(Interpreter& shell, Fields words);
void unset(Interpreter& shell, Fields words);
void set(Interpreter& shell, Fields words);
void shift(Interpreter& shell, Fields words);
void read(Interpreter& shell, Fields words);
void mapfile(Interpreter& shell, Fields words);

// builtins_printing.cpp
void echo(Interpreter& shell, Fields words);
void printf(Interpreter& shell, Fields words);

}  // namespace builtins
}  // namespace hubward::shell
