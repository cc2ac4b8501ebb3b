// Handles programs that change files, and generic programs.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/shell/programs/programs.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// A program that prints shell code to set itself up, and the first words with which it does.
struct ShellInitializer {
  std::string_view names;
  /// An empty list matches any verb.
  std::string_view verbs;
};

constexpr auto initializers = std::to_array<ShellInitializer>({
    {"ssh-agent gpg-agent keychain dbus-launch dircolors lesspipe lesspipe.sh resize path_helper "
     "register-python-argcomplete modulecmd",
     ""},
    {"pyenv rbenv nodenv goenv jenv plenv phpenv tfenv swiftenv starship zoxide atuin mcfly "
     "oh-my-posh fasd",
     "init virtualenv-init"},
    {"direnv", "hook export dotenv"},
    {"mise rtx vfox", "activate env hook-env"},
    {"fnm opam docker-machine go poetry", "env config"},
    {"conda mamba micromamba", "shell shell.bash shell.zsh shell.posix"},
    {"minikube", "docker-env podman-env"},
    {"luarocks", "path"},
    {"nix", "print-dev-env"},
    {"fzf", "--bash --zsh"},
    {"thefuck", "--alias"},
    {"perl", "-Mlocal::lib"},
});

bool is_initializer(std::string_view program, Fields words) {
  const std::string_view verb = words.size() > 1 ? std::string_view(words[1].text) : "";
  if (is_among(verb, "completion completions shellenv shell-hook shell-init")) return true;
  return std::ranges::any_of(initializers, [&](const ShellInitializer& one) {
    return is_among(program, one.names) && (one.verbs.empty() || is_among(verb, one.verbs));
  });
}

/// A copy that is sent or printed later holds what its source holds.
void note_copy(Classifier& classifier, const Field& source, const Field& target) {
  shell::Interpreter& shell = classifier.shell();
  std::string copy = shell.resolve(target.text);
  std::error_code missing;
  if (is_dynamic(source.text) || copy.starts_with("/dev/") ||
      !shell.budget().spend(shell::Budget::units_per_file) ||
      std::filesystem::is_directory(shell.resolve(source.text), missing)) {
    return;
  }
  if (target.text.ends_with('/') || std::filesystem::is_directory(copy, missing)) {
    copy = shell.resolve(fmt::format("{}/{}", copy, base_name(source.text)));
  }
  shell.note_content(copy, shell.read_file(source.text), false);
}

/// Notes the files that a copy, a move or a link replaces.
void note_replaced(Classifier& classifier, const Arguments& arguments, const Field& source,
                   const Field& target) {
  const std::string& program = classifier.invocation().program;
  std::error_code missing;
  std::string_view name = source.text;
  // rsync copies what is in `a/`, and the folder `a` itself.
  if (program != "rsync") consume_suffix(name, "/");
  const bool is_into_folder =
      !arguments.has("no-target-directory") &&
      std::filesystem::is_directory(classifier.shell().resolve(target.text), missing);
  const std::string destination =
      is_into_folder ? fmt::format("{}/{}", target.text, base_name(name)) : target.text;
  const bool deletes = std::ranges::any_of(
      arguments.options, [](const Option& option) { return option.name.starts_with("del"); });
  // A folder that is copied into another replaces only some of its files.
  const bool is_merged =
      !deletes && std::filesystem::is_directory(classifier.shell().resolve(destination), missing);
  if (shell::is_known(destination)) {
    classifier.footprint().discard(destination, is_merged ? Loss::possible : Loss::removal,
                                   shell::texts_of(arguments.values("exclude")));
  }
  if (program == "mv") classifier.footprint().move(source.text, destination);
}

}  // namespace

void mkdir(Classifier& classifier, Fields words) {
  const Arguments arguments = parse_arguments(words.subspan(1), "m,mode= p,parents", Dialect::gnu);
  classifier.shell().make_folders(arguments.operands, arguments.has("parents"));
  metadata_tool(classifier, words);
}

void copy_tool(Classifier& classifier, Fields words) {
  const std::string& program = classifier.invocation().program;
  const Arguments arguments = parse_arguments(
      words.subspan(1),
      program == "rsync"
          ? "e,rsh= exclude= include="
          : "t,target-directory= T,no-target-directory S,suffix= m,mode= o,owner= g,group=",
      Dialect::gnu);
  Fields sources = arguments.operands;
  const Field* target = arguments.value("target-directory");
  if (target == nullptr && sources.size() > 1) {
    target = &sources.back();
    sources = sources.first(sources.size() - 1);
  }
  if (target != nullptr) {
    classifier.note_write(
        *target, arguments.has("no-target-directory") ? PathAccess::tree : PathAccess::file);
  }
  for (const Field& source : sources) {
    // A link would be a second way to the file.
    if (program == "mv" || program == "ln") {
      classifier.note_write(source, program == "mv" ? PathAccess::tree : PathAccess::file);
    }
    classifier.note_read(classifier.shell().resolve(source.text));
    if (target != nullptr && classifier.footprint().footprint() != nullptr)
      note_replaced(classifier, arguments, source, *target);
    if (target != nullptr && sources.size() == 1) note_copy(classifier, source, *target);
    if (program == "mv") classifier.shell().note_removal(source.text);
    const std::string_view name = base_name(source.text);
    if (target == nullptr || name.empty() || name == ".") continue;
    classifier.note_write({fmt::format("{}/{}", target->text, name), target->span},
                          is_dynamic(name) ? PathAccess::name : PathAccess::tree);
    if (target->text.starts_with("/dev/")) {
      classifier.shell().write_file(*target, classifier.shell().read_file(source.text), false);
    }
  }
}

