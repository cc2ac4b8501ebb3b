// One handler for each kind of program. It gets all the words, the program's name first, and runs
// as a child process, so it may change variables and the directory freely.
#pragma once

#include <string_view>

#include "classify/shell/classifier.hpp"

namespace hubward::guard::programs {

using Handler = void (*)(Classifier& classifier, Fields words);

/// Null for a program of which nothing is known.
Handler find_handler(std::string_view name);

void git(Classifier& classifier, Fields words);
void gh(Classifier& classifier, Fields words);
void hub(Classifier& classifier, Fields words);
void curl(Classifier& classifier, Fields words);
void httpie(Classifier& classifier, Fields words);
void wget(Classifier& classifier, Fields words);
void hubward(Classifier& classifier, Fields words);
/// Whether the text has changed GITHUB_HOST or any variable that only hubward reads.
bool has_own_variables(Classifier& classifier);

// shells.cpp
void shell(Classifier& classifier, Fields words);
/// Follows the program's file, if that is a shell script.
void script_file(Classifier& classifier, Fields words);
/// Sets up a new shell. `arguments` start with `$0`.
void begin_shell(Classifier& classifier, Fields arguments);

// wrappers.cpp
bool is_wrapper(std::string_view name);
void wrapper(Classifier& classifier, Fields words);
void env(Classifier& classifier, Fields words);

// xargs_find.cpp
void xargs(Classifier& classifier, Fields words);
void parallel(Classifier& classifier, Fields words);
void find(Classifier& classifier, Fields words);

// text_tools.cpp
void cat(Classifier& classifier, Fields words);
void tee(Classifier& classifier, Fields words);
void grep(Classifier& classifier, Fields words);
void printenv(Classifier& classifier, Fields words);
void ps(Classifier& classifier, Fields words);
void path_part(Classifier& classifier, Fields words);
/// It prints something of its input or of its files, and changes none, unless an option says so.
void filter(Classifier& classifier, Fields words);
/// It prints nothing of its input or of its files' content, and changes none.
void inspector(Classifier& classifier, Fields words);

// file_tools.cpp
void mkdir(Classifier& classifier, Fields words);
void copier(Classifier& classifier, Fields words);
/// It may print its files in another form, or write them elsewhere.
void converter(Classifier& classifier, Fields words);
/// Python, Perl and Ruby, which are filters in some forms, and unknown programs otherwise.
void interpreter(Classifier& classifier, Fields words);
/// It may take whole folders along.
void packer(Classifier& classifier, Fields words);
void remover(Classifier& classifier, Fields words);
/// It starts no program, but may write any file that it is told of, and pass on its input.
void other(Classifier& classifier, Fields words);

// unknown_programs.cpp
/// As `other`, and it may also run a command that stands among its words.
void unknown_program(Classifier& classifier, Fields words);

}  // namespace hubward::guard::programs
