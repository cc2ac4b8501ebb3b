// Programs that change files, and those of which nothing is known.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "classify/shell/programs/programs.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::guard::programs {
namespace {

/// A program that prints shell code to set itself up, and the first words with which it does.
struct Initialiser {
  std::string_view names;
  /// "" for any.
  std::string_view verbs;
};

constexpr auto initialisers = std::to_array<Initialiser>({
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

bool is_initialiser(std::string_view program, Fields words) {
  const std::string_view verb = words.size() > 1 ? std::string_view(words[1].text) : "";
  if (is_among(verb, "completion completions shellenv shell-hook shell-init")) return true;
  return std::ranges::any_of(initialisers, [&](const Initialiser& one) {
    return is_among(program, one.names) && (one.verbs.empty() || is_among(verb, one.verbs));
  });
}

/// A copy that is sent or printed later holds what its source holds.
void note_copy(Reader& reader, const Field& source, const Field& target) {
  shell::Interpreter& shell = reader.shell();
  std::string copy = shell.resolve(target.text);
  std::error_code missing;
  if (is_open(source.text) || copy.starts_with("/dev/") ||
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
void note_replaced(Reader& reader, const Arguments& arguments, const Field& source,
                   const Field& target) {
  const std::string& program = reader.invocation().program;
  std::error_code missing;
  std::string_view name = source.text;
  // rsync copies what is in `a/`, and the folder `a` itself.
  if (program != "rsync") consume_suffix(name, "/");
  const bool is_into_folder =
      !arguments.has("no-target-directory") &&
      std::filesystem::is_directory(reader.shell().resolve(target.text), missing);
  const std::string place =
      is_into_folder ? fmt::format("{}/{}", target.text, base_name(name)) : target.text;
  const bool deletes = std::ranges::any_of(
      arguments.options, [](const Option& option) { return option.name.starts_with("del"); });
  // A folder that is copied into another replaces only some of its files.
  const bool is_merged =
      !deletes && std::filesystem::is_directory(reader.shell().resolve(place), missing);
  if (shell::is_known(place)) {
    reader.reach().discard(place, is_merged ? Loss::possible : Loss::removal,
                           shell::texts_of(arguments.values("exclude")));
  }
  if (program == "mv") reader.reach().move(source.text, place);
}

}  // namespace

void mkdir(Reader& reader, Fields words) {
  const Arguments arguments = read_arguments(words.subspan(1), "m,mode= p,parents", Dialect::gnu);
  reader.shell().make_folders(arguments.operands, arguments.has("parents"));
  inspector(reader, words);
}

void copier(Reader& reader, Fields words) {
  const std::string& program = reader.invocation().program;
  const Arguments arguments = read_arguments(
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
    reader.change(*target, arguments.has("no-target-directory") ? Extent::tree : Extent::file);
  }
  for (const Field& source : sources) {
    // A link would be a second way to the file.
    if (program == "mv" || program == "ln") {
      reader.change(source, program == "mv" ? Extent::tree : Extent::file);
    }
    reader.take_from(reader.shell().resolve(source.text));
    if (target != nullptr && reader.reach().reach() != nullptr)
      note_replaced(reader, arguments, source, *target);
    if (target != nullptr && sources.size() == 1) note_copy(reader, source, *target);
    if (program == "mv") reader.shell().note_removal(source.text);
    const std::string_view name = base_name(source.text);
    if (target == nullptr || name.empty() || name == ".") continue;
    reader.change({fmt::format("{}/{}", target->text, name), target->span},
                  is_open(name) ? Extent::name : Extent::tree);
    if (target->text.starts_with("/dev/")) {
      reader.shell().write_file(*target, reader.shell().read_file(source.text), false);
    }
  }
}

void converter(Reader& reader, Fields words) {
  const std::string& program = reader.invocation().program;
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
      reader.reach().discard(file.substr(3), Loss::removal);
    bool is_input = program == "dd" ? consume_prefix(file, "if=") : !is_option;
    // openssl prints only what it encodes. Its other commands sign with a key, or describe it.
    if (program == "openssl") is_input = option == "-in" && is_among(words[1].text, "base64 enc");
    if (is_input) text += reader.shell().read_file(file);
  }
  if (prints && !text.empty()) reader.shell().print(shell::derived_from(text));
  other(reader, words);
}

void interpreter(Reader& reader, Fields words) {
  // These forms print the files that follow their code.
  const auto mode = std::ranges::find_if(words, [](const Field& word) {
    return is_among(word.text, "json.tool -mjson.tool base64 -pe -ne -lpe -lne -ape -ane -lane");
  });
  const auto is_in_place = [](const Field& word) { return word.text.starts_with("-i"); };
  if (mode != words.end() && std::ranges::none_of(words, is_in_place)) {
    std::string text;
    for (const Field& file : Fields(mode + 1, words.end())) {
      if (!file.text.starts_with('-')) text += reader.shell().read_file(file.text);
    }
    reader.shell().print(shell::derived_from(text));
  }
  unknown_program(reader, words);
}

void packer(Reader& reader, Fields words) {
  unknown_program(reader, words);
  const bool is_tar = reader.invocation().program.ends_with("tar");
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
      reader.take_from(reader.shell().resolve(path));
  }
}

void remover(Reader& reader, Fields words) {
  const Arguments arguments = read_arguments(words.subspan(1), "", Dialect::gnu);
  const bool descends = arguments.has("r") || arguments.has("R") || arguments.has("recursive") ||
                        reader.invocation().program == "trash";
  const bool removes = is_among(reader.invocation().program, "rm rmdir trash unlink");
  for (const Field& path : arguments.operands) {
    if (is_among(reader.invocation().program, "rm shred truncate unlink"))
      reader.reach().discard(path.text, Loss::removal);
    if (removes) reader.shell().note_removal(path.text);
    reader.change(path, descends ? Extent::tree : Extent::file);
  }
}

void other(Reader& reader, Fields words) {
  for (const Field& word : words.subspan(1)) {
    const std::size_t equals = word.text.find('=');
    reader.change(word, Extent::name);
    reader.reach().name_those_in(word.text);
    if (equals != std::string::npos) {
      reader.change({word.text.substr(equals + 1), word.span}, Extent::name);
    }
    if (word.text.starts_with('-') && word.text.size() > 2 && word.text[2] == '/') {
      reader.change({word.text.substr(2), word.span}, Extent::name);
    }
  }
  const bool logs_in = std::ranges::find(words, "--password-stdin", &Field::text) != words.end();
  const shell::Input& input = reader.shell().input();
  reader.reach().name_those_in(input.text);
  if (!logs_in && reader.shell().budget().spend(input.text.size() / 8)) {
    reader.reveal({input.text, covering(input.span, reader.span())});
  }
  if (is_initialiser(reader.invocation().program, words)) {
    reader.shell().print(std::string{shell::unknown::setup, '\n'});
  } else if (const std::string references = shell::references_in(input.text);
             !logs_in && !references.empty()) {
    reader.shell().print(shell::derived_from(references) + '\n');
  } else {
    reader.print_unknown();
  }
}

}  // namespace hubward::guard::programs