void convert_tool(Classifier& classifier, Fields words) {
  const std::string& program = classifier.invocation().program;
  const bool compresses = is_among(program, "gzip xz bzip2 zstd");
  std::string text;
  std::string_view previous;
  bool prints = !compresses;
  for (const Field& word : words.subspan(1)) {
    std::string_view file = word.text;
    const std::string_view option = std::exchange(previous, file);
    const bool is_option = file.starts_with('-');
    prints |= compresses && is_option &&
              (file == "--stdout" || (!file.starts_with("--") && contains(file, 'c')));
    if (is_among(file, "-o -out --output") || file.starts_with("of=")) prints = false;
    if (program == "dd" && file.starts_with("of="))
      classifier.footprint().discard(file.substr(3), Loss::removal);
    bool is_input = program == "dd" ? consume_prefix(file, "if=") : !is_option;
    // openssl prints only what it encodes. Its other commands sign with a key, or describe it.
    if (program == "openssl") is_input = option == "-in" && is_among(words[1].text, "base64 enc");
    if (is_input) text += classifier.shell().read_file(file);
  }
  if (prints && !text.empty()) classifier.shell().print(shell::derived_from(text));
  generic_program(classifier, words);
}

void script_language(Classifier& classifier, Fields words) {
  // These forms print the files that follow their code.
  const auto mode = std::ranges::find_if(words, [](const Field& word) {
    return is_among(word.text, "json.tool -mjson.tool base64 -pe -ne -lpe -lne -ape -ane -lane");
  });
  const auto is_in_place = [](const Field& word) { return word.text.starts_with("-i"); };
  if (mode != words.end() && std::ranges::none_of(words, is_in_place)) {
    std::string text;
    for (const Field& file : Fields(mode + 1, words.end())) {
      if (!file.text.starts_with('-')) text += classifier.shell().read_file(file.text);
    }
    classifier.shell().print(shell::derived_from(text));
  }
  unknown_program(classifier, words);
}

void archive_tool(Classifier& classifier, Fields words) {
  unknown_program(classifier, words);
  const bool is_tar = classifier.invocation().program.ends_with("tar");
  const std::string_view mode = words.size() > 1 ? std::string_view(words[1].text) : "";
  const bool extracts =
      is_tar && (mode == "--extract" || (!mode.starts_with("--") && contains(mode, 'x')));
  std::string_view previous;
  for (const Field& word : words.subspan(1)) {
    std::string_view path = word.text;
    const bool is_folder =
        consume_prefix(path, "--directory=") || is_among(previous, "-C --directory");
    previous = word.text;
    if (!path.starts_with('-') && !(extracts && is_folder))
      classifier.note_read(classifier.shell().resolve(path));
  }
}

void modify_tool(Classifier& classifier, Fields words) {
  const Arguments arguments = parse_arguments(words.subspan(1), "", Dialect::gnu);
  const std::string& program = classifier.invocation().program;
  const bool recursive = arguments.has_any("r R recursive") || program == "trash";
  const bool removes = is_among(program, "rm rmdir trash unlink");
  for (const Field& path : arguments.operands) {
    if (is_among(program, "rm shred truncate unlink"))
      classifier.footprint().discard(path.text, Loss::removal);
    if (removes) classifier.shell().note_removal(path.text);
    classifier.note_write(path, recursive ? PathAccess::tree : PathAccess::file);
  }
}

void generic_program(Classifier& classifier, Fields words) {
  for (const Field& word : words.subspan(1)) {
    const std::size_t equals = word.text.find('=');
    classifier.note_write(word, PathAccess::name);
    classifier.footprint().add_paths_in(word.text);
    if (equals != std::string::npos) {
      classifier.note_write({word.text.substr(equals + 1), word.span}, PathAccess::name);
    }
    if (word.text.starts_with('-') && word.text.size() > 2 && word.text[2] == '/') {
      classifier.note_write({word.text.substr(2), word.span}, PathAccess::name);
    }
  }
  const bool logs_in = std::ranges::find(words, "--password-stdin", &Field::text) != words.end();
  const shell::Input& input = classifier.shell().input();
  classifier.footprint().add_paths_in(input.text);
  if (!logs_in && classifier.shell().budget().spend(input.text.size() / 8)) {
    classifier.check_output({input.text, merge_spans(input.span, classifier.span())});
  }
  if (is_initializer(classifier.invocation().program, words)) {
    classifier.print_unknown(shell::unknown::init_code);
  } else if (const std::string references = shell::references_in(input.text);
             !logs_in && !references.empty()) {
    classifier.shell().print(shell::derived_from(references) + '\n');
  } else {
    classifier.print_unknown();
  }
}

}  // namespace hubward::guard::programs
