// One handler for each kind of program. It gets all the words, the program's name first, and runs
// as a child process, so it may change variables and the directory freely.
#pragma once

#include <string_view>

#include "classify/shell/classifier.hpp"

namespace hubward::guard::programs {

using Handler = void (*)(Reader& reader, Fields words);

/// Null for a program of which nothing is known.
Handler find_handler(std::string_view name);

void git(Reader& reader, Fields words);
void gh(Reader& reader, Fields words);
void hub(Reader& reader, Fields words);
void curl(Reader& reader, Fields words);
void httpie(Reader& reader, Fields words);
void wget(Reader& reader, Fields words);
void hubward(Reader& reader, Fields words);
/// Whether the text has changed GITHUB_HOST or any variable that only hubward reads.
bool has_own_variables(Reader& reader);

// shells.cpp
void shell(Reader& reader, Fields words);
/// Follows the program's file, if that is a shell script.
void script_file(Reader& reader, Fields words);
/// Sets up a new shell. `arguments` start with `$0`.
void begin_shell(Reader& reader, Fields arguments);

// wrappers.cpp
bool is_wrapper(std::string_view name);
void wrapper(Reader& reader, Fields words);
void env(Reader& reader, Fields words);

// repeaters.cpp
void xargs(Reader& reader, Fields words);
void parallel(Reader& reader, Fields words);
void find(Reader& reader, Fields words);

// filters.cpp
void cat(Reader& reader, Fields words);
void tee(Reader& reader, Fields words);
void grep(Reader& reader, Fields words);
void printenv(Reader& reader, Fields words);
void ps(Reader& reader, Fields words);
void path_part(Reader& reader, Fields words);
/// It prints something of its input or of its files, and changes none, unless an option says so.
void filter(Reader& reader, Fields words);
/// It prints nothing of its input or of its files' content, and changes none.
void inspector(Reader& reader, Fields words);

// writers.cpp
void mkdir(Reader& reader, Fields words);
void copier(Reader& reader, Fields words);
/// It may print its files in another form, or write them elsewhere.
void converter(Reader& reader, Fields words);
/// Python, Perl and Ruby, which are filters in some forms, and unknown programs otherwise.
void interpreter(Reader& reader, Fields words);
/// It may take whole folders along.
void packer(Reader& reader, Fields words);
void remover(Reader& reader, Fields words);
/// It starts no program, but may write any file that it is told of, and pass on its input.
void other(Reader& reader, Fields words);

// unknown_programs.cpp
/// As `other`, and it may also run a command that stands among its words.
void unknown_program(Reader& reader, Fields words);

}  // namespace hubward::guard::programs
