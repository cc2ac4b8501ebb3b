// Programs that change files, and those of which nothing is known.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "guard/programs/programs.hpp"
#include "shell/unknown.hpp"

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

void remover(Reader& reader, Fields words) {
  const Arguments arguments = read_arguments(words.subspan(1), "", Dialect::gnu);
  const bool descends = arguments.has("r") || arguments.has("R") || arguments.has("recursive") ||
                        reader.invocation().program == "trash";
  const bool removes = is_among(reader.invocation().program, "rm rmdir trash unlink");
  for (const Field& path : arguments.operands) {
    if (removes) reader.shell().note_removal(path.text);
    reader.change(path, descends ? Extent::tree : Extent::file);
  }
}

/// It may write any file that it is told of, and may pass on whatever it reads.
void other(Reader& reader, Fields words) {
  for (const Field& word : words.subspan(1)) {
    const std::size_t equals = word.text.find('=');
    reader.change(word, Extent::name);
    if (equals != std::string::npos) {
      reader.change({word.text.substr(equals + 1), word.span}, Extent::name);
    }
    if (word.text.starts_with('-') && word.text.size() > 2 && word.text[2] == '/') {
      reader.change({word.text.substr(2), word.span}, Extent::name);
    }
  }
  const bool logs_in = std::ranges::find(words, "--password-stdin", &Field::text) != words.end();
  const shell::Input& input = reader.shell().input();
  if (!logs_in && reader.shell().budget().spend(input.text.size() / 8)) {
    reader.reveal({input.text, covering(input.span, reader.span())});
  }
  if (is_initialiser(reader.invocation().program, words)) {
    reader.shell().print(std::string{shell::unknown::setup, '\n'});
  } else {
    reader.print_unknown();
  }
}

}  // namespace hubward::guard::programs
