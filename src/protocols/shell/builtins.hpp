// Models the bash builtins, as far as they change the meaning of later words.
#pragma once

#include <string>
#include <string_view>

#include "protocols/shell/field.hpp"
#include "protocols/shell/interpreter.hpp"

namespace hubward::shell {

/// A builtin receives all the command's words, starting with its own name.
using Builtin = void (*)(Interpreter& shell, Fields words);

/// Returns null if there is no such builtin.
Builtin find_builtin(std::string_view name);

namespace builtins {

/// Removes the command's name and leading options from `words`, and returns the option letters. The
/// letters in `valued` take a value, which is passed to `on_value`.
std::string take_options(Fields& words, std::string_view valued = {},
                         const std::function<void(char, std::string_view)>& on_value = {});

// builtins_variables.cpp
void declare(Interpreter& shell, Fields words);
void unset(Interpreter& shell, Fields words);
void set(Interpreter& shell, Fields words);
void shift(Interpreter& shell, Fields words);
void read(Interpreter& shell, Fields words);
void mapfile(Interpreter& shell, Fields words);

// builtins_output.cpp
void echo(Interpreter& shell, Fields words);
void printf(Interpreter& shell, Fields words);

}  // namespace builtins
}  // namespace hubward::shell
